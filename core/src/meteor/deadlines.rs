//! Nine bits for each cell: how long it lasts, or that it has been entered.
//!
//! Waiting never helps, so the walker is on a cell only at times with the parity of `x + y + phase`,
//! where the trip decides the *phase*. Call those the cell's *turns*: time `t` is turn `t / 2`,
//! counting from 0. A cell's *deadline* is the number of its turns that come before its first strike.
//! That is at most 500, where a time would need a tenth bit.
//!
//! | value | meaning |
//! |---|---|
//! | 0, 1 | Entered, in an even or an odd turn: see [`mark`]. |
//! | 2 + deadline | Not entered. It is open in turns under the deadline. A wall has deadline 0. |
//! | 511 | Not entered, and never struck. |
//!
//! So one comparison covers every kind: a cell can be entered in turn `k` just if its value is over
//! `2 + k`. The values are packed with no gaps, row by row of the [`Torus`], low bits first.

use core::task::{Poll, ready};

use super::swar::{BITS, FULL, Fields, Selection};
use super::torus::{Place, Torus};
use crate::budget::Budget;
use crate::grid_route::Move;
use crate::memory::Bytes;
use crate::{Cell, Seconds, Word};

/// How many values stand for an entered cell. Deadlines come after them.
const MARKS: u32 = 2;

const WORD: usize = size_of::<usize>();

/// Of the cells stepped onto, one bit each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Arrivals {
    /// Not destroyed, not walls, and not visited before.
    pub(super) open: u64,
    /// Never struck.
    pub(super) safe: u64,
}

/// The state of every cell.
pub(super) struct Deadlines<'w> {
    torus: Torus,
    bytes: &'w mut [u8],
}

impl<'w> Deadlines<'w> {
    /// Values are reached up to eight bytes at a time, so the last has seven to spare.
    const fn byte_count(torus: Torus) -> usize {
        (torus.side() * torus.side() * BITS).div_ceil(8) + 7
    }

    pub(super) const fn size(torus: Torus) -> Bytes {
        Bytes::of::<u8>(Self::byte_count(torus))
    }

    /// The grid as `buffer` now holds it, which costs nothing.
    pub(super) fn at_front_of(buffer: &'w mut [Word], torus: Torus) -> Self {
        Self { torus, bytes: bytemuck::must_cast_slice_mut(buffer) }
    }

    /// Makes every cell one that is never struck, and builds the walls.
    pub(super) fn clear(&mut self) {
        let mut next = 0;
        while self.resume_clearing(&mut next, &mut Budget::new(Budget::MOST)).is_pending() {}
    }

    /// Like [`Self::clear`], from block `next` on. The walls, 607 cells at most, are one piece.
    pub(super) fn resume_clearing(&mut self, next: &mut usize, budget: &mut Budget) -> Poll<()> {
        const BLOCK: usize = 256;
        let len = Self::byte_count(self.torus);
        ready!(budget.pass::<8>(next, len.div_ceil(BLOCK), |blocks| {
            let bytes = blocks.start * BLOCK..len.min(blocks.end * BLOCK);
            self.bytes.get_mut(bytes).unwrap_or_default().fill(u8::MAX);
        }));
        self.torus.walls().for_each(|wall| self.lower::<1>(self.first_bit(wall), MARKS));
        budget.spend(2 * self.torus.side());
        Poll::Ready(())
    }

    pub(super) fn torus(&self) -> Torus {
        self.torus
    }

    /// Folds in a strike within the torus's reach.
    ///
    /// ```text
    ///   row − 1    (x−1, y)  (x, y−1)
    ///   row                  (x, y)
    ///   row + 1              (x, y+1)  (x+1, y)
    /// ```
    #[inline]
    pub(super) fn strike(&mut self, cell: Cell, Seconds(time): Seconds, phase: u32) {
        let place = self.torus.place(cell);
        let parity = (place.row as u32 + phase) % 2;
        let (centre, row_bits) = (self.first_bit(place), self.torus.side() * BITS);
        let all_bits = row_bits * self.torus.side();
        let (before, after) = ((centre - BITS).wrapping_sub(row_bits), centre + row_bits);
        // Of the times under `time`, `(time + 1) / 2` are even and `time / 2` are odd. The four
        // cells around the centre have the other parity.
        let around = MARKS + (time + parity) / 2;
        self.lower::<1>(centre, MARKS + (time + 1 - parity) / 2);
        // The first and last rows are neighbours. Of each two candidates for a row's bit, one is
        // past the grid or has wrapped below zero, so the lesser is the right one.
        self.lower::<2>(before.min(before.wrapping_add(all_bits)), around);
        self.lower::<2>(after.min(after.wrapping_sub(all_bits)), around);
    }

    /// Steps at `time` onto up to [`FIELDS`](super::swar::FIELDS) cells at once, and marks the open
    /// ones as entered. Bit `i` of `cells` stands for the cell `i` columns after `first`. The time
    /// has their parity, and is at most 1,001, so that a cell never struck is always open.
    pub(super) fn enter(&mut self, first: Place, cells: usize, time: u32) -> Arrivals {
        let bit = self.first_bit(first);
        let Some(bytes) =
            self.bytes.get_mut(bit / 8..).and_then(|rest| rest.first_chunk_mut::<WORD>())
        else {
            return Arrivals { open: 0, safe: 0 };
        };
        let (word, shift) = (usize::from_le_bytes(*bytes), bit % 8);
        let (values, tried) = (Fields(word >> shift), Selection::from_bits(cells));

        let turn = time / 2;
        let (open, safe) = (values.greater_than(MARKS + turn, tried), values.full(tried));
        *bytes = (word ^ values.flips_to(mark(time), open) << shift).to_le_bytes();
        Arrivals { open: open.to_bits() as u64, safe: safe.to_bits() as u64 }
    }

    pub(super) fn was_entered(&self, cell: Cell) -> bool {
        self.torus.contains(cell) && self.values_from(self.torus.place(cell)) & FULL < MARKS
    }

    /// For a place entered a second after `time`, a neighbour entered at `time`, and the move from
    /// there. One of the four was, so the last needs no test.
    pub(super) fn step_back(&self, Place { row, column }: Place, time: u32) -> (Place, Move) {
        let was_then = |values: u32| values & FULL == mark(time);
        let before = Place { row: self.torus.row_before(row), column: column - 1 };
        let (more_y, less_y) = self.torus.moves_in_y();
        let pair = self.values_from(before);
        if was_then(pair) {
            return (before, Move::MoreX);
        }
        if was_then(pair >> BITS) {
            return (Place { column, ..before }, more_y);
        }
        let after = Place { row: self.torus.row_after(row), column: column + 1 };
        if was_then(self.values_from(after)) {
            (after, Move::LessX)
        } else {
            (Place { column, ..after }, less_y)
        }
    }

    /// The value of `place` in the low bits, and that of the next column above them.
    fn values_from(&self, place: Place) -> u32 {
        let bit = self.first_bit(place);
        let bytes = self.bytes.get(bit / 8..bit / 8 + 4).and_then(|bytes| bytes.first_chunk());
        bytes.map_or(u32::MAX, |&bytes| u32::from_le_bytes(bytes) >> (bit % 8))
    }

    /// Lowers `COUNT` adjacent values, from `bit` on, to at most `ceiling`. Two fit in one word at
    /// any shift.
    fn lower<const COUNT: usize>(&mut self, bit: usize, ceiling: u32) {
        if let Some(bytes) =
            self.bytes.get_mut(bit / 8..bit / 8 + 4).and_then(|bytes| bytes.first_chunk_mut())
        {
            let (word, shift) = (u32::from_le_bytes(*bytes), bit % 8);
            let excess = (0..COUNT).fold(0, |excess, index| {
                let value = (word >> shift) >> (index * BITS) & FULL;
                // A saturating subtraction, masked by its own sign bits. The library's becomes a
                // branch on x86, which strikes in no order make unpredictable.
                let difference = value.wrapping_sub(ceiling);
                excess | (difference & !difference >> (32 - BITS)) << (index * BITS)
            });
            *bytes = (word - (excess << shift)).to_le_bytes();
        }
    }

    fn first_bit(&self, place: Place) -> usize {
        (place.row * self.torus.side() + place.column) * BITS
    }
}

/// The value of a cell entered at `time`. Its entered neighbours were entered a second before or a
/// second after. Those times are one turn apart, so this one bit tells the way back from the way
/// on, and a route costs no memory.
fn mark(time: u32) -> u32 {
    time / 2 % MARKS
}

#[cfg(test)]
mod tests {
    use super::super::swar::FIELDS;
    use super::*;

    #[test]
    fn a_strike_closes_five_cells_from_its_time_on() {
        let torus = Torus::holding(4);
        for (centre, struck) in
            [(Cell::new(2, 2), 7), (Cell::new(0, 3), 8), (Cell::new(4, 4), 1000)]
        {
            for (x, y) in (0..7).flat_map(|x| (0..7).map(move |y| (x, y))) {
                for time in struck - 2..struck + 2 {
                    let phase = (time + x + y) % 2;
                    let mut buffer = [0; 20];
                    let mut grid = Deadlines::at_front_of(&mut buffer, torus);
                    grid.clear();
                    grid.strike(centre, Seconds(struck), phase);
                    grid.strike(centre, Seconds(1000), phase);
                    let safe = x.abs_diff(centre.x) + y.abs_diff(centre.y) >= 2;
                    let expected =
                        Arrivals { open: (safe || time < struck).into(), safe: safe.into() };
                    let place = torus.place(Cell::new(x, y));
                    assert_eq!(grid.enter(place, 1, time), expected);
                    assert_eq!(grid.enter(place, 1, time), Arrivals { open: 0, safe: 0 });
                }
            }
        }
    }

    #[test]
    fn a_group_of_steps_does_what_they_do_one_by_one() {
        let torus = Torus::holding(20);
        for (cells, column, time) in (1..1 << FIELDS)
            .flat_map(|cells| (1..9).map(move |column| (cells, column, 496 + 2 * column as u32)))
        {
            let [mut together, mut apart] = [[0; 100]; 2];
            let [mut group, mut single] = [&mut together, &mut apart].map(|buffer| {
                let mut grid = Deadlines::at_front_of(buffer, torus);
                grid.clear();
                (0..4).for_each(|i| {
                    grid.strike(Cell::new(3 * i, 17 - 3 * i), Seconds(480 + 17 * i), 0);
                });
                grid
            });
            let mut expected = Arrivals { open: 0, safe: 0 };
            for bit in (0..FIELDS as usize).filter(|bit| cells >> bit & 1 == 1) {
                let Arrivals { open, safe } =
                    single.enter(Place { row: 16, column: column + bit }, 1, time);
                expected = Arrivals {
                    open: expected.open | open << bit,
                    safe: expected.safe | safe << bit,
                };
            }
            assert_eq!(group.enter(Place { row: 16, column }, cells, time), expected);
            assert_eq!(together, apart);
        }
    }
}
