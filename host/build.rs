//! Makes the program start sooner on Linux, since starting is half of a short solve.

use std::path::PathBuf;
use std::process::Command;
use std::{env, fs};

/// The parts of glibc that Rust's standard library names.
const GLIBC: [&str; 6] = ["c", "m", "dl", "pthread", "rt", "util"];

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=SIDESTEP_SHARED_LIBC");
    let is = |key, value| env::var(key).is_ok_and(|found| found == value);
    if is("CARGO_CFG_TARGET_OS", "linux") && is("CARGO_CFG_TARGET_ENV", "gnu") {
        // GCC's static unwinder leaves the loader one library fewer to map.
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
        // At a fixed address, the loader need not rewrite 64 KiB of pointers.
        println!("cargo::rustc-link-arg-bins=-no-pie");

        // With no shared library, there is no loader at all. A test preloads one into debug builds.
        let is_native = env::var("HOST") == env::var("TARGET") && env::var("RUSTC_LINKER").is_err();
        if is("PROFILE", "release")
            && is_native
            && env::var_os("SIDESTEP_SHARED_LIBC").is_none()
            && let Some(folder) = static_libraries()
        {
            println!("cargo::rustc-link-arg-bins=-L{}", folder.display());
            println!("cargo::rustc-link-arg-bins=-static");
        }
    }
}

/// A folder in which the linker finds glibc's archives in place of its shared libraries, if they are
/// installed. A package cannot turn on `crt-static`, which would do the same.
fn static_libraries() -> Option<PathBuf> {
    let folder = PathBuf::from(env::var_os("OUT_DIR")?);
    let stand_in = |name: &str, inputs: &str| {
        fs::write(folder.join(format!("lib{name}.a")), format!("GROUP({inputs})\n")).ok()
    };
    for name in GLIBC {
        let found =
            Command::new("cc").arg(format!("-print-file-name=lib{name}.a")).output().ok()?;
        // For a file that it does not find, the compiler prints just the name.
        let path = String::from_utf8(found.stdout).ok().filter(|path| path.starts_with('/'))?;
        stand_in(name, &format!("\"{}\" -lgcc -lgcc_eh", path.trim_end()))?;
    }
    stand_in("gcc_s", "-lgcc")?;
    Some(folder)
}
