//! A* over the index, at one precision.
//!
//! A point's *key* is the length walked to it, less its [progress](Direction::progress) toward the
//! goal, which is the heuristic. So a stride makes the key *grow* by its length less its progress,
//! which is never negative, and points are settled in order of key, as in Dijkstra's algorithm.

use core::task::{Poll, ready};

use super::expand::expand;
use super::layout::Arrays;
use crate::bitset::BLOCK;
use crate::budget::Budget;
use crate::minefield::Verdict;
use crate::minefield::exact::{
    Direction, HEAD_BITS, Head, KeyLimit, MAX_GROWTH, Precision, Strides, WideHead,
};
use crate::minefield::finding::Finding;
use crate::minefield::index::{Index, ScanPosition};
use crate::minefield::point::{Centimetres, Offset};

/// Over every key, with room to add a progress to it.
const NO_CUTOFF: WideHead = WideHead::MAX / 2;

/// The label of a point that no walk has reached, and the start's parent.
pub(crate) const NO_LABEL: u16 = u16::MAX;

/// What it takes to pop a point from the queue.
pub(super) const STEPS_PER_POP: usize = 16;

/// How far a search has come.
pub(super) struct SearchProgress {
    heuristic: Direction,
    /// The last key settled.
    head: WideHead,
    /// Once the goal is settled too near the limit, how far its key is under the cutoff.
    near_tie: Option<u16>,
    /// A point whose strides have not all been relaxed.
    unfinished: Option<(usize, ScanPosition)>,
}

/// A search's view of the buffer.
pub(crate) struct Search<'s> {
    pub(crate) index: Index<'s>,
    pub(crate) arrays: Arrays<'s>,
}

impl Search<'_> {
    /// Whether it has quick keys, and no crowd or labels, as most have.
    pub(super) fn is_plain(&self) -> bool {
        self.arrays.keys.precision == Precision::Quick
            && !self.index.is_narrow()
            && self.arrays.labels.is_empty()
    }

    /// A plain search again, with the parts that it lacks known to the compiler.
    pub(super) fn into_plain(self) -> Self {
        let (index, keys) = (self.index.into_wide(), self.arrays.keys.into_quick());
        Self { index, arrays: Arrays { keys, planes: &mut [], labels: &mut [], ..self.arrays } }
    }

    /// Queues the start. The points that are `settled` by now stay out of the search.
    pub(super) fn start(&mut self) -> SearchProgress {
        let (start, goal) = self.index.ends();
        self.arrays.settled.remove(start);
        self.arrays.settled.remove(goal);
        self.arrays.keys.put(start, 0);
        self.arrays.queue.restart_with(start);
        let heuristic = Direction::of(self.index.diagonal());
        SearchProgress { heuristic, head: 0, near_tie: None, unfinished: None }
    }

    /// If it `is_exploring`, it goes on past the limit until it settles the goal.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn resume(
        &mut self,
        progress: &mut SearchProgress,
        limit: Centimetres,
        is_exploring: bool,
        budget: &mut Budget,
    ) -> Poll<Finding> {
        let (heuristic, goal) = (progress.heuristic, self.index.ends().1);
        let (end, precision) = (self.index.point(goal), self.arrays.keys.precision);
        let to_goal = heuristic.progress(self.index.diagonal());
        let limit = KeyLimit::new(limit, to_goal, self.index.len(), precision);
        let is_unlimited = is_exploring && progress.near_tie.is_none();
        let mut cutoff = if is_unlimited { NO_CUTOFF } else { limit.cutoff() };
        // Where heads tie, a pop compares whole keys.
        let steps = STEPS_PER_POP + 2 * precision.steps_per_key() + self.index.steps_per_scan();
        loop {
            let (point, scan) = match progress.unfinished.take() {
                Some(unfinished) => unfinished,
                None => {
                    ready!(budget.check());
                    budget.spend(steps);
                    let Some(point) = self.dequeue() else { break };
                    (point, ScanPosition::default())
                }
            };
            // One settled key is within `MAX_GROWTH` of the last, so their difference cannot wrap.
            progress.head +=
                WideHead::from(self.arrays.keys.head(point).wrapping_sub(progress.head as Head));
            if progress.head >= cutoff {
                break;
            }
            if point == goal {
                if let Some(verdict) = limit.verdict(progress.head, self.arrays.keys.get(point)) {
                    return Poll::Ready(Finding::Decided(verdict));
                }
                progress.near_tie = Some((limit.cutoff() - progress.head) as u16);
                cutoff = limit.cutoff();
                continue;
            }
            // How much the key may yet grow. The head is rounded down, so this is rounded up.
            let headroom = cutoff - progress.head;
            let (start, head) = (self.index.point(point), self.arrays.keys.head(point));
            if !straight_line_fits(start.to(end), heuristic, headroom) {
                continue;
            }
            // A plane spares only a block whose points all have keys, so each gets its first at once.
            let headroom = if self.arrays.planes.is_empty() { headroom } else { NO_CUTOFF };
            let headroom = headroom.min(MAX_GROWTH.into()) as Head;
            let strides = Strides { from: point, start, head, heuristic, headroom };
            if let Some(scan) = expand(&self.index, &mut self.arrays, &strides, scan, budget) {
                progress.unfinished = Some((point, scan));
                return Poll::Pending;
            }
        }
        let near_tie = progress.near_tie.map(|margin| Finding::NearTie { margin });
        Poll::Ready(near_tie.unwrap_or(Finding::Decided(Verdict::Boom)))
    }

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn dequeue(&mut self) -> Option<usize> {
        let Arrays { keys, settled, planes, queue, .. } = &mut self.arrays;
        let point = queue.pop(|a, b| keys.is_less(a, b))?;
        settled.insert(point);
        if let Some(plane) = planes.get_mut(point / BLOCK)
            && settled.absent(point / BLOCK).is_empty()
        {
            plane.retire();
        }
        Some(point)
    }
}

/// Whether a straight line over `rest`, the way left to the goal, might make the key grow by at
/// most `headroom`. No walk is shorter. This sees the way back to the diagonal, which the heuristic
/// ignores.
fn straight_line_fits(rest: Offset, heuristic: Direction, headroom: WideHead) -> bool {
    // The shift rounds down to whole centimetres, so one more is over the longest that would fit.
    let longest = ((headroom + heuristic.progress(rest)) >> HEAD_BITS) + 1;
    // The cap is longer than any field, and keeps the square from overflowing.
    rest.square() <= longest.clamp(0, Head::MAX.into()).pow(2) as u64
}
