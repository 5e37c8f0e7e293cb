//! A* over the index, at one precision.

use core::hint::select_unpredictable;

use super::heading::Heading;
use super::key::{HEAD_BITS, Head, Keys, Precision, from_head, head_of};
use super::point::{Area, Centimetres, Point};
use super::queue::BlockQueue;
use super::root::MAX_EXCESS;
use super::strips::Index;
use super::{STRIDE, Verdict};
use crate::bitset::BitSet;
use crate::memory::{Arena, Bytes};
use crate::pace::{Halt, Pace};

const LONGEST_STRIDE: Head = (STRIDE.0 as Head) << HEAD_BITS;

/// More than a stride adds to a key: its length, and as much again for leading away from the goal.
const MAX_GROWTH: Head = 2 * LONGEST_STRIDE + 1;

/// The parent of a point that no walk has reached, and of the origin.
pub(super) const NO_PARENT: u16 = u16::MAX;

/// What a root costs at a higher precision, in the steps that pace a hook.
const PRECISE_ROOT_STEPS: usize = 100;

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
pub(super) struct Search<'s> {
    pub(super) index: Index<'s>,
    pub(super) keys: Keys<'s>,
    pub(super) visits: Visits<'s>,
    /// Go on past the limit, for the sake of a route.
    pub(super) is_exploring: bool,
    /// For each point, the one before it on its walk. It may be empty, unless a route is wanted.
    pub(super) parents: &'s mut [u16],
}

impl Search<'_> {
    /// The verdict, or `None` if the walk found is over the limit by no more than rounding could
    /// have added.
    pub(super) fn run(
        mut self,
        limit: Centimetres,
        pace: &mut Pace<'_>,
    ) -> Result<Option<Verdict>, Halt> {
        let (origin, goal) = self.index.corners();
        let corner = self.index.point(goal);
        let diagonal = Point::ORIGIN.to(corner);
        let heading = Heading::toward(diagonal);
        let rounding =
            self.keys.precision.units((MAX_EXCESS * (self.index.len() as u32 - 1)).into());
        // The greatest key that the goal may have, and past which it is certain to be too far.
        let allowance = (i64::from(limit.0) << HEAD_BITS) - heading.progress(diagonal);
        let hopeless = allowance + i64::from(head_of(rounding)) + 2;
        let cutoff = if self.is_exploring { i64::MAX / 2 } else { hopeless };

        self.keys.put(origin, 0);
        self.visits.queue.promote(origin, |_, _| false);
        // The last key settled, without the wrapping.
        let mut reached = 0i64;
        while let Some(point) = self.dequeue() {
            reached += i64::from(self.keys.head(point).wrapping_sub(reached as Head));
            if point == goal {
                let over = self.keys.get(point).wrapping_sub(from_head(allowance as Head));
                return Ok(match reached {
                    _ if reached < allowance => Some(Verdict::Lucky),
                    _ if reached > hopeless || over > rounding => Some(Verdict::Boom),
                    _ => (over == 0).then_some(Verdict::Lucky),
                });
            }
            // The heuristic ignores the way back to the diagonal, but the straight line does not.
            let (spare, rest) = ((cutoff - reached).max(0), self.index.point(point).to(corner));
            let longest_rest = ((spare + heading.progress(rest)) >> HEAD_BITS) + 1;
            if rest.square() <= longest_rest.min(Head::MAX.into()).pow(2) as u64 {
                self.expand(point, heading, spare.min(MAX_GROWTH.into()) as Head, pace)?;
            } else {
                pace.spend(1)?;
            }
        }
        Ok(Some(Verdict::Boom))
    }

    /// Tries each stride from `from` that adds less than `headroom` to its key.
    #[inline]
    fn expand(
        &mut self,
        from: usize,
        heading: Heading,
        headroom: Head,
        pace: &mut Pace<'_>,
    ) -> Result<(), Halt> {
        let Self { index, keys, visits, parents, .. } = self;
        let (centre, key) = (index.point(from), keys.head(from));
        let parent = parents
            .get(from)
            .filter(|&&parent| parent != NO_PARENT)
            .map(|&parent| index.point(parent.into()));
        let mut steps = 0;
        for mut range in index.near(Area::at(centre)) {
            steps += range.len() + 1;
            while let Some(unsettled) = visits.settled.next_absent(&mut range) {
                // Where the parent reaches in one stride, two by way of this point are no shorter.
                if let Some(parent) = parent
                    && index
                        .block_area(unsettled.block())
                        .is_some_and(|area| area.is_covered_from(parent))
                {
                    continue;
                }
                let open = visits.queue.block(unsettled.block());
                for to in unsettled {
                    let offset = centre.to(index.point(to));
                    let (square, progress) = (offset.square(), heading.progress(offset) as Head);
                    let is_open = open.contains(to);
                    let lead = keys.head(to).wrapping_sub(key).wrapping_add(1);
                    let room = select_unpredictable(is_open, lead, headroom);
                    // Most strides improve nothing, and comparing squares shows it without a root.
                    // A point out of reach may wrap the sum, and fails whatever that gives.
                    let longest = room.wrapping_add(progress).clamp(0, LONGEST_STRIDE) as u64;
                    if square > (longest * longest) >> (2 * HEAD_BITS) {
                        continue;
                    }
                    if keys.precision != Precision::Quick {
                        pace.spend(PRECISE_ROOT_STEPS)?;
                    }
                    if keys.offer(from, to, square as u32, progress, is_open) {
                        visits.queue.promote(to, |a, b| keys.is_less(a, b));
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
        let point = self.visits.queue.pop(|a, b| self.keys.is_less(a, b))?;
        self.visits.settled.insert(point);
        Some(point)
    }
}
