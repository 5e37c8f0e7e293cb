//! The time that a program is charged: what it computes, and what it sleeps.

use std::time::Duration;

/// A longer gap between samples means that we were suspended too, so it counts as only this.
const LONGEST_GAP: Duration = Duration::from_millis(100);
/// How long a program may be held up while the judge runs. It may have stopped itself for good.
const FREE_HOLDUP: Duration = Duration::from_secs(5);

/// What a thread is doing. A program is doing the first of these that any of its threads is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(not(target_os = "linux"), allow(dead_code, reason = "only Linux tells them apart"))]
pub(super) enum Activity {
    /// On a processor, or waiting for one.
    Runnable,
    /// Stopped along with the judge.
    Suspended,
    /// Stopped on its own, or waiting for a disk.
    HeldUp,
    Asleep,
}

#[derive(Default)]
pub(super) struct Clock {
    /// The wall time and CPU time at the last sample.
    elapsed: Duration,
    cpu_time: Duration,
    asleep: Duration,
    held_up: Duration,
}

impl Clock {
    /// Takes `activity` to have lasted since the last sample, but for the time spent computing.
    pub(super) fn advance(&mut self, elapsed: Duration, cpu_time: Duration, activity: Activity) {
        let gap = elapsed.saturating_sub(self.elapsed).min(LONGEST_GAP);
        let idle = gap.saturating_sub(cpu_time.saturating_sub(self.cpu_time));
        match activity {
            Activity::Runnable | Activity::Suspended => {}
            Activity::HeldUp => self.held_up += idle,
            Activity::Asleep => self.asleep += idle,
        }
        (self.elapsed, self.cpu_time) = (elapsed, cpu_time);
    }

    pub(super) fn charged(&self) -> Duration {
        self.cpu_time + self.asleep + self.held_up.saturating_sub(FREE_HOLDUP)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The milliseconds charged for a minute of `activity`, a tenth of it on a processor.
    fn charge_for_a_minute(activity: Activity) -> u128 {
        let mut clock = Clock::default();
        for sample in 1..=6000 {
            let elapsed = Duration::from_millis(10 * sample);
            clock.advance(elapsed, elapsed / 10, activity);
        }
        clock.charged().as_millis()
    }

    #[test]
    fn only_a_programs_own_waiting_is_added_to_its_cpu_time() {
        assert_eq!(charge_for_a_minute(Activity::Runnable), 6_000);
        assert_eq!(charge_for_a_minute(Activity::Suspended), 6_000);
        assert_eq!(charge_for_a_minute(Activity::HeldUp), 55_000);
        assert_eq!(charge_for_a_minute(Activity::Asleep), 60_000);
    }

    #[test]
    fn an_hour_in_which_the_machine_stood_still_is_one_gap() {
        let mut clock = Clock::default();
        clock.advance(Duration::from_secs(3600), Duration::ZERO, Activity::Asleep);
        assert_eq!(clock.charged(), LONGEST_GAP);
    }
}
