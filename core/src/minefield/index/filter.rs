//! Dropping points in place.

use core::task::{Poll, ready};

use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::point::{Packed, Point};

/// How far a pass over the points has come.
#[derive(Default)]
pub(crate) struct Filter {
    tested: usize,
    kept: usize,
}

impl Filter {
    /// Where the next point that is kept will go.
    pub(crate) fn kept(&self) -> usize {
        self.kept
    }

    /// Moves the points for which `keep(index, point)` holds to the front, in order, and gives
    /// their number.
    pub(crate) fn resume(
        &mut self,
        points: &mut [Packed],
        budget: &mut Budget,
        mut keep: impl FnMut(usize, Point) -> bool,
    ) -> Poll<usize> {
        ready!(budget.pass::<1>(&mut self.tested, points.len(), |chunk| {
            let mut kept = self.kept;
            for index in chunk {
                let point = points.at(index);
                points.set(kept, point);
                kept += usize::from(keep(index, point.unpack()));
            }
            self.kept = kept;
        }));
        Poll::Ready(self.kept)
    }
}
