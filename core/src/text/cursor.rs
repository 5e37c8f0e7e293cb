//! The quick way through a case: numbers in their usual spelling, with any blanks between them.
//!
//! Everything here may decline, as it does near the end of the bytes in view. The scanner then reads
//! that item a value at a time, which accepts every spelling and names every fault.

use super::digits::PlainLine;
use crate::{Allowed, Field};

/// Alone in Latin-1, and after its prefix in UTF-8.
pub(super) const NO_BREAK_SPACE: u8 = 0xA0;
pub(super) const NO_BREAK_SPACE_PREFIX: u8 = 0xC2;

/// More could overflow.
const MAX_DIGITS: usize = 9;

/// A place just after a value. Each method gives what it read, and the place after that.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'t> {
    pub(super) rest: &'t [u8],
    /// How many have been passed.
    pub(super) line_ends: u32,
}

impl Cursor<'_> {
    /// A line of three whole numbers in the judge's exact spelling.
    #[inline(always)]
    pub(super) fn exact_wholes(self) -> Option<([u32; 3], Self)> {
        let line = PlainLine::new(self.rest.first_chunk()?, "0 0 0".len())?;
        Some((line.three_wholes()?, self.after_line(line.len())?))
    }

    /// A line of two numbers in the judge's exact spelling, as hundredths.
    #[inline(always)]
    pub(super) fn exact_hundredths(self) -> Option<([u32; 2], Self)> {
        let mut line = PlainLine::new(self.rest.first_chunk()?, "0.00 0.00".len())?;
        Some((line.two_hundredths()?, self.after_line(line.len())?))
    }

    /// Three whole numbers, with any blanks before each.
    #[inline(always)]
    pub(super) fn three_wholes(mut self) -> Option<([u32; 3], Self)> {
        let values = [self.take_whole()?, self.take_whole()?, self.take_whole()?];
        self.is_at_blank().then_some((values, self))
    }

    /// Two numbers of up to two decimals, with any blanks before each, as hundredths.
    #[inline(always)]
    pub(super) fn two_hundredths(mut self) -> Option<([u32; 2], Self)> {
        let values = [self.take_hundredths()?, self.take_hundredths()?];
        self.is_at_blank().then_some((values, self))
    }

    /// One value that is `allowed`, after any blanks: a number, or the code of a direction's capital.
    // A call for each value slows a PC, and a second copy is too much flash for a chip.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn value(mut self, allowed: Allowed) -> Option<(u32, Self)> {
        let first = self.take_first_byte()?;
        let value = if allowed.field == Field::Direction {
            matches!(first, b'N' | b'S' | b'E' | b'W').then_some(first.into())?
        } else {
            let whole = self.take_later_digits(digit(first)?)?;
            if allowed.field.has_decimals() { self.take_decimals(whole)? } else { whole }
        };
        (allowed.check(value).is_ok() && self.is_at_blank()).then_some((value, self))
    }

    #[inline(always)]
    fn after_line(self, len: usize) -> Option<Self> {
        Some(Self { rest: self.rest.get(len..)?, line_ends: self.line_ends + 1 })
    }

    #[inline(always)]
    fn take_hundredths(&mut self) -> Option<u32> {
        let whole = self.take_whole()?;
        self.take_decimals(whole)
    }

    /// Takes up to two decimals, and gives the hundredths with their `whole` part.
    #[inline(always)]
    fn take_decimals(&mut self, whole: u32) -> Option<u32> {
        let &[point, tenths, hundredths] = self.rest.first_chunk()?;
        let (decimals, len) = match (point, digit(tenths), digit(hundredths)) {
            (b'.', Some(tenths), Some(hundredths)) => (10 * tenths + hundredths, 3),
            (b'.', Some(tenths), None) => (10 * tenths, 2),
            _ => (0, 0),
        };
        self.rest = self.rest.get(len..)?;
        (whole < u32::MAX / 100).then(|| 100 * whole + decimals)
    }

    /// Takes one blank or more, and then digits.
    #[inline(always)]
    fn take_whole(&mut self) -> Option<u32> {
        let first = self.take_first_digit()?;
        self.take_later_digits(first)
    }

    /// Takes the rest of a whole number, whose first digit is `value`.
    #[inline(always)]
    fn take_later_digits(&mut self, mut value: u32) -> Option<u32> {
        let after_first = self.rest.len();
        while let Some(digit) = digit(*self.rest.first()?) {
            (value, self.rest) = (value.wrapping_mul(10).wrapping_add(digit), self.rest.get(1..)?);
        }
        (after_first - self.rest.len() < MAX_DIGITS).then_some(value)
    }

    /// Takes one blank or more, and then one byte of printable ASCII.
    #[inline(always)]
    fn take_first_byte(&mut self) -> Option<u8> {
        loop {
            let &[blank, next] = self.rest.first_chunk()?;
            self.line_ends += line_ends_of_blank(blank, next)?;
            if next.is_ascii_graphic() {
                self.rest = self.rest.get(2..)?;
                return Some(next);
            }
            self.rest = self.rest.get(1..)?;
        }
    }

    /// Takes one blank or more, and then one digit.
    #[inline(always)]
    pub(super) fn take_first_digit(&mut self) -> Option<u32> {
        const SPACES: u32 = u32::from_le_bytes(*b"    ");
        loop {
            let window: &[u8; 6] = self.rest.first_chunk()?;
            // Wide columns are mostly spaces, so those are taken four at a time.
            let word = u32::from_le_bytes(*window.first_chunk()?);
            let mut len = (word ^ SPACES).trailing_zeros() as usize / 8;
            if len == 0 {
                self.line_ends += line_ends_of_blank(window[0], window[1])?;
                len = 1;
            }
            if let Some(first) = digit(*window.get(len)?) {
                self.rest = self.rest.get(len + 1..)?;
                return Some(first);
            }
            self.rest = self.rest.get(len..)?;
        }
    }

    /// Whether the value before has surely ended.
    #[inline(always)]
    fn is_at_blank(self) -> bool {
        matches!(*self.rest, [byte, next, ..] if line_ends_of_blank(byte, next).is_some())
    }
}

/// If `byte` is all or part of a blank, the lines that it ends. CRLF is counted at its LF.
#[inline(always)]
fn line_ends_of_blank(byte: u8, next: u8) -> Option<u32> {
    match byte {
        b'\n' => Some(1),
        b'\r' => Some((next != b'\n').into()),
        b' ' | b'\t' | NO_BREAK_SPACE => Some(0),
        NO_BREAK_SPACE_PREFIX if next == NO_BREAK_SPACE => Some(0),
        _ => None,
    }
}

#[inline(always)]
pub(super) fn digit(byte: u8) -> Option<u32> {
    Some(u32::from(byte).wrapping_sub(b'0'.into())).filter(|&digit| digit <= 9)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PADDING: &[u8] = &[b'\n'; 40];

    /// The values, and the line ends before the last. They must take all of `text`.
    fn read<T>(text: &[u8], take: fn(Cursor<'_>) -> Option<(T, Cursor<'_>)>) -> Option<(T, u32)> {
        let text = [text, PADDING].concat();
        let (values, cursor) = take(Cursor { rest: &text, line_ends: 0 })?;
        assert_eq!(cursor.rest, PADDING);
        Some((values, cursor.line_ends))
    }

    #[test]
    fn any_blanks_are_taken_and_their_line_ends_counted() {
        let gaps: [(&[u8], u32); 9] = [
            (b" ", 0),
            (b"\t", 0),
            (b"      ", 0),
            (b"\xC2\xA0", 0),
            (b"\xA0 ", 0),
            (b"\n", 1),
            (b"\r", 1),
            (b" \t\r\n  ", 1),
            (b"\n\r\r\n\n", 4),
        ];
        for ((a, a_ends), (b, b_ends)) in gaps.into_iter().flat_map(|a| gaps.map(|b| (a, b))) {
            let wholes = read(&[a, b"7", b, b"0300", b, b"1000"].concat(), |c| c.three_wholes());
            assert_eq!(wholes, Some(([7, 300, 1000], a_ends + 2 * b_ends)));
            let decimals = read(&[a, b"10000.00", b, b"0.25"].concat(), |c| c.two_hundredths());
            assert_eq!(decimals, Some(([1_000_000, 25], a_ends + b_ends)));
            let letter = read(&[a, b, b"W"].concat(), |c| c.value(Field::Direction.up_to(255)));
            let joined = u32::from(a.ends_with(b"\r") && b.starts_with(b"\n"));
            assert_eq!(letter, Some((b'W'.into(), a_ends + b_ends - joined)));
        }
        assert_eq!(read(b"\n12 3.5", |c| c.two_hundredths()), Some(([1200, 350], 1)));
    }

    #[test]
    fn other_spellings_are_declined() {
        let wholes: [&[u8]; 7] = [
            b"1 2 3",
            b"\n1 2 3x",
            b"\n1 2 0000000003",
            b"\n4294967297 2 3",
            b"\n1,2 3",
            b"\n1 \xC2 2 3",
            b"\n1 2 3\xC2",
        ];
        for text in wholes {
            assert_eq!(read(text, |c| c.three_wholes()), None, "{text:?}");
        }
        for text in
            ["\n1. 2", "\n1 2.", "\n.5 2", "\n1.234", "\n1 2.345", "\n1.2.3 4", "\n42949673 1"]
        {
            assert_eq!(read(text.as_bytes(), |c| c.two_hundredths()), None, "{text:?}");
        }
    }

    #[test]
    fn a_value_must_suit_its_field() {
        let direction =
            |text: &str| read(text.as_bytes(), |c| c.value(Field::Direction.up_to(255)));
        assert_eq!([" F", " n", " NE", " 78", "N"].map(direction), [None; 5]);
        let speed = |text: &str| read(text.as_bytes(), |c| c.value(Field::Speed.between(1, 99)));
        assert_eq!([" 0", " 100", " N", " 1.00", " \x01 1", "1"].map(speed), [None; 6]);
        assert_eq!(speed(" 99"), Some((99, 0)));
        assert_eq!(read(b"\n2.5", |c| c.value(Field::PointX.up_to(250))), Some((250, 1)));
    }

    #[test]
    fn a_value_that_may_go_on_out_of_view_is_declined() {
        let text = b"\n1 2                    1234";
        for len in 0..=text.len() {
            assert!(Cursor { rest: &text[..len], line_ends: 0 }.three_wholes().is_none());
        }
    }
}
