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

use super::swar::{BITS, FIELDS, FULL, Fields, Selection};
use super::torus::{Place, Torus};
use super::{CheckedStrike, Strike};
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
    pub(super) open: usize,
    /// Never struck.
    pub(super) safe: usize,
    /// How many words of the grid that took.
    pub(super) groups: usize,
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
        for wall in self.torus.walls() {
            let bit = self.first_bit(wall);
            lower::<1>(self.bytes, bit, MARKS);
        }
        budget.spend(2 * self.torus.side());
        Poll::Ready(())
    }

    pub(super) fn torus(&self) -> Torus {
        self.torus
    }

    /// Folds in strikes within the torus's reach.
    ///
    /// ```text
    ///   row − 1    (x−1, y)  (x, y−1)
    ///   row                  (x, y)
    ///   row + 1              (x, y+1)  (x+1, y)
    /// ```
    #[inline(always)]
    pub(super) fn strike(&mut self, strikes: &[CheckedStrike], phase: u32) {
        let [origin, per_x, per_y] = self.torus.strides(BITS);
        let row_bits = self.torus.side() * BITS;
        let all_bits = row_bits * self.torus.side();
        // Cut to this length, the bytes hold no cell of a row before the first or after the last.
        let Some(bytes) = self.bytes.get_mut(..all_bits / 8 + 4) else { return };
        for strike in strikes {
            let Strike { cell: Cell { x, y }, time: Seconds(time) } = strike.get();
            let centre = (origin + x as usize * per_x).wrapping_add(per_y.wrapping_mul(y as usize));
            let centre = centre.min(centre.wrapping_sub(all_bits));
            // Of the times under `time`, `(time + 1) / 2` are even and `time / 2` are odd. The four
            // cells around the centre have the other parity, so the two deadlines add up to `time`.
            let both = time + 2 * MARKS;
            let around = (both + (x + y + phase) % 2) / 2;
            lower::<1>(bytes, centre, both - around);
            // The first and last rows are neighbours.
            let (before, after) = (centre.wrapping_sub(per_x), centre + row_bits);
            if lower::<2>(bytes, before, around).is_none() {
                lower_wrapped(bytes, before.wrapping_add(all_bits), around);
            }
            if lower::<2>(bytes, after, around).is_none() {
                lower_wrapped(bytes, after - all_bits, around);
            }
        }
    }

    /// Steps at `time` onto `cells`, a group of up to [`FIELDS`] at once, and marks the open ones as
    /// entered. It stops after a group with a safe cell. Bit `i` of `cells` stands for the cell `i`
    /// columns after `first`. The time has their parity, and is at most 1,001, so that a cell never
    /// struck is always open.
    #[inline(always)]
    pub(super) fn enter(&mut self, first: Place, mut cells: usize, time: u32) -> Arrivals {
        let (first_bit, turn) = (self.first_bit(first), time / 2);
        let mut arrivals = Arrivals { open: 0, safe: 0, groups: 0 };
        while cells != 0 {
            let offset = cells.trailing_zeros();
            let group = cells >> offset & ((1 << FIELDS) - 1);
            cells ^= group << offset;
            arrivals.groups += 1;

            let bit = first_bit + offset as usize * BITS;
            let Some(bytes) = bytes_from::<WORD>(self.bytes, bit) else { break };
            let (word, shift) = (usize::from_le_bytes(*bytes), bit % 8);
            let (values, tried) = (Fields(word >> shift), Selection::from_bits(group));
            let open = values.greater_than(MARKS + turn, tried);
            if open.is_empty() {
                continue;
            }
            *bytes = (word ^ values.flips_to(mark(time), open) << shift).to_le_bytes();
            arrivals.open |= open.to_bits() << offset;
            let safe = values.full(open);
            if !safe.is_empty() {
                arrivals.safe = safe.to_bits() << offset;
                break;
            }
        }
        arrivals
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

    fn first_bit(&self, place: Place) -> usize {
        (place.row * self.torus.side() + place.column) * BITS
    }
}

/// Lowers one value or two adjacent ones, from `bit` on, to at most `ceiling`, unless they are outside
/// `bytes`. Two fit in one word at any shift.
#[inline(always)]
fn lower<const COUNT: usize>(bytes: &mut [u8], bit: usize, ceiling: u32) -> Option<()> {
    let bytes = bytes_from(bytes, bit)?;
    let (word, shift) = (u32::from_le_bytes(*bytes), bit % 8);
    let excess = |index: usize| {
        let value = (word >> shift) >> (index * BITS) & FULL;
        // A saturating subtraction. The first form is one instruction on Arm, but on x86 it becomes a
        // branch, which strikes in no order make unpredictable. The second masks by its own sign bits.
        let difference = value.wrapping_sub(ceiling);
        let excess = if cfg!(target_arch = "arm") {
            difference.cast_signed().max(0).cast_unsigned()
        } else {
            difference & !difference >> (32 - BITS)
        };
        excess << (index * BITS)
    };
    let excess = if COUNT == 1 { excess(0) } else { excess(0) | excess(1) };
    *bytes = (word - (excess << shift)).to_le_bytes();
    Some(())
}

/// Lowers a pair in the first or last row, out of the way of the common path.
#[inline(always)]
fn lower_wrapped(bytes: &mut [u8], bit: usize, ceiling: u32) {
    #[cold]
    #[inline(never)]
    fn lower_pair(word: &mut [u8; 4], bit: usize, ceiling: u32) {
        lower::<2>(word, bit % 8, ceiling);
    }
    if let Some(word) = bytes_from(bytes, bit) {
        lower_pair(word, bit, ceiling);
    }
}

/// The `N` bytes from the one that holds `bit`.
#[inline(always)]
fn bytes_from<const N: usize>(bytes: &mut [u8], bit: usize) -> Option<&mut [u8; N]> {
    // In a loop this test costs less than the slice's own, which it makes needless.
    if bit / 8 > bytes.len().checked_sub(N)? {
        return None;
    }
    bytes.get_mut(bit / 8..bit / 8 + N)?.first_chunk_mut()
}

/// The value of a cell entered at `time`. Its entered neighbours were entered a second before or a
/// second after. Those times are one turn apart, so this one bit tells the way back from the way
/// on, and a route costs no memory.
fn mark(time: u32) -> u32 {
    time / 2 % MARKS
}

#[cfg(test)]
mod tests {
    use super::*;

    fn strike(grid: &mut Deadlines<'_>, cell: Cell, time: u32, phase: u32) {
        grid.strike(&[CheckedStrike::new(Strike { cell, time: Seconds(time) })], phase);
    }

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
                    strike(&mut grid, centre, struck, phase);
                    strike(&mut grid, centre, 1000, phase);
                    let safe = x.abs_diff(centre.x) + y.abs_diff(centre.y) >= 2;
                    let open = (safe || time < struck).into();
                    let expected = Arrivals { open, safe: safe.into(), groups: 1 };
                    let place = torus.place(Cell::new(x, y));
                    assert_eq!(grid.enter(place, 1, time), expected);
                    assert_eq!(
                        grid.enter(place, 1, time),
                        Arrivals { open: 0, safe: 0, groups: 1 }
                    );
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
                    strike(&mut grid, Cell::new(3 * i, 17 - 3 * i), 480 + 17 * i, 0);
                });
                grid
            });
            let mut expected = Arrivals { open: 0, safe: 0, groups: 1 };
            for bit in (0..FIELDS as usize).filter(|bit| cells >> bit & 1 == 1) {
                let Arrivals { open, safe, .. } =
                    single.enter(Place { row: 16, column: column + bit }, 1, time);
                expected = Arrivals {
                    open: expected.open | open << bit,
                    safe: expected.safe | safe << bit,
                    ..expected
                };
            }
            assert_eq!(group.enter(Place { row: 16, column }, cells, time), expected);
            assert_eq!(together, apart);
        }
    }
}
