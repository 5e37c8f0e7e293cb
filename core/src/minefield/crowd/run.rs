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
//! Heads show that the walk by `r` is under 3 units too long, which is enough off the line. On it, the
//! walk by `p` may yet be the shorter, so `p` offers a key to the next point, `m`, and leaves the rest
//! of the line to that one.

use super::sieve::{STEPS_PER_TEST_OF_KEYS, lowerable};
use crate::bitset::{BLOCK, BitSet};
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::exact::{Head, Strides, stride_fits};
use crate::minefield::index::{Index, STEPS_PER_LOOKUP};
use crate::minefield::point::{Centimetres, Point, Vicinity};

/// The furthest that `r` and `m` may be. Sparser runs make fewer pairs.
const NEAR: Centimetres = Centimetres(16);

/// The most that it takes to look for a run: three blocks, each of their points, and the look-ups.
pub(crate) const MOST_STEPS_PER_RUN: usize =
    3 * (STEPS_PER_TEST_OF_KEYS + 2 * BLOCK) + NEAR.0 as usize * STEPS_PER_LOOKUP;

/// Looks for the run that some strides start in. There must be no heuristic.
pub(crate) struct RunFinder<'s> {
    pub(crate) strides: &'s Strides,
    pub(crate) index: &'s Index<'s>,
    pub(crate) heads: &'s [Head],
    pub(crate) settled: &'s BitSet<'s>,
}

impl RunFinder<'_> {
    /// The point `r`, if the start's block or one beside it holds one.
    #[inline(never)]
    pub(crate) fn behind(&self, budget: &mut Budget) -> Option<Point> {
        let Strides { from, start, head, .. } = *self.strides;
        let (points, heads) = (self.index.points().as_chunks().0, self.heads.as_chunks().0);
        // A tail can hide a unit of a head.
        let head = head.wrapping_add(1);
        for block in [0, -1, 1].map(|side| (from / BLOCK).wrapping_add_signed(side)) {
            let Some(whole) = points.get(block).zip(heads.get(block)) else { continue };
            budget.spend(STEPS_PER_TEST_OF_KEYS);
            // The sieve squares each lead, so it also passes the points that the start leads.
            for other in lowerable(Vicinity::of(start), head, whole, self.settled.block(block)) {
                budget.spend(2);
                let (point, lead) =
                    (self.index.point(other), head.wrapping_sub(self.heads.at(other)));
                let square = point.to(start).square();
                if (1..=NEAR.0.pow(2).into()).contains(&square) && stride_fits(square, 0, lead) {
                    return Some(point);
                }
            }
        }
        None
    }

    /// The index of `m`: the first point in line with the start and the one `behind` it, if it is near.
    #[inline(never)]
    pub(crate) fn ahead(&self, behind: Point, budget: &mut Budget) -> Option<usize> {
        let start = self.strides.start;
        let way = behind.to(start).least_along();
        let offsets = (1..=NEAR.0 as i32).map(|count| way.times(count));
        offsets.take_while(|offset| offset.square() <= NEAR.0.pow(2).into()).find_map(|offset| {
            budget.spend(STEPS_PER_LOOKUP);
            self.index.place_of(start.plus(offset)?)?.ok()
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::memory::Arena;
    use crate::minefield::exact::root;
    use crate::minefield::index::{Indexing, Strips};
    use crate::minefield::point::Packed;
    use crate::minefield::testing::{buffer, crowd_strides, finish, sorted};

    /// The run through (20, 19), where the `first` point is settled with so much `excess` on its walk.
    fn run_among(first: (u32, u32), excess: Head, others: &[(u32, u32)]) -> Option<[Point; 2]> {
        let point = |&(x, y): &(u32, u32)| Point::from_centimetres(x, y);
        let (start, strips) = (point(&(20, 19)), Strips::narrow(point(&(100, 100))));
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
        let behind = finder.behind(budget)?;
        Some([behind, index.point(finder.ahead(behind, budget)?)])
    }

    #[test]
    fn a_run_has_a_tight_point_behind_and_the_nearest_in_line_ahead() {
        let expected = [(16, 17), (22, 20)].map(|(x, y)| Point::from_centimetres(x, y));
        assert_eq!(run_among((16, 17), 0, &[(24, 21), (22, 20), (21, 20)]), Some(expected));
        assert_eq!(run_among((16, 17), 3, &[(22, 20)]), None);
        assert_eq!(run_among((16, 17), 0, &[(21, 20), (36, 27)]), None);
    }
}
