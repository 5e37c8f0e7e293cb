//! Square roots in integers.
//!
//! A result with `b` *bits after the point* is the root times 2ᵇ, and a *unit* is 2⁻ᵇ. The verdict's
//! certainty rests on two facts about [`quick`], [`fine`] and [`precise`], which the tests check for
//! every stride: a root is rounded up, by less than [`MAX_EXCESS`] units, and a whole root is exact.
//!
//! [`quick`] and [`bounds`] first *normalise*: they multiply the square by a power of 4 until one
//! of its top two bits is set. That multiplies the root by the same power of 2, which a shift
//! undoes. [`normalised_root`] then needs only a small table and one 32-bit division.

use core::ops::RangeInclusive;

use crate::table::table;

pub(super) const MAX_EXCESS: u32 = 2;

/// The bits after the point in [`quick`].
pub(super) const QUICK_BITS: u32 = 22;

/// The bits after the point in [`fine`].
pub(super) const FINE_BITS: u32 = 38;

/// The bits after the point in [`bounds`].
pub(crate) const BOUND_BITS: u32 = 10;

/// The bits after the point in [`normalised_root`].
const NEWTON_BITS: u32 = 14;

/// `√square` with [`QUICK_BITS`] after the point, for the square of a stride.
#[inline]
#[cfg(not(target_pointer_width = "64"))]
pub(crate) fn quick(square: u32) -> u32 {
    quick_without_table(square)
}

/// The same from a table, for machines that can spare 88 KiB of program. Filling it is much of the
/// time that this crate takes to compile, so a chip's build does not even see it.
#[cfg(target_pointer_width = "64")]
pub(crate) fn quick(square: u32) -> u32 {
    use crate::memory::Slots;
    const LEN: usize = crate::minefield::STRIDE.0.pow(2) as usize + 1;
    static ROOTS: [u32; LEN] = table!(0, |square| quick_without_table(square));
    ROOTS.at(square as usize)
}

const fn quick_without_table(square: u32) -> u32 {
    if square == 0 {
        return 0;
    }
    // A stride's square is under 2¹⁵, so `scale` is at least 8 and there are bits enough.
    let scale = square.leading_zeros() / 2;
    let root = normalised_root(square << (2 * scale));
    let surplus_bits = scale + NEWTON_BITS - QUICK_BITS;
    // Dropping `s` bits upward turns an excess under 2 into one under `2/2ˢ + (1 − 1/2ˢ)` ≤ 2.
    ((root - 1) >> surplus_bits) + 1
}

/// `√square` with [`FINE_BITS`] after the point, for the square of a stride: one step of Newton's method
/// down from [`quick`].
///
/// Let `r` be the true root in quick units, and `c` the quick one. It is too high by
/// `(c² − r²) / (c + r)`. Here `(c − 3) / 2r²` stands for `1 / (c + r)`, since `r²` is a short divisor.
/// That is too low, by under a fifth of a fine unit in all.
#[inline]
pub(super) fn fine(square: u32) -> u64 {
    const MORE_BITS: u32 = FINE_BITS - QUICK_BITS;
    let ceiling = quick(square);
    // `r²` is a multiple of 2³², and `c²` is less than that over it.
    let surplus = ceiling.wrapping_mul(ceiling);
    let product = u64::from(surplus) * u64::from(ceiling.wrapping_sub(3));
    let excess = ((product >> (2 * QUICK_BITS + 1 - MORE_BITS)) as u32).checked_div(square);
    (u64::from(ceiling) << MORE_BITS) - u64::from(excess.unwrap_or(0))
}

/// `√square` with 22 to 116 `bits` after the point, for the square of a stride. This is the
/// digit-by-digit method from where [`quick`] ends, with digits so long that each takes a division.
pub(crate) fn precise(square: u32, bits: u32) -> u128 {
    const DIGIT_BITS: u32 = 14;
    let (ceiling, scaled) = (quick(square), u64::from(square) << (2 * QUICK_BITS));
    if u64::from(ceiling).pow(2) == scaled {
        return u128::from(ceiling) << (bits - QUICK_BITS);
    }
    // The root's top 16 bits, rounded up. So a digit is never too high, and is too low by under
    // 1 + 2⁻¹⁴ of itself. That keeps the root under 4 units too low, and `rest` under 2¹²⁷.
    let dropped = (u32::BITS - 16).saturating_sub(ceiling.leading_zeros());
    let divisor = (ceiling >> dropped) + 1;
    // With `k` bits, `root² + rest = square · 4ᵏ`.
    let floor = u64::from(ceiling - MAX_EXCESS);
    let (mut root, mut rest) = (u128::from(floor), u128::from(scaled - floor * floor));
    let mut known = QUICK_BITS;
    while known < bits {
        // The digit is about `rest · 2^width / (2·root)`, and uses up `(root + digit)² − root²`.
        let width = (bits - known).min(DIGIT_BITS);
        let dividend = (rest << width >> (known - QUICK_BITS + dropped + 1)) as u32;
        let digit = u128::from(dividend.checked_div(divisor).unwrap_or(0));
        root <<= width;
        rest = (rest << (2 * width)).wrapping_sub(digit.wrapping_mul(2 * root + digit));
        (root, known) = (root + digit, known + width);
    }
    while rest > 2 * root {
        (root, rest) = (root + 1, rest - (2 * root + 1));
    }
    // A root that is not whole is irrational, so its digits never end: this rounds up.
    root + 1
}

/// A close lower and upper bound on `√square`, with [`BOUND_BITS`] after the point, for a square
/// under 2⁴³, so that they fit 32 bits.
#[inline]
pub(crate) fn bounds(square: u64) -> RangeInclusive<u32> {
    if square == 0 {
        return 0..=0;
    }
    let scale = square.leading_zeros() / 2;
    let high_half = (square << (2 * scale) >> 32) as u32;
    // The root is under 2 units too high for the high half. The low half would add under 1 to the
    // high half, where the curve's slope is at most 2⁻¹⁶, and so under 1 unit to the root.
    let root = u64::from(normalised_root(high_half));
    let (low, high) = (root - 2, root + 1);
    // Dropping 32 bits of the square dropped 16 of the root.
    let rounded_down = |root: u64| (root << (16 + BOUND_BITS - NEWTON_BITS) >> scale) as u32;
    rounded_down(low)..=rounded_down(high) + 1
}

/// `√value` with [`NEWTON_BITS`] after the point, for a value of at least 2³⁰. It is exact if the
/// root is whole, and otherwise too high by less than 2 units.
#[inline]
const fn normalised_root(value: u32) -> u32 {
    let estimate = interpolated(value);
    let WholeRoot { root, rest } = WholeRoot::new(estimate, value).step_up().step_up();
    // One step of Newton's method: `√(root² + rest) ≤ root + rest / (2·root)`. The two sides differ
    // by at most `rest² / (8·root³)`. With `rest ≤ 2·root` and `root ≥ 2¹⁵` that is at most 2⁻¹⁶,
    // a quarter of a unit. Rounding the quotient up adds less than one more.
    let dividend = rest << (NEWTON_BITS - 1);
    let Some(fraction) = (dividend + root - 1).checked_div(root) else { return 0 };
    (root << NEWTON_BITS) + fraction
}

/// The least root of a normalised value. Taking it off lets a knot fit 16 bits.
const LEAST_ROOT: u32 = 1 << 15;

/// The top byte of the least normalised value.
const FIRST_KNOT: u32 = 64;

/// `√(i · 2²⁴)` for `i` from 64 to 256, rounded down, less [`LEAST_ROOT`].
static KNOTS: [u16; 193] =
    table!(0, |knot| ((((knot + FIRST_KNOT) as u64) << 24).isqrt() - LEAST_ROOT as u64) as u16);

/// `⌊√value⌋`, or up to 2 less, by linear interpolation between the two nearest [`KNOTS`].
///
/// ```text
///   bit  31      24 23                  8 7        0
///       |   knot   | way to the next one | ignored  |
/// ```
///
/// Every error makes the result lower. The square root curves downward, so the straight line
/// between two knots lies under it, by at most `h²·|f″| / 8` = ¼ for knots `h` = 2²⁴ apart.
/// Rounding the knots loses under 1, rounding the product under 1, and the ignored byte at most
/// 2⁻⁸. Together they are under 3.
const fn interpolated(value: u32) -> u32 {
    let knot = (value >> 24).saturating_sub(FIRST_KNOT) as usize;
    let Some((_, &[low, high, ..])) = KNOTS.split_at_checked(knot) else { return 0 };
    let way_to_next = value >> 8 & 0xFFFF;
    LEAST_ROOT + low as u32 + (((high - low) as u32 * way_to_next) >> 16)
}

/// A value as `root² + rest`. The root is the greatest possible once `rest ≤ 2·root`.
struct WholeRoot {
    root: u32,
    rest: u32,
}

impl WholeRoot {
    /// For a `root` that is not too high.
    const fn new(root: u32, value: u32) -> Self {
        Self { root, rest: value - root * root }
    }

    /// Adds 1 to the root if the rest covers `(root + 1)² − root²`, with no branch.
    const fn step_up(self) -> Self {
        let Self { root, rest } = self;
        let step = (rest > 2 * root) as u32;
        Self { root: root + step, rest: rest - step * (2 * root + 1) }
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;

    #[test]
    fn every_stride_is_rounded_up_and_whole_roots_are_exact() {
        for square in 0..=22_500u32 {
            let is_whole = square.isqrt().pow(2) == square;
            for (root, bits) in [
                (quick(square).into(), QUICK_BITS),
                (quick_without_table(square).into(), QUICK_BITS),
                (fine(square).into(), FINE_BITS),
                (precise(square, 38), 38),
            ] {
                let floor = (u128::from(square) << (2 * bits)).isqrt();
                let excess = if is_whole { 0..=0 } else { 1..=u128::from(MAX_EXCESS) };
                assert!(excess.contains(&(root - floor)), "{square} with {bits} bits");
            }
            let (root, scaled) = (precise(square, 116), BigUint::from(square) << 232u32);
            assert_eq!(BigUint::from(root - u128::from(!is_whole)), scaled.sqrt(), "{square}");
        }
    }

    #[test]
    fn interpolation_is_at_most_two_under_the_whole_root() {
        // The estimate never falls as the value grows, so it is furthest under at each square, and
        // nearest to being over just before one.
        let squares = (1 << 15..1 << 16).map(|root: u32| root * root);
        for value in squares.flat_map(|square| [square, square + 2 * square.isqrt()]) {
            let estimate = interpolated(value);
            assert!((estimate..=estimate + 2).contains(&value.isqrt()), "{value}");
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
