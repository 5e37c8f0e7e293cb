//! A breadth-first flood from the goal, which finds the [`Layers`].
//!
//! Points leave the scans as soon as they are met, 32 at a time, and points that lie together look
//! for neighbours together. So even a crowd takes close to linear time.

use core::ops::Range;

use super::layers::{Layers, STARTS_LAYER};
use super::point::{Area, Centimetres};
use super::strips::Index;
use crate::bitset::{BLOCK, BitSet};
use crate::memory::{Arena, Slots};
use crate::pace::{Halt, Pace};

/// The most points that look together, and how far apart they may lie.
const PARTY: usize = 32;
const PARTY_SPREAD: Centimetres = Centimetres(32);

pub(super) struct Flood<'w> {
    /// The points met so far, in order.
    order: &'w mut [u16],
    len: usize,
    met: BitSet<'w>,
    /// Empty between uses.
    sorter: BitSet<'w>,
}

impl<'w> Flood<'w> {
    pub(super) fn new(arena: &mut Arena<'w>, points: usize) -> Option<Self> {
        let (met, sorter) = (BitSet::new(arena, points)?, BitSet::new(arena, points)?);
        Some(Self { order: arena.take(points)?, len: 0, met, sorter })
    }

    #[inline(never)]
    pub(super) fn run(
        mut self,
        index: &Index<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<Layers<'w>, Halt> {
        self.meet(index.corners().1);
        let mut layer = 0..self.len;
        while !layer.is_empty() {
            self.sort(layer.clone());
            let mut next = layer.start;
            while next < layer.end {
                let (party, area) = self.gather(index, next..layer.end);
                next = party.end;
                self.look_around(index, party, area, pace)?;
            }
            self.order.set(layer.start, self.order.at(layer.start) | STARTS_LAYER);
            layer = layer.end..self.len;
        }
        Ok(Layers(self.order.get(..self.len).unwrap_or_default()))
    }

    fn meet(&mut self, point: usize) {
        self.met.insert(point);
        self.order.set(self.len, point as u16);
        self.len += 1;
    }

    /// Puts a large layer in the index's order, which brings near points together.
    fn sort(&mut self, layer: Range<usize>) {
        if layer.len() > BLOCK {
            layer.clone().for_each(|place| self.sorter.insert(self.order.at(place).into()));
            let mut place = layer.start;
            for block in 0..self.sorter.blocks() {
                for point in self.sorter.take_block(block) {
                    self.order.set(place, point as u16);
                    place += 1;
                }
            }
        }
    }

    /// The first few of `places` that lie together, and an area that holds them.
    fn gather(&self, index: &Index<'_>, places: Range<usize>) -> (Range<usize>, Area) {
        let point = |place| index.point(self.order.at(place).into());
        let (mut end, mut area) = (places.start + 1, Area::at(point(places.start)));
        while end < places.end.min(places.start + PARTY)
            && let wider = area.including(point(end))
            && wider.longer_side() <= PARTY_SPREAD
        {
            (end, area) = (end + 1, wider);
        }
        (places.start..end, area)
    }

    /// Meets every point in reach of the party.
    fn look_around(
        &mut self,
        index: &Index<'_>,
        party: Range<usize>,
        area: Area,
        pace: &mut Pace<'_>,
    ) -> Result<(), Halt> {
        for mut range in index.near(area) {
            while let Some(unmet) = self.met.next_absent(&mut range) {
                let mut steps = 1;
                for candidate in unmet {
                    let point = index.point(candidate);
                    steps += 1;
                    let reaches = |place| {
                        steps += 1;
                        index.point(self.order.at(place).into()).to(point).is_stride()
                    };
                    if area.is_touched_from(point) && party.clone().any(reaches) {
                        self.meet(candidate);
                    }
                }
                pace.spend(steps)?;
            }
        }
        Ok(())
    }
}
