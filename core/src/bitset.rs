//! A set of small indices, scanned a word at a time.

use core::ops::Range;

use crate::memory::{Arena, Bytes, Slots};

/// Indices that share one word of a [`BitSet`].
pub(crate) const BLOCK: usize = u32::BITS as usize;

/// A set with room for every index below its capacity, so it cannot overflow.
pub(crate) struct BitSet<'w>(&'w mut [u32]);

impl<'w> BitSet<'w> {
    pub(crate) const fn size(capacity: usize) -> Bytes {
        Bytes::of::<u32>(capacity.div_ceil(BLOCK))
    }

    /// The set as the arena's next words hold it.
    pub(crate) fn attach(arena: &mut Arena<'w>, capacity: usize) -> Option<Self> {
        arena.take(capacity.div_ceil(BLOCK)).map(Self)
    }

    pub(crate) fn clear(&mut self) {
        self.0.fill(0);
    }

    pub(crate) fn blocks(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn insert(&mut self, index: usize) {
        self.0.set(index / BLOCK, self.0.at(index / BLOCK) | 1 << (index % BLOCK));
    }

    pub(crate) fn insert_all(&mut self, members: &Members) {
        self.0.set(members.block(), self.0.at(members.block()) | members.bits);
    }

    pub(crate) fn remove(&mut self, index: usize) {
        self.0.set(index / BLOCK, self.0.at(index / BLOCK) & !(1 << (index % BLOCK)));
    }

    pub(crate) fn contains(&self, index: usize) -> bool {
        self.block(index / BLOCK).contains(index)
    }

    /// The members in one block.
    pub(crate) fn block(&self, block: usize) -> Members {
        Members::of_block(block, self.0.at(block))
    }

    /// The other indices of one block, even those past the capacity.
    pub(crate) fn absent(&self, block: usize) -> Members {
        Members::of_block(block, !self.0.at(block))
    }

    /// Those of the `blocks` that are not full, as indices. There may be up to [`BLOCK`]. Each is first
    /// shown to a `test`, alone in a set and with one of the `items`, and is left out if it fails.
    #[inline]
    pub(crate) fn select_blocks<T>(
        &self,
        blocks: Range<usize>,
        items: impl IntoIterator<Item = T>,
        mut test: impl FnMut(&Members, T) -> bool,
    ) -> Members {
        let (mut selected, mut block) =
            (Members::none_from(blocks.start), Members { first: blocks.start, bits: 1 });
        for (&word, item) in self.0.part(blocks).iter().zip(items) {
            if word != u32::MAX && test(&block, item) {
                selected = selected.with(&block);
            }
            block.bits <<= 1;
        }
        selected
    }

    /// The least part of a `range`, which is not empty, that holds all its indices that are not in the set.
    pub(crate) fn absent_span(&self, range: Range<usize>) -> Range<usize> {
        let (low, high) = (range.start / BLOCK, (range.end - 1) / BLOCK);
        let (mut first, mut last) =
            (self.absent(low).within(&range), self.absent(high).within(&range));
        let (between, has_absent) =
            (self.0.get(low + 1..high).unwrap_or_default(), |&word: &u32| word != u32::MAX);
        if first.is_empty() {
            let passed = between.iter().position(has_absent);
            first = passed.map_or(last.clone(), |passed| self.absent(low + 1 + passed));
        }
        if first.is_empty() {
            return range.end..range.end;
        }
        if last.is_empty() {
            let place = between.iter().rposition(has_absent);
            last = place.map_or(first.clone(), |place| self.absent(low + 1 + place));
        }
        first.first + first.places().start..last.first + last.places().end
    }

    /// Empties one block and returns what it held.
    pub(crate) fn take_block(&mut self, block: usize) -> Members {
        let members = self.block(block);
        self.0.set(block, 0);
        members
    }

    /// Cuts `range` through its first block that is not full, and returns the indices there that
    /// are not in the set. The set stays free to change between calls.
    #[inline]
    pub(crate) fn next_absent(&self, range: &mut Range<usize>) -> Option<Members> {
        if range.start >= range.end {
            return None;
        }
        let mut first = range.start / BLOCK * BLOCK;
        let mut bits = !self.0.at(first / BLOCK) & u32::MAX << (range.start % BLOCK);
        while bits == 0 && first + BLOCK < range.end {
            first += BLOCK;
            bits = !self.0.at(first / BLOCK);
        }
        range.start = first + BLOCK;
        bits &= u32::MAX >> range.start.saturating_sub(range.end);
        (bits != 0).then_some(Members { first, bits })
    }
}

/// Up to one block of indices, in rising order.
#[derive(Clone)]
pub(crate) struct Members {
    first: usize,
    bits: u32,
}

impl Members {
    /// Takes a bit for each index of the block.
    pub(crate) fn of_block(block: usize, bits: u32) -> Self {
        Self { first: block * BLOCK, bits }
    }

    /// An empty set, with room for the indices from `first` on.
    pub(crate) fn none_from(first: usize) -> Self {
        Self { first, bits: 0 }
    }

    pub(crate) fn only(index: usize) -> Self {
        Self::of_block(index / BLOCK, 1 << (index % BLOCK))
    }

    pub(crate) fn block(&self) -> usize {
        self.first / BLOCK
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.bits == 0
    }

    /// Where in the block they lie, from the first through the last. It is empty if they are.
    pub(crate) fn places(&self) -> Range<usize> {
        self.bits.trailing_zeros() as usize..BLOCK - self.bits.leading_zeros() as usize
    }

    pub(crate) fn is_full(&self) -> bool {
        self.bits == u32::MAX
    }

    pub(crate) fn len(&self) -> usize {
        self.bits.count_ones() as usize
    }

    /// Adds `index`, which must lie in its block.
    pub(crate) fn insert(&mut self, index: usize) {
        self.bits |= 1 << (index % BLOCK);
    }

    /// Those that are also among `others`, which must be of the same block.
    pub(crate) fn among(&self, others: &Self) -> Self {
        Self { bits: self.bits & others.bits, ..*self }
    }

    /// Those whose place in the block has a bit in the `mask`.
    pub(crate) fn masked(&self, mask: u32) -> Self {
        Self { bits: self.bits & mask, ..*self }
    }

    /// These and the `others`, which must be of the same block.
    pub(crate) fn with(&self, others: &Self) -> Self {
        Self { bits: self.bits | others.bits, ..*self }
    }

    /// Those in a `range`, which must overlap its block.
    pub(crate) fn within(&self, range: &Range<usize>) -> Self {
        let from_start = u32::MAX << (range.start.saturating_sub(self.first) % BLOCK);
        let to_end = u32::MAX >> ((self.first + BLOCK).saturating_sub(range.end) % BLOCK);
        Self { bits: self.bits & from_start & to_end, ..*self }
    }

    /// Those that pass a `test`.
    #[inline(always)]
    pub(crate) fn retain(&self, mut test: impl FnMut(usize) -> bool) -> Self {
        let (mut left, mut kept) = (self.clone(), self.bits);
        while let (before, Some(index)) = (left.bits, left.next()) {
            if !test(index) {
                kept ^= before ^ left.bits;
            }
        }
        Self { bits: kept, ..*self }
    }

    /// Those that are not among them.
    pub(crate) fn without(&self, others: &Self) -> Self {
        Self { bits: self.bits & !others.bits, ..*self }
    }

    /// Whether it holds `index`, which must lie in its block.
    pub(crate) fn contains(&self, index: usize) -> bool {
        self.bits >> (index % BLOCK) & 1 != 0
    }
}

impl Iterator for Members {
    type Item = usize;

    fn next(&mut self) -> Option<usize> {
        let offset = core::num::NonZero::new(self.bits)?.trailing_zeros();
        self.bits &= self.bits - 1;
        Some(self.first + offset as usize)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn absent_indices_are_found_across_word_edges() {
        let mut buffer = [u64::MAX; 2];
        let mut set = BitSet::attach(&mut Arena::new(&mut buffer), 100).unwrap();
        set.clear();
        let is_member = |i: &usize| i.is_multiple_of(3) || (30..70).contains(i);
        (0..100).filter(is_member).for_each(|i| set.insert(i));
        for start in 0..=100 {
            for end in 0..=100 {
                let mut range = start..end;
                let found = core::iter::from_fn(|| set.next_absent(&mut range)).flatten();
                let absent = (start..end).filter(|i| !is_member(i));
                assert!(found.eq(absent.clone()), "{start}..{end}");
                if start < end {
                    let span = absent.clone().min().zip(absent.max());
                    let span = span.map_or(end..end, |(first, last)| first..last + 1);
                    assert_eq!(set.absent_span(start..end), span, "{start}..{end}");
                }
            }
        }
    }

    #[test]
    fn taking_a_block_empties_it() {
        let mut buffer = [0; 1];
        let mut set = BitSet::attach(&mut Arena::new(&mut buffer), 64).unwrap();
        [31, 32, 40, 63].into_iter().for_each(|i| set.insert(i));
        set.remove(40);
        assert!(set.take_block(1).eq([32, 63]));
        assert!(set.block(0).eq([31]) && set.block(1).eq([]));
    }

    #[test]
    fn members_know_their_block_and_what_it_holds() {
        let members = Members { first: 64, bits: 0b10 };
        assert_eq!(members.block(), 2);
        assert!(members.contains(65) && !members.contains(64));
    }

    #[test]
    fn members_combine_as_sets_do() {
        let (mut some, others) = (Members::of_block(1, 0b0011), Members::of_block(1, 0b0110));
        some.insert(63);
        assert!(some.among(&others).eq([33]) && some.without(&others).eq([32, 63]));
        assert!(others.with(&Members::only(40)).eq([33, 34, 40]));
        assert_eq!(some.len(), 3);

        let mut buffer = [0; 1];
        let mut set = BitSet::attach(&mut Arena::new(&mut buffer), 64).unwrap();
        [&some, &others].into_iter().for_each(|members| set.insert_all(members));
        assert!(set.block(1).eq([32, 33, 34, 63]) && set.absent(1).eq(35..63));
    }
}
