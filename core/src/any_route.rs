//! A route of any problem, as plain data beside its buffer.

use core::marker::PhantomData;
use core::task::Poll;

use crate::any::AnySummary;
use crate::budget::Budget;
use crate::grid_route::GridCursor;
use crate::task::Task;
use crate::{Answer, GridRoute, ProblemSet, Route, Routed, SolveError, Word};
use crate::{escape, meteor, minefield};

/// A place in the route that an [`AnyRouteSolver`] left in its buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) enum AnyRouteCursor {
    Minefield(minefield::RouteCursor),
    Meteor(GridCursor),
    Escape(GridCursor),
}

impl AnyRouteCursor {
    /// Joins the solver's output to the buffer that it worked in.
    pub(crate) fn attach(
        routed: Routed<Answer, Self>,
        buffer: &[Word],
    ) -> Routed<Answer, Route<'_>> {
        let route = |cursor| match cursor {
            Self::Minefield(cursor) => Route::Minefield(minefield::Route { buffer, cursor }),
            Self::Meteor(cursor) => Route::Meteor(GridRoute { buffer, cursor }),
            Self::Escape(cursor) => Route::Escape(GridRoute { buffer, cursor }),
        };
        routed.map(|answer| answer, route)
    }

    /// The next `x` and `y`, which in Minefield are centimetres.
    pub(crate) fn next(&mut self, buffer: &[Word]) -> Option<[u32; 2]> {
        match self {
            Self::Minefield(cursor) => cursor.next(buffer).map(|point| [point.x.0, point.y.0]),
            Self::Meteor(cursor) | Self::Escape(cursor) => {
                cursor.next(buffer).map(|cell| [cell.x, cell.y])
            }
        }
    }
}

/// Like [`AnySolver`](crate::any::AnySolver), with the route.
pub(crate) struct AnyRouteSolver<P>(RouteSolver, PhantomData<P>);

enum RouteSolver {
    Minefield(minefield::RouteSolver),
    Meteor(meteor::RouteSolver),
    Escape(escape::RouteSolver),
    LeftOut,
}

impl<P: ProblemSet> AnyRouteSolver<P> {
    pub(crate) fn new(summary: AnySummary) -> Self {
        let solver = match summary {
            AnySummary::Minefield(case) if P::MINEFIELD => {
                RouteSolver::Minefield(minefield::RouteSolver::new(case))
            }
            AnySummary::Meteor(case) if P::METEOR => {
                RouteSolver::Meteor(meteor::RouteSolver::new(case))
            }
            AnySummary::Escape(case) if P::ESCAPE => {
                RouteSolver::Escape(escape::RouteSolver::new(case))
            }
            _ => RouteSolver::LeftOut,
        };
        Self(solver, PhantomData)
    }
}

impl<P: ProblemSet> Task for AnyRouteSolver<P> {
    type Output = Routed<Answer, AnyRouteCursor>;

    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>> {
        match &mut self.0 {
            RouteSolver::Minefield(solver) if P::MINEFIELD => of_any_problem(
                &solver.resume(buffer, budget),
                Answer::Minefield,
                AnyRouteCursor::Minefield,
            ),
            RouteSolver::Meteor(solver) if P::METEOR => of_any_problem(
                &solver.resume(buffer, budget),
                Answer::Meteor,
                AnyRouteCursor::Meteor,
            ),
            RouteSolver::Escape(solver) if P::ESCAPE => of_any_problem(
                &solver.resume(buffer, budget),
                Answer::Escape,
                AnyRouteCursor::Escape,
            ),
            _ => Poll::Ready(Err(SolveError::Cancelled)),
        }
    }
}

/// Inlined, its copies would stay on the stack during a solve, and raise the pinned peak.
#[inline(never)]
fn of_any_problem<T: Copy, R: Copy>(
    polled: &Poll<Result<Routed<T, R>, SolveError>>,
    answer: impl FnOnce(T) -> Answer,
    cursor: impl FnOnce(R) -> AnyRouteCursor,
) -> Poll<Result<Routed<Answer, AnyRouteCursor>, SolveError>> {
    polled.map_ok(|routed| routed.map(answer, cursor))
}
