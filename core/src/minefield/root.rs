//! Square roots in integers.
//!
//! A stride's length is rounded up, by less than [`MAX_EXCESS`] units of the last place, and is
//! exact if it is whole. The verdict's certainty rests on just those two facts.

use core::ops::RangeInclusive;

use super::STRIDE;
use crate::memory::Slots;
use crate::table::table;

pub(super) const MAX_EXCESS: u32 = 2;

/// The bits after the point in [`quick`].
pub(super) const QUICK_BITS: u32 = 22;

/// The bits after the point in [`bounds`].
pub(super) const BOUND_BITS: u32 = 10;

/// `√(i · 2²⁴)` for `i` from 64 to 256, rounded down, less 2¹⁵.
static KNOTS: [u16; 193] =
    table!(0, |knot| (((knot as u64 + 64) << 24).isqrt() - (1 << 15)) as u16);

/// `√value · 2¹⁴` for a value of at least 2³⁰. It is exact if the root is whole, and otherwise too
/// high by less than 2.
#[inline]
const fn normalised(value: u32) -> u32 {
    let knot = (value >> 24).saturating_sub(64) as usize;
    let Some((_, &[low, high, ..])) = KNOTS.split_at_checked(knot) else { return 0 };
    // The chord is under the curve, and with the rounding by less than 3.
    let chord = low as u32 + (((high - low) as u32 * (value >> 8 & 0xFFFF)) >> 16);
    let whole = (1 << 15) + chord;
    let (whole, rest) = step_up(step_up((whole, value - whole * whole)));
    // One Newton step adds 14 bits. The tangent is above the curve, by at most a quarter unit.
    let Some(fraction) = ((rest << 13) + whole - 1).checked_div(whole) else { return 0 };
    (whole << 14) + fraction
}

/// Adds 1 to a whole root if the `rest` of its square allows, with no branch.
#[inline]
const fn step_up((whole, rest): (u32, u32)) -> (u32, u32) {
    let step = (rest > 2 * whole) as u32;
    (whole + step, rest - step * (2 * whole + 1))
}

/// `√square`, for the square of a stride.
#[inline]
pub(super) fn quick(square: u32) -> u32 {
    if cfg!(target_pointer_width = "64") { STRIDES.at(square as usize) } else { computed(square) }
}

/// Every result of [`computed`], for machines that can spare 88 KiB of program.
static STRIDES: [u32; STRIDE.0.pow(2) as usize + 1] = table!(0, |square| computed(square));

#[inline]
const fn computed(square: u32) -> u32 {
    if square == 0 {
        return 0;
    }
    let scale = square.leading_zeros() / 2;
    ((normalised(square << (2 * scale)) - 1) >> (scale + 14 - QUICK_BITS)) + 1
}

/// `√square` with 22 to 116 `bits` after the point, for a square under 2¹⁵, one bit at a time.
pub(super) fn precise(square: u32, bits: u32) -> u128 {
    let whole = quick(square) >> QUICK_BITS;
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

/// Close bounds on `√square`, for a square under 2⁴³.
#[inline]
pub(super) fn bounds(square: u64) -> RangeInclusive<u32> {
    if square == 0 {
        return 0..=0;
    }
    let scale = square.leading_zeros() / 2;
    // Dropping the low half lowers this root by less than 1.
    let root = u64::from(normalised((square << (2 * scale) >> 32) as u32));
    let rescale = |root: u64| (root << (BOUND_BITS + 2) >> scale) as u32;
    rescale(root - 2)..=rescale(root + 1) + 1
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
            assert_eq!(quick(square), computed(square));
            assert_eq!(precise(square, 116).div_ceil(1 << 60), precise(square, 56));
        }
    }

    #[test]
    fn bounds_hold_the_root_closely() {
        let spread = (1..43)
            .flat_map(|bits| (0..20_000).map(move |i: u64| (i * 0x9E37_79B9_7F4B) % (2 << bits)));
        for square in spread.chain((1..43).map(|bits| (2 << bits) - 1)) {
            let (low, high) = bounds(square).into_inner();
            let scaled = square << (2 * BOUND_BITS);
            assert!(
                u64::from(low).pow(2) <= scaled && scaled <= u64::from(high).pow(2),
                "{square}"
            );
            assert!(high - low <= 13);
        }
    }
}
