//! One item of a case.

use crate::{Cell, Seconds};

/// A meteor's impact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Strike {
    /// The middle of the five cells that it destroys.
    pub cell: Cell,
    /// The first second in which they are gone.
    pub time: Seconds,
}
