//! Splitting a byte stream into values, and counting its lines.

use embedded_io::BufRead;

use super::digits::PlainLine;
use super::{Cause, InputError, ReadError, number};
use crate::Allowed;

pub(super) const MAX_VALUE_LEN: usize = 64;

/// Has room for a byte that may be half of a no-break space, and one more that proves it too long.
pub(super) type Token = heapless::Vec<u8, { MAX_VALUE_LEN + 2 }, u8>;

const BYTE_ORDER_MARK: [u8; 3] = [0xEF, 0xBB, 0xBF];

/// Alone in Latin-1, and after its prefix in UTF-8.
const NO_BREAK_SPACE: u8 = 0xA0;
const NO_BREAK_SPACE_PREFIX: u8 = 0xC2;

pub(crate) type Scanned<T, R> = Result<T, ReadError<<R as embedded_io::ErrorType>::Error>>;

/// A source, and the value last taken from it.
pub(crate) struct Scanner<R> {
    pub(super) source: R,
    state: State,
}

struct State {
    /// The line of the next byte.
    line: u32,
    after_carriage_return: bool,
    token: Token,
    token_line: u32,
    /// The token has been looked at, and is still to be taken.
    token_is_pending: bool,
    at_start: bool,
}

impl State {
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

    fn fault<E>(&self, cause: Cause, expected: Option<Allowed>) -> ReadError<E> {
        let found = self.token.clone();
        ReadError::Input(InputError { line: self.token_line, cause, expected, found })
    }
}

impl<R: BufRead> Scanner<R> {
    /// A scanner at the start of an input, or in the middle of the given line.
    pub(super) fn new(source: R, resumed_line: Option<u32>) -> Self {
        let line = resumed_line.unwrap_or(1);
        let state = State {
            line,
            after_carriage_return: false,
            token: Token::new(),
            token_line: line,
            token_is_pending: false,
            at_start: resumed_line.is_none(),
        };
        Self { source, state }
    }

    /// The next value's text, left to be taken. It is empty at the end of the input.
    pub(super) fn peek(&mut self) -> Scanned<&[u8], R> {
        if !core::mem::replace(&mut self.state.token_is_pending, true) {
            self.state.token.clear();
            loop {
                let bytes = self.source.fill_buf().map_err(ReadError::Source)?;
                let available = bytes.len();
                let accepted = bytes.iter().take_while(|&&byte| self.state.accept(byte)).count();
                self.source.consume(accepted);
                if accepted < available || available == 0 {
                    break;
                }
            }
            self.state.at_start = false;
        }
        Ok(&self.state.token)
    }

    /// Takes the value that was peeked at.
    pub(super) fn skip(&mut self) {
        self.state.token_is_pending = false;
    }

    /// The line of the value last peeked at.
    pub(super) fn token_line(&self) -> u32 {
        self.state.token_line
    }

    /// A fault in the value last peeked at.
    pub(super) fn fault(&self, cause: Cause, expected: Option<Allowed>) -> ReadError<R::Error> {
        self.state.fault(cause, expected)
    }

    /// Takes the next value, as `parse` reads it.
    pub(crate) fn value<T>(
        &mut self,
        allowed: Allowed,
        parse: impl FnOnce(&[u8]) -> Result<T, Cause>,
    ) -> Scanned<T, R> {
        self.peek()?;
        self.skip();
        match self.state.token.as_slice() {
            [] => Err(Cause::EndsInCase),
            text if text.len() > MAX_VALUE_LEN => Err(Cause::TooLong),
            text => parse(text),
        }
        .map_err(|cause| self.fault(cause, Some(allowed)))
    }

    pub(crate) fn number(&mut self, allowed: Allowed) -> Scanned<u32, R> {
        self.value(allowed, |text| number::parse(text, allowed))
    }

    /// Offers up to `most` lines to `take`, until it declines one or the bytes in view run out.
    /// Returns how many it took. Call this just after a value; see [`PlainLine`] for `shortest`.
    #[inline]
    pub(crate) fn plain_lines(
        &mut self,
        most: u32,
        shortest: usize,
        mut take: impl FnMut(&mut PlainLine<'_>) -> Option<()>,
    ) -> Scanned<u32, R> {
        let bytes = self.source.fill_buf().map_err(ReadError::Source)?;
        let (mut rest, mut taken) = (bytes, 0);
        while taken < most
            && let Some(window) = rest.first_chunk()
            && let Some(mut line) = PlainLine::new(window, shortest)
            && take(&mut line).is_some()
        {
            rest = rest.get(line.len()..).unwrap_or_default();
            taken += 1;
        }
        let consumed = bytes.len() - rest.len();
        self.source.consume(consumed);
        self.state.line = self.state.line.saturating_add(taken);
        self.state.token_line = self.state.line;
        Ok(taken)
    }
}
