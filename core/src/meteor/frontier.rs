//! The search's queue: the cells to try this second and the next.

use super::torus::{Place, Torus};
use crate::bitset::{BitSet, Members};
use crate::memory::{Arena, Bytes, Slots};

const RUN_LEN: usize = u64::BITS as usize;

/// At least the runs in a row, and a power of two so that a run's number splits by shifts.
const RUN_SLOTS: usize = 8;

/// Up to 64 cells of one row. Bit `i` is the cell in column `64 * index + i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    row: usize,
    index: usize,
    pub(super) cells: u64,
}

impl Run {
    pub(super) fn place(self, bit: u32) -> Place {
        Place { row: self.row, column: self.index * RUN_LEN + bit as usize }
    }
}

/// One bit for every cell, so it cannot overflow. Successive seconds use rows of opposite parity,
/// so the one bitset holds both.
pub(super) struct Frontier<'w> {
    torus: Torus,
    runs: &'w mut [u64],
    /// For each parity, the runs that are not empty.
    occupied: [BitSet<'w>; 2],
}

impl<'w> Frontier<'w> {
    const fn runs_per_row(torus: Torus) -> usize {
        torus.side().div_ceil(RUN_LEN)
    }

    pub(super) const fn size(torus: Torus) -> Bytes {
        let occupied = BitSet::size(torus.side() / 2 * RUN_SLOTS);
        Bytes::of::<u64>(torus.side() * Self::runs_per_row(torus)).plus(occupied).plus(occupied)
    }

    /// The frontier as the arena's next words hold it.
    pub(super) fn attach(arena: &mut Arena<'w>, torus: Torus) -> Option<Self> {
        let runs = arena.take(torus.side() * Self::runs_per_row(torus))?;
        let slots = torus.side() / 2 * RUN_SLOTS;
        let occupied = [BitSet::attach(arena, slots)?, BitSet::attach(arena, slots)?];
        Some(Self { torus, runs, occupied })
    }

    /// Makes it hold one place alone.
    pub(super) fn start(&mut self, Place { row, column }: Place) {
        self.runs.fill(0);
        self.occupied.iter_mut().for_each(BitSet::clear);
        self.add(row, column / RUN_LEN, 1 << (column % RUN_LEN));
    }

    /// The number of blocks to [`Self::take_block`] from in one second.
    pub(super) fn blocks(&self) -> usize {
        self.occupied[0].blocks()
    }

    /// The numbers of one block's runs in rows of this `parity`, each to be passed to [`Self::take_run`].
    pub(super) fn take_block(&mut self, parity: usize, block: usize) -> Members {
        self.occupied_for(parity).take_block(block)
    }

    pub(super) fn take_run(&mut self, parity: usize, number: usize) -> Run {
        let (row, index) = (number / RUN_SLOTS * 2 + parity % 2, number % RUN_SLOTS);
        let slot = row * Self::runs_per_row(self.torus) + index;
        let cells = self.runs.at(slot);
        self.runs.set(slot, 0);
        Run { row, index, cells }
    }

    /// Adds every neighbour of the cells in `run`, none of which is a wall or a safe cell. So no
    /// neighbour is off either end of a row.
    pub(super) fn spread(&mut self, Run { row, index, cells }: Run) {
        let (before, after) = (self.torus.row_before(row), self.torus.row_after(row));
        self.add(after, index, cells | cells << 1);
        self.add(before, index, cells | cells >> 1);
        if cells >> (RUN_LEN - 1) != 0 {
            self.add(after, index + 1, 1);
        }
        if cells & 1 != 0 {
            self.add(before, index - 1, 1 << (RUN_LEN - 1));
        }
    }

    #[inline]
    fn add(&mut self, row: usize, index: usize, cells: u64) {
        let slot = row * Self::runs_per_row(self.torus) + index;
        self.runs.set(slot, self.runs.at(slot) | cells);
        self.occupied_for(row).insert(row / 2 * RUN_SLOTS + index);
    }

    fn occupied_for(&mut self, parity: usize) -> &mut BitSet<'w> {
        let [even, odd] = &mut self.occupied;
        if parity.is_multiple_of(2) { even } else { odd }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreading_crosses_word_edges() {
        let mut buffer = [u64::MAX; 600];
        let mut frontier =
            Frontier::attach(&mut Arena::new(&mut buffer), Torus::holding(140)).unwrap();
        frontier.start(Place { row: 0, column: 1 });
        frontier.spread(Run { row: 4, index: 1, cells: 1 << 63 | 1 });
        let numbers: Vec<_> =
            (0..frontier.blocks()).flat_map(|b| frontier.take_block(1, b)).collect();
        let runs: Vec<_> = numbers.into_iter().map(|number| frontier.take_run(1, number)).collect();
        let expected = [(3, 0, 1 << 63), (3, 1, 3 << 62 | 1), (5, 1, 1 << 63 | 3), (5, 2, 1)];
        assert_eq!(runs, expected.map(|(row, index, cells)| Run { row, index, cells }));
    }
}
