//! The breadth-first search.

use core::task::{Poll, ready};

use super::deadlines::{Arrivals, Deadlines};
use super::frontier::{Frontier, Run};
use super::swar::FIELDS;
use super::torus::Place;
use crate::budget::Budget;
use crate::{Cell, Seconds};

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
        loop {
            ready!(budget.check());
            let (time, parity, torus) = (self.time, self.parity, deadlines.torus());
            for block in self.block..frontier.blocks() {
                let mut steps = 0;
                for number in frontier.take_block(parity, block) {
                    let mut run = frontier.take_run(parity, number);
                    let mut untried = core::mem::take(&mut run.cells);
                    while untried != 0 {
                        let bit = untried.trailing_zeros();
                        let cells = untried >> bit & ((1 << FIELDS) - 1);
                        untried ^= cells << bit;
                        steps += 3;
                        let Arrivals { open, safe } =
                            deadlines.enter(run.place(bit), cells as usize, time);
                        if safe != 0 {
                            let last =
                                (torus.cell(run.place(bit + safe.trailing_zeros())), Seconds(time));
                            return Poll::Ready(Ending { last: Some(last), is_safe: true });
                        }
                        run.cells |= open << bit;
                    }
                    if run.cells != 0 {
                        frontier.spread(run);
                        self.entered = Some(run);
                    }
                    steps += 4;
                }
                if steps > 0 {
                    self.block = block + 1;
                    budget.spend(steps);
                    ready!(budget.check());
                }
            }
            let Some(run) = self.entered.take() else {
                let last = self.last.map(|(place, time)| (torus.cell(place), time));
                return Poll::Ready(Ending { last, is_safe: false });
            };
            self.last = Some((run.place(run.cells.trailing_zeros()), Seconds(time)));
            (self.time, self.parity, self.block) = (time + 1, 1 - parity, 0);
            budget.spend(frontier.blocks());
        }
    }
}
