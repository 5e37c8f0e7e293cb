//! Places and times in the two grid problems.

/// A time or a duration.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Seconds(pub u32);

/// A cell of the grid in Meteor or Escape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cell {
    /// The first coordinate. In Escape it grows southward.
    pub x: u32,
    /// The second coordinate. In Escape it grows eastward.
    pub y: u32,
}

impl Cell {
    /// Where a route starts, unless its case has a trip.
    pub const ORIGIN: Self = Self::new(0, 0);

    /// The cell at `(x, y)`.
    #[must_use]
    pub const fn new(x: u32, y: u32) -> Self {
        Self { x, y }
    }

    /// The cells one step away, short of negative coordinates.
    pub(crate) fn neighbours(self) -> impl Iterator<Item = Self> {
        [(-1, 0), (0, -1), (1, 0), (0, 1)].into_iter().filter_map(move |step| self.offset(step))
    }

    pub(crate) fn offset(self, (dx, dy): (i32, i32)) -> Option<Self> {
        Some(Self::new(self.x.checked_add_signed(dx)?, self.y.checked_add_signed(dy)?))
    }
}
