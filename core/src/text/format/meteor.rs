//! Meteor: `M`, then `M` lines of `x y t`.

use core::task::{Poll, ready};

use super::Next;
use crate::budget::Budget;
use crate::meteor::{BATCH_LEN, CheckedStrike, Departure, Strike, Summary};
use crate::meteor::{STRIKE_TIME, STRIKE_X, STRIKE_Y};
use crate::text::cursor::Cursor;
use crate::text::digits::HAS_WIDE_WORDS;
use crate::text::scanner::{Scanner, Text};
use crate::text::spacing::Spacing;
use crate::{Cell, Field, Item, Seconds, Word};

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
                // Each value and the count have been checked, so this cannot fail.
                let _ = self.summary.add(buffer, strike);
                observe(Item::Strike(strike));
                self.strikes_left -= 1;
                Next::Lines
            }
        }
    }

    /// Kept apart, so that the batch is on the stack only while it is needed.
    #[inline(never)]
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
        let mut batch = [CheckedStrike::default(); BATCH_LEN];
        while self.strikes_left > 0 {
            ready!(budget.check());
            let slots = batch.get_mut(..BATCH_LEN.min(self.strikes_left as usize));
            let (slots, summary) = (slots.unwrap_or_default(), &mut self.summary);
            let count = scanner.quick_items(text, budget, |cursor| {
                let (regular, cursor) = read_regular(cursor, summary, slots);
                let rest = slots.get_mut(regular..).unwrap_or_default();
                let (loose, cursor) = read_loose(cursor, summary, rest);
                (regular + loose, cursor)
            });
            let strikes = batch.get(..count).unwrap_or_default();
            self.summary.add_all(buffer, strikes);
            strikes.iter().for_each(|strike| observe(Item::Strike(strike.get())));
            self.strikes_left -= strikes.len() as u32;
            // After many strikes, the next may have been declined only for lying at a piece's end.
            // A piece holds this many even if its lines are padded to 120 columns.
            if strikes.len() < BATCH_LEN / 4 {
                break;
            }
        }
        Poll::Ready(if self.strikes_left > 0 { Next::Value(STRIKE_X) } else { Next::Nothing })
    }
}

/// Reads lines a word at a time, while their spacing allows it.
#[inline(always)]
fn read_regular<'t>(
    cursor: Cursor<'t>,
    summary: &mut Summary,
    slots: &mut [CheckedStrike],
) -> (usize, Cursor<'t>) {
    if HAS_WIDE_WORDS {
        return read_exact(cursor, summary, slots);
    }
    let Some(spacing) = Spacing::of(cursor.rest) else { return (0, cursor) };
    let (count, rest) = read_alike(&spacing, summary, slots, cursor.rest);
    (count, Cursor { rest, line_ends: cursor.line_ends + count as u32 * spacing.line_ends })
}

// Each of the three loops is kept apart, so that it has the registers to itself.

#[inline(never)]
fn read_exact<'t>(
    cursor: Cursor<'t>,
    summary: &mut Summary,
    slots: &mut [CheckedStrike],
) -> (usize, Cursor<'t>) {
    fill(slots, summary, cursor, Cursor::exact_wholes)
}

#[inline(never)]
fn read_alike<'t>(
    spacing: &Spacing,
    summary: &mut Summary,
    slots: &mut [CheckedStrike],
    text: &'t [u8],
) -> (usize, &'t [u8]) {
    let most = [STRIKE_X.max, STRIKE_Y.max, STRIKE_TIME.max];
    fill(slots, summary, text, |text| spacing.three_wholes(text, most))
}

#[inline(never)]
fn read_loose<'t>(
    cursor: Cursor<'t>,
    summary: &mut Summary,
    slots: &mut [CheckedStrike],
) -> (usize, Cursor<'t>) {
    fill(slots, summary, cursor, Cursor::three_wholes)
}

/// Fills `slots` from `place` on, until `read` declines or a strike is out of range. Gives how many it
/// filled, and the place after them.
#[inline(always)]
fn fill<P: Copy>(
    slots: &mut [CheckedStrike],
    summary: &mut Summary,
    mut place: P,
    read: impl Fn(P) -> Option<([u32; 3], P)>,
) -> (usize, P) {
    let (len, mut empty) = (slots.len(), slots);
    while let [slot, ..] = empty
        && let Some(([x, y, time], after)) = read(place)
        && let Ok(strike) = summary.admit(Strike { cell: Cell::new(x, y), time: Seconds(time) })
    {
        (*slot, place) = (strike, after);
        empty = empty.get_mut(1..).unwrap_or_default();
    }
    (len - empty.len(), place)
}
