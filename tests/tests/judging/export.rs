//! `sidestep suite`.

use std::fs;
use std::path::Path;

use sidestep_core::Problem;
use sidestep_tests::{Run, run, samples, sidestep};
use tempfile::tempdir;

use crate::harness::{reports, write};

fn export(problem: Problem, folder: &Path, seed: &str) -> Run {
    run(sidestep().args(["suite", problem.name(), "--seed", seed]).arg(folder))
}

/// The checksum of each input that `judge` runs, and the first answer that it expects.
fn fingerprints(problem: Problem, arguments: &[&str]) -> Vec<[String; 2]> {
    let mut judge = sidestep();
    judge.args(["judge", problem.name(), "--json"]).args(arguments).args(["--", "cksum"]);
    let (_, stdout, stderr) = run(&mut judge);
    assert!(!stderr.contains("warning"), "{stderr}");
    let fields = ["got", "expected"];
    reports(&stdout).iter().map(|report| fields.map(|field| report[field].to_string())).collect()
}

#[test]
fn the_export_is_the_suite_that_judge_runs_for_a_seed() {
    let (problem, folder) = (Problem::Escape, tempdir().unwrap());
    assert_eq!(export(problem, folder.path(), "7").0, 0);
    let secret = folder.path().join("data/secret");
    let exported = fingerprints(problem, &[secret.to_str().unwrap()]);
    assert_eq!(exported, fingerprints(problem, &["--seed", "7"]));
    assert_ne!(exported, fingerprints(problem, &[]));
    assert_eq!(fs::read_dir(&secret).unwrap().count(), 3 * exported.len());

    let path = fs::read_dir(secret).unwrap().map(|entry| entry.unwrap().path()).min().unwrap();
    let read = |extension| fs::read_to_string(path.with_extension(extension)).unwrap();
    let description = read("desc");
    let (_, arguments) = description.split_once("Input: sidestep ").unwrap();
    assert_eq!(run(sidestep().args(arguments.split_whitespace())).1, read("in"));

    let sample = |name| fs::read_to_string(folder.path().join("data/sample").join(name)).unwrap();
    assert_eq!(["1.in", "1.ans"].map(sample), [samples::input(problem), samples::answers(problem)]);
}

#[test]
fn each_problem_holds_its_statements_sample() {
    let problems = Path::new(env!("CARGO_MANIFEST_DIR")).join("../host/src/problems");
    for problem in Problem::ALL {
        let held = fs::read_to_string(problems.join(problem.name()).join("sample.in"));
        assert_eq!(held.unwrap(), samples::input(problem));
    }
}

#[test]
fn nothing_is_overwritten() {
    for name in ["data", "data/secret/mine.in"] {
        let folder = tempdir().unwrap();
        write(folder.path(), name, "mine");
        let (code, _, stderr) = export(Problem::Meteor, folder.path(), "1");
        assert!(code == 2 && stderr.contains("is not an empty folder"), "{stderr}");
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "mine");
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn heavy_adds_the_worst_cases_to_the_suite() {
    let [light, heavy] = [&[][..], &["--heavy"]].map(|flags| fingerprints(Problem::Escape, flags));
    assert!(heavy.len() > light.len() && heavy.starts_with(&light));
    let folder = tempdir().unwrap();
    assert_eq!(run(sidestep().args(["suite", "escape", "--heavy"]).arg(folder.path())).0, 0);
    let secret = folder.path().join("data/secret");
    assert_eq!(fingerprints(Problem::Escape, &[secret.to_str().unwrap()]), heavy);
    let mut names = fs::read_dir(secret).unwrap().map(|entry| entry.unwrap().path());
    let siege = names.find(|name| name.to_string_lossy().ends_with("siege-full-1.in")).unwrap();
    assert!(fs::read_to_string(siege).unwrap().starts_with("100 100 100 1000\n"));
}

/// `tests/verify-packages` checks the rest, and these at the package's own time limit.
#[test]
fn each_submission_of_a_package_gets_the_verdict_of_its_folder() {
    for (problem, limit) in Problem::ALL.into_iter().zip(["2s", "500ms", "1s"]) {
        let folder = tempdir().unwrap();
        let sidestep = |words: &str| run(sidestep().current_dir(&folder).args(words.split(' ')));
        assert_eq!(sidestep(&format!("suite {problem} {problem} --package")).2, "");
        let flags = format!("--data {problem}/data --fail-fast --json --time-limit {limit}");
        let rows = reports(&sidestep(&format!("grade {problem} {problem}/submissions {flags}")).1);
        let verdicts: Vec<_> = rows.iter().map(|row| &row["verdict"]).collect();
        // The folders, in order: accepted, run_time_error, time_limit_exceeded and wrong_answer.
        assert_eq!(verdicts, ["AC", "RE", "TLE", "WA", "WA"], "{rows:?}");
        let (code, _, stderr) = sidestep(&format!("suite {problem} {problem} --package"));
        assert!(code == 2 && stderr.contains("is not an empty folder"), "{stderr}");
    }
}
