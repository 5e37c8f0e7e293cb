//! `sidestep stress` against solvers that make one mistake each, and against right ones.

use sidestep_core::Problem::{self, Escape, Meteor, Minefield};
use sidestep_tests::{file, run};

use crate::harness::{assert_valid, command, output, program, stress};

/// `mistakes` lists switches, with commas between. `most_items` is what a shrunk input may keep, or
/// `None` for mistakes that take many items to show.
fn catches(problem: Problem, most_items: Option<u64>, mistakes: &'static str) {
    for mistake in mistakes.split(", ") {
        let program = program(problem, mistake);
        // The default seed and limits, with a count of runs in place of the clock.
        let shrinking = if most_items.is_some() { "1h" } else { "0s" };
        let scope = if mistake == "d-in-32-bits" { " --unsettled" } else { "" };
        let (code, report) =
            stress(&format!("{problem} --runs 300 --shrink-time {shrinking}{scope}"), &program);
        let verdict = if mistake.contains("room-for-10000") { "RE" } else { "WA" };
        assert_eq!((code, report["verdict"].as_str()), (1, Some(verdict)), "{mistake}");

        let input = report["input"].as_str().unwrap();
        assert_valid(problem, &[input.to_owned()]);
        if let Some(most) = most_items {
            let cases = if matches!(mistake, "keeps-points" | "keeps-castles") { 2 } else { 1 };
            assert_eq!(report["shrunk"]["cases"], cases, "{mistake}:\n{input}");
            assert!(report["shrunk"]["items"].as_u64().unwrap() <= most, "{mistake}:\n{input}");
        }
        let saved = file(input);
        let judged =
            run(command(&format!("judge {problem}")).arg(saved.path()).arg("--").args(program));
        assert!(judged.1.starts_with(verdict), "{mistake} does not fail again: {judged:?}");
    }
}

#[test]
fn every_minefield_mistake_is_caught_and_shrunk() {
    let small = "epsilon-subtracted, centimetre-over, stride-under, square-slack, bare-walk, \
        epsilon-1e-6, compares-floats, truncates, whole-d, goal-not-added, breadth-first, forward, \
        square-in-32-bits, d-in-32-bits, keeps-points";
    catches(Minefield, Some(5), small);
    catches(Minefield, None, "nearest-first room-for-10000");
}

#[test]
fn every_meteor_mistake_is_caught_and_shrunk() {
    let small = "old-time, spare-second, overwrites, keeps-first, blast-of-one, blast-of-nine, \
        no-safe-origin, no-dead-origin, never-is-0, never-is-1000, below-0, writes-past-row";
    catches(Meteor, Some(5), small);
    catches(Meteor, Some(7), "right-and-up");
    catches(Meteor, None, "walks-to-300, walks-to-301, room-for-49999");
}

#[test]
fn every_escape_mistake_is_caught_and_shrunk() {
    let small = "energy-first, late, four-moves, forward, seen-by-cell, negative-time, after-0, \
        table flies-through, table jumps, no-remainder, goal-first, open-castles, mirrored, \
        speed-first, rates-in-a-byte, silent-when-boxed-in, keeps-castles, table ends-at-99";
    catches(Escape, Some(5), small);
    catches(Escape, None, "table gives-up-at-999, table room-for-99");
}

#[test]
fn right_solvers_pass_a_whole_round() {
    for (problem, method, runs, full_size) in [
        (Minefield, "nearest-first", 33, 10_000),
        (Meteor, "", 104, 50_000),
        (Escape, "table", 31, 100),
    ] {
        let arguments = format!("{problem} --runs {runs} --time-limit 1m");
        let (code, report) = stress(&arguments, &program(problem, method));
        assert_eq!((code, &report["verdict"]), (0, &"AC".into()), "{report}");
        assert_eq!((&report["runs"], &report["largest"]), (&runs.into(), &full_size.into()));
    }
}

#[test]
fn doubles_with_an_epsilon_pass_the_longest_exact_walks() {
    let input = file(output("gen minefield --shape snake --cases 6"));
    let mut judge = command("judge minefield --time-limit 1m");
    let judged = run(judge.arg(input.path()).arg("--").args(program(Minefield, "nearest-first")));
    assert_eq!(judged.0, 0, "{judged:?}");
}

/// The right solver compares doubles with an epsilon, which is fair but cannot split hairs.
#[test]
fn near_ties_finer_than_doubles_are_tried_only_on_request() {
    let (code, report) = stress("minefield --runs 20 --unsettled", &program(Minefield, ""));
    assert_eq!((code, &report["expected"]), (1, &"Boom!".into()), "{report}");
}
