//! Judging from source, and the allowances of Java and Python.

use std::ffi::OsStr;
use std::fs::{self, Permissions};
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use sidestep_core::Problem;
use sidestep_tests::{run, samples};

use crate::desk::{Desk, RIGHT_C, assert_refused, assert_verdict};
use crate::harness::{reports, utf16, write};

#[test]
fn a_source_is_compiled_once_and_each_run_has_an_empty_folder() {
    let desk = Desk::with("main.x", "#!/bin/sh\n[ -z \"$(ls)\" ] && : >litter && echo 5");
    let language = "x=sh -c 'echo >>$0/log; install $1 $2' {origin} {source} {program}";
    let sample = samples::path(Problem::Meteor);
    write(desk.folder.path(), "again.in", fs::read(sample).unwrap());
    let (code, stdout, stderr) = desk.judge(&["again.in", "--language", language, "--", "main.x"]);
    assert_eq!((code, reports(&stdout).len()), (0, 2), "{stdout}{stderr}");
    assert_eq!(fs::read(desk.folder.path().join("log")).unwrap(), b"\n");
    assert!(!desk.folder.path().join("litter").exists());
}

#[test]
fn a_source_may_have_any_name_and_be_saved_as_windows_does() {
    for name in ["-o {program} $x é.c", "MAIN.CPP"] {
        Desk::with(name, utf16(RIGHT_C)).expect("AC", &["--", name]);
    }
    // Every file on a Windows disk is executable.
    Desk::with_executable("main.c", RIGHT_C).expect("AC", &["--", "./main.c"]);
}

#[test]
fn a_source_from_a_windows_disk_may_be_in_utf16() {
    Desk::with_executable("main.c", utf16(RIGHT_C)).expect("AC", &["--", "./main.c"]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_name_need_not_be_utf8_in_any_language() {
    for (extension, text) in [
        ("c", RIGHT_C),
        ("cpp", RIGHT_C),
        ("rs", "fn main() { println!(\"5\"); }"),
        ("py", "print(5)"),
        // The class's name becomes a file's, which the C locale cannot spell.
        ("java", "public class É { public static void main(String[] a) { System.out.print(5); } }"),
    ] {
        let desk = Desk::with("plain", text);
        let name = [b"@-\"\n\\ ".as_slice(), &[0xe9; 200], b".", extension.as_bytes()].concat();
        let name = OsStr::from_bytes(&name);
        fs::write(desk.folder.path().join(name), text).unwrap();
        assert_verdict(run(desk.command(&["--"]).arg(name).env("LC_ALL", "C")), "AC");
    }
}

#[test]
fn a_python_file_may_be_named_for_a_module_that_it_imports() {
    Desk::with("heapq.py", "from heapq import nlargest\nprint(5)")
        .expect("AC", &["--", "heapq.py"]);
}

#[test]
fn a_file_that_python_cannot_decode_is_ce() {
    let desk = Desk::with("bad.py", b"print(5)\n# caf\xe9\n");
    let message = desk.compile_error(&["--", "bad.py"]);
    assert!(message.starts_with("bad.py:2: error: this line is not UTF-8"), "{message}");
    write(desk.folder.path(), "good.py", b"#!python\n# coding: latin-1\nprint(5) # caf\xe9\n");
    desk.expect("AC", &["--", "good.py"]);
}

#[test]
fn an_executable_script_runs_where_it_is() {
    let desk = Desk::with_executable("main.py", "#!/bin/sh\ncat answer");
    write(desk.folder.path(), "answer", "5");
    desk.expect("AC", &["--", "./main.py"]);
}

#[test]
fn a_failed_compile_is_ce_with_the_compilers_message() {
    let desk = Desk::with("bad.c", "int main(void) { return missing; }");
    let message = desk.compile_error(&["--", "bad.c"]);
    assert!(message.starts_with("bad.c:") && message.contains("missing"), "{message}");

    let (code, stdout, stderr) = run(desk.sidestep().args(["stress", "meteor", "--", "bad.c"]));
    assert_eq!((code, stdout.as_str()), (1, "CE  bad.c\n"));
    assert!(stderr.contains("return missing"), "{stderr}");

    let message = Desk::with("bad.py", "print 5").compile_error(&["--", "bad.py"]);
    assert!(message.contains("SyntaxError"), "{message}");
}

#[test]
fn a_compiler_has_limits_of_its_own() {
    let desk = Desk::with("main.x", "");
    let hangs = "x=sh -c 'sleep 600' {source} {program}";
    let message =
        desk.compile_error(&["--compile-time", "100ms", "--language", hangs, "--", "main.x"]);
    assert_eq!(message, "the compiler was stopped after 100ms");

    let message = desk.compile_error(&["--language", "x=yes {source} {program}", "--", "main.x"]);
    assert!(message.starts_with("main.x program\n") && message.len() < 5000, "{message}");
}

#[test]
fn a_missing_or_broken_compiler_is_no_verdict() {
    let desk = Desk::with_executable("bin/gcc", "#!/bin/sh\necho no linker; exit 1");
    write(desk.folder.path(), "main.c", RIGHT_C);
    let with_path =
        |folder| run(desk.command(&["--", "main.c"]).env("PATH", desk.folder.path().join(folder)));
    assert_refused(with_path("nowhere"), "cannot find gcc");
    assert_refused(with_path("bin"), "even an empty C program does not compile: no linker");
    assert_refused(desk.judge(&["--", "absent.c"]), "absent.c");
}

#[test]
fn a_flag_adds_or_replaces_a_language() {
    let desk = Desk::with("main.c", "echo $1");
    desk.expect("AC", &["--language", "sh,c=sh {source}", "--", "main.c", "5"]);
    for (language, reason) in [
        ("sh {source}", "expected EXT=COMMAND"),
        ("=sh {source}", "expected an extension"),
        ("c=sh", "must have {source}"),
        ("c=sh '{source}", "quote"),
        ("c=sh {source} &&", "expected one command"),
    ] {
        assert_refused(desk.judge(&["--language", language, "--", "main.c"]), reason);
    }
}

#[test]
fn sanitizers_catch_an_overrun_and_spare_a_leak() {
    let source = "#include <stdio.h>\n#include <stdlib.h>\nint main(int count, char **words) {
        volatile char *bytes = malloc(count + 3); bytes[atoi(words[1])] = 1; puts(\"5\"); }";
    let desk = Desk::with("main.c", source);
    desk.expect("AC", &["--", "main.c", "5"]);
    let (_, stderr) = desk.expect("AC", &["--sanitize", "--", "main.c", "4"]);
    assert!(stderr.contains("6s and 576.0 MiB"), "{stderr}");
    let (report, _) = desk.expect("RE", &["--sanitize", "--", "main.c", "5"]);
    assert!(report["stderr"].as_str().unwrap().contains("heap-buffer-overflow"), "{report}");

    let (_, stderr) = desk.expect("AC", &["--sanitize", "--", "echo", "5"]);
    assert!(stderr.contains("--sanitize does nothing here"), "{stderr}");
}

#[test]
fn file_io_serves_a_usaco_program_and_is_hinted_at() {
    let source = r#"#include <stdio.h>
        int main(void) { int m = 0; freopen("meteor.out", "w", stdout);
            if (freopen("meteor.in", "r", stdin)) scanf("%d", &m);
            printf("%d\n", m + 1); }"#;
    let desk = Desk::with("usaco.c", source);
    assert!(desk.expect("WA", &["--", "usaco.c"]).1.contains("add --file-io"));
    desk.expect("AC", &["--file-io", "--", "usaco.c"]);
    assert!(!desk.expect("WA", &["--", "echo", "6"]).1.contains("--file-io"));

    write(
        desk.folder.path(),
        "usaco.sh",
        "read m <meteor.in; echo $((m + 1)) >meteor.out; echo hi",
    );
    desk.expect("AC", &["--file-io", "--", "sh", "usaco.sh"]);
    desk.expect("AC", &["--file-io", "--", "echo", "5"]);
    desk.expect("OLE", &["--file-io", "--", "sh", "-c", "head -c 9000000 /dev/zero >meteor.out"]);
}

#[test]
fn java_and_python_get_an_allowance_over_a_default_limit_only() {
    let desk = Desk::with("main.py", "print(5)");
    write(desk.folder.path(), "script", "#!/usr/bin/env python3\nprint(5)");
    fs::set_permissions(desk.folder.path().join("script"), Permissions::from_mode(0o755)).unwrap();
    for (arguments, limits) in [
        (&["--", "echo", "python3"][..], "1s and 64.0 MiB"),
        (&["--", "main.py"], "12s and 576.0 MiB"),
        (&["--", "python3", "main.py"], "12s and 576.0 MiB"),
        (&["--", "./script"], "12s and 576.0 MiB"),
        (&["--", "java", "-version"], "4s and 576.0 MiB"),
        (&["--time-limit", "3s", "--", "python3", "main.py"], "3s and 576.0 MiB"),
        (&["--memory-limit", "50MiB", "--", "main.py"], "12s and 50.0 MiB"),
    ] {
        let (_, _, stderr) = desk.judge(arguments);
        assert!(stderr.contains(limits), "{arguments:?}: {stderr}");
    }
}

#[test]
fn javas_garbage_is_not_charged_and_its_stack_is_deep() {
    let source = "class Main {
        static byte[] garbage;
        static int down(int depth) { return depth == 0 ? 5 : down(depth - 1); }
        public static void main(String[] words) {
            for (int i = 0; i < 300_000; i++) garbage = new byte[1000];
            System.out.println(down(200_000));
        } }";
    let desk = Desk::with("Main.java", source);
    assert_eq!(run(Command::new("javac").arg("Main.java").current_dir(&desk.folder)).0, 0);
    desk.expect("AC", &["--memory-limit", "128MiB", "--", "java", "Main"]);
    // The JVM would not start with this collector beside ours.
    desk.expect("AC", &["--file-io", "--", "java", "-XX:+UseParallelGC", "-Xss64m", "Main"]);
}
