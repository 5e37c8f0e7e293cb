//! The quick way through a case: numbers in their usual spelling, with any blanks between them.
//!
//! Everything here may decline, as it does near the end of the bytes in view. The scanner then reads
//! that item a value at a time, which accepts every spelling and names every fault.

use super::digits::{PlainLine, leading_number};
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

    /// Three whole numbers, with any blanks and plus sign before each.
    #[inline(always)]
    pub(super) fn three_wholes(mut self) -> Option<([u32; 3], Self)> {
        let values = [self.take_whole()?, self.take_whole()?, self.take_whole()?];
        self.is_at_blank().then_some((values, self))
    }

    /// Two numbers of up to two decimals, with any blanks and plus sign before each, as hundredths.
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
            let whole = self.take_later_digits(digit(first)?, 1)?;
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
        // Minefield has no quicker path on a chip, so the judge's own gaps are tried first.
        let &[blank, next] = self.rest.first_chunk()?;
        let first = if let Some(first) = digit(next)
            && (blank == b' ' || blank == b'\n')
        {
            self.line_ends += u32::from(blank == b'\n');
            self.rest = self.rest.get(2..)?;
            first
        } else {
            self.take_gap()?;
            digit(*self.rest.split_off_first()?)?
        };
        let whole = self.take_later_digits(first, 1)?;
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

    /// Takes one blank or more, any plus sign, and then digits.
    #[inline(always)]
    fn take_whole(&mut self) -> Option<u32> {
        self.take_gap()?;
        let (value, len) = leading_number(*self.rest.first_chunk()?)?;
        self.rest = self.rest.get(len..)?;
        if len < 4 { Some(value) } else { self.take_later_digits(value, len) }
    }

    /// Takes the rest of a whole number, whose first `len` digits make `value`.
    #[inline(always)]
    fn take_later_digits(&mut self, mut value: u32, len: usize) -> Option<u32> {
        let after_first = self.rest.len();
        while let Some(digit) = digit(*self.rest.first()?) {
            (value, self.rest) = (value.wrapping_mul(10).wrapping_add(digit), self.rest.get(1..)?);
        }
        (after_first - self.rest.len() <= MAX_DIGITS - len).then_some(value)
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

    /// Takes one blank or more and any plus sign, if a digit follows.
    #[inline(always)]
    pub(super) fn take_gap(&mut self) -> Option<()> {
        loop {
            let next = self.take_some_blanks()?;
            if next.is_ascii_digit() {
                return Some(());
            }
            if next == b'+' {
                self.rest = self.rest.get(1..)?;
                return self.rest.first()?.is_ascii_digit().then_some(());
            }
        }
    }

    /// Takes a run of spaces, CRLF or one other blank, and gives the byte that follows.
    #[inline(always)]
    fn take_some_blanks(&mut self) -> Option<u8> {
        let window: &[u8; 8] = self.rest.first_chunk()?;
        let others = non_spaces(*window.first_chunk()?);
        let len = if others & 0xFF == 0 {
            if others == 0 {
                self.rest = after_spaces(self.rest.get(4..)?)?;
                return self.rest.first().copied();
            }
            zero_bytes(others)
        } else if let [b'\r', b'\n', ..] = window {
            self.line_ends += 1;
            2
        } else {
            self.line_ends += line_ends_of_blank(window[0], window[1])?;
            1
        };
        self.rest = self.rest.get(len..)?;
        window.get(len).copied()
    }

    /// Whether the value before has surely ended.
    #[inline(always)]
    fn is_at_blank(self) -> bool {
        matches!(*self.rest, [byte, next, ..] if line_ends_of_blank(byte, next).is_some())
    }
}

/// Wide columns and padded lines are mostly spaces, so those are skipped four words at a time.
#[inline(always)]
fn after_spaces(mut text: &[u8]) -> Option<&[u8]> {
    loop {
        let (block, rest) = text.split_first_chunk::<16>()?;
        let [a, b, c, d] = block.as_chunks().0 else { return None };
        let len = match [non_spaces(*a), non_spaces(*b), non_spaces(*c), non_spaces(*d)] {
            [0, 0, 0, 0] => {
                text = rest;
                continue;
            }
            [0, 0, 0, others] => 12 + zero_bytes(others),
            [0, 0, others, _] => 8 + zero_bytes(others),
            [0, others, ..] => 4 + zero_bytes(others),
            [others, ..] => zero_bytes(others),
        };
        return text.get(len..);
    }
}

/// A word whose bytes are zero just where `bytes` has spaces.
#[inline(always)]
fn non_spaces(bytes: [u8; 4]) -> u32 {
    u32::from_le_bytes(bytes) ^ u32::from_le_bytes(*b"    ")
}

/// How many bytes of `word` come before the first that is not zero.
#[inline(always)]
fn zero_bytes(word: u32) -> usize {
    word.trailing_zeros() as usize / 8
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
    fn a_run_of_spaces_of_any_length_is_taken() {
        for len in 1..70 {
            let text = format!("{0:len$}1{0:len$}\n{0:len$}+20\t{0:len$}123456789", "");
            assert_eq!(
                read(text.as_bytes(), |c| c.three_wholes()),
                Some(([1, 20, 123_456_789], 1))
            );
            let spoiled = format!(" 1 2{0:len$}!{0:70}3", "");
            assert_eq!(read(spoiled.as_bytes(), |c| c.three_wholes()), None);
        }
    }

    #[test]
    fn a_plus_sign_is_taken_only_between_a_blank_and_a_digit() {
        assert_eq!(read(b"\n+1.5 +0", |c| c.two_hundredths()), Some(([150, 0], 1)));
        for text in ["+1 2 3", " 1+2 3", " + 1 2 3", " ++1 2 3", " 1 2 +", " 1 2 3+", " 1 2 +-3"] {
            assert_eq!(read(text.as_bytes(), |c| c.three_wholes()), None, "{text}");
        }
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
