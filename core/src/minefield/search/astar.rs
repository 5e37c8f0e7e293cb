//! A* over the index, at one precision.
//!
//! A point's *key* is the length walked to it, less its [progress](Direction::progress) toward the
//! goal, which is the heuristic. So a stride makes the key *grow* by its length less its progress,
//! which is never negative, and points are settled in order of key, as in Dijkstra's algorithm.
//!
//! A large crowd is searched with no heuristic. Its front then moves on evenly, so a point's first key is
//! nearly its last: keys are lowered a fifth to a tenth as often, and the sieve's tests are shorter.

use core::task::{Poll, ready};

use super::expand::Expansion;
use super::layout::Arrays;
use super::lookahead::MARGIN;
use crate::budget::Budget;
use crate::minefield::exact::{
    Direction, HEAD_BITS, Head, KeyLimit, MAX_GROWTH, Precision, Strides, WideHead,
};
use crate::minefield::finding::Finding;
use crate::minefield::index::Index;
use crate::minefield::point::{Centimetres, Offset};
use crate::minefield::{IS_SIZE_OPTIMIZED, Verdict};

/// Over every key: no walk is over 2²¹ cm, and no progress is.
const NO_CUTOFF: WideHead = 1 << (22 + HEAD_BITS);

/// The parent of the start, and of a point that no walk has reached.
pub(crate) const NO_PARENT: u16 = u16::MAX;

/// What it takes to pop a point from the queue. Where heads tie, that compares whole keys.
pub(crate) const fn steps_per_pop(precision: Precision) -> usize {
    20 + 3 * precision.steps_per_key()
}

/// How far a search goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// To the limit, over a thin sample of a crowd.
    Sample,
    /// To the limit.
    WithinLimit,
    /// To the limit, opening a point only under the ceiling that a [`NearTie`](super::NearTie) has
    /// left as its head.
    UnderCeilings,
    /// To the goal, keeping each point's parent.
    Unlimited,
}

/// How far a search has come.
pub(super) struct SearchProgress {
    heuristic: Direction,
    /// The last key settled.
    head: WideHead,
    /// How many points have been settled.
    settled: u16,
    /// Whether the goal is one of them, too near the limit.
    is_near_tie: bool,
    /// A settled point whose strides have not all been relaxed.
    unfinished: Option<u16>,
    /// The same for an open point, which makes its offers early.
    early: Option<u16>,
    expansion: Expansion,
}

impl SearchProgress {
    /// The last key settled, rounded up. With no heuristic, that is a length.
    pub(super) fn last_key(&self) -> Centimetres {
        Centimetres((self.head >> HEAD_BITS) as u32 + 1)
    }
}

/// A search's view of the buffer.
pub(crate) struct Search<'s> {
    pub(crate) index: Index<'s>,
    pub(crate) arrays: Arrays<'s>,
}

impl Search<'_> {
    /// Queues the start. The points that are `settled` by now stay out of the search.
    pub(super) fn start(&mut self) -> SearchProgress {
        let (start, goal) = self.index.ends();
        self.arrays.settled.remove(start);
        self.arrays.settled.remove(goal);
        self.arrays.keys.put(start, 0);
        self.arrays.queue.restart_with(start);
        SearchProgress {
            heuristic: self.heuristic(),
            head: 0,
            settled: 0,
            is_near_tie: false,
            unfinished: None,
            early: None,
            expansion: Expansion::default(),
        }
    }

    pub(super) fn heuristic(&self) -> Direction {
        if self.arrays.is_sieved { Direction::NONE } else { Direction::of(self.index.diagonal()) }
    }

    /// Whether it has quick keys, and no crowd or parents, as most have.
    pub(super) fn is_plain(&self) -> bool {
        self.arrays.keys.precision == Precision::Quick
            && !self.index.is_narrow()
            && self.arrays.parents.is_empty()
    }

    /// A search that [`IS_PLAIN`](Self::is_plain) may use a copy without the tests for what it lacks.
    #[inline(never)]
    pub(super) fn resume<const IS_PLAIN: bool>(
        &mut self,
        progress: &mut SearchProgress,
        limit: Centimetres,
        scope: Scope,
        budget: &mut Budget,
    ) -> Poll<Finding> {
        let (heuristic, goal) = (progress.heuristic, self.index.ends().1);
        let end = self.index.point(goal);
        let precision = if IS_PLAIN { Precision::Quick } else { self.arrays.keys.precision };
        let to_goal = heuristic.progress(self.index.diagonal());
        // Runs split strides, and so does any point when the keys are the finest.
        let limit_over = |points, runs| {
            let splitting = if precision == Precision::Finest { points } else { runs };
            KeyLimit::new(limit, to_goal, (points, splitting), precision)
        };
        let most_runs =
            if !IS_PLAIN && self.arrays.looks_for_runs() { self.index.len() } else { 0 };
        let limit = limit_over(self.index.len(), most_runs);
        let is_unlimited = scope == Scope::Unlimited && !progress.is_near_tie;
        let mut cutoff = if is_unlimited { NO_CUTOFF } else { limit.cutoff().min(NO_CUTOFF) };
        let steps = steps_per_pop(precision) + self.index.steps_per_scan();
        loop {
            let point = match progress.unfinished.take() {
                Some(point) => point.into(),
                None => {
                    if !IS_PLAIN
                        && !IS_SIZE_OPTIMIZED
                        && (progress.early.is_some() || progress.expansion.lookahead.is_due())
                    {
                        ready!(self.offer_early(progress, budget));
                    }
                    ready!(budget.check());
                    budget.spend(steps);
                    let Some(point) = self.dequeue::<IS_PLAIN>() else { break };
                    progress.settled += 1;
                    point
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
                progress.is_near_tie = true;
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
            let headroom =
                if !IS_PLAIN && !self.arrays.planes.is_empty() { NO_CUTOFF } else { headroom };
            let strides = Strides {
                from: point,
                start,
                head,
                heuristic,
                head_to_beat: head.wrapping_add(precision.least_lead()),
                headroom: headroom.min(MAX_GROWTH.into()) as Head,
                has_ceilings: scope == Scope::UnderCeilings,
            };
            let Self { index, arrays } = self;
            if progress.expansion.resume::<IS_PLAIN>(index, arrays, &strides, budget).is_pending() {
                progress.unfinished = Some(point as u16);
                return Poll::Pending;
            }
        }
        if !progress.is_near_tie {
            return Poll::Ready(Finding::Decided(Verdict::Boom));
        }
        // A walk within the limit has only settled points, which may leave less room for rounding.
        let limit = limit_over(progress.settled.into(), progress.expansion.runs.into());
        let is_over = limit.rules_out(self.arrays.keys.get(goal));
        let near_tie = Finding::NearTie { cutoff: cutoff as Head };
        Poll::Ready(if is_over { Finding::Decided(Verdict::Boom) } else { near_tie })
    }

    /// Relaxes the strides from the open point that the [lookahead](super::lookahead) chooses.
    /// It is inlined so that its frame is not on the stack under theirs.
    #[inline(always)]
    fn offer_early(&mut self, progress: &mut SearchProgress, budget: &mut Budget) -> Poll<()> {
        let Self { index, arrays } = self;
        if progress.early.is_none() {
            let best = ready!(progress.expansion.lookahead.resume(&arrays.sieve(index), budget));
            progress.early = best.map(|point| point as u16);
            budget.spend(index.steps_per_scan());
        }
        if let Some(from) = progress.early.map(usize::from) {
            let head = arrays.keys.head(from).wrapping_add(MARGIN);
            let strides = Strides {
                from,
                start: index.point(from),
                head,
                heuristic: Direction::NONE,
                head_to_beat: head,
                // A first key from here could be too far ahead of the others to compare with them.
                headroom: 0,
                has_ceilings: false,
            };
            ready!(progress.expansion.resume::<false>(index, arrays, &strides, budget));
            progress.early = None;
        }
        Poll::Ready(())
    }

    fn dequeue<const IS_PLAIN: bool>(&mut self) -> Option<usize> {
        let Arrays { keys, settled, queue, .. } = &mut self.arrays;
        let point = queue.pop(|a, b| keys.is_less::<IS_PLAIN>(a, b))?;
        settled.insert(point);
        Some(point)
    }
}

/// Whether a straight line over `rest`, the way left to the goal, might make the key grow by at
/// most `headroom`. No walk is shorter. This sees the way back to the diagonal, which the heuristic
/// ignores.
fn straight_line_fits(rest: Offset, heuristic: Direction, headroom: WideHead) -> bool {
    // The shift rounds down to whole centimetres, so one more is over the longest that would fit.
    let longest = ((headroom + heuristic.progress(rest)) >> HEAD_BITS) + 1;
    rest.square() <= u64::from((longest as i32).max(0) as u32).pow(2)
}
