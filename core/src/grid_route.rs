//! A route over the grid, packed as one move for each second.

use core::fmt;
use core::iter::FusedIterator;

use crate::memory::{Arena, Slots};
use crate::{Bytes, Cell, Routed, Seconds, Word};

/// The walker's cell in each second, from the start to the end, each in constant time. A
/// wait repeats a cell. It borrows the buffer that holds the moves.
#[derive(Clone)]
pub struct GridRoute<'w> {
    pub(crate) buffer: &'w [Word],
    pub(crate) cursor: GridCursor,
}

impl<'w> GridRoute<'w> {
    /// Joins a route solver's output to the buffer that it worked in.
    pub(crate) fn attach<T>(routed: Routed<T, GridCursor>, buffer: &'w [Word]) -> Routed<T, Self> {
        routed.map(|answer| answer, |cursor| Self { buffer, cursor })
    }
}

impl Iterator for GridRoute<'_> {
    type Item = Cell;

    fn next(&mut self) -> Option<Cell> {
        self.cursor.next(self.buffer)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.cursor.len(), Some(self.cursor.len()))
    }
}

impl ExactSizeIterator for GridRoute<'_> {}

impl FusedIterator for GridRoute<'_> {}

impl fmt::Debug for GridRoute<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}

/// What the walker does in one second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Move {
    LessX,
    LessY,
    MoreX,
    MoreY,
    Wait,
}

impl Move {
    /// The change in `x` and in `y`, for each move's code.
    const CHANGES: [[i32; 2]; 5] = [[-1, 0], [0, -1], [1, 0], [0, 1], [0, 0]];

    /// Where this move starts, if it ends on `cell`. Past the near edge it wraps, to a cell that no
    /// field has.
    pub(crate) fn start(self, cell: Cell) -> Cell {
        let [dx, dy] = Self::CHANGES.at(self as usize);
        Cell::new(cell.x.wrapping_add_signed(-dx), cell.y.wrapping_add_signed(-dy))
    }
}

/// The bits that a move takes. Each divides a byte, so no move straddles two.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Packing {
    WithoutWaits = 2,
    WithWaits = 4,
}

impl Packing {
    /// The memory for a route of this `duration`.
    pub(crate) const fn size(self, duration: Seconds) -> Bytes {
        Bytes::of::<u8>((duration.0 as usize * self as usize).div_ceil(8))
    }

    fn mask(self) -> u8 {
        (1 << self as u8) - 1
    }
}

/// The moves of a route, to be written in any order.
pub(crate) struct Moves<'w> {
    bytes: &'w mut [u8],
    packing: Packing,
}

impl<'w> Moves<'w> {
    /// The moves up to `end`, as the arena's next words hold them.
    pub(crate) fn attach(arena: &mut Arena<'w>, packing: Packing, end: Seconds) -> Option<Self> {
        Some(Self { bytes: arena.take(packing.size(end).0)?, packing })
    }

    /// Sets the move that begins so many `seconds` into the route.
    pub(crate) fn set(&mut self, seconds: u32, step: Move) {
        let bit = seconds as usize * self.packing as usize;
        let others = self.bytes.at(bit / 8) & !(self.packing.mask() << (bit % 8));
        self.bytes.set(bit / 8, others | (step as u8) << (bit % 8));
    }
}

/// A place in the [`Moves`] of a buffer.
#[derive(Clone, Copy, Debug)]
pub(crate) struct GridCursor {
    cell: Cell,
    /// Where the move from `cell` is, from the start of the buffer.
    bit: u32,
    len: u16,
    packing: Packing,
}

impl GridCursor {
    /// At the `start` of a route of this `duration`, with its moves at `offset` in the buffer.
    pub(crate) fn new(offset: Bytes, packing: Packing, start: Cell, duration: Seconds) -> Self {
        Self { cell: start, bit: 8 * offset.0 as u32, len: duration.0 as u16 + 1, packing }
    }

    pub(crate) fn len(&self) -> usize {
        self.len.into()
    }

    pub(crate) fn next(&mut self, buffer: &[Word]) -> Option<Cell> {
        self.len = self.len.checked_sub(1)?;
        let cell = self.cell;
        if self.len > 0 {
            let bytes: &[u8] = bytemuck::must_cast_slice(buffer);
            let code = bytes.get(self.bit as usize / 8)? >> (self.bit % 8) & self.packing.mask();
            let &[dx, dy] = Move::CHANGES.get(usize::from(code))?;
            self.cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
            self.bit += self.packing as u32;
        }
        Some(cell)
    }
}

#[cfg(test)]
mod tests {
    use super::Move::{LessX, LessY, MoreX, MoreY, Wait};
    use super::*;

    #[test]
    fn moves_written_backward_over_noise_are_read_forward() {
        let steps = [MoreX, MoreY, MoreY, LessX, LessY, Wait];
        let cells = [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2), (0, 1), (0, 1)];
        for (packing, end) in [(Packing::WithoutWaits, 5), (Packing::WithWaits, 6)] {
            let mut buffer = [Word::MAX; 2];
            let mut arena = Arena::new(&mut buffer[1..]);
            let mut moves = Moves::attach(&mut arena, packing, Seconds(end)).unwrap();
            (0..end).rev().for_each(|time| moves.set(time, steps[time as usize]));
            let cursor = GridCursor::new(Bytes(8), packing, Cell::ORIGIN, Seconds(end));
            let route = GridRoute { buffer: &buffer, cursor };
            assert_eq!(route.len(), end as usize + 1);
            assert!(route.map(|Cell { x, y }| (x, y)).eq(cells.into_iter().take(end as usize + 1)));
        }
    }
}
