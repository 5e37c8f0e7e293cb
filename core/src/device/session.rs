//! The board's end of the link.

use heapless::{String, Vec};

use super::FIRMWARE_VERSION;
use super::cases::{Cases, Failure, Source, Stage};
use super::outbox::Outbox;
use super::platform::{self, Platform};
use super::port::{Decoded, Port, Received, Step, Takeover};
use super::speed::Speed;
use crate::link::encode::{Encode, encode};
use crate::link::frame::MAX_FRAME;
use crate::link::message::{Abilities, OptionBits, TEXT_MASK, VERSION, answer_code};
use crate::link::message::{Body, Hello, MAX_REASON, MAX_RECORD, Record, SessionId, State, Status};
use crate::link::packed::Unpacker;
use crate::link::{MAX_PAYLOAD, Refusal, Request};
use crate::log::log;
use crate::text::Parser;
use crate::wording::Sink;
use crate::{Answer, Bytes, Problem, ProblemSet, Solution, Word};

/// Room left in the receive queue for polls and acknowledgements, behind a full window.
const CONTROL_ROOM: usize = 64;

/// The most output for one answer: a Stats and an Answer, with every varint at its longest. A
/// Waypoint is shorter.
const ANSWER_ROOM: usize = (1 + 5 + 5 + 10) + (1 + 3 + 5 + 5);

/// A solve looks at the link after this much work, counted from the last text. Looking drops the
/// queued text, so a short solve is better left alone.
const STEPS_PER_LOOK: u32 = 1 << 16;

/// How far the board has got with its reply to the host.
///
/// ```text
///        ┌─ a text is taken ───────► Owing ─┐
/// Quiet ─┼─ bytes come in a solve ─► Heard ─┼─► Logs ─► Status ─► Quiet
///        └─ a poll, or new output ──────────┘
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    /// No reply is due.
    Quiet,
    /// A text was taken, and the status that asks for the next is still to be sent.
    Owing,
    /// Bytes came during a solve. One status answers them, once all have been read.
    Heard,
    /// The logs go next, and then a status with this state.
    Logs(State),
    /// Statuses go until no output is unsent.
    Status(State),
}

/// One session. After its last record it goes on answering polls, until the next takeover.
pub(super) struct Session {
    id: SessionId,
    request: Request,
    /// As the Welcome gave it.
    max_baud: u32,
    text: Vec<u8, MAX_PAYLOAD, u8>,
    /// How much of `text` the parser has used up.
    used: usize,
    text_has_ended: bool,
    next: u32,
    barrier: u8,
    /// Changed only by [`Self::enter`].
    phase: Phase,
    /// The case in hand: its bytes so far, the line where it starts, and the stopwatch's ticks.
    case_bytes: u32,
    case_line: u32,
    ticks: u64,
    last_waypoint: [u32; 2],
}

/// The whole frames that a board's receive queue holds.
const fn frames_queued<B: Platform>() -> usize {
    B::RECEIVE_QUEUE.0.saturating_sub(CONTROL_ROOM) / MAX_FRAME
}

impl Session {
    pub(super) fn open<P: ProblemSet, B: Platform>(
        id: SessionId,
        Hello { version, request, resumed_line, options }: Hello,
        outbox: &mut Outbox,
        cases: &mut Cases<P>,
        board: &mut B,
        workspace: Bytes,
    ) -> Self {
        log!(info, "session for {}", request.problem);
        let version = version.clamp(1, VERSION);
        let welcome = Record::Welcome {
            version,
            window: frames_queued::<B>().clamp(1, 255) as u8,
            workspace: workspace.0 as u32,
            stopwatch_hz: board.stopwatch_hz(),
            board: platform::name::<B>(),
            firmware: FIRMWARE_VERSION,
        };
        record(outbox, &welcome);
        let (options, max_baud) = match version {
            1 => (OptionBits::default(), 0),
            _ => (options, Speed::max_baud(board)),
        };
        if version > 1 {
            let problems = Problem::ALL.map(P::contains);
            record(outbox, &Abilities { max_baud, problems, build_id: board.build_id() });
        }
        if let Some(problem) = request.problem {
            let source = match (options.packed, resumed_line) {
                (true, _) => Source::Packed(Unpacker::new(problem)),
                (false, 0) => Source::Text(Parser::new(problem)),
                (false, line) => Source::Text(Parser::resuming(problem, line)),
            };
            cases.start(problem, source, options.routes);
        } else {
            cases.stage = Stage::Ended;
        }
        Self {
            id,
            request,
            max_baud,
            text: Vec::new(),
            used: 0,
            text_has_ended: false,
            next: 0,
            barrier: 0,
            phase: Phase::Quiet,
            case_bytes: 0,
            case_line: resumed_line.max(1),
            ticks: 0,
            last_waypoint: [0; 2],
        }
    }

    /// Gives what has ended the session, if anything has.
    pub(super) fn step<P: ProblemSet, B: Platform, const CONSOLE: bool>(
        &mut self,
        port: &mut Port<CONSOLE>,
        cases: &mut Cases<P>,
        board: &mut B,
        buffer: &mut [Word],
    ) -> Step<Option<Takeover>> {
        // Without a queue, the next text would arrive during the work on this one, and be lost. So
        // there the status that asks for it waits until the board does.
        if frames_queued::<B>() > 0 && self.phase == Phase::Owing {
            self.enter(Phase::Logs(State::Ready));
        }
        if let Phase::Logs(state) | Phase::Status(state) = self.phase {
            self.report(state, port, board);
            return Ok(None);
        }
        let (has_text, room) = (self.used < self.text.len(), port.outbox.room());
        match &cases.stage {
            Stage::Reading if !has_text && !self.text_has_ended => {
                cases.pauses = 0;
                return self.wait(port, true);
            }
            Stage::Solving(_) if cases.has_solved_for(STEPS_PER_LOOK) => {
                return self.look(port, &mut cases.pauses);
            }
            Stage::Reading | Stage::Solving(_) => self.work(cases, board, buffer),
            &Stage::Answered(solution, _) if room >= ANSWER_ROOM => {
                if let Some(waypoint) = cases.next_waypoint(buffer) {
                    self.add_waypoint(waypoint, &mut port.outbox);
                } else {
                    self.answer(solution, cases.line(), &mut port.outbox, board);
                    cases.stage = Stage::Reading;
                }
            }
            Stage::Failed(failure) if room >= MAX_RECORD => {
                refuse(&mut port.outbox, failure);
                cases.stage = Stage::Idle;
            }
            Stage::Ended if room > 0 => {
                record(&mut port.outbox, &Record::End);
                cases.stage = Stage::Idle;
            }
            _ => return self.wait(port, false),
        }
        Ok(None)
    }

    /// Sends any new output, or else waits for one byte and acts on it.
    fn wait<const CONSOLE: bool>(
        &mut self,
        port: &mut Port<CONSOLE>,
        wants_text: bool,
    ) -> Step<Option<Takeover>> {
        if port.outbox.has_unsent() || self.phase == Phase::Owing {
            self.enter(Phase::Logs(State::Ready));
            return Ok(None);
        }
        self.receive(port, wants_text)
    }

    /// Takes a byte that came during a solve. Once none is left, one status answers them all, even
    /// if they made no frame: a bare UART holds only a few bytes of each.
    fn look<const CONSOLE: bool>(
        &mut self,
        port: &mut Port<CONSOLE>,
        pauses: &mut u32,
    ) -> Step<Option<Takeover>> {
        if port.peek()? != Received::Nothing {
            let takeover = self.receive(port, false);
            self.enter(Phase::Heard);
            return takeover;
        }
        if self.phase == Phase::Heard || port.outbox.has_unsent() {
            self.enter(Phase::Logs(State::Busy));
        }
        *pauses = 0;
        Ok(None)
    }

    /// Waits for one byte and acts on it.
    fn receive<const CONSOLE: bool>(
        &mut self,
        port: &mut Port<CONSOLE>,
        wants_text: bool,
    ) -> Step<Option<Takeover>> {
        match port.decode_byte(Some(self.id))? {
            Decoded::Nothing => {}
            Decoded::Takeover(takeover) => return Ok(Some(takeover)),
            Decoded::Message(Body::Text { offset, received, text }) => {
                let is_repeat = (offset.wrapping_sub(self.next) as i32) < 0;
                let is_taken = offset == self.next && wants_text && self.take_text(text);
                let state = if is_repeat { State::Ready } else { State::Dropped };
                self.enter(if is_taken { Phase::Owing } else { Phase::Logs(state) });
                port.outbox.release(received);
            }
            Decoded::Message(Body::Ack { received }) => port.outbox.release(received),
            Decoded::Message(Body::Speed { baud }) => {
                if self.max_baud > 0 && baud <= self.max_baud {
                    port.speed.request(baud);
                }
                if (1..=self.max_baud).contains(&baud) {
                    port.outgoing.frame(self.id, Body::Switching { baud });
                }
            }
            Decoded::Message(body) => {
                // A poll, or the hello again.
                if let Body::Poll { received, barrier } = body {
                    port.outbox.release(received);
                    self.barrier = barrier;
                }
                port.outbox.go_back();
                self.enter(Phase::Logs(State::Ready));
            }
        }
        Ok(None)
    }

    /// Says whether `text` fits.
    fn take_text(&mut self, text: &[u8]) -> bool {
        self.text.clear();
        self.used = 0;
        if self.text.extend_from_slice(text).is_err() {
            return false;
        }
        self.text.iter_mut().for_each(|byte| *byte ^= TEXT_MASK);
        self.next = self.next.wrapping_add(text.len().max(1) as u32);
        self.text_has_ended = text.is_empty();
        true
    }

    fn enter(&mut self, phase: Phase) {
        self.phase = match phase {
            Phase::Logs(state) if !self.request.logs => Phase::Status(state),
            phase => phase,
        };
    }

    /// Sends one frame of the reply.
    ///
    /// Inlined, its locals would stay on the stack during a solve, and raise the pinned peak.
    #[inline(never)]
    fn report<const CONSOLE: bool>(
        &mut self,
        state: State,
        port: &mut Port<CONSOLE>,
        board: &mut impl Platform,
    ) {
        if let Phase::Logs(_) = self.phase {
            let log = board.take_log();
            if !log.is_empty() {
                port.outgoing.frame(self.id, Body::Log(&log));
            }
            return self.enter(Phase::Status(state));
        }
        let (offset, output) = port.outbox.next_frame();
        let Self { next, barrier, .. } = *self;
        let status = Status { next, barrier, state, offset, output: &output };
        port.outgoing.frame(self.id, Body::Status(status));
        self.enter(if port.outbox.has_unsent() { Phase::Status(state) } else { Phase::Quiet });
    }

    /// A piece of reading or solving, which is all that the stopwatch times.
    fn work<P: ProblemSet>(
        &mut self,
        cases: &mut Cases<P>,
        board: &mut impl Platform,
        buffer: &mut [Word],
    ) {
        if self.request.stats {
            board.start_stopwatch(self.request.undisturbed);
        }
        let used = cases.work(self.text.get(self.used..).unwrap_or_default(), buffer);
        if self.request.stats {
            self.ticks += u64::from(board.stop_stopwatch());
        }
        self.used += used;
        self.case_bytes = self.case_bytes.wrapping_add(used as u32);
    }

    fn add_waypoint(&mut self, [x, y]: [u32; 2], outbox: &mut Outbox) {
        let [last_x, last_y] = core::mem::replace(&mut self.last_waypoint, [x, y]);
        let (dx, dy) = (x.wrapping_sub(last_x) as i32, y.wrapping_sub(last_y) as i32);
        record(outbox, &Record::Waypoint { dx, dy });
    }

    fn answer(
        &mut self,
        Solution { answer, workspace, .. }: Solution<Answer>,
        last_line: u32,
        outbox: &mut Outbox,
        board: &mut impl Platform,
    ) {
        log!(info, "answer {} in {=usize} bytes", answer, workspace.0);
        let ticks = core::mem::take(&mut self.ticks);
        self.last_waypoint = [0; 2];
        if self.request.stats {
            let (workspace, peak_stack) = (workspace.0 as u32, board.peak_stack().0 as u32);
            record(outbox, &Record::Stats { workspace, peak_stack, ticks });
        }
        let bytes = core::mem::take(&mut self.case_bytes);
        let lines = last_line.saturating_sub(core::mem::replace(&mut self.case_line, last_line));
        record(outbox, &Record::Answer { code: answer_code(answer), bytes, lines });
    }
}

fn record(outbox: &mut Outbox, record: &impl Encode) {
    let mut bytes = [0; MAX_RECORD];
    let len = encode(record, &mut bytes).unwrap_or(0);
    outbox.extend(bytes.get(..len).unwrap_or_default());
}

/// Inlined, its locals would stay on the stack during a solve, and raise the pinned peak.
#[inline(never)]
fn refuse(outbox: &mut Outbox, failure: &Failure) {
    let refusal = match failure {
        Failure::Input(_) | Failure::Packing(_) => Refusal::Input,
        Failure::Unsolved(_) | Failure::LeftOut(_) => Refusal::Unsolved,
    };
    log!(warn, "refused: {}", refusal);
    let mut reason = String::<MAX_REASON>::new();
    // Every message fits.
    reason.put(failure);
    record(outbox, &Record::Refused { refusal, reason: &reason });
}
