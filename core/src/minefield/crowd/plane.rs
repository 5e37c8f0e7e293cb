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
//! This is the inside of a parabola that opens along `u`. It is thin, so most blocks lie outside.

use bytemuck::{Pod, Zeroable};

use crate::bitset::Members;
use crate::memory::Slots;
use crate::minefield::exact::{Direction, HEAD_BITS, Head, Strides};
use crate::minefield::point::{Area, Centimetres, Offset, Packed, Point, Vicinity};

/// A plane would fit a wider block badly. Within this, no point is over 91 cm from the centre, and
/// none in reach of the block over 241 cm, so sums of two such distances fit a [`Head`].
pub(super) const WIDEST_BLOCK: Centimetres = Centimetres(126);

/// With such a lead, the parabola holds every stride.
const CERTAIN_LEAD: Head = 300 << HEAD_BITS;

/// Where one block's points lie, and a plane above the lengths of those that are open. A key only
/// falls, so the plane holds until another of them is opened.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Plane {
    centre: [u32; 2],
    /// How far the points extend from the centre in `x` and in `y`.
    half_sides: [u32; 2],
    /// 0 while some point has no key, or if the block is too wide. The plane then says nothing.
    is_fitted: u32,
    slope: Direction,
    /// The plane's height over the field's origin, as a key. This and the next two wrap.
    level: Head,
    /// How far from the origin the block ends along the slope, and has its middle across it.
    far_end: Head,
    midline: Head,
    half_width: Head,
}

impl Plane {
    /// For a block with no open point.
    pub(crate) fn over(area: Area) -> Self {
        let centre = area.centre();
        // The centre is rounded down, so the high corner is the further.
        let Offset { x, y } = centre.to(area.high);
        Self {
            centre: [centre.x.0, centre.y.0],
            half_sides: [x as u32, y as u32],
            ..Self::zeroed()
        }
    }

    /// An area that holds the block.
    fn area(&self) -> Area {
        let ([x, y], [width, height]) = (self.centre, self.half_sides);
        let low = Point::from_centimetres(x.saturating_sub(width), y.saturating_sub(height));
        Area { low, high: Point::from_centimetres(x + width, y + height) }
    }

    fn centre(&self) -> Point {
        Point::from_centimetres(self.centre[0], self.centre[1])
    }

    fn is_too_wide(&self) -> bool {
        self.half_sides[0] | self.half_sides[1] > WIDEST_BLOCK.0 / 2
    }

    /// Whether to fit it now that these keys have been `lowered`. A few leave it nearly as close
    /// as a new one would be.
    pub(crate) fn is_worth_fitting(&self, lowered: &Members) -> bool {
        self.is_fitted == 0 || lowered.len() > 6
    }

    /// Lays it over the `open` points, sloping up from the start of a stride that reached one.
    #[inline(never)]
    pub(crate) fn fit(
        &mut self,
        strides: &Strides,
        open: Members,
        points: &[Packed],
        heads: &[Head],
    ) {
        let Strides { start: from, head: from_key, .. } = *strides;
        if self.is_too_wide() {
            return;
        }
        let centre = self.centre();
        // A longer offset gives a vector nearer to unit length.
        let Offset { x, y } = from.to(centre);
        let slope = Direction::of(Offset { x: x << 8, y: y << 8 });
        let vicinity = Vicinity::of(centre);
        // Keys wrap, so they are compared by how far they are over `from_key`.
        let level = open.fold(Head::MIN, |level, point| {
            let rise = slope.along(vicinity.to(points.at(point)));
            level.max(heads.at(point).wrapping_sub(from_key) - rise)
        });
        let [x, y] = self.half_sides.map(|half| half as i32);
        let [half_length, half_width] =
            [Offset { x, y }, Offset { x: y, y: x }].map(|half| slope.absolute().along(half));
        let to_centre = Point::ORIGIN.to(centre);
        *self = Self {
            is_fitted: 1,
            slope,
            level: level.wrapping_add(from_key).wrapping_sub(slope.along(to_centre)),
            far_end: slope.along(to_centre).wrapping_add(half_length),
            midline: slope.across(to_centre),
            half_width,
            ..*self
        };
    }

    /// Whether a stride `from` a point with this `key` might lower an open point's. For a block out of
    /// reach it may say either.
    #[inline(always)]
    pub(super) fn may_lower_a_key(&self, from: Point, key: Head) -> bool {
        if self.is_fitted == 0 {
            return self.area().is_touched_from(from);
        }
        let along = self.slope.along(Point::ORIGIN.to(from));
        let lead = self.level.wrapping_add(along).wrapping_sub(key);
        if lead <= 0 {
            return false;
        }
        let across = self.midline.wrapping_sub(self.slope.across(Point::ORIGIN.to(from)));
        let aside = across.wrapping_abs().wrapping_sub(self.half_width);
        meets_parabola(lead, self.far_end.wrapping_sub(along), aside)
    }
}

/// Whether a block meets the parabola of a positive `lead`. A stride to it goes at most so far `ahead`
/// along the slope, and at least so far `aside`.
#[inline(always)]
pub(super) fn meets_parabola(lead: Head, ahead: Head, aside: Head) -> bool {
    // Both sides are halved, rounding the safe way, so that each is one product of heads.
    let product = |a: Head, b: Head| ((i64::from(a) * i64::from(b)) >> Head::BITS) as i32;
    let aside = aside.max(0);
    lead >= CERTAIN_LEAD
        || product(aside, aside >> 1) <= product(lead, ahead.wrapping_add((lead >> 1) + 1))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::exact::root;
    use crate::minefield::testing::crowd_strides;

    #[test]
    fn it_passes_every_useful_stride_and_few_others() {
        let point = Point::from_centimetres;
        let source = point(400, 300);
        for first_key in [0, Head::MAX - 99] {
            let keyed = |to: Point| {
                let length = *root::bounds(source.to(to).square()).end() << 12;
                (to, first_key.wrapping_add(length as Head))
            };
            let block: Vec<_> = (0..32).map(|i| keyed(point(230 + i % 6, 400 + i / 6))).collect();
            let mut plane = Plane::over(Area { low: block[0].0, high: point(235, 405) });
            let (points, heads): (Vec<_>, Vec<_>) =
                block.iter().map(|&(to, key)| (Packed::new(to), key)).unzip();
            let all = Members::of_block(0, u32::MAX);
            let strides = |(start, head)| crowd_strides(start, head);
            plane.fit(&strides(keyed(point(317, 351))), all, &points, &heads);

            let (mut in_reach, mut useful, mut passed) = (0, 0, 0);
            for from in (80..390).flat_map(|x| (250..560).map(move |y| keyed(point(x, y)))) {
                if !plane.area().is_touched_from(from.0) {
                    continue;
                }
                // A head start, so that some strides are of use.
                let from = (from.0, from.1.wrapping_sub(1 << 16));
                let is_useful = block.iter().any(|&(to, key)| {
                    let stride = from.0.to(to);
                    let growth = || root::quick(stride.square() as u32) as Head;
                    stride.is_stride() && key.wrapping_sub(from.1) > growth()
                });
                let passes = plane.may_lower_a_key(from.0, from.1);
                assert!(passes || !is_useful, "{from:?}");
                in_reach += 1;
                useful += u32::from(is_useful);
                passed += u32::from(passes);
            }
            assert!(useful > 500 && passed < in_reach / 20, "{useful} {passed} {in_reach}");
        }
    }
}
