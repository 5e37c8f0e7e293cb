//! The verdict, as a pausable task.

use core::task::Poll;

use super::deadlines::Deadlines;
use super::frontier::Frontier;
use super::search::{Ending, Search};
use super::{Summary, Trip};
use crate::budget::Budget;
use crate::log::log;
use crate::memory::Arena;
use crate::task::Task;
use crate::{Bytes, Seconds, Solution, SolveError, Word};

/// Searches until a safe cell is met, or none can be.
pub(crate) struct Solver(Explorer);

impl Solver {
    pub(crate) fn new(summary: Summary) -> Self {
        Self(Explorer::new(summary))
    }
}

impl Task for Solver {
    type Output = Solution<Option<Seconds>>;

    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>> {
        let ending = self.0.resume(buffer, budget);
        ending.map_ok(|ending| Solution::new(ending.answer(), self.0.workspace()))
    }
}

/// Like [`Solver`], saying where the search ended. The buffer holds the grid, then the frontier.
pub(super) struct Explorer {
    summary: Summary,
    search: Option<Search>,
}

impl Explorer {
    pub(super) fn new(summary: Summary) -> Self {
        Self { summary, search: None }
    }

    pub(super) fn trip(&self) -> Trip {
        self.summary.departure.trip()
    }

    pub(super) fn workspace(&self) -> Bytes {
        super::workspace(self.summary.greatest_coordinate)
    }

    pub(super) fn too_small(&self) -> SolveError {
        SolveError::TooSmall { needed: self.workspace() }
    }

    /// The grid, and the rest of the buffer.
    pub(super) fn split<'w>(
        &self,
        buffer: &'w mut [Word],
    ) -> Result<(Deadlines<'w>, Arena<'w>), SolveError> {
        let parts = self.summary.torus.and_then(|torus| {
            let (front, rest) = buffer.split_at_mut_checked(Deadlines::size(torus).words())?;
            Some((Deadlines::at_front_of(front, torus), Arena::new(rest)))
        });
        parts.ok_or_else(|| self.too_small())
    }
}

impl Task for Explorer {
    type Output = Ending;

    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Ending, SolveError>> {
        let (mut deadlines, mut arena) = self.split(buffer)?;
        let torus = deadlines.torus();
        let mut frontier = Frontier::attach(&mut arena, torus).ok_or_else(|| self.too_small())?;
        let Summary { strikes, greatest_coordinate, .. } = self.summary;
        let Trip { start, time } = self.trip();
        if !torus.contains(start) {
            // The grid holds every cell that is ever destroyed.
            return Poll::Ready(Ok(Ending { last: Some((start, time)), is_safe: true }));
        }
        let search = self.search.get_or_insert_with(|| {
            log!(debug, "meteor: {=u32} strikes up to {=u32}", strikes, greatest_coordinate);
            frontier.start(torus.place(start));
            budget.spend(Frontier::steps_to_start(torus));
            Search::new(torus.place(start), time)
        });
        search.resume(&mut deadlines, &mut frontier, budget).map(Ok)
    }
}
