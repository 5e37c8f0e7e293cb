//! The host's record of the text in flight.

use core::ops::Range;

use heapless::Deque;

use super::message::MAX_PAYLOAD;

/// The most frames in flight, whatever the board offers.
const MAX_WINDOW: usize = 64;

/// The part of the input that the caller holds.
#[derive(Clone, Copy, Debug, Default)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Text<'t> {
    /// The position of `bytes` in the whole input. It must not pass
    /// [`delivered`](super::Client::delivered), and a board's reset is survived only if it has not
    /// passed [`answered`](super::Client::answered).
    pub start: u64,
    /// All that has been read from there on.
    pub bytes: &'t [u8],
    /// No more is coming soon, so send even a short frame.
    pub is_paused: bool,
    /// No more is coming at all.
    pub is_complete: bool,
}

/// A go-back-N window over one session's text. Positions count from the start of the whole input.
pub(super) struct Sender {
    /// Where the session's offset 0 is.
    origin: u64,
    /// The board has everything before this.
    pub(super) delivered: u64,
    /// The end of each frame in flight.
    in_flight: Deque<u64, MAX_WINDOW>,
    /// The greatest position ever sent, and so the most that the board can acknowledge.
    furthest: u64,
    /// Frames that the board can queue. None may go until it has said.
    pub(super) window: usize,
}

impl Sender {
    pub(super) fn new(origin: u64) -> Self {
        Self { origin, delivered: origin, in_flight: Deque::new(), furthest: origin, window: 0 }
    }

    pub(super) fn offset(&self, position: u64) -> u32 {
        (position - self.origin) as u32
    }

    /// Notes that the board needs offset `next`, and says whether that is news.
    pub(super) fn acknowledge(&mut self, next: u32) -> bool {
        let position = self.delivered + u64::from(next.wrapping_sub(self.offset(self.delivered)));
        if position == self.delivered || position > self.furthest {
            return false;
        }
        self.delivered = position;
        while self.in_flight.front().is_some_and(|&end| end <= position) {
            self.in_flight.pop_front();
        }
        true
    }

    /// Takes everything in flight for lost, and says whether there was any.
    pub(super) fn go_back(&mut self) -> bool {
        let had_any = !self.in_flight.is_empty();
        self.in_flight.clear();
        had_any
    }

    /// The positions to send next. An empty range is the end.
    pub(super) fn next_frame(&self, text: &Text<'_>) -> Option<Range<u64>> {
        let start = self.in_flight.back().copied().unwrap_or(self.delivered);
        let end = text.start + text.bytes.len() as u64;
        let len = end.checked_sub(start)?.min(MAX_PAYLOAD as u64);
        let is_due = len == MAX_PAYLOAD as u64 || text.is_complete || (len > 0 && text.is_paused);
        let has_room = self.in_flight.len() < self.window.min(MAX_WINDOW);
        (is_due && has_room).then_some(start..start + len)
    }

    /// Notes that [`Self::next_frame`], or a first part of it, is in flight.
    pub(super) fn note_sent(&mut self, range: Range<u64>) {
        let end = range.end.max(range.start + 1);
        let _ = self.in_flight.push_back(end);
        self.furthest = self.furthest.max(end);
    }

    /// Whether the board has all that was sent, and only the caller can supply more.
    pub(super) fn is_starved(&self, text: &Text<'_>) -> bool {
        self.window > 0 && self.delivered == self.furthest && !text.is_complete
    }
}
