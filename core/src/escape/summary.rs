//! What a case holds beside its buffer.

use super::frame::Frame;
use super::stored_castle::StoredCastle;
use super::{CASTLE_COUNT, Castle, PERIOD, SPEED, START_TIME, Trip, workspace};
use crate::memory::prefix_as;
use crate::{Bytes, Cell, Field, OutOfRange, Seconds, Word};

/// The buffer starts with the castles, as far as they fit.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    pub(super) frame: Frame,
    pub(crate) energy: Seconds,
    pub(crate) castles: u32,
}

impl Summary {
    /// For a far corner and an energy within the statement's bounds.
    pub(crate) fn new(corner: Cell, energy: Seconds) -> Self {
        Self { frame: Frame::new(corner, Trip::across(corner)), energy, castles: 0 }
    }

    pub(crate) fn corner(&self) -> Cell {
        self.frame.corner()
    }

    pub(super) fn set_trip(&mut self, trip: Trip) -> Result<(), OutOfRange> {
        let corner = self.corner();
        Field::StartCellX.up_to(corner.x).check(trip.start.x)?;
        Field::StartCellY.up_to(corner.y).check(trip.start.y)?;
        Field::GoalCellX.up_to(corner.x).check(trip.goal.x)?;
        Field::GoalCellY.up_to(corner.y).check(trip.goal.y)?;
        START_TIME.check(trip.time.0)?;
        self.frame = Frame::new(corner, trip);
        Ok(())
    }

    pub(crate) fn add(&mut self, buffer: &mut [Word], castle: Castle) -> Result<(), OutOfRange> {
        CASTLE_COUNT.check(self.castles + 1)?;
        PERIOD.check(castle.period.0)?;
        SPEED.check(castle.speed)?;
        Field::CastleX.up_to(self.corner().x).check(castle.cell.x)?;
        Field::CastleY.up_to(self.corner().y).check(castle.cell.y)?;
        self.add_valid(buffer, castle);
        Ok(())
    }

    pub(crate) fn add_valid(&mut self, buffer: &mut [Word], castle: Castle) {
        self.castles += 1;
        if let Some([.., slot]) = prefix_as(buffer, self.castles as usize) {
            *slot = StoredCastle::new(castle);
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.corner().x as usize + 1
    }

    pub(super) fn workspace(&self) -> Bytes {
        workspace(self.corner().x, self.castles)
    }
}
