//! Text for people, written without `core::fmt`. That calls through pointers, which would leave a
//! board's stack without a bound.

use core::fmt::{self, Write};

use heapless::{String, Vec};

/// A value that can be put into words.
pub(crate) trait Wording {
    fn write_to(&self, sink: &mut impl Sink);
}

/// Where words go.
pub(crate) trait Sink: Sized {
    fn put_str(&mut self, text: &str);

    fn put_ascii(&mut self, byte: u8);

    fn put(&mut self, value: impl Wording) -> &mut Self {
        value.write_to(self);
        self
    }
}

impl<T: Wording + ?Sized> Wording for &T {
    fn write_to(&self, sink: &mut impl Sink) {
        T::write_to(self, sink);
    }
}

impl Wording for str {
    fn write_to(&self, sink: &mut impl Sink) {
        sink.put_str(self);
    }
}

impl Wording for usize {
    fn write_to(&self, sink: &mut impl Sink) {
        const MOST_DIGITS: usize = usize::MAX.ilog10() as usize + 1;
        let (mut rest, mut digits) = (*self, Vec::<u8, MOST_DIGITS>::new());
        while digits.push(b'0' + (rest % 10) as u8).is_ok() && rest >= 10 {
            rest /= 10;
        }
        digits.iter().rev().for_each(|&digit| sink.put_ascii(digit));
    }
}

impl Wording for u32 {
    fn write_to(&self, sink: &mut impl Sink) {
        sink.put(*self as usize);
    }
}

/// Drops what finds no room.
impl<const N: usize> Sink for String<N> {
    fn put_str(&mut self, text: &str) {
        let _ = self.push_str(text);
    }

    fn put_ascii(&mut self, byte: u8) {
        // The mask keeps the encoder of UTF-8 out of flash.
        let _ = self.push(char::from(byte & 0x7F));
    }
}

/// A formatter, which is written to until it fails.
struct Formatting<'a, 'f> {
    formatter: &'a mut fmt::Formatter<'f>,
    result: fmt::Result,
}

impl Sink for Formatting<'_, '_> {
    fn put_str(&mut self, text: &str) {
        self.result = self.result.and_then(|()| self.formatter.write_str(text));
    }

    fn put_ascii(&mut self, byte: u8) {
        self.result = self.result.and_then(|()| self.formatter.write_char(byte.into()));
    }
}

/// The body of a `Display` impl. It ignores width and other flags.
pub(crate) fn display(value: &impl Wording, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
    Formatting { formatter, result: Ok(()) }.put(value).result
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Bytes;

    #[test]
    fn numbers_are_written_as_the_standard_library_writes_them() {
        for number in [0, 9, 10, 99, 100, 1_000_203, usize::MAX] {
            assert_eq!(String::<20>::new().put(number).as_str(), number.to_string());
        }
    }

    #[test]
    fn display_stops_at_the_first_failure_and_reports_it() {
        let mut text = String::<3>::new();
        assert!(write!(text, "{}", Bytes(12)).is_err());
        assert_eq!(text, "12");
        let mut text = String::<8>::new();
        assert!(write!(text, "{}", crate::SolveError::TooSmall { needed: Bytes(1) }).is_err());
        assert_eq!(text, "");
    }
}
