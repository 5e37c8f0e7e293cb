//! Comparing two models of a program, on the probes where they differ.
//!
//! A probe is won by the model that foretells what the program prints. At first that is only a hint, since
//! a mistake that neither model has could cause the answer too. Once there is a hint for the suspect, probes
//! are tested in turn: the program's answers to each one's [`Twins`] decide its [`Bearing`].

use std::collections::{HashMap, HashSet};

use super::effort::Effort;
use super::evidence::Evidence;
use super::pair::{Pair, Winner};
use super::predictions::CaseId;
use super::score::{Bearing, Score};
use super::surprise::Surprise;
use super::twin_test::Test;
use super::twins::Twins;
use super::{Diagnose, Prediction};

const BITS_PER_WIN: f64 = 4.0;
/// For an answer that is wrong in some third way.
const BITS_PER_NEITHER: f64 = 0.4;
/// Answers that no twin has checked may all have one cause, so they weigh only as much as so many.
const MOST_HINTS: usize = 10;
/// Where twins cannot settle it, a rival is beaten by so many hints.
const LEAST_HINTS_OVER_RIVAL: usize = 2;
/// Hints are clear only if one side has so many for each that the other has.
const HINTS_PER_HINT_AGAINST: usize = 4;

/// A probe that counts for a suspect, and the twins that bear it out.
pub(super) struct Win {
    pub(super) probe: CaseId,
    pub(super) twins: Twins,
}

/// An answered probe that splits the pair.
struct Hint {
    probe: CaseId,
    printed: Prediction,
    winner: Winner,
}

pub(super) struct Comparison {
    pair: Pair,
    effort: Effort,
    hints: Vec<Hint>,
    /// How many answered probes have been looked at for those.
    read: usize,
    /// Whether those are so much against the suspect that more are not worth the model's time.
    is_hopeless: bool,
    /// There are none until there is a hint for the suspect.
    tests: Vec<(CaseId, Test)>,
}

impl Comparison {
    pub(super) fn new(pair: Pair, effort: Effort) -> Self {
        Self { pair, effort, hints: Vec::new(), read: 0, is_hopeless: false, tests: Vec::new() }
    }

    /// Takes in the answers that have come since the last call.
    pub(super) fn update<C: Diagnose>(&mut self, evidence: &Evidence<C>) {
        for (probe, printed) in evidence.answered_probes().skip(self.read) {
            if self.is_hopeless {
                break;
            }
            self.read += 1;
            if self.pair.is_split_by(probe, &evidence.predictions) {
                let winner = self.pair.winner(probe, printed, &evidence.predictions);
                self.hints.push(Hint { probe, printed, winner });
                self.is_hopeless = !self.pair.are_rivals
                    && self.has_decisive_hints(Winner::Other, Winner::Suspect);
            }
        }
        self.tests.iter_mut().for_each(|(probe, test)| test.advance(*probe, &self.pair, evidence));
    }

    /// To stop at the first test that is unfinished keeps the sample fair.
    fn finished(&self) -> impl Iterator<Item = (CaseId, Bearing, &Twins)> {
        let finished = self.tests.iter().take_while(|(_, test)| !test.is_pending());
        finished.filter_map(|(probe, test)| match test {
            Test::Done(bearing, twins) => Some((*probe, *bearing, twins)),
            _ => None,
        })
    }

    pub(super) fn score(&self) -> Score {
        Score::of(self.finished().map(|(_, bearing, _)| bearing), &self.effort)
    }

    /// Whether the suspect beats its rival or loses to it, if either is clear.
    pub(super) fn beats_rival(&self) -> Option<bool> {
        let (score, hints) = (self.score(), self.hints_for(Winner::Suspect));
        let needed =
            LEAST_HINTS_OVER_RIVAL.max(HINTS_PER_HINT_AGAINST * self.hints_for(Winner::Other));
        let leads_on_hints = score.wins >= score.losses && hints >= needed;
        score.beats_rival(&self.effort).or(leads_on_hints.then_some(true))
    }

    /// Whether more probes are needed to beat its rival, and could do so.
    pub(super) fn is_contested(&self) -> bool {
        let score = self.score();
        score.lead_over_rival(&self.effort) < 1.0
            && !score.is_mostly_undecided(&self.effort)
            && !self.has_decisive_hints(Winner::Suspect, Winner::Other)
    }

    pub(super) fn wins(&self) -> impl Iterator<Item = Win> {
        let wins = self.finished().filter(|(_, bearing, _)| bearing.is_win());
        wins.map(|(probe, _, twins)| Win { probe, twins: twins.clone() })
    }

    /// Roughly the logarithm of the odds on the suspect. It decides only what is tried next, and each
    /// suspect is tried once before any is pursued.
    pub(super) fn promise(&self, surprise: &Surprise) -> f64 {
        if self.hints.is_empty() {
            return f64::INFINITY;
        } else if self.is_hopeless {
            return f64::NEG_INFINITY;
        }
        let tested: HashSet<_> = self.finished().map(|(probe, ..)| probe).collect();
        let untested = self.hints.iter().filter(|hint| !tested.contains(&hint.probe));
        let bits = untested.map(|hint| match hint.winner {
            Winner::Suspect => surprise.bits(hint.printed).min(BITS_PER_WIN),
            Winner::Other => -surprise.bits(hint.printed).min(BITS_PER_WIN),
            Winner::Neither => -BITS_PER_NEITHER,
            Winner::Both => -self.effort.bits_per_chance,
        });
        let decided = self.hints.len() - self.hints_for(Winner::Both);
        let score = self.score();
        bits.sum::<f64>() * MOST_HINTS as f64 / decided.max(MOST_HINTS) as f64
            + BITS_PER_WIN * score.weight
            - self.effort.bits_per_undecided * score.undecided
    }

    /// Whether the suspect has won any probe, tested or not.
    pub(super) fn has_hint(&self) -> bool {
        self.hints_for(Winner::Suspect) > 0
    }

    fn has_decisive_hints(&self, side: Winner, against: Winner) -> bool {
        self.hints_for(side)
            >= self.effort.decisive_hints + HINTS_PER_HINT_AGAINST * self.hints_for(against)
    }

    fn hints_for(&self, winner: Winner) -> usize {
        self.hints.iter().filter(|hint| hint.winner == winner).count()
    }

    /// Queues its share of the next run, which grows with its wins. Gives whether it has anything left to ask.
    pub(super) fn ask<C: Diagnose>(&mut self, evidence: &mut Evidence<C>) -> bool {
        let Effort { screening, ample_weight, .. } = self.effort;
        // A loose mistake shows on few of its probes.
        let share = screening.max(self.hints_for(Winner::Both));
        if !self.has_hint() && !self.pair.are_rivals {
            let unasked = self
                .pair
                .splitting_probes(&evidence.predictions)
                .filter(|&probe| !evidence.has_asked(probe));
            let probes: Vec<_> = unasked.take(share.min(evidence.room())).collect();
            probes.iter().for_each(|&probe| evidence.queue(probe));
            return !probes.is_empty();
        }
        if !self.tests.iter().any(|(_, test)| test.is_pending()) {
            let mut more = self.more_probes_to_test(evidence).peekable();
            if more.peek().is_none() {
                return false;
            }
            self.tests.extend(more.map(|probe| (probe, Test::Unasked)));
            self.update(evidence);
        }
        let share = share.max(2 * (screening + self.wins().count()).min(ample_weight as usize));
        let mut queued = 0;
        for (probe, test) in &mut self.tests {
            if queued == share || evidence.room() == 0 {
                break;
            }
            queued += usize::from(test.queue(*probe, &self.pair, &self.effort, evidence));
        }
        true
    }

    /// One unknown mistake may win many probes that are alike, so each pair of answers has its turn before any
    /// has another. Apart from that, the probes that cost no run come first.
    fn more_probes_to_test<C: Diagnose>(
        &self,
        evidence: &Evidence<C>,
    ) -> impl Iterator<Item = CaseId> + use<C> {
        let untested = self.pair.splitting_probes(&evidence.predictions).skip(self.tests.len());
        let (asked, unasked): (Vec<_>, Vec<_>) =
            untested.take(self.effort.tests_at_once).partition(|&probe| evidence.has_asked(probe));
        let mut turns = HashMap::new();
        let with_turn = |probe| {
            let turn = turns.entry(self.pair.foretold(probe, &evidence.predictions)).or_insert(0);
            *turn += 1;
            (*turn, probe)
        };
        let mut probes: Vec<(usize, _)> = asked.into_iter().chain(unasked).map(with_turn).collect();
        probes.sort_by_key(|(turn, _)| *turn);
        probes.into_iter().map(|(_, probe)| probe)
    }
}
