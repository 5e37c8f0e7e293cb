//! The breadth-first search.

use core::task::{Poll, ready};

use super::deadlines::{Arrivals, Deadlines};
use super::frontier::{Frontier, Run};
use super::swar::FIELDS;
use super::torus::Place;
use crate::Seconds;
use crate::budget::Budget;

/// Where the search ended.
#[derive(Clone, Copy)]
pub(super) struct Ending {
    /// The first safe cell, or failing that the last one entered.
    pub(super) last: Option<(Place, Seconds)>,
    pub(super) is_safe: bool,
}

impl Ending {
    pub(super) fn answer(self) -> Option<Seconds> {
        self.last.filter(|_| self.is_safe).map(|(_, time)| time)
    }
}

/// Enters each cell at the earliest time, which is the only one worth having: ground is only lost.
/// By second 1,000 every cell is closed or safe, so the search ends.
#[derive(Default)]
pub(super) struct Search {
    time: u32,
    /// The block of the frontier to go on from.
    block: usize,
    /// The last cells entered in this second.
    entered: Option<Run>,
    /// One of the last cells entered in the second before.
    last: Option<(Place, Seconds)>,
}

impl Search {
    /// It pauses between the frontier's blocks, which have at most four rows.
    pub(super) fn resume(
        &mut self,
        deadlines: &mut Deadlines<'_>,
        frontier: &mut Frontier<'_>,
        budget: &mut Budget,
    ) -> Poll<Ending> {
        loop {
            ready!(budget.check());
            let time = self.time;
            for block in self.block..frontier.blocks() {
                let mut steps = 0;
                for number in frontier.take_block(time, block) {
                    let mut run = frontier.take_run(time, number);
                    let mut untried = core::mem::take(&mut run.cells);
                    while untried != 0 {
                        let bit = untried.trailing_zeros();
                        let cells = untried >> bit & ((1 << FIELDS) - 1);
                        untried ^= cells << bit;
                        steps += 3;
                        let Arrivals { open, safe } =
                            deadlines.enter(run.place(bit), cells as usize, time);
                        if safe != 0 {
                            let last = (run.place(bit + safe.trailing_zeros()), Seconds(time));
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
                return Poll::Ready(Ending { last: self.last, is_safe: false });
            };
            self.last = Some((run.place(run.cells.trailing_zeros()), Seconds(time)));
            (self.time, self.block) = (time + 1, 0);
            budget.spend(frontier.blocks());
        }
    }
}
