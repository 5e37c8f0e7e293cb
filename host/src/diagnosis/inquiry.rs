//! Trying suspected mistakes one by one, until each is sure or is dropped.

use super::evidence::{Evidence, Observation};
use super::explanation::{Explanation, ways_to_write};
use super::pool::{Effort, Pool};
use super::{Diagnose, Known, Prediction};
use crate::failure::Outcome;

/// A mistake is sure if every rival explanation takes so many bits more.
const MARGIN: f64 = 8.0;
const MOST_TRIALS: usize = 12;
const MOST_RIVALS: usize = 3;
/// So many answers must be foretold by a suspect alone, and so many of their twins be right.
const LEAST_PAIRS: usize = 3;

pub(super) struct Inquiry<C: Diagnose> {
    pub(super) evidence: Evidence<C>,
    pool: Pool<C>,
    effort: Effort,
    /// Whether the program is already known to make an unknown mistake.
    has_more: bool,
    /// The suspects whose own probes have been run.
    confirmed: Vec<C::Mistake>,
    /// Those that vanish on twins.
    upheld: Vec<C::Mistake>,
    /// Those that only resemble what the program does.
    dropped: Vec<C::Mistake>,
}

/// A mistake that a program surely makes, or one of a kind that it does.
pub(super) struct Named<M> {
    pub(super) mistake: M,
    pub(super) sentence: &'static str,
}

/// A mistake that is tried beside some others.
struct Suspect<C: Diagnose> {
    mistake: C::Mistake,
    with: Vec<C::Mistake>,
    without: Vec<C::Mistake>,
}

impl<C: Diagnose> Suspect<C> {
    fn new(mistake: C::Mistake, beside: &[C::Mistake]) -> Self {
        let ways = ways_to_write::<C>(mistake);
        let without: Vec<_> =
            beside.iter().copied().filter(|other| !ways.contains(other)).collect();
        Self { mistake, with: [&without[..], &[mistake]].concat(), without }
    }

    fn is_by_chance(&self) -> bool {
        C::BY_CHANCE.contains(&self.mistake)
    }
}

/// The answers on which a suspect shows.
struct Tally<'e, C: Diagnose> {
    /// Those that it foretells.
    for_it: Vec<&'e Observation<C>>,
    /// How many are as without it.
    against: usize,
}

impl<C: Diagnose> Tally<'_, C> {
    /// Whether more probes could still bear it out.
    fn is_hopeful(&self) -> bool {
        self.against <= self.for_it.len().div_ceil(8)
    }
}

impl<C: Diagnose> Inquiry<C> {
    pub(super) fn new(
        evidence: Evidence<C>,
        probes: Vec<C>,
        effort: Effort,
        has_more: bool,
    ) -> Self {
        let (confirmed, upheld, dropped) = Default::default();
        Self { evidence, pool: Pool(probes), effort, has_more, confirmed, upheld, dropped }
    }

    pub(super) fn conclude(&mut self) -> Outcome<Vec<Named<C::Mistake>>> {
        self.pool.screen(&mut self.evidence, &[], self.effort.unchosen, self.effort.screening)?;
        let mut screened = 0;
        loop {
            let likeliest = Explanation::likeliest(&self.evidence);
            let is_whole = likeliest.is_whole && !self.has_more;
            let found = if is_whole { likeliest.mistakes.clone() } else { self.upheld.clone() };
            let unconfirmed = found.iter().find(|it| !self.confirmed.contains(it));
            if let Some(&mistake) = unconfirmed.filter(|_| is_whole) {
                self.confirm(&Suspect::new(mistake, &found))?;
            } else if let Some(suspect) = self.next_suspect(&likeliest).filter(|_| !is_whole) {
                self.try_suspect(&suspect)?;
            } else if screened < found.len() {
                // One mistake can hide another on the probes so far.
                screened = found.len();
                self.pool.screen(
                    &mut self.evidence,
                    &found,
                    0,
                    self.effort.screening.div_ceil(2),
                )?;
            } else {
                let mut named = Vec::new();
                for suspect in found.iter().map(|&mistake| Suspect::new(mistake, &found)) {
                    named.extend(self.name(&suspect, is_whole)?);
                }
                named.retain(|_| self.evidence.is_varied());
                return Ok(named);
            }
        }
    }

    /// The one with the clearest record. Each is weighed beside those upheld, and beside the likeliest.
    fn next_suspect(&self, likeliest: &Explanation<C>) -> Option<Suspect<C>> {
        if self.upheld.len() + self.dropped.len() >= MOST_TRIALS || self.evidence.is_closed() {
            return None;
        }
        let is_open = |mistake: &C::Mistake| {
            !self.dropped.contains(mistake)
                && !C::ONLY_IF_WHOLE.contains(mistake)
                && ways_to_write::<C>(*mistake).iter().all(|it| !self.upheld.contains(it))
        };
        let beside: Vec<_> = self
            .upheld
            .iter()
            .copied()
            .chain(likeliest.mistakes.iter().copied().filter(is_open))
            .collect();
        let in_company = beside[self.upheld.len()..].iter().map(|&it| Suspect::new(it, &beside));
        let alone = self
            .evidence
            .candidates
            .iter()
            .filter(|it| is_open(it))
            .map(|&it| Suspect::new(it, &self.upheld));
        let records = in_company.chain(alone).filter_map(|suspect| {
            let tally = self.tally(&suspect);
            // A vague model fits any wrong answer, which says little for it.
            let exact = tally.for_it.iter().filter(|it| !self.is_open(it, &suspect)).count();
            let record = (3 * exact + tally.for_it.len()).checked_sub(12 * tally.against + 2)?;
            tally.is_hopeful().then_some((record, suspect))
        });
        records.max_by_key(|(record, _)| *record).map(|(_, suspect)| suspect)
    }

    fn try_suspect(&mut self, suspect: &Suspect<C>) -> Outcome {
        if !self.confirmed.contains(&suspect.mistake) {
            // Where each probe takes a run, two twins spare most of the runs that a lookalike would take.
            if !C::TAKES_MANY_CASES && matches!(self.run_twins(suspect, 2)?, (0, 2)) {
                self.dropped.push(suspect.mistake);
                return Ok(());
            }
            // Its probes may show some other suspect to be the clearer.
            return self.confirm(suspect);
        }
        let is_upheld = self.is_unrefuted(suspect) && self.vanishes_on_twins(suspect)?;
        if is_upheld { &mut self.upheld } else { &mut self.dropped }.push(suspect.mistake);
        Ok(())
    }

    /// Runs probes on which the suspect shows, and then ones that tell it from its nearest rivals.
    fn confirm(&mut self, suspect: &Suspect<C>) -> Outcome {
        self.confirmed.push(suspect.mistake);
        let Effort { confirming, separating, .. } = self.effort;
        let chosen = self.pool.take(&self.evidence, confirming, [&suspect.with, &suspect.without]);
        for cases in chosen.chunks(self.evidence.cases_per_run()).take(confirming) {
            if self.tally(suspect).is_hopeful() {
                self.evidence.observe(cases)?;
            }
        }
        for _ in 0..MOST_RIVALS {
            let rivals = self.rivals(suspect, 1.5 * MARGIN);
            let Some(rival) = rivals.first().filter(|_| self.tally(suspect).is_hopeful()) else {
                break;
            };
            let chosen =
                self.pool.take(&self.evidence, separating, [&suspect.with, &rival.mistakes]);
            self.evidence
                .observe(&chosen[..chosen.len().min(separating * self.evidence.cases_per_run())])?;
        }
        Ok(())
    }

    fn fits(&self, observation: &Observation<C>, mistakes: &[C::Mistake]) -> bool {
        observation.fits(&observation.foretold(&self.evidence.granted, mistakes))
    }

    fn is_open(&self, observation: &Observation<C>, suspect: &Suspect<C>) -> bool {
        *observation.foretold(&self.evidence.granted, &suspect.with) == Prediction::Open
    }

    fn tally(&self, suspect: &Suspect<C>) -> Tally<'_, C> {
        let mut tally = Tally { for_it: Vec::new(), against: 0 };
        for observation in
            self.evidence.observations.iter().filter(|it| it.alone(suspect.mistake).is_some())
        {
            match (self.fits(observation, &suspect.with), self.fits(observation, &suspect.without))
            {
                (true, false) => tally.for_it.push(observation),
                (false, true) => tally.against += 1,
                _ => {}
            }
        }
        tally
    }

    /// Whether its model only allows the wrong answers, and foretells none of them.
    fn is_vague(&self, suspect: &Suspect<C>) -> bool {
        !suspect.is_by_chance()
            && self.tally(suspect).for_it.iter().all(|it| self.is_open(it, suspect))
    }

    /// A narrower mistake than the suspect would spare some of its probes.
    fn is_unrefuted(&self, suspect: &Suspect<C>) -> bool {
        let Tally { for_it, against } = self.tally(suspect);
        for_it.len() >= LEAST_PAIRS && against * self.effort.probes_per_exception <= for_it.len()
    }

    /// A broader one would fail their twins too. If the suspect shows only by chance, an unknown mistake
    /// has more of the failed probes, so more pairs are tried.
    fn vanishes_on_twins(&mut self, suspect: &Suspect<C>) -> Outcome<bool> {
        let by_chance = suspect.is_by_chance();
        let (right, all) =
            self.run_twins(suspect, self.effort.twins * if by_chance { 4 } else { 1 })?;
        Ok(if by_chance {
            right >= 2 * LEAST_PAIRS && 4 * right >= all
        } else if self.is_vague(suspect) {
            right >= LEAST_PAIRS && 6 * right >= 5 * all
        } else {
            right >= LEAST_PAIRS && 3 * right >= 2 * all
        })
    }

    /// Runs twins of up to `count` probes that the suspect foretells. Gives how many are right, and of how many.
    fn run_twins(&mut self, suspect: &Suspect<C>, count: usize) -> Outcome<(usize, usize)> {
        // The latest were chosen for the suspect.
        let probes = self.tally(suspect).for_it.into_iter().rev();
        let pool = if suspect.is_by_chance() { &Pool(Vec::new()) } else { &self.pool };
        let twins = pool.twins(&self.evidence, probes, count, [&suspect.with, &suspect.without]);
        let before = self.evidence.observations.len();
        self.evidence.observe(&twins)?;
        let answers = &self.evidence.observations[before..];
        Ok((answers.iter().filter(|it| self.fits(it, &suspect.without)).count(), answers.len()))
    }

    /// The explanations with some other mistake in its place that foretell most of what it does, and take
    /// under `margin` bits more. The best is first.
    fn rivals(&self, suspect: &Suspect<C>, margin: f64) -> Vec<Explanation<C>> {
        let (ways, for_it) = (ways_to_write::<C>(suspect.mistake), self.tally(suspect).for_it);
        let others = self
            .evidence
            .candidates
            .iter()
            .filter(|it| !ways.contains(it) && !suspect.without.contains(it));
        let models = others.map(|&other| [&suspect.without[..], &[other]].concat());
        let covers = |model: &Vec<_>| {
            4 * for_it.iter().filter(|it| self.fits(it, model)).count() >= 3 * for_it.len()
        };
        let own = Explanation::of(&self.evidence, &suspect.with);
        let mut rivals: Vec<_> =
            models.filter(covers).map(|model| Explanation::of(&self.evidence, &model)).collect();
        if own.is_whole {
            rivals.push(Explanation::without(&self.evidence, ways));
        }
        rivals.retain(|rival| rival.bits < own.bits + margin);
        rivals.sort_by(|one, other| one.bits.total_cmp(&other.bits));
        rivals
    }

    /// Its own sentence, or else one that it shares with all its rivals. If the suspects together explain the
    /// `whole` of the evidence, twins are needed only where its model is vague.
    fn name(&mut self, suspect: &Suspect<C>, is_whole: bool) -> Outcome<Option<Named<C::Mistake>>> {
        let needs_twins =
            is_whole && self.is_vague(suspect) && !self.upheld.contains(&suspect.mistake);
        if !self.is_unrefuted(suspect) || (needs_twins && !self.vanishes_on_twins(suspect)?) {
            return Ok(None);
        }
        let (mistake, rivals) = (suspect.mistake, self.rivals(suspect, MARGIN));
        let is_sure = |Known { variants, .. }: &&Known<_>| {
            variants.contains(&mistake)
                && rivals.iter().all(|rival| rival.mistakes.iter().any(|it| variants.contains(it)))
        };
        Ok(C::KNOWN
            .iter()
            .chain(C::SHARED)
            .find(is_sure)
            .map(|known| Named { mistake, sentence: known.sentence }))
    }
}
