//! Tracing a route through the verdict's own layers, of ever smaller delays. A short delay takes
//! few sweeps, however long the route is.

use core::task::{Poll, ready};

use super::Solver;
use super::checkpoints::{Checkpoints, Schedule, stages_passed};
use super::lane::Moment;
use super::row::contains;
use super::search::Search;
use super::trace::Trace;
use crate::Bytes;
use crate::budget::Budget;
use crate::grid_route::{Move, Moves};
use crate::memory::Arena;

/// The most sweeps to trace this `delay`. A stage is one sweep, and a checkpoint is two layers.
pub(super) const fn most_sweeps(rows: usize, spare: Bytes, delay: u32) -> u32 {
    stages_passed(delay, Checkpoints::count(spare, 2 * rows))
}

/// Traces on to the start, after `solver` has won. It gives `None` if the arena is too small.
pub(super) fn resume(
    mut arena: Arena<'_>,
    solver: &mut Solver,
    schedule: &mut Schedule,
    trace: &mut Trace,
    moves: &mut Moves<'_>,
    budget: &mut Budget,
) -> Poll<Option<()>> {
    let Solver { summary, progress, .. } = solver;
    let search = Search::attach(&mut arena, summary, progress, budget);
    let checkpoints = Checkpoints::attach(arena, 2 * summary.rows(), schedule);
    let (Some(mut search), Some(mut checkpoints)) = (search, checkpoints) else {
        return Poll::Ready(None);
    };
    loop {
        ready!(search.fire.unfold_walls(Moment::Delay(search.clock()), budget));
        while search.sweeps() < checkpoints.target() {
            checkpoints.offer(search.sweeps(), &[search.last, search.before_last], budget);
            ready!(search.advance(budget));
        }
        let Some(sweeps) = ready!(take_moves(trace, &search, moves, budget)) else {
            return Poll::Ready(Some(()));
        };
        search.rewind(checkpoints.go_back(sweeps), budget);
    }
}

/// Writes the moves that the search's layers show. Gives the number of sweeps after which they will
/// show more, or `None` at the start.
///
/// A move came from one of three layers, and a search holds two. If it came from neither of those,
/// it was a step away from the goal, and which one can wait for the third.
fn take_moves(
    trace: &mut Trace,
    search: &Search<'_>,
    moves: &mut Moves<'_>,
    budget: &mut Budget,
) -> Poll<Option<u32>> {
    let frame = search.frame;
    while trace.moves_left(frame) > 0
        && let Some(delay) = frame.delay(trace.cell, trace.time)
    {
        let sweeps = if trace.has_stepped_away { delay - 1 } else { delay + 1 };
        if sweeps != search.sweeps() {
            return Poll::Ready(Some(sweeps));
        }
        ready!(budget.check());
        match last_move(trace, search) {
            Some(step) => trace.take_back(step, frame, moves, budget),
            None => trace.has_stepped_away = true,
        }
    }
    Poll::Ready(None)
}

fn last_move(trace: &Trace, search: &Search<'_>) -> Option<Move> {
    let is_possible = |step: Move| contains(search.last, step.start(trace.cell));
    if trace.has_stepped_away {
        Some(if is_possible(Move::LessX) { Move::LessX } else { Move::LessY })
    } else if contains(search.before_last, trace.cell) {
        Some(Move::Wait)
    } else if is_possible(Move::MoreX) {
        Some(Move::MoreX)
    } else {
        is_possible(Move::MoreY).then_some(Move::MoreY)
    }
}
