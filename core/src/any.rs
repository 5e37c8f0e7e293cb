//! A case or a solve of any problem, as plain data beside its buffer.

use core::marker::PhantomData;
use core::task::Poll;

use crate::budget::Budget;
use crate::task::Task;
use crate::{Answer, ProblemSet, Solution, SolveError, Word, escape, meteor, minefield};

/// What a [`Case`](crate::Case) holds beside its buffer.
#[derive(Clone, Copy, Debug)]
// The tag has a word of its own, for the reason that `Field` has.
#[repr(u32)]
pub(crate) enum AnySummary {
    Minefield(minefield::Summary),
    Meteor(meteor::Summary),
    Escape(escape::Summary),
}

/// Solves a case of a problem in `P`. Each arm is guarded by a constant, so that the other solvers
/// are not linked. A case of one of those ends as cancelled.
pub(crate) struct AnySolver<P>(Solver, PhantomData<P>);

enum Solver {
    Minefield(minefield::Solver),
    Meteor(meteor::Solver),
    Escape(escape::Solver),
    LeftOut,
}

impl<P: ProblemSet> AnySolver<P> {
    pub(crate) fn new(summary: AnySummary) -> Self {
        let solver = match summary {
            AnySummary::Minefield(case) if P::MINEFIELD => {
                Solver::Minefield(minefield::Solver::new(case))
            }
            AnySummary::Meteor(case) if P::METEOR => Solver::Meteor(meteor::Solver::new(case)),
            AnySummary::Escape(case) if P::ESCAPE => Solver::Escape(escape::Solver::new(case)),
            _ => Solver::LeftOut,
        };
        Self(solver, PhantomData)
    }
}

impl<P: ProblemSet> Task for AnySolver<P> {
    type Output = Solution<Answer>;

    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>> {
        match &mut self.0 {
            Solver::Minefield(solver) if P::MINEFIELD => {
                solver.resume(buffer, budget).map_ok(|solution| solution.map(Answer::Minefield))
            }
            Solver::Meteor(solver) if P::METEOR => {
                solver.resume(buffer, budget).map_ok(|solution| solution.map(Answer::Meteor))
            }
            Solver::Escape(solver) if P::ESCAPE => {
                solver.resume(buffer, budget).map_ok(|solution| solution.map(Answer::Escape))
            }
            _ => Poll::Ready(Err(SolveError::Cancelled)),
        }
    }
}
