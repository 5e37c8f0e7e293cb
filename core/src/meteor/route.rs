//! A quickest route, in the memory that the verdict takes.
//!
//! The moves take the frontier's place once the search is over. They always fit: it has a word for
//! each row, which is 32 moves, and a route has no more moves than cells, nor more than 1,000.

use core::task::{Poll, ready};

use super::deadlines::Deadlines;
use super::search::Ending;
use super::solver::Explorer;
use super::{Summary, Trip};
use crate::budget::Budget;
use crate::grid_route::{GridCursor, Moves, Packing};
use crate::task::Task;
use crate::{Cell, Routed, Seconds, SolveError, Word};

const PACKING: Packing = Packing::WithoutWaits;

pub(super) const STEPS_PER_MOVE: u32 = 4;

/// Finds the verdict, and then traces the route.
pub(crate) struct RouteSolver {
    explorer: Explorer,
    trace: Option<Trace>,
}

/// A walk back from the safe cell.
struct Trace {
    arrival: Seconds,
    cell: Cell,
    /// The moves from the end that lead from `cell`.
    written: usize,
}

impl RouteSolver {
    pub(crate) fn new(summary: Summary) -> Self {
        Self { explorer: Explorer::new(summary), trace: None }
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
        let Self { explorer, trace } = self;
        let workspace = explorer.workspace();
        let Trace { arrival, cell, written } = match trace {
            Some(trace) => trace,
            None => match ready!(explorer.resume(buffer, budget))? {
                Ending { last: Some((cell, arrival)), is_safe: true } => {
                    trace.insert(Trace { arrival, cell, written: 0 })
                }
                _ => return Poll::Ready(Ok(Routed::new(None, workspace, None))),
            },
        };
        let (deadlines, mut arena) = explorer.split(buffer)?;
        let (Trip { start, time: departure }, torus) = (explorer.trip(), deadlines.torus());
        let duration = Seconds(arrival.0 - departure.0);
        let mut moves =
            Moves::attach(&mut arena, PACKING, duration).ok_or_else(|| explorer.too_small())?;
        ready!(budget.pass::<STEPS_PER_MOVE>(written, duration.0 as usize, |chunk| {
            let mut place = torus.place(*cell);
            for time in chunk.map(|from_end| arrival.0 - 1 - from_end as u32) {
                let (before, step) = deadlines.step_back(place, time);
                moves.set(time - departure.0, step);
                place = before;
            }
            *cell = torus.cell(place);
        }));
        let route = Some(GridCursor::new(Deadlines::size(torus), PACKING, start, duration));
        Poll::Ready(Ok(Routed::new(Some(*arrival), workspace, route)))
    }
}
