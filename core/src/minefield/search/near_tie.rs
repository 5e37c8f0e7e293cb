//! Turning the keys of a near tie into ceilings for a more precise search, from the other end.
//!
//! Let a search have gone from `s` to `t`, with the heuristic `h`, and let `f(q)` and `b(q)` be the
//! true lengths of the shortest walks from `s` and from `t` to a point `q`. On a walk within the
//! limit, `b(q) ≤ d − f(q)`. The search has settled every such point, with
//!
//! ```text
//!   key(q) < f(q) − h·(q − s) + rounding
//! ```
//!
//! The search back has the heuristic `−h`, and rounds by less than one unit of a head in all. So
//!
//! ```text
//!   key'(q) < b(q) + h·(q − t) + 1 < (d − h·(t − s) + rounding) − key(q) + 1 ≤ cutoff + 1 − key(q)
//! ```
//!
//! That is the point's *ceiling*. The search back opens a point only with a key under its ceiling, so
//! it keeps to the walks that are nearly the shortest, however many other points lie around them.

use core::task::Poll;

use super::layout::{Arrays, Layout};
use crate::budget::Budget;
use crate::memory::{Arena, NoRoom};
use crate::minefield::exact::Head;
use crate::minefield::index::Filter;
use crate::minefield::point::Packed;

/// How far the work on a near tie has come.
pub(crate) struct NearTie {
    /// That of the search which found it.
    pub(crate) layout: Layout,
    cutoff: Head,
    filter: Filter,
}

impl NearTie {
    pub(crate) fn new(layout: Layout, cutoff: Head) -> Self {
        Self { layout, cutoff, filter: Filter::default() }
    }

    /// Drops the points that were not settled, leaves the others' ceilings as their heads, and gives
    /// their number. `arena` must be as the search left it.
    #[inline(never)]
    pub(crate) fn resume(
        &mut self,
        points: &mut [Packed],
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<usize, NoRoom>> {
        let Arrays { mut keys, settled, .. } =
            self.layout.attach(&mut arena, points.len(), 0).ok_or(NoRoom)?;
        let (over_cutoff, mut kept) = (self.cutoff.wrapping_add(1), self.filter.kept());
        let keep = |point, _| {
            keys.overwrite_head(kept, over_cutoff.wrapping_sub(keys.head(point)));
            kept += usize::from(settled.contains(point));
            settled.contains(point)
        };
        self.filter.resume(points, budget, keep).map(Ok)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::Verdict;
    use crate::minefield::crowd::Density;
    use crate::minefield::exact::Precision;
    use crate::minefield::finding::Finding;
    use crate::minefield::index::Strips;
    use crate::minefield::point::{Centimetres, Point};
    use crate::minefield::search::{Pass, Scope};
    use crate::minefield::testing::{buffer, finish, sorted};

    /// The diagonal of a square with this side is over the limit by 0.000 01 cm.
    const SIDE: u32 = 33_461;
    const LIMIT: Centimetres = Centimetres(47_321);

    /// What the search back opens, of some points on the diagonal and the `others`, in order.
    fn opened_of(on_diagonal: &[Point], others: impl Iterator<Item = Point>) -> Vec<Point> {
        let ends = &[Point::ORIGIN, Point::from_centimetres(SIDE, SIDE)].map(Packed::new);
        let strips = Strips::wide(ends[1].unpack());
        let listed: Vec<_> = on_diagonal.iter().copied().chain(others).collect();
        let (mut points, mut buffer) = (sorted(&listed, strips), buffer());
        let mut pass = Pass::new(Precision::Quick, Scope::WithinLimit, Density::Sparse);
        let finding = finish(|budget| {
            let search = pass.attach(&points, strips, Arena::new(&mut buffer)).unwrap();
            pass.resume(search, ends, LIMIT, budget)
        });
        let Finding::NearTie { cutoff } = finding else { panic!("{finding:?}") };
        let mut near_tie = NearTie::new(pass.layout, cutoff);
        let left = finish(|budget| near_tie.resume(&mut points, Arena::new(&mut buffer), budget));
        let points = &points[..left.unwrap()];

        let mut pass = Pass::new(Precision::Fine, Scope::UnderCeilings, Density::Sparse);
        let finding = finish(|budget| {
            let search = pass.attach(points, strips, Arena::new(&mut buffer)).unwrap();
            pass.resume(search, &[ends[1], ends[0]], LIMIT, budget)
        });
        assert_eq!(finding, Finding::Decided(Verdict::Boom));
        let search = pass.attach(points, strips, Arena::new(&mut buffer)).unwrap();
        let is_opened =
            |i| search.arrays.settled.contains(i) || search.arrays.queue.members().contains(i);
        (0..points.len()).filter(|&i| is_opened(i)).map(|i| points[i].unpack()).collect()
    }

    fn diagonal(spacing: usize) -> Vec<Point> {
        (0..SIDE).step_by(spacing).chain([SIDE]).map(|i| Point::from_centimetres(i, i)).collect()
    }

    #[test]
    fn points_on_walks_that_only_rounding_tells_apart_are_all_opened() {
        assert_eq!(opened_of(&diagonal(35), [].into_iter()), diagonal(35));
    }

    #[test]
    fn a_point_one_centimetre_off_the_shortest_walk_is_not() {
        let beside = (50..SIDE).step_by(100).map(|i| Point::from_centimetres(i, i + 1));
        assert_eq!(opened_of(&diagonal(100), beside), diagonal(100));
    }
}
