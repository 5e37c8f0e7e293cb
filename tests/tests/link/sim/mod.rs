//! A board, a line and a host on a virtual clock.
//!
//! `serve` blocks, so the board drives the simulation: whatever takes it time moves the clock, and
//! runs the host meanwhile.

mod board;
mod host;
mod task;
mod wire;

use std::collections::VecDeque;
use std::time::Duration;

use sidestep_core::{Bytes, Steps, Word, device, minefield};

pub(crate) use host::{Host, Terminal};
pub(crate) use wire::Wire;

pub(crate) const MILLISECOND: Duration = Duration::from_millis(1);
pub(crate) const SECOND: Duration = Duration::from_secs(1);

/// The baud rates, and the time that an adapter adds to each round trip.
pub(crate) const LINES: [(u32, Duration); 4] = [
    (115_200, Duration::ZERO),
    (115_200, Duration::from_millis(16)),
    (921_600, Duration::ZERO),
    (921_600, Duration::from_millis(16)),
];

pub(crate) const RECEIVE_QUEUE: usize = 2048;
pub(crate) const MAX_BAUD: u32 = 921_600;

/// How often the host runs.
const STEP: Duration = MILLISECOND;
const BOOT_TIME: Duration = Duration::from_millis(3);
/// A run this long has hung.
const DEADLINE: Duration = Duration::from_secs(600);

/// Whoever has the host's end of the line.
pub(crate) enum User<'u> {
    Host(&'u mut Host),
    Terminal(&'u mut Terminal),
}

/// What to simulate, and what the board saw.
pub(crate) struct Bench {
    pub(crate) to_board: Wire,
    pub(crate) to_host: Wire,
    pub(crate) workspace: Bytes,
    /// The solving between two calls of the hook.
    pub(crate) tick_time: Duration,
    /// With a budget, the board runs the async request loop.
    pub(crate) budget: Option<Steps>,
    /// That loop gets the UART whole, and not as a reader and a writer.
    pub(crate) has_whole_uart: bool,
    /// In bytes: up to 64, 300 or [`RECEIVE_QUEUE`].
    pub(crate) receive_queue: usize,
    pub(crate) has_clock: bool,
    start_baud: u32,
    /// When the board resets, in order.
    pub(crate) resets: VecDeque<Duration>,

    pub(crate) ticks: u32,
    pub(crate) overruns: usize,
    pub(crate) resets_while_raised: usize,
    /// The logs that the board has handed over.
    pub(crate) logged: Vec<u8>,
}

impl Bench {
    pub(crate) fn new((baud, round_trip): (u32, Duration)) -> Self {
        Self {
            to_board: Wire::new(baud, round_trip / 2),
            to_host: Wire::new(baud, round_trip / 2),
            workspace: minefield::WORKSPACE,
            tick_time: MILLISECOND / 4,
            budget: None,
            has_whole_uart: false,
            receive_queue: RECEIVE_QUEUE,
            has_clock: true,
            start_baud: baud,
            resets: VecDeque::new(),
            ticks: 0,
            overruns: 0,
            resets_while_raised: 0,
            logged: Vec::new(),
        }
    }

    pub(crate) fn run(&mut self, host: &mut Host) {
        self.run_in_turn([User::Host(host)]);
    }

    /// What `host` should see.
    pub(crate) fn expected(&self, host: &Host) -> Vec<String> {
        let routes = host.options.is_some_and(|options| options.routes);
        crate::inputs::local(host.request.problem.unwrap(), &host.text, self.workspace, routes)
    }

    #[track_caller]
    pub(crate) fn assert_served(&self, host: &Host) {
        assert_eq!(host.error, None);
        assert_eq!(host.lines, self.expected(host));
    }

    fn is_raised(&self) -> bool {
        self.to_host.baud != self.start_baud
    }

    fn set_board_baud(&mut self, baud: Option<u32>) {
        let baud = baud.unwrap_or(self.start_baud);
        (self.to_host.baud, self.to_board.receiver_baud) = (baud, baud);
    }

    /// Each user takes the line as the last leaves it, with whatever is still on it.
    pub(crate) fn run_in_turn<'u>(&mut self, users: impl IntoIterator<Item = User<'u>>) {
        let users = users.into_iter().collect();
        match (self.budget, self.receive_queue) {
            (Some(budget), RECEIVE_QUEUE) => self.run_with(users, |w, b| task::serve(w, b, budget)),
            (None, RECEIVE_QUEUE) => {
                self.run_with::<RECEIVE_QUEUE>(users, |w, b| device::serve(w, b));
            }
            (None, 300) => self.run_with::<300>(users, |w, b| device::serve(w, b)),
            // Under a frame, what a board declares makes no difference.
            (None, ..=64) => self.run_with::<0>(users, |w, b| device::serve(w, b)),
            _ => panic!("no such board is simulated"),
        }
    }

    fn run_with<const QUEUE: usize>(
        &mut self,
        users: VecDeque<User<'_>>,
        serve: impl Fn(&mut World<'_, '_, QUEUE>, &mut [Word]),
    ) {
        let mut buffer = vec![0; self.workspace.words()];
        let mut world = World {
            bench: self,
            users,
            now: Duration::ZERO,
            next_step: Duration::ZERO,
            queue: VecDeque::new(),
            bytes_since_tick: 0,
        };
        loop {
            serve(&mut world, &mut buffer);
            if world.users.is_empty() {
                return;
            }
            world.bench.resets.pop_front().expect("only a reset ends `serve`");
            world.bench.resets_while_raised += usize::from(world.bench.is_raised());
            world.bench.set_board_baud(None);
            world.advance(world.now + BOOT_TIME);
            world.queue.clear();
        }
    }
}

/// A board that declares a receive queue of `QUEUE` bytes, and all around it.
struct World<'w, 'u, const QUEUE: usize> {
    bench: &'w mut Bench,
    users: VecDeque<User<'u>>,
    now: Duration,
    next_step: Duration,
    /// The board's receive queue. As in the firmware, nothing joins it behind damage.
    queue: VecDeque<Option<u8>>,
    bytes_since_tick: usize,
}

impl<const QUEUE: usize> World<'_, '_, QUEUE> {
    fn next_reset(&self) -> Duration {
        self.bench.resets.front().copied().unwrap_or(Duration::MAX)
    }

    fn is_down(&self) -> bool {
        self.users.is_empty() || self.now >= self.next_reset()
    }

    /// Waits until a byte may have arrived.
    fn sleep(&mut self) {
        self.advance(self.next_step.min(self.bench.to_board.next_arrival()));
    }

    fn advance(&mut self, until: Duration) {
        assert!(until < DEADLINE, "the run has hung");
        let until = until.min(self.next_reset()).max(self.now);
        let Bench { to_board, to_host, overruns, receive_queue, start_baud, .. } = self.bench;
        while self.next_step <= until {
            let goes_on = match self.users.front_mut() {
                Some(User::Host(host)) => host.step(self.next_step, to_board, to_host),
                Some(User::Terminal(terminal)) => terminal.step(self.next_step, to_board, to_host),
                None => false,
            };
            if !goes_on {
                self.users.pop_front();
                // The next user opens the port afresh.
                (to_board.baud, to_host.receiver_baud) = (*start_baud, *start_baud);
            }
            self.next_step += STEP;
        }
        self.now = until;
        while let Some(byte) = to_board.take(until) {
            if self.queue.back() != Some(&None) {
                let is_full = self.queue.len() == *receive_queue;
                *overruns += usize::from(is_full);
                self.queue.push_back(byte.filter(|_| !is_full));
            }
        }
    }
}
