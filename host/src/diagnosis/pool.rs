//! Choosing the probes to run next.

use super::evidence::{Evidence, Observation};
use super::explanation::ways_to_write;
use super::{Diagnose, Prediction};
use crate::failure::Outcome;

/// A probe that a model leaves open is worth 1, since the mistake may well not show on it.
const FULL_WORTH: usize = 3;
const MOST_NUDGES: usize = 100;
const NUDGES_OF_A_CLOSE_CASE: usize = 8;

/// How many probes to spend.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    /// Taken as they come, to show mistakes that no model makes.
    pub(super) unchosen: usize,
    /// For each known mistake, on which it shows.
    pub(super) screening: usize,
    /// For each suspect, on which it shows.
    pub(super) confirming: usize,
    /// On which it differs from a rival.
    pub(super) separating: usize,
    pub(super) twins: usize,
    /// An unknown mistake may undo a known one on one probe in so many.
    pub(super) probes_per_exception: usize,
    pub(super) most_runs: usize,
}

#[rustfmt::skip]
impl Effort {
    pub(super) const AT_THE_BOUNDS: Self =
        Self { unchosen: 0, screening: 1, confirming: 4, separating: 2, twins: 4, probes_per_exception: 32, most_runs: 12 };

    /// Starting a program costs far more than a case does. There are about as many runs as `judge` has.
    pub(super) const fn of<C: Diagnose>() -> Self {
        if C::TAKES_MANY_CASES {
            let unchosen = C::PROBES_PER_RUN / 2;
            Self { unchosen, screening: 10, confirming: 45, separating: 12, twins: 30, probes_per_exception: 32, most_runs: 30 }
        } else {
            Self { unchosen: 2, screening: 2, confirming: 10, separating: 3, twins: 5, probes_per_exception: 8, most_runs: 75 }
        }
    }
}

/// Two sets of mistakes to tell apart.
type Models<'m, C> = [&'m [<C as Diagnose>::Mistake]; 2];

/// The probes that have not been run.
pub(super) struct Pool<C>(pub(super) Vec<C>);

impl<C: Diagnose> Pool<C> {
    /// Runs the next `unchosen`, and enough others that each candidate would have shown on `count`, beside the
    /// mistakes `found`.
    pub(super) fn screen(
        &mut self,
        evidence: &mut Evidence<C>,
        found: &[C::Mistake],
        unchosen: usize,
        count: usize,
    ) -> Outcome {
        let mut chosen: Vec<C> = self.0.drain(..unchosen.min(self.0.len())).collect();
        for &mistake in &evidence.candidates {
            if found.iter().all(|&other| !ways_to_write::<C>(other).contains(&mistake)) {
                let with = [found, &[mistake]].concat();
                let seen = evidence.observations.iter().filter(|it| it.alone(mistake).is_some());
                let seen = seen.map(|it| {
                    worth([
                        &it.foretold(&evidence.granted, &with),
                        &it.foretold(&evidence.granted, found),
                    ])
                });
                let missing = count.saturating_sub(seen.sum::<usize>() / FULL_WORTH);
                self.add(&mut chosen, evidence, missing, [&with, found]);
            }
        }
        evidence.observe(&chosen)
    }

    /// As many as are worth `count` probes that tell two models apart, if there are so many.
    pub(super) fn take(
        &mut self,
        evidence: &Evidence<C>,
        count: usize,
        models: Models<'_, C>,
    ) -> Vec<C> {
        let mut chosen = Vec::new();
        self.add(&mut chosen, evidence, count, models);
        chosen
    }

    fn add(
        &mut self,
        chosen: &mut Vec<C>,
        evidence: &Evidence<C>,
        count: usize,
        models: Models<'_, C>,
    ) {
        let worth_of =
            |case: &C| worth(models.map(|model| evidence.predict(case, model)).each_ref());
        let (mut missing, mut earlier, mut place) = (FULL_WORTH * count, chosen.iter(), 0);
        while missing > 0
            && let Some(case) = earlier.next()
        {
            missing = missing.saturating_sub(worth_of(case));
        }
        while missing > 0 && place < self.0.len() && !evidence.is_closed() {
            match worth_of(&self.0[place]) {
                0 => place += 1,
                worth => {
                    missing = missing.saturating_sub(worth);
                    chosen.push(self.0.remove(place));
                }
            }
        }
    }

    /// Up to `count` twins of some wrongly answered `probes`. On a twin the two models agree, and not on the
    /// wrong answer. Where no nudge gives one, a probe of about the same size serves, if it is a close case.
    pub(super) fn twins<'e>(
        &self,
        evidence: &Evidence<C>,
        probes: impl Iterator<Item = &'e Observation<C>> + Clone,
        count: usize,
        models: Models<'_, C>,
    ) -> Vec<C> {
        let is_twin = |case: &C, probe: &Observation<C>| {
            let answer = evidence.predict(case, models[0]);
            answer != probe.printed
                && answer != Prediction::Open
                && answer == evidence.predict(case, models[1])
                && case.is_settled()
        };
        let nudged = probes.clone().filter_map(|probe| {
            probe.case.nudged().take(MOST_NUDGES).find(|it| is_twin(it, probe))
        });
        let mut twins: Vec<_> = nudged.take(count).collect();
        let is_close = |case: &C| {
            case.nudged()
                .take(NUDGES_OF_A_CLOSE_CASE)
                .any(|it| it.predict(&[]) != case.predict(&[]))
        };
        let mut others = self.0.iter();
        for probe in probes.cycle().take(count - twins.len()) {
            let size = probe.case.size().0;
            let mut alike =
                others.by_ref().filter(|case| case.size().0.abs_diff(size) <= size / 4 + 2);
            twins.extend(alike.find(|it| is_twin(it, probe) && is_close(it)).cloned());
        }
        twins
    }
}

/// How well a probe tells apart two models that foretell these for it.
fn worth(both: [&Prediction; 2]) -> usize {
    match both {
        [one, other] if one == other => 0,
        _ if both.contains(&&Prediction::Open) => 1,
        _ => FULL_WORTH,
    }
}
