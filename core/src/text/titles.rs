//! The lines with no digit that may stand above the first case, such as `Sample Input`.

use super::error::{Cause, InputError, Token};
use super::format::first_value;
use super::scanner::Scanner;
use crate::Problem;

/// Ends Minefield's input.
pub(super) const END_MARK: &[u8] = b"*";

/// What a token above the cases turns out to be.
pub(super) enum Found {
    Title,
    FirstValue,
    End,
}

/// What must be remembered of the titles so far.
#[derive(Default)]
pub(super) struct Titles {
    /// The line of the last title.
    line: u32,
    /// Its first word, which is the fault should the line prove to hold a digit.
    first_word: Token,
    /// Whether that line is `*` alone so far.
    line_is_mark: bool,
    /// Whether an earlier line is `*` alone.
    after_mark: bool,
}

impl Titles {
    /// Takes the scanner's token. An `endless` input may end anywhere, and go on after `*`.
    pub(super) fn take(
        &mut self,
        scanner: &Scanner,
        problem: Problem,
        endless: bool,
    ) -> Result<Found, InputError> {
        let token = scanner.token();
        let starts_line = scanner.token_line() != self.line;
        let expected = Some(first_value(problem));
        self.after_mark |= self.line_is_mark && (starts_line || token.is_empty()) && !endless;
        if token.is_empty() {
            let needs_case = problem == Problem::Meteor || !self.first_word.is_empty();
            if needs_case && !self.after_mark && !endless {
                return Err(scanner.fault(Cause::NoCase, expected));
            }
            return Ok(Found::End);
        }
        // A NUL means that this is no text, so an endless run of them is refused at once.
        if token.iter().any(|byte| matches!(byte, b'0'..=b'9' | 0)) {
            if self.after_mark {
                return Err(scanner.fault(Cause::AfterEndMark, None));
            }
            if !starts_line {
                let found = self.first_word.clone();
                return Err(InputError {
                    line: self.line,
                    cause: Cause::Malformed,
                    expected,
                    found,
                });
            }
            return Ok(Found::FirstValue);
        }
        if starts_line {
            (self.line, self.first_word) = (scanner.token_line(), token.clone());
        }
        self.line_is_mark = *token == *END_MARK && starts_line && problem == Problem::Minefield;
        Ok(Found::Title)
    }
}
