//! Nine-bit fields handled side by side in one machine word: SIMD within a register, or SWAR.
//!
//! ```text
//!   bit    26 25      18 17 16       9  8 7        0
//!     ... | H | low byte | H | low byte | H | low byte |
//!             field 2        field 1        field 0
//! ```
//!
//! Comparisons add to the low bytes alone, with each high bit `H` cleared. A carry then lands in
//! its own field's high bit, and never reaches the next field.

/// The bits in a field.
pub(super) const BITS: usize = 9;

/// The greatest value of a field.
pub(super) const FULL: u32 = (1 << BITS) - 1;

/// The fields in a word: six, or two on a 32-bit chip. A word is loaded from a whole byte, so up to
/// seven of its bits come before the first field.
pub(super) const FIELDS: u32 = (usize::BITS - 7) / BITS as u32;

/// A one at every `step`-th bit, [`FIELDS`] times.
const fn ones(step: u32) -> usize {
    ((1 << (step * FIELDS)) - 1) / ((1 << step) - 1)
}

/// 1 in every field. Multiplying a value by it copies the value to every field.
const EACH_FIELD: usize = ones(BITS as u32);

/// 1 in each of the lowest [`FIELDS`] bytes. Multiplying by it copies bit `b` to each bit `b + 8k`.
const EACH_BYTE: usize = ones(8);

/// [`FIELDS`] values. Any bits above them are ignored.
#[derive(Clone, Copy)]
pub(super) struct Fields(pub(super) usize);

/// A choice among the fields: bit `9i`, the lowest of field `i`, is set if that field is chosen.
#[derive(Clone, Copy)]
pub(super) struct Selection(usize);

impl Fields {
    /// The fields of `among` that are over `threshold`, which is at most [`FULL`].
    pub(super) fn greater_than(self, threshold: u32, among: Selection) -> Selection {
        // `low + (255 − t)` reaches 256, and so carries, just if `low > t`.
        let low_is_greater = self.low_bytes() + EACH_FIELD * (!threshold as usize & 0xFF);
        // With the threshold's high bit set, a field needs its own set and a greater low byte.
        // With it clear, either will do.
        let is_greater =
            if threshold > 0xFF { self.0 & low_is_greater } else { self.0 | low_is_greater };
        among.with_high_bit_in(is_greater)
    }

    /// The fields of `among` that are [`FULL`].
    pub(super) fn full(self, among: Selection) -> Selection {
        // Adding 1 carries out of a low byte just if it is all ones.
        among.with_high_bit_in(self.0 & (self.low_bytes() + EACH_FIELD))
    }

    /// The bits to flip, so that the `chosen` fields become `value`.
    pub(super) fn flips_to(self, value: u32, chosen: Selection) -> usize {
        (self.0 ^ (EACH_FIELD * value as usize)) & (chosen.0 * FULL as usize)
    }

    fn low_bytes(self) -> usize {
        self.0 & (EACH_FIELD * 0xFF)
    }
}

impl Selection {
    /// Chooses field `i` for each bit `i` of `bits`, which has at most [`FIELDS`].
    ///
    /// The product has a copy of bit `i` at each `i + 8k`, and the mask keeps the one at `9i`.
    /// Copies of different bits differ modulo 8, so none meet and nothing carries.
    pub(super) fn from_bits(bits: usize) -> Self {
        Self((bits * EACH_BYTE) & EACH_FIELD)
    }

    /// The inverse of [`Self::from_bits`].
    ///
    /// Bit `9i` is bit `i` of byte `i`. The product copies it to bit `i` of each later byte, so the
    /// last field's byte collects them all.
    pub(super) fn to_bits(self) -> usize {
        self.0.wrapping_mul(EACH_BYTE) >> (8 * (FIELDS - 1)) & ((1 << FIELDS) - 1)
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Keeps the fields whose high bit is set in `word`.
    fn with_high_bit_in(self, word: usize) -> Self {
        Self(word >> 8 & self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const ALL: usize = (1 << FIELDS) - 1;

    fn field(word: usize, index: u32) -> u32 {
        (word >> (index as usize * BITS)) as u32 & FULL
    }

    fn bits_where(holds: impl Fn(u32) -> bool) -> usize {
        (0..FIELDS).filter(|&index| holds(index)).map(|index| 1 << index).sum()
    }

    /// Words with every value in every field, and other bits set above them.
    fn words() -> impl Iterator<Item = usize> {
        let push = |word: usize, value: u32| word << BITS | (value & FULL) as usize;
        (0..=FULL).map(move |value| (0..FIELDS).map(|i| value * (2 * i + 1)).fold(usize::MAX, push))
    }

    #[test]
    fn comparisons_agree_with_one_field_at_a_time() {
        for (word, among) in words().zip((0..=ALL).rev().cycle()).chain(words().map(|w| (w, ALL))) {
            let (fields, selection) = (Fields(word), Selection::from_bits(among));
            assert_eq!(selection.to_bits(), among);
            let full = bits_where(|index| field(word, index) == FULL);
            assert_eq!(fields.full(selection).to_bits(), full & among);
            for threshold in 0..=FULL {
                let greater = bits_where(|index| field(word, index) > threshold);
                assert_eq!(fields.greater_than(threshold, selection).to_bits(), greater & among);
            }
        }
    }

    #[test]
    fn flips_change_just_the_chosen_fields() {
        for (word, chosen) in words().zip((0..=ALL).cycle()) {
            let changed = word ^ Fields(word).flips_to(257, Selection::from_bits(chosen));
            for index in 0..=FIELDS {
                let expected = if chosen >> index & 1 == 1 { 257 } else { field(word, index) };
                assert_eq!(field(changed, index), expected);
            }
        }
    }
}
