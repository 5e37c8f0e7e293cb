//! Why input was refused.

use core::fmt;

use crate::Allowed;
use crate::wording::{Sink, Wording, display};

pub(super) const MAX_VALUE_LEN: usize = 64;

/// Has room for a byte that may be half of a no-break space, and one more that proves it too long.
pub(super) type Token = heapless::Vec<u8, { MAX_VALUE_LEN + 2 }, u8>;

/// Why no case could be read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub enum ReadError<E> {
    /// The source failed.
    Source(E),
    /// The text is not a valid case.
    Input(InputError),
}

impl<E: fmt::Display> fmt::Display for ReadError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Source(error) => error.fmt(f),
            Self::Input(error) => error.fmt(f),
        }
    }
}

impl<E: core::error::Error> core::error::Error for ReadError<E> {}

/// A fault in the text. It displays as one line of printable ASCII, whatever the input held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct InputError {
    /// The line, from 1.
    pub line: u32,
    /// What is wrong.
    pub cause: Cause,
    /// The field that was being read and what it may hold, unless the fault is outside any case.
    pub expected: Option<Allowed>,
    pub(super) found: Token,
}

impl InputError {
    /// The offending text, cut short if it is too long. It is empty where the input ended.
    #[must_use]
    pub fn found(&self) -> &[u8] {
        &self.found
    }
}

/// The kinds of fault in the text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Cause {
    /// A number is over its upper bound or under its lower one.
    OutOfRange,
    /// A number is negative.
    Negative,
    /// A decimal past the second is not zero.
    TooManyDecimals,
    /// A number holds a comma.
    Comma,
    /// Other text stands where a value belongs.
    Malformed,
    /// A value is longer than 64 bytes.
    TooLong,
    /// The input ends inside a case.
    EndsInCase,
    /// The input holds no case.
    NoCase,
    /// Values follow Minefield's `*`.
    AfterEndMark,
    /// Values follow Meteor's case.
    AfterLastStrike,
    /// The text is not at fault: a hook cancelled the read, or its future was dropped in a case.
    Cancelled,
}

/// Enough of a value to recognise it, while the message stays one short line.
const MAX_BYTES_SHOWN: usize = 24;

impl Wording for InputError {
    fn write_to(&self, sink: &mut impl Sink) {
        sink.put("line ").put(self.line).put(": ");
        if let Some(expected) = self.expected {
            sink.put(expected.field).put(": ");
        }
        if !self.found.is_empty() {
            sink.put("found `");
            for byte in self.found.iter().take(MAX_BYTES_SHOWN) {
                write_escaped(sink, *byte);
            }
            sink.put(if self.found.len() > MAX_BYTES_SHOWN { "...`" } else { "`" });
        }
        match self.cause {
            Cause::Malformed => sink.put(""),
            Cause::OutOfRange => sink.put(", which is out of range"),
            Cause::Negative => sink.put(", which is negative"),
            Cause::TooManyDecimals => sink.put(", which has too many decimals"),
            Cause::Comma => sink.put(", which has a comma"),
            Cause::TooLong => sink.put(", which is longer than ").put(MAX_VALUE_LEN).put(" bytes"),
            Cause::EndsInCase => sink.put("the input ends inside a case"),
            Cause::NoCase => sink.put("the input holds no case"),
            Cause::Cancelled => sink.put("reading was cancelled"),
            Cause::AfterEndMark => sink.put(" left over after `*`; expected the end of the input"),
            Cause::AfterLastStrike => {
                sink.put(" left over after the last strike; is the strike count M too low?")
            }
        };
        if let Some(expected) = self.expected {
            sink.put("; expected ").put(expected);
        }
    }
}

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

/// Like `u8::escape_ascii`, without its table in flash.
fn write_escaped(sink: &mut impl Sink, byte: u8) {
    if byte.is_ascii_graphic() && byte != b'\\' {
        return sink.put_ascii(byte);
    }
    let hex = |digit: u8| digit + if digit < 10 { b'0' } else { b'a' - 10 };
    sink.put_str("\\x");
    sink.put_ascii(hex(byte >> 4));
    sink.put_ascii(hex(byte & 0xF));
}

impl core::error::Error for InputError {}
