//! `bench`, the help, completions and the man pages.

mod trip_flags;

use serde_json::Value;
use sidestep_core::Problem;
use sidestep_tests::{run, samples, sidestep};

#[test]
fn bench_checks_each_programs_answers_and_compares_it_with_ours() {
    let mut bench = sidestep();
    bench.args(["bench", "escape", "--json", "--runs", "3"]).arg(samples::path(Problem::Escape));
    bench
        .args(["--against", r"printf '9\nBad luck!\n'", "--", "echo", "8"])
        .env("SIDESTEP_PORT", "/nonexistent");
    let (code, out, _) = run(&mut bench);
    let rows: Vec<Value> = out.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let verdicts: Vec<_> = rows.iter().map(|row| row["verdict"].as_str().unwrap()).collect();
    assert_eq!((code, verdicts), (1, vec!["AC", "AC", "WA"]));
    assert_eq!((&rows[0]["program"], &rows[0]["ratio"]), (&"sidestep".into(), &1.0.into()));
    assert_eq!(rows[2]["program"], "echo 8");
}

#[test]
fn every_command_with_arguments_has_examples_a_completion_and_a_man_page() {
    let (_, help, _) = run(sidestep().arg("--help"));
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .take_while(|line| !line.is_empty());
    let names = listed.filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help", "ports"].contains(name)).collect();
    assert!(names.len() >= 12, "{names:?}");

    let pages = tempfile::tempdir().unwrap();
    assert_eq!(run(sidestep().args(["man", "--output"]).arg(pages.path())).0, 0);
    let (_, completions, _) = run(sidestep().args(["completions", "fish"]));
    for name in names {
        assert!(run(sidestep().args([name, "--help"])).1.contains("Examples:"), "{name}");
        assert!(completions.contains(&format!("-a \"{name}\"")), "{name}");
        assert!(pages.path().join(format!("sidestep-{name}.1")).is_file(), "{name}");
    }
    assert!(run(sidestep().arg("man")).1.contains(".TH sidestep 1"));
}

#[test]
fn no_color_turns_off_forced_colour() {
    let error = |no_color| {
        let mut command = sidestep();
        run(command
            .args(["solve", "escape", "/nonexistent"])
            .env("CLICOLOR_FORCE", "1")
            .env("NO_COLOR", no_color))
        .2
    };
    assert!(error("").contains('\x1b') && !error("1").contains('\x1b'));
}
