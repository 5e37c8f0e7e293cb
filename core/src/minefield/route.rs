//! The shortest walk of a lucky case, in the memory that its verdict takes.

use core::fmt;
use core::iter::FusedIterator;
use core::task::{Poll, ready};

use super::exact::Head;
use super::point::{Decimillimetres, Packed, Point};
use super::search::{Trace, layout};
use super::solver::{Aim, Solver};
use super::{Summary, Verdict, with_ends};
use crate::budget::Budget;
use crate::memory::NoRoom;
use crate::task::Task;
use crate::{Bytes, Routed, Solution, SolveError, Word};

/// The points of a walk, from the start to the goal, each in constant time. It borrows the buffer
/// that holds them.
#[derive(Clone)]
pub struct Route<'w> {
    pub(crate) buffer: &'w [Word],
    pub(crate) cursor: RouteCursor,
}

impl Route<'_> {
    /// The length of the whole walk, to within 0.1 mm, however much of it has been read. Takes
    /// constant time.
    ///
    /// ```
    /// use sidestep_core::minefield::{self, Case, Centimetres, Decimillimetres, Metres};
    ///
    /// let mut buffer = [0; minefield::workspace_with_route(0).words()];
    /// let case = Case::new(&mut buffer, Metres(1), Metres(1), Centimetres(150))?;
    /// assert_eq!(case.route()?.route.ok_or("lost")?.length(), Decimillimetres(14_142));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn length(&self) -> Decimillimetres {
        self.cursor.length
    }
}

impl Iterator for Route<'_> {
    type Item = Point;

    fn next(&mut self) -> Option<Point> {
        self.cursor.next(self.buffer)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.cursor.len(), Some(self.cursor.len()))
    }
}

impl ExactSizeIterator for Route<'_> {}

impl FusedIterator for Route<'_> {}

impl fmt::Debug for Route<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// A place in the linked list that a [`Trace`] leaves.
#[derive(Clone, Copy, Debug)]
pub(crate) struct RouteCursor {
    /// Where the links start in the buffer, in words. The points come before them.
    links_start: u16,
    next: u16,
    len: u16,
    length: Decimillimetres,
}

impl RouteCursor {
    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    pub(crate) fn next(&mut self, buffer: &[Word]) -> Option<Point> {
        self.len = self.len.checked_sub(1)?;
        let (points, links) = buffer.split_at_checked(self.links_start.into())?;
        let points: &[u8] = bytemuck::must_cast_slice(points);
        let links: &[Head] = bytemuck::must_cast_slice(links);
        let index = usize::from(self.next);
        let point =
            *points.get(index * size_of::<Packed>()..)?.first_chunk::<{ size_of::<Packed>() }>()?;
        self.next = *links.get(index)? as u16;
        Some(bytemuck::must_cast::<_, Packed>(point).unpack())
    }
}

/// Finds the verdict, and then traces the walk.
pub(crate) struct RouteSolver {
    solver: Solver,
    /// With the workspace that the verdict took.
    trace: Option<(Option<Trace>, Bytes)>,
}

impl RouteSolver {
    pub(crate) fn new(summary: Summary) -> Self {
        Self { solver: Solver::aiming_at(Aim::Route, summary), trace: None }
    }
}

impl Task for RouteSolver {
    type Output = Routed<Verdict, RouteCursor>;

    // Kept apart, so that one problem's locals are not on the stack under another's search.
    #[inline(never)]
    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>> {
        let Self { solver, trace } = self;
        let too_small = SolveError::TooSmall { needed: solver.needed() };
        let (trace, workspace) = match trace {
            Some(trace) => trace,
            None => {
                let Solution { answer, workspace, .. } = ready!(solver.resume(buffer, budget))?;
                if answer == Verdict::Boom {
                    return Poll::Ready(Ok(Routed::new(answer, workspace, None)));
                }
                trace.insert((None, workspace))
            }
        };
        let trace = ready!(resume_trace(trace, solver, buffer, budget)).map_err(|_| too_small)?;
        let links_start = layout::heads_start(with_ends(solver.summary.points)).words() as u16;
        let (next, len) = (trace.list_start as u16, trace.len as u16);
        let route = Some(RouteCursor { links_start, next, len, length: trace.length() });
        Poll::Ready(Ok(Routed::new(Verdict::Lucky, *workspace, route)))
    }
}

/// Kept apart so that its locals are not on the stack during the search.
#[inline(never)]
fn resume_trace<'t>(
    trace: &'t mut Option<Trace>,
    solver: &Solver,
    buffer: &mut [Word],
    budget: &mut Budget,
) -> Poll<Result<&'t Trace, NoRoom>> {
    let mut search = solver.last_search(buffer).ok_or(NoRoom)?;
    let trace = trace.get_or_insert_with(|| Trace::new(&search, solver.is_reversed));
    trace.resume(&mut search, budget).map_ok(|()| &*trace)
}
