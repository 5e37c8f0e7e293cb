//! A* over the index, at one precision.
//!
//! A point's *key* is the length walked to it, less its [progress](Direction::progress) toward the
//! goal, which is the heuristic. So a stride makes the key *grow* by its length less its progress,
//! which is never negative, and points are settled in order of key, as in Dijkstra's algorithm.

use core::task::{Poll, ready};

use super::queue::BlockQueue;
use crate::bitset::{BLOCK, BitSet, Members};
use crate::budget::Budget;
use crate::memory::{Bytes, Slots};
use crate::minefield::crowd::{Plane, Sieve};
use crate::minefield::exact::{
    Direction, HEAD_BITS, Head, KeyLimit, Keys, MAX_GROWTH, Precision, Strides, WideHead,
};
use crate::minefield::index::{Index, ScanPosition};
use crate::minefield::point::{Area, Centimetres, Offset, Point};
use crate::minefield::{IS_SIZE_OPTIMIZED, Verdict};

/// Over every key, with room to add a progress to it.
const NO_CUTOFF: WideHead = WideHead::MAX / 2;

/// The label of a point that no walk has reached, and the origin's parent.
pub(crate) const NO_LABEL: u16 = u16::MAX;

/// So few points are tested sooner one by one than as whole blocks.
const SHORT_RANGE: usize = 10;

/// What it takes to pop a point from the queue.
pub(super) const STEPS_PER_POP: usize = 16;

/// What it takes to fit a [`Plane`].
const STEPS_PER_FIT: usize = 40;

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

/// How a search ends.
#[derive(Clone, Copy)]
pub(crate) enum Finding {
    Decided(Verdict),
    /// The walk is over the limit by no more than rounding could have added. Its key is under the
    /// cutoff by this `margin`, and every such key has been settled.
    NearTie {
        margin: u16,
    },
}

/// One pass.
pub(crate) struct Search<'s> {
    pub(crate) index: Index<'s>,
    pub(crate) keys: Keys<'s>,
    /// Points whose key is final, or that the search is to leave out.
    pub(crate) settled: BitSet<'s>,
    pub(super) queue: BlockQueue<'s>,
    /// For each block, in a quick search of a crowd. Otherwise it is empty.
    pub(crate) planes: &'s mut [Plane],
    /// For each point, its parent in an exploration, or its detour in a near tie. Otherwise it is
    /// empty.
    pub(crate) labels: &'s mut [u16],
}

impl Search<'_> {
    /// The memory for all but the points, the planes and the labels.
    pub(crate) const fn size(points: usize, precision: Precision) -> Bytes {
        let visits = BitSet::size(points).plus(BlockQueue::size(points));
        Keys::size(points, precision).plus(visits).plus(Index::size(points))
    }

    /// Whether it has quick keys, and no crowd or labels, as most have.
    pub(super) fn is_plain(&self) -> bool {
        self.keys.precision == Precision::Quick && !self.index.is_narrow() && self.labels.is_empty()
    }

    /// A plain search again, with the parts that it lacks known to the compiler.
    #[inline(always)]
    pub(super) fn into_plain(self) -> Self {
        let (index, keys) = (self.index.into_wide(), self.keys.into_quick());
        Self { index, keys, planes: &mut [], labels: &mut [], ..self }
    }

    /// Queues the origin. The points that are `settled` by now stay out of the search.
    pub(super) fn start(&mut self) -> SearchProgress {
        let (origin, goal) = self.index.corners();
        self.settled.remove(origin);
        self.settled.remove(goal);
        self.keys.put(origin, 0);
        self.queue.restart_with(origin);
        let heuristic = Direction::of(Point::ORIGIN.to(self.index.point(goal)));
        SearchProgress { heuristic, head: 0, near_tie: None, unfinished: None }
    }

    /// If it `is_exploring`, it goes on past the limit until it settles the goal.
    #[inline(always)]
    pub(super) fn resume(
        &mut self,
        progress: &mut SearchProgress,
        limit: Centimetres,
        is_exploring: bool,
        budget: &mut Budget,
    ) -> Poll<Finding> {
        let (heuristic, goal) = (progress.heuristic, self.index.corners().1);
        let (corner, precision) = (self.index.point(goal), self.keys.precision);
        let to_goal = heuristic.progress(Point::ORIGIN.to(corner));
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
                WideHead::from(self.keys.head(point).wrapping_sub(progress.head as Head));
            if progress.head >= cutoff {
                break;
            }
            if point == goal {
                if let Some(verdict) = limit.verdict(progress.head, self.keys.get(point)) {
                    return Poll::Ready(Finding::Decided(verdict));
                }
                progress.near_tie = Some((limit.cutoff() - progress.head) as u16);
                cutoff = limit.cutoff();
                continue;
            }
            // How much the key may yet grow. The head is rounded down, so this is rounded up.
            let headroom = cutoff - progress.head;
            let (start, head) = (self.index.point(point), self.keys.head(point));
            if !straight_line_fits(start.to(corner), heuristic, headroom) {
                continue;
            }
            // A plane spares only a block whose points all have keys, so each gets its first at once.
            let headroom = if self.planes.is_empty() { headroom } else { NO_CUTOFF };
            let headroom = headroom.min(MAX_GROWTH.into()) as Head;
            let strides = Strides { from: point, start, head, heuristic, headroom };
            if let Some(scan) = self.expand(&strides, scan, budget) {
                progress.unfinished = Some((point, scan));
                return Poll::Pending;
            }
        }
        let near_tie = progress.near_tie.map(|margin| Finding::NearTie { margin });
        Poll::Ready(near_tie.unwrap_or(Finding::Decided(Verdict::Boom)))
    }

    /// Relaxes the `strides` that can be of use. If the budget runs out, it gives the position to
    /// go on from.
    #[inline(always)]
    fn expand(
        &mut self,
        strides: &Strides,
        mut scan: ScanPosition,
        budget: &mut Budget,
    ) -> Option<ScanPosition> {
        let Self { index, keys, settled, queue, planes, labels: parents } = self;
        let planes = if IS_SIZE_OPTIMIZED { &mut [] } else { &mut **planes };
        // Outside a crowd a block has few strides, and queueing each at once is quicker. A chip has
        // the flash for just one way.
        let queues_at_once =
            cfg!(target_pointer_width = "64") && planes.is_empty() && parents.is_empty();
        for strip in index.strips_near(Area::at(strides.start), scan) {
            let mut range = scan.cut(index.range_near(Area::at(strides.start), strip));
            let is_sieved = !planes.is_empty() && range.len() > SHORT_RANGE;
            let steps_per_block = if is_sieved { 0 } else { range.len().min(BLOCK) };
            while let Some(mut ends) = if is_sieved {
                let (points, heads, open) = (index.points(), keys.heads(), queue.members());
                Sieve { points, heads, settled, open, planes }
                    .next_ends(strides, &mut range, budget)
            } else {
                settled.next_absent(&mut range)
            } {
                let block = ends.block();
                let (open, mut lowered) = (queue.block(block), Members::of_block(block, 0));
                strides.relax(
                    &mut ends,
                    &open,
                    index,
                    keys,
                    budget,
                    #[inline(always)]
                    |point, keys| {
                        if queues_at_once {
                            queue.insert_or_decrease(point, |a, b| keys.is_less(a, b));
                        } else {
                            lowered.insert(point);
                        }
                    },
                );
                if !lowered.is_empty() {
                    queue.insert_or_decrease_all(&lowered, |a, b| keys.is_less(a, b));
                    if !parents.is_empty() {
                        lowered.clone().for_each(|point| parents.set(point, strides.from as u16));
                    }
                    if let Some(plane) = planes.get_mut(block)
                        && plane.is_worth_fitting(&lowered)
                        && settled.absent(block).without(&queue.block(block)).is_empty()
                    {
                        plane.fit(strides, queue.block(block), index.points(), keys.heads());
                        budget.spend(STEPS_PER_FIT);
                    }
                }
                budget.spend(steps_per_block);
                if budget.check().is_pending() {
                    return Some(ScanPosition { strip, index: ends.next().unwrap_or(range.start) });
                }
            }
        }
        None
    }

    #[inline(always)]
    fn dequeue(&mut self) -> Option<usize> {
        let point = self.queue.pop(|a, b| self.keys.is_less(a, b))?;
        self.settled.insert(point);
        if let Some(plane) = self.planes.get_mut(point / BLOCK)
            && self.settled.absent(point / BLOCK).is_empty()
        {
            plane.retire();
        }
        Some(point)
    }
}

/// Whether a straight line over `rest`, the way left to the goal, might make the key grow by at
/// most `headroom`. No walk is shorter. This sees the way back to the diagonal, which the heuristic
/// ignores.
#[inline(always)]
fn straight_line_fits(rest: Offset, heuristic: Direction, headroom: WideHead) -> bool {
    // The shift rounds down to whole centimetres, so one more is over the longest that would fit.
    let longest = ((headroom + heuristic.progress(rest)) >> HEAD_BITS) + 1;
    // The cap is longer than any field, and keeps the square from overflowing.
    rest.square() <= longest.min(Head::MAX.into()).pow(2) as u64
}
