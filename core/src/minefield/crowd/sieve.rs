//! Finding the few useful strides from a point in a crowd, which has thousands in reach.
//!
//! A crowd's search spends most of its time in [`Sieve::hopeful`]'s loop over blocks, and in the loops
//! over a block's points at the end of this file. Each is a function of its own, so that its values fit a
//! small chip's registers. All rely on there being no heuristic, so that a key is a length. They may let
//! a useless stride through, but never stop a useful one.

use core::ops::Range;

use super::circle::Viewpoint;
use super::corridor::Corridor;
use super::lane::Lane;
use super::plane::Plane;
use crate::bitset::{BLOCK, BitSet, Members};
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::STRIDE;
use crate::minefield::exact::{HEAD_BITS, Head, Strides};
use crate::minefield::point::{Centimetres, Packed, Point, Vicinity};

/// What it takes to test a block's plane, its keys, and the places of its points.
pub(crate) const STEPS_PER_PLANE: usize = 2;
pub(super) const STEPS_PER_TEST_OF_KEYS: usize = 13;
const STEPS_PER_TEST_OF_PLACES: usize = 10;

/// The most that sieving a block takes, in a corridor and then outside it.
pub(crate) const MOST_STEPS_PER_BLOCK: usize =
    STEPS_PER_PLANE + STEPS_PER_TEST_OF_KEYS + 2 * STEPS_PER_TEST_OF_PLACES;

/// Each of those may also test an unsettled end alone.
pub(crate) const MOST_STEPS_PER_SIEVED_END: usize = 2;

/// So few points are tested sooner one by one than as a whole block.
pub(super) const FEW: usize = 12;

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
    /// Of up to [`BLOCK`] `blocks`, those that are not settled, and that no plane, circle or
    /// `corridor` rules out.
    pub(crate) fn hopeful(
        &self,
        strides: &Strides,
        corridor: Option<&Corridor>,
        blocks: Range<usize>,
        budget: &mut Budget,
    ) -> Members {
        budget.spend(STEPS_PER_PLANE * blocks.len());
        let Some(planes) = self.planes.get(blocks.clone()) else {
            return self.settled.select_blocks(blocks.clone(), blocks, |_, _| true);
        };
        let (start, head_to_beat) = (Viewpoint::at(strides.start), strides.head_to_beat);
        let is_hopeful = move |plane: &Plane| {
            plane.may_lower_a_key(start, head_to_beat) && plane.circle.is_touched_from(start)
        };
        let Some(corridor) = corridor else {
            return select(self.settled, blocks, planes, is_hopeful);
        };
        // A corridor spares more than a plane does, and sooner.
        let [met, beyond] = corridor.met_and_beyond(self.settled, blocks, planes);
        let beyond = beyond.retain(|block| self.planes.get(block).is_none_or(is_hopeful));
        match met.is_empty() {
            true => beyond,
            false => beyond.with(&self.useful_in(&corridor.lane, strides, met, budget)),
        }
    }

    /// Those of the `blocks` that may have a useful end in the `lane`.
    #[inline(never)]
    #[expect(clippy::needless_pass_by_value, reason = "a reference would keep them in memory")]
    fn useful_in(
        &self,
        lane: &Lane,
        strides: &Strides,
        blocks: Members,
        budget: &mut Budget,
    ) -> Members {
        let (start, head_to_beat) = (Vicinity::of(strides.start), strides.head_to_beat);
        let mut steps = 0;
        let useful = blocks.retain(|block| {
            let (Some((points, heads)), open) = (self.whole(block), self.open.block(block)) else {
                return true;
            };
            steps += STEPS_PER_TEST_OF_PLACES;
            let mut ends = Members::of_block(0, in_lane(*lane, points));
            if !open.is_full() {
                ends = ends.among(&self.settled.absent(block));
                if !ends.without(&open).is_empty() {
                    return true;
                }
            }
            ends.any(|end| {
                steps += 1;
                start.square_to(points.at(end % BLOCK))
                    <= longest_square(heads.at(end % BLOCK), head_to_beat)
            })
        });
        budget.spend(steps);
        useful
    }

    /// The points of a block in `range` that are in reach, and have either no key or one that a stride
    /// might lower.
    pub(crate) fn useful_ends(
        &self,
        strides: &Strides,
        block: usize,
        range: &Range<usize>,
        budget: &mut Budget,
    ) -> Members {
        let (open, vicinity) = (self.open.block(block), Vicinity::of(strides.start));
        let Some((points, heads)) = self.whole(block) else {
            // The last block is short, and is left to be tested one by one.
            return self.settled.absent(block).within(range);
        };
        let lowerable = |among: Members, budget: &mut Budget| {
            budget.spend(STEPS_PER_TEST_OF_KEYS);
            lowerable(vicinity, strides.head_to_beat, (points, heads), among)
        };
        if open.is_full() {
            return lowerable(open.within(range), budget);
        }
        let (ends, keyed) = (self.settled.absent(block).within(range), strides.keyed(open));
        let (mut with_key, mut without) = (ends.among(&keyed), ends.without(&keyed));
        if with_key.len() > FEW {
            with_key = lowerable(with_key, budget);
        }
        if !without.is_empty() && without.len() > FEW {
            budget.spend(STEPS_PER_TEST_OF_PLACES);
            without = without.masked(in_reach(vicinity, STRIDE, points));
        }
        let ends = with_key.with(&without);
        let mut tested = 0;
        let useful = ends.retain(|end| {
            tested += 1;
            let lowering = longest_square(heads.at(end % BLOCK), strides.head_to_beat);
            let longest = if keyed.contains(end) { lowering } else { STRIDE.0.pow(2) };
            vicinity.square_to(points.at(end % BLOCK)) <= longest
        });
        budget.spend(tested);
        useful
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
        let (Some(plane), Some(whole)) = (self.planes.get(block), self.whole(block)) else {
            return open;
        };
        if open.is_empty() || !plane.circle.is_touched_from(Viewpoint::at(end)) {
            return Members::of_block(block, 0);
        }
        budget.spend(STEPS_PER_TEST_OF_KEYS);
        // The test squares each lead, so it serves in either direction.
        lowerable(Vicinity::of(end), head, whole, open)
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
    settled.select_blocks(blocks, planes, |_, plane| test(plane))
}

/// The square of the longest stride that might lower a key with this `head`.
#[inline(always)]
fn longest_square(head: Head, head_to_beat: Head) -> u32 {
    (i64::from(head.wrapping_sub(head_to_beat)).pow(2) >> (2 * HEAD_BITS)) as u32
}

/// Of some `ends` in a block, those whose key a stride might lower. A key came by a stride from a point
/// no further on than this start, so it leads by at most a stride, and such a point is in reach too.
#[inline(never)]
pub(super) fn lowerable(
    start: Vicinity,
    head_to_beat: Head,
    (points, heads): (&[Packed; BLOCK], &[Head; BLOCK]),
    ends: Members,
) -> Members {
    if ends.is_empty() {
        return ends;
    }
    let test = |tests: Tests, point, head| {
        tests.at_most(start.square_to(point), longest_square(head, head_to_beat))
    };
    // Four at a time, since a build for size unrolls no loop itself.
    let fours = ends.places().start / 4..ends.places().end.div_ceil(4);
    let (points, heads) =
        (points.as_chunks().0.part(fours.clone()), heads.as_chunks().0.part(fours.clone()));
    let tests =
        points.iter().zip(heads).fold(Tests::default(), |tests, (&[p, q, r, s], &[a, b, c, d])| {
            test(test(test(test(tests, p, a), q, b), r, c), s, d)
        });
    ends.masked(tests.passed_before(4 * fours.end))
}

/// A bit for each point that may be within `reach`, which is under 20 m.
#[inline(never)]
pub(super) fn in_reach(start: Vicinity, reach: Centimetres, points: &[Packed; BLOCK]) -> u32 {
    let test = |tests: Tests, point| tests.at_most(start.square_to(point), reach.0.pow(2));
    let four = |tests, &[a, b, c, d]: &[Packed; 4]| test(test(test(test(tests, a), b), c), d);
    points.as_chunks().0.iter().fold(Tests::default(), four).passed_before(BLOCK)
}

/// A bit for each point that may be in a lane. A test is so short that a loop would add a fifth.
#[inline(always)]
fn in_lane(lane: Lane, points: &[Packed; BLOCK]) -> u32 {
    let eight = |tests, first: usize| {
        let test = |tests: Tests, i| tests.at_most(lane.across(points.at(first + i)), lane.width);
        test(test(test(test(test(test(test(test(tests, 0), 1), 2), 3), 4), 5), 6), 7)
    };
    eight(eight(eight(eight(Tests::default(), 0), 8), 16), 24).passed_before(BLOCK)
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

    /// A bit for each, the last just under the bit `end`. The other bits mean nothing.
    fn passed_before(self, end: usize) -> u32 {
        (!self.0).reverse_bits().rotate_left(end as u32)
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
            assert_eq!(in_reach(vicinity, STRIDE, &points) != 0, stride.is_stride(), "{end:?}");
            if stride.is_stride() && end != start {
                let key = head.wrapping_add(root::quick(stride.square() as u32) as Head);
                let heads = core::array::from_fn(|i| key.wrapping_add(if i == 6 { 1 } else { -2 }));
                for (ends, found) in
                    [(u32::MAX, Some(38)), (0x0F60, Some(38)), (0x0FA0, None), (0, None)]
                {
                    let mut ends = lowerable(
                        vicinity,
                        head + 1,
                        (&points, &heads),
                        Members::of_block(1, ends),
                    );
                    assert_eq!((ends.next(), ends.next()), (found, None), "{end:?}");
                }
            }
        }
    }
}
