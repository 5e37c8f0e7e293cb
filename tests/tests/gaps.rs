//! Programs with a fault that only one shape brings out must fail both `judge` and `stress`.

#![cfg(unix)]

use std::ffi::OsStr;
use std::process::Command;

use serde_json::Value;
use sidestep_tests::{run, sidestep};
use tempfile::TempDir;

const PROGRAMS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/programs/gaps");

/// The reports of a command with its default inputs and limits, but for those that say AC.
fn failures(words: &str, program: &[&OsStr]) -> Vec<Value> {
    let folder = TempDir::new().unwrap();
    let mut command = sidestep();
    command.args(words.split(' ')).args(["--json", "--"]).args(program).current_dir(&folder);
    let (code, output, errors) = run(&mut command);
    let reports = output.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    let failures: Vec<_> = reports.filter(|report| report["verdict"] != "AC").collect();
    assert_eq!(code, i32::from(!failures.is_empty()), "{errors}");
    failures
}

fn assert_caught(problem: &str, program: &[&OsStr], shape: &str, verdict: &str) {
    let judged = failures(&format!("judge {problem}"), program);
    let is_expected = |report: &Value| {
        report["file"].as_str().unwrap().starts_with(shape) && report["verdict"] == verdict
    };
    assert!(judged.iter().any(is_expected), "{judged:?}");
    let stressed = failures(&format!("stress {problem} --shrink-time 0s"), program);
    assert_eq!(stressed.first().map(|report| &report["verdict"]), Some(&verdict.into()));
}

/// Builds the problem's C++ program with a macro defined, and hands it to `check`.
fn with_build(problem: &str, definition: &str, check: impl FnOnce(&[&OsStr])) {
    let folder = TempDir::new().unwrap();
    let program = folder.path().join(problem);
    let mut compiler = Command::new("g++");
    compiler.args(["-std=c++17", "-O1", "-D", definition, &format!("{PROGRAMS}/{problem}.cpp")]);
    let (code, _, errors) = run(compiler.arg("-o").arg(&program));
    assert_eq!(code, 0, "{errors}");
    check(&[program.as_os_str()]);
}

fn assert_build_is_caught(problem: &str, fault: &str, shape: &str) {
    with_build(problem, fault, |program| assert_caught(problem, program, shape, "WA"));
}

#[test]
fn without_their_faults_the_programs_pass() {
    for problem in ["minefield", "escape"] {
        with_build(problem, "NO_FAULT", |program| {
            assert_eq!(failures(&format!("judge {problem}"), program), [Value::Null; 0]);
        });
    }
}

#[test]
fn buckets_narrower_than_a_stride_fail() {
    assert_build_is_caught("minefield", "SIDE=149", "stride-across-buckets");
}

#[test]
fn buckets_left_over_from_the_last_case_fail() {
    assert_build_is_caught("minefield", "KEEPS_BUCKETS", "varying-count");
}

#[test]
fn a_table_overrun_by_late_bullets_fails() {
    assert_build_is_caught("escape", "OVERRUNS", "bullets-past-d");
}

#[test]
fn one_call_for_each_second_fails() {
    let source = format!("{PROGRAMS}/meteor.py");
    // `python3` may be a version manager's script, which takes longer to start than Python does.
    let (_, python, _) =
        run(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    assert_caught(
        "meteor",
        &[python.trim_end(), "-S", &source].map(OsStr::new),
        "answer-1000",
        "RE",
    );
}
