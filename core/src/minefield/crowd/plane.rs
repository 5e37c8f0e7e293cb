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
use crate::minefield::point::{Area, Centimetres, Offset, Packed, Point};

/// A plane would fit a wider block badly. Within this, no point is over 91 cm from the centre, and
/// none in reach of the block over 241 cm, so sums of two such distances fit a [`Head`].
const WIDEST_BLOCK: Centimetres = Centimetres(126);

/// With such a lead, the parabola holds every stride.
const CERTAIN_LEAD: Head = 300 << HEAD_BITS;

/// Some point has no key yet, or the block is too wide. The plane says nothing.
const UNFITTED: u32 = 0;
const FITTED: u32 = 1;
/// Every key is final.
const SETTLED: u32 = 2;

/// Where one block's points lie, and a plane above the lengths of those that are open. A key only
/// falls, so the plane holds until another of them is opened.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Plane {
    centre: [u32; 2],
    /// How far the points extend from the centre in `x` and in `y`.
    half_sides: [u32; 2],
    /// [`UNFITTED`], [`FITTED`] or [`SETTLED`].
    state: u32,
    slope: Direction,
    /// The plane's height at the centre, as a key.
    level: Head,
    /// How far the block extends from the centre, along the slope and across it.
    ahead: Head,
    aside: Head,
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
    pub(super) fn area(&self) -> Area {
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
        self.state != FITTED || lowered.has_more_than(6)
    }

    /// Notes that every key in the block is final.
    pub(crate) fn retire(&mut self) {
        self.state = SETTLED;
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
        let Strides { start: from, head: from_key, heuristic, .. } = *strides;
        if self.is_too_wide() {
            return;
        }
        let centre = self.centre();
        // A longer offset gives a vector nearer to unit length.
        let Offset { x, y } = from.to(centre);
        let slope = Direction::of(Offset { x: x << 8, y: y << 8 });
        let (tilt, packed_centre) = (heuristic.minus(slope), Packed::new(centre));
        // Keys wrap, so they are compared by how far they are over `from_key`.
        let level = open.fold(Head::MIN, |level, point| {
            let rise = tilt.along(packed_centre.to_nearby(points.at(point)));
            level.max(heads.at(point).wrapping_sub(from_key) + rise)
        });
        let [x, y] = self.half_sides.map(|half| half as i32);
        let [ahead, aside] =
            [Offset { x, y }, Offset { x: y, y: x }].map(|half| slope.absolute().along(half));
        *self = Self {
            state: FITTED,
            slope,
            level: level.wrapping_add(from_key),
            ahead,
            aside,
            ..*self
        };
    }

    /// Whether a stride might lower an open point's key. For a block out of reach it may say either.
    pub(super) fn may_lower_a_key(&self, strides: &Strides) -> bool {
        let Strides { start: from, head: key, heuristic, .. } = *strides;
        if self.state != FITTED {
            return self.state == UNFITTED;
        }
        let offset = from.to(self.centre());
        let (along, across) = (self.slope.along(offset), self.slope.across(offset));
        let lead = self
            .level
            .wrapping_sub(key)
            .saturating_add(heuristic.along(offset).wrapping_sub(along));
        if lead <= 0 || lead >= CERTAIN_LEAD {
            return lead > 0;
        }
        // The most that a stride to an open point goes along, and the least that it goes across.
        let ahead = along.wrapping_add(self.ahead);
        let aside = across.wrapping_abs().wrapping_sub(self.aside);
        // Both sides are halved, rounding the safe way, so that each is one product of heads.
        let product = |a: Head, b: Head| i64::from(a) * i64::from(b);
        product(aside.max(0), aside >> 1) < product(lead, ahead.wrapping_add((lead >> 1) + 1))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::exact::root;

    #[test]
    fn it_passes_every_useful_stride_and_few_others() {
        let point = Point::from_centimetres;
        let source = point(400, 300);
        for (goal, first_key) in [(point(900, 0), 0), (point(30, 700), Head::MAX - 99)] {
            let heuristic = Direction::of(Point::ORIGIN.to(goal));
            let keyed = |to: Point| {
                let length = *root::bounds(source.to(to).square()).end() << 12;
                let growth = (length as Head).wrapping_sub(heuristic.along(source.to(to)));
                (to, first_key.wrapping_add(growth))
            };
            let block: Vec<_> = (0..32).map(|i| keyed(point(230 + i % 6, 400 + i / 6))).collect();
            let mut plane = Plane::over(Area { low: block[0].0, high: point(235, 405) });
            let (points, heads): (Vec<_>, Vec<_>) =
                block.iter().map(|&(to, key)| (Packed::new(to), key)).unzip();
            let all = Members::of_block(0, u32::MAX);
            let strides = |(start, head)| Strides { from: 0, start, head, heuristic, headroom: 0 };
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
                    let growth =
                        || root::quick(stride.square() as u32) as Head - heuristic.along(stride);
                    stride.is_stride() && key.wrapping_sub(from.1) > growth()
                });
                let passes = plane.may_lower_a_key(&strides(from));
                assert!(passes || !is_useful, "{from:?}");
                in_reach += 1;
                useful += u32::from(is_useful);
                passed += u32::from(passes);
            }
            assert!(useful > 500 && passed < in_reach / 20, "{useful} {passed} {in_reach}");
        }
    }
}
