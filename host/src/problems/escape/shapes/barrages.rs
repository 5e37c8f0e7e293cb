//! Fields under so much fire that the search is long.

use sidestep_core::Cell;
use sidestep_core::escape::Direction::{East, North, South, West};
use sidestep_core::escape::{Castle, MAX_CASTLES, MAX_ENERGY, MAX_SIDE};

use super::{Escape, Rates, Rng, castle, field, filled, tight, with_tight_energy};

const SPARSE: Rates = Rates { period: 12, speed: 3 };

/// The goal of a square field with about one castle to a row.
fn square(size: u32) -> Cell {
    Cell::new(size.max(3), size.max(3))
}

pub(super) fn random(rng: &mut Rng, size: u32) -> Escape {
    filled(rng, square(size), size, &[], Rates { period: 10, speed: 5 })
}

/// The goal is under steady fire, and all else is open.
pub(super) fn siege(rng: &mut Rng, size: u32) -> Escape {
    let goal = square(size);
    let guards =
        [castle(South, 1, 1, (goal.x - 3, goal.y)), castle(East, 1, 1, (goal.x, goal.y - 3))];
    // Another castle between a guard and the goal would lift the siege.
    let is_clear = |castle: &Castle| castle.cell.x + castle.cell.y + 3 <= goal.x + goal.y;
    rng.seek(
        |rng| filled(rng, goal, size, &guards, SPARSE),
        |case| case.castles.iter().all(is_clear),
    )
}

/// Rows of steady fire, with a gap at each end in turn. There must be two rows for each wall.
fn walls(goal: Cell, count: u32) -> Vec<Castle> {
    let row = |wall| goal.x * wall / (count + 1);
    // He could outrun a first wall that grew toward him. This one grows away, up to a castle.
    let mut castles = vec![castle(East, 1, 1, (row(1), 0))];
    castles.extend((1..=count).map(|wall| match wall % 2 {
        0 => castle(East, 1, 1, (row(wall), 1)),
        _ => castle(West, 1, 1, (row(wall), goal.y - 1)),
    }));
    castles
}

pub(super) fn step_back(rng: &mut Rng, size: u32) -> Escape {
    let count = (size / 2).clamp(2, 9);
    let goal = Cell::new(2 * (count + 1) + rng.within(0..=2), rng.within(2..=count + 3));
    let castles = size.min(count + 1 + rng.within(0..=2));
    let case = filled(rng, goal, castles, &walls(goal, count), SPARSE);
    tight(rng, case)
}

/// Nine walls across the largest field make a way of exactly 1,000 steps.
pub(super) fn longest_way(rng: &mut Rng, size: u32) -> Escape {
    let count = size.saturating_sub(1).clamp(1, 9);
    let side = if count == 9 { MAX_SIDE } else { 4 * count };
    let goal = Cell::new(side - rng.pick(&[0, 0, 1]), side);
    let delay = castle(East, rng.within(2..=4), goal.y, (goal.x, 0));
    let case = field(goal, size, walls(goal, count).into_iter().chain([delay]));
    tight(rng, case)
}

/// At full size 27 walls make a way of exactly 1,000 steps, on a field with few cells off that way.
pub(super) fn winding_way(rng: &mut Rng, size: u32) -> Escape {
    let count = (size * 27 / MAX_CASTLES) | 1;
    let goal = Cell::new(2 * count + 1, count + 8);
    tight(rng, field(goal, size, walls(goal, count)))
}

pub(super) fn maze(rng: &mut Rng, size: u32) -> Escape {
    let goal = square(size);
    let fixed = walls(goal, rng.within(4..=8).min(goal.x / 3));
    // A castle in a wall would open it, and steady fire along an edge would close every gap.
    let spoils = |Castle { cell, period, .. }: &Castle| {
        fixed.iter().any(|wall| wall.cell.x == cell.x) || period.0 == 1 || cell.y % goal.y == 0
    };
    let others = rng.several(3, |rng| filled(rng, goal, size, &[], SPARSE).castles).concat();
    let others = others.into_iter().filter(|castle| !spoils(castle));
    field(goal, size, fixed.iter().copied().chain(others))
}

/// A bullet leaves every second in every column but his first.
pub(super) fn curtain(rng: &mut Rng, size: u32) -> Escape {
    let goal = square(size);
    // He can cross on a row that every bullet jumps, if there is one.
    let slowest = rng.within(1..=2);
    let castles = (1..=goal.y).map(|y| castle(South, 1, rng.within(slowest..=2), (0, y)));
    let mut case = field(goal, size, castles);
    if let Some(last) = case.castles.last_mut().filter(|_| slowest == 2) {
        *last = castle(North, 1, 1, (goal.x - 2, goal.y));
    }
    case
}

/// He can dodge along every column, but two castles cover the goal in turn.
pub(super) fn crossfire(rng: &mut Rng, size: u32) -> Escape {
    let goal = square(size);
    let guards =
        [castle(South, 2, 1, (goal.x - 2, goal.y)), castle(East, 2, 1, (goal.x, goal.y - 3))];
    field(goal, size, guards.into_iter().chain(alternating_columns(rng, goal)))
}

/// Fire down nearly every column. Its bullets are on a cell only when its x + y and the time are both
/// odd or both even, so he is safe from them after one wait.
fn alternating_columns(rng: &mut Rng, goal: Cell) -> impl Iterator<Item = Castle> {
    (2..goal.y).map(|y| castle(South, 2, 1, (y % 2 + 2 * rng.within(0..=1), y)))
}

/// A route that steps away from the goal 396 times, under that fire.
pub(super) fn winding_fire(rng: &mut Rng, size: u32) -> Escape {
    // One column fewer than `longest_way` leaves him the time to wait once.
    let goal = Cell::new(MAX_SIDE, MAX_SIDE - 1);
    let case = field(goal, size, walls(goal, 9).into_iter().chain(alternating_columns(rng, goal)));
    with_tight_energy(rng, case)
}

/// A route that waits under that fire until time 960.
pub(super) fn long_wait(rng: &mut Rng, size: u32) -> Escape {
    const RANGE: u32 = 96;
    let goal = Cell::new(MAX_SIDE, MAX_SIDE);
    // Each hits the goal when the time is its bullet's age, modulo its period. That leaves only the
    // multiples of 64, 3 and 5.
    let powers = (0..6).map(|power| (2 << power, 1 << power));
    let others = [3, 5].into_iter().flat_map(|period| (1..period).map(move |age| (period, age)));
    let guard = |(period, age)| castle(East, period, RANGE / age, (goal.x, goal.y - RANGE));
    let castles = powers.chain(others).map(guard).chain(alternating_columns(rng, goal));
    let case = Escape { goal, energy: MAX_ENERGY, castles: castles.take(size as usize).collect() };
    with_tight_energy(rng, case)
}

/// The slowest verdict known for our own solver: `crossfire` in the thinnest field, which leaves the
/// most time to search. All the other castles share one cell.
pub(super) fn stacked_fire(rng: &mut Rng, size: u32) -> Escape {
    let goal = Cell::new(square(size).x, 2);
    let guards = [1, 2].map(|speed| castle(East, 2, speed, (goal.x, 0)));
    let stack = std::iter::repeat(castle(South, 2, 1, (0, rng.within(1..=2))));
    Escape {
        goal,
        energy: MAX_ENERGY,
        castles: guards.into_iter().chain(stack).take(size as usize).collect(),
    }
}
