//! The verdict, as a pausable task.

use core::task::{Poll, ready};

use super::flood::Flood;
use super::row::contains;
use super::search::{Progress, Search};
use super::{MAX_SIDE, Summary};
use crate::budget::Budget;
use crate::memory::Arena;
use crate::task::Task;
use crate::{Seconds, Solution, SolveError, Word};

/// The delays after which to look for a wall before the goal: once the usual case has ended, and
/// once every bullet has had time to cross the field.
pub(super) const WALL_CHECKS: [u32; 2] = [8, MAX_SIDE];

/// Sweeps until a layer has the goal, or none can.
pub(crate) struct Solver {
    pub(super) summary: Summary,
    pub(super) progress: Progress,
    flood: Option<Flood>,
}

impl Solver {
    pub(crate) fn new(summary: Summary) -> Self {
        Self { summary, progress: Progress::new(&summary), flood: None }
    }
}

impl Task for Solver {
    type Output = Solution<Option<Seconds>>;

    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>> {
        let (Summary { frame, energy, .. }, workspace) = (self.summary, self.summary.workspace());
        let goal = frame.goal();
        let mut search =
            Search::attach(&mut Arena::new(buffer), &self.summary, &mut self.progress, budget)
                .ok_or(SolveError::TooSmall { needed: workspace })?;
        let answer = loop {
            if let Some(flood) = &mut self.flood {
                if !ready!(flood.may_reach(goal, &mut search, budget)) {
                    break None;
                }
                self.flood = None;
            }
            let delay = search.sweeps();
            let arrival = Seconds(frame.clock(delay).time_on(goal) as u32);
            if arrival > energy || search.is_exhausted() {
                break None;
            }
            ready!(search.advance(budget));
            if contains(search.last, goal) {
                break Some(arrival);
            }
            if WALL_CHECKS.contains(&delay) {
                self.flood = Some(Flood::start(&mut search, budget));
            }
        };
        Poll::Ready(Ok(Solution::new(answer, workspace)))
    }
}
