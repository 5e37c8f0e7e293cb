//! The spatial index: sorted points, and a directory that leads from a rank to its place among them.

use core::ops::{Range, RangeInclusive};
use core::task::{Poll, ready};

use super::hilbert::place_in_tile;
use super::strips::Strips;
use crate::bitset::BLOCK;
use crate::budget::Budget;
use crate::memory::{Arena, Bytes, Slots};
use crate::minefield::point::{Area, Offset, Packed, Point};

/// Testing this many points costs less than the binary searches that would exclude some.
pub(crate) const SCAN_LIMIT: usize = 40;

/// The most strips that one scan looks in: narrow ones, near a flood's batch.
pub(crate) const MOST_STRIPS: usize = 7;

/// What it takes to find the range of one strip.
const STEPS_PER_STRIP: usize = 8;

/// What [`Index::place_of`] takes.
pub(crate) const STEPS_PER_LOOKUP: usize = 20;

/// The most that [`Index::steps_per_scan`] is, for so many `points`.
pub(crate) const fn most_steps_per_scan(points: usize) -> usize {
    STEPS_PER_STRIP * MOST_STRIPS + points / 128
}

/// How far [`Index::build`] has come.
#[derive(Default)]
pub(crate) struct Indexing {
    cleared: usize,
    counted: usize,
    gaps_filled: usize,
    has_ends: bool,
}

/// Where a scan of [`Index::near`] goes on after a pause.
#[derive(Clone, Copy, Default)]
pub(crate) struct ScanPosition {
    pub(crate) strip: u32,
    pub(crate) index: usize,
}

impl ScanPosition {
    /// The part of a strip's `range` that is left. Only the first strip's has been begun.
    pub(crate) fn cut(&mut self, range: Range<usize>) -> Range<usize> {
        range.start.max(core::mem::take(&mut self.index))..range.end
    }
}

/// Sorted points, and a directory that leads from a rank to its place among them.
pub(crate) struct Index<'w> {
    points: &'w [Packed],
    pub(crate) strips: Strips,
    /// Entry `i` counts the points whose rank, shifted down, is under `i`.
    directory: &'w mut [u16],
    /// The indices of the start and the goal.
    ends: &'w mut [u16; 2],
    shift: u32,
}

impl<'w> Index<'w> {
    /// The least room to give a directory.
    pub(crate) const fn size(points: usize) -> Bytes {
        Bytes::of::<u16>(points / 5 + 16)
    }

    /// An index of points that `strips` has sorted, once [`Self::build`] has filled its directory.
    /// That takes the rest of `arena`, up to four entries for each point.
    pub(crate) fn attach(
        points: &'w [Packed],
        strips: Strips,
        mut arena: Arena<'w>,
    ) -> Option<Self> {
        let (ends, strips) = (arena.take(1)?.first_mut()?, strips.spanning(points));
        let most = arena.room_for::<u16>().min(4 * points.len() + 2).checked_sub(2)? as u32;
        let last_rank = strips.last_rank();
        // The least shift that brings the last rank down to `most` leaves it as many bits, or one fewer.
        let same_bits = most.leading_zeros().saturating_sub(last_rank.leading_zeros());
        let shift = same_bits + u32::from(last_rank >> same_bits > most);
        let directory = arena.take((last_rank >> shift) as usize + 2)?;
        Some(Self { points, strips, directory, ends, shift })
    }

    /// Fills the directory and finds the walk's `ends`, in linear time.
    pub(crate) fn build(
        &mut self,
        progress: &mut Indexing,
        ends: &[Packed; 2],
        budget: &mut Budget,
    ) -> Poll<()> {
        let Self { points, strips, ref mut directory, shift, .. } = *self;
        let Indexing { cleared, counted, gaps_filled, has_ends } = progress;
        ready!(
            budget.pass::<1>(cleared, directory.len(), |chunk| directory.part_mut(chunk).fill(0))
        );
        ready!(budget.pass::<1>(counted, points.len(), |chunk| {
            for (count, point) in (chunk.start as u16 + 1..).zip(points.part(chunk)) {
                directory.set((strips.rank(point.unpack()) >> shift) as usize + 1, count);
            }
        }));
        ready!(budget.pass::<1>(gaps_filled, directory.len(), |chunk| {
            let before = directory.at(chunk.start.saturating_sub(1));
            directory.part_mut(chunk).iter_mut().fold(before, |before, entry| {
                *entry = before.max(*entry);
                *entry
            });
        }));
        if !core::mem::replace(has_ends, true) {
            *self.ends = ends.map(|end| self.find(end, budget));
        }
        Poll::Ready(())
    }

    /// The first index of a point that is there. At most a tile's points share its rank, since a
    /// crowd's repeats have been dropped.
    fn find(&self, point: Packed, budget: &mut Budget) -> u16 {
        let rank = self.strips.rank(point.unpack());
        let first = self.range_of(rank..=rank).start;
        let mut later = self.points.part(first..self.len()).iter();
        let passed = later.position(|other| *other == point).unwrap_or(0);
        budget.spend(8 + passed / 2);
        (first + passed) as u16
    }

    /// The index of a point of a crowd, or else where it would go, in logarithmic time. `None` if it is
    /// outside the strips.
    #[inline(never)]
    pub(crate) fn place_of(&self, point: Point) -> Option<Result<usize, usize>> {
        let rank = self.strips.covers(point).then(|| self.strips.rank(point))?;
        let (range, in_tile) =
            (self.start_of(rank, 0)..self.start_of(rank, 1), place_in_tile(point));
        let place = self.points.part(range.clone()).binary_search_by(|other| {
            let other = other.unpack();
            self.strips.rank(other).cmp(&rank).then_with(|| place_in_tile(other).cmp(&in_tile))
        });
        Some(place.map(|place| range.start + place).map_err(|place| range.start + place))
    }

    pub(crate) fn is_narrow(&self) -> bool {
        self.strips.is_narrow()
    }

    pub(crate) fn points(&self) -> &'w [Packed] {
        self.points
    }

    pub(crate) fn len(&self) -> usize {
        self.points.len()
    }

    pub(crate) fn point(&self, index: usize) -> Point {
        self.points.at(index).unpack()
    }

    /// The indices of the start and the goal, which are never dropped.
    pub(crate) fn ends(&self) -> (usize, usize) {
        let [start, goal] = *self.ends;
        (start.into(), goal.into())
    }

    /// The way from the start to the goal.
    pub(crate) fn diagonal(&self) -> Offset {
        let (start, goal) = self.ends();
        self.point(start).to(self.point(goal))
    }

    /// A range of indices that includes each point with one of the `ranks`, found in at most
    /// logarithmic time.
    #[inline(always)]
    pub(crate) fn range_of(&self, ranks: RangeInclusive<u32>) -> Range<usize> {
        let (lowest, highest) = ranks.into_inner();
        let range = self.start_of(lowest, 0)..self.start_of(highest, 1);
        // With no shift each bucket has one rank, and the range is exact.
        if range.end - range.start <= SCAN_LIMIT || self.shift == 0 {
            return range;
        }
        self.narrowed(range, lowest, highest)
    }

    /// Each strip near `area` with its range, less what lies before `position`. Its callers share
    /// one copy of the look-up, which saves flash.
    pub(crate) fn near(
        &self,
        area: Area,
        mut position: ScanPosition,
    ) -> impl Iterator<Item = (u32, Range<usize>)> {
        #[inline(never)]
        fn shared(index: &Index<'_>, area: &Area, strip: u32) -> Range<usize> {
            index.range_of(index.strips.ranks_near(*area, strip))
        }
        self.strips
            .near(area, position.strip)
            .map(move |strip| (strip, position.cut(shared(self, &area, strip))))
    }

    /// What [`Self::near`] takes: at most a binary search in each strip that a stride can reach, and
    /// in a crowd passing over the blocks that are done with.
    pub(crate) fn steps_per_scan(&self) -> usize {
        if self.is_narrow() { most_steps_per_scan(self.len()) } else { STEPS_PER_STRIP * 4 }
    }

    /// The first index of the directory's bucket for `rank`, or of one so many `later`.
    fn start_of(&self, rank: u32, later: usize) -> usize {
        self.directory.at((rank >> self.shift) as usize + later).into()
    }

    /// Cuts most of the ranks under `lowest` and over `highest` from a `range` of whole buckets.
    #[inline(never)]
    fn narrowed(&self, range: Range<usize>, lowest: u32, highest: u32) -> Range<usize> {
        // In a crowd, a whole bucket is often wanted, or all but a few stray points at its ends.
        let Range { mut start, mut end } = range;
        if self.rank_at(start) < lowest {
            let (near, far) = (start + BLOCK, self.start_of(lowest, 1));
            let limit = if near < far && self.rank_at(near) >= lowest { near } else { far };
            start = self.bisect(start..limit, lowest).start;
        }
        if self.rank_at(end - 1) > highest {
            let (near, far) = (end.saturating_sub(BLOCK), self.start_of(highest, 0).max(start));
            let limit = if near > far && self.rank_at(near) <= highest { near } else { far };
            end = self.bisect(limit..end, highest + 1).end;
        }
        start..end
    }

    #[inline(always)]
    fn rank_at(&self, index: usize) -> u32 {
        self.strips.rank(self.point(index))
    }

    /// A short part of `range` that spans the place where ranks of `boundary` and over begin.
    #[inline(always)]
    fn bisect(&self, range: Range<usize>, boundary: u32) -> Range<usize> {
        let (mut start, mut len) = (range.start, range.end - range.start);
        // In a crowd, the next points may be far off and stay unsettled, so each scan would meet them.
        let short = if self.is_narrow() { 1 } else { SCAN_LIMIT / 4 };
        while len > short {
            let half = len / 2;
            let is_below = self.rank_at(start + half) < boundary;
            start += core::hint::select_unpredictable(is_below, half, 0);
            len -= half;
        }
        start..start + len
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::testing::{buffer, sorted};

    #[test]
    fn every_point_in_reach_is_near_and_most_others_are_not() {
        let corner = Point::from_centimetres(1500, 1200);
        let point = |i: u32| Point::from_centimetres(i * i % 1501, i * 7919 % 1201);
        let ends = &[point(700), point(31)].map(Packed::new);
        for strips in [Strips::wide(corner), Strips::narrow(corner)] {
            for directory_words in [2, 40, 2000] {
                let points = sorted(&(0..2000).map(point).collect::<Vec<_>>(), strips);
                let (mut buffer, mut budget) = (buffer(), Budget::new(Budget::MOST));
                let arena = Arena::new(&mut buffer[..directory_words]);
                let mut index = Index::attach(&points, strips, arena).unwrap();
                assert!(index.build(&mut Indexing::default(), ends, &mut budget).is_ready());
                let (start, goal) = index.ends();
                assert_eq!(&[index.point(start), index.point(goal)].map(Packed::new), ends);
                for centre in (0..2000).step_by(7).map(point).chain([corner]) {
                    let near: Vec<_> = index
                        .near(Area::at(centre), ScanPosition::default())
                        .flat_map(|(_, r)| r)
                        .collect();
                    let in_reach = |i: &usize| centre.to(index.point(*i)).is_stride();
                    assert!((0..index.len()).filter(in_reach).all(|i| near.contains(&i)));
                    assert!(near.len() < index.len() / 6);
                }
            }
        }
    }
}
