//! Deciding which known mistakes a program makes, with each run spent on the most promising.

use super::comparison::{Comparison, Win};
use super::effort::Effort;
use super::evidence::Evidence;
use super::pair::Pair;
use super::predictions::{CaseId, Model};
use super::surprise::Surprise;
use super::{Diagnose, Known, Prediction, ways_to_write};
use crate::failure::Outcome;

/// In bits. A mistake with less promise is not worth a run.
const LEAST_PROMISE: f64 = -7.0;
/// Of two models that allow an answer, the one that foretells it is a little better.
const BITS_PER_OPEN_ANSWER: f64 = 0.1;

/// A mistake that a program surely makes, or one of a kind that it does.
pub(super) struct Named<M> {
    pub(super) mistake: M,
    pub(super) sentence: &'static str,
    /// The probes that show it.
    pub(super) wins: Vec<CaseId>,
}

/// A mistake with which the model foretells the program's answers better than without.
struct Confirmed<M> {
    mistake: M,
    wins: Vec<Win>,
    /// The other mistakes that foretell those, and that it has not beaten.
    rivals: Vec<M>,
}

pub(super) struct Inquiry<'e, C: Diagnose> {
    evidence: &'e mut Evidence<C>,
    effort: Effort,
    /// The mistakes that an earlier inquiry has named.
    granted: Vec<C::Mistake>,
    candidates: Vec<C::Mistake>,
    confirmed: Vec<Confirmed<C::Mistake>>,
}

impl<'e, C: Diagnose> Inquiry<'e, C> {
    pub(super) fn new(
        evidence: &'e mut Evidence<C>,
        effort: Effort,
        granted: Vec<C::Mistake>,
        candidates: Vec<C::Mistake>,
    ) -> Self {
        Self { evidence, effort, granted, candidates, confirmed: Vec::new() }
    }

    pub(super) fn conclude(mut self) -> Outcome<Vec<Named<C::Mistake>>> {
        let (mut untried, mut beaten) = (self.candidates.clone(), Vec::new());
        while let Some((first, wins)) = self.next_winner(&untried)? {
            untried.retain(|other| *other != first);
            if self.is_down_to_how_written(&wins) {
                continue;
            }
            let mistake = self.best_way_to_write(first);
            let Some(rivals) = self.unbeaten_rivals(mistake, &wins)? else {
                beaten.push(first);
                continue;
            };
            // What beat one of those may have been a second mistake, and may be this one.
            untried.append(&mut beaten);
            untried.retain(|other| !ways_to_write::<C>(mistake).contains(other));
            self.confirmed.push(Confirmed { mistake, wins, rivals });
            self.drop_needless();
        }
        for index in 0..self.confirmed.len() {
            self.confirmed[index].mistake = self.best_way_to_write(self.confirmed[index].mistake);
        }
        // Grave mistakes can make every answer the same, but so can anything.
        let sure = self.confirmed.into_iter().filter(|_| self.evidence.is_varied());
        Ok(sure.filter_map(Self::name).collect())
    }

    /// The mistakes found so far, but for any way of writing `mistake`.
    fn found_besides(&self, mistake: C::Mistake) -> Vec<C::Mistake> {
        let found = self.granted.iter().copied().chain(self.confirmed.iter().map(|it| it.mistake));
        found.filter(|other| !ways_to_write::<C>(mistake).contains(other)).collect()
    }

    /// With the mistakes found so far, and with `other` in place of `mistake`.
    fn model(&self, mistake: C::Mistake, other: Option<C::Mistake>) -> Model {
        self.evidence.predictions.model(&[&self.found_besides(mistake), other.as_slice()].concat())
    }

    fn comparison(&self, suspect: C::Mistake, rival: Option<C::Mistake>) -> Comparison {
        let pair =
            Pair::new(&self.evidence.predictions, &self.found_besides(suspect), suspect, rival);
        Comparison::new(pair, self.effort)
    }

    /// The first of the `suspects` that betters the mistakes found so far, and the probes that it wins.
    fn next_winner(&mut self, suspects: &[C::Mistake]) -> Outcome<Option<(C::Mistake, Vec<Win>)>> {
        let effort @ Effort { least_weight, ample_weight, .. } = self.effort;
        let Some(found) = suspects.first().map(|&it| self.model(it, None)) else { return Ok(None) };
        let mut comparisons = Vec::<Comparison>::new();
        for &suspect in suspects {
            // Each model has all the answers so far to catch up on.
            if self.evidence.is_model_spent() {
                return Ok(None);
            }
            comparisons.push_mut(self.comparison(suspect, None)).update(self.evidence);
        }
        let mut is_over = vec![false; comparisons.len()];
        loop {
            let surprise = Surprise::given(found, self.evidence);
            let mut ranking = Vec::new();
            for (index, comparison) in comparisons.iter_mut().enumerate() {
                comparison.update(self.evidence);
                let (score, promise) = (comparison.score(), comparison.promise(&surprise));
                // No run is spent on the chance of a fault that would not be named.
                let is_wanted = comparison.has_hint() || !C::UNNAMED.contains(&suspects[index]);
                if is_wanted
                    && !score.is_lost(&effort)
                    && (promise > LEAST_PROMISE || score.is_won(least_weight))
                {
                    ranking.push((index, promise));
                }
            }
            ranking.sort_by(|one, other| other.1.total_cmp(&one.1));
            let is_won = |index: usize| {
                let is_over = is_over[index] || self.evidence.is_closed();
                comparisons[index].score().is_won(if is_over { least_weight } else { ample_weight })
            };
            if let Some(&(index, _)) = ranking.iter().find(|(index, _)| is_won(*index)) {
                return Ok(Some((suspects[index], comparisons[index].wins().collect())));
            }
            ranking.retain(|(index, _)| !is_over[*index]);
            if ranking.is_empty() || self.evidence.is_closed() {
                return Ok(None);
            }
            for (index, _) in ranking {
                if self.evidence.room() > 0 && !self.evidence.is_model_spent() {
                    is_over[index] = !comparisons[index].ask(self.evidence);
                }
            }
            self.evidence.observe()?;
        }
    }

    /// Whether another way of writing a mistake that is already found would allow most of these answers.
    fn is_down_to_how_written(&self, wins: &[Win]) -> bool {
        let mut ways = self.confirmed.iter().flat_map(|it| ways_to_write::<C>(it.mistake));
        ways.any(|&way| 2 * self.unexplained(wins, self.model(way, Some(way))) < wins.len())
    }

    /// How many of the `wins` have answers that the `model` does not allow.
    fn unexplained(&self, wins: &[Win], model: Model) -> usize {
        let is_unexplained = |Win { probe, .. }: &&Win| {
            let foretold = self.evidence.predictions.of(model, *probe);
            self.evidence.answer_to(*probe).is_some_and(|printed| !foretold.allows(printed))
        };
        wins.iter().filter(is_unexplained).count()
    }

    /// The one whose model leaves the fewest answers unexplained, and then the fewest open.
    fn best_way_to_write(&self, mistake: C::Mistake) -> C::Mistake {
        let surprise = Surprise::given(self.model(mistake, Some(mistake)), self.evidence);
        let bits = |way: C::Mistake| -> f64 {
            let model = self.model(mistake, Some(way));
            let bits = |(probe, printed)| match self.evidence.predictions.of(model, probe) {
                Prediction::Open => BITS_PER_OPEN_ANSWER,
                foretold if foretold == printed => 0.0,
                _ => surprise.bits(printed),
            };
            self.evidence.answered_probes().map(bits).sum()
        };
        let ways = ways_to_write::<C>(mistake).iter().map(|&way| (way, bits(way)));
        ways.min_by(|one, other| one.1.total_cmp(&other.1)).map_or(mistake, |(way, _)| way)
    }

    /// Compares it with each other mistake that foretells most of its `wins`, twins and all. Gives nothing if
    /// one beats it.
    fn unbeaten_rivals(
        &mut self,
        mistake: C::Mistake,
        wins: &[Win],
    ) -> Outcome<Option<Vec<C::Mistake>>> {
        let is_rival = |&other: &C::Mistake| {
            let model = self.model(mistake, Some(other));
            let is_foretold = |Win { probe, twins }: &&Win| {
                let predictions = &self.evidence.predictions;
                self.evidence.answer_to(*probe) == Some(predictions.of(model, *probe))
                    && twins.fit(model, predictions)
            };
            !ways_to_write::<C>(mistake).contains(&other)
                && 5 * wins.iter().filter(is_foretold).count() >= 3 * wins.len()
        };
        let rivals = self.candidates.iter().copied().filter(is_rival);
        let mut comparisons: Vec<_> =
            rivals.map(|rival| (rival, self.comparison(mistake, Some(rival)))).collect();
        loop {
            comparisons.iter_mut().for_each(|(_, comparison)| comparison.update(self.evidence));
            let lead = |it: &Comparison| it.score().lead_over_rival(&self.effort);
            if self.evidence.is_closed() || comparisons.iter().any(|(_, it)| lead(it) <= -1.0) {
                break;
            }
            let mut wants_run = false;
            for (_, comparison) in &mut comparisons {
                wants_run |= comparison.is_contested() && comparison.ask(self.evidence);
            }
            if !wants_run {
                break;
            }
            self.evidence.observe()?;
        }
        let results = comparisons.iter().map(|(rival, it)| (*rival, it.beats_rival()));
        let has_lost = results.clone().any(|(_, beats)| beats == Some(false));
        Ok((!has_lost).then(|| {
            results.filter(|(_, beats)| beats.is_none()).map(|(rival, _)| rival).collect()
        }))
    }

    /// Drops each earlier mistake whose wins are mostly explained without it, now that there is another.
    fn drop_needless(&mut self) {
        for index in (0..self.confirmed.len() - 1).rev() {
            let Confirmed { mistake, wins, .. } = &self.confirmed[index];
            let own = self.unexplained(wins, self.model(*mistake, None));
            if 2.0 * (own as f64) < self.effort.least_weight {
                self.confirmed.remove(index);
            }
        }
    }

    /// By its own sentence, or else by one that it shares with all its rivals.
    fn name(
        Confirmed { mistake, wins, rivals }: Confirmed<C::Mistake>,
    ) -> Option<Named<C::Mistake>> {
        let is_sure = |known: &&Known<_>| {
            rivals.iter().chain([&mistake]).all(|it| known.variants.contains(it))
        };
        let sentence = C::KNOWN.iter().chain(C::SHARED).find(is_sure)?.sentence;
        Some(Named { mistake, sentence, wins: wins.iter().map(|win| win.probe).collect() })
    }
}
