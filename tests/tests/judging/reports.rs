//! What `judge` tells of a failure, beyond its verdict.

use std::fs;

use sidestep_core::Problem;
use sidestep_tests::{Run, run, samples, sidestep};
use tempfile::TempDir;

use crate::harness::{judge_sample, reports, write};

/// Judges a script on six Meteor inputs. Each has its number as `$t`, and the answer 0.
fn judge_six(flags: &[&str], script: &str) -> Run {
    let folder = TempDir::new().unwrap();
    for number in 1..=6 {
        write(folder.path(), &format!("{number}.in"), format!("1\n9 9 {number}\n"));
    }
    let script = format!("read m; read x y t; {script}");
    let mut command = sidestep();
    command.current_dir(&folder).args(["judge", "meteor", "."]).args(flags);
    run(command.args(["--", "sh", "-c", &script]))
}

#[test]
fn each_kind_of_failure_is_told_once() {
    let script = "case $t in 1|4|6) echo $t;; 2|5) echo index $t >&2; exit 1;; 3) echo 0;; esac";
    let (code, stdout, stderr) = judge_six(&[], script);
    let lines: Vec<_> = stdout.lines().collect();
    assert_eq!((code, lines.len()), (1, 5), "{stdout}");
    assert_eq!(lines[3], "WA  on 2 more, like ./1.in: ./4.in, ./6.in");
    assert_eq!(lines[4], "RE  on 1 more, like ./2.in: ./5.in");
    assert_eq!(stderr.matches("| index").count(), 1, "{stderr}");
    assert!(stderr.ends_with("2 RE, 3 WA\n"), "{stderr}");
    assert_eq!(reports(&judge_six(&["--json"], script).1).len(), 6);
}

#[test]
fn fail_fast_ends_at_the_first_failure_in_order() {
    for jobs in ["1", "4"] {
        let script = "case $t in 1|2) echo 0;; 3) sleep 0.1; exit 1;; *) exit 2;; esac";
        let (code, stdout, stderr) = judge_six(&["--fail-fast", "--json", "-j", jobs], script);
        let verdicts: Vec<_> = reports(&stdout).iter().map(|it| it["verdict"].clone()).collect();
        assert_eq!((code, verdicts), (1, vec!["AC".into(), "AC".into(), "RE".into()]));
        assert!(stderr.contains("3 inputs not run"), "{stderr}");
    }
}

#[test]
fn fail_fast_starts_no_input_after_a_failure() {
    let log = tempfile::NamedTempFile::new().unwrap();
    // The probes for a likely cause still run, and are not logged.
    let script =
        format!(r#"[ "$m $x $y" = "1 9 9" ] && echo $t >> '{}'; exit 1"#, log.path().display());
    judge_six(&["--fail-fast"], &script);
    assert_eq!(fs::read_to_string(log).unwrap(), "1\n");
}

#[test]
fn a_limit_is_given_beside_the_figure() {
    let hoard = "hoard=$(head -c 64000000 /dev/zero | tr '\\0' x)";
    for (flags, script, start, end) in [
        (
            ["--time-limit", "0.1s"],
            "while :; do :; done",
            ": used 0.",
            "CPU time, and the limit is 100ms",
        ),
        (
            ["--time-limit", "0.1s"],
            "sleep 600",
            ": took ",
            "asleep or blocked for part of it, and the limit is 100ms",
        ),
        (["--memory-limit", "16MiB"], hoard, ": held ", "MiB, and the limit is 16.0 MiB"),
    ] {
        let (_, stdout, _) = run(&mut judge_sample(&flags, script));
        let verdict = stdout.lines().next().unwrap();
        assert!(verdict.contains(start) && verdict.ends_with(end), "{stdout}");
    }
}

#[test]
fn a_built_in_input_says_what_it_exposes() {
    let (_, _, stderr) = run(sidestep().args(["judge", "meteor", "--fail-fast", "--", "false"]));
    let after = |label| stderr.lines().find_map(|line| line.trim().strip_prefix(label)).unwrap();
    let shape = after("input: sidestep gen meteor --shape ").split(' ').next().unwrap();
    let (_, list, _) = run(sidestep().args(["gen", "meteor", "--list"]));
    let entry = list.lines().find(|line| line.split(' ').next() == Some(shape)).unwrap();
    assert!(entry.contains(after("made to expose: ")), "{entry}\n{stderr}");
}

#[test]
fn a_crash_is_told_by_the_lines_that_matter() {
    let java = "class A { static int f(int n) { return f(n + 1) + 1; }\n\
        public static void main(String[] a) { new Thread(null, () -> f(0), \"deep\", 1 << 18).start(); } }";
    let c = "#include <stdlib.h>\n\
        int main(int n, char **v) { char *volatile p = malloc(4); free(p); return p[n]; }";
    let python = "def f():\n\treturn [][1]\nf()\n";
    let rust = "fn main() { let v = vec![1]; println!(\"{}\", v[std::env::args().count()]); }";
    for (name, source, wanted) in [
        (
            "a.java",
            java,
            ["| Exception in thread \"deep\" java.lang.StackOverflowError", "| \tat A.f("],
        ),
        ("a.c", c, ["| SUMMARY: AddressSanitizer: heap-use-after-free", "a.c:2 in main"]),
        ("a.py", python, ["a.py\", line 2, in f", "| IndexError: list index out of range"]),
        ("a.rs", rust, ["panicked at a.rs:1", "| index out of bounds"]),
    ] {
        let folder = TempDir::new().unwrap();
        write(folder.path(), name, source);
        let mut command = sidestep();
        command.current_dir(&folder).args(["judge", "meteor"]).arg(samples::path(Problem::Meteor));
        let (_, _, stderr) = run(command.args(["--sanitize", "--", name]));
        assert!(wanted.iter().all(|text| stderr.contains(text)), "{stderr}");
        assert!(stderr.matches("    | ").count() <= 4 && !stderr.contains("<module>"), "{stderr}");
    }
}
