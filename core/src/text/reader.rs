//! What stands around the cases: titles above, and the end below.

use embedded_io::BufRead;

use super::scanner::{Scanned, Scanner};
use super::{Cause, ReadError};
use crate::{Allowed, Case, Item, Problem, Word, escape, meteor, minefield};

const END_MARK: &[u8] = b"*";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Place {
    AboveCases,
    BetweenCases,
    Finished,
}

/// Reads one problem's cases from a byte stream, in time linear in its length.
///
/// `&[u8]` is a source, and [`Buffered`](super::Buffered) makes one of any `Read`.
pub struct Reader<R> {
    scanner: Scanner<R>,
    problem: Problem,
    place: Place,
    /// The source is a console: it has no end to wait for, and more may follow any case.
    endless: bool,
}

impl<R: BufRead> Reader<R> {
    /// A reader at the start of `source`.
    pub fn new(problem: Problem, source: R) -> Self {
        let scanner = Scanner::new(source, None);
        Self { scanner, problem, place: Place::AboveCases, endless: false }
    }

    /// A reader for a console, where Meteor's case ends at its last strike and neither that nor
    /// `*` ends the input.
    pub(crate) fn endless(problem: Problem, source: R) -> Self {
        Self { endless: true, ..Self::new(problem, source) }
    }

    /// A reader for the rest of an input, from just after a case that ended on `line`.
    pub(crate) fn resuming(problem: Problem, source: R, line: u32) -> Self {
        let scanner = Scanner::new(source, Some(line));
        Self { scanner, problem, place: Place::BetweenCases, endless: false }
    }

    /// The line on which the last case read ends.
    pub(crate) fn line(&self) -> u32 {
        self.scanner.token_line()
    }

    /// The source, which stands just after the last case read.
    pub fn source_mut(&mut self) -> &mut R {
        &mut self.scanner.source
    }

    /// Reads the next case into `buffer`, or gives `None` at the end. A case that does not fit is
    /// still read to its end; solving it says what it needs.
    ///
    /// # Errors
    ///
    /// The source failed or the text is faulty. The reader then gives no more cases, since the
    /// rest of a faulty case could pass for a new one.
    pub fn next_case<'w>(
        &mut self,
        buffer: &'w mut [Word],
    ) -> Result<Option<Case<'w>>, ReadError<R::Error>> {
        self.next_case_with(buffer, |_| ())
    }

    /// Like [`Self::next_case`], also showing each point, strike or castle to `observe`.
    ///
    /// # Errors
    ///
    /// As for [`Self::next_case`].
    pub fn next_case_with<'w>(
        &mut self,
        buffer: &'w mut [Word],
        observe: impl FnMut(Item),
    ) -> Result<Option<Case<'w>>, ReadError<R::Error>> {
        let place = core::mem::replace(&mut self.place, Place::Finished);
        if !self.find_case(place)? {
            return Ok(None);
        }
        let scanner = &mut self.scanner;
        let case = match self.problem {
            Problem::Minefield => Case::Minefield(minefield::read(scanner, buffer, observe)?),
            Problem::Meteor => Case::Meteor(meteor::read(scanner, buffer, observe)?),
            Problem::Escape => Case::Escape(escape::read(scanner, buffer, observe)?),
        };
        match (self.problem, self.endless) {
            (Problem::Meteor, false) => self.expect_end(Cause::AfterLastStrike)?,
            (Problem::Meteor, true) => self.place = Place::AboveCases,
            _ => self.place = Place::BetweenCases,
        }
        Ok(Some(case))
    }

    /// Moves to the first value of the next case, if there is one.
    fn find_case(&mut self, place: Place) -> Scanned<bool, R> {
        match place {
            Place::Finished => Ok(false),
            Place::AboveCases => self.skip_titles(),
            Place::BetweenCases => match self.scanner.peek()? {
                END_MARK if self.problem == Problem::Minefield => {
                    self.scanner.skip();
                    if self.endless {
                        return self.skip_titles();
                    }
                    self.expect_end(Cause::AfterEndMark).map(|()| false)
                }
                text => Ok(!text.is_empty()),
            },
        }
    }

    /// Passes over lines with no digit.
    fn skip_titles(&mut self) -> Scanned<bool, R> {
        // The fault that the current line's first word is, should the line prove to be no title.
        let mut first_word = None;
        let mut title_line = 0;
        // Whether the last line, and whether any earlier one, is `*` alone.
        let (mut line_is_mark, mut after_mark) = (false, false);
        loop {
            let text = self.scanner.peek()?;
            let (ended, is_mark) = (text.is_empty(), text == END_MARK);
            // A NUL means that this is no text, so an endless run of them is refused at once.
            let is_no_title = text.iter().any(|byte| matches!(byte, b'0'..=b'9' | 0));
            let starts_line = self.scanner.token_line() != title_line;
            after_mark |= line_is_mark && (starts_line || ended) && !self.endless;
            if ended {
                let needs_case = self.problem == Problem::Meteor || first_word.is_some();
                if needs_case && !after_mark && !self.endless {
                    return Err(self.scanner.fault(Cause::NoCase, Some(self.first_field())));
                }
                return Ok(false);
            }
            if is_no_title {
                return match first_word {
                    _ if after_mark => Err(self.scanner.fault(Cause::AfterEndMark, None)),
                    Some(fault) if !starts_line => Err(fault),
                    _ => Ok(true),
                };
            }
            if starts_line {
                title_line = self.scanner.token_line();
                first_word = Some(self.scanner.fault(Cause::Malformed, Some(self.first_field())));
            }
            line_is_mark = is_mark && starts_line && self.problem == Problem::Minefield;
            self.scanner.skip();
        }
    }

    fn expect_end(&mut self, cause: Cause) -> Scanned<(), R> {
        if self.scanner.peek()?.is_empty() { Ok(()) } else { Err(self.scanner.fault(cause, None)) }
    }

    fn first_field(&self) -> Allowed {
        match self.problem {
            Problem::Minefield => minefield::WIDTH,
            Problem::Meteor => meteor::STRIKE_COUNT,
            Problem::Escape => escape::GOAL_X,
        }
    }
}
