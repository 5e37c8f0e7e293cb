//! Comparing two models of a program, on the probes where they differ.
//!
//! A probe is won by the model that foretells what the program prints. At first that is only a hint, since
//! a mistake that neither model has could cause the answer too. Once there is a hint for the suspect, probes
//! are tested in turn: one counts if the program is right on its [`Twins`], and is spoilt if not.

use std::collections::HashMap;

use super::effort::Effort;
use super::evidence::Evidence;
use super::pair::{Pair, Winner};
use super::predictions::CaseId;
use super::score::{Score, Worth};
use super::surprise::Surprise;
use super::twin_test::Test;
use super::twins::Twins;
use super::{Diagnose, Prediction};

const BITS_PER_WIN: f64 = 4.0;
/// For an answer that is wrong in some third way.
const BITS_PER_NEITHER: f64 = 0.4;
/// Answers that no twin has checked may all have one cause, so they weigh only as much as so many.
const MOST_HINTS: usize = 10;
/// Where twins cannot settle it, a rival is beaten by so many hints, and so many for each of its own.
const LEAST_HINTS_OVER_RIVAL: usize = 2;
const HINTS_PER_RIVAL_HINT: usize = 4;

/// A probe that counts for a suspect, and the twins that bear it out.
pub(super) struct Win {
    pub(super) probe: CaseId,
    pub(super) twins: Twins,
}

pub(super) struct Comparison {
    pair: Pair,
    effort: Effort,
    /// For each answered probe that splits the pair, its winner and its answer.
    hints: Vec<(Winner, Prediction)>,
    /// How many answered probes have been looked at for those.
    read: usize,
    /// There are none until there is a hint for the suspect.
    tests: Vec<(CaseId, Test)>,
}

impl Comparison {
    pub(super) fn new(pair: Pair, effort: Effort) -> Self {
        Self { pair, effort, hints: Vec::new(), read: 0, tests: Vec::new() }
    }

    /// Takes in the answers that have come since the last call.
    pub(super) fn update<C: Diagnose>(&mut self, evidence: &Evidence<C>) {
        for (probe, printed) in evidence.answered_probes().skip(self.read) {
            self.read += 1;
            if self.pair.is_split_by(probe, &evidence.predictions) {
                self.hints.push((self.pair.winner(probe, printed, &evidence.predictions), printed));
            }
        }
        self.tests.iter_mut().for_each(|(probe, test)| test.advance(*probe, &self.pair, evidence));
    }

    pub(super) fn score(&self) -> Score {
        let mut score = Score::default();
        for (_, test) in &self.tests {
            match *test {
                Test::Counted(Winner::Suspect, worth, _) => {
                    score.wins += worth;
                    if worth == Worth::FULL {
                        score.borne_out += worth;
                    }
                }
                Test::Counted(_, worth, _) => score.losses += worth,
                Test::Spoilt { winner, is_erratic, .. } => {
                    score.spoilt += Worth::FULL;
                    if winner != Winner::Suspect {
                        score.excused += Worth::FULL;
                    } else if is_erratic {
                        score.erratic += Worth::FULL;
                    }
                }
                Test::Moot => {}
                // To stop at the first that is unfinished keeps the sample fair.
                Test::Unasked | Test::Answered(..) | Test::Awaiting(..) => break,
            }
        }
        score
    }

    /// Whether the suspect beats its rival or loses to it, if either is clear.
    pub(super) fn beats_rival(&self) -> Option<bool> {
        let (score, hints) = (self.score(), self.hints_for(Winner::Suspect));
        let needed =
            LEAST_HINTS_OVER_RIVAL.max(HINTS_PER_RIVAL_HINT * self.hints_for(Winner::Other));
        score.beats_rival(&self.effort).or((score.lead() >= 0.0 && hints >= needed).then_some(true))
    }

    pub(super) fn wins(&self) -> impl Iterator<Item = Win> {
        self.tests.iter().filter_map(|&(probe, ref test)| match test {
            Test::Counted(Winner::Suspect, _, twins) => Some(Win { probe, twins: twins.clone() }),
            _ => None,
        })
    }

    /// Roughly the logarithm of the odds on the suspect. It decides only what is tried next, and each
    /// suspect is tried once before any is pursued.
    pub(super) fn promise(&self, surprise: &Surprise) -> f64 {
        if self.hints.is_empty() {
            return f64::INFINITY;
        }
        let of_hint = |(winner, printed)| match winner {
            Winner::Suspect => surprise.bits(printed).min(BITS_PER_WIN),
            Winner::Other => -surprise.bits(printed).min(BITS_PER_WIN),
            Winner::Neither => -BITS_PER_NEITHER,
            Winner::Both => -self.effort.bits_per_chance,
        };
        let decided = self.hints.len() - self.hints_for(Winner::Both);
        let weight = MOST_HINTS as f64 / decided.max(MOST_HINTS) as f64;
        // A hint is void once its probe is spoilt.
        let spoilt = self.tests.iter().filter_map(|(_, test)| match *test {
            Test::Spoilt { winner, printed, .. } => Some((winner, printed)),
            _ => None,
        });
        let hinted =
            self.hints.iter().copied().map(of_hint).sum::<f64>() - spoilt.map(of_hint).sum::<f64>();
        let score = self.score();
        weight * hinted + BITS_PER_WIN * score.lead()
            - self.effort.bits_per_spoilt * score.spoilt.in_probes()
    }

    fn hints_for(&self, winner: Winner) -> usize {
        self.hints.iter().filter(|hint| hint.0 == winner).count()
    }

    /// Queues its share of the next run, which grows with its wins. Gives whether it has anything left to ask.
    pub(super) fn ask<C: Diagnose>(&mut self, evidence: &mut Evidence<C>) -> bool {
        let Effort { screening, ample_wins, .. } = self.effort;
        // A loose mistake shows on few of its probes.
        let share = screening.max(self.hints_for(Winner::Both));
        if self.hints_for(Winner::Suspect) == 0 && !self.pair.are_rivals {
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
        let share = share.max(ample_wins.min(2 * (screening + self.wins().count())));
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
