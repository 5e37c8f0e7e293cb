//! A program or a person at the host's end of the line.

use std::convert::Infallible;
use std::time::Duration;

use embedded_io::{ErrorType, Read, ReadReady, Write};
use sidestep_core::Problem;
use sidestep_core::link::{
    BoardInfo, Client, Event, LinkError, Options, Request, Stats, Text, Waypoint,
};

use super::Wire;
use crate::inputs::{END, answer_line, pack, refusal};

/// One run of a program that uses the link, and what it saw. Times count from its start.
#[derive(Default)]
pub(crate) struct Host {
    pub(crate) request: Request,
    /// With these, it speaks version 2.
    pub(crate) options: Option<Options>,
    /// The most that its adapter can be set to.
    pub(crate) ceiling: Option<u32>,
    /// It does not run during these times.
    pub(crate) pauses: Vec<std::ops::Range<Duration>>,
    pub(crate) first_wait: Option<Duration>,
    pub(crate) session: u32,
    pub(crate) text: Vec<u8>,
    /// The text becomes available in pieces of this length, one in each such time.
    pub(crate) pace: Option<(usize, Duration)>,
    pub(crate) killed_at: Option<Duration>,
    pub(crate) killed_after_bytes: Option<usize>,

    /// As [`crate::inputs::local`] gives them.
    pub(crate) lines: Vec<String>,
    pub(crate) error: Option<LinkError<Infallible>>,
    pub(crate) connections: Vec<BoardInfo>,
    pub(crate) stats: Vec<Stats>,
    pub(crate) logs: Vec<u8>,
    pub(crate) sent: Vec<u8>,
    pub(crate) elapsed: Duration,
    /// Each speed that it was told to change to.
    pub(crate) speeds: Vec<u32>,
    client: Option<(Client, Duration)>,
    /// The packed cases, and the line that follows their answers.
    packed: Option<(Vec<u8>, String)>,
    route: Vec<Waypoint>,
}

impl Host {
    pub(crate) fn new(session: u32, problem: Problem, text: impl Into<Vec<u8>>) -> Self {
        let mut host = Self { session, text: text.into(), ..Self::default() };
        host.request.problem = Some(problem);
        host
    }

    /// It packs its cases and raises the speed, as `sidestep` does.
    pub(crate) fn upgraded(mut self) -> Self {
        let options = self.options.insert(Options::default());
        (options.packed, options.max_baud) = (true, u32::MAX);
        self
    }

    pub(crate) fn baud_reached(&self) -> Option<u32> {
        self.client.as_ref()?.0.baud_reached()
    }

    /// Does all that is due, and says whether the run goes on.
    pub(crate) fn step(&mut self, now: Duration, out: &mut Wire, back: &mut Wire) -> bool {
        let (client, start) = self.client.get_or_insert_with(|| {
            let client = match self.options {
                Some(options) => {
                    Client::with_options(self.request, options, self.session, out.baud)
                }
                None => Client::new(self.request, self.session, out.baud),
            };
            let client = match self.first_wait {
                Some(wait) => client.with_first_wait(wait),
                None => client,
            };
            let is_packed = self.options.is_some_and(|options| options.packed);
            self.packed =
                self.request.problem.filter(|_| is_packed).map(|problem| pack(problem, &self.text));
            (client, now)
        });
        self.elapsed = now - *start;
        if self.pauses.iter().any(|pause| pause.contains(&self.elapsed)) {
            return true;
        }
        let (input, end) =
            self.packed.as_ref().map_or((&self.text, END), |(bytes, end)| (bytes, end));
        let len = self.pace.map_or(usize::MAX, |(len, time)| {
            len * (1 + self.elapsed.div_duration_f64(time) as usize)
        });
        let limit = self.killed_after_bytes.unwrap_or(usize::MAX);
        while self.sent.len() < limit && self.killed_at.is_none_or(|time| self.elapsed < time) {
            // It keeps no more text than it must to survive a reset.
            let start = client.answered();
            let bytes = &input[start as usize..len.min(input.len())];
            let text = Text { start, bytes, is_paused: true, is_complete: len > input.len() };
            let mut port = Port { now, out, back, sent: &mut self.sent, limit };
            match client.poll(&mut port, text, now) {
                Ok(None) => return true,
                Ok(Some(Event::Connected(info))) => {
                    self.connections.push(info);
                    self.route.clear();
                }
                Ok(Some(Event::Speed(baud))) => {
                    self.speeds.push(baud);
                    let baud = baud.min(self.ceiling.unwrap_or(baud));
                    (out.baud, back.receiver_baud) = (baud, baud);
                }
                Ok(Some(Event::Waypoint(waypoint))) => self.route.push(waypoint),
                Ok(Some(Event::Log(log))) => self.logs.extend(log),
                Ok(Some(Event::Answer(answer, stats))) => {
                    self.lines.push(answer_line(answer, &std::mem::take(&mut self.route)));
                    self.stats.extend(stats);
                }
                Ok(Some(last)) => {
                    self.lines.push(match last {
                        Event::Refused(kind, reason) => refusal(kind, reason),
                        _ => end.into(),
                    });
                    break;
                }
                Err(error) => {
                    self.error = Some(error);
                    break;
                }
            }
        }
        false
    }
}

/// Someone who pastes text into a terminal that obeys XON and XOFF, and watches for two seconds.
#[derive(Default)]
pub(crate) struct Terminal {
    pub(crate) untyped: Vec<u8>,
    pub(crate) shown: Vec<u8>,
    pub(crate) pauses: usize,
    pub(crate) ignores_xoff: bool,
    is_paused: bool,
    leaves_at: Option<Duration>,
}

impl Terminal {
    pub(crate) fn new(text: impl Into<Vec<u8>>) -> Self {
        Self { untyped: text.into(), ..Self::default() }
    }

    /// Like [`Host::step`].
    pub(crate) fn step(&mut self, now: Duration, out: &mut Wire, back: &mut Wire) -> bool {
        while let Some(byte) = back.take(now) {
            match byte {
                Some(0x11) => self.is_paused = false,
                Some(0x13) => (self.is_paused, self.pauses) = (!self.ignores_xoff, self.pauses + 1),
                _ => self.shown.extend(byte),
            }
        }
        if !self.is_paused {
            let len = super::STEP.div_duration_f64(out.byte_time()) as usize;
            out.send(now, self.untyped.drain(..len.min(self.untyped.len())).as_slice());
        }
        !self.untyped.is_empty() || now < *self.leaves_at.get_or_insert(now + super::SECOND * 2)
    }
}

struct Port<'p> {
    now: Duration,
    out: &'p mut Wire,
    back: &'p mut Wire,
    sent: &'p mut Vec<u8>,
    limit: usize,
}

impl ErrorType for Port<'_> {
    type Error = Infallible;
}

impl Read for Port<'_> {
    fn read(&mut self, into: &mut [u8]) -> Result<usize, Infallible> {
        // A host's driver gives a framing error as a zero.
        into[0] = self.back.take(self.now).expect("the client never waits").unwrap_or(0);
        Ok(1)
    }
}

impl ReadReady for Port<'_> {
    fn read_ready(&mut self) -> Result<bool, Infallible> {
        Ok(self.back.next_arrival() <= self.now)
    }
}

impl Write for Port<'_> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, Infallible> {
        let part = &bytes[..bytes.len().min(self.limit - self.sent.len())];
        self.sent.extend(part);
        self.out.send(self.now, part);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), Infallible> {
        Ok(())
    }
}
