//! Reading lines of three numbers that are all spaced alike, in 32-bit arithmetic.
//!
//! The spacing is learnt from the first line, so tabs, CRLF and a trailing space cost no more than the
//! judge's own. A line that differs is declined.

use super::cursor::{Cursor, digit};
use super::digits::leading_number;

/// The most bytes between two lines, and the most digits in a number.
const WORD: usize = size_of::<u32>();

/// Bytes that must be in view to try a line: the longest, with the gaps before and after it.
const WINDOW: usize = 5 * WORD + 2;

/// How a run of lines is spaced.
#[derive(Clone, Copy)]
pub(super) struct Spacing {
    /// The blanks between two lines with any plus sign after them, and a mask of their bytes.
    gap: u32,
    gap_mask: u32,
    gap_len: usize,
    /// The line ends among them.
    pub(super) line_ends: u32,
    /// The one blank between two numbers of a line.
    separator: u8,
}

impl Spacing {
    /// The spacing of the line that `text` starts with, from the end of the line before.
    pub(super) fn of(text: &[u8]) -> Option<Self> {
        let window: &[u8; WINDOW] = text.first_chunk()?;
        let mut line = Cursor { rest: window, line_ends: 0 };
        line.take_gap()?;
        let gap_len = Some(WINDOW - line.rest.len()).filter(|len| (1..=WORD).contains(len))?;
        let gap_mask = u32::MAX >> (8 * (WORD - gap_len));
        let gap = word_at(window, 0)? & gap_mask;
        let separator = *line.rest.iter().find(|&&byte| digit(byte).is_none())?;
        let spacing = Self { gap, gap_mask, gap_len, line_ends: line.line_ends, separator };
        matches!(separator, b' ' | b'\t').then_some(spacing)
    }

    /// A line's numbers, if they are within `most`, and the text after them. `text` must start with
    /// the gap, as the first line's does and as each that this gives does.
    #[inline(always)]
    pub(super) fn three_wholes(self, text: &[u8], most: [u32; 3]) -> Option<([u32; 3], &[u8])> {
        let window: &[u8; WINDOW] = text.first_chunk()?;
        let (x, end) = number_at(window, self.gap_len.min(WORD), most[0])?;
        let after_separator = |end: usize| (*window.get(end)? == self.separator).then_some(end + 1);
        let (y, end) = number_at(window, after_separator(end)?, most[1])?;
        let (z, end) = number_at(window, after_separator(end)?, most[2])?;
        (word_at(window, end)? & self.gap_mask == self.gap).then_some(([x, y, z], text.get(end..)?))
    }
}

/// The value of the one to four digits at `start`, and their end. Testing it here has it worked out
/// at once, which frees two registers.
#[inline(always)]
fn number_at(window: &[u8; WINDOW], start: usize, most: u32) -> Option<(u32, usize)> {
    let (value, len) = leading_number(*window.get(start..)?.first_chunk()?)?;
    (value <= most).then_some((value, start + len))
}

#[inline(always)]
fn word_at(window: &[u8; WINDOW], offset: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*window.get(offset..)?.first_chunk()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const MOST: [u32; 3] = [9999, 999, 9999];

    /// Reads `line` where it follows one that is spaced by `gap` and `separator`.
    fn read(gap: &str, separator: char, line: &[u8]) -> Option<[u32; 3]> {
        let before = format!("{gap}1{separator}2{separator}3{gap}");
        let text = [before.as_bytes(), line, gap.as_bytes(), &[b'0'; WINDOW]].concat();
        let spacing = Spacing::of(&text).unwrap();
        let (_, rest) = spacing.three_wholes(&text, MOST).unwrap();
        let (values, rest) = spacing.three_wholes(rest, MOST)?;
        assert_eq!(rest.len(), gap.len() + WINDOW);
        Some(values)
    }

    #[test]
    fn every_value_is_read_in_each_spacing() {
        for (gap, separator) in [("\n", ' '), ("\r\n", '\t'), (" \r\n ", ' '), (" ", ' ')] {
            for value in 0..=9999 {
                let [x, y, z] = [value, value % 1000, 9999 - value];
                let line = format!("{x}{separator}{y}{separator}{z}");
                assert_eq!(read(gap, separator, line.as_bytes()), Some([x, y, z]));
            }
        }
    }

    #[test]
    fn the_gap_knows_its_line_ends() {
        for (gap, line_ends) in [("\t", 0), ("\r\n", 1), ("\r", 1), ("\n\r\r\n", 3)] {
            let text = format!("{gap}1 2 3{:WINDOW$}", "");
            assert_eq!(Spacing::of(text.as_bytes()).unwrap().line_ends, line_ends);
        }
        for line in ["1 2 3", "     1 2 3", "\n1,2,3", "\n1\n2\n3", "x1 2 3"] {
            assert!(Spacing::of(format!("{line}{:WINDOW$}", "").as_bytes()).is_none(), "{line}");
        }
    }

    #[test]
    fn any_other_line_is_declined() {
        for line in
            ["12345 6 7", "1 1000 3", "1 2 34567", "12 34", " 12 3", "1  23", "1 2 3 ", "1 2 3\r"]
        {
            assert_eq!(read("\r\n", ' ', line.as_bytes()), None, "{line}");
        }
        for byte in (0..=u8::MAX).filter(|byte| !byte.is_ascii_digit() && *byte != b' ') {
            for place in 0.."123 4 5678".len() {
                let mut line = *b"123 4 5678";
                line[place] = byte;
                assert_eq!(read("\r\n", ' ', &line), None, "{line:?}");
            }
        }
    }
}
