//! The breadth-first search.

use core::task::{Poll, ready};

use super::deadlines::{Arrivals, Deadlines};
use super::frontier::{Frontier, Run};
use super::torus::Place;
use crate::bitset::Members;
use crate::budget::Budget;
use crate::{Cell, Seconds};

/// For taking a run from the frontier, and spreading from it.
pub(super) const STEPS_PER_RUN: usize = 4;

/// For entering the cells of a run that share a word of the grid.
pub(super) const STEPS_PER_GROUP: usize = 2;

/// For looking through the frontier's `blocks`.
pub(super) const fn steps_per_second(blocks: usize) -> usize {
    2 + blocks / 2
}

/// Where the search ended.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    /// The first safe cell, or failing that the last one entered.
    pub(super) last: Option<(Cell, Seconds)>,
    pub(super) is_safe: bool,
}

impl Ending {
    pub(super) fn answer(self) -> Option<Seconds> {
        self.last.filter(|_| self.is_safe).map(|(_, time)| time)
    }
}

/// Enters each cell at the earliest time, which is the only one worth having: ground is only lost.
/// By second 1,000 every cell is closed or safe, so the search ends.
pub(super) struct Search {
    time: u32,
    /// Of the rows that are entered at this time.
    parity: usize,
    /// The block of the frontier to go on from.
    block: usize,
    /// The last cells entered in this second.
    entered: Option<Run>,
    /// One of the last cells entered in the second before.
    last: Option<(Place, Seconds)>,
}

impl Search {
    /// For a frontier that holds just `start`.
    pub(super) fn new(start: Place, Seconds(time): Seconds) -> Self {
        Self { time, parity: start.row % 2, block: 0, entered: None, last: None }
    }

    /// It pauses between the frontier's blocks, which have at most four rows.
    pub(super) fn resume(
        &mut self,
        deadlines: &mut Deadlines<'_>,
        frontier: &mut Frontier<'_>,
        budget: &mut Budget,
    ) -> Poll<Ending> {
        let torus = deadlines.torus();
        let blocks = Frontier::blocks_for(torus);
        loop {
            ready!(budget.check());
            let (time, parity) = (self.time, self.parity);
            frontier.turn_to(parity);
            for block in self.block..blocks {
                let stretches = frontier.take_block(block);
                if stretches.is_empty() {
                    continue;
                }
                self.block = block + 1;
                if let Some(safe) = self.enter(stretches, deadlines, frontier, budget) {
                    let last = Some((torus.cell(safe), Seconds(time)));
                    return Poll::Ready(Ending { last, is_safe: true });
                }
                ready!(budget.check());
            }
            budget.spend(steps_per_second(blocks));
            let Some(run) = self.entered.take() else {
                let last = self.last.map(|(place, time)| (torus.cell(place), time));
                return Poll::Ready(Ending { last, is_safe: false });
            };
            self.last = Some((run.place(run.cells.trailing_zeros()), Seconds(time)));
            (self.time, self.parity, self.block) = (time + 1, 1 - parity, 0);
        }
    }

    /// Steps onto the frontier's cells in these `stretches`, up to the first safe one.
    #[inline(always)]
    fn enter(
        &mut self,
        mut stretches: Members,
        deadlines: &mut Deadlines<'_>,
        frontier: &mut Frontier<'_>,
        budget: &mut Budget,
    ) -> Option<Place> {
        while let Some(mut run) = frontier.take_run(&mut stretches) {
            let Arrivals { open, safe, groups } =
                deadlines.enter(run.place(0), run.cells, self.time);
            budget.spend(STEPS_PER_RUN + groups * STEPS_PER_GROUP);
            if safe != 0 {
                return Some(run.place(safe.trailing_zeros()));
            }
            if open != 0 {
                run.cells = open;
                frontier.spread(run);
                self.entered = Some(run);
            }
        }
        None
    }
}
