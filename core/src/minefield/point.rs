//! Lengths and points.

use bytemuck::{Pod, Zeroable};

use super::STRIDE;
use crate::memory::Slots;

/// A length in whole metres.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Metres(pub u32);

/// A length in whole centimetres, which holds the input's two decimals exactly.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Centimetres(pub u32);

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
    /// Where every walk starts.
    pub const ORIGIN: Self = Self::from_centimetres(0, 0);

    /// The point at `(x, y)`.
    #[must_use]
    pub const fn from_centimetres(x: u32, y: u32) -> Self {
        Self { x: Centimetres(x), y: Centimetres(y) }
    }

    #[inline]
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
    #[inline]
    pub(super) fn square(self) -> u64 {
        (i64::from(self.x).pow(2) + i64::from(self.y).pow(2)) as u64
    }

    /// The square of the length, if one stride covers it.
    #[inline]
    pub(super) fn stride_square(self) -> Option<u32> {
        let square = self.square();
        (square <= u64::from(STRIDE.0).pow(2)).then_some(square as u32)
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

impl Packed {
    #[inline]
    pub(super) fn new(Point { x, y }: Point) -> Self {
        Self { low: y.0 | x.0 << 20, high: (x.0 >> 12) as u8 }
    }

    #[inline]
    pub(super) fn unpack(self) -> Point {
        Point::from_centimetres(self.low >> 20 | u32::from(self.high) << 12, self.low & 0xF_FFFF)
    }
}

/// Keeps the points for which `keep(index, point)` holds, in order.
#[inline]
pub(super) fn retain(
    points: &mut [Packed],
    mut keep: impl FnMut(usize, Point) -> bool,
) -> &mut [Packed] {
    let mut kept = 0;
    for index in 0..points.len() {
        let point = points.at(index);
        points.set(kept, point);
        kept += usize::from(keep(index, point.unpack()));
    }
    points.get_mut(..kept).unwrap_or_default()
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
}
