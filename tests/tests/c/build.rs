//! Building the library for the host, and C programs that use it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use sidestep_tests::run;

use crate::CRATE;

const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];

static LIBRARY: LazyLock<PathBuf> = LazyLock::new(|| {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "--target-dir"]).arg(scratch("target"));
    output(sharing_builds(cargo.current_dir(CRATE)));
    scratch("target/release/libsidestep.a")
});

fn scratch(name: &str) -> PathBuf {
    Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("c-host-{name}"))
}

/// Whatever its target folder, a Cargo that `command` starts compiles only what no other has.
pub(crate) fn sharing_builds(command: &mut Command) -> &mut Command {
    command.env("CARGO_BUILD_BUILD_DIR", scratch("build"))
}

/// What a command prints. It must succeed.
#[track_caller]
pub(crate) fn output(command: &mut Command) -> String {
    let (code, out, errors) = run(command);
    assert_eq!(code, 0, "{command:?}\n{out}{errors}");
    out
}

/// A compiler that finds the header, and allows no warning.
pub(crate) fn compiler(name: &str) -> Command {
    let mut compiler = Command::new(name);
    compiler.args(STRICT).arg(format!("-I{CRATE}/include"));
    compiler
}

/// Adds the library to a compiler's arguments, and gives the program that it makes.
#[track_caller]
pub(crate) fn link(compiler: &mut Command, name: &str) -> PathBuf {
    let program = scratch(name);
    output(compiler.args(["-x", "none"]).arg(&*LIBRARY).arg("-o").arg(&program));
    program
}

/// A program of `core/c/tests`, which any sanitizer's finding ends.
pub(crate) fn sanitized(name: &str) -> PathBuf {
    let mut gcc = compiler("gcc");
    gcc.args(["-std=c11", "-g", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]);
    link(gcc.args([name, "support"].map(|file| format!("{CRATE}/tests/{file}.c"))), name)
}
