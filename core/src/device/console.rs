//! The console: commands and cases from any terminal, and a line back for each.

use super::cases::{Cases, Source, Stage};
use super::outbox::Outbox;
use super::platform::Platform;
use super::port::{Port, Received, Step, Takeover};
use super::{FIRMWARE_VERSION, SIGNATURE};
use crate::link::command::{CTRL_C, Command, Typed};
use crate::link::frame::DELIMITER;
use crate::text::Parser;
use crate::{Bytes, Capacity, Problem, ProblemSet, Word};

const XON: u8 = 0x11;
const XOFF: u8 = 0x13;

const HELP: &str = "\
minefield, meteor, escape: pick a problem, then send cases in the judge's format\r
info: show the board, version and capacity\r
help: show this\r
Ctrl-C abandons a case. After an error, input is dropped up to the next command.";

const DAMAGE: &str =
    "error: bytes were lost or damaged (overrun or framing error); is XON/XOFF on?\r\n";

pub(super) fn help(outbox: &mut Outbox) {
    outbox.extend_with_texts(&[SIGNATURE, "\r\n", HELP, "\r\n"]);
}

pub(super) fn info<P: ProblemSet>(outbox: &mut Outbox, board: &str, workspace: Bytes) {
    outbox.extend_with_texts(&["board: ", board, "\r\nversion: ", FIRMWARE_VERSION]);
    outbox.extend(b"\r\nworkspace: ");
    outbox.say(workspace);
    for problem in Problem::ALL {
        outbox.extend_with_texts(&[problem.name(), ": "]);
        if P::contains(problem) {
            outbox.say(Capacity::of(problem, workspace));
        } else {
            outbox.extend(b"left out\r\n");
        }
    }
}

/// What a step of the console came to.
pub(super) enum Outcome {
    GoesOn,
    /// Ctrl-C.
    Abandoned,
    /// What follows cannot be trusted.
    Failed,
    Takeover(Takeover),
}

/// The console, from one command to the next command or error.
pub(super) struct Console {
    has_problem: bool,
    /// How much of the port's line is still to be read, at its end.
    unread: usize,
    /// A command comes only after a whole line, so it ends the text cleanly. It is obeyed once the
    /// parser has seen that end.
    command: Option<Command>,
    /// XOFF has been sent.
    is_holding: bool,
}

impl Console {
    pub(super) fn open<P: ProblemSet>(problem: Option<Problem>, cases: &mut Cases<P>) -> Self {
        match problem {
            Some(problem) => cases.start(problem, Source::Text(Parser::endless(problem)), false),
            None => cases.stage = Stage::Idle,
        }
        Self { has_problem: problem.is_some(), unread: 0, command: None, is_holding: false }
    }

    pub(super) fn step<P: ProblemSet, B: Platform, const CONSOLE: bool>(
        &mut self,
        port: &mut Port<CONSOLE>,
        cases: &mut Cases<P>,
        board: &mut B,
        buffer: &mut [Word],
    ) -> Step<Outcome> {
        let has_text = self.unread > 0 || self.command.is_some();
        let outcome = match &cases.stage {
            Stage::Reading | Stage::Idle if !has_text => {
                self.throttle(&mut port.outbox, board);
                self.take_byte(port)?
            }
            Stage::Solving(_) if cases.pauses > 0 => {
                self.throttle(&mut port.outbox, board);
                if is_for_the_solve(port.peek()?, port) {
                    self.take_byte(port)?
                } else {
                    cases.pauses = 0;
                    Outcome::GoesOn
                }
            }
            Stage::Reading | Stage::Solving(_) => {
                let line = port.line.text();
                let text = line.get(line.len().saturating_sub(self.unread)..).unwrap_or_default();
                self.unread -= cases.work(text, buffer);
                Outcome::GoesOn
            }
            Stage::Answered(solution, _) => {
                port.outbox.say(solution.answer);
                cases.stage = Stage::Reading;
                Outcome::GoesOn
            }
            Stage::Failed(failure) => {
                port.outbox.extend(b"error: ");
                port.outbox.say(failure);
                self.ending()
            }
            Stage::Idle if self.command.is_none() => self.refuse_unless_blank(port),
            Stage::Ended | Stage::Idle => self.ending(),
        };
        if !matches!(outcome, Outcome::GoesOn) {
            self.hold(&mut port.outbox, false);
        }
        Ok(outcome)
    }

    fn ending(&self) -> Outcome {
        self.command.map(Takeover::Command).map_or(Outcome::Failed, Outcome::Takeover)
    }

    /// Deals with a line that came before any problem was chosen.
    fn refuse_unless_blank<const CONSOLE: bool>(&mut self, port: &mut Port<CONSOLE>) -> Outcome {
        self.unread = 0;
        if port.line.text().trim_ascii().is_empty() {
            return Outcome::GoesOn;
        }
        port.outbox.extend(b"error: unknown command; try `help`\r\n");
        Outcome::Failed
    }

    /// Asks the terminal to pause early, since adapters send a good deal more before they do.
    fn throttle<B: Platform>(&mut self, outbox: &mut Outbox, board: &mut B) {
        let backlog = board.backlog().0;
        self.hold(outbox, backlog > if self.is_holding { 0 } else { B::RECEIVE_QUEUE.0 / 4 });
    }

    fn hold(&mut self, outbox: &mut Outbox, hold: bool) {
        if core::mem::replace(&mut self.is_holding, hold) != hold {
            outbox.extend(&[if hold { XOFF } else { XON }]);
        }
    }

    fn take_byte<const CONSOLE: bool>(&mut self, port: &mut Port<CONSOLE>) -> Step<Outcome> {
        let received = port.receive()?;
        let outcome = match received {
            Received::Byte(XON | XOFF) | Received::Nothing => return Ok(Outcome::GoesOn),
            Received::Byte(CTRL_C) => Outcome::Abandoned,
            // The start of a link's frame, or a break on the line.
            Received::Byte(DELIMITER) => {
                if self.has_problem {
                    port.outbox.extend(b"error: a NUL byte is no part of a case\r\n");
                }
                Outcome::Failed
            }
            Received::Damage => {
                port.outbox.extend(DAMAGE.as_bytes());
                Outcome::Failed
            }
            Received::Closed => Outcome::Takeover(Takeover::Closed),
            Received::Byte(byte) => {
                match port.line.push(byte) {
                    Some(Typed::Command(command)) => self.command = Some(command),
                    Some(Typed::Text) => self.unread = port.line.text().len(),
                    None => {}
                }
                return Ok(Outcome::GoesOn);
            }
        };
        port.line.discard(received == Received::Byte(DELIMITER));
        Ok(outcome)
    }
}

/// Ctrl-C or a host's frame cancels a solve only if it is next, but for bytes that mean nothing.
/// Further on, it follows a later case.
fn is_for_the_solve<const CONSOLE: bool>(next: Received, port: &Port<CONSOLE>) -> bool {
    let Received::Byte(byte) = next else { return false };
    matches!(byte, CTRL_C | DELIMITER | XON | XOFF) || port.line.would_drop(byte)
}
