//! The order of the points: by vertical strip, and within each by row.

use core::ops::{Range, RangeInclusive};
use core::task::{Poll, ready};

use super::hilbert::{self, TILE_BITS};
use super::sort::RadixSort;
use crate::budget::Budget;
use crate::memory::{Arena, NoRoom, Slots};
use crate::minefield::STRIDE;
use crate::minefield::point::{Area, Centimetres, Packed, Point};
use crate::table::table;

/// For each distance in `x`, how far in `y` a stride still reaches.
static HALF_CHORDS: [u8; STRIDE.0 as usize + 1] =
    table!(0, |gap| (STRIDE.0 * STRIDE.0 - gap * gap).isqrt() as u8);

/// A division of the field into strips, which orders its points.
#[derive(Clone, Copy)]
pub(crate) struct Strips {
    /// No point lies past it, or before the strip `first`.
    corner: Point,
    first: u32,
    /// A strip is two to this power centimetres wide.
    width_bits: u32,
    /// A row, whose points in one strip share a rank, is two to this power centimetres high.
    row_bits: u32,
}

impl Strips {
    /// Strips of about a stride, so that a point has few to look in.
    pub(crate) const fn wide(corner: Point) -> Self {
        Self { corner, first: 0, width_bits: 7, row_bits: 4 }
    }

    /// Strips of square tiles, for a crowd. They make each block of points compact, and bring equal
    /// points together.
    pub(crate) const fn narrow(corner: Point) -> Self {
        Self { corner, first: 0, width_bits: TILE_BITS, row_bits: TILE_BITS }
    }

    /// Wide strips again, with their size known to the compiler.
    pub(crate) fn as_wide(self) -> Self {
        Self { first: self.first, ..Self::wide(self.corner) }
    }

    /// Just the strips that these sorted `points` span, in the same order.
    pub(super) fn spanning(self, points: &[Packed]) -> Self {
        let [first, .., last] = points else { return self };
        let corner = Point { x: last.unpack().x, ..self.corner };
        Self { corner, first: first.unpack().x.0 >> self.width_bits, ..self }
    }

    pub(super) fn covers(self, Point { x, y }: Point) -> bool {
        x.0 >> self.width_bits >= self.first && x <= self.corner.x && y <= self.corner.y
    }

    pub(crate) fn is_narrow(self) -> bool {
        self.width_bits == TILE_BITS
    }

    /// The number of rows before a point, up each strip in turn. A field has under 2³⁰.
    pub(crate) fn rank(self, point: Point) -> u32 {
        self.first_rank(point.x.0 >> self.width_bits) + self.rows_in(point.y)
    }

    /// The whole rows in this `height`.
    pub(crate) fn rows_in(self, height: Centimetres) -> u32 {
        height.0 >> self.row_bits
    }

    /// The rank of `y` = 0 in a strip.
    fn first_rank(self, strip: u32) -> u32 {
        (strip - self.first) * (self.rows_in(self.corner.y) + 1)
    }

    pub(crate) fn last_rank(self) -> u32 {
        self.rank(self.corner)
    }

    /// The strips within a stride of `area`, from that numbered `least` on.
    pub(crate) fn near(self, Area { low, high }: Area, least: u32) -> Range<u32> {
        let left = low.x.0.saturating_sub(STRIDE.0) >> self.width_bits;
        let right = (high.x.0 + STRIDE.0).min(self.corner.x.0) >> self.width_bits;
        left.max(self.first).max(least)..right + 1
    }

    /// The ranks in a strip that are within a stride of `area`.
    #[inline(always)]
    pub(crate) fn ranks_near(self, Area { low, high }: Area, strip: u32) -> RangeInclusive<u32> {
        let (left, right) = (strip << self.width_bits, ((strip + 1) << self.width_bits) - 1);
        let gap = (left as i32 - high.x.0 as i32).max(low.x.0 as i32 - right as i32).max(0);
        let reach = u32::from(HALF_CHORDS.at(gap as usize));
        let rank = |y| self.first_rank(strip) + self.rows_in(Centimetres(y));
        rank((low.y.0 as i32 - reach as i32).max(0) as u32)
            ..=rank((high.y.0 + reach).min(self.corner.y.0))
    }

    /// Sorts by rank, and within each tile of a crowd along its curve.
    #[inline(never)]
    pub(crate) fn sort(
        self,
        [by_place, by_rank]: &mut Sorting,
        points: &mut [Packed],
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), NoRoom>> {
        let bits = u32::BITS - self.last_rank().leading_zeros();
        if !self.is_narrow() {
            let rank = move |point| Self::wide(self.corner).rank(point);
            return by_rank.resume(points, bits, rank, arena, budget);
        }
        let place = hilbert::place_in_tile;
        ready!(by_place.resume(points, 2 * TILE_BITS, place, arena.reborrow(), budget))?;
        by_rank.resume(
            points,
            bits,
            move |point| Self::narrow(self.corner).rank(point),
            arena,
            budget,
        )
    }
}

/// How far [`Strips::sort`] has come.
pub(crate) type Sorting = [RadixSort; 2];
