//! Finding the few points that a near tie depends on.
//!
//! The quick search has settled every key under the cutoff. A point's *detour* is how much longer
//! the shortest walk through it is than the shortest of all, in rounded lengths. A stride adds to
//! the detour what it offers over the key that its end already has, which is never negative. So
//! Dijkstra's algorithm from the goal finds the detours (these are Johnson's *reduced costs*). It
//! stops at the most that rounding could hide, and a walk within the limit uses no other point.

use core::task::{Poll, ready};

use super::astar::{STEPS_PER_POP, Search};
use super::expand::STEPS_PER_OFFER;
use super::layout::Arrays;
use super::pass::{Pass, Scope};
use crate::bitset::BLOCK;
use crate::budget::Budget;
use crate::memory::{Arena, NoRoom, Slots};
use crate::minefield::crowd::Density;
use crate::minefield::exact::{Direction, Head, Precision, stride_fits};
use crate::minefield::index::{Filter, ScanPosition, Strips};
use crate::minefield::point::{Area, Packed};

/// How far the work on a near tie has come.
pub(crate) struct NearTie {
    pass: Pass,
    /// The longest detour that may be within the limit, in units of a head.
    allowed: u16,
    is_started: bool,
    /// A point whose strides have not all been relaxed.
    unfinished: Option<(usize, ScanPosition)>,
    /// It moves the points, after which the index is of no use.
    filter: Option<Filter>,
}

impl NearTie {
    /// For a [`Finding::NearTie`](crate::minefield::finding::Finding::NearTie), whose `margin` is at
    /// least 1. A detour as long as that reaches the cutoff.
    pub(crate) fn new(margin: u16, density: Density) -> Self {
        Self {
            pass: Pass::new(Precision::Quick, Scope::Backward, density),
            allowed: margin - 1,
            is_started: false,
            unfinished: None,
            filter: None,
        }
    }

    /// Drops the points that are on no nearly shortest walk, and gives the number left. `arena`
    /// must be as the quick search left it.
    #[inline(never)]
    pub(crate) fn resume(
        &mut self,
        points: &mut [Packed],
        strips: Strips,
        ends: &[Packed; 2],
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<usize, NoRoom>> {
        if self.filter.is_none() {
            let mut search = self.pass.attach(points, strips, arena.reborrow()).ok_or(NoRoom)?;
            ready!(self.pass.prepare(&mut search, ends, budget));
            let outcome = self.find_detours(&mut search, budget);
            self.pass.heap_len = search.arrays.queue.heap_len();
            ready!(outcome);
        }
        let detours = self.pass.layout.attach(&mut arena, points.len(), 0).ok_or(NoRoom)?.labels;
        let filter = self.filter.get_or_insert_default();
        filter.resume(points, budget, |point, _| detours.at(point) <= self.allowed).map(Ok)
    }

    /// Leaves the detours as the labels. Here the set that was `settled` holds the points to pass
    /// over: those that the quick search did not settle, and those whose detour is final.
    fn find_detours(&mut self, search: &mut Search<'_>, budget: &mut Budget) -> Poll<()> {
        let Search { index, arrays } = search;
        let Arrays { keys, settled: passed_over, queue, labels: detours, .. } = arrays;
        let goal = index.ends().1;
        let heuristic = Direction::of(index.diagonal());
        if !core::mem::replace(&mut self.is_started, true) {
            passed_over.invert();
            queue.clear();
            detours.set(goal, 0);
            self.unfinished = Some((goal, ScanPosition::default()));
        }
        while let Some((to, scan)) = self.unfinished {
            passed_over.insert(to);
            let (end, detour) = (index.point(to), Head::from(detours.at(to)));
            // A key that grows to this at `to` has made no detour.
            let on_course = keys.head(to).wrapping_sub(detour);
            for (strip, mut range) in index.near(Area::at(end), scan) {
                while let Some(candidates) = passed_over.next_absent(&mut range) {
                    for from in candidates {
                        let stride = index.point(from).to(end);
                        let (square, progress) = (stride.square(), heuristic.along(stride));
                        let wanted = Head::from(detours.at(from).min(self.allowed + 1)) - 1;
                        let growth = on_course.wrapping_sub(keys.head(from)).wrapping_add(wanted);
                        if !stride_fits(square, progress, growth) {
                            continue;
                        }
                        budget.spend(STEPS_PER_OFFER);
                        let offered = keys.head_after_stride(from, square as u32, progress);
                        // An offer under the key was never made, so `from` is known to be useless.
                        let offered = offered.wrapping_sub(on_course);
                        if (detour..=wanted).contains(&offered) {
                            detours.set(from, offered as u16);
                            queue.insert_or_decrease(from, |a, b| detours.at(a) < detours.at(b));
                        }
                    }
                    budget.spend(BLOCK);
                    if budget.check().is_pending() {
                        self.unfinished = Some((to, ScanPosition { strip, index: range.start }));
                        return Poll::Pending;
                    }
                }
            }
            let next = queue.pop(|a, b| detours.at(a) < detours.at(b));
            self.unfinished = next.map(|point| (point, ScanPosition::default()));
            budget.spend(STEPS_PER_POP + index.steps_per_scan());
            ready!(budget.check());
        }
        Poll::Ready(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::finding::Finding;
    use crate::minefield::point::{Centimetres, Point};
    use crate::minefield::testing::{buffer, finish, sorted};

    /// The diagonal of a square with this side is over the limit by 0.000 01 cm.
    const SIDE: u32 = 33_461;
    const LIMIT: Centimetres = Centimetres(47_321);

    /// What is left of some points on the diagonal, and the `others`, in order.
    fn left_of(on_diagonal: &[Point], others: impl Iterator<Item = Point>) -> Vec<Point> {
        let ends = &[Point::ORIGIN, Point::from_centimetres(SIDE, SIDE)].map(Packed::new);
        let strips = Strips::wide(ends[1].unpack());
        let listed: Vec<_> = on_diagonal.iter().copied().chain(others).collect();
        let (mut points, mut buffer) = (sorted(&listed, strips), buffer());
        let mut pass = Pass::new(Precision::Quick, Scope::WithinLimit, Density::Sparse);
        let finding = finish(|budget| {
            let search = pass.attach(&points, strips, Arena::new(&mut buffer)).unwrap();
            pass.resume(search, ends, LIMIT, budget)
        });
        let Finding::NearTie { margin } = finding else { panic!("{finding:?}") };
        let mut near_tie = NearTie::new(margin, Density::Sparse);
        let left = finish(|budget| {
            near_tie.resume(&mut points, strips, ends, Arena::new(&mut buffer), budget)
        });
        points[..left.unwrap()].iter().map(|point| point.unpack()).collect()
    }

    fn diagonal(spacing: usize) -> Vec<Point> {
        (0..SIDE).step_by(spacing).chain([SIDE]).map(|i| Point::from_centimetres(i, i)).collect()
    }

    #[test]
    fn points_on_walks_that_only_rounding_tells_apart_all_stay() {
        assert_eq!(left_of(&diagonal(35), [].into_iter()), diagonal(35));
    }

    #[test]
    fn a_point_one_centimetre_off_the_shortest_walk_goes() {
        let beside = (50..SIDE).step_by(100).map(|i| Point::from_centimetres(i, i + 1));
        assert_eq!(left_of(&diagonal(100), beside), diagonal(100));
    }
}
