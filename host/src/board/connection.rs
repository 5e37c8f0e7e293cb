//! Driving the link's client in real time.

use std::hash::{BuildHasher, RandomState};
use std::io;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use sidestep_core::link::{BoardInfo, Client, Event, LinkError, Options, Refusal, Request, Stats};
use sidestep_core::{Answer, Bytes, Problem};

use super::device::Device;
use super::emulator::{Emulator, Runner};
use super::feed::Feed;
use super::image::{Build, Image};
use super::line::Line;
use super::logs::Logs;
use super::wire::{Pieces, Wire};
use crate::failure::{Exit, Failure, Outcome};
use crate::input::Input;
use crate::output;
use crate::route::Route;
use crate::terminal::printable;

/// The longest sleep between looks at the input and the client's timers.
const TICK: Duration = Duration::from_millis(5);

/// What to have the board measure for each case.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Measure {
    Nothing,
    Stack,
    /// The time too, and in QEMU the instructions.
    Everything,
}

/// A board's measurements of one case.
#[derive(Clone, Copy)]
pub(crate) struct Measured {
    pub(crate) workspace: Bytes,
    pub(crate) peak_stack: Bytes,
    pub(crate) time: Option<Duration>,
    pub(crate) instructions: Option<u64>,
    /// The speed at which the answer came, if the line has one.
    pub(crate) baud: Option<u32>,
}

/// How cases travel, where the board lets us choose.
#[derive(Clone, Copy)]
pub(crate) struct Transfer {
    pub(crate) as_text: bool,
    pub(crate) max_baud: u32,
}

impl Default for Transfer {
    fn default() -> Self {
        Self { as_text: false, max_baud: u32::MAX }
    }
}

/// What a board says of one case.
pub(crate) struct Reply {
    pub(crate) case: u64,
    pub(crate) answer: Answer,
    pub(crate) measured: Option<Measured>,
    /// `None` for a lost case, or if no route was asked for.
    pub(crate) route: Option<Route>,
}

/// An open line to a board. Each use of it is a session of its own.
pub(crate) struct Connection {
    /// What messages call the board.
    name: String,
    wire: Wire<Device>,
    /// The starting speed.
    baud: u32,
    /// The speed at which the board was last heard.
    baud_reached: Option<u32>,
    /// The time allowed for the board's first answer, and how much of it opening the line took.
    wait: Duration,
    opening_time: Duration,
    pub(crate) transfer: Transfer,
    /// What the board is said to run.
    image: Option<Image>,
    logs: Option<Logs>,
    measure: Measure,
    info: Option<BoardInfo>,
}

impl Connection {
    /// `port` is the path of a serial port, or `socket://HOST:PORT`.
    pub(crate) fn to_port(
        port: &str,
        line: &Line,
        image: Option<Image>,
        measure: Measure,
    ) -> Outcome<Self> {
        let started = Instant::now();
        let connection = Self::new(port.into(), Device::open(port, line)?, line, image, measure);
        Ok(Self { opening_time: started.elapsed(), ..connection })
    }

    pub(crate) fn to_emulator(
        image: Image,
        runner: Option<&Runner>,
        line: &Line,
        measure: Measure,
    ) -> Outcome<Self> {
        let (emulator, pieces) = Emulator::start(&image, runner, measure == Measure::Everything)?;
        let place = if runner.is_some() { "the emulator" } else { "QEMU" };
        let name = format!("{} in {place}", image.path.display());
        Ok(Self::new(name, (Device::Emulator(emulator), pieces), line, Some(image), measure))
    }

    fn new(
        name: String,
        (device, pieces): (Device, Pieces),
        line: &Line,
        image: Option<Image>,
        measure: Measure,
    ) -> Self {
        Self {
            name,
            wire: Wire::new(device, pieces),
            baud: line.baud,
            baud_reached: None,
            wait: line.wait(),
            opening_time: Duration::ZERO,
            transfer: Transfer::default(),
            image,
            logs: None,
            measure,
            info: None,
        }
    }

    pub(super) fn with_logs(self, logs: Option<Logs>) -> Self {
        Self { logs, ..self }
    }

    pub(crate) fn info(&mut self) -> Outcome<BoardInfo> {
        self.session(None, false, no_input(), |_| Ok(()))?;
        self.info.clone().ok_or_else(|| self.failure(&LinkError::Protocol))
    }

    /// The speed that a solve would reach with the board that gave `info`, if the line has one.
    pub(crate) fn try_speed(&mut self, info: &BoardInfo) -> Outcome<Option<u32>> {
        // Only a session with a problem changes speed.
        let problem = Problem::ALL.into_iter().find(|&problem| info.solves(problem));
        if self.wire.device.has_baud() && info.max_baud > self.baud {
            match self.session(problem, false, no_input(), |_| Ok(())) {
                Err(failure) if failure.exit() == Exit::Device => return Err(failure),
                // Meteor refuses an empty input, but only once the speed is settled.
                _ => {}
            }
        }
        Ok(self.baud_reached)
    }

    /// Has the board solve each case, and passes on its reply.
    pub(crate) fn solve(
        &mut self,
        problem: Problem,
        routes: bool,
        input: Input,
        on_reply: impl FnMut(Reply) -> Outcome,
    ) -> Outcome {
        self.session(Some(problem), routes, input, on_reply)
    }

    fn client(&self, problem: Option<Problem>, routes: bool) -> Client {
        let (mut request, mut options) = (Request::default(), Options::default());
        (request.problem, request.logs) = (problem, self.logs.is_some());
        (request.stats, request.undisturbed) =
            (self.measure != Measure::Nothing, self.counts_instructions());
        (options.packed, options.routes) = (!self.transfer.as_text, routes);
        if self.wire.device.has_baud() {
            options.max_baud = self.transfer.max_baud;
        }
        let session = RandomState::new().hash_one(()) as u32;
        let client = Client::with_options(request, options, session, self.baud);
        match self.info {
            None => client.with_first_wait(self.wait.saturating_sub(self.opening_time)),
            Some(_) => client,
        }
    }

    fn session(
        &mut self,
        problem: Option<Problem>,
        routes: bool,
        input: Input,
        mut on_reply: impl FnMut(Reply) -> Outcome,
    ) -> Outcome {
        let (name, bar) = (input.name.clone(), progress_bar(input.len));
        let (mut client, mut feed) = (self.client(problem, routes), Feed::new(input));
        let (started, mut case, mut waypoints) = (Instant::now(), 1, Vec::new());
        loop {
            let text = feed.text_for(&client).map_err(|error| name.bad_input(error))?;
            let event = client.poll(&mut self.wire, text, started.elapsed());
            self.baud_reached = client.baud_reached().filter(|_| self.wire.device.has_baud());
            match event.map_err(|error| self.failure(&error))? {
                Some(Event::Connected(info)) => {
                    feed.start(problem.filter(|_| info.link_version > 1 && !self.transfer.as_text));
                    waypoints.clear();
                    bar.suspend(|| self.connected(info))?;
                }
                Some(Event::Speed(baud)) => self.wire.device.set_baud(baud),
                Some(Event::Waypoint(waypoint)) => waypoints.push(waypoint),
                Some(Event::Answer(answer, stats)) => {
                    let measured = stats.map(|stats| self.measured(stats));
                    let route = Route::through(&std::mem::take(&mut waypoints));
                    bar.suspend(|| on_reply(Reply { case, answer, measured, route }))?;
                    case += 1;
                }
                Some(Event::Log(bytes)) => bar.suspend(|| self.log(&bytes)),
                Some(Event::Refused(Refusal::Input, reason)) => return Err(name.bad_input(reason)),
                Some(Event::Refused(_, reason)) => return Err(name.unsolved(case, reason)),
                Some(Event::Finished) => {
                    return feed.finish().map_err(|error| name.bad_input(error));
                }
                _ => {
                    let position = feed.position_in_input(client.delivered());
                    if position != bar.position() {
                        bar.set_position(position);
                    }
                    self.wire.wait(TICK);
                }
            }
        }
    }

    /// Holds the board to its image, before any log is decoded or case measured.
    fn connected(&mut self, info: BoardInfo) -> Outcome {
        if let Some(image) = &self.image
            && image.confirm(&info)? == Build::Unconfirmed
            && !matches!(self.wire.device, Device::Emulator(_))
            && self.info.is_none()
        {
            output::aside(format_args!(
                "warning: the board does not name its build, so it may not be running {}",
                printable(&image.path.to_string_lossy())
            ));
        }
        self.info = Some(info);
        self.log(&[]);
        Ok(())
    }

    /// A board's first logs come ahead of its welcome, and wait for it.
    fn log(&mut self, bytes: &[u8]) {
        if let Some(logs) = &mut self.logs {
            logs.receive(bytes);
            if self.info.is_some() {
                logs.take_lines().into_iter().for_each(output::aside);
            }
        }
    }

    fn counts_instructions(&self) -> bool {
        matches!(self.wire.device, Device::Emulator(Emulator { machine: Some(_), .. }))
            && self.measure == Measure::Everything
    }

    fn measured(&self, Stats { workspace, peak_stack, ticks, .. }: Stats) -> Measured {
        let hz = match &self.wire.device {
            Device::Emulator(Emulator { machine: Some(machine), .. }) => {
                machine.emulated_stopwatch_hz
            }
            _ => self.info.as_ref().map_or(0, |info| info.stopwatch_hz),
        };
        let nanoseconds =
            (u128::from(ticks) * 1_000_000_000).checked_div(hz.into()).map(|n| n as u64);
        let instructions = nanoseconds.filter(|_| self.counts_instructions());
        Measured {
            workspace,
            peak_stack,
            time: nanoseconds.map(Duration::from_nanos),
            instructions,
            baud: self.baud_reached,
        }
    }

    fn failure(&mut self, error: &LinkError<io::Error>) -> Failure {
        let mut cause = error.to_string();
        let mut may_be_starting = matches!(error, LinkError::NoAnswer) && self.info.is_none();
        let mut hint = match (&mut self.wire.device, error) {
            (_, LinkError::Version(_) | LinkError::Protocol) => {
                "flash firmware of the same version as this program".into()
            }
            (Device::Emulator(emulator), _) => {
                let ending = emulator.stop();
                cause = ending.explain(&cause);
                may_be_starting &= ending.was_running();
                ending.hint().into()
            }
            (Device::Port(_), LinkError::NoAnswer) => format!(
                "is Sidestep's firmware flashed and set to {} baud, with TX and RX crossed, and is no other program reading the port? `sidestep ports` lists other ports",
                self.baud
            ),
            (Device::Port(_), _) => {
                "check the board's cable and power, and that no other program has the port open"
                    .into()
            }
            (Device::Socket(_), LinkError::NoAnswer) => {
                "does the server pass raw bytes, not telnet, at the board's speed, and has it no other client?".into()
            }
            (Device::Socket(_), LinkError::Closed | LinkError::Port(_)) => {
                cause = match error {
                    LinkError::Port(error) if !is_hang_up(error) => cause,
                    _ => "the server closed the connection".into(),
                };
                "check that the server still runs, can open the board's port, and has no other client".into()
            }
            (Device::Socket(_), _) => "check the network, and the board's cable and power".into(),
        };
        if may_be_starting {
            let wait = humantime::format_duration(self.wait);
            hint =
                format!("if it needs more than {wait} to start, give --wait TIME; if not, {hint}");
        }
        Exit::Device.because(format_args!("{}: {cause}", self.name)).with_hint(hint)
    }
}

fn no_input() -> Input {
    Input::new("", io::empty(), Some(0))
}

/// A peer that closes with bytes unread resets the connection, and each system words that its way.
fn is_hang_up(error: &io::Error) -> bool {
    use io::ErrorKind::{BrokenPipe, ConnectionAborted, ConnectionReset};
    matches!(error.kind(), BrokenPipe | ConnectionAborted | ConnectionReset)
}

/// It draws only where standard error is a terminal.
fn progress_bar(len: Option<u64>) -> ProgressBar {
    let (bar, template) = match len {
        Some(len) => (ProgressBar::new(len), "{wide_bar} {bytes}/{total_bytes}, {eta} left"),
        None => (ProgressBar::no_length(), "{spinner} {bytes} sent"),
    };
    let style =
        ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}
