//! Points in order of the fewest strides to the goal.

use super::strips::Index;
use crate::bitset::BitSet;
use crate::memory::Slots;
use crate::pace::{Halt, Pace};

/// Marks the first entry of a layer. Indices are under 2¹⁴.
const STARTS_LAYER: u16 = 1 << 15;

/// The points that connect to the goal, where layer `k` holds those `k` strides from it. A stride
/// changes the layer by at most one, so a walk skips none. It yields the layers from the goal's
/// outward.
#[derive(Clone)]
pub(super) struct Layers<'w>(&'w [u16]);

/// One layer's points.
#[derive(Clone, Copy)]
pub(super) struct Layer<'w>(&'w [u16]);

impl Layer<'_> {
    pub(super) fn len(self) -> usize {
        self.0.len()
    }

    pub(super) fn points(self) -> impl Iterator<Item = usize> {
        self.0.iter().map(|entry| usize::from(entry & !STARTS_LAYER))
    }
}

impl<'w> Layers<'w> {
    /// A breadth-first flood. Points leave the scans as soon as they are met, 32 at a time, so
    /// even a crowd takes close to linear time.
    #[inline(never)]
    pub(super) fn flood(
        index: &Index<'_>,
        order: &'w mut [u16],
        mut met: BitSet<'_>,
        pace: &mut Pace<'_>,
    ) -> Result<Self, Halt> {
        let (_, goal) = index.corners();
        met.insert(goal);
        order.set(0, goal as u16 | STARTS_LAYER);
        let (mut next, mut len, mut flag) = (0, 1, 0);
        while next < len {
            flag |= order.at(next) & STARTS_LAYER;
            let centre = index.point(usize::from(order.at(next) & !STARTS_LAYER));
            next += 1;
            let mut steps = 0;
            for mut range in index.near(centre) {
                steps += 1;
                while let Some(unmet) = met.next_absent(&mut range) {
                    for point in unmet {
                        steps += 1;
                        if centre.to(index.point(point)).stride_square().is_some() {
                            met.insert(point);
                            order.set(len, point as u16 | core::mem::take(&mut flag));
                            len += 1;
                        }
                    }
                }
            }
            pace.spend(steps)?;
        }
        Ok(Self(order.get(..len).unwrap_or_default()))
    }

    /// The fewest strides from `point` to the goal, if it connects.
    pub(super) fn depth_of(&self, point: usize) -> Option<usize> {
        self.clone().position(|layer| layer.points().any(|member| member == point))
    }
}

impl<'w> Iterator for Layers<'w> {
    type Item = Layer<'w>;

    fn next(&mut self) -> Option<Layer<'w>> {
        let len = 1 + self.0.iter().skip(1).take_while(|&entry| entry & STARTS_LAYER == 0).count();
        let (layer, rest) = self.0.split_at_checked(len)?;
        self.0 = rest;
        Some(Layer(layer))
    }
}

impl DoubleEndedIterator for Layers<'_> {
    fn next_back(&mut self) -> Option<Self::Item> {
        let start = self.0.iter().rposition(|entry| entry & STARTS_LAYER != 0)?;
        let (rest, layer) = self.0.split_at_checked(start)?;
        self.0 = rest;
        Some(Layer(layer))
    }
}
