//! A case of any problem, for callers that choose at run time.

use crate::any::{AnySolver, AnySummary};
use crate::any_route::{AnyRouteCursor, AnyRouteSolver};
use crate::future::{Paused, named_future};
use crate::{AllProblems, Answer, Bytes, Hook, Route, Routed, Solution, SolveError, Steps, Word};
use crate::{escape, meteor, minefield, task};

/// A case of any problem, held in a lent buffer.
#[derive(Debug)]
pub enum Case<'w> {
    /// A Minefield case.
    Minefield(minefield::Case<'w>),
    /// A Meteor case.
    Meteor(meteor::Case<'w>),
    /// An Escape case.
    Escape(escape::Case<'w>),
}

named_future! {
    /// A solve that is under way, from [`Case::solve_async`].
    Solving(AnySolver<AllProblems>) -> Solution<Answer>, by |solution, _| solution
}

named_future! {
    /// A search for a route that is under way, from [`Case::route_async`].
    Routing(AnyRouteSolver<AllProblems>) -> Routed<Answer, Route<'w>>, by AnyRouteCursor::attach
}

impl<'w> Case<'w> {
    /// The buffer that [`Self::solve`] needs for the case, in constant time. A near tie in
    /// Minefield can need more.
    #[must_use]
    pub fn workspace(&self) -> Bytes {
        match self {
            Self::Minefield(case) => minefield::workspace(case.summary.points),
            Self::Meteor(case) => meteor::workspace(case.summary.greatest_coordinate),
            Self::Escape(case) => escape::workspace(case.goal().x, case.summary.castles),
        }
    }

    /// The most [`Steps`] that [`Self::solve`] can take on any case of this one's size, in constant
    /// time. Each problem's module has the same as a `const fn`, with its proof.
    ///
    /// ```
    /// use sidestep_core::{Problem, text::Reader};
    ///
    /// let mut buffer = [0; Problem::Escape.workspace().words()];
    /// let mut reader = Reader::new(Problem::Escape, "2 2 0 10".as_bytes());
    /// let case = reader.next_case(&mut buffer)?.ok_or("no case")?;
    /// let most = case.most_steps();
    /// assert!(case.solve()?.steps <= most);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn most_steps(&self) -> u64 {
        match self {
            Self::Minefield(case) => minefield::most_steps(case.summary.points),
            Self::Meteor(case) => meteor::most_steps(case.summary.greatest_coordinate),
            Self::Escape(case) => {
                escape::most_steps(case.goal(), case.summary.castles, case.energy())
            }
        }
    }

    /// Like [`Self::most_steps`], for [`Self::route`] in a buffer of so many bytes, which need not be
    /// the one that holds the case now. Only Escape's bound depends on it. A buffer that is too small
    /// counts as the least that would do.
    #[must_use]
    pub fn most_route_steps(&self, buffer: Bytes) -> u64 {
        match self {
            Self::Minefield(case) => minefield::most_route_steps(case.summary.points),
            Self::Meteor(case) => meteor::most_route_steps(case.summary.greatest_coordinate),
            Self::Escape(case) => {
                let (corner, castles) = (case.goal(), case.summary.castles);
                escape::most_route_steps(corner, castles, case.energy(), buffer)
            }
        }
    }

    /// Solves the case, at the cost given in its problem's module.
    ///
    /// # Errors
    ///
    /// The case does not fit in its buffer, or is undecided.
    pub fn solve(self) -> Result<Solution<Answer>, SolveError> {
        let (summary, buffer) = self.into_parts();
        task::run(AnySolver::<AllProblems>::new(summary), buffer)
    }

    /// Like [`Self::solve`], calling `hook` at bounded intervals.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`], or the hook cancelled.
    pub fn solve_with(self, hook: Hook<'_>) -> Result<Solution<Answer>, SolveError> {
        let (summary, buffer) = self.into_parts();
        task::run_with(AnySolver::<AllProblems>::new(summary), buffer, hook)
    }

    /// Like [`Self::solve`], as a future that yields after about `budget` of work.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`].
    pub fn solve_async(self, budget: Steps) -> Solving<'w> {
        let (summary, buffer) = self.into_parts();
        Solving(Paused::new(AnySolver::new(summary), buffer, budget))
    }

    /// Like [`Self::solve`], with a way to win if there is one.
    ///
    /// ```
    /// use sidestep_core::{Cell, Problem, Route, text::Reader};
    ///
    /// let mut buffer = [0; Problem::Escape.workspace_with_route().words()];
    /// let mut reader = Reader::new(Problem::Escape, "2 2 0 10".as_bytes());
    /// let case = reader.next_case(&mut buffer)?.ok_or("no case")?;
    /// let Some(Route::Escape(cells)) = case.route()?.route else { panic!("lost") };
    /// assert_eq!(cells.last(), Some(Cell::new(2, 2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The case and its route do not fit in the buffer, or it is undecided.
    pub fn route(self) -> Result<Routed<Answer, Route<'w>>, SolveError> {
        let (summary, buffer) = self.into_parts();
        let routed = task::run(AnyRouteSolver::<AllProblems>::new(summary), buffer)?;
        Ok(AnyRouteCursor::attach(routed, buffer))
    }

    /// Like [`Self::route`], calling `hook` at bounded intervals.
    ///
    /// # Errors
    ///
    /// As for [`Self::route`], or the hook cancelled.
    pub fn route_with(self, hook: Hook<'_>) -> Result<Routed<Answer, Route<'w>>, SolveError> {
        let (summary, buffer) = self.into_parts();
        let routed = task::run_with(AnyRouteSolver::<AllProblems>::new(summary), buffer, hook)?;
        Ok(AnyRouteCursor::attach(routed, buffer))
    }

    /// Like [`Self::route`], as a future that yields as [`Self::solve_async`] does.
    ///
    /// # Errors
    ///
    /// As for [`Self::route`].
    pub fn route_async(self, budget: Steps) -> Routing<'w> {
        let (summary, buffer) = self.into_parts();
        Routing(Paused::new(AnyRouteSolver::new(summary), buffer, budget))
    }

    pub(crate) fn into_parts(self) -> (AnySummary, &'w mut [Word]) {
        match self {
            Self::Minefield(case) => (AnySummary::Minefield(case.summary), case.buffer),
            Self::Meteor(case) => (AnySummary::Meteor(case.summary), case.buffer),
            Self::Escape(case) => (AnySummary::Escape(case.summary), case.buffer),
        }
    }
}

impl AnySummary {
    /// The case, given the buffer that its items were added to.
    pub(crate) fn with_buffer(self, buffer: &mut [Word]) -> Case<'_> {
        match self {
            Self::Minefield(summary) => Case::Minefield(minefield::Case { buffer, summary }),
            Self::Meteor(summary) => Case::Meteor(meteor::Case { buffer, summary }),
            Self::Escape(summary) => Case::Escape(escape::Case { buffer, summary }),
        }
    }
}
