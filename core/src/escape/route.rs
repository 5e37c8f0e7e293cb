//! A quickest route, in little more memory than the verdict.
//!
//! Tracing it needs the search's layers in reverse, so they are swept again from checkpoints: by
//! delay or by time, whichever takes fewer sweeps. The moves are at the end of the buffer, and the
//! checkpoints have the room before them.

use core::task::{Poll, ready};

use super::by_time::{self, ByTime};
use super::checkpoints::Schedule;
use super::trace::Trace;
use super::{MAX_ENERGY, Solver, Summary, Trip, by_delay, workspace_with_route};
use crate::budget::Budget;
use crate::grid_route::{GridCursor, Moves, Packing};
use crate::memory::Arena;
use crate::task::Task;
use crate::{Bytes, Routed, Seconds, SolveError, Word};

/// This holds a checkpoint for every delay. The rest of a larger buffer is left alone.
const MOST_USED: Bytes = Bytes(4 << 20);

pub(super) const PACKING: Packing = Packing::WithWaits;

/// The part of a buffer of so many `words` that is used beyond the least, which is `needed`.
pub(super) const fn spare(words: usize, needed: Bytes) -> Bytes {
    let words = if words < MOST_USED.words() { words } else { MOST_USED.words() };
    Bytes::of::<Word>(words.saturating_sub(needed.words()))
}

/// Whether a route takes no more sweeps to trace by delay than by time.
fn is_by_delay(rows: usize, spare: Bytes, delay: u32, duration: Seconds) -> bool {
    // By time it takes at least a sweep a second, which settles most cases with no division.
    delay * (delay + 1) / 2 <= duration.0
        || by_delay::most_sweeps(rows, spare, delay) <= by_time::most_sweeps(rows, spare, duration)
}

/// Finds the verdict, and then traces the route.
pub(crate) struct RouteSolver {
    solver: Solver,
    schedule: Schedule,
    /// With the time on the goal.
    trace: Option<(Trace, Seconds)>,
    /// `None` to trace by delay.
    by_time: Option<ByTime>,
}

impl RouteSolver {
    pub(crate) fn new(summary: Summary) -> Self {
        let solver = Solver::new(summary);
        Self { solver, schedule: Schedule::default(), trace: None, by_time: None }
    }
}

impl Task for RouteSolver {
    type Output = Routed<Option<Seconds>, GridCursor>;

    // Kept apart, so that one problem's locals are not on the stack under another's search.
    #[inline(never)]
    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>> {
        let Self { solver, schedule, trace, by_time } = self;
        let summary = solver.summary;
        let workspace = workspace_with_route(summary.corner().x, summary.castles);
        let too_small = SolveError::TooSmall { needed: workspace };
        if buffer.len() < workspace.words() {
            return Poll::Ready(Err(too_small));
        }
        let (frame, spare) = (summary.frame, spare(buffer.len(), workspace));
        let duration = |arrival: Seconds| Seconds(arrival.0 - frame.time().0);
        let (trace, arrival) = match trace {
            Some(trace) => trace,
            None => {
                let Some(arrival) = ready!(solver.resume(buffer, budget))?.answer else {
                    return Poll::Ready(Ok(Routed::new(None, workspace, None)));
                };
                let delay = frame.delay(frame.goal(), arrival).unwrap_or(0);
                if !is_by_delay(summary.rows(), spare, delay, duration(arrival)) {
                    *by_time = Some(ByTime::new());
                }
                trace.insert((Trace::new(frame.goal(), arrival), arrival))
            }
        };
        let offset = summary.workspace().plus(spare);
        let (search, moves) = buffer.split_at_mut_checked(offset.words()).ok_or(too_small)?;
        let moves =
            &mut Moves::attach(&mut Arena::new(moves), PACKING, MAX_ENERGY).ok_or(too_small)?;
        let arena = Arena::new(search);
        ready!(match by_time {
            Some(by_time) => by_time.resume(arena, solver, schedule, trace, moves, budget),
            None => by_delay::resume(arena, solver, schedule, trace, moves, budget),
        })
        .ok_or(too_small)?;
        let Trip { start, .. } = frame.trip();
        let route = Some(GridCursor::new(offset, PACKING, start, duration(*arrival)));
        Poll::Ready(Ok(Routed::new(Some(*arrival), workspace, route)))
    }
}
