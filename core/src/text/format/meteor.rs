//! Meteor: `M`, then `M` lines of `x y t`.

use core::task::{Poll, ready};

use super::Next;
use crate::budget::Budget;
use crate::meteor::{Departure, STRIKE_TIME, STRIKE_X, STRIKE_Y, Strike, Summary};
use crate::text::scanner::{Scanner, Text};
use crate::{Cell, Field, Item, Seconds, Word};

const SHORTEST_LINE: usize = "0 0 0".len();

pub(in crate::text) struct Draft {
    pub(super) summary: Summary,
    /// How far the clearing of the grid has come, until it is done.
    clearing: Option<usize>,
    strikes_left: u32,
    /// Of the strike being read.
    cell: Cell,
}

impl Draft {
    pub(super) fn new(buffer: &[Word], departure: Departure) -> Self {
        let summary = Summary::uncleared(buffer, departure);
        Self { summary, clearing: Some(0), strikes_left: 0, cell: Cell::new(0, 0) }
    }

    pub(super) fn take(
        &mut self,
        field: Field,
        value: u32,
        buffer: &mut [Word],
        observe: &mut impl FnMut(Item),
    ) -> Next {
        match field {
            Field::StrikeCount => {
                self.strikes_left = value;
                Next::Lines
            }
            Field::StrikeX => {
                self.cell.x = value;
                Next::Value(STRIKE_Y)
            }
            Field::StrikeY => {
                self.cell.y = value;
                Next::Value(STRIKE_TIME)
            }
            _ => {
                let strike = Strike { cell: self.cell, time: Seconds(value) };
                self.summary.add_valid(buffer, strike);
                observe(Item::Strike(strike));
                self.strikes_left -= 1;
                Next::Lines
            }
        }
    }

    pub(super) fn take_lines(
        &mut self,
        scanner: &mut Scanner,
        text: &mut Text<'_>,
        buffer: &mut [Word],
        budget: &mut Budget,
        observe: &mut impl FnMut(Item),
    ) -> Poll<Next> {
        if let Some(next) = &mut self.clearing {
            ready!(self.summary.resume_clearing(next, buffer, budget));
            self.clearing = None;
        }
        ready!(scanner.plain_lines(text, &mut self.strikes_left, SHORTEST_LINE, budget, |line| {
            let [x, y, time] = line.three_wholes()?;
            let cell = Cell::new(STRIKE_X.check(x).ok()?, STRIKE_Y.check(y).ok()?);
            let strike = Strike { cell, time: Seconds(STRIKE_TIME.check(time).ok()?) };
            self.summary.add_valid(buffer, strike);
            observe(Item::Strike(strike));
            Some(())
        }));
        Poll::Ready(if self.strikes_left > 0 { Next::Value(STRIKE_X) } else { Next::Nothing })
    }
}
