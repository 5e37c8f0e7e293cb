//! The host's end of the link.

use core::fmt;
use core::ops::Range;
use core::time::Duration;

use embedded_io::{Read, ReadReady, Write};
use heapless::Vec;

use super::command::spells_a_command;
use super::frame::{self, Deframer, Frame, MAX_FRAME};
use super::message::{Body, Hello, MAX_PAYLOAD, Message, OptionBits, Refusal, Request};
use super::message::{TEXT_MASK, VERSION};
use super::output::News;
use super::session::{Millis, Progress, Session};
use super::speed::Speed;
use super::{BoardInfo, Event, LinkError, Text};

/// How long the link may make no progress.
const PATIENCE: Millis = 6000;

/// The most that one gap between polls counts against [`PATIENCE`]. A longer one is the caller's
/// doing, as when its output blocks, and not the board's.
const MAX_GAP: Millis = 500;

/// Silence past this, and past the time for two frames, is taken as a loss.
const LATENCY: Millis = 80;

/// Resets with no answer in between, before giving up.
const MAX_RESETS: u8 = 8;

/// Output to receive before acknowledging it in a frame of its own.
const ACK_EVERY: u16 = 64;

const NO_ROUTES: &str = "the board speaks version 1 of the link, which has no routes";

/// What to ask of a board that speaks version 2.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Options {
    /// The input is [packed](super::pack_next_case) if the board speaks version 2, and the judge's
    /// text if not. So give none until [`Event::Connected`] has said which.
    pub packed: bool,
    /// Send each won case's route, as [`Event::Waypoint`]s. A version 1 board is refused.
    pub routes: bool,
    /// Raise the speed as far as this, if the board can, by way of [`Event::Speed`].
    pub max_baud: u32,
}

/// Sends one input to a board and receives its answers. It never waits: call [`Self::poll`] until
/// it gives [`Event::Finished`], [`Event::Refused`] or an error.
///
/// ```
/// use core::time::Duration;
/// use sidestep_core::embedded_io::{Read, ReadReady, Write};
/// use sidestep_core::link::{Client, Event, LinkError, Options, Request, Text};
/// use sidestep_core::Problem;
///
/// fn solve_on_board<P: Read + ReadReady + Write>(
///     port: &mut P,
///     random_session: u32,
///     mut now: impl FnMut() -> Duration,
/// ) -> Result<(), LinkError<P::Error>> {
///     let mut request = Request::default();
///     request.problem = Some(Problem::Escape);
///     let text = Text { bytes: b"2 2 0 4\n", is_complete: true, ..Text::default() };
///     let mut options = Options::default();
///     options.routes = true;
///     let mut client = Client::with_options(request, options, random_session, 115_200);
///     loop {
///         match client.poll(port, text, now())? {
///             Some(Event::Waypoint(place)) => println!("{place:?}"),
///             Some(Event::Answer(answer, _)) => println!("{answer}"),
///             Some(Event::Refused(_, reason)) => break println!("refused: {reason:?}"),
///             Some(Event::Finished) => break,
///             _ => {} // Other work can go here.
///         }
///     }
///     Ok(())
/// }
/// # use sidestep_core::embedded_io::ErrorType;
/// # struct Unplugged;
/// # impl ErrorType for Unplugged { type Error = core::convert::Infallible; }
/// # impl Read for Unplugged {
/// #     fn read(&mut self, _: &mut [u8]) -> Result<usize, Self::Error> { Ok(0) }
/// # }
/// # impl ReadReady for Unplugged {
/// #     fn read_ready(&mut self) -> Result<bool, Self::Error> { Ok(false) }
/// # }
/// # impl Write for Unplugged {
/// #     fn write(&mut self, bytes: &[u8]) -> Result<usize, Self::Error> { Ok(bytes.len()) }
/// #     fn flush(&mut self) -> Result<(), Self::Error> { Ok(()) }
/// # }
/// # let mut time = Duration::ZERO;
/// # let clock = || { time += Duration::from_millis(10); time };
///
/// // With no board on the port, it gives up after six seconds by the clock.
/// assert_eq!(solve_on_board(&mut Unplugged, 0x5eed, clock), Err(LinkError::NoAnswer));
/// ```
pub struct Client {
    request: Request,
    options: Options,
    /// The latest to offer, and from the first Welcome on, the one in use.
    version: u8,
    speed: Speed,
    /// An event that waits for the port to be back at its starting speed.
    last_event: Option<Event>,
    deframer: Deframer,
    session: Session,
    /// The position and line just after the last case answered.
    answered: (u64, u32),
    resets: u8,
    ever_connected: bool,
    last_poll: Option<Millis>,
    /// The time since the board last made progress.
    waited: Millis,
    /// What stands for [`PATIENCE`] until the board has answered.
    first_wait: Millis,
    baud_reached: Option<u32>,
}

impl fmt::Debug for Client {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Client")
            .field("request", &self.request)
            .field("delivered", &self.delivered())
            .field("answered", &self.answered())
            .finish_non_exhaustive()
    }
}

impl Client {
    /// Like [`Self::with_options`], but it speaks only version 1 of the link, even to a newer board.
    #[must_use]
    pub fn new(request: Request, session: u32, baud: u32) -> Self {
        Self { version: 1, ..Self::with_options(request, Options::default(), session, baud) }
    }

    /// A client that speaks version 2 if the board does, on a line that starts at `baud` bits a
    /// second. Pick `session` at random: it is what tells this run's frames from an earlier run's.
    #[must_use]
    pub fn with_options(request: Request, options: Options, session: u32, baud: u32) -> Self {
        Self {
            request,
            options,
            version: VERSION,
            speed: Speed::new(baud, request.problem.map_or(0, |_| options.max_baud)),
            last_event: None,
            deframer: Deframer::new(),
            session: Session::new(session, 0),
            answered: (0, 0),
            resets: 0,
            ever_connected: false,
            last_poll: None,
            waited: 0,
            first_wait: PATIENCE,
            baud_reached: None,
        }
    }

    /// Gives the board this long for its first answer, in place of six seconds.
    #[must_use]
    pub fn with_first_wait(self, wait: Duration) -> Self {
        Self { first_wait: wait.as_millis().try_into().unwrap_or(Millis::MAX), ..self }
    }

    /// The speed at which the board was last heard, if it has been. After the last event that is
    /// still the speed that the session ended at, though the port is back at its starting one.
    #[must_use]
    pub fn baud_reached(&self) -> Option<u32> {
        self.baud_reached
    }

    /// How much of the input the board has received.
    #[must_use]
    pub fn delivered(&self) -> u64 {
        self.session.sender.delivered
    }

    /// How much of the input is answered, and so will never be sent again.
    #[must_use]
    pub fn answered(&self) -> u64 {
        self.answered.0
    }

    /// Reads what has arrived and sends what is due, in time linear in both. `now` is any clock
    /// that does not run backward. After `None`, call again when a byte arrives, the text grows,
    /// or a few milliseconds have passed.
    ///
    /// # Errors
    ///
    /// The port failed, or six seconds passed with no progress. A board that says that it is
    /// solving counts as progress, and [its first answer](Self::with_first_wait) may have another
    /// limit.
    pub fn poll<P: Read + ReadReady + Write>(
        &mut self,
        port: &mut P,
        text: Text<'_>,
        now: Duration,
    ) -> Result<Option<Event>, LinkError<P::Error>> {
        let now = now.as_millis() as Millis;
        let gap = now.saturating_sub(self.last_poll.replace(now).unwrap_or(now));
        self.waited = self.waited.saturating_add(gap.min(MAX_GAP));
        self.speed.check(self.waited, gap > MAX_GAP);
        // Bounded, so that a device that never stops talking cannot hold off the time-out.
        for _ in 0..MAX_FRAME * 16 {
            if let Some(event) = self.next_event(port)? {
                return Ok(Some(event));
            }
            if !port.read_ready().map_err(LinkError::Port)? {
                return self.transmit(port, &text, now).map(|()| None);
            }
            let mut byte = [0];
            if port.read(&mut byte).map_err(LinkError::Port)? == 0 {
                return Err(LinkError::Closed);
            }
            if self.deframer.push(byte[0])
                && let Some(event) = self.receive(&text, now)?
            {
                return Ok(Some(event));
            }
        }
        self.transmit(port, &text, now).map(|()| None)
    }

    fn retry_after(&self) -> Millis {
        let two_frames = (2 * MAX_FRAME as u32 * 10 * 1000).checked_div(self.speed.baud());
        LATENCY + Millis::from(two_frames.unwrap_or(0))
    }

    fn receive<E>(&mut self, text: &Text<'_>, now: Millis) -> Result<Option<Event>, LinkError<E>> {
        let retry_at = now.saturating_add(self.retry_after());
        let session = &mut self.session;
        let message = self.deframer.message().filter(|m| m.session == session.id.to_le_bytes());
        match message.map(|message| message.body) {
            Some(Body::Status(status)) => {
                let is_awaited = !session.at_barrier || status.barrier == session.barrier;
                if is_awaited && self.speed.request().is_none() {
                    session.retry_at = retry_at;
                }
                self.baud_reached = Some(self.speed.baud());
                let progress = session.accept(&status);
                let is_idle = self.speed.is_settled() && session.sender.is_starved(text);
                if self.speed.on_status(progress) || progress == Progress::Made || is_idle {
                    self.waited = 0;
                }
            }
            Some(Body::Switching { baud }) if self.speed.on_switching(baud) => self.waited = 0,
            Some(Body::Unknown) if self.resets == MAX_RESETS || text.start > self.answered.0 => {
                return Err(LinkError::Reset);
            }
            Some(Body::Unknown) => {
                self.resets += 1;
                self.speed.stop();
                *session = Session::new(session.id.wrapping_add(1), self.answered.0);
            }
            Some(Body::Log(log)) => return Ok(Vec::from_slice(log).ok().map(Event::Log)),
            _ => {}
        }
        Ok(None)
    }

    /// An event that needs no more bytes from the port.
    fn next_event<P: Write>(&mut self, port: &mut P) -> Result<Option<Event>, LinkError<P::Error>> {
        if self.last_event.is_none() {
            let news = self.session.output.take(self.request.problem, self.version)?;
            match news.map(|news| self.take_news(news)).transpose()? {
                Some(last @ (Event::Finished | Event::Refused(..))) => self.end_with(last),
                Some(event) => return Ok(Some(event)),
                None => {}
            }
        }
        let Some(baud) = self.speed.take_change() else { return Ok(self.last_event.take()) };
        if self.speed.is_at_start() {
            // If this is lost, the board falls back by its clock.
            self.send(port, Body::Speed { baud: 0 })?;
        }
        self.session.raise_barrier();
        self.session.retry_at = 0;
        Ok(Some(Event::Speed(baud)))
    }

    fn end_with(&mut self, event: Event) {
        self.last_event = Some(event);
        self.speed.stop();
    }

    fn take_news<E>(&mut self, news: News) -> Result<Event, LinkError<E>> {
        match news {
            News::Welcome { info, window } => self.connect(info, window),
            News::Answer { event, bytes, lines } => {
                let (position, line) = self.answered;
                let position = Some(position + u64::from(bytes)).filter(|&p| p <= self.delivered());
                let position = position.ok_or(LinkError::Protocol)?;
                (self.answered, self.resets) = ((position, line.max(1).saturating_add(lines)), 0);
                Ok(event)
            }
            News::Other(event) => Ok(event),
        }
    }

    fn connect<E>(&mut self, info: BoardInfo, window: u8) -> Result<Event, LinkError<E>> {
        // The caller has chosen the input's form by the first version.
        if self.ever_connected && info.link_version != self.version {
            return Err(LinkError::Version(info.link_version));
        }
        (self.version, self.ever_connected) = (info.link_version, true);
        self.session.sender.window = window.max(1).into();
        self.speed.raise_to(info.max_baud);
        if self.speed.request().is_some() {
            self.session.retry_at = 0;
        }
        if self.options.routes && self.version == 1 {
            let reason = NO_ROUTES.try_into().unwrap_or_default();
            self.end_with(Event::Refused(Refusal::Unsolved, reason));
        }
        Ok(Event::Connected(info))
    }

    fn transmit<P: Write>(
        &mut self,
        port: &mut P,
        text: &Text<'_>,
        now: Millis,
    ) -> Result<(), LinkError<P::Error>> {
        let (patience, error) = match self.ever_connected {
            true => (PATIENCE, LinkError::Stalled),
            false => (self.first_wait, LinkError::NoAnswer),
        };
        if self.waited > patience {
            return Err(error);
        }
        let received = self.session.received;
        if now >= self.session.retry_at {
            let prompt = self.prompt();
            self.session.retry_at = now.saturating_add(self.retry_after());
            self.send(port, prompt)?;
            self.session.acknowledged = received;
        }
        // A board that is sending a route drops text.
        let may_send = !self.session.at_barrier && !self.session.output.is_in_route();
        while may_send
            && self.speed.is_settled()
            && self.request.problem.is_some()
            && let Some(range) = self.session.sender.next_frame(text)
        {
            self.send_text(port, text, range)?;
            self.session.acknowledged = received;
        }
        if received.wrapping_sub(self.session.acknowledged) >= ACK_EVERY {
            self.send(port, Body::Ack { received })?;
            self.session.acknowledged = received;
        }
        Ok(())
    }

    /// The message that makes a silent board speak.
    fn prompt(&mut self) -> Body<'static> {
        let Self { request, version, session, .. } = self;
        if session.sender.window == 0 {
            session.at_barrier = false;
            session.barrier = session.barrier.wrapping_add(1);
            let options = OptionBits { packed: self.options.packed, routes: self.options.routes };
            let resumed_line = self.answered.1;
            return Body::Hello(Hello {
                version: *version,
                request: *request,
                resumed_line,
                options,
            });
        }
        session.raise_barrier();
        let poll = Body::Poll { received: session.received, barrier: session.barrier };
        self.speed.request().map_or(poll, |baud| Body::Speed { baud })
    }

    /// Sends as much of `range` in one frame as cannot pass for a console command.
    fn send_text<P: Write>(
        &mut self,
        port: &mut P,
        text: &Text<'_>,
        Range { start, end }: Range<u64>,
    ) -> Result<(), LinkError<P::Error>> {
        let skipped = start.checked_sub(text.start).ok_or(LinkError::Reset)?;
        let bytes = text.bytes.iter().skip(skipped as usize).take((end - start) as usize);
        let mut masked = [0; MAX_PAYLOAD];
        let mut len = masked.iter_mut().zip(bytes).map(|(to, from)| *to = from ^ TEXT_MASK).count();
        let (offset, received) = (self.session.sender.offset(start), self.session.received);
        let frame = loop {
            let text = masked.get(..len).unwrap_or_default();
            let frame = self.frame(Body::Text { offset, received, text });
            if len <= 1 || !spells_a_command(frame.bytes()) {
                break frame;
            }
            len -= 1;
        };
        self.session.sender.note_sent(start..start + len as u64);
        frame::write_all(port, frame.bytes()).map_err(LinkError::Port)
    }

    fn send<P: Write>(&self, port: &mut P, body: Body<'_>) -> Result<(), LinkError<P::Error>> {
        frame::write_all(port, self.frame(body).bytes()).map_err(LinkError::Port)
    }

    fn frame(&self, body: Body<'_>) -> Frame {
        Frame::new(&Message { session: self.session.id.to_le_bytes(), body })
    }
}
