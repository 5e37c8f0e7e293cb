//! The machine's own limits: right programs pass under them, and its trouble is no verdict.
#![cfg(target_os = "linux")]

use std::io::{self, Write};
use std::process::Command;

use sidestep_tests::run;

use crate::desk::{Desk, RIGHT_C, assert_refused, assert_verdict};
use crate::harness::write;

const DEEP_JAVA: &str = "class Main {
    static int down(int depth) { return depth == 0 ? 5 : down(depth - 1); }
    public static void main(String[] words) { System.out.println(down(1_000_000)); } }";

#[test]
fn java_starts_with_a_deep_stack_in_a_limited_address_space() {
    let desk = Desk::with("Main.java", DEEP_JAVA);
    for limit in ["ulimit -v 8000000", "ulimit -v 2000000"] {
        assert_verdict(desk.judge_after(limit, &["--", "Main.java"]), "AC");
    }
}

#[test]
fn threads_start_in_a_limited_address_space() {
    let source = "import threading
meeting = threading.Barrier(17)
for _ in range(16): threading.Thread(target=meeting.wait, daemon=True).start()
meeting.wait()
print(5)";
    let desk = Desk::with("main.py", source);
    for limit in ["ulimit -v 8000000", "ulimit -d 2000000"] {
        assert_verdict(desk.judge_after(limit, &["--", "main.py"]), "AC");
    }
}

#[test]
fn a_ulimit_that_stops_a_program_within_our_limits_is_no_verdict() {
    let desk = Desk::with("main.c", RIGHT_C);
    let deep = "int down(int n) { volatile char frame[1024]; frame[0] = 0;
        return n ? down(n - 1) + frame[0] : 0; } int main(void) { return down(20000); }";
    write(desk.folder.path(), "deep.c", deep);
    write(desk.folder.path(), "big.py", "bytearray(500_000_000)");
    write(desk.folder.path(), "files.py", "[open('/dev/null') for _ in range(99)]");
    let spin = ["--time-limit", "1min", "--", "sh", "-c", "while :; do :; done"];
    for (limit, arguments, lack) in [
        ("-v 8000000", &["--sanitize", "--", "main.c"][..], "address space"),
        ("-v 400000", &["--", "big.py"], "address space"),
        ("-s 8192", &["--", "deep.c"], "stack"),
        ("-n 64", &["--", "files.py"], "file descriptors"),
        ("-f 1000", &["--", "sh", "-c", "exec head -c 2000000 /dev/zero >a"], "room in a file"),
        ("-t 1", &spin, "CPU time"),
    ] {
        let judged = desk.judge_after(&format!("ulimit {limit}"), arguments);
        assert_refused(judged, &format!("no verdict: the machine ran short of {lack}"));
    }
}

#[test]
fn a_programs_own_failure_is_still_its_verdict() {
    let desk = Desk::with("leak.py", "[open('/dev/null') for _ in range(9999)]");
    assert_verdict(desk.judge_after("ulimit -n 1024", &["--", "leak.py"]), "RE");
    let crash = ["--", "sh", "-c", "kill -SEGV $$"];
    assert_verdict(desk.judge_after("ulimit -v 8000000 && ulimit -s 8192", &crash), "RE");
    write(desk.folder.path(), "quote.c", r#"int main(void) { "No space left on device" }"#);
    assert!(desk.compile_error(&["--", "quote.c"]).contains("No space left"));
}

#[test]
fn a_refusal_that_a_compiler_or_a_program_tells_of_is_no_verdict() {
    let desk = Desk::with("main.x", "");
    for (words, reason) in [
        ("ld: final link failed: No space left on device", "the disk is full"),
        ("as: Disk quota exceeded", "the disk is full"),
        ("fork: Resource temporarily unavailable", "short of processes"),
        ("a.h: Too many open files in system", "short of file descriptors"),
    ] {
        let script = format!("echo {words} >&2; exit 1");
        let language = format!("x=sh -c '{script}' {{source}} {{program}}");
        assert_refused(desk.judge(&["--language", &language, "--", "main.x"]), reason);
        assert_refused(desk.judge(&["--", "sh", "-c", &script]), reason);
    }
}

#[test]
fn a_full_disk_is_no_verdict_even_if_the_program_says_nothing() {
    let unshare = |shell: &str| {
        let mut command = Command::new("unshare");
        command.args(["--map-root-user", "--mount", shell]);
        command
    };
    let probe = unshare("true").output();
    if !probe.as_ref().is_ok_and(|probe| probe.status.success()) {
        // Written past the test runner, which would hide it.
        writeln!(io::stderr(), "SKIPPED: no small disk can be mounted here: {probe:?}").unwrap();
        return;
    }
    let desk = Desk::with("main.sh", "exec 2>&-; head -c $1 /dev/zero >notes; echo 5 >meteor.out");
    let on_small_disk = |bytes| {
        let judge = desk.command(&["--file-io", "--", "sh", "main.sh", bytes]);
        run(&mut desk.after(unshare("sh"), r#"mount -t tmpfs -o size=2m small "$TMPDIR""#, &judge))
    };
    assert_verdict(on_small_disk("1000000"), "AC");
    assert_refused(on_small_disk("3000000"), "no verdict: the disk is full");
}
