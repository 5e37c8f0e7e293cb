//! The one request loop: who has the port, and what the driver must do next.

use super::cases::Cases;
use super::console::{self, Console, Outcome};
use super::platform::{self, Platform};
use super::port::{Decoded, Need, Port, Step, Takeover};
use super::session::Session;
use crate::link::command::Command;
use crate::log::log;
use crate::{Bytes, Problem, ProblemSet, Steps, Word};

enum Mode {
    Starting,
    Console(Console),
    /// Input is dropped up to the next command or session.
    Discarding,
    /// The takeover waits until the console's last words have been sent.
    Switching(Takeover),
    Session(Session),
}

/// A state machine that does no input or output, so that blocking and async drivers can share it.
pub(super) struct RequestLoop<P, const CONSOLE: bool> {
    pub(super) port: Port<CONSOLE>,
    cases: Cases<P>,
    mode: Mode,
    /// The console's choice, which outlasts its errors.
    problem: Option<Problem>,
}

impl<P: ProblemSet, const CONSOLE: bool> RequestLoop<P, CONSOLE> {
    /// Inlined, the copies that it makes would stay on the stack for good.
    #[inline(never)]
    pub(super) fn new(steps_per_pause: Steps) -> Self {
        let cases = Cases::new(steps_per_pause);
        Self { port: Port::new(), cases, mode: Mode::Starting, problem: None }
    }

    /// Works until it needs something of the driver.
    pub(super) fn run<B: Platform>(&mut self, board: &mut B, buffer: &mut [Word]) -> Need {
        let mut step = Ok(());
        loop {
            if CONSOLE && !matches!(self.mode, Mode::Session(_)) {
                self.port.pass_on_text();
            }
            if self.port.has_outgoing() {
                return Need::Send;
            }
            if B::MAX_BAUD > 0 {
                self.port.speed.update(board);
            }
            if let Err(need) = step {
                return need;
            }
            if self.port.take_pause() || self.cases.take_pause() {
                return Need::Pause;
            }
            step = self.step(board, buffer);
        }
    }

    fn step<B: Platform>(&mut self, board: &mut B, buffer: &mut [Word]) -> Step {
        let Self { port, cases, mode, .. } = self;
        let workspace = Bytes(size_of_val(buffer));
        match mode {
            Mode::Starting => {
                // Tools look for this text in the image, so it must be there in one piece.
                core::hint::black_box(super::SIGNATURE);
                let name = platform::name::<B>();
                log!(
                    info,
                    "{=str} is ready, with a workspace of {=usize} bytes",
                    name,
                    workspace.0
                );
                self.open_console();
            }
            Mode::Console(console) if CONSOLE => match console.step(port, cases, board, buffer)? {
                Outcome::GoesOn => {}
                Outcome::Abandoned => self.open_console(),
                Outcome::Failed => {
                    port.await_frame();
                    *mode = Mode::Discarding;
                }
                Outcome::Takeover(takeover) => *mode = Mode::Switching(takeover),
            },
            Mode::Console(_) | Mode::Discarding => {
                if let Decoded::Takeover(takeover) = port.decode_byte(None)? {
                    *mode = Mode::Switching(takeover);
                }
            }
            Mode::Session(session) => {
                if let Some(takeover) = session.step(port, cases, board, buffer)? {
                    port.outbox.clear();
                    *mode = Mode::Switching(takeover);
                }
            }
            &mut Mode::Switching(takeover) => self.switch(takeover, board, workspace)?,
        }
        Ok(())
    }

    /// Inlined, its locals would stay on the stack during a solve, and raise the pinned peak.
    #[inline(never)]
    fn switch<B: Platform>(&mut self, takeover: Takeover, board: &mut B, workspace: Bytes) -> Step {
        let outbox = &mut self.port.outbox;
        match takeover {
            Takeover::Closed => return Err(Need::Stop),
            Takeover::Session(id, hello) => {
                let session = Session::open(id, hello, outbox, &mut self.cases, board, workspace);
                (self.mode, self.problem) = (Mode::Session(session), None);
                return Ok(());
            }
            Takeover::Command(_) if !CONSOLE => {}
            Takeover::Command(Command::Solve(problem)) => self.problem = Some(problem),
            Takeover::Command(Command::Help) => console::help(outbox),
            Takeover::Command(Command::Info) => {
                console::info::<P>(outbox, platform::name::<B>(), workspace);
            }
        }
        self.open_console();
        Ok(())
    }

    fn open_console(&mut self) {
        self.mode = match CONSOLE {
            true => Mode::Console(Console::open(self.problem, &mut self.cases)),
            false => Mode::Discarding,
        };
        // A problem that is left out is refused once, and not after every later command.
        self.problem.take_if(|problem| !P::contains(*problem));
    }
}
