//! The lent buffer: its units, and how solvers divide it.

use core::fmt;
use core::ops::Range;

use bytemuck::Pod;

use crate::wording::{Sink, Wording, display};

/// The element of a lent buffer. Lending words instead of bytes settles alignment, so a size
/// means the same at every address and on every chip.
pub type Word = u64;

/// An amount of memory.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Bytes(pub usize);

impl Bytes {
    /// The length of a buffer that holds this much.
    #[must_use]
    pub const fn words(self) -> usize {
        self.0.div_ceil(size_of::<Word>())
    }

    /// What [`Arena::take`] uses up for `count` values.
    pub(crate) const fn of<T>(count: usize) -> Self {
        Self((count * size_of::<T>()).next_multiple_of(size_of::<Word>()))
    }

    pub(crate) const fn plus(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }

    /// Bisects for the greatest size, up to `bound`, whose `needed` fits in this much.
    pub(crate) fn greatest_fitting(self, bound: u32, needed: impl Fn(u32) -> Self) -> Option<u32> {
        let (mut fitting, mut too_large) = (0, bound + 1);
        while fitting < too_large {
            let size = fitting.midpoint(too_large);
            if needed(size).words() <= self.0 / size_of::<Word>() {
                fitting = size + 1;
            } else {
                too_large = size;
            }
        }
        too_large.checked_sub(1)
    }
}

impl Wording for Bytes {
    fn write_to(&self, sink: &mut impl Sink) {
        sink.put(self.0).put(" bytes");
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

/// The buffer ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct NoRoom;

/// Hands out typed slices from the front of a buffer, with whatever they held before.
pub(crate) struct Arena<'w>(&'w mut [Word]);

impl<'w> Arena<'w> {
    pub(crate) fn new(buffer: &'w mut [Word]) -> Self {
        Self(buffer)
    }

    /// Lends the unused rest, which can then be divided again.
    pub(crate) fn reborrow(&mut self) -> Arena<'_> {
        Arena(self.0)
    }

    /// How many values the unused rest can hold.
    pub(crate) fn room_for<T>(&self) -> usize {
        size_of_val(self.0) / size_of::<T>()
    }

    pub(crate) fn take<T: Pod>(&mut self, count: usize) -> Option<&'w mut [T]> {
        let words = Bytes::of::<T>(count).words();
        let (taken, rest) = core::mem::take(&mut self.0).split_at_mut_checked(words)?;
        self.0 = rest;
        prefix_as(taken, count)
    }
}

/// Views the start of `buffer` as `count` values.
pub(crate) fn prefix_as<T: Pod>(buffer: &mut [Word], count: usize) -> Option<&mut [T]> {
    let bytes = bytemuck::try_cast_slice_mut::<Word, u8>(buffer).ok()?;
    bytemuck::try_cast_slice_mut(bytes.get_mut(..count * size_of::<T>())?).ok()
}

/// Copies as much as both slices hold, and returns how much. Unlike `copy_from_slice` alone, it
/// leaves no panic for the linker to find. Inlined, it would bring `memmove` into flash.
#[inline(never)]
pub(crate) fn copy<T: Copy>(from: &[T], to: &mut [T]) -> usize {
    let len = from.len().min(to.len());
    if let (Some(from), Some(to)) = (from.get(..len), to.get_mut(..len)) {
        to.copy_from_slice(from);
    }
    len
}

/// Indexing that cannot panic, for indices that an invariant keeps in range. Debug builds check
/// the invariant, so the tests and fuzzers would show a breach.
pub(crate) trait Slots<T> {
    fn at(&self, index: usize) -> T;
    fn set(&mut self, index: usize, value: T);
    fn part(&self, range: Range<usize>) -> &[T];
    fn part_mut(&mut self, range: Range<usize>) -> &mut [T];
}

impl<T: Pod> Slots<T> for [T] {
    fn at(&self, index: usize) -> T {
        debug_assert!(index < self.len());
        self.get(index).copied().unwrap_or_else(T::zeroed)
    }

    fn set(&mut self, index: usize, value: T) {
        debug_assert!(index < self.len());
        if let Some(slot) = self.get_mut(index) {
            *slot = value;
        }
    }

    fn part(&self, range: Range<usize>) -> &[T] {
        debug_assert!(self.get(range.clone()).is_some());
        self.get(range).unwrap_or_default()
    }

    fn part_mut(&mut self, range: Range<usize>) -> &mut [T] {
        debug_assert!(self.get(range.clone()).is_some());
        self.get_mut(range).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_slice_uses_whole_words() {
        let mut buffer = [0; 3];
        let mut arena = Arena::new(&mut buffer);
        assert_eq!(arena.take::<u8>(9).unwrap().len(), 9);
        assert_eq!(Bytes::of::<u8>(9), Bytes(16));
        assert_eq!(arena.room_for::<u16>(), 4);
        assert_eq!(arena.take::<u16>(4).unwrap().len(), 4);
        assert!(arena.take::<u8>(1).is_none());
    }
}
