//! Where each cell is stored.

use super::MAX_COORDINATE;
use crate::Cell;
use crate::grid_route::Move;

/// A square grid stored by diagonals: row `(x + y) mod side`, column `x + 1`.
///
/// An open frontier is a diagonal, so it fills whole words of a row. A cell's neighbours are two
/// adjacent columns in the row before and two in the row after. The side is even, so a row has one
/// colour of the chessboard. Column 0 and the cells with `y = side - 1` stand for -1: the walls.
///
/// A frontier that lies along the other diagonal has a word for each cell, and is far slower. So the
/// grid may be stored mirrored in `y`, which leaves the walls and the colours where they are.
#[derive(Clone, Copy, Debug)]
pub(super) struct Torus {
    side: usize,
    /// The `y` that is stored as 0. That is 0 itself, or in a mirrored grid the greatest.
    first_y: u32,
}

/// A row and a column of a [`Torus`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Place {
    pub(super) row: usize,
    pub(super) column: usize,
}

impl Torus {
    /// Coordinate 0, the blast past the last strike, the safe line past that, and the wall.
    const MARGIN: usize = 4;

    pub(super) const fn holding(coordinate: u32) -> Self {
        let coordinate = if coordinate < MAX_COORDINATE { coordinate } else { MAX_COORDINATE };
        Self { side: (coordinate as usize + Self::MARGIN).next_multiple_of(2), first_y: 0 }
    }

    /// Mirrored or not, so that a search from `start` meets at least half the cells along rows. It
    /// does so in the two quadrants where `x` and the stored `y` rise or fall together.
    pub(super) fn facing(self, start: Cell) -> Self {
        let last = self.side as u32 - 2;
        let is_mirrored = (start.x > last / 2) != (start.y > last / 2);
        Self { first_y: if is_mirrored { last } else { 0 }, ..self }
    }

    /// The moves toward a greater stored `y`, and toward a lesser.
    pub(super) fn moves_in_y(self) -> (Move, Move) {
        if self.first_y == 0 { (Move::MoreY, Move::LessY) } else { (Move::LessY, Move::MoreY) }
    }

    pub(super) const fn side(self) -> usize {
        self.side
    }

    /// The greatest coordinate of a strike that fits.
    pub(super) const fn reach(self) -> u32 {
        (self.side - Self::MARGIN) as u32
    }

    /// Whether `cell` is stored and is no wall.
    pub(super) fn contains(self, cell: Cell) -> bool {
        cell.x.max(cell.y) < self.side as u32 - 1
    }

    pub(super) fn place(self, cell: Cell) -> Place {
        let sum = (cell.x + cell.y.abs_diff(self.first_y)) as usize;
        Place { row: sum.min(sum.wrapping_sub(self.side)), column: cell.x as usize + 1 }
    }

    /// With `unit` bits for each place, row by row, a cell starts at `origin + x * per_x + y * per_y`
    /// before its row is wrapped. This gives the three. In a mirrored grid `per_y` is negative, as a
    /// wrapped `usize`. Inlined, part of this work would be done again for each cell.
    #[inline(never)]
    pub(super) fn strides(self, unit: usize) -> [usize; 3] {
        let per_row = self.side * unit;
        let per_y = if self.first_y == 0 { per_row } else { per_row.wrapping_neg() };
        [self.first_y as usize * per_row + unit, per_row + unit, per_y]
    }

    pub(super) fn cell(self, Place { row, column }: Place) -> Cell {
        let x = column - 1;
        let y = if row >= x { row - x } else { row + self.side - x };
        Cell::new(x as u32, (y as u32).abs_diff(self.first_y))
    }

    pub(super) fn row_after(self, row: usize) -> usize {
        if row + 1 == self.side { 0 } else { row + 1 }
    }

    pub(super) fn row_before(self, row: usize) -> usize {
        if row == 0 { self.side - 1 } else { row - 1 }
    }

    pub(super) fn walls(self) -> impl Iterator<Item = Place> {
        let (last, stored) = (self.side as u32 - 1, Self { first_y: 0, ..self });
        let west = (0..self.side).map(|row| Place { row, column: 0 });
        west.chain((0..last).map(move |x| stored.place(Cell::new(x, last))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn strides_lead_to_the_same_places() {
        for torus in [Torus::holding(5), Torus::holding(5).facing(Cell::new(8, 0))] {
            let [origin, per_x, per_y] = torus.strides(1);
            for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (x, y))) {
                let Place { row, column } = torus.place(Cell::new(x as u32, y as u32));
                let number = (origin + x * per_x).wrapping_add(per_y.wrapping_mul(y));
                assert_eq!(number % 100, row * 10 + column);
            }
        }
    }

    #[test]
    fn neighbours_are_adjacent_columns_of_adjacent_rows() {
        let torus = Torus::holding(5);
        let walls: Vec<_> = torus.walls().collect();
        for (x, y) in (0..8).flat_map(|x| (0..8).map(move |y| (x, y))) {
            let place @ Place { row, column } = torus.place(Cell::new(x, y));
            assert_eq!(torus.cell(place), Cell::new(x, y));
            assert!(!walls.contains(&place));
            let (before, after) = (torus.row_before(row), torus.row_after(row));
            assert_eq!(torus.place(Cell::new(x, y + 1)), Place { row: after, column });
            assert_eq!(torus.place(Cell::new(x + 1, y)), Place { row: after, column: column + 1 });
            assert_eq!(walls.contains(&Place { row: before, column }), y == 0);
            assert_eq!(walls.contains(&Place { row: before, column: column - 1 }), x == 0);
        }
    }
}
