//! The typed API.

use core::fmt;

use super::solver::Explorer;
use super::{Departure, Exploration, RouteSolver, Solver, Strike, Summary, Trip};
use crate::future::{Paused, named_future};
use crate::{GridRoute, Hook, OutOfRange, Routed, Seconds, Solution, SolveError};
use crate::{Steps, Word, task};

/// A Meteor case, held in a lent buffer.
pub struct Case<'w> {
    pub(crate) buffer: &'w mut [Word],
    pub(crate) summary: Summary,
}

impl fmt::Debug for Case<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Case").field(&self.summary).finish_non_exhaustive()
    }
}

named_future! {
    /// A solve that is under way, from [`Case::solve_async`].
    Solving(Solver) -> Solution<Option<Seconds>>, by |solution, _| solution
}

named_future! {
    /// A search for a route that is under way, from [`Case::route_async`].
    Routing(RouteSolver) -> Routed<Option<Seconds>, GridRoute<'w>>, by GridRoute::attach
}

impl<'w> Case<'w> {
    /// A case with no strikes. Takes time linear in the buffer's size, up to
    /// [`WORKSPACE`](super::WORKSPACE).
    pub fn new(buffer: &'w mut [Word]) -> Self {
        Self { summary: Summary::new(buffer, Departure::default()), buffer }
    }

    /// Like [`Self::new`], with its own trip. Verdicts, routes and explorations all follow it, in the
    /// same buffer as without. It cannot be changed later, since each strike is stored by what it
    /// means for this trip.
    ///
    /// ```
    /// use sidestep_core::meteor::{self, Case, Strike, Trip};
    /// use sidestep_core::{Cell, Seconds};
    ///
    /// let mut buffer = [0; meteor::workspace(5).words()];
    /// let trip = Trip { start: Cell::new(5, 5), time: Seconds(30) };
    /// let mut case = Case::with_trip(&mut buffer, trip)?;
    /// case.add(Strike { cell: trip.start, time: Seconds(40) })?;
    /// assert_eq!(case.solve()?.answer, Some(Seconds(32)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The start or the time is past its bound.
    pub fn with_trip(buffer: &'w mut [Word], trip: Trip) -> Result<Self, OutOfRange> {
        Ok(Self { summary: Summary::new(buffer, Departure::new(trip)?), buffer })
    }

    /// The start and the start time.
    #[must_use]
    pub fn trip(&self) -> Trip {
        self.summary.departure.trip()
    }

    /// Adds a strike, in constant time. One that does not fit in the buffer is accepted, so that
    /// solving can say what the whole case needs.
    ///
    /// # Errors
    ///
    /// The strike, or the number of strikes, is past the statement's bounds.
    pub fn add(&mut self, strike: Strike) -> Result<(), OutOfRange> {
        self.summary.add(self.buffer, strike)
    }

    /// The earliest time on a safe cell, if any. Takes time linear in the number of cells.
    ///
    /// # Errors
    ///
    /// The buffer is smaller than [`workspace`](super::workspace) for the greatest coordinate.
    pub fn solve(self) -> Result<Solution<Option<Seconds>>, SolveError> {
        task::run(Solver::new(self.summary), self.buffer)
    }

    /// Like [`Self::solve`], calling `hook` at bounded intervals.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`], or the hook cancelled.
    pub fn solve_with(self, hook: Hook<'_>) -> Result<Solution<Option<Seconds>>, SolveError> {
        task::run_with(Solver::new(self.summary), self.buffer, hook)
    }

    /// Like [`Self::solve`], as a future that yields after about `budget` of work.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`].
    pub fn solve_async(self, budget: Steps) -> Solving<'w> {
        Solving(Paused::new(Solver::new(self.summary), self.buffer, budget))
    }

    /// Like [`Self::solve`], with a quickest route if there is one. It needs no more memory than
    /// the verdict, and four more steps for each second of the route.
    ///
    /// ```
    /// use sidestep_core::meteor::{self, Case, Strike};
    /// use sidestep_core::{Cell, Seconds};
    ///
    /// let mut buffer = [0; meteor::workspace_with_route(1).words()];
    /// let mut case = Case::new(&mut buffer);
    /// case.add(Strike { cell: Cell::new(1, 0), time: Seconds(1) })?;
    /// let route = case.route()?.route.ok_or("lost")?;
    /// assert!(route.eq([Cell::ORIGIN, Cell::new(0, 1)]));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`].
    pub fn route(self) -> Result<Routed<Option<Seconds>, GridRoute<'w>>, SolveError> {
        let routed = task::run(RouteSolver::new(self.summary), self.buffer)?;
        Ok(GridRoute::attach(routed, self.buffer))
    }

    /// Like [`Self::route`], calling `hook` at bounded intervals.
    ///
    /// # Errors
    ///
    /// As for [`Self::route`], or the hook cancelled.
    pub fn route_with(
        self,
        hook: Hook<'_>,
    ) -> Result<Routed<Option<Seconds>, GridRoute<'w>>, SolveError> {
        let routed = task::run_with(RouteSolver::new(self.summary), self.buffer, hook)?;
        Ok(GridRoute::attach(routed, self.buffer))
    }

    /// Like [`Self::route`], as a future that yields as [`Self::solve_async`] does.
    ///
    /// # Errors
    ///
    /// As for [`Self::route`].
    pub fn route_async(self, budget: Steps) -> Routing<'w> {
        Routing(Paused::new(RouteSolver::new(self.summary), self.buffer, budget))
    }

    /// Like [`Self::solve_with`], keeping the cells reached and the way back, even in a lost case.
    /// It needs no more time or memory.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve_with`].
    pub fn explore(self, hook: Hook<'_>) -> Result<Exploration<'w>, SolveError> {
        let mut explorer = Explorer::new(self.summary);
        let ending = task::run_uncounted(&mut explorer, self.buffer, hook)?;
        Ok(Exploration { deadlines: explorer.split(self.buffer)?.0, ending, trip: explorer.trip() })
    }
}
