//! Every place and time that the walker can reach, in a type that holds any case.

use core::fmt;

use bytemuck::Zeroable;

use super::exploration::{Exploration, Extent};
use super::{MAX_ENERGY, MAX_SIDE};
use crate::{Cell, Seconds};

const LARGEST: Extent = Extent::of_field(Cell::new(MAX_SIDE, MAX_SIDE), MAX_ENERGY);

/// The whole 101 × 101 × 1001 bitset of a case, filled by [`Case::explore`](super::Case::explore).
///
/// It takes 1.3 MB. Keep it in a `static`, or on a heap by way of `bytemuck::zeroed_box`. An
/// [`Exploration`] answers the same queries from a buffer sized by the case.
#[derive(Zeroable)]
pub struct Reachability {
    /// What lies past the extent is left over from earlier cases.
    pub(super) layers: [u8; LARGEST.size().0],
    pub(super) extent: Extent,
}

impl Reachability {
    /// An empty set.
    #[must_use]
    pub const fn new() -> Self {
        Self { layers: [0; _], extent: Extent::of_field(Cell::ORIGIN, Seconds(0)) }
    }

    /// Whether the walker can be alive on `cell` at `time`, with energy left. Takes constant time.
    #[must_use]
    pub fn can_be_at(&self, cell: Cell, time: Seconds) -> bool {
        self.view().can_be_at(cell, time)
    }

    /// The earliest time on the goal, if any. Takes time linear in the energy.
    #[must_use]
    pub fn answer(&self) -> Option<Seconds> {
        self.view().answer()
    }

    /// The cell in each second of a route to `cell` at `time`, from there back to the start, in
    /// constant time for each. It is empty if there is no such route.
    pub fn route_back(&self, cell: Cell, time: Seconds) -> impl Iterator<Item = Cell> {
        self.view().route_back(cell, time)
    }

    fn view(&self) -> Exploration<'_> {
        Exploration { layers: &self.layers, extent: self.extent }
    }
}

impl Default for Reachability {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Reachability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reachability").field("answer", &self.answer()).finish_non_exhaustive()
    }
}
