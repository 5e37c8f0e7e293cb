//! A quickest route, in little more memory than the verdict.
//!
//! The buffer holds the search, then the moves, then as many checkpoints as fit.

use core::task::{Poll, ready};

use super::checkpoints::{Checkpoints, Schedule};
use super::search::Search;
use super::trace::Trace;
use super::{MAX_ENERGY, Solver, Summary, Trip, workspace_with_route};
use crate::budget::Budget;
use crate::grid_route::{GridCursor, Moves, Packing};
use crate::memory::Arena;
use crate::task::Task;
use crate::{Routed, Seconds, SolveError, Word};

pub(super) const PACKING: Packing = Packing::WithWaits;

/// Finds the verdict, and then traces the route.
pub(crate) struct RouteSolver {
    solver: Solver,
    schedule: Schedule,
    /// With the time on the goal.
    trace: Option<(Trace, Seconds)>,
}

impl RouteSolver {
    pub(crate) fn new(summary: Summary) -> Self {
        Self { solver: Solver::new(summary), schedule: Schedule::default(), trace: None }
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
        let Self { solver, schedule, trace } = self;
        let summary = solver.summary;
        let workspace = workspace_with_route(summary.corner().x, summary.castles);
        let too_small = SolveError::TooSmall { needed: workspace };
        if buffer.len() < workspace.words() {
            return Poll::Ready(Err(too_small));
        }
        let (trace, arrival) = match trace {
            Some(trace) => trace,
            None => match ready!(solver.resume(buffer, budget))?.answer {
                Some(arrival) => trace.insert((Trace::new(summary.frame.goal(), arrival), arrival)),
                None => return Poll::Ready(Ok(Routed::new(None, workspace, None))),
            },
        };
        let mut arena = Arena::new(buffer);
        let mut search =
            Search::attach(&mut arena, &summary, &mut solver.progress, budget).ok_or(too_small)?;
        let mut moves = Moves::attach(&mut arena, PACKING, MAX_ENERGY).ok_or(too_small)?;
        let mut checkpoints =
            Checkpoints::attach(arena, summary.rows(), schedule).ok_or(too_small)?;
        loop {
            ready!(checkpoints.catch_up(&mut search, budget));
            let Some(sweeps) = ready!(trace.resume(&search, &mut moves, budget)) else { break };
            checkpoints.go_back(sweeps, &mut search, budget);
        }
        let Trip { start, time, .. } = summary.frame.trip();
        let duration = Seconds(arrival.0 - time.0);
        let route = Some(GridCursor::new(summary.workspace(), PACKING, start, duration));
        Poll::Ready(Ok(Routed::new(Some(*arrival), workspace, route)))
    }
}
