//! Where and when a walk begins.

use super::{MAX_START, MAX_TIME};
use crate::{Cell, Field, OutOfRange, Seconds};

/// A case's own start and start time. The goal is still any cell that is never destroyed. Strikes
/// keep the case's clock, and so does the answer: it is the time of arrival.
///
/// The default is the statement's: the origin at time 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Trip {
    /// A cell with `x` and `y` up to [`MAX_START`]. If it is destroyed by `time`, the case is lost.
    pub start: Cell,
    /// When the walker is there, at most [`MAX_TIME`].
    pub time: Seconds,
}

/// A [`Trip`] that is within the bounds, in less room.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Departure {
    x: u16,
    y: u16,
    time: u16,
    /// The parity of `x + y + time`, which no step changes.
    pub(super) phase: u16,
}

impl Departure {
    pub(crate) fn new(Trip { start, time }: Trip) -> Result<Self, OutOfRange> {
        Field::StartCellX.up_to(MAX_START).check(start.x)?;
        Field::StartCellY.up_to(MAX_START).check(start.y)?;
        Field::StartTime.up_to(MAX_TIME.0).check(time.0)?;
        let [x, y, time] = [start.x, start.y, time.0].map(|value| value as u16);
        Ok(Self { x, y, time, phase: (x + y + time) % 2 })
    }

    pub(super) fn trip(self) -> Trip {
        Trip { start: Cell::new(self.x.into(), self.y.into()), time: Seconds(self.time.into()) }
    }
}
