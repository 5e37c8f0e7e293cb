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
/// These start the files that hold zero bytes as machine code does.
const ZIP_AND_UTF16_MARKS: [&[u8]; 3] = [b"PK", b"\xff\xfe", b"\xfe\xff"];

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
    let header = first_bytes(name, HEADER_BYTES);
    let is_data = ZIP_AND_UTF16_MARKS.iter().any(|mark| header.starts_with(mark));
    interpreter_line(&header).is_some() || (header.contains(&0) && !is_data)
}

/// The command, and the words of its `#!` line: one of them does the work.
pub(super) fn runners(name: &OsStr) -> Vec<OsString> {
    let header = first_bytes(name, HEADER_BYTES);
    let words = interpreter_line(&header).unwrap_or_default().split(u8::is_ascii_whitespace);
    [name].into_iter().chain(words.map(OsStr::from_bytes)).map(OsString::from).collect()
}

/// Empty if there is no such executable, or it cannot be read.
pub(super) fn first_bytes(name: &OsStr, most: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    if let Some(file) = find(name).and_then(|path| File::open(path).ok()) {
        let _ = file.take(most).read_to_end(&mut bytes);
    }
    bytes
}

fn interpreter_line(header: &[u8]) -> Option<&[u8]> {
    // Rust's `#![allow(..)]` is no such line.
    let rest = header.strip_prefix(b"#!").filter(|rest| !rest.starts_with(b"["))?;
    rest.split(|&byte| byte == b'\n').next()
}
