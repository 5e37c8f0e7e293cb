//! The typed API.

use core::fmt;

use super::solver::Aim;
use super::{Centimetres, Exploration, HEIGHT, Metres, Point, Trip, Verdict, WIDTH};
use super::{Route, RouteCursor, RouteSolver, Solver, Summary};
use crate::future::{Paused, named_future};
use crate::{Hook, OutOfRange, Routed, Solution, SolveError, Steps, Word, task};

/// A Minefield case, held in a lent buffer.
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
    Solving(Solver) -> Solution<Verdict>, by |solution, _| solution
}

named_future! {
    /// A search for a route that is under way, from [`Case::route_async`].
    Routing(RouteSolver) -> Routed<Verdict, Route<'w>>, by with_buffer
}

impl<'w> Case<'w> {
    /// A field where only the two corners are safe. Takes constant time.
    ///
    /// # Errors
    ///
    /// A side is past the statement's bounds.
    pub fn new(
        buffer: &'w mut [Word],
        width: Metres,
        height: Metres,
        limit: Centimetres,
    ) -> Result<Self, OutOfRange> {
        WIDTH.check(width.0)?;
        HEIGHT.check(height.0)?;
        Ok(Self { buffer, summary: Summary { limit, ..Summary::new(width, height) } })
    }

    /// The far corner, `(w, h)`. It is the goal unless [`Self::set_trip`] has given another.
    #[must_use]
    pub fn goal(&self) -> Point {
        self.summary.corner()
    }

    /// The start and the goal. At first they are the two corners.
    #[must_use]
    pub fn trip(&self) -> Trip {
        self.summary.trip()
    }

    /// Gives the case its own trip, in constant time, before or after its points. The limit is then
    /// for that walk. Verdicts, routes and explorations all follow it, in the same buffer as without.
    ///
    /// ```
    /// use sidestep_core::minefield::{self, Case, Centimetres, Metres, Point, Trip, Verdict};
    ///
    /// let mut buffer = [0; minefield::workspace(0).words()];
    /// let mut case = Case::new(&mut buffer, Metres(9), Metres(9), Centimetres(150))?;
    /// case.set_trip(Trip { start: Point::from_centimetres(810, 780), ..case.trip() })?;
    /// assert_eq!(case.solve()?.answer, Verdict::Lucky);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// An end is off the field.
    pub fn set_trip(&mut self, trip: Trip) -> Result<(), OutOfRange> {
        self.summary.set_trip(trip)
    }

    /// The longest walk allowed, `d`. A text's limit that is too long for the type reads as its
    /// greatest value, which is far more than any walk.
    #[must_use]
    pub fn limit(&self) -> Centimetres {
        self.summary.limit
    }

    /// Adds a safe point, in constant time. One that does not fit in the buffer is accepted, so
    /// that solving can say what the whole case needs.
    ///
    /// # Errors
    ///
    /// The point is off the field, or the number of points is past the statement's bound.
    pub fn add(&mut self, point: Point) -> Result<(), OutOfRange> {
        self.summary.add(self.buffer, point)
    }

    /// Whether a walk within the limit exists.
    ///
    /// For `n` points it takes O(n log n) time, and a test for each point and each block of 32 in
    /// its reach. Crowds are pruned first, but can still take O(n²) steps where the limit is tight
    /// and the way winds. [`most_steps`](super::most_steps) gives a bound.
    ///
    /// # Errors
    ///
    /// The buffer is smaller than [`workspace`](super::workspace) for this case, or the walk is nearer to the limit
    /// than the buffer can resolve.
    pub fn solve(self) -> Result<Solution<Verdict>, SolveError> {
        task::run(Solver::new(self.summary), self.buffer)
    }

    /// Like [`Self::solve`], calling `hook` at bounded intervals.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`], or the hook cancelled.
    pub fn solve_with(self, hook: Hook<'_>) -> Result<Solution<Verdict>, SolveError> {
        task::run_with(Solver::new(self.summary), self.buffer, hook)
    }

    /// Like [`Self::solve`], as a future that yields after about `budget` of work.
    ///
    /// ```
    /// use core::pin::Pin;
    /// use core::task::{Context, Poll, Waker};
    /// use sidestep_core::Steps;
    /// use sidestep_core::minefield::{self, Case, Centimetres, Metres, Verdict};
    ///
    /// let mut buffer = [0; minefield::workspace(0).words()];
    /// let case = Case::new(&mut buffer, Metres(1), Metres(1), Centimetres(150))?;
    /// let mut solving = case.solve_async(Steps(10));
    /// let solution = loop {
    ///     match Pin::new(&mut solving).poll(&mut Context::from_waker(Waker::noop())) {
    ///         Poll::Ready(result) => break result?,
    ///         Poll::Pending => { /* the main loop's other work */ }
    ///     }
    /// };
    /// assert_eq!(solution.answer, Verdict::Lucky);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`].
    pub fn solve_async(self, budget: Steps) -> Solving<'w> {
        Solving(Paused::new(Solver::new(self.summary), self.buffer, budget))
    }

    /// Like [`Self::solve`], with the shortest walk if the case is lucky. The walk is certain to be
    /// within the limit. No other is shorter by more than rounding, which is under 5 nm a stride.
    ///
    /// It needs no more memory than the verdict, and at most twice the time of a search that runs to
    /// the goal. A verdict alone can often do without one.
    ///
    /// ```
    /// use sidestep_core::minefield::{self, Case, Centimetres, Metres, Point};
    ///
    /// let mut buffer = [0; minefield::workspace_with_route(2).words()];
    /// let mut case = Case::new(&mut buffer, Metres(2), Metres(1), Centimetres(300))?;
    /// case.add(Point::from_centimetres(100, 0))?;
    /// case.add(Point::from_centimetres(100, 50))?;
    /// let walk = [(0, 0), (100, 50), (200, 100)].map(|(x, y)| Point::from_centimetres(x, y));
    /// assert!(case.route()?.route.is_some_and(|route| route.eq(walk)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    ///
    /// As for [`Self::solve`].
    pub fn route(self) -> Result<Routed<Verdict, Route<'w>>, SolveError> {
        let routed = task::run(RouteSolver::new(self.summary), self.buffer)?;
        Ok(with_buffer(routed, self.buffer))
    }

    /// Like [`Self::route`], calling `hook` at bounded intervals.
    ///
    /// # Errors
    ///
    /// As for [`Self::route`], or the hook cancelled.
    pub fn route_with(self, hook: Hook<'_>) -> Result<Routed<Verdict, Route<'w>>, SolveError> {
        let routed = task::run_with(RouteSolver::new(self.summary), self.buffer, hook)?;
        Ok(with_buffer(routed, self.buffer))
    }

    /// Like [`Self::route`], as a future that yields as [`Self::solve_async`] does.
    ///
    /// # Errors
    ///
    /// As for [`Self::route`].
    pub fn route_async(self, budget: Steps) -> Routing<'w> {
        Routing(Paused::new(RouteSolver::new(self.summary), self.buffer, budget))
    }

    /// Like [`Self::solve_with`], keeping the shortest walk whether or not it is within the limit,
    /// and the points reached. Nothing is pruned, so a crowd takes O(n²) steps.
    ///
    /// # Errors
    ///
    /// As for [`Self::solve_with`], but the buffer needs
    /// [`exploration_workspace`](super::exploration_workspace).
    pub fn explore(self, hook: Hook<'_>) -> Result<Exploration<'w>, SolveError> {
        let mut solver = Solver::aiming_at(Aim::Exploration, self.summary);
        let verdict = task::run_with(&mut solver, self.buffer, hook)?.answer;
        let search = solver.last_search(self.buffer);
        let search = search.ok_or(SolveError::TooSmall { needed: solver.needed() })?;
        let (points, parents) = (search.index.points(), search.arrays.parents);
        Ok(Exploration { verdict, ends: search.index.ends(), points, parents })
    }
}

fn with_buffer(
    routed: Routed<Verdict, RouteCursor>,
    buffer: &[Word],
) -> Routed<Verdict, Route<'_>> {
    routed.map(|verdict| verdict, |cursor| Route { buffer, cursor })
}
