//! Splitting a byte stream into tokens, and counting its lines.

use core::task::{Poll, ready};

use super::cursor::{Cursor, NO_BREAK_SPACE, NO_BREAK_SPACE_PREFIX};
use super::error::{Cause, InputError, MAX_VALUE_LEN, Token};
use super::value;
use crate::Allowed;
use crate::budget::Budget;

const BYTE_ORDER_MARK: [u8; 3] = [0xEF, 0xBB, 0xBF];

/// The most that is read between two looks at the budget, value by value and in a list.
const BYTES_PER_PIECE: usize = 256;
const LIST_BYTES_PER_PIECE: usize = 2048;

/// Beside a step for each byte: what it costs to come to a piece, and to act on its token.
const STEPS_PER_PIECE: usize = 8;

/// The bytes in view that are still to be consumed.
pub(super) struct Text<'t> {
    rest: &'t [u8],
    /// No bytes are left in the whole input.
    is_at_end: bool,
}

impl<'t> Text<'t> {
    /// Empty `bytes` are the end of the input.
    pub(super) fn new(bytes: &'t [u8]) -> Self {
        Self { rest: bytes, is_at_end: bytes.is_empty() }
    }

    pub(super) fn len(&self) -> usize {
        self.rest.len()
    }
}

/// The token in hand, and its place in the input.
pub(super) struct Scanner {
    /// The line of the next byte.
    line: u32,
    after_carriage_return: bool,
    token: Token,
    token_line: u32,
    token_is_whole: bool,
    at_start: bool,
}

impl Scanner {
    /// A scanner at the start of an input, or in the middle of the given line.
    pub(super) fn new(resumed_line: Option<u32>) -> Self {
        let line = resumed_line.unwrap_or(1);
        Self {
            line,
            after_carriage_return: false,
            token: Token::new(),
            token_line: line,
            token_is_whole: false,
            at_start: resumed_line.is_none(),
        }
    }

    /// Reads on until a whole token is in hand, which is empty at the end of the input. Pending if
    /// the text or the budget runs out first.
    #[inline]
    pub(super) fn scan(&mut self, text: &mut Text<'_>, budget: &mut Budget) -> Poll<()> {
        while !self.token_is_whole {
            ready!(budget.check());
            let piece = text.rest.get(..BYTES_PER_PIECE).unwrap_or(text.rest);
            let accepted = piece.iter().take_while(|&&byte| self.accept(byte)).count();
            text.rest = text.rest.get(accepted..).unwrap_or_default();
            budget.spend(STEPS_PER_PIECE + accepted);
            self.token_is_whole = accepted < piece.len() || text.is_at_end;
            if text.rest.is_empty() && !text.is_at_end {
                return Poll::Pending;
            }
        }
        Poll::Ready(())
    }

    /// Takes one byte of the search for a token, or refuses the byte that ends the token.
    #[inline]
    fn accept(&mut self, byte: u8) -> bool {
        let is_space = match byte {
            b' ' | b'\t' | b'\r' | b'\n' => true,
            NO_BREAK_SPACE => match self.token.last() {
                Some(&NO_BREAK_SPACE_PREFIX) => self.token.pop().is_some(),
                last => last.is_none_or(u8::is_ascii),
            },
            _ => false,
        };
        if is_space && !self.token.is_empty() {
            return false;
        }
        if !is_space {
            self.token_line = self.line;
            if self.token.push(byte).is_err() {
                return false;
            }
            if self.at_start && self.token == BYTE_ORDER_MARK {
                self.token.clear();
            }
        } else if byte == b'\r' || (byte == b'\n' && !self.after_carriage_return) {
            self.line = self.line.saturating_add(1);
        }
        self.after_carriage_return = byte == b'\r';
        true
    }

    pub(super) fn token(&self) -> &Token {
        &self.token
    }

    /// The line of the last token that was not empty.
    pub(super) fn token_line(&self) -> u32 {
        self.token_line
    }

    /// Makes way for the next token.
    pub(super) fn drop_token(&mut self) {
        self.token.clear();
        (self.token_is_whole, self.at_start) = (false, false);
    }

    /// Takes the token as a value within what is `allowed`.
    #[inline]
    pub(super) fn take_value(&mut self, allowed: Allowed) -> Result<u32, InputError> {
        let value = match self.token.as_slice() {
            [] => Err(Cause::EndsInCase),
            text if text.len() > MAX_VALUE_LEN => Err(Cause::TooLong),
            text => value::parse(text, allowed),
        };
        let value = value.map_err(|cause| self.fault(cause, Some(allowed)))?;
        self.drop_token();
        Ok(value)
    }

    /// The short way to values: lets `read` go through a piece of the text, unless a token is under
    /// way. It gives a count of values and the place after the last. The rest is left for
    /// [`Self::scan`].
    #[inline(always)]
    pub(super) fn quick_values<'t>(
        &mut self,
        text: &mut Text<'t>,
        budget: &mut Budget,
        read: impl FnOnce(Cursor<'t>) -> (usize, Cursor<'t>),
    ) {
        if !self.token.is_empty() || self.token_is_whole || self.after_carriage_return {
            return;
        }
        let piece = text.rest.get(..BYTES_PER_PIECE).unwrap_or(text.rest);
        if let (count @ 1.., after) = read(Cursor { rest: piece, line_ends: 0 }) {
            self.pass(text, piece, after, budget);
            budget.spend(STEPS_PER_PIECE * count);
        }
    }

    /// Refuses any token but the end of the input.
    pub(super) fn expect_end(&self, cause: Cause) -> Result<(), InputError> {
        if self.token.is_empty() { Ok(()) } else { Err(self.fault(cause, None)) }
    }

    /// A fault in the token.
    #[cold]
    pub(super) fn fault(&self, cause: Cause, expected: Option<Allowed>) -> InputError {
        InputError { line: self.token_line, cause, expected, found: self.token.clone() }
    }

    /// Lets `read` go on from just after a value, through a piece of the text. It gives a count of
    /// items, which is passed on, and the place after the last of them.
    #[inline(always)]
    pub(super) fn quick_items<'t>(
        &mut self,
        text: &mut Text<'t>,
        budget: &mut Budget,
        read: impl FnOnce(Cursor<'t>) -> (usize, Cursor<'t>),
    ) -> usize {
        let piece = text.rest.get(..LIST_BYTES_PER_PIECE).unwrap_or(text.rest);
        let (count, after) = read(Cursor { rest: piece, line_ends: 0 });
        self.pass(text, piece, after, budget);
        count
    }

    /// Moves on to `after`, a place in the `piece` that `text` starts with.
    #[inline(always)]
    fn pass(&mut self, text: &mut Text<'_>, piece: &[u8], after: Cursor<'_>, budget: &mut Budget) {
        let taken = piece.len() - after.rest.len();
        text.rest = text.rest.get(taken..).unwrap_or_default();
        self.line = self.line.saturating_add(after.line_ends);
        self.token_line = self.line;
        budget.spend(taken);
    }
}
