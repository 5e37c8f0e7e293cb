//! Counting instructions with QEMU's TIM2, which counts nanoseconds. With `-icount shift=0` each
//! instruction takes one.

use core::ops::ControlFlow;
use core::pin::pin;
use core::ptr::with_exposed_provenance_mut;
use core::task::{Context, Poll, Waker};

use cortex_m_semihosting::hprintln;

// The chip's register crate would take longer to compile than all the rest, for these two.
const TIM2_CR1: *mut u32 = with_exposed_provenance_mut(0x4000_0000);
const TIM2_CNT: *mut u32 = with_exposed_provenance_mut(0x4000_0024);
const COUNTER_ENABLE: u32 = 1;

fn now() -> u32 {
    // SAFETY: this is the chip's register, and reading it has no effect.
    unsafe { TIM2_CNT.read_volatile() }
}

/// Counts instructions in laps. The timer has 32 bits, so a lap must be under 4.29 billion.
pub struct Stopwatch {
    lap_start: u32,
    longest_lap: u32,
    total: u64,
    laps: u32,
    /// The `total` and `laps` when the answer came, if the work goes on after it.
    at_answer: Option<(u64, u32)>,
}

impl Stopwatch {
    /// Prints the instructions that `work` takes, in all and in its longest lap. The first lap
    /// starts with the work, and the last ends with it. It also prints the instructions and laps up
    /// to the answer.
    pub fn report<T>(work: impl FnOnce(&mut Self) -> T) -> T {
        // SAFETY: this is the chip's register, and nothing else uses the timer.
        unsafe { TIM2_CR1.write_volatile(COUNTER_ENABLE) };
        let mut stopwatch =
            Self { lap_start: now(), longest_lap: 0, total: 0, laps: 0, at_answer: None };
        let result = core::hint::black_box(work(&mut stopwatch));
        stopwatch.lap();
        hprintln!("total: {}\nlongest: {}", stopwatch.total, stopwatch.longest_lap);
        let (instructions, laps) = stopwatch.at_answer.unwrap_or((stopwatch.total, stopwatch.laps));
        hprintln!("to answer: {}\nlaps: {}", instructions, laps);
        result
    }

    /// Ends a lap, and starts the next.
    pub fn lap(&mut self) {
        let end = now();
        let lap = end.wrapping_sub(core::mem::replace(&mut self.lap_start, end));
        self.longest_lap = self.longest_lap.max(lap);
        self.total += u64::from(lap);
        self.laps += 1;
    }

    /// Ends the lap that gave the answer.
    pub fn answered(&mut self) {
        self.lap();
        self.at_answer = Some((self.total, self.laps));
    }

    /// A hook that ends a lap at each call.
    pub fn hook(&mut self) -> impl FnMut() -> ControlFlow<()> {
        || {
            self.lap();
            ControlFlow::Continue(())
        }
    }

    /// Polls a future to its end, with a lap for each poll.
    pub fn poll<F: Future>(&mut self, future: F) -> F::Output {
        let mut future = pin!(future);
        loop {
            let poll = future.as_mut().poll(&mut Context::from_waker(Waker::noop()));
            self.lap();
            if let Poll::Ready(output) = poll {
                return output;
            }
        }
    }
}
