//! One item of a case.

use crate::{Cell, Seconds};

/// The way that a castle fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum Direction {
    /// Toward smaller `x`.
    North,
    /// Toward greater `x`.
    South,
    /// Toward greater `y`.
    East,
    /// Toward smaller `y`.
    West,
}

/// A castle. It closes its cell, and stops other castles' bullets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Castle {
    /// Where it stands.
    pub cell: Cell,
    /// Where it fires.
    pub direction: Direction,
    /// The time between shots. The first is at time 0.
    pub period: Seconds,
    /// Its bullets' speed, in cells a second.
    pub speed: u32,
}
