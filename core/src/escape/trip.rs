//! Where and when a walk begins, and where it must end.

use crate::{Cell, Seconds};

/// A case's own start, goal and start time. Castles keep the case's clock, and so does the answer:
/// it is the time of arrival.
///
/// A bullet on the start at `time` loses the case. A castle there does not, but the walker can
/// neither wait on it nor come back.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Trip {
    /// Any cell of the field.
    pub start: Cell,
    /// Any cell of the field.
    pub goal: Cell,
    /// When the walker is on the start, at most [`MAX_ENERGY`](super::MAX_ENERGY).
    pub time: Seconds,
}

impl Trip {
    /// The statement's trip, over a field with this far `corner`.
    pub(super) const fn across(corner: Cell) -> Self {
        Self { start: Cell::ORIGIN, goal: corner, time: Seconds(0) }
    }
}
