//! A castle as the lent buffer holds it.

use bytemuck::{Pod, Zeroable};

use super::frame::Frame;
use super::row::Row;
use super::{Castle, Direction, MAX_ENERGY};
use crate::Cell;
use crate::memory::Slots;

/// It has the size of a [`Lane`](super::lane::Lane), which later takes its place.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct StoredCastle {
    x: u16,
    y: u16,
    /// One cell along the line of fire, as the change in `x` and in `y`.
    step: [i16; 2],
    pub(super) period: u32,
    pub(super) speed: u32,
}

impl StoredCastle {
    /// For a castle within the statement's bounds.
    pub(super) fn new(Castle { cell, direction, period, speed }: Castle) -> Self {
        let step = match direction {
            Direction::North => [-1, 0],
            Direction::South => [1, 0],
            Direction::West => [0, -1],
            Direction::East => [0, 1],
        };
        // No walk lasts past `MAX_ENERGY`, so with any longer period only the shot at time 0
        // matters. The shortest such period stands for them all, and fits a lane's 16 bits.
        let period = period.0.min(MAX_ENERGY.0 + 1);
        Self { x: cell.x as u16, y: cell.y as u16, step, period, speed }
    }

    /// The same castle, as `frame` sees it.
    pub(super) fn mirrored(self, frame: Frame) -> Self {
        let (Cell { x, y }, [dx, dy]) = (frame.mirror(self.cell()), self.step);
        let [in_x, in_y] = frame.is_mirrored();
        let step = [if in_x { -dx } else { dx }, if in_y { -dy } else { dy }];
        Self { x: x as u16, y: y as u16, step, ..self }
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }

    /// Whether its bullets change `x`, and so visit one cell in each of several rows.
    pub(super) fn fires_across_rows(self) -> bool {
        self.step[0] != 0
    }

    /// 1 if it fires toward the goal's side of the field, and -1 if toward the origin's.
    pub(super) fn sign(self) -> i32 {
        (self.step[0] + self.step[1]).into()
    }

    /// How many cells a bullet can cross before a castle or the edge stops it. `free` holds the
    /// field's cells without a castle.
    pub(super) fn range(self, free: &[Row]) -> u32 {
        let (x, y) = (usize::from(self.x), u32::from(self.y));
        let is_free = |row: &&Row| row.contains(y);
        match self.step {
            [0, 1] => (free.at(x).bits() >> (y + 1)).trailing_ones(),
            [0, _] => (free.at(x).bits() << (u128::BITS - 1 - y) << 1).leading_ones(),
            [1, _] => free.part(x + 1..free.len()).iter().take_while(is_free).count() as u32,
            _ => free.part(0..x).iter().rev().take_while(is_free).count() as u32,
        }
    }
}
