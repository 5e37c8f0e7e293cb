//! Why input was refused.

use core::fmt;

use crate::Allowed;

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

impl fmt::Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}: ", self.line)?;
        if let Some(expected) = self.expected {
            write!(f, "{}: ", expected.field)?;
        }
        if !self.found.is_empty() {
            f.write_str("found `")?;
            for byte in self.found.iter().take(MAX_BYTES_SHOWN) {
                write_escaped(f, *byte)?;
            }
            f.write_str(if self.found.len() > MAX_BYTES_SHOWN { "...`" } else { "`" })?;
        }
        match self.cause {
            Cause::Malformed => Ok(()),
            Cause::OutOfRange => f.write_str(", which is out of range"),
            Cause::Negative => f.write_str(", which is negative"),
            Cause::TooManyDecimals => f.write_str(", which has too many decimals"),
            Cause::Comma => f.write_str(", which has a comma"),
            Cause::TooLong => write!(f, ", which is longer than {MAX_VALUE_LEN} bytes"),
            Cause::EndsInCase => f.write_str("the input ends inside a case"),
            Cause::NoCase => f.write_str("the input holds no case"),
            Cause::Cancelled => f.write_str("reading was cancelled"),
            Cause::AfterEndMark => {
                f.write_str(" left over after `*`; expected the end of the input")
            }
            Cause::AfterLastStrike => {
                f.write_str(" left over after the last strike; is the strike count M too low?")
            }
        }?;
        self.expected.map_or(Ok(()), |expected| write!(f, "; expected {expected}"))
    }
}

/// Like `u8::escape_ascii`, without its table in flash.
fn write_escaped(f: &mut fmt::Formatter<'_>, byte: u8) -> fmt::Result {
    let mut put = |ascii: u8| fmt::Write::write_char(f, ascii.into());
    if byte.is_ascii_graphic() && byte != b'\\' {
        return put(byte);
    }
    let hex = |digit: u8| digit + if digit < 10 { b'0' } else { b'a' - 10 };
    [b'\\', b'x', hex(byte >> 4), hex(byte & 0xF)].into_iter().try_for_each(put)
}

impl core::error::Error for InputError {}
