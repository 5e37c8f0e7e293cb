//! What Meteor and Escape share.

use sidestep_core::Cell;

/// A cell of the grid in Meteor or Escape.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sidestep_cell {
    /// In Escape it grows southward.
    pub x: u32,
    /// In Escape it grows eastward.
    pub y: u32,
}

impl From<sidestep_cell> for Cell {
    fn from(sidestep_cell { x, y }: sidestep_cell) -> Self {
        Self { x, y }
    }
}

impl From<Cell> for sidestep_cell {
    fn from(Cell { x, y }: Cell) -> Self {
        Self { x, y }
    }
}
