//! The C library, as a C programmer meets it.

mod header;

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/c");
