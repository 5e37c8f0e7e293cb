//! The search's keys, at each precision.
//!
//! Open keys lie within two strides of each other, so a key keeps only 10 bits of whole
//! centimetres and wraps around. The sign of a difference orders two keys.
//!
//! ```text
//!   | 10 whole bits | 22 after the point | 16 more | 78 more | 2 unused |
//!   |<-------- the head: Quick --------->|<---------- the tail -------->|
//!   |<------------------- Fine ------------------->|
//!   |<----------------------- Finest ----------------------->|
//! ```

use super::root;
use crate::memory::{Arena, Bytes, Slots, copy};

/// The top 32 bits of a key: a wrapping length with 22 bits after the point.
pub(crate) type Head = i32;

pub(crate) const HEAD_BITS: u32 = root::QUICK_BITS;

/// A whole key fills a `u128` from the top, so this many bits lie below its head.
const TAIL_BITS: u32 = u128::BITS - Head::BITS;

/// How many bits a pass gives to each key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Precision {
    /// 22 bits after the point, which settle nearly every case.
    Quick,
    /// 38 bits. The error over 10,001 strides is under 10⁻⁹ m.
    Fine,
    /// 116 bits. The error is under 10⁻³⁰ m.
    Finest,
}

impl Precision {
    const fn fraction_bits(self) -> u32 {
        match self {
            Self::Quick => HEAD_BITS,
            Self::Fine => root::FINE_BITS,
            Self::Finest => 116,
        }
    }

    /// The next, after a near tie.
    pub(crate) const fn finer(self) -> Self {
        if let Self::Quick = self { Self::Fine } else { Self::Finest }
    }

    const fn tail_bytes(self) -> usize {
        (self.fraction_bits() - HEAD_BITS).div_ceil(8) as usize
    }

    /// What it takes to work out a key, most of which is the root.
    pub(crate) const fn steps_per_key(self) -> usize {
        match self {
            Self::Quick => 1,
            Self::Fine => 3,
            Self::Finest => 28,
        }
    }

    /// A stride lowers a key only if the key's head is this far over the stride's start and growth.
    /// Quick keys are whole heads, so a tie is of no use. A tail can hide up to a unit of a head.
    pub(crate) const fn least_lead(self) -> Head {
        if let Self::Quick = self { 1 } else { -1 }
    }

    /// So many units of the last place, as a whole key.
    pub(super) fn units(self, count: u128) -> u128 {
        count << (TAIL_BITS + HEAD_BITS - self.fraction_bits())
    }
}

pub(super) fn head_of(key: u128) -> Head {
    (key >> TAIL_BITS) as Head
}

pub(super) fn from_head(head: Head) -> u128 {
    u128::from(head as u32) << TAIL_BITS
}

#[inline(always)]
fn head_after_stride(head: Head, square: u32, progress: Head) -> Head {
    head.wrapping_add(root::quick(square) as Head - progress)
}

/// A fine key at the top of 64 bits, which a chip works with much sooner than with 128.
#[derive(Clone, Copy)]
pub(crate) struct FineKey(u64);

impl FineKey {
    fn new(head: Head, tail: [u8; 2]) -> Self {
        Self(u64::from(head as u32) << 32 | u64::from(u16::from_be_bytes(tail)) << 16)
    }

    pub(crate) fn with_head(self, head: Head) -> Self {
        Self::new(head, self.tail())
    }

    fn head(self) -> Head {
        (self.0 >> 32) as Head
    }

    fn tail(self) -> [u8; 2] {
        ((self.0 >> 16) as u16).to_be_bytes()
    }

    #[inline(always)]
    fn after_stride(self, square: u32, progress: Head) -> Self {
        let growth = (root::fine(square) << 16).wrapping_sub(Self::new(progress, [0; 2]).0);
        Self(self.0.wrapping_add(growth))
    }

    fn is_less(self, other: Self) -> bool {
        Self(self.0.wrapping_sub(other.0)).head() < 0
    }
}

/// A key for each point. Heads settle nearly every comparison, so the rest lies apart.
pub(crate) struct Keys<'w> {
    heads: &'w mut [Head],
    /// Big-endian, and empty at [`Precision::Quick`].
    tails: &'w mut [u8],
    pub(crate) precision: Precision,
}

impl<'w> Keys<'w> {
    pub(crate) const fn size(points: usize, precision: Precision) -> Bytes {
        Bytes::of::<Head>(points).plus(Bytes::of::<u8>(points * precision.tail_bytes()))
    }

    /// The keys as the arena holds them. The heads come first.
    pub(crate) fn attach(
        arena: &mut Arena<'w>,
        points: usize,
        precision: Precision,
    ) -> Option<Self> {
        Some(Self {
            heads: arena.take(points)?,
            tails: arena.take(points * precision.tail_bytes())?,
            precision,
        })
    }

    pub(crate) fn head(&self, point: usize) -> Head {
        self.heads.at(point)
    }

    pub(crate) fn heads(&self) -> &[Head] {
        self.heads
    }

    /// Stores any value in place of a key that is no longer needed.
    pub(crate) fn overwrite_head(&mut self, point: usize, value: Head) {
        self.heads.set(point, value);
    }

    /// A caller that knows that the keys `ARE_QUICK` spares a test.
    #[inline]
    pub(crate) fn is_less<const ARE_QUICK: bool>(&self, point: usize, other: usize) -> bool {
        let difference = self.head(point).wrapping_sub(self.head(other));
        if !ARE_QUICK && difference == 0 && !self.tails.is_empty() {
            return self.tail_is_less(point, other);
        }
        difference < 0
    }

    /// Offers `to` the key of `from`, plus the stride with this `square`, less `progress`. It is
    /// taken if it is lower, or if `to` has no key yet.
    pub(crate) fn offer(
        &mut self,
        from: usize,
        to: usize,
        square: u32,
        progress: Head,
        has_key: bool,
    ) -> bool {
        let key = self.after_stride(from, square, progress);
        let is_taken = !has_key || head_of(key.wrapping_sub(self.get(to))) < 0;
        if is_taken {
            self.put(to, key);
        }
        is_taken
    }

    /// The same for quick keys, from a point with this `head`.
    #[inline]
    pub(crate) fn offer_quickly(
        &mut self,
        head: Head,
        to: usize,
        square: u32,
        progress: Head,
        has_key: bool,
    ) -> bool {
        let head = head_after_stride(head, square, progress);
        let is_taken = !has_key || head.wrapping_sub(self.head(to)) < 0;
        if is_taken {
            self.heads.set(to, head);
        }
        is_taken
    }

    /// The same for fine keys, from a point with this `key`.
    #[inline]
    pub(crate) fn offer_finely(
        &mut self,
        key: FineKey,
        to: usize,
        square: u32,
        progress: Head,
        has_key: bool,
    ) -> bool {
        let key = key.after_stride(square, progress);
        let is_taken = !has_key || key.is_less(self.fine(to));
        if is_taken {
            self.heads.set(to, key.head());
            self.tails.as_chunks_mut().0.set(to, key.tail());
        }
        is_taken
    }

    /// A point's key, if the keys are fine.
    #[inline]
    pub(crate) fn fine(&self, point: usize) -> FineKey {
        FineKey::new(self.head(point), self.tails.as_chunks().0.at(point))
    }

    /// Whether `to` has just the key that [`Self::offer`] would offer it.
    pub(crate) fn is_tight(&self, from: usize, to: usize, square: u32, progress: Head) -> bool {
        if self.tails.is_empty() {
            return head_after_stride(self.head(from), square, progress) == self.head(to);
        }
        self.after_stride(from, square, progress) == self.get(to)
    }

    fn after_stride(&self, from: usize, square: u32, progress: Head) -> u128 {
        let stride = self.precision.units(match self.precision {
            Precision::Fine => root::fine(square).into(),
            precision => root::precise(square, precision.fraction_bits()),
        });
        self.get(from).wrapping_add(stride).wrapping_sub(from_head(progress))
    }

    #[cold]
    fn tail_is_less(&self, point: usize, other: usize) -> bool {
        self.tail(point).iter().lt(self.tail(other))
    }

    pub(crate) fn get(&self, point: usize) -> u128 {
        // A call of `memcpy` here would be the deepest on the stack.
        let tail = self
            .tail(point)
            .iter()
            .rev()
            .fold(0, |tail, &byte| tail >> 8 | u128::from(byte) << (TAIL_BITS - 8));
        from_head(self.head(point)) | tail
    }

    pub(crate) fn put(&mut self, point: usize, key: u128) {
        let ([_, _, _, _, tail @ ..], span) = (key.to_be_bytes(), self.tail_span(point));
        self.heads.set(point, head_of(key));
        copy(&tail, self.tails.get_mut(span).unwrap_or_default());
    }

    fn tail(&self, point: usize) -> &[u8] {
        self.tails.get(self.tail_span(point)).unwrap_or_default()
    }

    fn tail_span(&self, point: usize) -> core::ops::Range<usize> {
        point * self.precision.tail_bytes()..(point + 1) * self.precision.tail_bytes()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_of_every_precision_stay_ordered_across_the_wrap() {
        for precision in [Precision::Quick, Precision::Fine, Precision::Finest] {
            let mut buffer = [u64::MAX; 7];
            let mut keys = Keys::attach(&mut Arena::new(&mut buffer), 3, precision).unwrap();
            keys.put(0, 0);
            for _ in 0..20 {
                assert!(keys.offer(0, 1, 22_500, -(149 << HEAD_BITS), false));
                assert!(keys.offer(0, 1, 22_499, -(149 << HEAD_BITS), true));
                assert!(!keys.offer(0, 1, 22_499, -(149 << HEAD_BITS), true));
                keys.put(2, keys.get(1).wrapping_add(precision.units(1)));
                assert!(keys.is_less::<false>(0, 1) && keys.is_less::<false>(1, 2));
                assert!(
                    !keys.is_less::<false>(1, 0)
                        && !keys.is_less::<false>(2, 1)
                        && !keys.is_less::<false>(1, 1)
                );
                keys.put(0, keys.get(1));
            }
        }
    }

    #[test]
    fn fine_offers_in_64_bits_are_those_in_128() {
        let mut buffer = [u64::MAX; 4];
        let mut keys = Keys::attach(&mut Arena::new(&mut buffer), 3, Precision::Fine).unwrap();
        keys.put(0, 0);
        for square in (2..22_500).step_by(7) {
            let progress = (square as Head % 3 - 1) << HEAD_BITS;
            for (square, has_key) in [(square, false), (square + 1, true), (square - 1, true)] {
                let is_taken = keys.offer_finely(keys.fine(0), 1, square, progress, has_key);
                assert_eq!(is_taken, keys.offer(0, 2, square, progress, has_key));
                assert_eq!(keys.get(1), keys.get(2));
            }
            keys.put(0, keys.get(1));
        }
    }

    #[test]
    fn each_precision_keeps_its_promise() {
        let units = u128::from(root::MAX_EXCESS * (crate::minefield::MAX_POINTS + 1));
        // 10⁻⁹ m is 10⁻⁷ cm, and 10⁻³⁰ m is 10⁻²⁸ cm.
        assert!(units * 10u128.pow(7) < 1 << Precision::Fine.fraction_bits());
        assert!(units * 10u128.pow(28) < 1 << Precision::Finest.fraction_bits());
    }
}
