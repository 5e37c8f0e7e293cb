//! The bubblewrap command of `docs/teaching.md`, run as it is printed.

use std::io::{self, Write};
use std::net::TcpListener;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use sidestep_tests::{Run, run, sidestep};
use tempfile::TempDir;

use crate::harness::write;

const GUIDE: &str = include_str!("../../../docs/teaching.md");

/// Right only if it can do none of these, to a file and a port that the test sets up.
const CURIOUS: &str = r#"
import os, socket
for attempt in [
    lambda: open("SECRET").read(),
    lambda: open("/class/curious.py", "a"),
    lambda: os.environ["TEACHERS_VARIABLE"],
    lambda: socket.create_connection(("127.0.0.1", PORT)),
]:
    try:
        attempt()
        print("got out")
    except (OSError, KeyError):
        pass
print(0)
"#;

fn bubblewrap_runs() -> bool {
    let probe = Command::new("bwrap")
        .args(["--unshare-all", "--ro-bind", "/", "/"])
        .args(["--proc", "/proc", "true"])
        .output();
    let runs = probe.as_ref().is_ok_and(|probe| probe.status.success());
    if !runs {
        let reason = format!("bubblewrap does not run here: {probe:?}");
        assert!(env::var_os("SIDESTEP_REQUIRE_BUBBLEWRAP").is_none(), "{reason}");
        // Written past the test runner, which would hide it.
        io::stderr().write_all(format!("SKIPPED: {reason}\n").as_bytes()).unwrap();
    }
    runs
}

/// With nothing on the PATH but these programs, and what the command cannot do without.
fn run_documented_command(folder: &Path, programs: &[&Path]) -> Run {
    write(folder, "class/data/1.in", "1\n9 9 9\n");
    let path = TempDir::new().unwrap();
    for program in
        ["bwrap", "touch"].map(installed).iter().map(AsRef::as_ref).chain(programs.to_vec())
    {
        symlink(program, path.path().join(program.file_name().unwrap())).unwrap();
    }
    let script = GUIDE.split("```sh\n").find(|block| block.contains("bwrap --")).unwrap();
    let script = format!("{} --data /class/data", script.split_once("\n```").unwrap().0);
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", &script]).current_dir(folder).env("TEACHERS_VARIABLE", "1");
    run(shell.env("PATH", path.path()))
}

fn installed(name: &str) -> PathBuf {
    let path = env::var_os("PATH").unwrap();
    env::split_paths(&path).map(|folder| folder.join(name)).find(|it| it.is_file()).expect(name)
}

#[test]
fn the_documented_command_grades_every_language_and_confines_it() {
    if !bubblewrap_runs() {
        return;
    }
    let folder = TempDir::new().unwrap();
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let curious = CURIOUS
        .replace("SECRET", folder.path().join("secret").to_str().unwrap())
        .replace("PORT", &listener.local_addr().unwrap().port().to_string());
    for (name, text) in [
        ("secret", ""),
        ("grades.csv", "earlier"),
        ("class/curious.py", &curious),
        ("class/a.c", "#include <stdio.h>\nint main(void) { puts(\"0\"); }"),
        ("class/a.cpp", "#include <cstdio>\nint main() { std::puts(\"0\"); }"),
        (
            "class/a.java",
            "class A { public static void main(String[] a) { System.out.println(0); } }",
        ),
        ("class/a.rs", "fn main() { println!(\"0\"); }"),
    ] {
        write(folder.path(), name, text);
    }
    let (code, stdout, stderr) = run_documented_command(
        folder.path(),
        &[sidestep().get_program().as_ref(), &installed("rustc")],
    );
    assert!(code == 0 && stderr.contains("no copy could be made"), "{stdout}{stderr}");
    let gradebook = fs::read_to_string(folder.path().join("grades.csv")).unwrap();
    assert_eq!(gradebook.matches("\"AC\"").count(), 5, "{gradebook}");
}

#[test]
fn a_program_missing_from_the_path_exposes_no_file() {
    if !bubblewrap_runs() {
        return;
    }
    let folder = TempDir::new().unwrap();
    let secret = folder.path().join("secret");
    write(folder.path(), "secret", "");
    // It prints the right answer, 0, only if the teacher's file is under no folder of the root.
    let count = format!("import glob; print(len(glob.glob('/*{}')))", secret.display());
    write(folder.path(), "class/count.py", count);
    let (code, stdout, stderr) =
        run_documented_command(folder.path(), &[sidestep().get_program().as_ref()]);
    assert_eq!(code, 0, "{stdout}{stderr}");

    let (code, _, stderr) = run_documented_command(folder.path(), &[]);
    assert!(code != 0 && stderr.contains("sidestep: is not on the PATH"), "{stderr}");
}
