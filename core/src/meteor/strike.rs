//! One item of a case.

use crate::{Cell, Seconds};

/// How many strikes a reader gathers on the stack before it adds them. Reading and adding then each
/// have a loop, and the registers, to themselves.
pub(crate) const BATCH_LEN: usize = 64;

/// A meteor's impact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Strike {
    /// The middle of the five cells that it destroys.
    pub cell: Cell,
    /// The first second in which they are gone.
    pub time: Seconds,
}

/// A [`Strike`] that has passed [`Summary::admit`](super::Summary::admit), in less room.
#[derive(Clone, Copy, Default)]
pub(crate) struct CheckedStrike {
    x: u16,
    y: u16,
    time: u16,
}

impl CheckedStrike {
    #[inline(always)]
    pub(super) fn new(Strike { cell, time }: Strike) -> Self {
        Self { x: cell.x as u16, y: cell.y as u16, time: time.0 as u16 }
    }

    #[inline(always)]
    pub(crate) fn get(self) -> Strike {
        Strike { cell: Cell::new(self.x.into(), self.y.into()), time: Seconds(self.time.into()) }
    }
}
