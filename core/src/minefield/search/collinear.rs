//! Sparing the strides that pass over a point.
//!
//! Along a straight line of points, all of up to 150 strides from one tie with the walks that are
//! known, and each would take one of the finest roots. But two strides by way of the point passed over are
//! just as short as one. So in each direction only the nearest end is needed.

use crate::bitset::Members;
use crate::memory::Slots;
use crate::minefield::point::{Offset, Packed, Point};

/// Holds back the nearest end that a scan has met, in whatever order it meets them.
#[derive(Clone, Copy, Default)]
pub(super) struct NearestEnd(Option<End>);

#[derive(Clone, Copy)]
struct End {
    index: u16,
    stride: [i16; 2],
}

impl End {
    fn new(index: usize, Offset { x, y }: Offset) -> Self {
        Self { index: index as u16, stride: [x as i16, y as i16] }
    }

    fn stride(self) -> Offset {
        let [x, y] = self.stride;
        Offset { x: x.into(), y: y.into() }
    }
}

impl NearestEnd {
    /// The next of `ends` that does not lie in the direction of the held end. Of those that do, the
    /// nearest is held.
    #[inline(never)]
    pub(super) fn next_aside(
        &mut self,
        start: Point,
        points: &[Packed],
        ends: &mut Members,
    ) -> Option<usize> {
        let Some(held) = &mut self.0 else { return ends.next() };
        let way = held.stride();
        let mut least = way.dot(way);
        ends.find(|&end| {
            let stride = start.to(points.at(end).unpack());
            let is_along = stride.is_along(way);
            if is_along && stride.dot(way) < least {
                (*held, least) = (End::new(end, stride), stride.dot(way));
            }
            !is_along
        })
    }

    /// Takes the `end` of a `stride` in another direction, and gives back whichever of it and the
    /// held end is the further. A repeat of the start has no direction, and is never held.
    pub(super) fn exchange(&mut self, end: usize, stride: Offset) -> Option<usize> {
        if stride.square() == 0
            || self.0.is_some_and(|held| held.stride().square() <= stride.square())
        {
            return Some(end);
        }
        self.0.replace(End::new(end, stride)).map(|held| held.index.into())
    }

    /// The held end, once the scan is over.
    pub(super) fn take(&mut self) -> Option<usize> {
        self.0.take().map(|held| held.index.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn in_any_order_a_line_gives_just_its_nearest_end_and_all_other_ends_pass() {
        let start = Point::from_centimetres(100, 100);
        let aside = [(100, 100), (96, 98), (141, 120)];
        for first in 0..4 {
            let mut line = [(102, 101), (106, 103), (104, 102), (140, 120)];
            line.rotate_left(first);
            let listed = [&line[..], &aside].concat();
            let points: Vec<_> =
                listed.iter().map(|&(x, y)| Packed::new(Point::from_centimetres(x, y))).collect();
            let (mut nearest, mut ends) = (NearestEnd::default(), Members::of_block(0, 0x7F));
            let mut given = Vec::new();
            while let Some(end) = nearest.next_aside(start, &points, &mut ends) {
                given.extend(nearest.exchange(end, start.to(points[end].unpack())));
            }
            given.extend(nearest.take());
            assert!(given.iter().map(|&end| listed[end]).eq(aside.into_iter().chain([(102, 101)])));
        }
    }
}
