//! What frames carry, in postcard's encoding. The order of variants and fields is the protocol.

use serde::{Deserialize, Deserializer, Serialize};

use crate::minefield::Verdict;
use crate::{Answer, Problem, Seconds};

/// The latest version. Each end also speaks every earlier one.
pub(crate) const VERSION: u8 = 2;

/// The most text, output or log bytes in one frame.
pub const MAX_PAYLOAD: usize = 192;

/// The payload, and the longest header: a status's.
pub(super) const MAX_MESSAGE: usize = MAX_PAYLOAD + 18;

/// The longest text in a [`Record::Refused`].
pub(crate) const MAX_REASON: usize = 256;
pub(crate) const MAX_RECORD: usize = MAX_REASON + 4;

/// Each byte of text is sent with this bit flipped, so that the words in an ASCII text cannot pass
/// for console commands.
pub(crate) const TEXT_MASK: u8 = 0x80;

pub(crate) type SessionId = [u8; 4];

#[derive(Deserialize)]
pub(crate) struct Message<'a> {
    pub(crate) session: SessionId,
    #[serde(borrow)]
    pub(crate) body: Body<'a>,
}

/// Both directions share one list, so a line that echoes cannot pass for a board. Offsets count
/// bytes of the text and of the output from the start of the session, and wrap.
#[derive(Deserialize)]
pub(crate) enum Body<'a> {
    /// From the host: drop everything and start this session.
    Hello(Hello),
    /// From the host: text, or with none its end, which takes up one offset.
    Text { offset: u32, received: u16, text: &'a [u8] },
    /// From the host: it has `received` so much output.
    Ack { received: u16 },
    /// From the host: send a status, and the output after `received` again.
    Poll { received: u16, barrier: u8 },
    /// From the board.
    Status(#[serde(borrow)] Status<'a>),
    /// From the board: it is not in that session.
    Unknown,
    /// From the board: whole defmt frames. They are never sent again.
    Log(&'a [u8]),
    /// From the host, in version 2: change to this speed, or with 0 back to the starting one.
    Speed { baud: u32 },
    /// From the board: it does so after this frame.
    Switching { baud: u32 },
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Hello {
    /// The highest version that the host speaks.
    pub(crate) version: u8,
    pub(crate) request: Request,
    /// If the text resumes just after an earlier session's last answer, the line there; else 0.
    pub(crate) resumed_line: u32,
    pub(crate) options: OptionBits,
}

/// The last byte of a Hello from version 2 on. It is left out where it would be 0.
#[derive(Clone, Copy, Default)]
pub(crate) struct OptionBits {
    pub(crate) packed: bool,
    pub(crate) routes: bool,
}

impl OptionBits {
    pub(super) fn byte(self) -> Option<u8> {
        Some(u8::from(self.packed) | u8::from(self.routes) << 1).filter(|&bits| bits != 0)
    }
}

impl<'de> Deserialize<'de> for OptionBits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let bits = u8::deserialize(deserializer).unwrap_or(0);
        Ok(Self { packed: bits & 1 != 0, routes: bits & 2 != 0 })
    }
}

#[derive(Deserialize)]
pub(crate) struct Status<'a> {
    /// The offset of the text that the board needs next.
    pub(crate) next: u32,
    /// From the last poll.
    pub(crate) barrier: u8,
    pub(crate) state: State,
    pub(crate) offset: u16,
    pub(crate) output: &'a [u8],
}

#[derive(Clone, Copy, PartialEq, Eq, Deserialize)]
pub(crate) enum State {
    Ready,
    /// A text frame was dropped: one before it was lost, or there was no room.
    Dropped,
    /// It is solving, and has dropped any text that came meanwhile.
    Busy,
}

/// The board's output is a stream of these.
#[derive(Clone, Copy, Deserialize)]
pub(crate) enum Record<'a> {
    /// Always first. In version 2, [`Abilities`] follow.
    Welcome {
        version: u8,
        window: u8,
        workspace: u32,
        stopwatch_hz: u32,
        board: &'a str,
        firmware: &'a str,
    },
    /// About the answer that follows.
    Stats { workspace: u32, peak_stack: u32, ticks: u64 },
    /// The case took up so many more bytes and line ends of the text.
    Answer { code: u16, bytes: u32, lines: u32 },
    /// Last, if a case gets no answer.
    Refused { refusal: Refusal, reason: &'a str },
    /// Last, otherwise.
    End,
    /// The next place on the route of the answer that follows, from the last one or the origin.
    Waypoint { dx: i32, dy: i32 },
}

/// The rest of a Welcome in version 2.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Abilities {
    /// 0 if the board keeps its speed.
    pub(crate) max_baud: u32,
    /// Whether it has each of [`Problem::ALL`].
    pub(crate) problems: [bool; 3],
    pub(crate) build_id: Option<u32>,
}

/// What the host asks of the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Request {
    /// The problem that the text holds. With none, the board only reports on itself.
    pub problem: Option<Problem>,
    /// Send the board's logs.
    pub logs: bool,
    /// Measure each case.
    pub stats: bool,
    /// Hold off the receive interrupt while measuring, which makes counts repeatable. A real UART
    /// loses bytes meanwhile, so this is for emulators.
    pub undisturbed: bool,
}

/// Why the board gave a case no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Refusal {
    /// An [`InputError`](crate::text::InputError), or a faulty packed case.
    Input,
    /// A [`SolveError`](crate::SolveError), or the firmware lacks the problem or routes.
    Unsolved,
}

/// 0 for a lost case; otherwise 1 more than the time, or 1 for a lucky walk.
pub(crate) fn answer_code(answer: Answer) -> u16 {
    match answer {
        Answer::Minefield(verdict) => (verdict == Verdict::Lucky).into(),
        Answer::Meteor(time) | Answer::Escape(time) => time.map_or(0, |time| time.0 as u16 + 1),
    }
}

pub(super) fn answer_from_code(problem: Problem, code: u16) -> Answer {
    let time = code.checked_sub(1).map(|time| Seconds(time.into()));
    match problem {
        Problem::Minefield => Answer::Minefield(time.map_or(Verdict::Boom, |_| Verdict::Lucky)),
        Problem::Meteor => Answer::Meteor(time),
        Problem::Escape => Answer::Escape(time),
    }
}
