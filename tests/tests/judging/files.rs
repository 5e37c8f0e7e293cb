//! The limit on the files that a program writes. Every writer here ends by itself, so that a judge
//! with no such limit fails these tests without filling the disk.

use std::fs::{self, File};

use sidestep_tests::run;

use crate::desk::{Desk, assert_verdict};
use crate::harness::write;

const MIB: u64 = 1 << 20;

/// Judges a script as a source, so that it works in a scratch folder. It then answers rightly.
#[track_caller]
fn expect_of_script(verdict: &str, script: &str) {
    let desk = Desk::with("main.sh", format!("{script}; echo 5"));
    desk.expect(
        verdict,
        &["--time-limit", "1min", "--language", "sh=sh {source}", "--", "main.sh"],
    );
}

#[test]
fn the_limit_is_64_mib_in_all() {
    expect_of_script("AC", "head -c 67108864 /dev/zero >a");
    expect_of_script("OLE", "head -c 67108865 /dev/zero >a");
    expect_of_script("OLE", "mkdir -p b/c; head -c 40000000 /dev/zero | tee a >b/c/a");
    expect_of_script("OLE", "seq 16385 | xargs touch");
}

#[test]
fn a_command_is_held_to_it_in_its_tmpdir_and_in_our_folder() {
    let desk = Desk::with("a.in", "1\n9 9 9\n");
    let script = r#"cd "$TMPDIR"; head -c 40000000 /dev/zero | tee a >b; echo 5"#;
    desk.expect("OLE", &["--time-limit", "1min", "--", "sh", "-c", script]);

    let mut judge = desk.sidestep();
    judge.args("judge meteor a.in --time-limit 1min --".split(' '));
    let (_, stdout, _) = run(judge.args(["sh", "-c", "exec head -c 99000000 /dev/zero >log"]));
    assert!(stdout.starts_with("OLE ") && stdout.ends_with("limit of 64.0 MiB\n"), "{stdout}");
    assert_eq!(desk.folder.path().join("log").metadata().unwrap().len(), 64 * MIB + 1);
}

#[test]
#[cfg(target_os = "linux")]
fn a_commands_new_files_in_our_folder_count_however_briefly_they_are_open() {
    let desk = Desk::with("main.sh", "head -c 70000000 /dev/zero | split -b 100000; echo 5");
    desk.expect("OLE", &["--time-limit", "1min", "--", "sh", "main.sh"]);
    // Neither those files nor a pipe's traffic count against the next run.
    let script = "head -c 70000000 /dev/zero | wc -c >&2; echo 5";
    desk.expect("AC", &["--time-limit", "1min", "--", "sh", "-c", script]);
}

#[test]
fn a_runtime_that_ignores_the_signal_is_held_to_it() {
    let python = "import tempfile\ntempfile.TemporaryFile().write(bytes(99_000_000))";
    Desk::with("a.py", python).expect("OLE", &["--", "a.py"]);
    // This stream hides its errors, and Java does not look at `TMPDIR`.
    let java = r#"import java.io.*; class A { public static void main(String[] a) throws Exception {
        File file = File.createTempFile("log", null); file.deleteOnExit();
        PrintStream log = new PrintStream(file);
        for (int i = 0; i < 99; i++) log.write(new byte[1 << 20]);
        Thread.sleep(5000); System.out.println(5); } }"#;
    Desk::with("a.java", java).expect("OLE", &["--", "a.java"]);
}

#[test]
#[cfg(target_os = "linux")]
fn open_files_count_without_a_name() {
    let fill = "head -c 40000000 /dev/zero";
    expect_of_script("OLE", &format!("exec 3>a 4>b; rm a b; {fill} >&3; {fill} >&4; sleep 5"));
    expect_of_script("AC", &format!("for turn in 1 2; do {fill} >a; rm a; done"));
}

#[test]
#[cfg(target_os = "linux")]
fn a_runaways_new_files_in_tmp_are_removed_and_old_ones_are_not() {
    let shared = tempfile::tempdir_in("/tmp").unwrap();
    write(shared.path(), "old", "");
    let desk = Desk::with(
        "main.py",
        "import sys, time
files = [open(sys.argv[1] + name, 'ab') for name in ['/old', '/new']]
for file in files: file.write(bytes(40_000_000))
time.sleep(5)",
    );
    desk.expect("OLE", &["--", "main.py", shared.path().to_str().unwrap()]);
    let left: Vec<_> = fs::read_dir(&shared).unwrap().map(|it| it.unwrap().file_name()).collect();
    assert_eq!(left, ["old"]);
}

#[test]
fn files_that_it_did_not_write_are_not_charged() {
    let desk = Desk::with("a.in", format!("1\n9 9 9{}", " ".repeat(1 << 20)));
    File::create(desk.folder.path().join("table")).unwrap().set_len(100 * MIB).unwrap();
    let script = r#"exec 3<>"$0"; head -c 67108864 /dev/zero >a; sleep 0.1; echo 0"#;
    let mut judge = desk.sidestep();
    judge.args("judge meteor a.in --json --file-io --time-limit 1min --".split(' '));
    assert_verdict(run(judge.args(["sh", "-c", script, "table"])), "AC");
}

#[test]
fn a_compiler_may_write_more_but_not_without_end() {
    let desk = Desk::with("main.x", "#!/bin/sh\necho 5");
    // The files are sparse, and so take no time to write.
    let compiler = |names: &str| {
        let script =
            format!("for name in {names}; do dd of=$name bs=1048576 seek=300 count=0; done");
        format!("x=sh -c '{script}; install $0 $1' {{source}} {{program}}")
    };
    desk.expect("AC", &["--language", &compiler("a"), "--", "main.x"]);
    let message = desk.compile_error(&["--language", &compiler("a b"), "--", "main.x"]);
    assert!(message.starts_with("the compiler was stopped at 512.0 MiB of files"), "{message}");
}
