//! Test data as other tools name it, pack it and encode it.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;

use sidestep_tests::{Run, file, run, sidestep};
use tempfile::tempdir;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::harness::{reports, utf16, write};

/// An Escape case whose answer is 4.
pub(crate) const CASE: &str = "2 2 0 4\n";
/// Our solver disagrees, so a program that prints this is accepted only if the file was read.
const ANSWER: &str = "5\n";

pub(crate) fn judge(folder: &Path, paths: &[&str], program: &[&str]) -> Run {
    let mut command = sidestep();
    command.current_dir(folder).args(["judge", "escape", "--json"]).args(paths);
    run(command.arg("--").args(program))
}

/// The inputs that were judged, all of which must be accepted, and the messages.
pub(crate) fn accepted(folder: &Path, paths: &[&str], program: &[&str]) -> (Vec<String>, String) {
    let (code, stdout, stderr) = judge(folder, paths, program);
    assert_eq!(code, 0, "{paths:?}: {stdout}{stderr}");
    (
        reports(&stdout).iter().map(|report| report["file"].as_str().unwrap().into()).collect(),
        stderr,
    )
}

pub(crate) fn write_zip(path: &Path, members: &[(&str, impl AsRef<[u8]>)]) {
    let mut zip = ZipWriter::new(File::create(path).unwrap());
    for (name, bytes) in members {
        zip.start_file(name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes.as_ref()).unwrap();
    }
    zip.finish().unwrap();
}

/// Makes the zip's directory give `size` as that of each member.
fn misstate_sizes(path: &Path, size: u32) {
    let mut bytes = fs::read(path).unwrap();
    for start in 0..bytes.len() {
        if bytes[start..].starts_with(b"PK\x01\x02") {
            bytes[start + 24..][..4].copy_from_slice(&size.to_le_bytes());
        }
    }
    fs::write(path, bytes).unwrap();
}

#[test]
fn answer_files_are_found_by_each_tools_name() {
    for (input, answers) in [
        ("01", "01.a"),
        ("1.in", "1.sol"),
        ("A.IN", "a.Ans"),
        ("input1.txt", "output1.txt"),
        ("INPUT.TXT", "output.txt"),
        ("I.1", "O.1"),
        ("escape.in.1", "escape.out.1"),
        ("test1.txt", "test1.ok"),
        ("input/input00.txt", "output/output00.txt"),
        ("in/7.txt", "out/7.txt"),
    ] {
        let folder = tempdir().unwrap();
        let [input, answers] = [input, answers].map(|name| format!("data/{name}"));
        write(folder.path(), &input, CASE);
        write(folder.path(), &answers, ANSWER);
        write_zip(&folder.path().join("all.ZIP"), &[(&answers, ANSWER), (&input, CASE)]);
        let zipped = format!("all.ZIP/{input}");
        for (paths, expected) in [
            (&["data"][..], &input),
            (&[&input], &input),
            (&[&answers, &input], &input),
            (&["all.ZIP"], &zipped),
        ] {
            let (files, stderr) = accepted(folder.path(), paths, &["echo", "5"]);
            assert_eq!(files, [expected.as_str()]);
            assert!(!stderr.contains("not used"), "{stderr}");
        }
    }
}

#[test]
fn inputs_run_in_natural_order_without_the_litter() {
    let folder = tempdir().unwrap();
    let ordered = ["d/2.in", "d/10.in", "d/a9.in", "d/A10.in", "d/b/1.in", "d/C.in"];
    let litter = ["d/._2.in", "d/__MACOSX/2.in", "d/2.desc", "d/2.cpp", "d/3669", "d/notes1.txt"];
    let members: Vec<_> = ordered.iter().chain(&litter).rev().map(|&name| (name, CASE)).collect();
    members.iter().for_each(|(name, text)| write(folder.path(), name, text));
    write_zip(&folder.path().join("d.zip"), &members);
    for (path, prefix) in [("d", ""), ("d.zip", "d.zip/")] {
        let (files, stderr) = accepted(folder.path(), &[path], &["echo", "4"]);
        assert_eq!(files, ordered.map(|name| format!("{prefix}{name}")));
        assert!(!stderr.contains("warning"), "{stderr}");
    }
}

#[test]
fn an_answer_file_that_is_not_used_is_named() {
    let folder = tempdir().unwrap();
    let unused = ["1.out", "2.result", "3.ans", "output4.txt"];
    for (names, text) in [(&["1.in", "2.in"][..], CASE), (&["1.ans"], "4"), (&unused, ANSWER)] {
        names.iter().for_each(|name| write(folder.path(), name, text));
    }
    let (_, stderr) = accepted(folder.path(), &["."], &["echo", "4"]);
    let warnings: Vec<_> = stderr.lines().filter(|line| line.starts_with("warning")).collect();
    let warning =
        |name| format!("warning: ./{name} may hold answers, but is not used for any input");
    assert_eq!(warnings, unused.map(warning));
}

#[test]
fn a_marked_input_reaches_the_program_as_plain_text() {
    let folder = tempdir().unwrap();
    write(folder.path(), "plain", CASE);
    let program = ["sh", "-c", "cmp - plain && echo 4"];
    let little_endian = utf16("2 2 0 4\r\n");
    let big_endian = little_endian.chunks(2).flat_map(|unit| [unit[1], unit[0]]).collect();
    for bytes in [little_endian, big_endian, format!("\u{feff}{CASE}").into()] {
        let members = [("a.in", bytes.clone()), ("a.ans", utf16("4\r"))];
        members.iter().for_each(|(name, bytes)| write(folder.path(), name, bytes));
        write_zip(&folder.path().join("a.zip"), &members);
        let (_, stderr) = accepted(folder.path(), &["a.in", "a.zip"], &program);
        assert!(!stderr.contains("warning"), "{stderr}");

        let mut piped = sidestep();
        piped.current_dir(&folder).args(["judge", "escape", "-", "--"]).args(program);
        assert_eq!(run(piped.stdin(file(bytes).into_file())).0, 0);
    }
}

#[test]
fn a_name_in_a_zip_writes_no_file() {
    let folder = tempdir().unwrap();
    let inner = folder.path().join("inner");
    fs::create_dir(&inner).unwrap();
    write_zip(&inner.join("a.zip"), &[("../up.in", CASE), ("d\\1.in", CASE)]);
    let (files, _) = accepted(&inner, &["a.zip"], &["echo", "4"]);
    assert_eq!(files, ["a.zip/../up.in", "a.zip/d/1.in"]);
    assert_eq!([folder.path(), &inner].map(|path| fs::read_dir(path).unwrap().count()), [1, 1]);
}

#[test]
fn a_zip_that_is_too_large_or_false_is_refused() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("a.zip");
    let names: Vec<_> = (0..=10_000).map(|number| format!("{number}.in")).collect();
    let assert_refused = |reason| {
        let (code, stdout, stderr) = judge(folder.path(), &["a.zip"], &["true"]);
        assert!(code == 2 && stdout.is_empty() && stderr.contains(reason), "{stderr}");
    };
    for (count, size, reason) in [
        (1, 65 << 20, "limit of 64.0 MiB"),
        (9, 64 << 20, "limit of 512.0 MiB"),
        (1, 2, "a.zip/0.in: "),
        (0, 0, "no .in file"),
    ] {
        write_zip(&path, &Vec::from_iter(names[..count].iter().map(|name| (name.as_str(), CASE))));
        misstate_sizes(&path, size);
        assert_refused(reason);
    }
    let mut zip = ZipWriter::new(File::create(&path).unwrap());
    names.iter().for_each(|name| zip.add_directory(name, SimpleFileOptions::default()).unwrap());
    zip.finish().unwrap();
    assert_refused("limit of 10000 entries");
    fs::write(&path, CASE).unwrap();
    assert_refused("error: a.zip: ");
}
