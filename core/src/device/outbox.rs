//! The board's output, kept until the host has it or the console has sent it.

use heapless::{Deque, String, Vec};

use crate::link::MAX_PAYLOAD;
use crate::link::message::MAX_REASON;
use crate::wording::{Sink, Wording};

/// Enough for the answers to a full window of cases of a dozen bytes each.
const CAPACITY: usize = 512;

#[derive(Default)]
pub(super) struct Outbox {
    bytes: Deque<u8, CAPACITY>,
    /// The offset of the first byte kept.
    start: u16,
    /// How many of those kept have been sent.
    sent: usize,
}

impl Outbox {
    pub(super) fn clear(&mut self) {
        self.bytes.clear();
        (self.start, self.sent) = (0, 0);
    }

    pub(super) fn room(&self) -> usize {
        CAPACITY - self.bytes.len()
    }

    /// Adds bytes, for which the caller has made sure of room.
    pub(super) fn extend(&mut self, bytes: &[u8]) {
        debug_assert!(bytes.len() <= self.room());
        bytes.iter().for_each(|&byte| _ = self.bytes.push_back(byte));
    }

    /// Ends a line for a terminal with `value`. It goes through the kind of string that holds the
    /// link's refusals, so that the code of each message is in flash once.
    ///
    /// Inlined, that string would stay on the stack during a solve, and raise the pinned peak.
    #[inline(never)]
    pub(super) fn say(&mut self, value: impl Wording) {
        self.extend_with_texts(&[String::<MAX_REASON>::new().put(value), "\r\n"]);
    }

    pub(super) fn extend_with_texts(&mut self, texts: &[&str]) {
        texts.iter().for_each(|text| self.extend(text.as_bytes()));
    }

    /// Takes the first byte for good, as a terminal acknowledges nothing.
    pub(super) fn pop(&mut self) -> Option<u8> {
        self.bytes.pop_front()
    }

    /// Lets go of what the host has `received`. A stale count changes nothing.
    pub(super) fn release(&mut self, received: u16) {
        let count = usize::from(received.wrapping_sub(self.start));
        if count <= self.bytes.len() {
            (0..count).for_each(|_| _ = self.bytes.pop_front());
            (self.start, self.sent) = (received, self.sent.saturating_sub(count));
        }
    }

    /// Takes all that was sent for lost.
    pub(super) fn go_back(&mut self) {
        self.sent = 0;
    }

    pub(super) fn has_unsent(&self) -> bool {
        self.sent < self.bytes.len()
    }

    /// The offset and bytes for the next frame, which then count as sent.
    pub(super) fn next_frame(&mut self) -> (u16, Vec<u8, MAX_PAYLOAD>) {
        let offset = self.start.wrapping_add(self.sent as u16);
        let mut frame = Vec::new();
        while let Some(&byte) = self.bytes.get(self.sent)
            && frame.push(byte).is_ok()
        {
            self.sent += 1;
        }
        (offset, frame)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_resends_just_what_was_not_received_across_the_wrap() {
        let mut outbox = Outbox { start: u16::MAX - 1, ..Outbox::default() };
        outbox.extend(b"abcde");
        assert_eq!(outbox.next_frame().1, b"abcde");
        outbox.release(1);
        outbox.release(u16::MAX);
        assert!(!outbox.has_unsent());
        outbox.go_back();
        assert_eq!(outbox.next_frame(), (1, Vec::from_slice(b"de").unwrap()));
    }
}
