//! The code for numbers: Rice's for small ones, and an exponential Golomb code for the rest.
//!
//! A number is some zeros, a one, and a suffix, with the low bits first. In a code of order `k`:
//!
//! | zeros | 0 | 1 | 2 | 3 | 4 | 5 | 6 | `z` from 3 up |
//! |---|---|---|---|---|---|---|---|---|
//! | least number ÷ 2ᵏ | 0 | 1 | 2 | 3 | 4 | 6 | 10 | 2ᶻ⁻³ + 2 |
//! | suffix bits − `k` | 0 | 0 | 0 | 0 | 1 | 2 | 3 | `z` − 3 |
//!
//! Rice's code is near the best for the gaps between random items, but would spend millions of bits
//! on the gap between two clusters. H.265 joins the two codes in the same way.

use core::task::{Poll, ready};

use super::low_bits;
use crate::budget::Budget;

const RICE_ZEROS: u32 = 3;

/// The numbers that start with the same zeros.
struct Class {
    least: u64,
    suffix_bits: u32,
}

impl Class {
    /// `None` if the suffix would be over 32 bits.
    fn new(zeros: u32, order: u32) -> Option<Self> {
        let growth = zeros.saturating_sub(RICE_ZEROS);
        let suffix_bits = Some(order + growth).filter(|&bits| bits <= u32::BITS)?;
        let quotient = if growth == 0 { zeros.into() } else { (1 << growth) + 2 };
        Some(Self { least: quotient << order, suffix_bits })
    }
}

/// Gathers numbers into bytes.
pub(super) struct NumberWriter<F> {
    put: F,
    bits: u64,
    count: u32,
}

impl<F: FnMut(u8)> NumberWriter<F> {
    pub(super) fn new(put: F) -> Self {
        Self { put, bits: 0, count: 0 }
    }

    pub(super) fn write(&mut self, number: u32, order: u32) {
        let zeros = zeros_for(number, order);
        let Some(class) = Class::new(zeros, order) else { return };
        self.append(0, zeros);
        self.append((u64::from(number) - class.least) << 1 | 1, class.suffix_bits + 1);
    }

    /// Fills the last byte with zeros.
    pub(super) fn finish(mut self) {
        self.append(0, 7);
    }

    fn append(&mut self, bits: u64, count: u32) {
        (self.bits, self.count) = (self.bits | bits << self.count, self.count + count);
        while self.count >= 8 {
            (self.put)(self.bits as u8);
            (self.bits, self.count) = (self.bits >> 8, self.count - 8);
        }
    }
}

fn zeros_for(number: u32, order: u32) -> u32 {
    match number >> order {
        quotient @ ..=RICE_ZEROS => quotient,
        quotient => RICE_ZEROS + (quotient - 2).checked_ilog2().unwrap_or(0),
    }
}

/// The bits that [`NumberWriter::write`] takes.
pub(super) fn length(number: u32, order: u32) -> u32 {
    let zeros = zeros_for(number, order);
    zeros + 1 + order + zeros.saturating_sub(RICE_ZEROS)
}

/// Splits bytes into numbers. It takes no byte before it must, so it never reads past a case.
#[derive(Clone, Copy, Default)]
pub(super) struct NumberReader {
    /// What is left of the bytes taken: at most 32 bits and one byte more.
    bits: u64,
    count: u32,
    /// Those that the number in hand has started with.
    zeros: u32,
}

impl NumberReader {
    /// The next number, or `None` if it is over 32 bits. Pending if it needs a byte that `bytes`
    /// lack or the budget does not allow, so a pause never holds back a number that has arrived.
    pub(super) fn read(
        &mut self,
        order: u32,
        bytes: &mut &[u8],
        budget: &Budget,
    ) -> Poll<Option<u32>> {
        while self.bits == 0 && self.zeros <= RICE_ZEROS + u32::BITS {
            self.zeros += core::mem::take(&mut self.count);
            ready!(self.take_byte(bytes, budget));
        }
        let more_zeros = (self.bits as u8).trailing_zeros();
        let Some(class) = Class::new(self.zeros + more_zeros, order) else {
            return Poll::Ready(None);
        };
        while self.count <= more_zeros + class.suffix_bits {
            ready!(self.take_byte(bytes, budget));
        }
        let rest = self.bits >> (more_zeros + 1);
        let suffix = rest & ((1 << class.suffix_bits) - 1);
        let count = self.count - (more_zeros + 1 + class.suffix_bits);
        *self = Self { bits: rest >> class.suffix_bits, count, zeros: 0 };
        Poll::Ready(u32::try_from(class.least + suffix).ok())
    }

    /// The short way to the next number, in 32-bit arithmetic, if it is short and four bytes are in
    /// view. Call this just after a number, when less than a byte is in hand.
    #[inline(always)]
    pub(super) fn read_short(&mut self, order: u32, bytes: &mut &[u8]) -> Option<u32> {
        let view = self.bits as u32 | u32::from_le_bytes(*bytes.first_chunk()?) << self.count;
        let zeros = view.trailing_zeros();
        let growth = zeros.saturating_sub(RICE_ZEROS);
        let len = zeros + 1 + order + growth;
        // The view must also hold the rest of the number's last byte.
        if len > u32::BITS - 7 {
            return None;
        }
        let quotient = if growth == 0 { zeros } else { (1 << growth) + 2 };
        let number = (quotient << order) + (low_bits(view, len) >> (zeros + 1));
        *bytes = bytes.get((len + 7 - self.count) as usize / 8..)?;
        self.count = self.count.wrapping_sub(len) % 8;
        self.bits = low_bits(view >> len, self.count).into();
        Some(number)
    }

    /// Drops the rest of the last byte, and says whether it was zeros.
    pub(super) fn finish(&mut self) -> bool {
        core::mem::take(self).bits == 0
    }

    /// Without the hint, the pinned instructions for a packed Meteor case rise by 1%.
    #[inline]
    fn take_byte(&mut self, bytes: &mut &[u8], budget: &Budget) -> Poll<()> {
        ready!(budget.check());
        let Some(&byte) = bytes.split_off_first() else { return Poll::Pending };
        (self.bits, self.count) = (self.bits | u64::from(byte) << self.count, self.count + 8);
        Poll::Ready(())
    }
}

/// Interleaves the signs: 0, −1, 1, −2 become 0, 1, 2, 3.
pub(super) fn zigzag(difference: i32) -> u32 {
    (difference << 1 ^ difference >> 31) as u32
}

pub(super) fn unzigzag(number: u32) -> i32 {
    (number >> 1) as i32 ^ -((number & 1) as i32)
}

#[cfg(test)]
mod tests {
    use super::super::MAX_ORDER;
    use super::*;

    fn written(numbers: &[u32], order: u32) -> Vec<u8> {
        let mut bytes = Vec::new();
        let mut writer = NumberWriter::new(|byte| bytes.push(byte));
        numbers.iter().for_each(|&number| writer.write(number, order));
        writer.finish();
        bytes
    }

    #[test]
    fn every_size_of_number_survives_every_order_a_byte_at_a_time() {
        let edges =
            (0..32).flat_map(|bit| (-3..=3).map(move |by| (1u32 << bit).wrapping_add_signed(by)));
        let numbers = Vec::from_iter(edges);
        for order in 0..=MAX_ORDER {
            let bytes = written(&numbers, order);
            let bits: u32 = numbers.iter().map(|&number| length(number, order)).sum();
            assert_eq!(bytes.len() as u32, bits.div_ceil(8));

            let (mut reader, mut read) = (NumberReader::default(), Vec::new());
            for mut byte in bytes.chunks(1) {
                while let Poll::Ready(number) =
                    reader.read(order, &mut byte, &Budget::new(Budget::MOST))
                {
                    read.push(number.unwrap());
                }
            }
            assert_eq!(read, numbers, "order {order}");
        }
    }

    #[test]
    fn the_short_way_reads_the_same_numbers_and_bytes() {
        let mut rng = 1u32;
        let numbers = Vec::from_iter((0..2000).map(|index| {
            rng = rng.wrapping_mul(747_796_405).wrapping_add(1);
            rng >> (index % 32)
        }));
        for order in 0..=MAX_ORDER {
            let (bytes, budget) = (written(&numbers, order), Budget::new(Budget::MOST));
            let (mut reader, mut rest) = (NumberReader::default(), &bytes[..]);
            for &number in &numbers {
                let (mut short, mut short_rest) = (reader, rest);
                let is_short = length(number, order) <= 25 && rest.len() >= 4;
                assert_eq!(short.read_short(order, &mut short_rest), is_short.then_some(number));
                assert_eq!(reader.read(order, &mut rest, &budget), Poll::Ready(Some(number)));
                if is_short {
                    let state = (short.bits, short.count, short_rest.len());
                    assert_eq!(state, (reader.bits, reader.count, rest.len()));
                }
            }
        }
    }

    #[test]
    fn the_table_holds() {
        // 2 is `001`, and 7 is `00000 1 10`, from the low bit up.
        assert_eq!(written(&[2, 7], 0), [0b0000_0100, 0b011]);
        assert_eq!([0, -1, 1, i32::MIN].map(zigzag), [0, 1, 2, u32::MAX]);
        assert_eq!([0, 1, 2, u32::MAX].map(unzigzag), [0, -1, 1, i32::MIN]);
    }

    #[test]
    fn a_number_over_32_bits_is_refused() {
        for mut bytes in [&[0; 9][..], &[0, 0, 0, 0, 0xF8, 0xFF, 0xFF, 0xFF, 0xFF]] {
            let read = NumberReader::default().read(0, &mut bytes, &Budget::new(Budget::MOST));
            assert_eq!(read, Poll::Ready(None));
        }
    }
}
