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

    /// Whether `other` ends on it, between its ends. It must be a stride.
    pub(super) fn passes_over(self, other: Self) -> bool {
        let dot = |Self { x, y }| self.x * x + self.y * y;
        self.x * other.y == self.y * other.x && (1..dot(self)).contains(&dot(other))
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

    pub(super) fn unpack(self) -> Point {
        Point::from_centimetres(self.low >> 20 | u32::from(self.high) << 12, self.low & 0xF_FFFF)
    }

    /// The way to a point within 20 m, by one subtraction. A point further off may seem near.
    pub(super) fn to_nearby(self, other: Self) -> Offset {
        let both = other.low.wrapping_sub(self.low) as i32;
        // A negative `y` has borrowed 1 from `x`. Rounding to the nearest gives it back.
        Offset { x: both.wrapping_add(1 << 19) >> 20, y: (both as i16).into() }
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
                let (found, exact) = (Packed::new(from).to_nearby(Packed::new(to)), from.to(to));
                assert_eq!((found.x, found.y), (exact.x, exact.y));
            }
        }
    }

    #[test]
    fn a_stride_passes_over_just_the_points_between_its_ends() {
        let all = (-20..=20).flat_map(|x| (-20..=20).map(move |y| (x, y)));
        let passed = all.filter(|&(x, y)| Offset { x: -9, y: 6 }.passes_over(Offset { x, y }));
        assert!(passed.eq([(-6, 4), (-3, 2)]));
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
