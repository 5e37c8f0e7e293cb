//! Lengths and points.

use bytemuck::{Pod, Zeroable};

use super::STRIDE;

/// A length in whole metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Metres(pub u32);

/// A length in whole centimetres, which holds the input's two decimals exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Centimetres(pub u32);

/// A length in tenths of a millimetre.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Decimillimetres(pub u32);

/// A point of the field.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Point {
    /// Along the width.
    pub x: Centimetres,
    /// Along the height.
    pub y: Centimetres,
}

impl Point {
    /// Where a walk starts, unless its case has a trip.
    pub const ORIGIN: Self = Self::from_centimetres(0, 0);

    /// The point at `(x, y)`.
    #[must_use]
    pub const fn from_centimetres(x: u32, y: u32) -> Self {
        Self { x: Centimetres(x), y: Centimetres(y) }
    }

    pub(super) fn to(self, other: Self) -> Offset {
        Offset { x: other.x.0 as i32 - self.x.0 as i32, y: other.y.0 as i32 - self.y.0 as i32 }
    }

    pub(super) fn plus(self, Offset { x, y }: Offset) -> Option<Self> {
        Some(Self::from_centimetres(
            self.x.0.checked_add_signed(x)?,
            self.y.0.checked_add_signed(y)?,
        ))
    }
}

/// The way from one point of the field to another, in centimetres.
#[derive(Clone, Copy)]
pub(super) struct Offset {
    pub(super) x: i32,
    pub(super) y: i32,
}

impl Offset {
    /// The square of the length, which is under 2⁴¹.
    pub(super) fn square(self) -> u64 {
        (i64::from(self.x).pow(2) + i64::from(self.y).pow(2)) as u64
    }

    /// The scalar product with a `stride`, which is under 2²⁹.
    pub(super) fn dot(self, stride: Self) -> i32 {
        self.x * stride.x + self.y * stride.y
    }

    /// Whether it leads the same way as a `stride`.
    pub(super) fn is_along(self, stride: Self) -> bool {
        self.x * stride.y == self.y * stride.x && self.dot(stride) > 0
    }

    pub(super) fn times(self, factor: i32) -> Self {
        Self { x: factor * self.x, y: factor * self.y }
    }

    /// The way to the first point of the grid in its direction, by Euclid's algorithm.
    pub(super) fn least_along(self) -> Self {
        let (mut divisor, mut rest) = (self.x.unsigned_abs(), self.y.unsigned_abs());
        while let Some(next) = divisor.checked_rem(rest) {
            (divisor, rest) = (rest, next);
        }
        let share = |side: i32| {
            side.signum() * side.unsigned_abs().checked_div(divisor).unwrap_or(0) as i32
        };
        Self { x: share(self.x), y: share(self.y) }
    }

    /// Whether one stride covers it.
    pub(super) fn is_stride(self) -> bool {
        self.square() <= u64::from(STRIDE.0).pow(2)
    }
}

/// A rectangle of the field, with its edges.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub(super) low: Point,
    pub(super) high: Point,
}

impl Area {
    pub(super) fn at(point: Point) -> Self {
        Self { low: point, high: point }
    }

    pub(super) fn including(self, Point { x, y }: Point) -> Self {
        let Self { low, high } = self;
        Self {
            low: Point { x: low.x.min(x), y: low.y.min(y) },
            high: Point { x: high.x.max(x), y: high.y.max(y) },
        }
    }

    pub(super) fn longer_side(self) -> Centimetres {
        let diagonal = self.low.to(self.high);
        Centimetres(diagonal.x.max(diagonal.y) as u32)
    }

    /// Whether one stride from `point` reaches some of the area.
    pub(super) fn is_touched_from(self, point: Point) -> bool {
        let (before, past) = (point.to(self.low), self.high.to(point));
        Offset { x: before.x.max(past.x).max(0), y: before.y.max(past.y).max(0) }.is_stride()
    }

    pub(super) fn centre(self) -> Point {
        let Self { low, high } = self;
        Point::from_centimetres((low.x.0 + high.x.0) / 2, (low.y.0 + high.y.0) / 2)
    }
}

/// A point of the field in five bytes. A coordinate is at most 10⁶ cm, so it has 20 bits.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, packed)]
pub(super) struct Packed {
    /// `y`, then the low 12 bits of `x`.
    low: u32,
    /// The high 8 bits of `x`.
    high: u8,
}

impl core::fmt::Debug for Packed {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        self.unpack().fmt(f)
    }
}

impl Packed {
    pub(super) fn new(Point { x, y }: Point) -> Self {
        Self { low: y.0 | x.0 << 20, high: (x.0 >> 12) as u8 }
    }

    /// `x·2²⁰ + y`, in 32 bits.
    pub(super) fn low_bits(self) -> u32 {
        self.low
    }

    pub(super) fn unpack(self) -> Point {
        Point::from_centimetres(self.low >> 20 | u32::from(self.high) << 12, self.low & 0xF_FFFF)
    }
}

/// Finds the way from one point to those within 20 m of it, each by one subtraction. A point further
/// off may seem near.
#[derive(Clone, Copy)]
pub(super) struct Vicinity(u32);

impl Vicinity {
    pub(super) fn of(centre: Point) -> Self {
        // A negative `y` would borrow 1 from `x`. With half of that to spare, it never does.
        Self(Packed::new(centre).low.wrapping_sub(1 << 19))
    }

    pub(super) fn to(self, point: Packed) -> Offset {
        let both = point.low.wrapping_sub(self.0) as i32;
        Offset { x: both >> 20, y: (both as i16).into() }
    }

    pub(super) fn square_to(self, point: Packed) -> u32 {
        let Offset { x, y } = self.to(point);
        (x * x + y * y) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn packing_keeps_every_bit() {
        let edges = [0, 1, 4095, 4096, 524_288, 999_999, 1_000_000];
        for point in edges.into_iter().flat_map(|x| edges.map(|y| Point::from_centimetres(x, y))) {
            assert_eq!(Packed::new(point).unpack(), point);
        }
    }

    #[test]
    fn the_way_to_a_nearby_point_is_exact_across_every_carry() {
        let near = |centre: u32| [0, 1, 1999, 2000, 2001, 4000].map(|step| centre + step - 2000);
        for (x, y) in [(2000, 2000), (4096, 65_536), (524_288, 524_288), (998_000, 998_000)] {
            let from = Point::from_centimetres(x, y);
            for to in near(x).map(|x| near(y).map(|y| Point::from_centimetres(x, y))).concat() {
                let (found, exact) = (Vicinity::of(from).to(Packed::new(to)), from.to(to));
                assert_eq!((found.x, found.y), (exact.x, exact.y));
            }
        }
    }

    #[test]
    fn an_area_is_touched_just_as_its_points_are() {
        let point = Point::from_centimetres;
        let area = Area::at(point(200, 230)).including(point(231, 200));
        let inside: Vec<_> =
            (200..=231).flat_map(|x| (200..=230).map(move |y| point(x, y))).collect();
        for from in
            (40..400).step_by(7).flat_map(|x| (40..400).step_by(11).map(move |y| point(x, y)))
        {
            let reaches = |to: &Point| from.to(*to).is_stride();
            assert_eq!(area.is_touched_from(from), inside.iter().any(reaches));
        }
    }
}
