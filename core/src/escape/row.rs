//! One row of the field as a bitset.

use bytemuck::{Pod, Zeroable};

use super::MAX_SIDE;
use crate::memory::Slots;

/// The cells of one `x`: bit `y` for each. It is stored as two words, since a lent buffer is not
/// aligned for `u128`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Row([u64; 2]);

const SPACINGS: usize = MAX_SIDE as usize + 2;

/// For each spacing, bits that far apart: from the bottom bit up, and from the top bit down.
static COMBS: [[Row; 2]; SPACINGS] = {
    let mut combs = [[Row([0; 2]); 2]; SPACINGS];
    let mut rest = combs.as_mut_slice();
    let mut spacing = 0;
    while let [comb, later @ ..] = rest {
        let (mut bits, mut y) = (0u128, 0);
        while spacing > 0 && y <= MAX_SIDE {
            bits |= 1 << y;
            y += spacing;
        }
        *comb = [Row::new(bits), Row::new(bits.reverse_bits())];
        (rest, spacing) = (later, spacing + 1);
    }
    combs
};

impl Row {
    #[inline]
    pub(super) const fn new(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    /// Cells 0 to `last`.
    pub(super) fn up_to(last: u32) -> Self {
        Self::new((2 << last) - 1)
    }

    #[inline]
    pub(super) fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    #[inline]
    pub(super) fn contains(self, y: u32) -> bool {
        self.0.at(y as usize / 64) >> (y % 64) & 1 != 0
    }

    #[inline]
    pub(super) fn remove(&mut self, y: u32) {
        if let Some(word) = self.0.get_mut(y as usize / 64 % 2) {
            *word &= !(1 << (y % 64));
        }
    }

    /// Removes `first` and every `spacing`-th cell from there toward `last`, on either side.
    #[inline]
    pub(super) fn remove_every(&mut self, first: u32, spacing: u32, last: u32) {
        let [upward, downward] = COMBS.at((spacing as usize).min(SPACINGS - 1));
        let teeth = if first <= last {
            upward.bits() << first & Self::up_to(last).bits()
        } else {
            downward.bits() >> (u128::BITS - 1 - first) & u128::MAX << last
        };
        *self = Self::new(self.bits() & !teeth);
    }

    /// The cells of this row that can be reached from `seeds` by steps to greater `y`. Adding a
    /// seed to a run of ones carries through the rest of that run.
    #[inline]
    pub(super) fn flood(self, seeds: u128) -> u128 {
        let open = self.bits();
        let seeds = seeds & open;
        (!(open + seeds) | seeds) & open
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn flooding_matches_single_steps_across_the_word_edge() {
        for (open, seeds) in (0..256).flat_map(|open| (0..256).map(move |s| (open << 60, s << 60)))
        {
            let stepped = (0..8).fold(seeds & open, |reached, _| reached | reached << 1 & open);
            assert_eq!(Row::new(open).flood(seeds), stepped);
        }
    }

    #[test]
    fn a_comb_removes_just_its_teeth() {
        for (first, spacing, last) in
            [(0, 1, 100), (63, 1, 64), (1, 7, 99), (0, 100, 100), (5, 900, 9)]
        {
            let mut row = Row::up_to(100);
            row.remove_every(first, spacing, last);
            let teeth = (first..=last).step_by(spacing as usize);
            assert!((0..=100).filter(|&y| !row.contains(y)).eq(teeth.clone()));
            let mut mirrored = Row::up_to(100);
            mirrored.remove_every(100 - first, spacing, 100 - last);
            assert!((0..=100).filter(|&y| !mirrored.contains(100 - y)).eq(teeth));
        }
    }
}
