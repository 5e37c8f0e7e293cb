//! The typed API.

use core::fmt;

use super::exploration::{Explorer, Extent};
use super::{Castle, Exploration, Reachability, RouteSolver, Solver, Summary, Trip};
use super::{ENERGY, GOAL_X, GOAL_Y, exploration_workspace};
use crate::future::{Paused, named_future};
use crate::{Cell, GridRoute, Hook, OutOfRange, Routed, Seconds, Solution, SolveError};
use crate::{Steps, Word, task};

/// An Escape case, held in a lent buffer.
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
    /// A field with no castles, from the origin to `goal`. Takes constant time.
    ///
    /// # Errors
    ///
    /// The goal or the energy is past the statement's bounds.
    pub fn new(buffer: &'w mut [Word], goal: Cell, energy: Seconds) -> Result<Self, OutOfRange> {
        GOAL_X.check(goal.x)?;
        GOAL_Y.check(goal.y)?;
        ENERGY.check(energy.0)?;
        Ok(Self { buffer, summary: Summary::new(goal, energy) })
    }

    /// The far corner, `(m, n)`. It is the goal unless [`Self::set_trip`] has given another.
    #[must_use]
    pub fn goal(&self) -> Cell {
        self.summary.corner()
    }

    /// The start, the goal and the start time. At first they are the statement's.
    #[must_use]
    pub fn trip(&self) -> Trip {
        self.summary.frame.trip()
    }

    /// Gives the case its own trip, in constant time, before or after its castles. Verdicts, routes
    /// and explorations all follow it, in the same buffer as without.
    ///
    /// ```
    /// use sidestep_core::escape::{self, Case, Trip};
    /// use sidestep_core::{Cell, Seconds};
    ///
    /// let mut buffer = [0; escape::workspace(9, 0).words()];
    /// let mut case = Case::new(&mut buffer, Cell::new(9, 9), Seconds(60))?;
    /// case.set_trip(Trip { start: Cell::new(9, 5), time: Seconds(30), ..case.trip() })?;
    /// assert_eq!(case.solve()?.answer, Some(Seconds(34)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An end is off the field, or the time is past [`MAX_ENERGY`](super::MAX_ENERGY).
    pub fn set_trip(&mut self, trip: Trip) -> Result<(), OutOfRange> {
        self.summary.set_trip(trip)
    }

    /// The latest time at which the walker may arrive, `d`.
    #[must_use]
    pub fn energy(&self) -> Seconds {
        self.summary.energy
    }

    /// Adds a castle, in constant time. One that does not fit in the buffer is accepted, so that
    /// solving can say what the whole case needs.
    ///
    /// # Errors
    ///
    /// The castle is off the field, or it or the number of castles is past the bounds.
    pub fn add(&mut self, castle: Castle) -> Result<(), OutOfRange> {
        self.summary.add(self.buffer, castle)
    }

    /// The earliest time on the goal, if any.
    ///
    /// It takes one sweep for each second lost against a straight walk. A sweep handles each row, each
    /// castle, and each bullet that moves north or south. [`most_steps`](super::most_steps) bounds it.
    ///
    /// # Errors
    ///
    /// The buffer is smaller than [`workspace`](super::workspace) for this case.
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

    /// Like [`Self::solve`], with a quickest route if there is one.
    ///
    /// The route is traced back through layers that are swept again from checkpoints. A short delay
    /// adds only a few sweeps. At the statement's bounds the longest adds about 8,300 in the least
    /// buffer, and 2,800 in 32 KiB. [`most_route_steps`](super::most_route_steps) bounds it.
    ///
    /// ```
    /// use sidestep_core::escape::{self, Case, Castle, Direction};
    /// use sidestep_core::{Cell, Seconds};
    ///
    /// let mut buffer = [0; escape::workspace_with_route(2, 1).words()];
    /// let mut case = Case::new(&mut buffer, Cell::new(2, 2), Seconds(10))?;
    /// let cell = Cell::new(2, 0);
    /// case.add(Castle { cell, direction: Direction::East, period: Seconds(2), speed: 1 })?;
    /// let route = case.route()?.route.ok_or("lost")?;
    /// assert_eq!(route.len(), 6);
    /// assert_eq!(route.last(), Some(Cell::new(2, 2)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The buffer is smaller than [`workspace_with_route`](super::workspace_with_route) for this
    /// case.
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

    /// Fills `reachability` with every place and time that can be reached, for queries and
    /// routes. It takes one sweep for each second of energy, and the same buffer as [`Self::solve`].
    ///
    /// # Errors
    ///
    /// As for [`Self::solve_with`]. `reachability` is then left empty.
    pub fn explore(
        self,
        reachability: &mut Reachability,
        hook: Hook<'_>,
    ) -> Result<(), SolveError> {
        reachability.extent = Extent::new(self.summary.frame, self.summary.energy);
        let explorer = Explorer::new(self.summary, &mut reachability.layers);
        reachability.extent = task::run_uncounted(explorer, self.buffer, hook)?;
        Ok(())
    }

    /// Like [`Self::explore`], keeping the result in the case's own buffer.
    ///
    /// ```
    /// use sidestep_core::escape::{self, Case};
    /// use sidestep_core::{Cell, Seconds, never_cancel};
    ///
    /// const GOAL: Cell = Cell::new(2, 2);
    /// let mut buffer = [0; escape::exploration_workspace(GOAL, Seconds(10), 0).words()];
    /// let case = Case::new(&mut buffer, GOAL, Seconds(10))?;
    /// let exploration = case.explore_in_place(&mut never_cancel)?;
    /// assert!(exploration.can_be_at(Cell::new(1, 2), Seconds(3)));
    /// assert!(!exploration.can_be_at(GOAL, Seconds(3)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// The buffer is smaller than [`exploration_workspace`] for this case, or the hook cancelled.
    pub fn explore_in_place(self, hook: Hook<'_>) -> Result<Exploration<'w>, SolveError> {
        let Summary { frame, energy, castles } = self.summary;
        let needed = exploration_workspace(frame.corner(), energy, castles);
        let (search, layers) = (self.buffer.get_mut(..needed.words()))
            .and_then(|buffer| buffer.split_at_mut_checked(self.summary.workspace().words()))
            .ok_or(SolveError::TooSmall { needed })?;
        let layers = bytemuck::must_cast_slice_mut(layers);
        let extent = task::run_uncounted(Explorer::new(self.summary, layers), search, hook)?;
        Ok(Exploration { layers, extent })
    }
}
