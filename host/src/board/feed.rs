//! The part of the input that the link may still need.

use std::io;
use std::sync::mpsc::TryRecvError;
use std::time::{Duration, Instant};

use sidestep_core::link::{Client, Text};

use super::wire::{Pieces, read_in_background};
use crate::input;

/// How far to read ahead of the board.
const READ_AHEAD: u64 = 64 * 1024;

/// The most to keep for sending again after a reset. A full-size case is a quarter of it.
const MAX_KEPT: usize = 2560 * 1024;

/// A stream that has been quiet for this long is waiting for its answers.
const PAUSE: Duration = Duration::from_millis(50);

pub(super) struct Feed {
    pieces: Pieces,
    start: u64,
    bytes: Vec<u8>,
    /// When the last piece came, unless more is sure to follow.
    last_piece: Option<Instant>,
    is_complete: bool,
}

impl Feed {
    pub(super) fn new(text: input::Text, may_wait: bool) -> Self {
        let last_piece = may_wait.then(Instant::now);
        Self {
            pieces: read_in_background(text),
            start: 0,
            bytes: Vec::new(),
            last_piece,
            is_complete: false,
        }
    }

    /// Drops what `client` is done with, reads on without waiting, and gives what is held.
    pub(super) fn text_for(&mut self, client: &Client) -> io::Result<Text<'_>> {
        let done = if self.bytes.len() > MAX_KEPT { client.delivered() } else { client.answered() };
        if done > self.start + READ_AHEAD {
            self.bytes.drain(..(done - self.start) as usize);
            self.start = done;
        }
        let mut is_paused = false;
        while !self.is_complete
            && self.start + (self.bytes.len() as u64) < client.delivered() + READ_AHEAD
        {
            match self.pieces.try_recv() {
                Ok(piece) => {
                    self.bytes.extend(piece?);
                    self.last_piece = self.last_piece.map(|_| Instant::now());
                }
                Err(TryRecvError::Disconnected) => self.is_complete = true,
                Err(TryRecvError::Empty) => {
                    is_paused = self.last_piece.is_some_and(|time| time.elapsed() > PAUSE);
                    break;
                }
            }
        }
        Ok(Text { start: self.start, bytes: &self.bytes, is_paused, is_complete: self.is_complete })
    }
}
