//! Sets of grid cells.

use sidestep_core::Cell;

/// A set of cells in the rectangle from the origin to a corner, at one flag each.
#[derive(Clone, Debug)]
pub struct Cells {
    corner: Cell,
    flags: Vec<bool>,
    members: Vec<Cell>,
}

impl Cells {
    pub(super) fn new(corner: Cell) -> Self {
        let flags = vec![false; ((corner.x + 1) * (corner.y + 1)) as usize];
        Self { corner, flags, members: Vec::new() }
    }

    /// Whether `cell` is in the set. One outside the rectangle is not.
    #[must_use]
    pub fn contains(&self, cell: Cell) -> bool {
        self.index(cell).is_some_and(|index| self.flags[index])
    }

    /// Each member once, in no set order.
    #[must_use]
    pub fn members(&self) -> &[Cell] {
        &self.members
    }

    /// Adds `cell`, unless it is outside the rectangle.
    pub(super) fn insert(&mut self, cell: Cell) {
        if self.index(cell).is_some_and(|index| !std::mem::replace(&mut self.flags[index], true)) {
            self.members.push(cell);
        }
    }

    /// The open cells that one of `moves` leads to from a member.
    pub(super) fn moved(&self, moves: &[(i32, i32)], is_open: impl Fn(Cell) -> bool) -> Self {
        let mut next = Self::new(self.corner);
        for from in &self.members {
            for step in moves {
                if let Some(to) = shifted(*from, *step).filter(|to| is_open(*to)) {
                    next.insert(to);
                }
            }
        }
        next
    }

    fn index(&self, Cell { x, y }: Cell) -> Option<usize> {
        (x <= self.corner.x && y <= self.corner.y).then(|| (x * (self.corner.y + 1) + y) as usize)
    }
}

pub(super) const STEPS: [(i32, i32); 4] = [(1, 0), (-1, 0), (0, 1), (0, -1)];
pub(super) const STAY_OR_STEP: [(i32, i32); 5] = [(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)];

/// `cell` after a move, unless a coordinate would be negative.
pub(super) fn shifted(cell: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
    Some(Cell::new(cell.x.checked_add_signed(dx)?, cell.y.checked_add_signed(dy)?))
}
