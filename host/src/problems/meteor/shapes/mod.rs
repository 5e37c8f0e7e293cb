//! Meteor's shapes.

mod carpets;
mod corners;
mod winding;

use sidestep_core::meteor::{MAX_COORDINATE, MAX_STRIKES, MAX_TIME, Strike};
use sidestep_core::{Cell, Seconds};

use super::Meteor;
use super::oracle::way_to_safety;
use crate::shapes::{Generate, Group, Rng, Shape, SuiteShare};

#[rustfmt::skip]
const SHAPES: &[Shape<Meteor>] = &[
    Shape::new("plain", 20, corners::plain, "stopping on a cell that is destroyed later"),
    Shape::new("tiny", 3, corners::tiny, "a blast of the wrong cells, or steps to negative ones"),
    Shape::new("safe-origin", 3, corners::safe_origin, "taking a step before testing for safety"),
    Shape::new("origin-gone-at-0", 2, corners::origin_gone, "not testing the start, or reading time 0 as never"),
    Shape::new("earliest-strike-wins", 6, corners::struck_again, "keeping a cell's first or last strike, not its earliest"),
    Shape::new("arrive-as-it-lands", 8, corners::chase, "comparing times a second off, either way"),
    Shape::new("latest-strike", 4, corners::latest, "reading time 1,000 as never, or keeping times in a byte"),
    Shape::new("far-edge", 6, corners::far_edge, "writing past the grid for a strike at 300"),
    Shape::new("step-back", 40, corners::step_back, "stepping only away from the origin"),
    Shape::new("walk-past-300", 410, corners::lane, "a grid that ends at 300 or 301"),
    Shape::new("answer-1000", 2_500, winding::longest_way, "one recursive call for each second, or stopping at time 999"),
    Shape::new("last-line", MAX_STRIKES, corners::last_line, "an array or a counter too short for 50,000 strikes"),
    Shape::new("flood", MAX_STRIKES, carpets::flood, "slow input, or queueing a cell more than once"),
    Shape::new("race", MAX_STRIKES, carpets::race, "errors in timing that show only far from the origin"),
    Shape::new("maze", MAX_STRIKES, carpets::maze, "giving up before time 1,000"),
    Shape::new("widest-frontier", MAX_STRIKES, carpets::widest_frontier, "a queue too short to visit every cell"),
    Shape::new("ragged-frontier", MAX_STRIKES, carpets::ragged_frontier, "a search that relies on a straight frontier").too_heavy(),
    Shape::new("cross-frontier", MAX_STRIKES, carpets::cross_frontier, "a search that relies on a frontier that leaves the origin behind").too_heavy(),
];

#[rustfmt::skip]
const CORNER_GROUPS: &[Group] = &[
    Group::new("the origin", 10, &["safe-origin", "origin-gone-at-0"]),
    Group::new("times of strikes", 15, &["earliest-strike-wins", "arrive-as-it-lands", "latest-strike"]),
    Group::new("edges", 10, &["far-edge", "walk-past-300"]),
    Group::new("detours", 10, &["step-back", "answer-1000"]),
];

impl Generate for Meteor {
    const SHAPES: &[Shape<Self>] = SHAPES;
    const SMALL_IN_SUITE: SuiteShare = SuiteShare { inputs: 4, cases: 1 };
    const FULL_SIZE_IN_SUITE: SuiteShare = SuiteShare { inputs: 2, cases: 1 };
    const CORNER_GROUPS: &[Group] = CORNER_GROUPS;

    fn cases_per_run(_: u32) -> u32 {
        1
    }

    fn is_settled(&self) -> bool {
        true
    }
}

/// A strike, brought within the statement's bounds.
fn strike(x: u32, y: u32, time: u32) -> Strike {
    let cell = Cell::new(x.min(MAX_COORDINATE), y.min(MAX_COORDINATE));
    Strike { cell, time: Seconds(time).min(MAX_TIME) }
}

/// Finishes a case with at most `size` of the strikes, in any order and either way round.
fn shower(rng: &mut Rng, mut strikes: Vec<Strike>, size: u32) -> Meteor {
    strikes.truncate(size as usize);
    rng.shuffle(&mut strikes);
    if rng.one_in(2) {
        strikes.iter_mut().for_each(|Strike { cell, .. }| *cell = Cell::new(cell.y, cell.x));
    }
    Meteor { strikes }
}
