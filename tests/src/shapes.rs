//! The full-size shapes that speed is measured on.

use sidestep_core::Problem::{self, Escape, Meteor, Minefield};

use crate::{run, sidestep};

/// The workloads that are timed against other solutions.
pub const TIMED: [(Problem, &str); 12] = [
    (Escape, "random"),
    (Escape, "siege"),
    (Escape, "maze"),
    (Meteor, "flood"),
    (Meteor, "race"),
    (Meteor, "maze"),
    (Minefield, "blobs"),
    (Minefield, "corridor"),
    (Minefield, "cut-off"),
    (Minefield, "dense"),
    (Minefield, "snake"),
    (Minefield, "uniform"),
];

/// The shapes made to slow our own solvers.
pub const WORST: [(Problem, &str); 17] = [
    (Escape, "curtain"),
    (Escape, "crossfire"),
    (Escape, "stacked-fire"),
    (Meteor, "widest-frontier"),
    (Meteor, "ragged-frontier"),
    (Meteor, "cross-frontier"),
    (Minefield, "all-equal"),
    (Minefield, "out-of-reach"),
    (Minefield, "crowded-detour"),
    (Minefield, "ribbon-tie"),
    (Minefield, "knot-tie"),
    (Minefield, "line-tie"),
    (Minefield, "two-crowds-tie"),
    (Minefield, "parallel-tie"),
    (Minefield, "forks-tie"),
    (Minefield, "approach"),
    (Minefield, "converging"),
];

/// One full-size case of a shape, the same each time.
#[must_use]
pub fn generate(problem: Problem, shape: &str) -> String {
    // Seed 1 gives `dense` a limit below the diagonal, which is lost without a search.
    // Seed 2 also gives the slower `knot-tie`.
    let seed = if matches!(shape, "dense" | "knot-tie") { "2" } else { "1" };
    let arguments = ["gen", problem.name(), "--shape", shape, "--seed", seed, "--cases", "1"];
    let (code, text, error) = run(sidestep().args(arguments));
    assert_eq!(code, 0, "{error}");
    text
}
