//! The spatial index: points sorted into vertical strips, and within each by `y`, or in a crowd
//! by tiles.

use core::ops::Range;
use core::task::{Poll, ready};

use super::hilbert::{self, TILE_BITS};
use super::sort::RadixSort;
use crate::bitset::block_span;
use crate::budget::Budget;
use crate::memory::{Arena, Bytes, NoRoom, Slots};
use crate::minefield::STRIDE;
use crate::minefield::point::{Area, Offset, Packed, Point};
use crate::table::table;

/// For each distance in `x`, how far in `y` a stride still reaches.
static HALF_CHORDS: [u8; STRIDE.0 as usize + 1] =
    table!(0, |gap| (STRIDE.0 * STRIDE.0 - gap * gap).isqrt() as u8);

/// Testing this many points costs less than the binary searches that would exclude some.
const SCAN_LIMIT: usize = 40;

/// A division of the field into strips, which orders its points.
#[derive(Clone, Copy)]
pub(crate) struct Strips {
    corner: Point,
    /// A strip is two to this power centimetres wide.
    width_bits: u32,
    /// A row, whose points in one strip share a rank, is two to this power centimetres high.
    row_bits: u32,
}

impl Strips {
    /// Strips of about a stride, so that a point has few to look in.
    pub(crate) fn wide(corner: Point) -> Self {
        Self { corner, width_bits: 7, row_bits: 0 }
    }

    /// Strips of square tiles, for a crowd. They follow the edge of a point's reach closely, make
    /// each block of points compact, and bring equal points together.
    pub(crate) fn narrow(corner: Point) -> Self {
        Self { corner, width_bits: TILE_BITS, row_bits: TILE_BITS }
    }

    pub(crate) fn is_narrow(self) -> bool {
        self.row_bits > 0
    }

    /// The number of rows from the origin, up each strip in turn.
    pub(crate) fn rank(self, point: Point) -> u64 {
        self.first_rank(point.x.0 >> self.width_bits) + u64::from(point.y.0 >> self.row_bits)
    }

    /// The rank of `y` = 0 in a strip.
    fn first_rank(self, strip: u32) -> u64 {
        u64::from(strip) * u64::from((self.corner.y.0 >> self.row_bits) + 1)
    }

    fn rank_bits(self) -> u32 {
        u64::BITS - self.rank(self.corner).leading_zeros()
    }

    pub(crate) fn sort(
        self,
        sort: &mut RadixSort,
        points: &mut [Packed],
        arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), NoRoom>> {
        let key = move |point| match self.is_narrow() {
            true => self.rank(point) << (2 * TILE_BITS) | u64::from(hilbert::place_in_tile(point)),
            false => self.rank(point),
        };
        sort.resume(points, self.rank_bits() + 2 * self.row_bits, key, arena, budget)
    }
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
    strips: Strips,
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
        let ends = arena.take(1)?.first_mut()?;
        let most = arena.room_for::<u16>().min(4 * points.len() + 2).checked_sub(2)? as u64;
        let last_rank = strips.rank(strips.corner);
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
        let first = self.narrowed(rank, rank).start;
        let mut later = self.points.part(first..self.len()).iter();
        let passed = later.position(|other| *other == point).unwrap_or(0);
        budget.spend(8 + passed / 2);
        (first + passed) as u16
    }

    pub(crate) fn is_narrow(&self) -> bool {
        self.strips.is_narrow()
    }

    /// An index of wide strips again, with their width known to the compiler.
    pub(crate) fn into_wide(self) -> Self {
        Self { strips: Strips::wide(self.strips.corner), ..self }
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

    /// The least area that holds the points in one block of a bitset.
    pub(crate) fn block_area(&self, block: usize) -> Area {
        let span = block_span(block, self.len());
        span.clone().fold(Area::at(self.point(span.start)), |area, i| area.including(self.point(i)))
    }

    /// Whether the stride from `start` to a point passes over the one before or after it.
    pub(crate) fn passes_over_neighbour(&self, start: Point, end: usize) -> bool {
        let stride = start.to(self.point(end));
        let is_passed = |point: &Packed| stride.passes_over(start.to(point.unpack()));
        self.points.get(end + 1).is_some_and(is_passed)
            || self.points.get(end.wrapping_sub(1)).is_some_and(is_passed)
    }

    /// The strips within a stride of `area`, from that of `position` on.
    pub(crate) fn strips_near(
        &self,
        Area { low, high }: Area,
        position: ScanPosition,
    ) -> Range<u32> {
        let Strips { corner, width_bits, .. } = self.strips;
        let first = low.x.0.saturating_sub(STRIDE.0) >> width_bits;
        let last = (high.x.0 + STRIDE.0).min(corner.x.0) >> width_bits;
        first.max(position.strip)..last + 1
    }

    /// A range of indices that includes each point of a strip within a stride of `area`, found in at
    /// most logarithmic time.
    #[inline(always)]
    pub(crate) fn range_near(&self, Area { low, high }: Area, strip: u32) -> Range<usize> {
        let Strips { corner, width_bits, row_bits } = self.strips;
        let (left, right) = (strip << width_bits, ((strip + 1) << width_bits) - 1);
        let gap = (left as i32 - high.x.0 as i32).max(low.x.0 as i32 - right as i32).max(0);
        let reach = u32::from(HALF_CHORDS.at(gap as usize));
        let first_rank = self.strips.first_rank(strip);
        let lowest = first_rank + u64::from(low.y.0.saturating_sub(reach) >> row_bits);
        let highest = first_rank + u64::from((high.y.0 + reach).min(corner.y.0) >> row_bits);
        let range = self.start_of(lowest, 0)..self.start_of(highest, 1);
        // With no shift each bucket has one rank, and the range is exact.
        if range.end - range.start <= SCAN_LIMIT || self.shift == 0 {
            return range;
        }
        self.narrowed(lowest, lowest).start..self.narrowed(highest, highest + 1).end
    }

    /// Each strip near `area` with its range, less what lies before `position`. Its callers share
    /// one copy of [`Self::range_near`], which saves flash.
    pub(crate) fn near(
        &self,
        area: Area,
        mut position: ScanPosition,
    ) -> impl Iterator<Item = (u32, Range<usize>)> {
        #[inline(never)]
        fn shared(index: &Index<'_>, area: &Area, strip: u32) -> Range<usize> {
            index.range_near(*area, strip)
        }
        self.strips_near(area, position)
            .map(move |strip| (strip, position.cut(shared(self, &area, strip))))
    }

    /// What [`Self::near`] takes, at most a binary search in each strip that a stride can reach.
    pub(crate) fn steps_per_scan(&self) -> usize {
        let strips = ((2 * STRIDE.0 as usize) >> self.strips.width_bits) + 2;
        8 * strips
    }

    /// The first index of the directory's bucket for `rank`, or of one so many `later`.
    fn start_of(&self, rank: u64, later: usize) -> usize {
        self.directory.at((rank >> self.shift) as usize + later).into()
    }

    /// A short range in the directory's bucket for `rank` that spans the place where ranks of
    /// `boundary` and over begin.
    fn narrowed(&self, rank: u64, boundary: u64) -> Range<usize> {
        bisect(
            self.points,
            &{ self.strips },
            self.start_of(rank, 0)..self.start_of(rank, 1),
            boundary,
        )
    }
}

#[inline(never)]
fn bisect(points: &[Packed], strips: &Strips, range: Range<usize>, boundary: u64) -> Range<usize> {
    let (mut start, mut len) = (range.start, range.end - range.start);
    while len > SCAN_LIMIT / 4 {
        let half = len / 2;
        let is_below = strips.rank(points.at(start + half).unpack()) < boundary;
        start += core::hint::select_unpredictable(is_below, half, 0);
        len -= half;
    }
    start..start + len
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
