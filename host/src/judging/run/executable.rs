//! What the system would start for the first word of a command.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

/// As much of a file as Linux reads to learn how to start it.
const HEADER_BYTES: u64 = 256;

/// The executable file that `name` is a path to, or that has this name on `PATH`.
pub(super) fn find(name: &OsStr) -> Option<PathBuf> {
    let is_executable = |path: &PathBuf| {
        path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0)
    };
    if name.as_bytes().contains(&b'/') {
        return Some(name.into()).filter(is_executable);
    }
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(name)).find(is_executable)
}

/// Whether it is a script or machine code. The mode alone does not tell, since every file from a
/// Windows disk is executable.
pub(crate) fn starts_by_itself(name: &OsStr) -> bool {
    let header = header(name);
    interpreter_line(&header).is_some() || header.contains(&0)
}

/// The command, and the words of its `#!` line: one of them does the work.
pub(super) fn runners(name: &OsStr) -> Vec<OsString> {
    let header = header(name);
    let words = interpreter_line(&header).unwrap_or_default().split(u8::is_ascii_whitespace);
    [name].into_iter().chain(words.map(OsStr::from_bytes)).map(OsString::from).collect()
}

fn header(name: &OsStr) -> Vec<u8> {
    let mut header = Vec::new();
    if let Some(file) = find(name).and_then(|path| File::open(path).ok()) {
        let _ = file.take(HEADER_BYTES).read_to_end(&mut header);
    }
    header
}

fn interpreter_line(header: &[u8]) -> Option<&[u8]> {
    // Rust's `#![allow(..)]` is no such line.
    let rest = header.strip_prefix(b"#!").filter(|rest| !rest.starts_with(b"["))?;
    rest.split(|&byte| byte == b'\n').next()
}
