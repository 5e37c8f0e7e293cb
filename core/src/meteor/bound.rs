//! The most steps that a solve can take, and why.
//!
//! Let `g` be the greatest coordinate of a strike. Only the `(g + 2)²` cells with coordinates up to
//! `g + 1` can be destroyed: call them *doomed*. The search stops at the first cell that is not, and
//! marks each one that it enters. So it spreads from each doomed cell at most once, and from no
//! other, wherever and whenever it starts.
//!
//! | stage | how often, at most | why |
//! |---|---|---|
//! | Clearing the frontier | once | Its size follows the buffer, so the largest is assumed. |
//! | A look through the frontier's blocks | once for each [second](most_seconds), and once more | The last look enters no cell, or a safe one. |
//! | Taking a run, and entering a group of its cells | once for each [piece](most_pieces) | A run is taken only if it holds a piece. A group starts at the run's first untried cell and is at least two wide, so it finishes a piece. |
//! | A move of the route | once for each [second](most_seconds) | The route has one move a second. |
//!
//! A pause falls between two blocks, and repeats none of these.

use super::frontier::Frontier;
use super::route::STEPS_PER_MOVE;
use super::search::{STEPS_PER_GROUP, STEPS_PER_RUN, steps_per_second};
use super::torus::Torus;
use super::{MAX_COORDINATE, MAX_TIME};

/// A run is one machine word, and narrower words cut more pieces.
const NARROWEST_RUN: u64 = 32;

const LARGEST: Torus = Torus::holding(MAX_COORDINATE);

/// The most [`Steps`](crate::Steps) for the verdict, if no strike has an `x` or `y` over
/// `greatest_coordinate`, which is capped at the bound. It holds for any number of strikes, trip,
/// buffer and word size. Adding the strikes is not counted.
///
/// ```
/// use sidestep_core::meteor;
///
/// // At up to 40 instructions a step, and one a cycle, this is under 0.3 s at 168 MHz.
/// assert!(40 * meteor::most_steps(meteor::MAX_COORDINATE) < 168_000 * 300);
/// ```
#[must_use]
pub const fn most_steps(greatest_coordinate: u32) -> u64 {
    let side = doomed_side(greatest_coordinate);
    Frontier::steps_to_start(LARGEST) as u64
        + (most_seconds(side) + 1) * steps_per_second(Frontier::blocks_for(LARGEST)) as u64
        + most_pieces(side) * (STEPS_PER_RUN + STEPS_PER_GROUP) as u64
}

/// Like [`most_steps`], for the verdict with its route.
#[must_use]
pub const fn most_route_steps(greatest_coordinate: u32) -> u64 {
    let moves = most_seconds(doomed_side(greatest_coordinate));
    most_steps(greatest_coordinate) + moves * STEPS_PER_MOVE as u64
}

/// The side of the square of doomed cells.
const fn doomed_side(coordinate: u32) -> u64 {
    (if coordinate < MAX_COORDINATE { coordinate } else { MAX_COORDINATE }) as u64 + 2
}

/// The seconds in which a doomed cell is entered. Each has a cell of its own, and comes before the
/// last strike.
const fn most_seconds(side: u64) -> u64 {
    if side * side < MAX_TIME.0 as u64 { side * side } else { MAX_TIME.0 as u64 }
}

/// A *piece* is one cell or two adjacent ones that are put into one run of the frontier.
///
/// The start is one. Spreading from a cell puts a pair into the row before and a pair into the row
/// after. One of those pairs is cut in two if the cell is the first or last of its run. The doomed
/// cells are in columns 1 to `side`, which have at most two such columns for each edge between runs.
const fn most_pieces(side: u64) -> u64 {
    let edges = (side + 1) / NARROWEST_RUN;
    1 + 2 * side * side + 2 * edges * side
}

#[cfg(test)]
mod tests {
    use super::super::{Case, Strike, Trip, WORKSPACE, workspace};
    use super::*;
    use crate::{Bytes, Cell, Seconds};

    /// The steps to sweep a square that is all doomed, along lanes that are `pitch` apart.
    fn steps(side: u32, pitch: u32, start: Cell, buffer: Bytes) -> u64 {
        let mut buffer = vec![0; buffer.words()];
        let mut case = Case::with_trip(&mut buffer, Trip { start, time: Seconds(0) }).unwrap();
        for (x, y) in (0..=side).flat_map(|x| (0..=side).map(move |y| (x, y))) {
            let is_wall = x.max(y) == side || (y % pitch == 2 && x + 4 < side);
            if is_wall || (x + 2 * y) % 5 == 0 || x.min(y) == 0 {
                let time = if is_wall { Seconds(0) } else { MAX_TIME };
                case.add(Strike { cell: Cell::new(x, y), time }).unwrap();
            }
        }
        case.solve().unwrap().steps
    }

    #[test]
    fn no_sweep_passes_the_bound_from_any_start_in_any_buffer() {
        for side in [0, 1, 5, 30, 31, 62, 63, 130, MAX_COORDINATE] {
            let starts = [(0, 0), (side / 2, side / 2), (side.saturating_sub(2), 0), (302, 302)];
            for ((x, y), pitch) in starts.into_iter().flat_map(|at| [(at, 4), (at, 1000)]) {
                for buffer in [workspace(side), WORKSPACE] {
                    let steps = steps(side, pitch, Cell::new(x, y), buffer);
                    assert!(steps <= most_steps(side), "{side}, {pitch}, from {x},{y}: {steps}");
                }
            }
        }
    }

    #[test]
    fn a_frontier_across_the_rows_comes_near_the_bound() {
        assert_eq!([300, u32::MAX].map(most_steps), [1_148_480; 2]);
        assert!(2 * most_steps(300) < 5 * steps(300, 1000, Cell::ORIGIN, WORKSPACE));
    }
}
