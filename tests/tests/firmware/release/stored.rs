//! The files that a release wrote for its users to keep: gradebooks and exported suites.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;
use std::process::Command;

use sidestep_core::Problem;
use sidestep_tests::{run, samples, sidestep};
use tempfile::TempDir;

use super::checkout::{SECOND, releases_since};

/// Columns whose values are promised. The rest are measured, or messages for people.
const EXACT_COLUMNS: [&str; 6] = ["file", "language", "verdict", "passed", "inputs", "not_run"];

/// Has `host` grade a folder's class into its gradebook, and gives the rows with the heading first.
fn grade(mut host: Command, folder: &Path) -> Vec<csv::StringRecord> {
    host.args(["grade", "escape", "class", "--csv", "grades.csv", "--language", "sh=sh {source}"]);
    host.arg("--data").arg(samples::path(Problem::Escape));
    let (code, _, error) = run(host.current_dir(folder));
    assert_eq!(code, 1, "{error}");
    let book = csv::ReaderBuilder::new().has_headers(false).from_path(folder.join("grades.csv"));
    book.unwrap().records().map(Result::unwrap).collect()
}

/// A spreadsheet's formulas find a column by its place, so new ones may only follow.
#[test]
fn a_gradebook_keeps_its_columns_and_can_be_graded_over() {
    for release in releases_since(SECOND) {
        let folder = TempDir::new().unwrap();
        let class = folder.path().join("class");
        fs::create_dir(&class).unwrap();
        let sources = [
            ("right.sh", "echo 9; echo 'Bad luck!'"),
            ("wrong, \"Zoë\".sh", "echo 8"),
            ("crash.sh", "exit 7"),
            ("broken.c", "not C"),
        ];
        for (name, text) in sources {
            fs::write(class.join(name), text).unwrap();
        }

        let [released, current] = [release.sidestep(), sidestep()].map(|h| grade(h, folder.path()));
        assert_eq!([released.len(), current.len()], [1 + sources.len(); 2]);
        let heading = &released[0];
        assert!(EXACT_COLUMNS.iter().all(|exact| heading.iter().any(|name| name == *exact)));
        assert!(current[0].iter().take(heading.len()).eq(heading), "{:?}", current[0]);

        let is_number = |cell: &str| cell.parse::<f64>().is_ok();
        for (released, current) in released.iter().zip(&current) {
            for (column, (was, now)) in heading.iter().zip(released.iter().zip(current)) {
                let is_kept = if EXACT_COLUMNS.contains(&column) {
                    now == was
                } else {
                    is_number(now) == is_number(was)
                };
                assert!(is_kept, "`{column}` has changed\n was: {released:?}\n now: {current:?}");
            }
        }
    }
}

/// Has `host` export a suite with a seed of the teacher's own.
fn export(mut host: Command, problem: Problem) -> TempDir {
    let folder = TempDir::new().unwrap();
    let (code, _, error) =
        run(host.args(["suite", problem.name(), "--seed", "2027"]).arg(folder.path()));
    assert_eq!(code, 0, "{error}");
    folder
}

/// Each file's name and text. A suite may gain inputs, so the number that orders them is left out,
/// and so is the text of a description, which is for people.
fn files(suite: &TempDir) -> BTreeSet<(String, String)> {
    let mut files = BTreeSet::new();
    for group in ["sample", "secret"] {
        for entry in fs::read_dir(suite.path().join("data").join(group)).unwrap() {
            let path = entry.unwrap().path();
            let name = path.file_name().unwrap().to_str().unwrap();
            let text = (!name.ends_with(".desc")).then(|| fs::read_to_string(&path).unwrap());
            let name = name.split_once('-').map_or(name, |(_number, rest)| rest);
            files.insert((format!("{group}/{name}"), text.unwrap_or_default()));
        }
    }
    files
}

#[test]
fn an_exported_suite_is_still_judged_whole_and_its_seed_still_gives_it() {
    for (release, problem) in releases_since(SECOND).flat_map(|r| Problem::ALL.map(|p| (r, p))) {
        let suite = export(release.sidestep(), problem);
        let (released, current) = (files(&suite), files(&export(sidestep(), problem)));
        let lost: Vec<_> = released.difference(&current).map(|(name, _)| name).collect();
        assert!(lost.is_empty(), "{problem}: gone or changed since {}: {lost:?}", release.commit);

        let mut judge = sidestep();
        judge.args(["judge", problem.name(), "--json", "--time-limit", "60s"]).arg(suite.path());
        judge.arg("--").arg(sidestep().get_program()).args(["solve", problem.name()]);
        let (code, verdicts, error) = run(&mut judge);
        assert!(code == 0 && !error.contains("warning"), "{verdicts}{error}");
        let inputs = released.iter().filter(|(name, _)| name.ends_with(".in")).count();
        assert!(inputs > 20, "{problem}: {inputs}");
        assert_eq!(verdicts.matches(r#""verdict":"AC""#).count(), inputs, "{verdicts}");
    }
}
