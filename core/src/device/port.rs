//! The UART, as the console and the link share it: a byte in, and some bytes out.

use super::outbox::Outbox;
use super::speed::Speed;
use crate::link::command::{Command, Line};
use crate::link::frame::{self, Deframer, MAX_FRAME};
use crate::link::message::{Body, Hello, Message, SessionId};

/// The bytes to receive or send between pauses. Each takes up to about 200 instructions.
const BYTES_PER_PAUSE: usize = 64;

/// What the request loop needs of its driver, before it can go on.
#[derive(Clone, Copy)]
pub(super) enum Need {
    /// Write and flush [`Port::take_outgoing`].
    Send,
    /// Wait for a byte, and [`Port::deliver`] it.
    Byte,
    /// The same, or deliver [`Received::Nothing`] where that would wait.
    ByteIfReady,
    /// Let other work run.
    Pause,
    /// The same, while it polls for a byte: no work has been done.
    Idle,
    /// The input has closed.
    Stop,
}

/// A small piece of the loop's work. One that ends in a [`Need`] is tried again once that is met.
pub(super) type Step<T = ()> = Result<T, Need>;

/// What a read gave.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Received {
    Byte(u8),
    /// Bytes were lost or damaged here.
    Damage,
    Closed,
    Nothing,
}

impl Received {
    /// From a read into `byte`, whose `count` is `None` if it failed.
    pub(super) fn from_read(count: Option<usize>, [byte]: [u8; 1]) -> Self {
        match count {
            Some(0) => Self::Closed,
            Some(_) => Self::Byte(byte),
            None => Self::Damage,
        }
    }
}

/// A request that takes the port over: it ends whatever the board was doing.
#[derive(Clone, Copy)]
pub(super) enum Takeover {
    Command(Command),
    Session(SessionId, Hello),
    Closed,
}

/// What [`Port::decode_byte`] found.
pub(super) enum Decoded<'p> {
    Nothing,
    Takeover(Takeover),
    /// A message in the current session.
    Message(Body<'p>),
}

/// Bytes that are ready for the driver to write.
pub(super) struct Outgoing {
    bytes: [u8; MAX_FRAME],
    len: usize,
}

impl Outgoing {
    /// A step may frame only one message.
    pub(super) fn frame(&mut self, session: SessionId, body: Body<'_>) {
        // Ruling out the host's messages keeps their encoders out of the image.
        let is_a_boards =
            matches!(body, Body::Status(_) | Body::Unknown | Body::Log(_) | Body::Switching { .. });
        debug_assert!(is_a_boards && self.len == 0);
        if !is_a_boards {
            return;
        }
        self.bytes = [frame::DELIMITER; _];
        self.len = frame::encode(&Message { session, body }, &mut self.bytes).unwrap_or(0);
    }
}

pub(super) struct Port<const CONSOLE: bool> {
    pub(super) line: Line,
    pub(super) outbox: Outbox,
    pub(super) outgoing: Outgoing,
    pub(super) speed: Speed,
    deframer: Deframer,
    delivered: Option<Received>,
    bytes_since_pause: usize,
}

impl<const CONSOLE: bool> Port<CONSOLE> {
    pub(super) fn new() -> Self {
        Self {
            line: Line::default(),
            outbox: Outbox::default(),
            outgoing: Outgoing { bytes: [0; _], len: 0 },
            speed: Speed::default(),
            deframer: Deframer::new(),
            delivered: None,
            bytes_since_pause: 0,
        }
    }

    pub(super) fn deliver(&mut self, received: Received) {
        self.bytes_since_pause += usize::from(received != Received::Nothing);
        self.speed.note_read(received == Received::Nothing);
        self.delivered = Some(received);
    }

    pub(super) fn has_outgoing(&self) -> bool {
        self.outgoing.len > 0
    }

    pub(super) fn take_outgoing(&mut self) -> &[u8] {
        let len = core::mem::take(&mut self.outgoing.len);
        self.bytes_since_pause += len;
        self.outgoing.bytes.get(..len).unwrap_or_default()
    }

    /// Makes the start of the outbox outgoing, as it is.
    pub(super) fn pass_on_text(&mut self) {
        while let Some(slot) = self.outgoing.bytes.get_mut(self.outgoing.len)
            && let Some(byte) = self.outbox.pop()
        {
            *slot = byte;
            self.outgoing.len += 1;
        }
    }

    /// Whether enough bytes have passed for a pause, which then counts as taken.
    pub(super) fn take_pause(&mut self) -> bool {
        let is_due = self.bytes_since_pause >= BYTES_PER_PAUSE;
        if is_due {
            self.bytes_since_pause = 0;
        }
        is_due
    }

    /// Waits for the next byte. At a raised speed it polls, so that the clock can be watched.
    pub(super) fn receive(&mut self) -> Step<Received> {
        match (self.delivered.take(), self.speed.is_raised()) {
            (None | Some(Received::Nothing), false) => Err(Need::Byte),
            (None, true) => Err(Need::ByteIfReady),
            (Some(Received::Nothing), true) => Err(Need::Idle),
            (Some(received), _) => Ok(received),
        }
    }

    /// The next byte if it has arrived, left for [`Self::receive`].
    pub(super) fn peek(&mut self) -> Step<Received> {
        let received = self.delivered.ok_or(Need::ByteIfReady)?;
        self.delivered.take_if(|received| *received == Received::Nothing);
        Ok(received)
    }

    /// Forgets any part of a frame, after the console has had some of the input.
    pub(super) fn await_frame(&mut self) {
        self.deframer = Deframer::new();
    }

    /// Waits for the next byte, and looks at it as part of a frame and of a command alike. All
    /// else is dropped, and a frame for any session but `current` is turned away.
    pub(super) fn decode_byte(&mut self, current: Option<SessionId>) -> Step<Decoded<'_>> {
        let byte = match self.receive()? {
            Received::Byte(byte) => byte,
            Received::Closed => return Ok(Decoded::Takeover(Takeover::Closed)),
            // The frame's own check finds damage.
            Received::Damage | Received::Nothing => return Ok(Decoded::Nothing),
        };
        if CONSOLE && let Some(command) = self.line.find_command(byte) {
            return Ok(Decoded::Takeover(Takeover::Command(command)));
        }
        let message = self.deframer.push(byte).then(|| self.deframer.message()).flatten();
        let Some(Message { session, body }) = message else { return Ok(Decoded::Nothing) };
        if let Body::Status(_) | Body::Unknown | Body::Log(_) | Body::Switching { .. } = body {
            return Ok(Decoded::Nothing);
        }
        self.speed.note_frame();
        Ok(match body {
            body if Some(session) == current => Decoded::Message(body),
            Body::Hello(hello) => Decoded::Takeover(Takeover::Session(session, hello)),
            _ => {
                self.outgoing.frame(session, Body::Unknown);
                Decoded::Nothing
            }
        })
    }
}
