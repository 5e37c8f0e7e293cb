//! A circle around each block, for ruling it out by its distance alone.

use bytemuck::{Pod, Zeroable};

use crate::bitset::BLOCK;
use crate::minefield::STRIDE;
use crate::minefield::point::{Area, Centimetres, Offset, Packed, Point};

/// A circle that holds a block's points, in four bytes. It keeps only the low bits of its centre, so
/// a block that is over 20 m off may seem near.
///
/// ```text
///   bit  31      20 19       8 7        0
///       |    x     |    y     |  radius  |
/// ```
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Circle(u32);

/// A point, with each coordinate where a [`Circle`] has it. They lie apart, so that subtracting one cannot
/// borrow from the other.
#[derive(Clone, Copy)]
pub(super) struct Viewpoint {
    x: u32,
    y: u32,
}

impl Viewpoint {
    pub(super) fn at(Point { x, y }: Point) -> Self {
        Self { x: x.0 << 20, y: (y.0 & 0xFFF) << 8 }
    }
}

impl Circle {
    /// The radius is rounded up, and stops at 255 cm.
    pub(crate) fn around(block: &[Packed; BLOCK]) -> Self {
        let points = block.iter().map(|point| point.unpack());
        let centre = points.clone().fold(Area::at(block[0].unpack()), Area::including).centre();
        let squares = points.map(|point| centre.to(point).square());
        let greatest = squares.max().unwrap_or(0).min(254 * 254) as u16;
        let Viewpoint { x, y } = Viewpoint::at(centre);
        Self(x | y | u32::from(greatest.isqrt() + 1))
    }

    pub(super) fn radius(self) -> Centimetres {
        Centimetres(self.0 & 0xFF)
    }

    /// The way to the centre.
    #[inline(always)]
    pub(super) fn seen_from(self, point: Viewpoint) -> Offset {
        let [x, y] = [self.0.wrapping_sub(point.x), self.0.wrapping_sub(point.y) << 12];
        Offset { x: x as i32 >> 20, y: y as i32 >> 20 }
    }

    /// Whether a stride from `point` may reach some of it.
    #[inline(always)]
    pub(super) fn is_touched_from(self, point: Viewpoint) -> bool {
        let radius = self.radius().0;
        radius >= STRIDE.0 || self.square_from(point) <= (STRIDE.0 + radius).pow(2)
    }

    /// Whether a stride from `point` reaches all of it. The point must be near one that touches it.
    #[inline(always)]
    pub(super) fn is_covered_from(self, point: Viewpoint) -> bool {
        let radius = self.radius().0;
        radius < STRIDE.0 && self.square_from(point) <= (STRIDE.0 - radius).pow(2)
    }

    #[inline(always)]
    fn square_from(self, point: Viewpoint) -> u32 {
        let Offset { x, y } = self.seen_from(point);
        (x * x + y * y) as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn its_centre_is_exact_across_every_carry_and_its_radius_errs_the_safe_way() {
        for corner in [200, 4093, 65_534, 999_000] {
            let point = |x, y| Point::from_centimetres(corner + x - 200, corner + y - 200);
            let block = core::array::from_fn(|i| point(200 + i as u32 % 8, 200 + i as u32 / 8));
            let (circle, mut unsure) = (Circle::around(&block.map(Packed::new)), 0);
            for from in (40..360).flat_map(|x| (40..360).map(move |y| point(x, y))) {
                let reached = block.iter().filter(|&&end| from.to(end).is_stride()).count();
                let (to_centre, from) = (from.to(point(203, 201)), Viewpoint::at(from));
                let seen = circle.seen_from(from);
                assert_eq!((seen.x, seen.y), (to_centre.x, to_centre.y));
                let (touched, covered) =
                    (circle.is_touched_from(from), circle.is_covered_from(from));
                assert!((touched || reached == 0) && (!covered || reached == BLOCK));
                unsure += u32::from(touched && !covered);
            }
            assert!(unsure < 10_000, "{unsure}");
        }
    }
}
