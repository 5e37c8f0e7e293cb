//! Finding the host binary.

use std::process::Command;
use std::sync::LazyLock;

use escargot::{CargoBuild, CargoRun};

/// Cargo builds a binary only for the tests of its own package, so this asks for it.
static BINARY: LazyLock<CargoRun> = LazyLock::new(|| {
    CargoBuild::new()
        .manifest_path(concat!(env!("CARGO_MANIFEST_DIR"), "/../host/Cargo.toml"))
        .bin("sidestep")
        .current_release()
        .run()
        .expect("the host binary builds")
});

/// A command that runs `sidestep`, which is built on the first call.
#[must_use]
pub fn sidestep() -> Command {
    BINARY.command()
}
