//! The one parser. It is pushed bytes, so blocking and async callers share it.

use core::marker::PhantomData;
use core::task::{Poll, ready};

use super::format::{Draft, Next, first_value};
use super::scanner::{Scanner, Text};
use super::titles::{END_MARK, Found, Titles};
use super::{Cause, InputError};
use crate::any::AnySummary;
use crate::budget::Budget;
use crate::meteor::Departure;
use crate::{Item, Problem, ProblemSet, Word};

/// What a call of [`Parser::feed`] came to.
pub(crate) enum Parsed {
    /// Call again: with the rest of the bytes if the budget ran out, or else with more.
    Incomplete,
    /// A whole case, whose items are in the buffer.
    Case(AnySummary),
    /// No case is left.
    End,
    /// Only `End` follows, since the rest of a faulty case could pass for a new one.
    Fault(InputError),
}

/// Where in the input the parser stands.
enum Place {
    AboveCases(Titles),
    InCase(Draft, Next),
    BetweenCases,
    /// Meteor's case waits for the end of the input.
    AfterLastStrike(AnySummary),
    AfterEndMark,
    Finished,
}

/// Parses the cases of one problem. If `P` leaves that problem out, it finds none.
pub(crate) struct Parser<P> {
    scanner: Scanner,
    place: Place,
    problem: Problem,
    /// The input is a console: it has no end to wait for, and more may follow any case.
    endless: bool,
    /// Meteor's trip, which must be known before the first strike.
    pub(super) departure: Departure,
    linked: PhantomData<P>,
}

impl<P: ProblemSet> Parser<P> {
    /// A parser at the start of an input.
    pub(crate) fn new(problem: Problem) -> Self {
        let (scanner, place) = (Scanner::new(None), Place::AboveCases(Titles::default()));
        Self {
            scanner,
            place,
            problem,
            endless: false,
            departure: Departure::default(),
            linked: PhantomData,
        }
    }

    /// A parser for a console, where Meteor's case ends at its last strike and neither that nor
    /// `*` ends the input.
    pub(crate) fn endless(problem: Problem) -> Self {
        Self { endless: true, ..Self::new(problem) }
    }

    /// A parser for the rest of an input, from just after a case that ended on `line`.
    pub(crate) fn resuming(problem: Problem, line: u32) -> Self {
        Self { scanner: Scanner::new(Some(line)), place: Place::BetweenCases, ..Self::new(problem) }
    }

    /// The line on which the last case read ends.
    pub(crate) fn line(&self) -> u32 {
        self.scanner.token_line()
    }

    /// Parses until a case ends, `bytes` do, or `budget` is spent, and returns how many bytes it
    /// consumed, which may be none. Empty `bytes` are the end of the input.
    ///
    /// The byte after a case is looked at and left. Every call within one case must get the same
    /// `buffer`, untouched.
    pub(crate) fn feed(
        &mut self,
        bytes: &[u8],
        buffer: &mut [Word],
        budget: &mut Budget,
        mut observe: impl FnMut(Item),
    ) -> (usize, Parsed) {
        let mut text = Text::new(bytes);
        let parsed = match self.parse(&mut text, buffer, budget, &mut observe) {
            Poll::Pending => Parsed::Incomplete,
            Poll::Ready(Ok(Some(summary))) => Parsed::Case(summary),
            Poll::Ready(Ok(None)) => {
                self.finish();
                Parsed::End
            }
            Poll::Ready(Err(fault)) => {
                self.finish();
                Parsed::Fault(fault)
            }
        };
        (bytes.len() - text.len(), parsed)
    }

    pub(super) fn problem(&self) -> Problem {
        self.problem
    }

    /// Whether `End` is certain without another byte.
    pub(super) fn is_finished(&self) -> bool {
        matches!(self.place, Place::Finished)
    }

    /// Whether a case has begun, and so depends on the buffer.
    pub(super) fn is_in_case(&self) -> bool {
        matches!(self.place, Place::InCase(..) | Place::AfterLastStrike(_))
    }

    /// Gives up the rest of the input.
    pub(super) fn finish(&mut self) {
        self.place = Place::Finished;
    }

    /// Like [`Self::finish`], with the error that says so.
    pub(super) fn cancel(&mut self) -> InputError {
        self.finish();
        self.scanner.drop_token();
        self.scanner.fault(Cause::Cancelled, None)
    }

    fn parse(
        &mut self,
        text: &mut Text<'_>,
        buffer: &mut [Word],
        budget: &mut Budget,
        observe: &mut impl FnMut(Item),
    ) -> Poll<Result<Option<AnySummary>, InputError>> {
        loop {
            let scanner = &mut self.scanner;
            match &mut self.place {
                Place::InCase(draft, next) => {
                    ready!(draft.resume::<P>(next, scanner, text, buffer, budget, observe))?;
                    let summary = draft.summary();
                    let is_only_case = P::METEOR && self.problem == Problem::Meteor;
                    self.place = match (is_only_case, self.endless) {
                        (false, _) => Place::BetweenCases,
                        (true, true) => Place::AboveCases(Titles::default()),
                        (true, false) => Place::AfterLastStrike(summary),
                    };
                    if !self.is_in_case() {
                        return Poll::Ready(Ok(Some(summary)));
                    }
                }
                Place::AboveCases(titles) => {
                    ready!(scanner.scan(text, budget));
                    match titles.take(scanner, self.problem, self.endless)? {
                        Found::Title => scanner.drop_token(),
                        Found::FirstValue => self.begin_case(buffer),
                        Found::End => self.finish(),
                    }
                }
                Place::BetweenCases => {
                    let first = first_value(self.problem);
                    let mut value = None;
                    scanner.quick_values(text, budget, |cursor| {
                        let Some((read, after)) = cursor.value(first) else { return (0, cursor) };
                        value = Some(read);
                        (1, after)
                    });
                    if let Some(value) = value {
                        self.begin_case(buffer);
                        if let Place::InCase(draft, next) = &mut self.place {
                            *next = draft.take_value::<P>(first.field, value, buffer, observe);
                        }
                        continue;
                    }
                    ready!(scanner.scan(text, budget));
                    match scanner.token().as_slice() {
                        [] => self.finish(),
                        END_MARK if self.problem == Problem::Minefield => self.take_end_mark(),
                        _ => self.begin_case(buffer),
                    }
                }
                &mut Place::AfterLastStrike(summary) => {
                    ready!(scanner.scan(text, budget));
                    scanner.expect_end(Cause::AfterLastStrike)?;
                    self.finish();
                    return Poll::Ready(Ok(Some(summary)));
                }
                Place::AfterEndMark => {
                    ready!(scanner.scan(text, budget));
                    scanner.expect_end(Cause::AfterEndMark)?;
                    self.finish();
                }
                Place::Finished => return Poll::Ready(Ok(None)),
            }
        }
    }

    /// Any token in the scanner stays, as the case's first value.
    fn begin_case(&mut self, buffer: &[Word]) {
        self.finish();
        Draft::begin::<P>(self.problem, buffer, self.departure, |draft| {
            self.place = Place::InCase(draft, Next::Value(first_value(self.problem)));
        });
    }

    fn take_end_mark(&mut self) {
        self.scanner.drop_token();
        self.place =
            if self.endless { Place::AboveCases(Titles::default()) } else { Place::AfterEndMark };
    }
}
