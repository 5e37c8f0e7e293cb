//! Walking a route back from the goal, through the layers of ever smaller delays.

use core::task::{Poll, ready};

use super::row::contains;
use super::search::Search;
use crate::budget::Budget;
use crate::grid_route::{Move, Moves};
use crate::{Cell, Seconds};

/// The earliest place and time of the route that is known so far.
///
/// The move that led there came from one of three layers, and a search holds two. If it came from
/// neither of those, it was a step away from the goal, and which one can wait for the third.
pub(super) struct Trace {
    cell: Cell,
    time: u32,
    has_stepped_away: bool,
}

impl Trace {
    pub(super) fn new(goal: Cell, arrival: Seconds) -> Self {
        Self { cell: goal, time: arrival.0, has_stepped_away: false }
    }

    /// Writes the moves that the search's layers show. Gives the number of sweeps after which they
    /// will show more, or `None` at the start.
    pub(super) fn resume(
        &mut self,
        search: &Search<'_>,
        moves: &mut Moves<'_>,
        budget: &mut Budget,
    ) -> Poll<Option<u32>> {
        let frame = search.frame;
        while self.time > frame.time().0
            && let Some(delay) = frame.delay(self.cell, Seconds(self.time))
        {
            let sweeps = if self.has_stepped_away { delay - 1 } else { delay + 1 };
            if sweeps != search.sweeps() {
                return Poll::Ready(Some(sweeps));
            }
            ready!(budget.check());
            budget.spend(4);
            let step = self.last_move(search);
            self.has_stepped_away = step.is_none();
            if let Some(step) = step {
                (self.cell, self.time) = (step.start(self.cell), self.time - 1);
                moves.set(self.time - frame.time().0, frame.mirror_move(step));
            }
        }
        Poll::Ready(None)
    }

    fn last_move(&self, search: &Search<'_>) -> Option<Move> {
        let is_possible = |step: Move| contains(search.last, step.start(self.cell));
        if self.has_stepped_away {
            Some(if is_possible(Move::LessX) { Move::LessX } else { Move::LessY })
        } else if contains(search.before_last, self.cell) {
            Some(Move::Wait)
        } else if is_possible(Move::MoreX) {
            Some(Move::MoreX)
        } else {
            is_possible(Move::MoreY).then_some(Move::MoreY)
        }
    }
}
