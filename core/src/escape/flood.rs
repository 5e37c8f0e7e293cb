//! Whether castles and unbroken fire alone cut off the goal.

use core::task::{Poll, ready};

use super::row::{Row, contains};
use super::search::Search;
use crate::Cell;
use crate::budget::Budget;
use crate::memory::Slots;

/// The steps for each row of a scan, and those more for a row that grows.
const SCAN_STEPS: usize = 3;
const GROWTH_STEPS: usize = 20;
/// A flood only saves sweeps, so it gives up after so many steps for each row. That is enough to
/// cross the field 20 times.
const ALLOWANCE: usize = 512;

/// A flood of the free cells, from everywhere that the walker may now be. It works in the search's
/// `open`, so no sweep may come before its end.
pub(super) struct Flood {
    /// Scans of the rows go down and up in turn.
    is_upward: bool,
    steps: usize,
}

impl Flood {
    /// To start, the allowance, and the scan that passes it.
    pub(super) const fn most_steps(rows: usize) -> usize {
        rows * (1 + ALLOWANCE + SCAN_STEPS + GROWTH_STEPS)
    }

    pub(super) fn start(search: &mut Search<'_>, budget: &mut Budget) -> Self {
        for (x, row) in search.open.iter_mut().enumerate() {
            *row = Row::new(search.last.at(x).bits() | search.before_last.at(x).bits());
        }
        budget.spend(search.open.len());
        Self { is_upward: false, steps: 0 }
    }

    /// False only if the goal is cut off.
    pub(super) fn may_reach(
        &mut self,
        goal: Cell,
        search: &mut Search<'_>,
        budget: &mut Budget,
    ) -> Poll<bool> {
        loop {
            ready!(budget.check());
            let rows_grown = self.scan(search.open, search.fire.free);
            let steps = SCAN_STEPS * search.open.len() + GROWTH_STEPS * rows_grown;
            budget.spend(steps);
            self.steps += steps;
            let may_reach =
                contains(search.open, goal) || self.steps > ALLOWANCE * search.open.len();
            if may_reach || rows_grown == 0 {
                return Poll::Ready(may_reach);
            }
        }
    }

    /// Grows each row of `region` from its neighbours, and counts those that grew.
    fn scan(&mut self, region: &mut [Row], free: &[Row]) -> usize {
        let mut rows_grown = 0;
        for index in 0..region.len() {
            let x = if self.is_upward { region.len() - 1 - index } else { index };
            let row = |x: usize| region.get(x).map_or(0, |row| row.bits());
            let beside = row(x.wrapping_sub(1)) | row(x + 1) | row(x) << 1 | row(x) >> 1;
            let fresh = beside & free.at(x).bits() & !row(x);
            if fresh != 0 {
                region.set(x, Row::new(row(x) | free.at(x).flood_both_ways(fresh)));
                rows_grown += 1;
            }
        }
        self.is_upward = !self.is_upward;
        rows_grown
    }
}
