//! The search's keys, at each precision.
//!
//! Open keys lie within two strides of each other, so a key keeps only 10 bits of whole
//! centimetres and wraps around. The sign of a difference orders two keys.

use core::num::Wrapping;
use core::ops::{Add, Sub};

use super::root;
use crate::memory::{Arena, Slots};

/// A wrapping length with 22 bits after the point: the top 32 bits of any key.
pub(super) type Coarse = i32;

pub(super) const COARSE_BITS: u32 = root::QUICK_BITS;

/// How many bits a pass gives to each key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Precision {
    /// 22 bits after the point, which settle nearly every case.
    Quick,
    /// 38 bits. The error over 10,001 strides is under 10⁻⁹ m.
    Fine,
    /// 116 bits. The error is under 10⁻³⁰ m.
    Finest,
}

impl Precision {
    pub(super) const fn key_bytes(self) -> usize {
        match self {
            Self::Quick => 4,
            Self::Fine => 6,
            Self::Finest => 16,
        }
    }

    const fn fraction_bits(self) -> u32 {
        match self {
            Self::Quick => COARSE_BITS,
            Self::Fine => 38,
            Self::Finest => 116,
        }
    }
}

/// A key for each point.
pub(super) trait Keys {
    type Key: Copy + Eq + Add<Output = Self::Key> + Sub<Output = Self::Key>;

    /// What [`Self::stride`] costs, in the steps that pace a hook.
    const STRIDE_STEPS: usize;

    fn get(&self, point: usize) -> Self::Key;
    fn put(&mut self, point: usize, key: Self::Key);

    /// The length of a stride, rounded up as [`root`] says.
    fn stride(&self, square: u32) -> Self::Key;

    /// So many units of the last place.
    fn units(&self, count: u32) -> Self::Key;

    fn widen(coarse: Coarse) -> Self::Key;

    /// The key, rounded down.
    fn coarse(key: Self::Key) -> Coarse;

    #[inline]
    fn is_less(key: Self::Key, other: Self::Key) -> bool {
        Self::coarse(key - other) < 0
    }
}

pub(super) struct QuickKeys<'w>(&'w mut [Wrapping<i32>]);

impl<'w> QuickKeys<'w> {
    pub(super) fn new(arena: &mut Arena<'w>, points: usize) -> Option<Self> {
        arena.take(points).map(Self)
    }
}

impl Keys for QuickKeys<'_> {
    type Key = Wrapping<i32>;

    const STRIDE_STEPS: usize = 0;

    #[inline]
    fn get(&self, point: usize) -> Self::Key {
        self.0.at(point)
    }

    #[inline]
    fn put(&mut self, point: usize, key: Self::Key) {
        self.0.set(point, key);
    }

    #[inline]
    fn stride(&self, square: u32) -> Self::Key {
        Wrapping(root::quick(square) as i32)
    }

    fn units(&self, count: u32) -> Self::Key {
        Wrapping(count as i32)
    }

    #[inline]
    fn widen(coarse: Coarse) -> Self::Key {
        Wrapping(coarse)
    }

    #[inline]
    fn coarse(key: Self::Key) -> Coarse {
        key.0
    }
}

/// Keys of either higher precision. They fill a `u128` from the top, and only the bytes that the
/// precision uses are stored.
pub(super) struct WideKeys<'w> {
    bytes: &'w mut [u8],
    precision: Precision,
}

impl<'w> WideKeys<'w> {
    const BELOW_COARSE: u32 = u128::BITS - Coarse::BITS;

    pub(super) fn new(arena: &mut Arena<'w>, points: usize, precision: Precision) -> Option<Self> {
        Some(Self { bytes: arena.take(points * precision.key_bytes())?, precision })
    }

    fn span(&self, point: usize) -> core::ops::Range<usize> {
        point * self.precision.key_bytes()..(point + 1) * self.precision.key_bytes()
    }

    fn unused_bits(&self) -> u32 {
        Self::BELOW_COARSE + COARSE_BITS - self.precision.fraction_bits()
    }
}

impl Keys for WideKeys<'_> {
    type Key = Wrapping<u128>;

    const STRIDE_STEPS: usize = 100;

    fn get(&self, point: usize) -> Self::Key {
        let stored = self.bytes.get(self.span(point)).unwrap_or_default();
        let mut bytes = [0; 16];
        bytes.iter_mut().zip(stored).for_each(|(to, from)| *to = *from);
        Wrapping(u128::from_be_bytes(bytes))
    }

    fn put(&mut self, point: usize, key: Self::Key) {
        let span = self.span(point);
        let stored = self.bytes.get_mut(span).unwrap_or_default();
        stored.iter_mut().zip(key.0.to_be_bytes()).for_each(|(to, from)| *to = from);
    }

    fn stride(&self, square: u32) -> Self::Key {
        Wrapping(root::precise(square, self.precision.fraction_bits()) << self.unused_bits())
    }

    fn units(&self, count: u32) -> Self::Key {
        Wrapping(u128::from(count) << self.unused_bits())
    }

    fn widen(coarse: Coarse) -> Self::Key {
        Wrapping(u128::from(coarse as u32) << Self::BELOW_COARSE)
    }

    fn coarse(key: Self::Key) -> Coarse {
        (key.0 >> Self::BELOW_COARSE) as Coarse
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stays_ordered_across_the_wrap<K: Keys>(mut keys: K) {
        let mut key = K::widen(0);
        for _ in 0..20 {
            let next = key + keys.stride(22_499) + keys.stride(22_500);
            keys.put(0, next);
            keys.put(1, next + keys.units(1));
            assert!(keys.get(0) == next);
            assert!(K::is_less(key, next) && !K::is_less(next, key) && !K::is_less(next, next));
            assert!(K::is_less(keys.get(0), keys.get(1)));
            key = next;
        }
    }

    #[test]
    fn keys_of_every_precision_stay_ordered_across_the_wrap() {
        stays_ordered_across_the_wrap(QuickKeys::new(&mut Arena::new(&mut [0; 1]), 2).unwrap());
        for precision in [Precision::Fine, Precision::Finest] {
            let mut buffer = [0; 4];
            let keys = WideKeys::new(&mut Arena::new(&mut buffer), 2, precision);
            stays_ordered_across_the_wrap(keys.unwrap());
        }
    }

    #[test]
    fn each_precision_keeps_its_promise() {
        let units = u128::from(root::MAX_EXCESS * (super::super::MAX_POINTS + 1));
        // 10⁻⁹ m is 10⁻⁷ cm, and 10⁻³⁰ m is 10⁻²⁸ cm.
        assert!(units * 10u128.pow(7) < 1 << Precision::Fine.fraction_bits());
        assert!(units * 10u128.pow(28) < 1 << Precision::Finest.fraction_bits());
    }
}
