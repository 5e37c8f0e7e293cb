//! One search at one precision, from laying out its memory to what it finds.

use core::task::{Poll, ready};

use super::astar::{NO_PARENT, Scope, Search, SearchProgress};
use super::layout::{Arrays, Layout};
use crate::budget::Budget;
use crate::memory::{Arena, Slots};
use crate::minefield::IS_SIZE_OPTIMIZED;
use crate::minefield::crowd::{Density, Plane, is_in_sample};
use crate::minefield::exact::Precision;
use crate::minefield::finding::Finding;
use crate::minefield::index::{Index, Indexing, Strips};
use crate::minefield::point::{Centimetres, Packed};

/// How far a pass has come.
pub(crate) struct Pass {
    pub(crate) layout: Layout,
    pub(crate) scope: Scope,
    heap_len: usize,
    parents_cleared: usize,
    planes_laid: usize,
    sampled: usize,
    indexing: Indexing,
    search: Option<SearchProgress>,
}

impl Pass {
    pub(crate) fn new(precision: Precision, scope: Scope, density: Density) -> Self {
        let has_parents = scope == Scope::Unlimited;
        let is_sieved = !IS_SIZE_OPTIMIZED && density == Density::Sieved;
        let has_planes = is_sieved && scope != Scope::Sample;
        Self {
            layout: Layout { precision, is_sieved, has_parents, has_planes },
            scope,
            heap_len: 0,
            parents_cleared: 0,
            planes_laid: 0,
            sampled: 0,
            indexing: Indexing::default(),
            search: None,
        }
    }

    /// A limit that the walk is within, once a sieved search has found one.
    pub(crate) fn limit_met(&self) -> Option<Centimetres> {
        self.search.as_ref().filter(|_| self.layout.is_sieved).map(SearchProgress::last_key)
    }

    /// Finds the search in `arena`, which starts after the points.
    pub(crate) fn attach<'w>(
        &self,
        points: &'w [Packed],
        strips: Strips,
        mut arena: Arena<'w>,
    ) -> Option<Search<'w>> {
        let arrays = self.layout.attach(&mut arena, points.len(), self.heap_len)?;
        Some(Search { arrays, index: Index::attach(points, strips, arena)? })
    }

    /// Kept apart so that its locals are not on the stack during the other stages.
    #[inline(never)]
    pub(crate) fn resume(
        &mut self,
        mut search: Search<'_>,
        ends: &[Packed; 2],
        limit: Centimetres,
        budget: &mut Budget,
    ) -> Poll<Finding> {
        let progress = match &mut self.search {
            Some(progress) => progress,
            None => {
                ready!(self.prepare(&mut search, ends, budget));
                if self.sampled == 0 {
                    search.arrays.settled.clear();
                }
                let to_sample = if self.scope == Scope::Sample && !IS_SIZE_OPTIMIZED {
                    search.index.len()
                } else {
                    0
                };
                ready!(budget.pass::<1>(&mut self.sampled, to_sample, |chunk| {
                    let left_out = chunk.filter(|&i| !is_in_sample(search.index.points(), i));
                    left_out.for_each(|point| search.arrays.settled.insert(point));
                }));
                self.search.insert(search.start())
            }
        };
        let finding = match !IS_SIZE_OPTIMIZED && search.is_plain() {
            true => search.resume::<true>(progress, limit, self.scope, budget),
            false => search.resume::<false>(progress, limit, self.scope, budget),
        };
        self.heap_len = search.arrays.queue.heap_len();
        finding
    }

    /// Fills the parents, the planes and the index.
    #[inline(never)]
    fn prepare(
        &mut self,
        search: &mut Search<'_>,
        ends: &[Packed; 2],
        budget: &mut Budget,
    ) -> Poll<()> {
        let Search { index, arrays: Arrays { parents, planes, .. } } = search;
        ready!(budget.pass::<1>(&mut self.parents_cleared, parents.len(), |chunk| {
            parents.part_mut(chunk).fill(NO_PARENT);
        }));
        if !IS_SIZE_OPTIMIZED {
            ready!(budget.pass::<64>(&mut self.planes_laid, planes.len(), |blocks| {
                let points = index.points().as_chunks().0.part(blocks.clone());
                blocks
                    .zip(points)
                    .for_each(|(block, points)| planes.set(block, Plane::over(points)));
            }));
        }
        index.build(&mut self.indexing, ends, budget)
    }
}

#[cfg(all(test, not(feature = "optimize-for-size")))]
mod tests {
    use super::*;
    use crate::minefield::Verdict;
    use crate::minefield::exact::{HEAD_BITS, Head, root};
    use crate::minefield::point::Point;
    use crate::minefield::testing::{buffer, finish, sorted};

    const BITS: u32 = 38;

    /// Four lines side by side along `step`, with gaps, and some stray points among them.
    fn lines((x, y): (u32, u32), gap_every: u32) -> Vec<Point> {
        let on_lines = (0..3200).filter(|i| i * i % 1009 % gap_every != 1);
        let on_lines = on_lines.map(|i| (i / 4 * x + i % 4, i / 4 * y + i % 4 * u32::from(y == 0)));
        let strays = (1..60).map(|i| (i * 10 * x + 5 + i * i % 90, i * 10 * y + 4 + i % 7));
        let mut points: Vec<_> =
            on_lines.chain(strays).map(|(x, y)| Point::from_centimetres(x, y)).collect();
        points.sort();
        points.dedup();
        points
    }

    /// A row that is reached from the side, by the first point, and leads toward a crowd.
    fn approach() -> Vec<Point> {
        let row = (100..=211).map(|x| (x, 200));
        let crowd = (230..275).flat_map(|x| (205..250).map(move |y| (x, y)));
        let places = [(100, 100)].into_iter().chain(row).chain(crowd);
        places.map(|(x, y)| Point::from_centimetres(x, y)).collect()
    }

    /// A third of the places in a band that takes several strides.
    fn patchy_crowd() -> Vec<Point> {
        let places = (0..420).flat_map(|x| (0..22).map(move |y| (x, x / 3 + y)));
        let kept = places.filter(|(x, y)| (x * x + 7 * y * y + x * y) % 101 % 3 == 0);
        kept.map(|(x, y)| Point::from_centimetres(x, y)).collect()
    }

    /// By Dijkstra's algorithm over every pair, with [`BITS`] after the point.
    fn lengths(points: &[Packed], start: usize) -> Vec<u64> {
        let roots: Vec<_> = (0..=22_500).map(|square| root::precise(square, BITS) as u64).collect();
        let (mut lengths, mut open) =
            (vec![u64::MAX; points.len()], Vec::from_iter(0..points.len()));
        lengths[start] = 0;
        while let Some(place) = (0..open.len()).min_by_key(|&place| lengths[open[place]]) {
            let from = open.swap_remove(place);
            for &to in &open {
                let square = points[from].unpack().to(points[to].unpack()).square();
                if let Some(stride) = roots.get(square as usize) {
                    lengths[to] = lengths[to].min(lengths[from].saturating_add(*stride));
                }
            }
        }
        lengths
    }

    #[test]
    fn planes_corridors_and_early_offers_change_no_key() {
        let sets = [
            (lines((1, 0), 5), 0),
            (lines((1, 1), 9), 2000),
            (lines((2, 1), 3), 700),
            (approach(), 0),
            (patchy_crowd(), 1500),
        ];
        for (set, (listed, start)) in sets.into_iter().enumerate() {
            // Each set lies across a place where the low bits of a coordinate wrap.
            let moved = |Point { x, y }| {
                Point::from_centimetres(x.0 + 3850, y.0 + 4096 - listed[listed.len() / 2].y.0)
            };
            let listed: Vec<_> = listed.iter().copied().map(moved).collect();
            // The goal is out of reach, so that every other point is settled.
            let goal = Point::from_centimetres(6000, 6000);
            let ends = &[listed[start], goal].map(Packed::new);
            let strips = Strips::narrow(goal);
            let points = sorted(&[&listed[..], &[goal]].concat(), strips);
            let lengths = lengths(&points, points.iter().position(|p| *p == ends[0]).unwrap());

            for (precision, scope) in
                [(Precision::Fine, Scope::WithinLimit), (Precision::Finest, Scope::UnderCeilings)]
            {
                let (mut pass, mut buffer) =
                    (Pass::new(precision, scope, Density::Sieved), buffer());
                let mut search = pass.attach(&points, strips, Arena::new(&mut buffer)).unwrap();
                assert!(search.arrays.looks_for_runs());
                for (point, length) in lengths.iter().enumerate() {
                    let head = (length >> (BITS - HEAD_BITS)) as Head;
                    search.arrays.keys.overwrite_head(point, head.wrapping_add(9));
                }
                let finding = finish(|budget| {
                    let search = pass.attach(&points, strips, Arena::new(&mut buffer)).unwrap();
                    pass.resume(search, ends, Centimetres(20_000), budget)
                });
                assert_eq!(finding, Finding::Decided(Verdict::Boom));
                let search = pass.attach(&points, strips, Arena::new(&mut buffer)).unwrap();
                for (point, length) in lengths.iter().enumerate().take(listed.len()) {
                    // Keys keep 10 whole bits, at the top.
                    let key = (search.arrays.keys.get(point) >> 64) as u64;
                    let error = key.wrapping_sub(length << 16) as i64 >> 16;
                    assert!(search.arrays.settled.contains(point), "{set} {:?}", points[point]);
                    assert!(error.abs() <= 2000, "{set} {precision:?} {:?}", points[point]);
                }
            }
        }
    }
}
