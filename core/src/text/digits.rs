//! Reading a line in the judge's exact spelling, eight bytes at a time.
//!
//! Everything here may decline. The [`Cursor`](super::cursor::Cursor) then tries a value at a time.

/// Whether this way pays. Arithmetic on eight bytes is dear on a 32-bit chip.
pub(super) const HAS_WIDE_WORDS: bool = usize::BITS >= u64::BITS;

/// Bytes that must be in view to try a line: the longest line, and a word's overhang.
pub(super) const WINDOW: usize = 32;

/// One in every byte.
const ONES: u64 = u64::MAX / 0xFF;

/// A cursor over the next line. It starts on the line end before it.
pub(super) struct PlainLine<'t> {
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
    fn space(&mut self) -> Option<()> {
        self.next += 1;
        (*self.window.get(self.next - 1)? == b' ').then_some(())
    }

    /// Succeeds if the whole line has been taken.
    fn finish(&self) -> Option<()> {
        (self.next == self.end).then_some(())
    }

    /// The whole line as three numbers, of up to three, three and four digits.
    #[inline]
    pub(super) fn three_wholes(&self) -> Option<[u32; 3]> {
        const SPACE: u8 = b' ' ^ b'0';
        // The first word holds both spaces, and the line's last four bytes hold the third number.
        let values = word_at(self.window, self.next)? ^ (ONES * 0x30);
        let last = word_at(self.window, self.end - 4)? as u32 ^ 0x3030_3030;
        let gaps = non_digits(values);
        let [first_gap, second_gap] =
            [gaps, gaps & gaps.wrapping_sub(1)].map(|gaps| gaps.trailing_zeros() & !7);

        // How many bits of four bytes each number leaves unused.
        let line_bits = 8 * (self.end - self.next) as u32;
        let spare = [
            32u32.wrapping_sub(first_gap),
            (40 + first_gap).wrapping_sub(second_gap),
            (40 + second_gap).wrapping_sub(line_bits),
        ];
        if !matches!(spare, [8..=24, 8..=24, 0..=24]) {
            return None;
        }
        let (after_first, third) = (values >> first_gap, last & u32::MAX << spare[2]);
        if after_first as u8 != SPACE
            || (values >> second_gap) as u8 != SPACE
            || non_digits(third.into()) != 0
        {
            return None;
        }
        let (first, second) =
            ((values as u32) << spare[0], ((after_first >> 8) as u32) << spare[1]);
        let both = join_fours(u64::from(first) | u64::from(second) << 32);
        Some([both as u32, (both >> 32) as u32, join_fours(third.into()) as u32])
    }

    /// The whole line as two numbers with two decimals each, in hundredths.
    #[inline(always)]
    pub(super) fn two_hundredths(&mut self) -> Option<[u32; 2]> {
        let first = self.hundredths()?;
        self.space()?;
        let second = self.hundredths()?;
        self.finish().map(|()| [first, second])
    }

    /// Takes one to five digits, a point and two digits, as hundredths.
    #[inline]
    fn hundredths(&mut self) -> Option<u32> {
        const POINT_BYTE: u32 = 5;
        let values = word_at(self.window, self.next)? ^ (ONES * 0x30);
        let count = non_digits(values).trailing_zeros() / 8;
        if !(1..=POINT_BYTE).contains(&count) {
            return None;
        }
        self.next += count as usize + 3;
        // Now the word reads `ddddd.dd`. A point there turns into a zero digit.
        let aligned = (values << (8 * (POINT_BYTE - count))) ^ (u64::from(b'.' ^ b'0') << 40);
        // As in `non_digits`, but the point's byte may not be over 0.
        if (aligned.wrapping_add(ONES * 0x76 + (9 << 40)) | aligned) & (ONES * 0x80) != 0 {
            return None;
        }
        // The pairs `dd`, `dd`, `d0` and `dd` are worth 100,000, 1,000, 10 and 1. Each product adds
        // up two of them in its high half.
        let pairs = aligned.wrapping_mul(1 + (10 << 8));
        let weigh = |pairs: u64, weights| (pairs & 0xFF_0000_00FF).wrapping_mul(weights);
        let sum = weigh(pairs >> 8, 10 + (100_000 << 32)) + weigh(pairs >> 24, 1 + (1000 << 32));
        Some((sum >> 32) as u32)
    }
}

#[inline]
fn word_at(window: &[u8; WINDOW], offset: usize) -> Option<u64> {
    Some(u64::from_le_bytes(*window.get(offset..)?.first_chunk()?))
}

/// Turns each half's four digits into its value. Each product joins neighbouring groups.
#[inline]
fn join_fours(digits: u64) -> u64 {
    let pairs = (digits.wrapping_mul(1 + (10 << 8)) >> 8) & 0x00FF_00FF_00FF_00FF;
    (pairs.wrapping_mul(1 + (100 << 16)) >> 16) & 0x0000_FFFF_0000_FFFF
}

/// The value of the one to four digits that `bytes` start with, and how many they are, with no branch
/// on that.
#[inline(always)]
pub(super) fn leading_number(bytes: [u8; 4]) -> Option<(u32, usize)> {
    let values = u32::from_le_bytes(bytes) ^ 0x3030_3030;
    let len = (non_digits(values.into()) as u32).trailing_zeros() / 8;
    // The product joins each digit to its neighbour, and its shift drops what follows the digits.
    let pairs = values.wrapping_mul((1u32 + (10 << 8)).checked_shl(32 - 8 * len)?);
    Some(((pairs >> 8 & 0xFF) * 100 + (pairs >> 24), len as usize))
}

/// The top bit of each byte over 9. A carry can only mark bytes after one that is marked rightly.
#[inline]
fn non_digits(values: u64) -> u64 {
    (values.wrapping_add(ONES * 0x76) | values) & (ONES * 0x80)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read<T>(text: &[u8], shortest: usize, take: fn(PlainLine<'_>) -> Option<T>) -> Option<T> {
        let mut window = [b'\n'; WINDOW];
        window[1..=text.len()].copy_from_slice(text);
        take(PlainLine::new(&window, shortest)?)
    }

    fn hundredths(text: &[u8]) -> Option<u32> {
        read(text, 1, |mut line| line.hundredths().filter(|_| line.finish().is_some()))
    }

    fn three_wholes(text: &[u8]) -> Option<[u32; 3]> {
        read(text, 5, |line| line.three_wholes())
    }

    #[test]
    fn every_plain_value_is_read() {
        for value in 0..=1_000_000 {
            let text = format!("{}.{:02}", value / 100, value % 100);
            assert_eq!(hundredths(text.as_bytes()), Some(value));
        }
        for t in 0..=9999 {
            for [x, y] in
                [0, t % 10, t % 100, t % 1000].map(|x| [[x, t / 10], [t / 100, x], [x, 7]]).concat()
            {
                assert_eq!(three_wholes(format!("{x} {y} {t}").as_bytes()), Some([x, y, t]));
            }
        }
    }

    #[test]
    fn any_foreign_byte_is_declined() {
        let spoiled = |text: &'static [u8]| {
            let bytes =
                (0..=255u8).filter(|byte| !byte.is_ascii_digit() && !b"\r\n".contains(byte));
            let changes =
                bytes.flat_map(move |byte| (0..text.len()).map(move |place| (byte, place)));
            let changes = changes.filter(move |&(byte, place)| text[place] != byte);
            changes.map(move |(byte, place)| [&text[..place], &[byte], &text[place + 1..]].concat())
        };
        spoiled(b"1234.56").for_each(|text| assert_eq!(hundredths(&text), None, "{text:?}"));
        for text in spoiled(b"123 456 7890").chain(spoiled(b"1 2 3")) {
            assert_eq!(three_wholes(&text), None, "{text:?}");
        }
        for text in
            ["1234 5 6", "1 2345 6", "1 2 34567", "12345678 1", "12 34", " 12 3", "1  23", "12 3 "]
        {
            assert_eq!(three_wholes(text.as_bytes()), None, "{text}");
        }
    }
}
