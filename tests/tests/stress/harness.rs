//! Running the two commands.

use std::process::Command;
use std::sync::OnceLock;

use serde_json::Value;
use sidestep_core::Problem;
use sidestep_tests::{file, run, sidestep, success};
use tempfile::TempDir;

/// The command for a problem's program in `tests/programs/wrong`, which is compiled on first use.
pub(crate) fn program(problem: Problem, switches: &'static str) -> Vec<&'static str> {
    static BINARIES: [OnceLock<String>; 3] = [const { OnceLock::new() }; 3];
    let binary = BINARIES[problem as usize].get_or_init(|| {
        let source = format!("{}/programs/wrong/{problem}.cpp", env!("CARGO_MANIFEST_DIR"));
        let binary = format!("{}/wrong-{problem}", env!("CARGO_TARGET_TMPDIR"));
        assert_eq!(run(Command::new("g++").args([&source, "-O2", "-o", &binary])), success(""));
        binary
    });
    [binary.as_str()].into_iter().chain(switches.split_whitespace()).collect()
}

/// A command of `sidestep` whose arguments have no spaces in them.
pub(crate) fn command(words: &str) -> Command {
    let mut command = sidestep();
    command.args(words.split_whitespace());
    command
}

/// The standard output of a command that must succeed.
pub(crate) fn output(words: &str) -> String {
    let (code, output, errors) = run(&mut command(words));
    assert_eq!((code, errors.as_str()), (0, ""), "{words}");
    output
}

/// The exit code and the report of `stress --json`, run in a folder of its own.
pub(crate) fn stress(arguments: &str, program: &[&str]) -> (i32, Value) {
    let folder = TempDir::new().unwrap();
    let mut stress = command(&format!("stress {arguments} --json --"));
    let (code, report, errors) = run(stress.args(program).current_dir(&folder));
    (code, serde_json::from_str(&report).unwrap_or_else(|_| panic!("no report: {errors}")))
}

pub(crate) fn assert_valid(problem: Problem, inputs: &[String]) {
    let files: Vec<_> = inputs.iter().map(file).collect();
    let mut check = command(&format!("check {problem}"));
    let (code, output, errors) = run(check.args(files.iter().map(|file| file.path())));
    assert_eq!(code, 0, "{output}{errors}");
}

/// The sentences of a report's likely cause, one for each mistake.
pub(crate) fn sentences(report: &Value) -> Vec<&str> {
    let cause = report.get("likely_cause").expect("a failure has the field");
    cause.as_str().map(|cause| cause.split(". ").collect()).unwrap_or_default()
}
