//! The most steps that a case can take, stage by stage.
//!
//! Only finished work is paid for, and none twice, so the budget of a poll changes nothing. A trip
//! changes only where the sweeps start, and the bounds allow for the worst.

use super::checkpoints::Checkpoint;
use super::fire::{BUILD_STEPS, REWIND_STEPS};
use super::flood::Flood;
use super::lane::{BULLETS_PER_STEP, INSERTIONS_PER_STEP, LANE_STEPS, MASK_STEPS};
use super::route::spare;
use super::search::Search;
use super::solver::WALL_CHECKS;
use super::trace::MOVE_STEPS;
use super::window::Window;
use super::{MAX_CASTLES, MAX_ENERGY, MAX_SIDE, at_most, by_time, workspace_with_route};
use crate::{Bytes, Cell, Seconds, Word};

/// The most [steps](crate::Steps) that [`Case::solve`](super::Case::solve) takes on a field with
/// this far `corner`, with at most so many `castles` and so much `energy`, on any trip. Each value is
/// capped at its bound.
///
/// ```
/// use sidestep_core::{Cell, Seconds, escape};
///
/// const STEPS: u64 = escape::most_steps(Cell::new(100, 100), 100, Seconds(1_000));
/// assert!(STEPS < 2_500_000);
/// ```
#[must_use]
pub const fn most_steps(corner: Cell, castles: u32, energy: Seconds) -> u64 {
    Size::new(corner, castles, energy).verdict() as u64
}

/// Like [`most_steps`], for [`Case::route`](super::Case::route) in a `buffer` of this size. One that
/// is too small counts as the least.
///
/// The bound covers every smaller case, and every larger buffer. Working it out takes a short loop for
/// each row.
#[must_use]
pub const fn most_route_steps(corner: Cell, castles: u32, energy: Seconds, buffer: Bytes) -> u64 {
    let size = Size::new(corner, castles, energy);
    // A field with fewer rows has a shorter window, so it can take more sweeps to trace.
    let (mut trace, mut m) = (0, 0);
    while m < size.rows {
        let needed = workspace_with_route(m as u32, castles);
        let spare = spare(buffer.0 / size_of::<Word>(), needed);
        trace = greater(trace, Size { rows: m + 1, ..size }.trace(spare));
        m += 1;
    }
    (size.verdict() + trace) as u64
}

/// No sum here passes 2²⁸.
#[derive(Clone, Copy)]
struct Size {
    rows: usize,
    columns: usize,
    castles: usize,
    energy: Seconds,
}

impl Size {
    const fn new(corner: Cell, castles: u32, energy: Seconds) -> Self {
        Self {
            rows: at_most(corner.x, MAX_SIDE) as usize + 1,
            columns: at_most(corner.y, MAX_SIDE) as usize + 1,
            castles: at_most(castles, MAX_CASTLES) as usize,
            energy: Seconds(at_most(energy.0, MAX_ENERGY.0)),
        }
    }

    /// A lane in one sweep, with bullets across so many rows or along one.
    const fn lane(bullets: usize) -> usize {
        LANE_STEPS + greater(bullets / BULLETS_PER_STEP, MASK_STEPS)
    }

    /// A lane in any sweep, or folding it as a wall. Its castle's own row has no landing.
    const fn full_lane(self) -> usize {
        Self::lane(self.rows - 1)
    }

    const fn verdict(self) -> usize {
        let Self { rows, castles, .. } = self;
        // 1. The castles are placed, and each becomes a lane.
        let start = Search::start_steps(rows, castles) + castles * BUILD_STEPS as usize;
        // 2. The walker arrives no sooner than his delay, so the last sweep is for `energy`.
        let sweeps = self.energy.0 as usize + 1;
        // 3. A lane with a period of 2 or more has its bullets at least two rows apart, or else has
        //    some in at most every other sweep. So it costs at most the mean of a full and an idle
        //    sweep, or a half-full one.
        let (full, idle) = (self.full_lane(), LANE_STEPS);
        let alternating = sweeps.div_ceil(2) * full + sweeps / 2 * idle;
        let periodic = greater(alternating, sweeps * Self::lane((rows - 1) / 2));
        //    With a period of 1, a lane is idle until the first bullet is on one landing. At speed
        //    `v`, each of at most `(rows - 1) / v` others follows within `v + 1` delays. Then the
        //    lane is folded, and costs no more. Along a row it never costs more than `periodic`.
        let growing = at_most(2 * rows as u32, sweeps as u32) as usize;
        let steady = growing * full + (sweeps - growing) * idle;
        let lane = greater(periodic, steady) + full;
        // 4. Each flood gives up at its allowance.
        let floods = WALL_CHECKS.len() * Flood::most_steps(rows);
        start + sweeps * Search::sweep_steps(rows, rows) + castles * lane + floods
    }

    /// The route lasts at most `energy`, and a longer one never takes fewer sweeps by time. It is
    /// traced by delay only if that takes no more.
    const fn trace(self, spare: Bytes) -> usize {
        let Self { rows, castles, energy, .. } = self;
        let seconds = energy.0 as usize;
        let span = Window::seconds(rows);
        // 1. Each sweep of either kind may take a checkpoint first.
        let by_delay = Search::sweep_steps(rows, rows) + Checkpoint::steps(2 * rows);
        let by_time = by_time::sweep_steps(rows) + Checkpoint::steps(rows);
        let sweep = greater(by_delay, by_time) + castles * self.full_lane();
        let sweeps = by_time::most_sweeps(rows, spare, energy) as usize;
        // 2. It goes back once for each stage by time, or at most once for each second of delay. Either
        //    way, that is at most once a second.
        // 3. Each return restores a checkpoint and rewinds the lanes. Each wall is then folded anew,
        //    at once or after it has been unfolded.
        let unfold = LANE_STEPS + (greater(rows, self.columns) - 1) / INSERTIONS_PER_STEP;
        let wall = REWIND_STEPS + unfold + self.full_lane();
        let going_back = Checkpoint::steps(2 * rows) + castles * wall;
        // 4. Each second is recorded in the window at most once, and has one move.
        let second = Window::record_steps(rows, span) + MOVE_STEPS;
        sweeps * sweep + seconds * (going_back + second)
    }
}

/// `Ord::max` is not `const`.
const fn greater(a: usize, b: usize) -> usize {
    if a > b { a } else { b }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::escape::{WORKSPACE_WITH_ROUTE, by_delay};

    #[test]
    fn the_sweeps_at_full_bounds_are_as_documented() {
        let sweeps = [9, 32].map(|kib| {
            let spare = spare(Bytes(kib * 1024).words(), WORKSPACE_WITH_ROUTE);
            (by_delay::most_sweeps(101, spare, 800), by_time::most_sweeps(101, spare, MAX_ENERGY))
        });
        assert_eq!(sweeps, [(320_400, 8_293), (3_290, 2_768)]);
    }
}
