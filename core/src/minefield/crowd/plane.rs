//! Ruling out a whole block of strides with one test.
//!
//! In a crowd, the length walked to a point rises evenly along the direction of arrival, `u`. So a
//! plane of that slope lies only just above the lengths of a block's open points:
//!
//! ```text
//!   length(q) ≤ level + u·(q − centre)
//! ```
//!
//! Extend the plane to a point `p`, and let `lead` be its height above `length(p)`. A stride from
//! `p` that goes `a` along `u` and `s` across it can then shorten a walk only if
//!
//! ```text
//!   √(a² + s²) < lead + a,   that is,   lead > 0  and  s² < lead·(lead + 2a)
//! ```
//!
//! This is the inside of a parabola that opens along `u`. It is thin, so most blocks lie outside. It is
//! widest where walks converge, since the lengths then curve away under the plane.

use bytemuck::{Pod, Zeroable};

use super::circle::{Circle, Viewpoint};
use crate::bitset::{BLOCK, Members};
use crate::memory::Slots;
use crate::minefield::STRIDE;
use crate::minefield::exact::{HEAD_BITS, Head, Strides, root};
use crate::minefield::point::{Centimetres, Offset, Packed, Vicinity};

/// A plane would fit a wider block badly. Within this, a block's points are in each other's reach.
const WIDEST_RADIUS: Centimetres = Centimetres(63);

/// A point that matters is at most a stride and a diameter further on than a start that reaches its
/// block, and a plane rises by at most a radius. Only the ceiling of one that is on no short walk can ask
/// for more, which could pass the range of a head.
const HIGHEST_LEVEL: Head = ((STRIDE.0 + 3 * WIDEST_RADIUS.0 + 1) as Head) << HEAD_BITS;

/// The bits after the point in a slope, and in the distances along and across it.
const SLOPE_BITS: u32 = 15;

/// Where one block's points lie, and a plane above the heads of those that are not settled. It is
/// fitted once they all have one. A head only falls, so it then holds for good.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Plane {
    pub(super) circle: Circle,
    level: Level,
    slope: Slope,
}

impl Plane {
    /// One that is not fitted, and so says nothing.
    pub(crate) fn over(block: &[Packed; BLOCK]) -> Self {
        Self { circle: Circle::around(block), ..Self::zeroed() }
    }

    /// Whether to fit it now that these keys have been `lowered`. A few leave it nearly as close
    /// as a new one would be.
    pub(crate) fn is_worth_fitting(&self, lowered: &Members) -> bool {
        (self.slope == Slope::NONE || lowered.len() > 6) && self.circle.radius() <= WIDEST_RADIUS
    }

    /// Lays it over the `unsettled` points, sloping up from the start of some `strides`, if those reach
    /// one.
    #[inline(never)]
    pub(crate) fn fit(
        &mut self,
        strides: &Strides,
        unsettled: Members,
        points: &[Packed],
        heads: &[Head],
    ) {
        let Strides { start, head, .. } = *strides;
        if !unsettled.clone().any(|point| start.to(points.at(point).unpack()).is_stride()) {
            return;
        }
        let to_centre = self.circle.seen_from(Viewpoint::at(start));
        let (slope, start) = (Slope::of(to_centre), Vicinity::of(start));
        let rise = |offset| slope.along(offset) << (HEAD_BITS - SLOPE_BITS);
        // Keys wrap, so they are compared by how far they are over the start's.
        let base = head.wrapping_sub(rise(to_centre));
        let (midline, mut level, mut half_width) = (slope.across(to_centre), Head::MIN, 0);
        for point in unsettled {
            let to_point = start.to(points.at(point));
            level = level.max(heads.at(point).wrapping_sub(base).wrapping_sub(rise(to_point)));
            half_width = half_width.max(slope.across(to_point).abs_diff(midline));
        }
        self.level = Level::new(head.wrapping_add(level.min(HIGHEST_LEVEL)), half_width);
        self.slope = slope;
    }

    /// The way so far down the slope, once it is fitted.
    pub(super) fn back_by(&self, distance: Centimetres) -> Option<Offset> {
        let [x, y] =
            self.slope.0.map(|side| (1 << (SLOPE_BITS - 1)) - i32::from(side) * distance.0 as i32);
        (self.slope != Slope::NONE).then_some(Offset { x: x >> SLOPE_BITS, y: y >> SLOPE_BITS })
    }

    /// Whether a stride from `start` might beat a head in the block. For one out of reach it may say
    /// either.
    #[inline(always)]
    pub(super) fn may_lower_a_key(&self, start: Viewpoint, head_to_beat: Head) -> bool {
        if self.slope == Slope::NONE {
            return true;
        }
        let to_centre = self.circle.seen_from(start);
        let along = self.slope.along(to_centre);
        // The shift rounds down, so one more is over the true lead.
        let lead = (self.level.height().wrapping_sub(head_to_beat) >> (HEAD_BITS - SLOPE_BITS)) + 1
            - along;
        let ahead = along + (self.circle.radius().0 << SLOPE_BITS) as i32;
        let aside = (self.slope.across(to_centre).abs() - self.level.half_width()).max(0);
        // Each side is one short product, which keeps 1/256 cm². Both round down, so a tie passes.
        let product = |a: i32, b: i32| ((i64::from(a << 5) * i64::from(b << 5)) >> 32) as i32;
        lead > 0 && product(aside, aside) <= product(lead, lead + 2 * ahead)
    }
}

/// A plane's height at the centre, as a head. Its low byte matters little, and holds instead how far the
/// points lie from the centre across the slope, in quarters of a centimetre. Both are rounded up.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
struct Level(Head);

impl Level {
    const DROPPED_BITS: u32 = SLOPE_BITS - 2;

    /// For a `half_width` of at most [`WIDEST_RADIUS`], with [`SLOPE_BITS`] after the point.
    fn new(height: Head, half_width: u32) -> Self {
        Self((height | 0xFF).wrapping_add(1) | half_width.div_ceil(1 << Self::DROPPED_BITS) as Head)
    }

    fn height(self) -> Head {
        self.0
    }

    fn half_width(self) -> i32 {
        (self.0 & 0xFF) << Self::DROPPED_BITS
    }
}

/// A vector of just under unit length, with [`SLOPE_BITS`] after the point.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Slope([i16; 2]);

impl Slope {
    const NONE: Self = Self([0; 2]);

    /// For an offset of under 256 cm.
    fn of(offset: Offset) -> Self {
        const LENGTH_BITS: u32 = 9;
        // Too long a length and too small a quotient both keep the vector short.
        let length =
            (root::bounds(offset.square() << 8).end() >> (root::BOUND_BITS + 4 - LENGTH_BITS)) + 1;
        let share = |side: i32| {
            let size = (side.unsigned_abs() << (SLOPE_BITS + LENGTH_BITS)).checked_div(length);
            (side.signum() * size.unwrap_or(0) as i32) as i16
        };
        Self([share(offset.x), share(offset.y)])
    }

    #[inline(always)]
    fn along(self, Offset { x, y }: Offset) -> i32 {
        i32::from(self.0[0]) * x + i32::from(self.0[1]) * y
    }

    #[inline(always)]
    fn across(self, Offset { x, y }: Offset) -> i32 {
        i32::from(self.0[0]) * y - i32::from(self.0[1]) * x
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::point::Point;
    use crate::minefield::testing::crowd_strides;

    #[test]
    fn a_slope_is_just_under_unit_length() {
        for (x, y) in (-255..=255).flat_map(|x| (-255..=255).map(move |y| (x, y))) {
            let square: i64 =
                Slope::of(Offset { x, y }).0.map(|s| i64::from(s).pow(2)).iter().sum();
            let shortfall = (1 << SLOPE_BITS) - square.isqrt();
            assert!(shortfall > 0 && (x * x + y * y < 100 * 100 || shortfall < 6), "{x} {y}");
        }
    }

    #[test]
    fn it_passes_every_useful_stride_and_few_others() {
        let point = Point::from_centimetres;
        let source = point(400, 300);
        for first_key in [0, Head::MAX - 99] {
            let keyed = |to: Point| {
                let length = *root::bounds(source.to(to).square()).end() << 12;
                (to, first_key.wrapping_add(length as Head))
            };
            let block =
                core::array::from_fn(|i| keyed(point(230 + i as u32 % 6, 400 + i as u32 / 6)));
            let (points, heads) = (block.map(|(to, _)| Packed::new(to)), block.map(|(_, key)| key));
            let (mut plane, (start, head)) = (Plane::over(&points), keyed(point(317, 351)));
            plane.fit(&crowd_strides(start, head), Members::of_block(0, u32::MAX), &points, &heads);

            let (mut in_reach, mut useful, mut passed) = (0, 0, 0);
            for (from, key) in (80..390).flat_map(|x| (250..560).map(move |y| keyed(point(x, y)))) {
                if !plane.circle.is_touched_from(Viewpoint::at(from)) {
                    continue;
                }
                // A head start, so that some strides are of use.
                let head = key.wrapping_sub(1 << 16);
                let is_useful = block.iter().any(|&(to, key)| {
                    let stride = from.to(to);
                    let growth = || root::quick(stride.square() as u32) as Head;
                    stride.is_stride() && key.wrapping_sub(head) > growth()
                });
                let passes = plane.may_lower_a_key(Viewpoint::at(from), head);
                assert!(passes || !is_useful, "{from:?}");
                in_reach += 1;
                useful += u32::from(is_useful);
                passed += u32::from(passes);
            }
            assert!(useful > 500 && passed < in_reach / 20, "{useful} {passed} {in_reach}");
        }
    }
}
