//! Finding the few useful strides from a point in a crowd, which has thousands in reach.
//!
//! A crowd's search spends most of its time in two loops, [`Sieve::hopeful`] over blocks and
//! [`lowerable`] over a block's points. Each is a function of its own, so that its values fit a small
//! chip's registers. Both rely on there being no heuristic, so that a key is a length. They may let a
//! useless stride through, but never stop a useful one.

use core::ops::Range;

use super::circle::Viewpoint;
use super::plane::Plane;
use crate::bitset::{BLOCK, BitSet, Members};
use crate::budget::Budget;
use crate::minefield::STRIDE;
use crate::minefield::exact::{HEAD_BITS, Head, Strides};
use crate::minefield::point::{Packed, Point, Vicinity};

/// What it takes to test a block's plane, its keys, and which of its points are in reach.
pub(crate) const STEPS_PER_PLANE: usize = 2;
pub(super) const STEPS_PER_TEST_OF_KEYS: usize = 13;
const STEPS_PER_TEST_OF_REACH: usize = 10;

/// The most that sieving a block takes.
pub(crate) const MOST_STEPS_PER_BLOCK: usize =
    STEPS_PER_PLANE + STEPS_PER_TEST_OF_KEYS + STEPS_PER_TEST_OF_REACH;

/// So few points are tested sooner one by one than as a whole block.
const FEW: usize = 6;

/// The parts of a search that tell which strides are useful.
pub(crate) struct Sieve<'s> {
    pub(crate) points: &'s [Packed],
    pub(crate) heads: &'s [Head],
    pub(crate) settled: &'s BitSet<'s>,
    pub(crate) open: &'s BitSet<'s>,
    /// One for each whole block, or none.
    pub(crate) planes: &'s [Plane],
}

impl Sieve<'_> {
    /// Of up to [`BLOCK`] `blocks`, those that are not settled, and that no plane or circle rules out.
    /// The point `behind` the start is from a [`RunFinder`](super::RunFinder).
    pub(crate) fn hopeful(
        &self,
        strides: &Strides,
        behind: Option<Point>,
        blocks: Range<usize>,
    ) -> Members {
        let Some(planes) = self.planes.get(blocks.clone()) else {
            return self.settled.select_blocks(blocks.clone(), blocks, |_| true);
        };
        let (start, head_to_beat) = (Viewpoint::at(strides.start), strides.head_to_beat);
        let is_hopeful = move |plane: &Plane| {
            plane.may_lower_a_key(start, head_to_beat) && plane.circle.is_touched_from(start)
        };
        match behind.map(Viewpoint::at) {
            None => select(self.settled, blocks, planes, is_hopeful),
            // A run spares more than a plane does, and sooner, so it goes first.
            Some(behind) => select(self.settled, blocks, planes, move |plane| {
                !plane.circle.is_covered_from(behind) && is_hopeful(plane)
            }),
        }
    }

    /// The points in reach that have either no key, or one that a stride might lower.
    pub(crate) fn useful_ends(
        &self,
        strides: &Strides,
        block: usize,
        budget: &mut Budget,
    ) -> Members {
        let (open, vicinity) = (self.open.block(block), Vicinity::of(strides.start));
        let Some((points, heads)) = self.whole(block) else {
            // The last block is short, and is left to be tested one by one.
            let listed = !(u32::MAX << (self.points.len() % BLOCK));
            return self.settled.absent(block).among(&Members::of_block(block, listed));
        };
        let mut lowerable = || {
            budget.spend(STEPS_PER_TEST_OF_KEYS);
            Members::of_block(block, lowerable(vicinity, strides.head_to_beat, points, heads))
        };
        // Most blocks lie ahead of the front, and behind the end of its reach.
        if open.is_full() {
            return lowerable();
        }
        let unsettled = self.settled.absent(block);
        if unsettled.len() <= FEW {
            return unsettled;
        }
        let keyed = strides.keyed(open);
        let (mut keyed, mut unkeyed) = (unsettled.among(&keyed), unsettled.without(&keyed));
        if !keyed.is_empty() {
            keyed = keyed.among(&lowerable());
        }
        if !unkeyed.is_empty() {
            unkeyed = unkeyed.among(&Members::of_block(block, in_reach(vicinity, points)));
            budget.spend(STEPS_PER_TEST_OF_REACH);
        }
        keyed.with(&unkeyed)
    }

    /// The open points of a block from which a stride might give `end` a key under this `head`.
    pub(crate) fn useful_starts(
        &self,
        end: Point,
        head: Head,
        block: usize,
        budget: &mut Budget,
    ) -> Members {
        let open = self.open.block(block);
        let (Some(plane), Some((points, heads))) = (self.planes.get(block), self.whole(block))
        else {
            return open;
        };
        if open.is_empty() || !plane.circle.is_touched_from(Viewpoint::at(end)) {
            return Members::of_block(block, 0);
        }
        budget.spend(STEPS_PER_TEST_OF_KEYS);
        // The test squares each lead, so it serves in either direction.
        open.among(&Members::of_block(block, lowerable(Vicinity::of(end), head, points, heads)))
    }

    /// A block's points and heads, unless it is the last and is short.
    fn whole(&self, block: usize) -> Option<(&[Packed; BLOCK], &[Head; BLOCK])> {
        self.points.as_chunks().0.get(block).zip(self.heads.as_chunks().0.get(block))
    }
}

#[inline(never)]
fn select(
    settled: &BitSet<'_>,
    blocks: Range<usize>,
    planes: &[Plane],
    test: impl Fn(&Plane) -> bool,
) -> Members {
    settled.select_blocks(blocks, planes, test)
}

/// A bit for each point whose key a stride might lower. A key came by a stride from a point no further
/// on than this start, so it leads by at most a stride, and such a point is in reach too.
#[inline(never)]
pub(super) fn lowerable(
    start: Vicinity,
    head_to_beat: Head,
    points: &[Packed; BLOCK],
    heads: &[Head; BLOCK],
) -> u32 {
    let (points, heads) = (points.as_chunks::<4>().0, heads.as_chunks::<4>().0);
    // At opt-level "z", four calls in a row would go through a register.
    let test = core::convert::identity(
        #[inline(always)]
        |tests: Tests, point, head: Head| {
            let lead = head.wrapping_sub(head_to_beat);
            tests
                .at_most(start.square_to(point), (i64::from(lead).pow(2) >> (2 * HEAD_BITS)) as u32)
        },
    );
    // Four at a time, since a build for size unrolls no loop itself.
    let fours = points.iter().zip(heads);
    let tests = fours.fold(Tests::default(), |tests, (&[p, q, r, s], &[a, b, c, d])| {
        test(test(test(test(tests, p, a), q, b), r, c), s, d)
    });
    tests.passed()
}

/// A bit for each point that may be in reach.
#[inline(never)]
fn in_reach(start: Vicinity, points: &[Packed; BLOCK]) -> u32 {
    let test = |tests: Tests, &point| tests.at_most(start.square_to(point), STRIDE.0.pow(2));
    points.iter().fold(Tests::default(), test).passed()
}

/// The outcomes of a block's comparisons, gathered with no branch. Each is the sign of a difference,
/// which is shifted in.
#[derive(Clone, Copy, Default)]
struct Tests(u32);

impl Tests {
    /// For two numbers under 2³¹.
    fn at_most(self, value: u32, limit: u32) -> Self {
        Self(self.0 << 1 | limit.wrapping_sub(value) >> 31)
    }

    /// A bit for each, the first at the bottom.
    fn passed(self) -> u32 {
        !self.0.reverse_bits()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::exact::root;

    #[test]
    fn a_key_that_is_too_high_by_the_least_amount_is_found() {
        let (start, head) = (Point::from_centimetres(4090, 200), Head::MAX - 5);
        let vicinity = Vicinity::of(start);
        for end in (3930..4250).flat_map(|x| (40..360).map(move |y| Point::from_centimetres(x, y)))
        {
            let (stride, points) = (start.to(end), [Packed::new(end); BLOCK]);
            assert_eq!(in_reach(vicinity, &points) != 0, stride.is_stride(), "{end:?}");
            if stride.is_stride() && end != start {
                let key = head.wrapping_add(root::quick(stride.square() as u32) as Head);
                let heads = core::array::from_fn(|i| key.wrapping_add(if i == 6 { 1 } else { -2 }));
                assert_eq!(lowerable(vicinity, head + 1, &points, &heads), 1 << 6, "{end:?}");
            }
        }
    }
}
