//! The C library, as a C programmer meets it.

mod answers;
mod build;
mod guide;
mod header;
mod linking;
mod misuse;
#[expect(dead_code, reason = "only its near ties are needed here")]
#[path = "../suite/cases/staircase.rs"]
mod staircase;

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/c");
