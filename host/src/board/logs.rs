//! Decoding a board's defmt logs.

use defmt_decoder::{DecodeError, Table};

use super::Image;
use crate::failure::Outcome;
use crate::terminal::printable;

/// The format strings of one image.
pub(super) struct Logs(Table);

impl Logs {
    pub(super) fn new(image: &Image) -> Outcome<Self> {
        let table = Table::parse(&image.elf).map_err(|error| image.refusal(&error.to_string()))?;
        table.map(Self).ok_or_else(|| image.refusal("holds no defmt table"))
    }

    /// A line for each of the whole frames in `bytes`.
    pub(super) fn lines(&self, bytes: &[u8]) -> Vec<String> {
        let mut decoder = self.0.new_stream_decoder();
        decoder.received(bytes);
        let line = || match decoder.decode() {
            Ok(frame) => Some(format!("board: {}", printable(&frame.display(false).to_string()))),
            Err(DecodeError::Malformed) => {
                Some("board: (a log that this image cannot decode)".into())
            }
            Err(DecodeError::UnexpectedEof) => None,
        };
        // A frame has at least one byte, and some encodings cannot move past a malformed one.
        std::iter::from_fn(line).take(bytes.len()).collect()
    }
}
