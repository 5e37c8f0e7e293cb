//! A stride's length, from its square, in integers.
//!
//! Lengths are rounded up, by less than [`MAX_EXCESS`] units of the last place, and whole roots
//! are exact. The verdict's certainty rests on just those two facts.

use core::num::NonZero;

pub(super) const MAX_EXCESS: u32 = 2;

/// The bits after the point in [`quick`].
pub(super) const QUICK_BITS: u32 = 22;

/// `√square`, for a square under 2¹⁵.
#[inline]
pub(super) fn quick(square: u32) -> u32 {
    let Some(square) = NonZero::new(square) else { return 0 };
    let scale = square.leading_zeros() / 2;
    let scaled = square.get() << (2 * scale);
    let top = scaled.isqrt();
    // One Newton step adds 14 bits. The tangent is above the curve, by at most a quarter unit.
    let rest = (scaled - top * top) << 13;
    let root = (top << 14) + (rest + top - 1).checked_div(top).unwrap_or(0);
    ((root - 1) >> (scale + 14 - QUICK_BITS)) + 1
}

/// `√square` with up to 116 `bits` after the point, for a square under 2¹⁵, one bit at a time.
pub(super) fn precise(square: u32, bits: u32) -> u128 {
    let whole = square.isqrt();
    let (mut root, mut rest) = (u128::from(whole), u128::from(square - whole * whole));
    if rest == 0 {
        return root << bits;
    }
    // `rest` is at most twice `root`, which stays under 2¹²⁴.
    for _ in 0..bits {
        let trial = root << 2 | 1;
        (root, rest) = (root << 1, rest << 2);
        if rest >= trial {
            (root, rest) = (root | 1, rest - trial);
        }
    }
    root + 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_stride_is_rounded_up_and_whole_roots_are_exact() {
        for square in 0..=22_500u32 {
            let is_whole = square.isqrt().pow(2) == square;
            for (root, bits) in [(quick(square).into(), QUICK_BITS), (precise(square, 56), 56)] {
                let floor = (u128::from(square) << (2 * bits)).isqrt();
                let excess = if is_whole { 0..=0 } else { 1..=u128::from(MAX_EXCESS) };
                assert!(excess.contains(&(root - floor)), "{square} with {bits} bits");
            }
            assert_eq!(precise(square, 116).div_ceil(1 << 60), precise(square, 56));
        }
    }
}
