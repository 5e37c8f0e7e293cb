//! Finding the few useful strides from a point in a crowd, which has thousands in reach.
//!
//! A crowd's search spends most of its time in two loops, [`skip_hopeless`] over blocks and
//! [`test_each`] over a block's points. Each is a function of its own, so that its values fit a small
//! chip's registers. Both may let a useless stride through, but never stop a useful one.

use core::ops::Range;

use super::plane::Plane;
use crate::bitset::{BLOCK, BitSet, Members, block_span};
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::STRIDE;
use crate::minefield::exact::{HEAD_BITS, Head, Strides};
use crate::minefield::point::Packed;

/// What it takes to test a block's plane, and to test its points.
const STEPS_PER_PLANE: usize = 2;
const STEPS_PER_BLOCK: usize = 20;

/// Just over the square of any stride, and round enough to fit in an instruction.
const OUT_OF_REACH: i32 = (STRIDE.0.pow(2) + 1).next_multiple_of(128) as i32;

/// The parts of a quick search that tell which strides are useful.
pub(crate) struct Sieve<'s> {
    pub(crate) points: &'s [Packed],
    pub(crate) heads: &'s [Head],
    pub(crate) settled: &'s BitSet<'s>,
    pub(crate) open: &'s BitSet<'s>,
    pub(crate) planes: &'s [Plane],
}

impl Sieve<'_> {
    /// Cuts `range` through its first block with useful strides, and returns their ends, from
    /// anywhere in that block. If the budget runs out first, it stops early and returns no ends.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(crate) fn next_ends(
        &self,
        strides: &Strides,
        range: &mut Range<usize>,
        budget: &mut Budget,
    ) -> Option<Members> {
        let end = range.end.div_ceil(BLOCK);
        let mut planes = self.planes.get(range.start / BLOCK..end)?;
        loop {
            let rest = skip_hopeless(strides, planes);
            budget.spend(STEPS_PER_PLANE * (planes.len() - rest.len() + 1));
            let (block, plane);
            (block, (plane, planes)) = (end - rest.len(), rest.split_first()?);
            if plane.area().is_touched_from(strides.start) {
                let ends = self.useful_ends(strides, block);
                budget.spend(STEPS_PER_BLOCK);
                if !ends.is_empty() || budget.check().is_pending() {
                    range.start = (block + 1) * BLOCK;
                    return Some(ends);
                }
            }
        }
    }

    /// The points in reach that have either no key, or one that a stride might lower.
    fn useful_ends(&self, strides: &Strides, block: usize) -> Members {
        let span = block_span(block, self.points.len());
        let unused_bits = span.end.wrapping_neg() % BLOCK;
        let members = |bits: u32| Members::of_block(block, bits >> unused_bits);
        let (in_reach, no_lower) =
            test_each(strides, self.points.part(span.clone()), self.heads.part(span));
        let needless = self.open.block(block).among(&members(no_lower));
        self.settled.absent(block).among(&members(in_reach)).without(&needless)
    }
}

/// The `planes` from the first that does not rule out its block.
#[inline(never)]
fn skip_hopeless<'p>(strides: &Strides, mut planes: &'p [Plane]) -> &'p [Plane] {
    while let [plane, rest @ ..] = planes
        && !plane.may_lower_a_key(strides)
    {
        planes = rest;
    }
    planes
}

/// A bit for each point that may be in reach, and one for each whose key a stride cannot lower. Each
/// test shifts the sign of a difference in at the top, so the loop has no branch.
#[inline(never)]
fn test_each(strides: &Strides, points: &[Packed], heads: &[Head]) -> (u32, u32) {
    let push_sign = |bits: u32, difference: i32| bits >> 1 | (difference & i32::MIN) as u32;
    // A key is lowered by at least 1, so a stride that only ties is of no use.
    let (start, head_to_beat) = (Packed::new(strides.start), strides.head.wrapping_add(1));
    points.iter().zip(heads).fold((0, 0), |(in_reach, no_lower), (&point, &head)| {
        let stride = start.to_nearby(point);
        let square = stride.x * stride.x + stride.y * stride.y;
        // How much longer the walk to the point is than the walk to the start.
        let lead = head.wrapping_sub(head_to_beat).wrapping_add(strides.heuristic.along(stride));
        let lead_squared = (i64::from(lead).pow(2) >> (2 * HEAD_BITS)) as i32;
        let over_reach = square - OUT_OF_REACH;
        (push_sign(in_reach, over_reach), push_sign(no_lower, lead_squared - square))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::exact::{Direction, root};
    use crate::minefield::point::{Offset, Point};

    #[test]
    fn a_key_that_is_too_high_by_the_least_amount_is_found() {
        let (start, head) = (Point::from_centimetres(4090, 200), Head::MAX - 5);
        let heuristic = Direction::of(Offset { x: 700, y: 200 });
        let strides = Strides { from: 0, start, head, heuristic, headroom: 0 };
        for end in (3930..4250).flat_map(|x| (40..360).map(move |y| Point::from_centimetres(x, y)))
        {
            let (stride, points) = (start.to(end), [Packed::new(end); 2]);
            if !stride.is_stride() {
                let (in_reach, _) = test_each(&strides, &points, &[0, 0]);
                assert!(in_reach == 0 || stride.square() < OUT_OF_REACH as u64, "{end:?}");
                continue;
            }
            let growth = root::quick(stride.square() as u32) as Head - heuristic.along(stride);
            let heads = [1, -2].map(|excess| head.wrapping_add(growth + excess));
            let (in_reach, no_lower) = test_each(&strides, &points, &heads);
            assert_eq!(in_reach >> 30, 0b11, "{end:?}");
            assert!(no_lower >> 30 == 0b10 || end == start && no_lower == 0, "{end:?}");
        }
    }
}
