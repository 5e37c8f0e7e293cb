//! The order of the values in each problem's case.

mod escape;
mod meteor;
mod minefield;

use core::task::{Poll, ready};

use super::InputError;
use super::scanner::{Scanner, Text};
use crate::any::AnySummary;
use crate::budget::Budget;
use crate::meteor::Departure;
use crate::{Allowed, Field, Item, Problem, ProblemSet, Word};

/// What a case needs next.
#[derive(Clone, Copy)]
pub(super) enum Next {
    Value(Allowed),
    /// The rest of its list, which may be empty. See [`Draft::take_lines`].
    Lines,
    Nothing,
}

/// The value that a case of `problem` starts with.
pub(super) fn first_value(problem: Problem) -> Allowed {
    match problem {
        Problem::Minefield => crate::minefield::WIDTH,
        Problem::Meteor => crate::meteor::STRIKE_COUNT,
        Problem::Escape => crate::escape::GOAL_X,
    }
}

/// A case that is partly read. Its items are in the buffer, so every call must get the same one.
///
/// Each arm is guarded by a constant, so that the formats outside `P` are not linked.
// The tag has a word of its own, for the reason that `Field` has.
#[repr(u32)]
pub(super) enum Draft {
    Minefield(minefield::Draft),
    Meteor(meteor::Draft),
    Escape(escape::Draft),
}

impl Draft {
    /// Gives `keep` a case with no values yet, unless `P` leaves its problem out. A case that was
    /// returned would be copied to its place, which stalls a desktop processor.
    #[inline(always)]
    pub(super) fn begin<P: ProblemSet>(
        problem: Problem,
        buffer: &[Word],
        departure: Departure,
        keep: impl FnOnce(Self),
    ) {
        match problem {
            Problem::Minefield if P::MINEFIELD => keep(Self::Minefield(minefield::Draft::new())),
            Problem::Meteor if P::METEOR => {
                keep(Self::Meteor(meteor::Draft::new(buffer, departure)));
            }
            Problem::Escape if P::ESCAPE => keep(Self::Escape(escape::Draft::new())),
            _ => {}
        }
    }

    /// Reads on from `next`, and is ready at the end of the case.
    pub(super) fn resume<P: ProblemSet>(
        &mut self,
        next: &mut Next,
        scanner: &mut Scanner,
        text: &mut Text<'_>,
        buffer: &mut [Word],
        budget: &mut Budget,
        observe: &mut impl FnMut(Item),
    ) -> Poll<Result<(), InputError>> {
        loop {
            *next = match *next {
                Next::Value(_) => {
                    self.take_quick_values::<P>(next, scanner, text, buffer, budget, observe);
                    let Next::Value(allowed) = *next else { continue };
                    ready!(scanner.scan(text, budget));
                    let value = scanner.take_value(allowed)?;
                    self.take_value::<P>(allowed.field, value, buffer, observe)
                }
                Next::Lines => ready!(self.take_lines::<P>(scanner, text, buffer, budget, observe)),
                Next::Nothing => return Poll::Ready(Ok(())),
            };
        }
    }

    /// Takes as many values as `text` starts with in their usual spelling, and moves `next` on.
    #[inline(always)]
    fn take_quick_values<P: ProblemSet>(
        &mut self,
        next: &mut Next,
        scanner: &mut Scanner,
        text: &mut Text<'_>,
        buffer: &mut [Word],
        budget: &mut Budget,
        observe: &mut impl FnMut(Item),
    ) {
        scanner.quick_values(text, budget, |mut cursor| {
            let (mut count, mut wanted) = (0, *next);
            while let Next::Value(allowed) = wanted
                && let Some((value, after)) = cursor.value(allowed)
            {
                wanted = self.take_value::<P>(allowed.field, value, buffer, observe);
                (count, cursor) = (count + 1, after);
            }
            *next = wanted;
            (count, cursor)
        });
    }

    /// Takes the value that was asked for, which is within what was allowed.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    pub(super) fn take_value<P: ProblemSet>(
        &mut self,
        field: Field,
        value: u32,
        buffer: &mut [Word],
        observe: &mut impl FnMut(Item),
    ) -> Next {
        match self {
            Self::Minefield(draft) if P::MINEFIELD => draft.take(field, value, buffer, observe),
            Self::Meteor(draft) if P::METEOR => draft.take(field, value, buffer, observe),
            Self::Escape(draft) if P::ESCAPE => draft.take(field, value, buffer, observe),
            _ => Next::Nothing,
        }
    }

    /// Takes as many whole items of the list as `text` starts with in their usual spelling.
    fn take_lines<P: ProblemSet>(
        &mut self,
        scanner: &mut Scanner,
        text: &mut Text<'_>,
        buffer: &mut [Word],
        budget: &mut Budget,
        observe: &mut impl FnMut(Item),
    ) -> Poll<Next> {
        match self {
            Self::Minefield(draft) if P::MINEFIELD => {
                draft.take_lines(scanner, text, buffer, budget, observe)
            }
            Self::Meteor(draft) if P::METEOR => {
                draft.take_lines(scanner, text, buffer, budget, observe)
            }
            _ => Poll::Ready(Next::Nothing),
        }
    }

    pub(super) fn summary(&self) -> AnySummary {
        match self {
            Self::Minefield(draft) => AnySummary::Minefield(draft.summary),
            Self::Meteor(draft) => AnySummary::Meteor(draft.summary),
            Self::Escape(draft) => AnySummary::Escape(draft.summary),
        }
    }
}
