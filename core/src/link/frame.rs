//! Frames on the wire: a message and its CRC-32, in COBS, between zero bytes.

use cobs::{DecodeResult, DecoderState, EncoderState, PushResult};
use crc::{CRC_32_ISO_HDLC, Crc, NoTable};

use super::message::{MAX_MESSAGE, Message};

/// A table would cost 1 KiB of flash, to speed up what already outruns a UART.
const CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

const CRC_LEN: usize = size_of::<u32>();
const MAX_CONTENT: usize = MAX_MESSAGE + CRC_LEN;

/// The content, one COBS code byte and two delimiters.
pub(crate) const MAX_FRAME: usize = MAX_CONTENT + 3;
const _: () = assert!(MAX_CONTENT < 254, "longer content needs a second COBS code byte");

pub(crate) const DELIMITER: u8 = 0;

/// One frame. Its leading delimiter cuts it off from any noise or console text before it.
pub(crate) struct Frame {
    bytes: [u8; MAX_FRAME],
    len: usize,
}

impl Frame {
    pub(crate) fn new(message: &Message<'_>) -> Self {
        let mut bytes = [DELIMITER; MAX_FRAME];
        let len = encode(message, &mut bytes).unwrap_or(0);
        Self { bytes, len }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        self.bytes.get(..self.len).unwrap_or_default()
    }
}

/// Unlike the trait's own, this does not panic if the port takes nothing. Those bytes are lost, as
/// any may be.
pub(crate) fn write_all<W: embedded_io::Write>(
    port: &mut W,
    mut bytes: &[u8],
) -> Result<(), W::Error> {
    while !bytes.is_empty() {
        let count = port.write(bytes)?;
        bytes = bytes.get(count..).filter(|_| count > 0).unwrap_or_default();
    }
    Ok(())
}

/// Encodes into zeros, in place: COBS moves no byte of content this short.
pub(crate) fn encode(message: &Message<'_>, frame: &mut [u8; MAX_FRAME]) -> Option<usize> {
    let [_, coded @ .., _] = frame;
    let [_, content @ ..] = coded;
    let len = super::encode::encode(message, content)?;
    let (message, rest) = content.split_at_mut_checked(len)?;
    *rest.first_chunk_mut()? = CRC.checksum(message).to_le_bytes();

    let mut encoder = EncoderState::default();
    for index in 1..=len + CRC_LEN {
        if let PushResult::ModifyFromStartAndSkip((place, code)) = encoder.push(*coded.get(index)?)
        {
            *coded.get_mut(place)? = code;
        }
    }
    let (place, code) = encoder.finalize();
    *coded.get_mut(place)? = code;
    Some(len + CRC_LEN + 3)
}

/// Gathers bytes into messages, and drops whatever is not a whole, undamaged frame.
pub(crate) struct Deframer {
    decoder: DecoderState,
    content: heapless::Vec<u8, MAX_CONTENT, u8>,
    /// The content is finished with, and goes when the next frame begins.
    is_stale: bool,
}

impl Deframer {
    pub(crate) const fn new() -> Self {
        Self { decoder: DecoderState::Idle, content: heapless::Vec::new(), is_stale: false }
    }

    /// Takes a byte, and says whether it ended a frame. If so, see [`Self::message`].
    pub(crate) fn push(&mut self, byte: u8) -> bool {
        if core::mem::take(&mut self.is_stale) {
            self.content.clear();
        }
        let result = self.decoder.feed(byte);
        self.is_stale = match result {
            // An overlong frame is cut short, and then fails its check.
            Ok(DecodeResult::DataContinue(byte)) => self.content.push(byte).is_err(),
            _ => byte == DELIMITER,
        };
        if byte == DELIMITER {
            self.decoder = DecoderState::Idle;
        }
        matches!(result, Ok(DecodeResult::DataComplete))
    }

    /// The message in the frame just ended, if it is undamaged.
    pub(crate) fn message(&self) -> Option<Message<'_>> {
        let (message, crc) = self.content.split_last_chunk()?;
        let is_intact = CRC.checksum(message) == u32::from_le_bytes(*crc);
        is_intact.then(|| postcard::from_bytes(message).ok())?
    }
}

#[cfg(test)]
mod tests {
    use super::super::message::{Body, MAX_PAYLOAD};
    use super::*;

    fn framed(text: &[u8]) -> Vec<u8> {
        let body = Body::Text { offset: u32::MAX, received: u16::MAX, text };
        let mut frame = [0; MAX_FRAME];
        let len = encode(&Message { session: [0, 1, 0, 2], body }, &mut frame).unwrap();
        frame[..len].to_vec()
    }

    fn texts(wire: &[u8]) -> Vec<Vec<u8>> {
        let mut deframer = Deframer::new();
        let text = |byte: &u8| match deframer.push(*byte).then(|| deframer.message())??.body {
            Body::Text { text, .. } => Some(text.to_vec()),
            _ => Some(b"another message".to_vec()),
        };
        wire.iter().filter_map(text).collect()
    }

    #[test]
    fn the_longest_frames_survive() {
        for text in [[0; MAX_PAYLOAD], [7; MAX_PAYLOAD]] {
            assert_eq!(texts(&framed(&text)), [text]);
        }
    }

    #[test]
    fn a_flipped_bit_or_lost_byte_costs_just_its_frame() {
        let (first, second) = (framed(b"12\x0034"), framed(b"56"));
        for place in 1..first.len() - 1 {
            let mut short = first.clone();
            short.remove(place);
            let flipped = (0..8).map(|bit| {
                let mut frame = first.clone();
                frame[place] ^= 1 << bit;
                frame
            });
            for damaged in flipped.chain([short, vec![0x55; 1000]]) {
                assert_eq!(texts(&[damaged, second.clone()].concat()), [b"56"]);
            }
        }
    }
}
