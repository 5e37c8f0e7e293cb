//! What the request loop needs from a board, apart from bytes in and out.

use crate::Bytes;
use crate::link::MAX_PAYLOAD;

/// The longest name that the handshake carries.
const MAX_NAME: usize = 32;

/// A [`Board`](super::Board) without its UART, for the async request loop. Only the name is
/// required, and each item means what it does there.
#[cfg_attr(not(feature = "async"), expect(unreachable_pub))]
pub trait Platform {
    /// See [`Board::NAME`](super::Board::NAME).
    const NAME: &'static str;

    /// See [`Board::RECEIVE_QUEUE`](super::Board::RECEIVE_QUEUE).
    const RECEIVE_QUEUE: Bytes = Bytes(0);

    /// See [`Board::MAX_BAUD`](super::Board::MAX_BAUD).
    const MAX_BAUD: u32 = 0;

    /// See [`Board::set_baud`](super::Board::set_baud). The output has been flushed, but many
    /// drivers' flush leaves bytes in the UART's own FIFO.
    fn set_baud(&mut self, baud: Option<u32>) {
        let _ = baud;
    }

    /// See [`Board::milliseconds`](super::Board::milliseconds). While the speed is raised, the task
    /// yields instead of sleeping.
    fn milliseconds(&mut self) -> Option<u32> {
        None
    }

    /// See [`Board::build_id`](super::Board::build_id).
    fn build_id(&self) -> Option<u32> {
        None
    }

    /// See [`Board::backlog`](super::Board::backlog).
    fn backlog(&mut self) -> Bytes {
        Bytes(0)
    }

    /// See [`Board::stopwatch_hz`](super::Board::stopwatch_hz).
    fn stopwatch_hz(&self) -> u32 {
        0
    }

    /// See [`Board::start_stopwatch`](super::Board::start_stopwatch). The task never yields while
    /// the stopwatch runs.
    fn start_stopwatch(&mut self, undisturbed: bool) {
        let _ = undisturbed;
    }

    /// See [`Board::stop_stopwatch`](super::Board::stop_stopwatch).
    fn stop_stopwatch(&mut self) -> u32 {
        0
    }

    /// See [`Board::peak_stack`](super::Board::peak_stack).
    fn peak_stack(&mut self) -> Bytes {
        Bytes(0)
    }

    /// See [`Board::take_log`](super::Board::take_log).
    fn take_log(&mut self) -> heapless::Vec<u8, MAX_PAYLOAD> {
        heapless::Vec::new()
    }
}

/// The board's name, cut to fit at compile time.
pub(super) fn name<B: Platform>() -> &'static str {
    const { B::NAME.split_at(B::NAME.floor_char_boundary(MAX_NAME)).0 }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_long_name_is_cut_between_characters() {
        struct Long;
        impl Platform for Long {
            const NAME: &'static str = "0123456789012345678901234567890é and more";
        }
        assert_eq!(name::<Long>(), "0123456789012345678901234567890");
    }
}
