//! A [`Plane`](super::Plane) in eight bytes, for a precise search, whose tails leave no more room.
//!
//! The block's middle point and [`Radius`] stand for its extent, and the slope keeps 15 bits. Under
//! ceilings every point has a head to beat, and a head only falls, so one fit holds for good.

use bytemuck::{Pod, Zeroable};

use super::plane::{WIDEST_BLOCK, meets_parabola};
use super::radius::Radius;
use crate::bitset::{BLOCK, Members};
use crate::memory::Slots;
use crate::minefield::exact::{Direction, HEAD_BITS, Head, Strides};
use crate::minefield::point::{Offset, Packed, Vicinity};

/// With the way to a block in reach, a level over this could pass the range of a head.
const HIGHEST_LEVEL: Head = 290 << HEAD_BITS;

/// All zeros before it is fitted. With no slope it says nothing.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct SmallPlane {
    /// The plane's height at the middle point, as a key.
    level: Head,
    slope: [i16; 2],
}

impl SmallPlane {
    /// For a block that no plane fits.
    const UNFIT: Self = Self { level: 1, slope: [0; 2] };

    pub(crate) fn is_untried(self) -> bool {
        self == Self::zeroed()
    }

    /// Lays one over the `unsettled` points of a block. Its slope is that of a `stride` to one of them,
    /// which the sieve has passed.
    #[inline(never)]
    pub(crate) fn fit(
        (points, radius): (&[Packed; BLOCK], Radius),
        heads: &[Head],
        unsettled: Members,
        strides: &Strides,
        stride: Offset,
    ) -> Self {
        // A longer offset gives a vector nearer to unit length.
        let slope = Direction::of(stride.times(256)).narrow();
        let (direction, middle) =
            (Direction::widen(slope), Vicinity::of(points[BLOCK / 2].unpack()));
        // Keys wrap, so they are compared by how far they are over the start's.
        let level = unsettled.fold(Head::MIN, |level, point| {
            let rise = direction.along(middle.to(points.at(point % BLOCK)));
            level.max(heads.at(point).wrapping_sub(strides.head).saturating_sub(rise))
        });
        let fits = radius.length().0 <= WIDEST_BLOCK.0 / 2 && level <= HIGHEST_LEVEL;
        if fits { Self { level: level.wrapping_add(strides.head), slope } } else { Self::UNFIT }
    }

    /// Whether a stride might beat a head in the block. For one out of reach it may say either.
    #[inline(always)]
    pub(super) fn may_lower_a_key(
        self,
        to_middle: Offset,
        radius: Radius,
        head_to_beat: Head,
    ) -> bool {
        if self.slope == [0; 2] {
            return true;
        }
        let (slope, radius) =
            (Direction::widen(self.slope), (radius.length().0 as Head) << HEAD_BITS);
        let along = slope.along(to_middle);
        let lead = self.level.wrapping_sub(head_to_beat).wrapping_sub(along);
        let aside = || slope.across(to_middle).wrapping_abs().wrapping_sub(radius);
        lead > 0 && meets_parabola(lead, along.wrapping_add(radius), aside())
    }
}
