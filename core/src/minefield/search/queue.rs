//! The search's priority queue.

use core::hint::select_unpredictable;

use crate::bitset::{BLOCK, BitSet, Members};
use crate::memory::{Arena, Bytes, Slots};

/// A priority queue of point indices, in two bits a point.
///
/// A bitset holds the members. A binary heap holds only the best member of each block of 32, so it
/// cannot overflow, and its depth follows the frontier and not the number of points. The keys stay
/// with the caller, who passes their order as `is_before`.
pub(super) struct BlockQueue<'w> {
    members: BitSet<'w>,
    heap: &'w mut [u16],
    /// For each block with a member, its place in the heap.
    places: &'w mut [u16],
    len: usize,
}

impl<'w> BlockQueue<'w> {
    pub(crate) const fn size(points: usize) -> Bytes {
        let per_block = Bytes::of::<u16>(points.div_ceil(BLOCK));
        BitSet::size(points).plus(per_block).plus(per_block)
    }

    /// The queue as the arena holds it, when its heap has this `len`.
    pub(crate) fn attach(arena: &mut Arena<'w>, points: usize, len: usize) -> Option<Self> {
        let members = BitSet::attach(arena, points)?;
        let (heap, places) = (arena.take(members.blocks())?, arena.take(members.blocks())?);
        Some(Self { members, heap, places, len })
    }

    pub(crate) fn clear(&mut self) {
        self.members.clear();
        self.len = 0;
    }

    /// Empties it, but for one point.
    pub(super) fn restart_with(&mut self, point: usize) {
        self.clear();
        self.members.insert(point);
        self.put(0, point);
        self.len = 1;
    }

    /// All that it keeps outside the arena.
    pub(super) fn heap_len(&self) -> usize {
        self.len
    }

    pub(crate) fn members(&self) -> &BitSet<'w> {
        &self.members
    }

    /// The members in one block.
    pub(crate) fn block(&self, block: usize) -> Members {
        self.members.block(block)
    }

    /// Inserts a point, or does a decrease-key for a member whose key has fallen. Takes time
    /// logarithmic in the number of blocks.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn insert_or_decrease(
        &mut self,
        point: usize,
        is_before: impl Fn(usize, usize) -> bool,
    ) {
        let block_was_empty = self.members.block(point / BLOCK).next().is_none();
        self.members.insert(point);
        let mut place = self.len;
        if block_was_empty {
            self.len += 1;
        } else {
            place = self.places.at(point / BLOCK).into();
            if is_before(self.point_at(place), point) {
                return;
            }
        }
        while place > 0 && is_before(point, self.point_at((place - 1) / 2)) {
            self.put(place, self.point_at((place - 1) / 2));
            place = (place - 1) / 2;
        }
        self.put(place, point);
    }

    /// The same for some points of one block, at little more than the cost of one.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn insert_or_decrease_all(
        &mut self,
        points: &Members,
        is_before: impl Fn(usize, usize) -> bool,
    ) {
        if let Some(first) =
            points.clone().reduce(|a, b| select_unpredictable(is_before(b, a), b, a))
        {
            self.insert_or_decrease(first, is_before);
            self.members.insert_all(points);
        }
    }

    /// Removes the first point. Takes a scan of its block, and logarithmic time.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn pop(&mut self, is_before: impl Fn(usize, usize) -> bool) -> Option<usize> {
        let first = (self.len > 0).then(|| self.point_at(0))?;
        self.members.remove(first);
        let better = |a, b| select_unpredictable(is_before(b, a), b, a);
        let point = self.members.block(first / BLOCK).reduce(better).unwrap_or_else(|| {
            self.len -= 1;
            self.point_at(self.len)
        });
        let mut place = 0;
        while 2 * place + 1 < self.len {
            let (left, right) = (2 * place + 1, (2 * place + 2).min(self.len - 1));
            let child = left + usize::from(is_before(self.point_at(right), self.point_at(left)));
            if !is_before(self.point_at(child), point) {
                break;
            }
            self.put(place, self.point_at(child));
            place = child;
        }
        self.put(place, point);
        Some(first)
    }

    fn point_at(&self, place: usize) -> usize {
        self.heap.at(place).into()
    }

    fn put(&mut self, place: usize, point: usize) {
        self.heap.set(place, point as u16);
        self.places.set(point / BLOCK, place as u16);
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn it_pops_the_least_key_even_when_every_point_is_in_it() {
        const POINTS: usize = 331;
        let mut buffer = [u64::MAX; BlockQueue::size(POINTS).words()];
        let mut queue = BlockQueue::attach(&mut Arena::new(&mut buffer), POINTS, 0).unwrap();
        queue.clear();
        let (mut keys, mut members) = ([usize::MAX; POINTS], BTreeSet::new());
        for step in 0..5000 {
            let point = step * 97 % POINTS;
            let key = step * step % 1009;
            if step < 4000 && (key < keys[point] || !queue.block(point / BLOCK).contains(point)) {
                keys[point] = key;
                members.insert(point);
                let mut lowered = Members::of_block(point / BLOCK, 0);
                lowered.insert(point);
                if step % 3 == 0 && point ^ 1 < POINTS {
                    keys[point ^ 1] /= 2;
                    members.insert(point ^ 1);
                    lowered.insert(point ^ 1);
                }
                queue.insert_or_decrease_all(&lowered, |a, b| keys[a] < keys[b]);
            }
            if step > POINTS && step % 2 == 0 {
                let least = members.iter().map(|&member| keys[member]).min();
                let popped = queue.pop(|a, b| keys[a] < keys[b]);
                assert_eq!(popped.map(|point| keys[point]), least);
                assert!(popped.is_none_or(|point| members.remove(&point)));
            }
        }
        assert!(members.is_empty());
    }
}
