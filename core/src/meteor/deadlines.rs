//! Nine bits for each cell: how long it lasts, or that she has been there.

use super::torus::{Place, Torus};
use crate::memory::{Arena, Bytes};
use crate::{Cell, Seconds};

const BITS: usize = 9;
const MASK: u32 = (1 << BITS) - 1;

/// No strike touches the cell.
const NEVER: u32 = MASK;

/// Values below this mark a visit. The rest are this plus a deadline of at most 500.
const MARKS: u32 = 2;

/// What she finds on stepping onto a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ground {
    /// Destroyed, a wall, or visited before.
    Closed,
    /// Still there, and struck later.
    Doomed,
    Safe,
}

/// The state of every cell.
///
/// Waiting never helps, so she is on a cell only at times with the parity of `x + y`. A deadline
/// counts those times before the first strike, which saves the tenth bit.
pub(super) struct Deadlines<'w> {
    torus: Torus,
    bytes: &'w mut [u8],
}

impl<'w> Deadlines<'w> {
    /// Values are reached through four bytes at a time, so the last has three to spare.
    const fn byte_count(torus: Torus) -> usize {
        (torus.side() * torus.side() * BITS).div_ceil(8) + 3
    }

    pub(super) const fn size(torus: Torus) -> Bytes {
        Bytes::of::<u8>(Self::byte_count(torus))
    }

    pub(super) fn new(arena: &mut Arena<'w>, torus: Torus) -> Option<Self> {
        let mut deadlines = Self { torus, bytes: arena.filled(Self::byte_count(torus), u8::MAX)? };
        torus.walls().for_each(|wall| deadlines.lower::<1>(wall, MARKS));
        Some(deadlines)
    }

    pub(super) fn torus(&self) -> Torus {
        self.torus
    }

    /// Folds in a strike within the torus's reach.
    #[inline]
    pub(super) fn strike(&mut self, cell: Cell, Seconds(time): Seconds) {
        let centre @ Place { row, column } = self.torus.place(cell);
        let parity = row as u32 % 2;
        let around = MARKS + (time + parity) / 2;
        self.lower::<1>(centre, MARKS + (time + 1 - parity) / 2);
        self.lower::<2>(Place { row: self.torus.row_before(row), column: column - 1 }, around);
        self.lower::<2>(Place { row: self.torus.row_after(row), column }, around);
    }

    /// Steps onto `place` at `time`, which has its parity, and marks it unless it is closed.
    #[inline]
    pub(super) fn enter(&mut self, place: Place, time: u32) -> Ground {
        let Some((bytes, shift)) = self.locate(place) else { return Ground::Closed };
        let word = u32::from_le_bytes(*bytes);
        let value = word >> shift & MASK;
        let is_open = value > MARKS + time / 2;
        let change = core::hint::select_unpredictable(is_open, value ^ mark(time), 0);
        // The value lies in the low two bytes, and a wider store would stall its neighbour's load.
        let [low, high, ..] = bytes;
        [*low, *high] = ((word ^ change << shift) as u16).to_le_bytes();
        match (value, is_open) {
            (NEVER, _) => Ground::Safe,
            (_, true) => Ground::Doomed,
            (_, false) => Ground::Closed,
        }
    }

    pub(super) fn was_entered(&self, cell: Cell) -> bool {
        self.value(cell).is_some_and(|value| value < MARKS)
    }

    /// Whether `cell` was entered at `time`, given that any visit was then or two seconds off.
    pub(super) fn was_entered_at(&self, cell: Cell, time: u32) -> bool {
        self.value(cell) == Some(mark(time))
    }

    fn value(&self, cell: Cell) -> Option<u32> {
        let bit = self.torus.contains(cell).then(|| self.first_bit(self.torus.place(cell)))?;
        let word = u32::from_le_bytes(*self.bytes.get(bit / 8..)?.first_chunk()?);
        Some(word >> (bit % 8) & MASK)
    }

    /// Lowers `COUNT` adjacent values to at most `ceiling`. Two fit in one word at any shift.
    #[inline]
    fn lower<const COUNT: usize>(&mut self, first: Place, ceiling: u32) {
        if let Some((bytes, shift)) = self.locate(first) {
            let word = u32::from_le_bytes(*bytes);
            let excess = (0..COUNT).fold(0, |excess, index| {
                let value = (word >> shift) >> (index * BITS) & MASK;
                excess | value.saturating_sub(ceiling) << (index * BITS)
            });
            *bytes = (word - (excess << shift)).to_le_bytes();
        }
    }

    #[inline]
    fn locate(&mut self, place: Place) -> Option<(&mut [u8; 4], usize)> {
        let bit = self.first_bit(place);
        Some((self.bytes.get_mut(bit / 8..bit / 8 + 4)?.first_chunk_mut()?, bit % 8))
    }

    #[inline]
    fn first_bit(&self, place: Place) -> usize {
        (place.row * self.torus.side() + place.column) * BITS
    }
}

/// Visits to neighbouring cells are exactly a second apart, so this one bit tells the cell before
/// from the cell after, and a route costs no memory.
fn mark(time: u32) -> u32 {
    time / 2 % MARKS
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_strike_closes_five_cells_from_its_time_on() {
        let torus = Torus::holding(4);
        for (centre, struck) in
            [(Cell::new(2, 2), 7), (Cell::new(0, 3), 8), (Cell::new(4, 4), 1000)]
        {
            for (x, y) in (0..7).flat_map(|x| (0..7).map(move |y| (x, y))) {
                for time in (struck - 2..struck + 2).filter(|time| (time + x + y) % 2 == 0) {
                    let mut buffer = [0; 16];
                    let mut grid = Deadlines::new(&mut Arena::new(&mut buffer), torus).unwrap();
                    grid.strike(centre, Seconds(struck));
                    grid.strike(centre, Seconds(1000));
                    let expected = match x.abs_diff(centre.x) + y.abs_diff(centre.y) {
                        2.. => Ground::Safe,
                        _ if time < struck => Ground::Doomed,
                        _ => Ground::Closed,
                    };
                    let place = torus.place(Cell::new(x, y));
                    assert_eq!(grid.enter(place, time), expected);
                    assert_eq!(grid.enter(place, time), Ground::Closed);
                }
            }
        }
    }
}
