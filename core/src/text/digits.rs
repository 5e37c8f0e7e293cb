//! Reading a line in the judge's exact spelling, eight bytes at a time.
//!
//! Everything here may decline. The scanner then reads that line a value at a time, which accepts
//! every spelling and names every fault.

/// Bytes that must be in view to try a line: the longest line, and a word's overhang.
pub(crate) const WINDOW: usize = 32;

/// One in every byte.
const ONES: u64 = u64::MAX / 0xFF;

/// A cursor over the next line. It starts on the line end before it.
pub(crate) struct PlainLine<'t> {
    window: &'t [u8; WINDOW],
    next: usize,
    end: usize,
}

impl<'t> PlainLine<'t> {
    /// Finds the end of a line of `shortest` to `shortest + 7` bytes. Knowing it before any value
    /// is read lets a processor start on the next line while it finishes this one.
    #[inline]
    pub(super) fn new(window: &'t [u8; WINDOW], shortest: usize) -> Option<Self> {
        let next = match window {
            [b'\n', ..] => 1,
            [b'\r', b'\n', ..] => 2,
            _ => return None,
        };
        // Digits, points and spaces have bit 5 set, and line ends do not.
        let controls = !word_at(window, next + shortest)? & (ONES * 0x20);
        let end = next + shortest + controls.trailing_zeros() as usize / 8;
        matches!(window.get(end)?, b'\n' | b'\r').then_some(Self { window, next, end })
    }

    /// The bytes from the line end before this line to its own.
    pub(super) fn len(&self) -> usize {
        self.end
    }

    /// Takes the one space between two values.
    #[inline]
    pub(crate) fn space(&mut self) -> Option<()> {
        self.next += 1;
        (*self.window.get(self.next - 1)? == b' ').then_some(())
    }

    /// Succeeds if the whole line has been taken.
    #[inline]
    pub(crate) fn finish(&self) -> Option<()> {
        (self.next == self.end).then_some(())
    }

    /// Takes one to four digits.
    #[inline]
    pub(crate) fn whole(&mut self) -> Option<u32> {
        let bytes = u32::from_le_bytes(*self.window.get(self.next..)?.first_chunk()?);
        let values = bytes ^ 0x3030_3030;
        let others = (values.wrapping_add(0x7676_7676) | values) & 0x8080_8080;
        let count = others.trailing_zeros() / 8;
        self.next += count as usize;
        // Leading zeros fill the low bytes. Each product then joins neighbouring groups.
        let digits = values.checked_shl(32 - 8 * count)?;
        let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00FF_00FF;
        Some(pairs.wrapping_mul(1 + (100 << 16)) >> 16)
    }

    /// Takes one to five digits, a point and two digits, as hundredths.
    #[inline]
    pub(crate) fn hundredths(&mut self) -> Option<u32> {
        const POINT_BYTE: u32 = 5;
        let values = word_at(self.window, self.next)? ^ (ONES * 0x30);
        let count = non_digits(values).trailing_zeros() / 8;
        if !(1..=POINT_BYTE).contains(&count) {
            return None;
        }
        self.next += count as usize + 3;
        // Now the word reads `ddddd.dd`. A point there turns into a zero digit.
        let aligned = (values << (8 * (POINT_BYTE - count))) ^ (u64::from(b'.' ^ b'0') << 40);
        if non_digits(aligned) | aligned & (0xFF << 40) != 0 {
            return None;
        }
        let digits = (aligned & 0xFF_FFFF_FFFF) << 8 | aligned & (0xFFFF << 48);
        let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00FF_00FF_00FF_00FF;
        let fours = (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_FFFF_0000_FFFF;
        Some((fours.wrapping_mul(1 + (10_000 << 32)) >> 32) as u32)
    }
}

#[inline]
fn word_at(window: &[u8; WINDOW], offset: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*window.get(offset..)?.first_chunk()?))
}

/// The top bit of each byte over 9. A carry can only mark bytes after one that is marked rightly.
#[inline]
fn non_digits(values: u64) -> u64 {
    (values.wrapping_add(ONES * 0x76) | values) & (ONES * 0x80)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &[u8], value: fn(&mut PlainLine<'_>) -> Option<u32>) -> Option<u32> {
        let mut window = [b'\n'; WINDOW];
        window[1..=text.len()].copy_from_slice(text);
        let mut line = PlainLine::new(&window, 1)?;
        value(&mut line).filter(|_| line.finish().is_some())
    }

    #[test]
    fn every_plain_value_is_read() {
        for value in 0..=9999 {
            assert_eq!(read(value.to_string().as_bytes(), |line| line.whole()), Some(value));
        }
        for value in 0..=1_000_000 {
            let text = format!("{}.{:02}", value / 100, value % 100);
            assert_eq!(read(text.as_bytes(), |line| line.hundredths()), Some(value));
        }
    }

    #[test]
    fn any_foreign_byte_is_declined() {
        for byte in (0..=255u8).filter(|byte| !byte.is_ascii_digit() && !b"\r\n".contains(byte)) {
            for place in 0..7 {
                let mut text = *b"1234.56";
                if core::mem::replace(&mut text[place], byte) != byte {
                    assert_eq!(read(&text, |line| line.hundredths()), None, "{text:?}");
                }
                if place < 4 {
                    assert_eq!(read(&text[..4], |line| line.whole()), None, "{text:?}");
                }
            }
        }
    }
}
