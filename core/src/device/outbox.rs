//! The board's output, kept until the host has it.

use heapless::{Deque, Vec};

use crate::link::MAX_PAYLOAD;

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
    /// Adds a byte, and says whether there was room.
    pub(super) fn push(&mut self, byte: u8) -> bool {
        self.bytes.push_back(byte).is_ok()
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
        assert!(b"abcde".iter().all(|&byte| outbox.push(byte)));
        assert_eq!(outbox.next_frame().1, b"abcde");
        outbox.release(1);
        outbox.release(u16::MAX);
        assert!(!outbox.has_unsent());
        outbox.go_back();
        assert_eq!(outbox.next_frame(), (1, Vec::from_slice(b"de").unwrap()));
    }
}
