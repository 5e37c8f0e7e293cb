//! Which inputs `judge` and `stress` give a program.

use std::collections::BTreeSet;
use std::fs;

use sidestep_tests::model::{Escape, Minefield, parse};
use sidestep_tests::{run, sidestep};
use tempfile::TempDir;

use crate::harness::command;

/// The inputs that a command gives to a right program.
fn inputs_of(verb: &str, problem: &str, flags: &str) -> BTreeSet<String> {
    let folder = TempDir::new().unwrap();
    let script = format!(r#"tee "$(mktemp "$1/XXXXXX")" | "$0" solve {problem}"#);
    let mut command = command(&format!("{verb} {problem} {flags} --time-limit 1m -- sh -c"));
    let outcome = run(command.arg(script).arg(sidestep().get_program()).arg(folder.path()));
    assert_eq!(outcome.0, 0, "{outcome:?}");
    let files = fs::read_dir(&folder).unwrap();
    files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect()
}

/// A unit test of the search shows that the suite is still due when the default time is up.
#[test]
fn stress_tries_the_whole_suite_after_its_first_round() {
    // The first round has fewer runs than this.
    const SPARE: usize = 50;
    let suite = inputs_of("judge", "escape", "");
    let stressed = inputs_of("stress", "escape", &format!("--runs {}", suite.len() + SPARE));
    assert!(suite.len() > 20 && suite.is_subset(&stressed));
}

#[test]
fn stress_tries_one_input_however_short_its_time() {
    assert_eq!(inputs_of("stress", "escape", "--time 0s").len(), 1);
}

#[test]
fn a_limit_past_32_bits_is_tried_only_on_request() {
    let greatest = |flags| {
        let inputs = inputs_of("stress", "minefield", flags);
        inputs.iter().flat_map(|input| parse::<Minefield>(input)).map(|case| case.limit).max()
    };
    assert_eq!(greatest("--runs 4"), Some(1_070_000_000));
    assert!(greatest("--runs 4 --unsettled") >= Some(1 << 31));
}

#[test]
fn the_longest_searches_are_tried_only_on_request() {
    // A goal that is never reached on the largest field makes a search try every cell and second.
    let is_siege = |case: &Escape| {
        let guards = case.castles.iter().filter(|castle| castle.period.0 == 1);
        let cells: Vec<_> = guards.map(|castle| (castle.cell.x, castle.cell.y)).collect();
        case.energy == 1_000 && cells.contains(&(97, 100)) && cells.contains(&(100, 97))
    };
    for (flags, expected) in [("--runs 40", false), ("--runs 40 --heavy", true)] {
        let inputs = inputs_of("stress", "escape", flags);
        assert_eq!(inputs.iter().any(|input| parse(input).iter().any(is_siege)), expected);
    }
}
