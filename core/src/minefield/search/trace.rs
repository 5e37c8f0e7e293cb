//! Finding the shortest walk in a finished search, with no parents.
//!
//! Keys are exact in fixed point, so a point's key came from a settled neighbour whose key, plus the
//! stride between them, is just the same. The trace follows such *tight* strides back from the goal.
//! It needs a point's key only until it has left that point, so it then stores there the index of
//! the next point of the walk. That makes a linked list from the origin.

use core::task::{Poll, ready};

use super::astar::Search;
use super::layout::Arrays;
use crate::budget::Budget;
use crate::memory::NoRoom;
use crate::minefield::exact::{Direction, Head, lead_over, stride_fits};
use crate::minefield::index::ScanPosition;
use crate::minefield::point::{Area, Point};

/// How far a trace has come.
pub(crate) struct Trace {
    heuristic: Direction,
    /// The earliest point of the walk that is known.
    pub(crate) first: usize,
    /// The one after it, if any.
    second: usize,
    /// How many are known.
    pub(crate) len: usize,
    scan: ScanPosition,
}

impl Trace {
    /// For a search that has settled the goal.
    pub(crate) fn new(search: &Search<'_>) -> Self {
        let goal = search.index.corners().1;
        let heuristic = Direction::of(Point::ORIGIN.to(search.index.point(goal)));
        Self { heuristic, first: goal, second: goal, len: 1, scan: ScanPosition::default() }
    }

    /// Takes at most one scan of each point of the walk, as the search did.
    pub(crate) fn resume(
        &mut self,
        search: &mut Search<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), NoRoom>> {
        loop {
            ready!(budget.check());
            let is_start = search.index.point(self.first) == Point::ORIGIN;
            let before =
                if is_start { None } else { ready!(self.find_point_before(search, budget)) };
            search.arrays.settled.remove(self.first);
            search.arrays.keys.overwrite_head(self.first, self.second as Head);
            let Some(before) = before else {
                debug_assert!(is_start, "every key but the origin's came by a stride");
                return Poll::Ready(if is_start { Ok(()) } else { Err(NoRoom) });
            };
            (self.first, self.second, self.len) = (before, self.first, self.len + 1);
            budget.spend(search.index.steps_per_scan());
        }
    }

    fn find_point_before(
        &mut self,
        search: &Search<'_>,
        budget: &mut Budget,
    ) -> Poll<Option<usize>> {
        let Search { index, arrays: Arrays { keys, settled, .. } } = search;
        let (to, end) = (self.first, index.point(self.first));
        for (strip, range) in index.near(Area::at(end), core::mem::take(&mut self.scan)) {
            for from in range {
                let offset = index.point(from).to(end);
                let (square, progress) = (offset.square(), self.heuristic.along(offset));
                // A repeat of this point has the same key, and leads nowhere.
                if square != 0
                    && stride_fits(square, progress, lead_over(keys.head(to), keys.head(from)))
                    && settled.contains(from)
                {
                    budget.spend(keys.precision.steps_per_key());
                    if keys.is_tight(from, to, square as u32, progress) {
                        return Poll::Ready(Some(from));
                    }
                }
                budget.spend(1);
                if budget.check().is_pending() {
                    self.scan = ScanPosition { strip, index: from + 1 };
                    return Poll::Pending;
                }
            }
        }
        Poll::Ready(None)
    }
}
