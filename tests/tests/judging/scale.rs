//! Much test data, under the caps that `ulimit` sets.
#![cfg(target_os = "linux")]

use std::io::Cursor;
use std::path::Path;
use std::process::Command;

use sidestep_tests::{Run, run, sidestep};
use tempfile::tempdir;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use crate::data::{CASE, write_zip};
use crate::harness::write;

/// Judges `echo 4`.
fn judge_under(caps: &str, folder: &Path, arguments: &[String]) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-ec", &format!("{caps}; exec \"$@\""), "sh"]).arg(sidestep().get_program());
    run(shell
        .current_dir(folder)
        .args(["judge", "escape"])
        .args(arguments)
        .args(["--", "echo", "4"]))
}

#[test]
fn ten_thousand_folders_take_few_descriptors_and_no_quadratic_work() {
    let folder = tempdir().unwrap();
    (0..100).for_each(|it| write(folder.path(), &format!("{it}/1.in"), "3 2 0 5\n"));
    write_zip(&folder.path().join("99/a.zip"), &[("1.in", CASE)]);
    // Distinct paths to a few folders spare the disk. They are long, so that to compare each with
    // each other would take many times the cap.
    let path = |it| format!("{}{}/../{}", "0/../".repeat(16), it / 100, it % 100);
    let mut arguments: Vec<_> = (0..10_000).map(path).collect();
    arguments.push("--fail-fast".into());
    let (code, _, stderr) = judge_under("ulimit -n 64; ulimit -t 10", folder.path(), &arguments);
    assert!(code == 1 && stderr.contains("with 10099 inputs not run"), "{stderr}");
}

#[test]
fn a_zip_is_refused_before_its_entries_are_loaded() {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let options = SimpleFileOptions::default().compression_method(CompressionMethod::Stored);
    (0..200_000).for_each(|number| zip.start_file(format!("{number}.in"), options).unwrap());
    let folder = tempdir().unwrap();
    write(folder.path(), "a.zip", zip.finish().unwrap().into_inner());
    let (code, _, stderr) = judge_under("ulimit -d 20000", folder.path(), &["a.zip".into()]);
    assert!(code == 2 && stderr.contains("limit of 10000 entries"), "{stderr}");
}

#[test]
fn answers_may_outweigh_memory() {
    let folder = tempdir().unwrap();
    let answers = format!("4{}", " ".repeat(2 << 20));
    write_zip(&folder.path().join("a.zip"), &[("1.in", CASE), ("1.ans", &answers)]);
    let (code, stdout, stderr) =
        judge_under("ulimit -d 30000", folder.path(), &vec!["a.zip".into(); 24]);
    assert_eq!((code, stdout.lines().count()), (0, 24), "{stderr}");
}
