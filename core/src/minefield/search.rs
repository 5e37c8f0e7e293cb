//! A* over the index, at one precision.

use super::key::{COARSE_BITS, Coarse, Keys};
use super::point::{Centimetres, Offset, Point};
use super::queue::BlockQueue;
use super::root::MAX_EXCESS;
use super::strips::Index;
use super::{STRIDE, Verdict};
use crate::bitset::BitSet;
use crate::memory::{Arena, Bytes};
use crate::pace::{Halt, Pace};

/// More than a stride adds to a key: its length, and as much again for leading away from the goal.
const MAX_GROWTH: Coarse = (2 * STRIDE.0 as Coarse + 1) << COARSE_BITS;

/// The heuristic: progress along the diagonal. It is linear, so it is exact in fixed point and
/// needs no root, and it is consistent because its gradient is rounded to at most 1.
#[derive(Clone, Copy)]
struct Heading {
    x: Coarse,
    y: Coarse,
}

impl Heading {
    fn toward(goal: Offset) -> Self {
        const EXTRA_BITS: u32 = 10;
        let length = (goal.square() << (2 * EXTRA_BITS)).isqrt() + 1;
        let share = |side: i32| ((side as u64) << (COARSE_BITS + EXTRA_BITS)).checked_div(length);
        Self { x: share(goal.x).unwrap_or(0) as Coarse, y: share(goal.y).unwrap_or(0) as Coarse }
    }

    #[inline]
    fn progress(self, offset: Offset) -> i64 {
        i64::from(self.x) * i64::from(offset.x) + i64::from(self.y) * i64::from(offset.y)
    }
}

/// The points that a search has met.
pub(super) struct Visits<'w> {
    /// Points whose key is final, or that the search is to leave out.
    pub(super) settled: BitSet<'w>,
    queue: BlockQueue<'w>,
}

impl<'w> Visits<'w> {
    pub(super) const fn size(points: usize) -> Bytes {
        BitSet::size(points).plus(BlockQueue::size(points))
    }

    pub(super) fn new(arena: &mut Arena<'w>, points: usize) -> Option<Self> {
        Some(Self { settled: BitSet::new(arena, points)?, queue: BlockQueue::new(arena, points)? })
    }
}

/// One pass. A point's key is the length walked to it, less the progress made.
pub(super) struct Search<'s, K> {
    pub(super) index: Index<'s>,
    pub(super) keys: K,
    pub(super) visits: Visits<'s>,
    /// For each point, the one before it on its walk. It is empty unless a route is wanted, and
    /// then the search goes on past the limit.
    pub(super) parents: &'s mut [u16],
}

impl<K: Keys> Search<'_, K> {
    /// The verdict, or `None` if the walk found is over the limit by no more than rounding could
    /// have added.
    pub(super) fn run(
        mut self,
        limit: Centimetres,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Verdict>, Halt> {
        let (origin, goal) = self.index.corners();
        let diagonal = Point::ORIGIN.to(self.index.point(goal));
        let heading = Heading::toward(diagonal);
        let rounding = self.keys.units(MAX_EXCESS * (self.index.len() as u32 - 1));
        // The greatest key that the goal may have, and past which it is certain to be too far.
        let allowance = (i64::from(limit.0) << COARSE_BITS) - heading.progress(diagonal);
        let hopeless = allowance + i64::from(K::coarse(rounding)) + 2;
        let cutoff = if self.parents.is_empty() { hopeless } else { i64::MAX };

        self.keys.put(origin, K::widen(0));
        self.visits.queue.promote(origin, |_, _| false);
        // The last key settled, without the wrapping.
        let mut reached = 0i64;
        while let Some(point) = self.dequeue() {
            let key = self.keys.get(point);
            reached += i64::from(K::coarse(key).wrapping_sub(reached as Coarse));
            if point == goal {
                let over = key - K::widen(allowance as Coarse);
                return Ok(match reached {
                    _ if reached < allowance => Some(Verdict::Lucky),
                    _ if reached > hopeless || K::is_less(rounding, over) => Some(Verdict::Boom),
                    _ => (over == K::widen(0)).then_some(Verdict::Lucky),
                });
            }
            let headroom = (cutoff - reached).clamp(0, MAX_GROWTH.into()) as Coarse;
            self.expand(point, heading, headroom, pace)?;
        }
        Ok(Some(Verdict::Boom))
    }

    /// Tries each stride from `from` that adds less than `headroom` to its key.
    #[inline]
    fn expand(
        &mut self,
        from: usize,
        heading: Heading,
        headroom: Coarse,
        pace: &mut Pace<'_>,
    ) -> Result<(), Halt> {
        let Self { index, keys, visits, parents } = self;
        let (centre, key) = (index.point(from), keys.get(from));
        let mut steps = 0;
        for mut range in index.near(centre) {
            steps += range.len() + 1;
            while let Some(unsettled) = visits.settled.next_absent(&mut range) {
                for to in unsettled {
                    let offset = centre.to(index.point(to));
                    let Some(square) = offset.stride_square() else { continue };
                    let progress = heading.progress(offset) as Coarse;
                    let is_open = visits.queue.contains(to);
                    let room = if is_open { K::coarse(keys.get(to) - key) + 1 } else { headroom };
                    // Most strides improve nothing, and comparing squares shows it without a root.
                    let longest = (room + progress).max(0) as u64;
                    if longest * longest < u64::from(square) << (2 * COARSE_BITS) {
                        continue;
                    }
                    if K::STRIDE_STEPS > 0 {
                        pace.spend(K::STRIDE_STEPS)?;
                    }
                    let improved = key + keys.stride(square) - K::widen(progress);
                    if !is_open || K::is_less(improved, keys.get(to)) {
                        keys.put(to, improved);
                        visits.queue.promote(to, |a, b| K::is_less(keys.get(a), keys.get(b)));
                        if let Some(parent) = parents.get_mut(to) {
                            *parent = from as u16;
                        }
                    }
                }
            }
        }
        pace.spend(steps)
    }

    #[inline]
    fn dequeue(&mut self) -> Option<usize> {
        let point = self.visits.queue.pop(|a, b| K::is_less(self.keys.get(a), self.keys.get(b)))?;
        self.visits.settled.insert(point);
        Some(point)
    }
}
