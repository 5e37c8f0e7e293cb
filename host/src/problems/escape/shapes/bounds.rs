//! Fields at the statement's bounds, where arrays end.

use sidestep_core::escape::Direction::{East, North, South, West};
use sidestep_core::escape::MAX_SIDE;
use sidestep_core::{Cell, Seconds};

use super::corners::sensitive_to;
use super::{DIRECTIONS, Escape, Rng, castle, distance, field, shuffled};

pub(super) fn far_edge(rng: &mut Rng, size: u32) -> Escape {
    longest_field(rng, size, &[2, 2, 2, 3, 3, 4, 5, MAX_SIDE])
}

pub(super) fn thin_field(rng: &mut Rng, size: u32) -> Escape {
    let case = longest_field(rng, size, &[2, 2, 2, 3, 3, 4]);
    shuffled(rng, case)
}

/// The longest fields, with castles at either end that fire along them.
fn longest_field(rng: &mut Rng, size: u32, widths: &[u32]) -> Escape {
    let make = |rng: &mut Rng| {
        let goal = Cell::new(MAX_SIDE - rng.pick(&[0, 0, 1]), rng.pick(widths));
        let castles = rng.several(2 * size, |rng| {
            let (direction, x) = rng.pick(&[(South, 0), (North, goal.x), (East, goal.x)]);
            let place = (rng.near(x, 1, goal.x), rng.near(goal.y, 2, goal.y));
            let any = rng.within(1..=MAX_SIDE);
            castle(direction, rng.any_scale(MAX_SIDE) + 1, rng.pick(&[1, 1, 2, any]), place)
        });
        field(goal, size, castles.into_iter().filter(|castle| castle.cell != goal))
    };
    sensitive_to(rng, make, Vec::clear)
}

/// Only the last castle is in his way.
pub(super) fn last_line(rng: &mut Rng, size: u32) -> Escape {
    let goal = Cell::new(size.max(2), rng.within(2..=9));
    let idle = (1..size).map(|x| castle(West, 1, 1, (x, 0)));
    // It hits the goal at every second, or just as he would first arrive.
    let last = castle(South, rng.pick(&[1, goal.x + goal.y - 1]), 1, (goal.x - 1, goal.y));
    field(goal, size, idle.chain([last]))
}

/// Two lines of steady fire keep him to the edges, so there is little to search. The last castle
/// hits the goal at every second, or just as he would first arrive.
pub(super) fn largest_field(rng: &mut Rng, size: u32) -> Escape {
    let goal = Cell::new(MAX_SIDE, MAX_SIDE);
    let bend = MAX_SIDE - 2;
    let walls = [castle(East, 1, 1, (2, 0)), castle(South, 1, 1, (2, bend))];
    let inside = rng.several(2 * size, |rng| {
        let place = (rng.within(3..=MAX_SIDE), rng.within(0..=bend - 1));
        castle(rng.pick(&DIRECTIONS), rng.within(5..=20), rng.within(1..=5), place)
    });
    let mut case = field(goal, size.saturating_sub(1), walls.into_iter().chain(inside));
    let earliest = distance(&case).0;
    let last = castle(South, rng.pick(&[1, earliest - 1]), 1, (goal.x - 1, goal.y));
    case.castles.extend((size > 0).then_some(last));
    Escape { energy: Seconds(earliest + 20), ..case }
}

/// The last bullets reach the start long after `d`. A table that they overrun takes them for early
/// ones on the next cell, and a castle leaves him no other first step.
pub(super) fn bullets_past_d(rng: &mut Rng, size: u32) -> Escape {
    let goal = Cell::new(rng.within(2..=3), MAX_SIDE - rng.pick(&[0, 0, 1, 2]));
    let shooter = castle(West, rng.pick(&[1, 1, 2, 5]), 1, (0, goal.y));
    let case = field(goal, size, [shooter, castle(West, 1, 1, (1, 0))]);
    shuffled(rng, case)
}

/// A bullet crosses the whole field, and hits the goal just as he would first arrive.
pub(super) fn longest_shot(rng: &mut Rng, size: u32) -> Escape {
    let goal = Cell::new(MAX_SIDE, rng.within(2..=5));
    let case = field(goal, size, [castle(South, goal.y, 1, (0, goal.y))]);
    let energy = Seconds(distance(&case).0 + rng.pick(&[0, 1, 2, 9]));
    shuffled(rng, Escape { energy, ..case })
}
