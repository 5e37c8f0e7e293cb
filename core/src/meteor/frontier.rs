//! The search's queue: the cells to try this second and the next.

use super::torus::{Place, Torus};
use crate::bitset::{BLOCK, BitSet, Members};
use crate::memory::{Arena, Bytes};

const RUN_LEN: usize = usize::BITS as usize;

/// A row is stored and listed in *stretches* of this many cells, so that the frontier's size does not
/// depend on the word size.
const STRETCH_LEN: usize = 64;

const RUNS_PER_STRETCH: usize = STRETCH_LEN / RUN_LEN;

/// At least the stretches in a row, and a power of two so that a stretch's number splits by shifts.
const STRETCH_SLOTS: usize = 8;

/// A machine word of cells of one row. Bit `i` is the cell in column `RUN_LEN * index + i`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Run {
    row: usize,
    index: usize,
    pub(super) cells: usize,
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
    runs: &'w mut [usize],
    runs_per_row: usize,
    /// Of this second's rows.
    parity: usize,
    /// The stretches that are not empty, in this second's rows and in the next's.
    now: BitSet<'w>,
    next: BitSet<'w>,
}

impl<'w> Frontier<'w> {
    const fn runs_per_row(torus: Torus) -> usize {
        torus.side().div_ceil(STRETCH_LEN) * RUNS_PER_STRETCH
    }

    const fn slots_per_parity(torus: Torus) -> usize {
        torus.side() / 2 * STRETCH_SLOTS
    }

    pub(super) const fn size(torus: Torus) -> Bytes {
        let occupied = BitSet::size(Self::slots_per_parity(torus));
        Bytes::of::<usize>(torus.side() * Self::runs_per_row(torus)).plus(occupied).plus(occupied)
    }

    /// The number of blocks to [`Self::take_block`] from in one second.
    pub(super) const fn blocks_for(torus: Torus) -> usize {
        Self::slots_per_parity(torus).div_ceil(BLOCK)
    }

    /// What [`Self::start`] costs.
    pub(super) const fn steps_to_start(torus: Torus) -> usize {
        Self::size(torus).words() / 4
    }

    /// The frontier as the arena's next words hold it.
    pub(super) fn attach(arena: &mut Arena<'w>, torus: Torus) -> Option<Self> {
        let (runs_per_row, slots) = (Self::runs_per_row(torus), Self::slots_per_parity(torus));
        let runs = arena.take(torus.side() * runs_per_row)?;
        let (now, next) = (BitSet::attach(arena, slots)?, BitSet::attach(arena, slots)?);
        Some(Self { torus, runs, runs_per_row, parity: 0, now, next })
    }

    /// Makes it hold one place alone.
    pub(super) fn start(&mut self, Place { row, column }: Place) {
        self.runs.fill(0);
        self.now.clear();
        self.next.clear();
        self.turn_to(1 - row % 2);
        self.add(row, column / RUN_LEN, 1 << (column % RUN_LEN));
    }

    /// Makes the rows of this `parity` the ones to take from.
    pub(super) fn turn_to(&mut self, parity: usize) {
        if core::mem::replace(&mut self.parity, parity) != parity {
            core::mem::swap(&mut self.now, &mut self.next);
        }
    }

    /// The numbers of one block's stretches, for [`Self::take_run`].
    pub(super) fn take_block(&mut self, block: usize) -> Members {
        self.now.take_block(block)
    }

    /// Takes the first run that is not empty, and drops its stretch if it holds no other.
    #[inline(always)]
    pub(super) fn take_run(&mut self, stretches: &mut Members) -> Option<Run> {
        let stretch = stretches.next()?;
        let row = stretch / STRETCH_SLOTS * 2 + self.parity;
        let index = stretch % STRETCH_SLOTS * RUNS_PER_STRETCH;
        let first = row * self.runs_per_row + index;
        let (index, run) = match self.runs.get_mut(first..first + RUNS_PER_STRETCH)? {
            [0, second] => (index + 1, second),
            [first] | [first, 0] => (index, first),
            runs => {
                stretches.insert(stretch);
                (index, runs.first_mut()?)
            }
        };
        Some(Run { row, index, cells: core::mem::take(run) })
    }

    /// Adds every neighbour of the cells in `run`, none of which is a wall or a safe cell. So no
    /// neighbour is off either end of a row.
    #[inline(always)]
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

    /// Adds cells to one of the next second's rows.
    #[inline(always)]
    fn add(&mut self, row: usize, index: usize, cells: usize) {
        if let Some(run) = self.runs.get_mut(row * self.runs_per_row + index)
            && core::mem::replace(run, *run | cells) == 0
        {
            self.next.insert(row / 2 * STRETCH_SLOTS + index / RUNS_PER_STRETCH);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spreading_crosses_word_edges() {
        let mut buffer = [u64::MAX; 600];
        let torus = Torus::holding(140);
        let mut frontier = Frontier::attach(&mut Arena::new(&mut buffer), torus).unwrap();
        frontier.start(Place { row: 0, column: 1 });
        frontier.turn_to(0);
        let last = 1 << (RUN_LEN - 1);
        frontier.spread(Run { row: 4, index: 1, cells: last | 1 });
        frontier.turn_to(1);
        let mut runs = Vec::new();
        for block in 0..Frontier::blocks_for(torus) {
            let mut stretches = frontier.take_block(block);
            runs.extend(core::iter::from_fn(|| frontier.take_run(&mut stretches)));
        }
        let expected = [(3, 0, last), (3, 1, last | last >> 1 | 1), (5, 1, last | 3), (5, 2, 1)];
        assert_eq!(runs, expected.map(|(row, index, cells)| Run { row, index, cells }));
    }
}
