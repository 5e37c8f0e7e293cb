//! Telling whether a point lies near a line, by one multiplication.
//!
//! A packed offset is `x·2²⁰ + y`. Times `a·2²⁰ − b`, that is `(a·y − b·x)·2²⁰ − b·y` in 32 bits. So the
//! top 12 hold the cross product with `(a, b)`, give or take a small fraction.

use crate::minefield::point::{Offset, Packed, Point};

/// The points near a line. One that is far from it may seem near, since the product wraps.
#[derive(Clone, Copy)]
pub(super) struct Lane {
    factor: u32,
    addend: u32,
    /// In the units of [`Self::across`].
    pub(super) width: u32,
}

impl Lane {
    /// Holds each point in reach of `origin` whose cross product with the stride `way` is at most `spread`
    /// either way. That must be under 1,000.
    pub(super) fn new(origin: Point, way: Offset, spread: i32) -> Self {
        let (factor, half) = (((way.x << 20) - way.y) as u32, ((2 * spread + 1) << 19) as u32);
        let addend = half.wrapping_sub(Packed::new(origin).low_bits().wrapping_mul(factor));
        Self { factor, addend, width: half }
    }

    /// How far a point is from one edge. It is halved, so as to be under 2³¹.
    pub(super) fn across(self, point: Packed) -> u32 {
        point.low_bits().wrapping_mul(self.factor).wrapping_add(self.addend) >> 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_holds_just_the_points_near_its_line_but_for_those_a_whole_turn_off() {
        let origin = Point::from_centimetres(4090, 65_500);
        for ((x, y), spread) in [((23, -5), 0), ((-1, 8), 9), ((-106, -106), 302), ((0, 150), 40)] {
            let (way, offsets) = (
                Offset { x, y },
                (-150..=150).flat_map(|x| (-150..=150).map(move |y| Offset { x, y })),
            );
            let lane = Lane::new(origin, way, spread);
            for offset in offsets {
                let cross = (way.x * offset.y - way.y * offset.x + 2048).rem_euclid(4096) - 2048;
                let is_held = lane.across(Packed::new(origin.plus(offset).unwrap())) <= lane.width;
                assert_eq!(is_held, cross.abs() <= spread, "{x} {y} {} {}", offset.x, offset.y);
            }
        }
    }
}
