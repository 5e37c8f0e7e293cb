//! Writing messages and records in postcard's encoding.
//!
//! postcard reads them. Its writer has a bounds check that only `opt-level = 3` proves needless, so
//! it would link a panic into most firmware.

use super::message::{Abilities, Body, Hello, Message, Record, Request, Status};

/// Writes `value` at the start of `bytes`, and gives its length if it fits.
pub(crate) fn encode(value: &impl Encode, bytes: &mut [u8]) -> Option<usize> {
    let mut writer = Writer { bytes, len: 0 };
    value.write(&mut writer);
    (writer.len <= writer.bytes.len()).then_some(writer.len)
}

pub(crate) trait Encode {
    fn write(&self, writer: &mut Writer<'_>);
}

/// It counts the bytes that do not fit, too.
pub(crate) struct Writer<'b> {
    bytes: &'b mut [u8],
    len: usize,
}

impl Writer<'_> {
    /// For a `u8`, a `bool`, or the number of an enum's variant.
    fn byte(&mut self, byte: u8) -> &mut Self {
        if let Some(slot) = self.bytes.get_mut(self.len) {
            *slot = byte;
        }
        self.len += 1;
        self
    }

    fn array(&mut self, bytes: &[u8]) -> &mut Self {
        bytes.iter().fold(self, |writer, &byte| writer.byte(byte))
    }

    fn slice(&mut self, bytes: &[u8]) -> &mut Self {
        self.number(bytes.len() as u32).array(bytes)
    }

    fn number(&mut self, value: impl Into<u64>) -> &mut Self {
        self.varint(value.into())
    }

    /// Zigzag coding, which puts the sign in the lowest bit.
    fn signed(&mut self, value: i32) -> &mut Self {
        self.number((value << 1 ^ value >> 31) as u32)
    }

    /// Seven bits to a byte, from the lowest. The top bit says that more follow.
    fn varint(&mut self, mut value: u64) -> &mut Self {
        while value >= 0x80 {
            self.byte(value as u8 | 0x80);
            value >>= 7;
        }
        self.byte(value as u8)
    }

    fn option(&mut self, value: Option<u32>) -> &mut Self {
        value.into_iter().fold(self.byte(value.is_some().into()), Self::number)
    }
}

impl Encode for Message<'_> {
    fn write(&self, writer: &mut Writer<'_>) {
        let to = writer.array(&self.session);
        match self.body {
            Body::Hello(Hello { version, request, resumed_line, options }) => {
                let Request { problem, logs, stats, undisturbed } = request;
                to.byte(0).byte(version).option(problem.map(|problem| problem as u32));
                to.array(&[logs, stats, undisturbed].map(u8::from)).number(resumed_line);
                options.byte().into_iter().fold(to, Writer::byte)
            }
            Body::Text { offset, received, text } => {
                to.byte(1).number(offset).number(received).slice(text)
            }
            Body::Ack { received } => to.byte(2).number(received),
            Body::Poll { received, barrier } => to.byte(3).number(received).byte(barrier),
            Body::Status(Status { next, barrier, state, offset, output }) => {
                to.byte(4).number(next).byte(barrier).byte(state as u8).number(offset).slice(output)
            }
            Body::Unknown => to.byte(5),
            Body::Log(frames) => to.byte(6).slice(frames),
            Body::Speed { baud } => to.byte(7).number(baud),
            Body::Switching { baud } => to.byte(8).number(baud),
        };
    }
}

impl Encode for Record<'_> {
    fn write(&self, to: &mut Writer<'_>) {
        match *self {
            Self::Welcome { version, window, workspace, stopwatch_hz, board, firmware } => {
                to.byte(0).byte(version).byte(window).number(workspace).number(stopwatch_hz);
                to.slice(board.as_bytes()).slice(firmware.as_bytes())
            }
            Self::Stats { workspace, peak_stack, ticks } => {
                to.byte(1).number(workspace).number(peak_stack).number(ticks)
            }
            Self::Answer { code, bytes, lines } => {
                to.byte(2).number(code).number(bytes).number(lines)
            }
            Self::Refused { refusal, reason } => {
                to.byte(3).byte(refusal as u8).slice(reason.as_bytes())
            }
            Self::End => to.byte(4),
            Self::Waypoint { dx, dy } => to.byte(5).signed(dx).signed(dy),
        };
    }
}

impl Encode for Abilities {
    fn write(&self, to: &mut Writer<'_>) {
        to.number(self.max_baud).array(&self.problems.map(u8::from)).option(self.build_id);
    }
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    /// Whether postcard reads some value from these bytes, which must then be written as the same.
    fn is_written_back<'b, T: Encode + Deserialize<'b>>(bytes: &'b [u8]) -> bool {
        let Ok((value, [])) = postcard::take_from_bytes::<T>(bytes) else { return false };
        let mut written = vec![0; bytes.len()];
        assert_eq!(encode(&value, &mut written), Some(bytes.len()), "{bytes:?}");
        assert_eq!(written, bytes);
        assert_eq!(encode(&value, &mut written[1..]), None);
        true
    }

    #[test]
    fn every_kind_of_message_and_record_is_written_as_postcard_reads_it() {
        let bodies: [&[u8]; _] = [
            &[0, 2, 1, 2, 1, 0, 0, 0x85, 1, 2],
            &[0, 1, 0, 0, 1, 0, 7],
            &[1, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F, 0x80, 1, 2, 0, 0xFF],
            &[2, 0x7F],
            &[3, 0xFF, 0xFF, 3, 0xFE],
            &[4, 9, 0x80, 2, 0x81, 1, 1, 5],
            &[5],
            &[6, 0],
            &[7, 0x80, 0x84, 7],
            &[8, 1],
        ];
        for body in bodies {
            assert!(is_written_back::<Message<'_>>(&[&[1, 0, 0xFF, 4], body].concat()), "{body:?}");
        }
        let records: [&[u8]; _] = [
            &[0, 2, 0x90, 0x80, 1, 3, 1, b'a', 2, b'b', b'c'],
            &[1, 1, 2, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 0xFF, 1],
            &[2, 0x80, 1, 2, 3],
            &[3, 1, 1, b'x'],
            &[4],
            &[5, 0xFF, 0xFF, 0xFF, 0xFF, 0x0F, 0x80, 1],
        ];
        assert!(records.into_iter().all(is_written_back::<Record<'_>>));
        assert!(is_written_back::<Abilities>(&[0x80, 1, 1, 0, 0, 1, 0x99, 1]));
    }
}
