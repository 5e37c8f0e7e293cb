//! Finding the shortest walk in a finished search, with no parents.
//!
//! Keys are exact in fixed point, so a point's key came from a settled neighbour whose key, plus the
//! stride between them, is just the same. The trace follows such *tight* strides back from the goal.
//! It needs a point's key only until it has left that point, so it then stores there the index of
//! the next point of the walk. That makes a linked list from the trip's start, which is the search's
//! goal if it was *reversed*.

use core::task::{Poll, ready};

use super::astar::Search;
use super::layout::Arrays;
use super::relax::STEPS_PER_END;
use crate::budget::Budget;
use crate::memory::NoRoom;
use crate::minefield::exact::{Direction, HEAD_BITS, Head, WideHead, lead_over, stride_fits};
use crate::minefield::index::ScanPosition;
use crate::minefield::point::{Area, Decimillimetres};

/// How far a trace has come.
pub(crate) struct Trace {
    heuristic: Direction,
    /// The earliest point of the walk that is known.
    first: usize,
    /// The one after it, if any.
    second: usize,
    /// How many are known.
    pub(crate) len: usize,
    /// The goal's progress, and the keys' growth over the strides that are known. In the end that is
    /// the walk's length.
    length: WideHead,
    scan: ScanPosition,
    is_reversed: bool,
    /// Where the list begins.
    pub(crate) list_start: usize,
}

impl Trace {
    /// For a search that has settled the goal.
    pub(crate) fn new(search: &Search<'_>, is_reversed: bool) -> Self {
        let (goal, heuristic) = (search.index.ends().1, search.heuristic());
        Self {
            heuristic,
            first: goal,
            second: goal,
            len: 1,
            length: heuristic.progress(search.index.diagonal()),
            scan: ScanPosition::default(),
            is_reversed,
            list_start: goal,
        }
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
            let next = if self.is_reversed { before.unwrap_or(0) } else { self.second };
            search.arrays.keys.overwrite_head(self.first, next as Head);
            let Some(before) = before else {
                debug_assert!(is_start, "every key but the start's came by a stride");
                return Poll::Ready(if is_start { Ok(()) } else { Err(NoRoom) });
            };
            self.length += WideHead::from(head.wrapping_sub(search.arrays.keys.head(before)));
            (self.first, self.second, self.len) = (before, self.first, self.len + 1);
            if !self.is_reversed {
                self.list_start = before;
            }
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
                budget.spend(STEPS_PER_END);
                if budget.check().is_pending() {
                    self.scan = ScanPosition { strip, index: from + 1 };
                    return Poll::Pending;
                }
            }
        }
        Poll::Ready(None)
    }
}
