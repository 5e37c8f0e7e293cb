//! Reading the route out of a finished search.

use core::fmt;

use super::Trip;
use super::deadlines::Deadlines;
use super::search::Ending;
use crate::{Cell, Seconds};

/// A solved case that still holds its buffer, and can say where the walker went.
pub struct Exploration<'w> {
    pub(super) deadlines: Deadlines<'w>,
    pub(super) ending: Ending,
    pub(super) trip: Trip,
}

impl Exploration<'_> {
    /// The earliest time on a safe cell, if any.
    #[must_use]
    pub fn answer(&self) -> Option<Seconds> {
        self.ending.answer()
    }

    /// Whether the search entered `cell`. In a lost case these are all the cells that can be
    /// reached. Takes constant time.
    #[must_use]
    pub fn reached(&self, cell: Cell) -> bool {
        // A safe start may lie outside the grid.
        self.deadlines.was_entered(cell) || self.ending.last.is_some_and(|(last, _)| last == cell)
    }

    /// The walker's cell in each second, from the last back to the start, in constant time for each.
    /// In a lost case it leads to the cell that takes longest to reach.
    pub fn route_back(&self) -> impl Iterator<Item = Cell> {
        let torus = self.deadlines.torus();
        let steps = core::iter::successors(self.ending.last, move |&(cell, Seconds(time))| {
            let time = time.checked_sub(1).filter(|&time| time >= self.trip.time.0)?;
            Some((torus.cell(self.deadlines.step_back(torus.place(cell), time).0), Seconds(time)))
        });
        steps.map(|(cell, _)| cell)
    }
}

impl fmt::Debug for Exploration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exploration").field("answer", &self.answer()).finish_non_exhaustive()
    }
}
