//! Points in order of the fewest strides to the goal.

use core::ops::Range;

use crate::memory::Slots;

/// Marks the first entry of a layer. Indices are under 2¹⁴.
pub(super) const STARTS_LAYER: u16 = 1 << 15;

/// The points that connect to the goal, where layer `k` holds those `k` strides from it. A stride
/// changes the layer by at most one, so a walk skips none. A layer is a range of *places* here.
#[derive(Clone, Copy)]
pub(super) struct Layers<'w>(pub(super) &'w [u16]);

impl Layers<'_> {
    pub(crate) fn point(self, place: usize) -> usize {
        (self.0.at(place) & !STARTS_LAYER).into()
    }

    /// Cuts the layer nearest the goal from `places`. It is empty if they are.
    pub(super) fn take_first(self, places: &mut Range<usize>) -> Range<usize> {
        let (start, mut later) = (places.start, self.0.part(places.clone()).iter().skip(1));
        places.start = later.position(starts_layer).map_or(places.end, |offset| start + 1 + offset);
        start..places.start
    }

    /// Cuts the layer furthest from the goal from `places`. It is empty if they are.
    pub(super) fn take_last(self, places: &mut Range<usize>) -> Range<usize> {
        let (end, offset) =
            (places.end, self.0.part(places.clone()).iter().rposition(starts_layer));
        places.end = places.start + offset.unwrap_or(0);
        places.end..end
    }
}

fn starts_layer(entry: &u16) -> bool {
    entry & STARTS_LAYER != 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn layers_come_whole_from_either_end() {
        let layers = Layers(&[STARTS_LAYER | 7, STARTS_LAYER | 3, 4, 5, STARTS_LAYER, 1]);
        let (mut outward, mut inward) = (0..6, 0..6);
        assert_eq!([(); 4].map(|()| layers.take_first(&mut outward)), [0..1, 1..4, 4..6, 6..6]);
        assert_eq!([(); 4].map(|()| layers.take_last(&mut inward)), [4..6, 1..4, 0..1, 0..0]);
        assert_eq!(layers.point(1), 3);
    }
}
