//! Sparing most of a point's reach, when the walk to it comes along a straight run of points.
//!
//! On lines of points side by side, every block holds a stride that ties, so no plane rules one out.
//! But let the walk to `p` come by a point `r` just behind it:
//!
//! ```text
//!   r → p → m · · · · · · · · · · · · ·)  )
//!                             r's reach   p's reach
//! ```
//!
//! One stride from `r` is no longer than two by way of `p`. So only the thin crescent that `p` adds to
//! `r`'s reach is left. To a point off the line, the one stride is shorter by at least
//! `1 / (2·16·150·166)` cm, since all three are on the grid. That is 5 units of a head.
//!
//! - With quick keys, `r` must lead `p` by all of the stride between them. Then `r` has already offered
//!   each point in its reach a key that is within rounding of `p`'s offer, and exact if that is.
//! - With precise keys, heads show only that the walk by `r` is under 3 units too long. That is enough
//!   off the line. On it, `search/collinear.rs` has `r` offer a key to `p` alone, so
//!   `p` must offer one to the next point, `m`.

use super::sieve::{STEPS_PER_TEST_OF_KEYS, lowerable};
use crate::bitset::{BLOCK, BitSet, Members};
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::exact::{Head, Precision, Strides, stride_fits};
use crate::minefield::index::Index;
use crate::minefield::point::{Centimetres, Offset, Point, Vicinity};

/// The furthest that `r` and `m` may be, in all and in points of the grid. Sparser runs make few pairs.
const NEAR: Centimetres = Centimetres(16);
const MOST_GRID_POINTS: usize = 4;

/// What it takes to look up one point.
const STEPS_PER_LOOKUP: usize = 20;

/// The most that it takes to look for a run: three blocks, each of their points, and the look-ups.
pub(crate) const MOST_STEPS_PER_RUN: usize =
    3 * (STEPS_PER_TEST_OF_KEYS + 2 * BLOCK) + 2 * MOST_GRID_POINTS * STEPS_PER_LOOKUP;

/// Looks for the run that some strides start in. There must be no heuristic.
pub(crate) struct RunFinder<'s> {
    pub(crate) strides: &'s Strides,
    pub(crate) index: &'s Index<'s>,
    pub(crate) heads: &'s [Head],
    pub(crate) settled: &'s BitSet<'s>,
}

impl RunFinder<'_> {
    /// The point `r`, for quick keys.
    pub(crate) fn behind(&self, budget: &mut Budget) -> Option<Point> {
        let (behind, _) = self.first_tie(Precision::Quick, budget)?;
        Some(self.index.point(behind))
    }

    /// The point `r` and the index of `m`, for precise keys.
    #[inline(never)]
    pub(crate) fn behind_and_ahead(&self, budget: &mut Budget) -> Option<(Point, usize)> {
        let way = self.first_tie(Precision::Fine, budget)?.1.least_along();
        let behind = self.nearest(way.times(-1), budget)?;
        self.tying_stride(behind, Precision::Fine).filter(|_| self.settled.contains(behind))?;
        Some((self.index.point(behind), self.nearest(way, budget)?))
    }

    /// A point that has a [tying stride](Self::tying_stride), in the start's block or one beside it.
    #[inline(never)]
    fn first_tie(&self, precision: Precision, budget: &mut Budget) -> Option<(usize, Offset)> {
        let Strides { from, start, head, .. } = *self.strides;
        let (points, heads) = (self.index.points().as_chunks().0, self.heads.as_chunks().0);
        // The sieve squares each lead, so it also passes the points that the start leads.
        let head = head.wrapping_add(slack(precision));
        for block in [0, -1, 1].map(|side| (from / BLOCK).wrapping_add_signed(side)) {
            let Some((points, heads)) = points.get(block).zip(heads.get(block)) else { continue };
            budget.spend(STEPS_PER_TEST_OF_KEYS);
            for other in
                Members::of_block(block, lowerable(Vicinity::of(start), head, points, heads))
            {
                budget.spend(2);
                if let Some(stride) = self.tying_stride(other, precision) {
                    return Some((other, stride));
                }
            }
        }
        None
    }

    /// The stride to the start from an `other` point that is near and settled, if the start's head
    /// leads by its length. With precise keys it may also be one from the start to a later point.
    fn tying_stride(&self, other: usize, precision: Precision) -> Option<Offset> {
        let is_behind = self.settled.contains(other);
        let sign = if is_behind { -1 } else { 1 };
        let stride = self.strides.start.to(self.index.point(other)).times(sign);
        let lead = self.heads.at(other).wrapping_sub(self.strides.head).wrapping_mul(sign);
        let is_tie = (is_behind || precision != Precision::Quick)
            && (1..=NEAR.0.pow(2).into()).contains(&stride.square())
            && stride_fits(stride.square(), 0, lead.wrapping_add(slack(precision)));
        is_tie.then_some(stride)
    }

    /// The first point that lies a whole number of this `way` from the start, if it is near.
    fn nearest(&self, way: Offset, budget: &mut Budget) -> Option<usize> {
        let offsets = (1..=MOST_GRID_POINTS as i32).map(|count| way.times(count));
        offsets.take_while(|offset| offset.square() <= NEAR.0.pow(2).into()).find_map(|offset| {
            budget.spend(STEPS_PER_LOOKUP);
            self.index.locate(self.strides.start.plus(offset)?)
        })
    }
}

/// How much of a lead a key's tail can hide, in units of a head.
fn slack(precision: Precision) -> Head {
    (precision != Precision::Quick).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::Arena;
    use crate::minefield::exact::root;
    use crate::minefield::index::{Indexing, Strips};
    use crate::minefield::point::Packed;
    use crate::minefield::testing::{buffer, crowd_strides, finish, sorted};

    /// The run through (32, 31), where the `first` point is settled with so much `excess` on its walk.
    fn run_among(first: (u32, u32), excess: Head, others: &[(u32, u32)]) -> Option<[Point; 2]> {
        let point = |&(x, y): &(u32, u32)| Point::from_centimetres(x, y);
        let (start, strips) = (point(&(32, 31)), Strips::narrow(point(&(100, 100))));
        // Points far off fill the blocks.
        let far = (0..BLOCK as u32).map(|y| point(&(100, y)));
        let listed: Vec<_> =
            [first].iter().chain(others).map(point).chain([start]).chain(far).collect();
        let (points, mut buffer) = (sorted(&listed, strips), buffer());
        let mut arena = Arena::new(&mut buffer);
        let mut settled = BitSet::attach(&mut arena, points.len()).unwrap();
        let (mut index, mut indexing) =
            (Index::attach(&points, strips, arena).unwrap(), Indexing::default());
        finish(|budget| index.build(&mut indexing, &[listed[0], start].map(Packed::new), budget));
        let ((first, from), mut heads) = (index.ends(), vec![0; points.len()]);
        settled.clear();
        [first, from].into_iter().for_each(|point| settled.insert(point));
        heads[first] = excess - root::quick(listed[0].to(start).square() as u32) as Head;
        let strides = Strides { from, ..crowd_strides(start, 0) };
        let finder =
            RunFinder { strides: &strides, index: &index, heads: &heads, settled: &settled };
        let budget = &mut Budget::new(Budget::MOST);
        assert_eq!(finder.behind(budget), (excess <= 0).then_some(listed[0]));
        let (behind, ahead) = finder.behind_and_ahead(budget)?;
        Some([behind, index.point(ahead)])
    }

    #[test]
    fn a_run_has_a_tight_point_behind_and_the_nearest_in_line_ahead() {
        let expected = [(28, 29), (34, 32)].map(|(x, y)| Point::from_centimetres(x, y));
        assert_eq!(run_among((28, 29), 0, &[(36, 33), (34, 32), (33, 32)]), Some(expected));
        assert_eq!(run_among((28, 29), 3, &[(34, 32)]), None);
        assert_eq!(run_among((28, 29), 0, &[(33, 32), (42, 36)]), None);
    }
}
