//! What `sidestep stress` prints and saves, and failures other than wrong answers.

use std::collections::BTreeSet;
use std::fs;

use sidestep_core::{Cell, Problem};
use sidestep_tests::model::{Escape, parse};
use sidestep_tests::{Run, run};
use tempfile::TempDir;

use crate::harness::{command, program, stress};

fn silent() -> Vec<&'static str> {
    program(Problem::Escape, "silent-when-boxed-in")
}

fn stress_in(folder: &TempDir, arguments: &str, program: &[&str]) -> Run {
    run(command(&format!("stress {arguments} --")).args(program).current_dir(folder))
}

#[test]
fn a_failure_is_printed_and_saved_without_overwriting() {
    let folder = TempDir::new().unwrap();
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("escape-failure.in"), "mine").unwrap();

    let (code, output, errors) = stress_in(&folder, "escape --seed 5", &silent());
    let input = read("escape-failure-2.in");
    assert_eq!((code, input.lines().count(), &*read("escape-failure.in")), (1, 3, "mine"));
    assert!(output.starts_with("WA with seed 5, in run "), "{output}");
    let evidence =
        format!("input:\n{input}\nexpected:\nBad luck!\n\ngot: nothing\n\nlikely cause: ");
    assert!(output.contains(&evidence), "{output}");
    assert!(output.ends_with("\n\nsaved to escape-failure-2.in\n"), "{output}");
    assert!(errors.contains("sidestep show escape escape-failure-2.in"), "{errors}");

    stress_in(&folder, "escape --seed 5 --save escape-failure.in", &silent());
    assert_eq!(read("escape-failure.in"), input);
}

#[test]
fn a_failure_that_cannot_be_saved_is_still_printed() {
    let (code, output, errors) =
        stress_in(&TempDir::new().unwrap(), "escape --save no/such.in", &silent());
    assert_eq!(code, 2);
    assert!(output.contains("got: nothing\n") && errors.contains("cannot save no/such.in"));
}

#[test]
fn a_pass_saves_nothing_and_says_how_far_it_got() {
    let folder = TempDir::new().unwrap();
    let (code, output, errors) =
        stress_in(&folder, "meteor --runs 9", &program(Problem::Meteor, ""));
    assert_eq!((code, &*output), (0, "AC with seed 1: 9 runs, 9 cases of up to 3 strikes\n"));
    assert!(errors.contains("no full-size case was reached"), "{errors}");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn jobs_do_not_change_the_result() {
    let program = program(Problem::Meteor, "keeps-first");
    assert_eq!(stress("meteor --jobs 4", &program), stress("meteor", &program));
}

#[test]
fn crashes_hangs_and_floods_shrink_too() {
    for (verdict, limit, script) in
        [("RE", "1m", "echo oops >&2; exit 3"), ("TLE", "200ms", "sleep 60"), ("OLE", "1m", "yes")]
    {
        let (code, report) = stress(&format!("escape --time-limit {limit}"), &["sh", "-c", script]);
        assert_eq!((code, &report["verdict"]), (1, &verdict.into()));
        assert_eq!(report["input"], "2 2 0 4\n", "{verdict}");
    }
}

#[test]
fn shrinking_keeps_the_verdict() {
    let script = "if [ $(wc -l) -gt 3 ]; then exit 1; else echo wrong; fi";
    let (_, report) = stress("escape", &["sh", "-c", script]);
    assert_eq!(report["verdict"], "RE");
    assert_eq!(report["input"].as_str().unwrap().lines().count(), 4);
}

/// Any two castles fail this program, so the simplest pair would stand on the start.
#[test]
fn shrinking_leaves_out_what_is_unsettled() {
    let cells = |arguments| {
        let script = "awk 'NF == 4 && $3 > 1 { exit 1 }'";
        let (_, report) = stress(arguments, &["sh", "-c", script]);
        let case = parse::<Escape>(report["input"].as_str().unwrap()).remove(0);
        case.castles.iter().map(|castle| castle.cell).collect::<BTreeSet<_>>()
    };
    assert_eq!(cells("escape"), [Cell::new(0, 1), Cell::new(1, 0)].into());
    assert_eq!(cells("escape --unsettled"), [Cell::ORIGIN].into());
}
