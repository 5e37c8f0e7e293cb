//! What the fuzz targets share. From the repository's root, run one with
//!
//! ```text
//! mkdir -p tests/fuzz/corpus/serve
//! cargo fuzz run --fuzz-dir tests/fuzz --sanitizer none --debug-assertions serve \
//!     tests/fuzz/corpus/serve tests/samples -- -max_total_time=120 -timeout=10
//! ```

#[path = "../../tests/link/framing.rs"]
mod framing;
pub mod reading;
mod trip;
pub mod uart;
