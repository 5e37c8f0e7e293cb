//! Looking for an input that the program fails on.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::Settings;
use super::attempt::Attempt;
use crate::failure::Outcome;
use crate::judging::{self, Verdict};
use crate::model::Model;
use crate::output::counted;
use crate::shapes::Generate;
use crate::shapes::schedule::{Batch, Schedule};
use crate::shapes::suite::{Entry, Suite};

/// Given this long or longer, the search finishes the suite of `judge` whatever the clock says.
pub(crate) const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// What has been tried, a failing run included.
#[derive(Default)]
pub(crate) struct Totals {
    pub(crate) runs: usize,
    pub(crate) cases: usize,
    /// The most items in any case.
    pub(crate) largest: usize,
    /// The shortest run that passed.
    pub(crate) quickest: Option<Duration>,
}

impl Totals {
    fn add(&mut self, attempt: &Attempt<impl Model>) {
        self.runs += 1;
        self.cases += attempt.cases.len();
        self.largest = self.largest.max(attempt.largest());
        if attempt.verdict == Verdict::Accepted {
            self.quickest = self.quickest.into_iter().chain([attempt.run.time]).min();
        }
    }

    pub(crate) fn describe<C: Model>(&self) -> String {
        let (runs, cases) = (counted(self.runs, "run"), counted(self.cases, "case"));
        format!("{runs}, {cases} of up to {}", counted(self.largest, C::ITEM))
    }
}

/// One input to try.
enum Step<C: 'static> {
    FirstRound(Batch<C>),
    Suite(Entry<C>),
    LaterRound(Batch<C>),
}

impl<C: Generate> Step<C> {
    fn is_due(&self, elapsed: Duration, allowed: Duration) -> bool {
        match self {
            // A program that is slow to start could spend all of the time on small inputs.
            Self::FirstRound(batch) if !batch.is_large() => elapsed < allowed / 3 * 2,
            Self::Suite(_) if allowed >= DEFAULT_TIME => true,
            _ => elapsed < allowed,
        }
    }

    fn into_cases(self) -> Vec<C> {
        match self {
            Self::FirstRound(batch) | Self::LaterRound(batch) => batch.into_cases(),
            Self::Suite(entry) => entry.cases(),
        }
    }
}

/// The suite comes after one round of the schedule, whose failures tend to be smaller.
fn first_steps<C: Generate>(schedule: &mut Schedule<C>, suite: Suite) -> Vec<Step<C>> {
    let round = schedule.next_round().into_iter().map(Step::FirstRound);
    round.chain(suite.entries().into_iter().map(Step::Suite)).collect()
}

/// Finds the first failure, which is the same for any number of jobs.
pub(crate) fn search<C: Generate>(
    settings: &Settings,
    progress: &ProgressBar,
) -> Outcome<(Totals, Option<Attempt<C>>)> {
    let mut schedule = Schedule::new(settings.seed, settings.unsettled);
    if settings.heavy {
        schedule = schedule.with_heavy(settings.unsettled);
    }
    let started = Instant::now();

    let first_failure = AtomicUsize::new(usize::MAX);
    let try_step = |(number, step): (usize, Step<C>)| {
        let is_due = number == 0 || step.is_due(started.elapsed(), settings.search_time);
        if number > first_failure.load(Relaxed) || !is_due {
            return Ok(None);
        }
        let attempt = Attempt::run(&settings.program, step.into_cases())?;
        if attempt.verdict != Verdict::Accepted {
            first_failure.fetch_min(number, Relaxed);
        }
        Ok(Some(attempt))
    };

    let (mut totals, mut found) = (Totals::default(), None);
    let mut steps =
        first_steps(&mut schedule, Suite { seed: settings.seed, heavy: settings.heavy });
    loop {
        let numbered = (totals.runs..settings.most_runs).zip(steps).collect();
        judging::map_in_order(numbered, settings.jobs, try_step, |attempt| {
            if let Some(attempt) = attempt.filter(|_| found.is_none()) {
                totals.add(&attempt);
                progress.set_message(totals.describe::<C>());
                found = (attempt.verdict != Verdict::Accepted).then_some(attempt);
            }
            Ok(())
        })?;
        let is_late = started.elapsed() >= settings.search_time;
        if found.is_some() || totals.runs == settings.most_runs || is_late {
            return Ok((totals, found));
        }
        steps = schedule.next_round().into_iter().map(Step::LaterRound).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::with_problem;

    #[test]
    fn when_the_default_time_is_up_just_the_suite_is_due() {
        for problem in sidestep_core::Problem::ALL {
            with_problem!(problem, P => just_the_suite_is_due::<P>());
        }
    }

    fn just_the_suite_is_due<C: Generate>() {
        let steps = first_steps::<C>(&mut Schedule::new(1, false), Suite { seed: 1, heavy: false });
        assert!(steps.iter().any(|step| matches!(step, Step::Suite(_))));
        for step in steps {
            assert!(step.is_due(Duration::ZERO, DEFAULT_TIME));
            assert_eq!(step.is_due(DEFAULT_TIME, DEFAULT_TIME), matches!(step, Step::Suite(_)));
            assert!(!step.is_due(DEFAULT_TIME, DEFAULT_TIME - Duration::from_secs(1)));
        }
    }
}
