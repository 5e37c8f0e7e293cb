//! One direction of a serial line.

use std::collections::VecDeque;
use std::time::Duration;

use fastrand::Rng;

pub(crate) struct Wire {
    pub(crate) byte_time: Duration,
    pub(crate) latency: Duration,
    /// One byte in this many meets a fault. 0 is a clean line.
    pub(crate) fault_every: u32,
    pub(crate) rng: Rng,
    pub(crate) faults: usize,
    /// Bytes on their way, and when each arrives. `None` is a framing error.
    bytes: VecDeque<(Duration, Option<u8>)>,
    free_at: Duration,
}

impl Wire {
    pub(crate) fn new(baud: u32, latency: Duration) -> Self {
        Self {
            byte_time: Duration::from_secs(10) / baud,
            latency,
            fault_every: 0,
            rng: Rng::with_seed(0),
            faults: 0,
            bytes: VecDeque::new(),
            free_at: Duration::ZERO,
        }
    }

    /// Sends one write, which on the link is one frame.
    pub(crate) fn send(&mut self, now: Duration, bytes: &[u8]) {
        self.free_at = self.free_at.max(now);
        let (start, mut burst, mut is_repeated) = (self.bytes.len(), 0, false);
        for &byte in bytes {
            if burst > 0 {
                burst -= 1;
                self.put_noise();
            } else if self.fault_every == 0 || self.rng.u32(..self.fault_every) > 0 {
                self.put(Some(byte));
            } else {
                self.faults += 1;
                let (bit, noise) = (1 << self.rng.u8(..8), self.rng.u8(..));
                let arrivals: &[Option<u8>] = match self.rng.u8(..7) {
                    0 => &[Some(byte ^ bit)],
                    1 => &[],
                    2 => &[Some(byte), Some(byte)],
                    3 => &[Some(noise), Some(byte)],
                    4 => &[None],
                    5 => {
                        burst = self.rng.u32(2..40);
                        &[Some(noise)]
                    }
                    _ => {
                        is_repeated = true;
                        &[Some(byte)]
                    }
                };
                arrivals.iter().for_each(|&arrival| self.put(arrival));
            }
        }
        (0..burst).for_each(|_| self.put_noise());
        if is_repeated {
            (start..self.bytes.len()).for_each(|index| self.put(self.bytes[index].1));
        }
    }

    fn put_noise(&mut self) {
        let noise = self.rng.u8(..);
        self.put(Some(noise));
    }

    fn put(&mut self, byte: Option<u8>) {
        self.free_at += self.byte_time;
        self.bytes.push_back((self.free_at + self.latency, byte));
    }

    pub(crate) fn next_arrival(&self) -> Duration {
        self.bytes.front().map_or(Duration::MAX, |&(time, _)| time)
    }

    /// The next byte or framing error, if it has arrived.
    pub(crate) fn take(&mut self, now: Duration) -> Option<Option<u8>> {
        self.bytes.pop_front_if(|(time, _)| *time <= now).map(|(_, byte)| byte)
    }
}
