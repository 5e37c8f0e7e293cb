//! No test is left out in silence, and no odd file stops a run.

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use tempfile::{TempDir, tempdir};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::data::{CASE, accepted, judge, write_zip};
use crate::harness::write;

/// A folder `d` with one input.
fn with_one_input() -> TempDir {
    let folder = tempdir().unwrap();
    write(folder.path(), "d/1.in", CASE);
    folder
}

/// Expects just these inputs to be run, and just these warnings, each given by its start.
#[track_caller]
fn assert_read(folder: &Path, paths: &[&str], inputs: &[&str], warnings: &[&str]) {
    let (files, stderr) = accepted(folder, paths, &["echo", "4"]);
    assert_eq!(files, inputs, "{stderr}");
    let given: Vec<_> = stderr.lines().filter_map(|line| line.strip_prefix("warning: ")).collect();
    assert_eq!(given.len(), warnings.len(), "{stderr}");
    assert!(given.iter().zip(warnings).all(|(line, start)| line.starts_with(start)), "{stderr}");
}

#[test]
fn a_linked_folder_is_read() {
    let folder = with_one_input();
    write(folder.path(), "elsewhere/2.in", CASE);
    symlink("../elsewhere", folder.path().join("d/secret")).unwrap();
    assert_read(folder.path(), &["d"], &["d/1.in", "d/secret/2.in"], &[]);
}

#[test]
fn a_link_that_leads_back_or_nowhere_is_named() {
    let folder = with_one_input();
    write(folder.path(), "outside.in", "");
    for (link, target) in [("d/above", ".."), ("d/here", "."), ("d/secret", "missing")] {
        symlink(target, folder.path().join(link)).unwrap();
    }
    let warnings = ["d/above is not followed", "d/here is not followed", "d/secret is a link that"];
    assert_read(folder.path(), &["d"], &["d/1.in"], &warnings);

    symlink("missing", folder.path().join("d/2.in")).unwrap();
    let (code, _, stderr) = judge(folder.path(), &["d"], &["true"]);
    assert!(code == 2 && stderr.contains("error: d/2.in: No such file"), "{stderr}");
}

#[test]
fn a_zip_in_a_folder_is_read_and_any_other_archive_is_named() {
    let folder = with_one_input();
    write_zip(&folder.path().join("d/secret.zip"), &[("2.in", CASE), ("more.zip", "")]);
    write(folder.path(), "d/broken.zip", "");
    write(folder.path(), "d/tests.tar.gz", "");
    let warnings = ["d/broken.zip", "d/secret.zip/more.zip", "d/tests.tar.gz"]
        .map(|name| format!("{name} is not read: "));
    let warnings = warnings.each_ref().map(String::as_str);
    assert_read(folder.path(), &["d"], &["d/1.in", "d/secret.zip/2.in"], &warnings);

    fs::remove_file(folder.path().join("d/1.in")).unwrap();
    assert_read(folder.path(), &["d"], &["d/secret.zip/2.in"], &warnings);
}

#[test]
fn a_repeated_name_in_a_zip_is_named() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.zip");
    write_zip(&path, &[("?.in", "junk"), ("1.in", CASE), ("d/2.in", "junk"), ("d\\2.in", CASE)]);
    // The writer refuses to repeat a name.
    let mut bytes = fs::read(&path).unwrap();
    while let Some(start) = bytes.windows(4).position(|name| name == b"?.in") {
        bytes[start] = b'1';
    }
    fs::write(path, bytes).unwrap();
    let warnings = ["a.zip/1.in is in the zip more than once", "a.zip/d/2.in is in the zip more"];
    assert_read(folder.path(), &["a.zip"], &["a.zip/1.in", "a.zip/d/2.in"], &warnings);
}

#[test]
fn a_link_in_a_zip_is_named() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.zip");
    write_zip(&path, &[("1.in", CASE)]);
    let file = File::options().read(true).write(true).open(path).unwrap();
    let mut zip = ZipWriter::new_append(file).unwrap();
    zip.add_symlink("secret", "../elsewhere", SimpleFileOptions::default()).unwrap();
    zip.finish().unwrap();
    assert_read(folder.path(), &["a.zip"], &["a.zip/1.in"], &["a.zip/secret is not followed"]);
}

#[test]
fn tests_of_a_packages_validators_are_skipped() {
    for name in
        ["invalid_input", "invalid_inputs", "invalid_answer", "Invalid_Output", "valid_output"]
    {
        let folder = tempdir().unwrap();
        let (skipped, bad) = (format!("d/{name}"), format!("d/{name}/1.in"));
        let members = [("d/secret/1.in", CASE), (&bad, "junk")];
        members.iter().for_each(|(name, text)| write(folder.path(), name, text));
        write_zip(&folder.path().join("a.zip"), &members);
        for (paths, prefix) in
            [(&["d"][..], ""), (&[&skipped, "d/secret"], ""), (&["a.zip"], "a.zip/")]
        {
            let warning = format!("{prefix}{skipped} is skipped");
            assert_read(folder.path(), paths, &[&format!("{prefix}d/secret/1.in")], &[&warning]);
        }
        let (_, _, stderr) = judge(folder.path(), &[&skipped], &["true"]);
        assert!(stderr.starts_with(&format!("error: {bad}: line 1")), "{stderr}");
    }
}

#[test]
fn a_pipe_in_a_folder_is_named_and_not_opened() {
    let folder = with_one_input();
    let pipes = ["d/1.ans", "d/2.in", "d/3.zip"];
    assert!(Command::new("mkfifo").args(pipes).current_dir(&folder).status().unwrap().success());
    let warnings = pipes.map(|name| format!("{name} is not read, since it is not a regular file"));
    assert_read(folder.path(), &["d"], &["d/1.in"], &warnings.each_ref().map(String::as_str));
}
