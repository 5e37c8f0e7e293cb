//! Finding the shortest walk in a finished search, with no parents.
//!
//! Keys are exact in fixed point, so a point's key came from a settled neighbour whose key, plus the
//! stride between them, is just the same. The trace follows such *tight* strides back from the goal.
//! It needs a point's key only until it has left that point, so it then stores there the index of
//! the next point of the walk. That makes a linked list from the start.

use core::task::{Poll, ready};

use super::astar::Search;
use super::layout::Arrays;
use crate::budget::Budget;
use crate::memory::NoRoom;
use crate::minefield::exact::{Direction, HEAD_BITS, Head, WideHead, lead_over, stride_fits};
use crate::minefield::index::ScanPosition;
use crate::minefield::point::{Area, Decimillimetres};

/// How far a trace has come.
pub(crate) struct Trace {
    heuristic: Direction,
    /// The earliest point of the walk that is known.
    pub(crate) first: usize,
    /// The one after it, if any.
    second: usize,
    /// How many are known.
    pub(crate) len: usize,
    /// The goal's progress, and the keys' growth over the strides that are known. In the end that is
    /// the walk's length.
    length: WideHead,
    scan: ScanPosition,
}

impl Trace {
    /// For a search that has settled the goal.
    pub(crate) fn new(search: &Search<'_>) -> Self {
        let goal = search.index.ends().1;
        let heuristic = Direction::of(search.index.diagonal());
        let length = heuristic.progress(search.index.diagonal());
        Self { heuristic, first: goal, second: goal, len: 1, length, scan: ScanPosition::default() }
    }

    /// Takes at most one scan of each point of the walk, as the search did.
    pub(crate) fn resume(
        &mut self,
        search: &mut Search<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), NoRoom>> {
        let start = search.index.point(search.index.ends().0);
        loop {
            ready!(budget.check());
            let is_start = search.index.point(self.first) == start;
            let before =
                if is_start { None } else { ready!(self.find_point_before(search, budget)) };
            let head = search.arrays.keys.head(self.first);
            search.arrays.settled.remove(self.first);
            search.arrays.keys.overwrite_head(self.first, self.second as Head);
            let Some(before) = before else {
                debug_assert!(is_start, "every key but the start's came by a stride");
                return Poll::Ready(if is_start { Ok(()) } else { Err(NoRoom) });
            };
            self.length += WideHead::from(head.wrapping_sub(search.arrays.keys.head(before)));
            (self.first, self.second, self.len) = (before, self.first, self.len + 1);
            budget.spend(search.index.steps_per_scan());
        }
    }

    /// The length of the finished walk. Rounding the strides has added under 0.05 mm, and this
    /// rounding changes it by at most as much.
    pub(crate) fn length(&self) -> Decimillimetres {
        Decimillimetres(((100 * self.length + (1 << (HEAD_BITS - 1))) >> HEAD_BITS) as u32)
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
