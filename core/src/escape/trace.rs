//! A route as it is walked back from the goal.

use super::frame::Frame;
use crate::budget::Budget;
use crate::grid_route::{Move, Moves};
use crate::{Cell, Seconds};

/// The steps to find and write one move.
pub(super) const MOVE_STEPS: usize = 6;

/// The earliest place and time of the route that is known so far.
pub(super) struct Trace {
    pub(super) cell: Cell,
    pub(super) time: Seconds,
    /// The move that led there is known to be a step away from the goal, but not which.
    pub(super) has_stepped_away: bool,
}

impl Trace {
    pub(super) fn new(goal: Cell, arrival: Seconds) -> Self {
        Self { cell: goal, time: arrival, has_stepped_away: false }
    }

    /// How many moves are still to be found.
    pub(super) fn moves_left(&self, frame: Frame) -> u32 {
        self.time.0 - frame.time().0
    }

    /// Writes `step` as the move that led here, and goes back to where it began.
    pub(super) fn take_back(
        &mut self,
        step: Move,
        frame: Frame,
        moves: &mut Moves<'_>,
        budget: &mut Budget,
    ) {
        *self = Self::new(step.start(self.cell), Seconds(self.time.0 - 1));
        moves.set(self.moves_left(frame), frame.mirror_move(step));
        budget.spend(MOVE_STEPS);
    }
}
