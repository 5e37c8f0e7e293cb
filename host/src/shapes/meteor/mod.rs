//! Meteor's shapes.

mod carpets;
mod corners;

use sidestep_core::meteor::{MAX_COORDINATE, MAX_STRIKES, MAX_TIME, Strike};
use sidestep_core::{Cell, Seconds};

use super::{Dice, Shape, oracle};
use crate::model::{Meteor, Model};

#[rustfmt::skip]
pub(super) const SHAPES: &[Shape] = &[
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
    Shape::new("last-line", MAX_STRIKES, corners::last_line, "an array or a counter too short for 50,000 strikes"),
    Shape::new("flood", MAX_STRIKES, carpets::flood, "slow input, or queueing a cell more than once"),
    Shape::new("race", MAX_STRIKES, carpets::race, "errors in timing that show only far from the origin"),
    Shape::new("maze", MAX_STRIKES, carpets::maze, "giving up before time 1,000"),
    Shape::new("widest-frontier", MAX_STRIKES, carpets::widest_frontier, "a queue too short to visit every cell"),
];

/// A strike, brought within the statement's bounds.
fn strike(x: u32, y: u32, time: u32) -> Strike {
    let cell = Cell::new(x.min(MAX_COORDINATE), y.min(MAX_COORDINATE));
    Strike { cell, time: Seconds(time).min(MAX_TIME) }
}

/// Finishes a case with at most `size` of the strikes, in any order and either way round.
fn shower(dice: &mut Dice, mut strikes: Vec<Strike>, size: u32) -> Model {
    strikes.truncate(size as usize);
    dice.shuffle(&mut strikes);
    if dice.one_in(2) {
        strikes.iter_mut().for_each(|Strike { cell, .. }| *cell = Cell::new(cell.y, cell.x));
    }
    Model::Meteor(Meteor { strikes })
}

fn way_to_safety(strikes: &[Strike]) -> Option<Vec<Cell>> {
    oracle::way_to_safety(&Meteor { strikes: strikes.to_vec() })
}
