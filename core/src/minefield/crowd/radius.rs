//! A circle around each block, for ruling it out by its distance alone.

use bytemuck::{Pod, Zeroable};

use crate::bitset::BLOCK;
use crate::minefield::STRIDE;
use crate::minefield::point::{Centimetres, Packed, Vicinity};

/// How far a block's points lie from its middle one, in centimetres, rounded up. It stops at 255.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Radius(u8);

impl Radius {
    pub(crate) fn of(block: &[Packed; BLOCK]) -> Self {
        let middle = block[BLOCK / 2].unpack();
        let squares = block.iter().map(|point| middle.to(point.unpack()).square());
        let greatest = squares.max().unwrap_or(0).min(254 * 254) as u16;
        Self(greatest.isqrt() as u8 + 1)
    }

    pub(super) fn length(self) -> Centimetres {
        Centimetres(self.0.into())
    }

    /// Whether the block with this `middle` may hold a point in reach of `start`, but not of `behind`.
    #[inline(always)]
    pub(super) fn may_matter(
        self,
        middle: Packed,
        start: Vicinity,
        behind: Option<Vicinity>,
    ) -> bool {
        let radius = u32::from(self.0);
        let is_spared = |behind: Vicinity| behind.square_to(middle) <= (STRIDE.0 - radius).pow(2);
        radius >= STRIDE.0
            || !behind.is_some_and(is_spared)
                && start.square_to(middle) <= (STRIDE.0 + radius).pow(2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::point::Point;

    #[test]
    fn a_block_matters_if_a_point_is_in_the_reach_of_just_the_start() {
        let point = Point::from_centimetres;
        let block =
            core::array::from_fn(|i| Packed::new(point(200 + i as u32 % 8, 200 + i as u32 / 8)));
        let (radius, mut spared) = (Radius::of(&block), 0);
        for (x, y) in (40..360).flat_map(|x| (40..360).map(move |y| (x, y))) {
            let (start, behind) = (point(x, y), point(x - 2, y + 1));
            let is_needed = block
                .iter()
                .map(|end| end.unpack())
                .any(|end| start.to(end).is_stride() && !behind.to(end).is_stride());
            let (start, behind) = (Vicinity::of(start), Vicinity::of(behind));
            let may_matter = radius.may_matter(block[BLOCK / 2], start, Some(behind));
            assert!(may_matter || !is_needed, "{x} {y}");
            spared += u32::from(!may_matter && radius.may_matter(block[BLOCK / 2], start, None));
        }
        assert!(spared > 55_000, "{spared}");
    }
}
