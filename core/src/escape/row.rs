//! One row of the field as a bitset.

use bytemuck::{Pod, Zeroable};

use super::MAX_SIDE;
use crate::Cell;
use crate::table::table;

/// The cells of one `x`: bit `y` for each. It is stored as two words, since a lent buffer is not
/// aligned for `u128`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Pod, Zeroable)]
#[repr(transparent)]
pub(super) struct Row([u64; 2]);

const LEN: u32 = MAX_SIDE + 1;

const ROW_BYTES: usize = size_of::<Row>();

/// A wider spacing has at most five multiples in a row, so a mask of them is not worth its flash.
const WIDEST: usize = 20;

/// For each spacing, its multiples.
static MULTIPLES: [Row; WIDEST + 1] = table!(Row::new(0), |spacing| {
    let (mut bits, mut y) = (0, 0);
    while spacing > 0 && y <= MAX_SIDE {
        bits |= 1 << y;
        y += spacing;
    }
    Row::new(bits)
});

impl Row {
    pub(super) const fn new(bits: u128) -> Self {
        Self([bits as u64, (bits >> 64) as u64])
    }

    /// The cells before `end`.
    pub(super) fn before(end: u32) -> Self {
        Self::new((1 << end.min(LEN)) - 1)
    }

    pub(super) fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }

    pub(super) fn is_empty(&self) -> bool {
        self.bits() == 0
    }

    pub(super) fn contains(&self, y: u32) -> bool {
        let bytes: &[u8; ROW_BYTES] = bytemuck::must_cast_ref(self);
        bytes.get(byte_of(y)).is_some_and(|cells| cells & bit_of(y) != 0)
    }

    pub(super) fn insert(&mut self, y: u32) {
        self.change_byte(y, |cells| cells | bit_of(y));
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, y: u32) {
        self.change_byte(y, |cells| cells & !bit_of(y));
    }

    fn change_byte(&mut self, y: u32, change: impl FnOnce(u8) -> u8) {
        let bytes: &mut [u8; ROW_BYTES] = bytemuck::must_cast_mut(self);
        if let Some(cells) = bytes.get_mut(byte_of(y) % ROW_BYTES) {
            *cells = change(*cells);
        }
    }

    /// Removes `first`, `first + spacing` and so on, short of `end`.
    pub(super) fn remove_every(&mut self, first: u32, spacing: u32, end: u32) {
        let Some(multiples) = MULTIPLES.get(spacing as usize) else {
            let cells = core::iter::successors(Some(first), |y| Some(y + spacing));
            return cells.take_while(|&y| y < end.min(LEN)).for_each(|y| self.remove(y));
        };
        let cells = multiples.bits() << first.min(LEN);
        *self = Self::new(self.bits() & !(cells & Self::before(end).bits()));
    }

    /// The cells of this row that can be reached from `seeds` by steps to greater `y`. Adding a
    /// seed to a run of ones carries through the rest of that run.
    pub(super) fn flood(self, seeds: u128) -> u128 {
        let open = self.bits();
        let seeds = seeds & open;
        (!(open + seeds) | seeds) & open
    }

    /// Like [`Self::flood`], by steps either way.
    pub(super) fn flood_both_ways(self, seeds: u128) -> u128 {
        let (mut reached, mut passable) = (self.flood(seeds), self.bits());
        for doubling in 0..u128::BITS.ilog2() {
            reached |= passable & reached >> (1 << doubling);
            passable &= passable >> (1 << doubling);
        }
        reached
    }
}

/// The byte of a row that holds cell `y`. One byte is far quicker than one word for a small chip.
fn byte_of(y: u32) -> usize {
    (y as usize / 8) ^ if cfg!(target_endian = "big") { 7 } else { 0 }
}

fn bit_of(y: u32) -> u8 {
    1 << (y % 8)
}

/// Removes cell `y` from the first of `rows` and every `spacing`-th after it. This is Escape's
/// hottest loop.
#[inline]
pub(super) fn remove_from_every(rows: &mut [Row], spacing: u32, y: u32) {
    // The closest spacings make the longest runs. Four cells at a time take a third off their cost.
    let rest = match spacing {
        1 => remove_by_fours::<4>(rows, y),
        2 => remove_by_fours::<8>(rows, y),
        3 => remove_by_fours::<12>(rows, y),
        _ => rows,
    };
    let (bytes, mut next) = (bytemuck::must_cast_slice_mut::<_, u8>(rest), byte_of(y));
    while let Some(cells) = bytes.get_mut(next) {
        *cells &= !bit_of(y);
        next += spacing as usize * ROW_BYTES;
    }
}

/// Removes cell `y` from four evenly spaced rows in each `SPAN`, and gives the rows left over.
#[inline]
fn remove_by_fours<const SPAN: usize>(rows: &mut [Row], y: u32) -> &mut [Row] {
    // At opt-level "z", four calls in a row would go through a register.
    #[inline(always)]
    fn remove(span: &mut [Row], x: usize, y: u32) {
        if let Some(row) = span.get_mut(x) {
            row.remove(y);
        }
    }
    let (spans, rest) = rows.as_chunks_mut::<SPAN>();
    for span in spans {
        remove(span, 0, y);
        remove(span, SPAN / 4, y);
        remove(span, SPAN / 2, y);
        remove(span, SPAN / 4 * 3, y);
    }
    rest
}

/// Whether `rows` have `cell`, which may be off the field.
pub(super) fn contains(rows: &[Row], cell: Cell) -> bool {
    rows.get(cell.x as usize).is_some_and(|row| row.contains(cell.y))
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
            let both = (0..8).fold(stepped, |reached, _| reached | reached >> 1 & open);
            assert_eq!(Row::new(open).flood_both_ways(seeds), both);
        }
    }

    #[test]
    fn a_cell_is_removed_from_just_the_evenly_spaced_rows() {
        for (y, spacing) in (0..=100).flat_map(|y| [1, 2, 3, 20].map(|spacing| (y, spacing))) {
            let (mut rows, mut expected) = ([Row::before(101); 31], [Row::before(101); 31]);
            remove_from_every(&mut rows[1..30], spacing, y);
            (1..30).step_by(spacing as usize).for_each(|x| expected[x].remove(y));
            assert_eq!(rows, expected);
        }
    }

    #[test]
    fn just_the_evenly_spaced_cells_are_removed() {
        for (first, spacing, end) in [
            (0, 1, 101),
            (63, 1, 65),
            (1, 7, 99),
            (3, 20, 101),
            (0, 21, 101),
            (0, 100, 200),
            (5, 900, 9),
            (300, 2, 9),
        ] {
            let mut row = Row::before(101);
            row.remove_every(first, spacing, end);
            let cells = (first..end.min(101)).step_by(spacing as usize);
            assert!((0..=100).filter(|&y| !row.contains(y)).eq(cells));
        }
    }
}
