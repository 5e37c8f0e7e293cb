//! Weighing sets of mistakes by the bits that it takes to describe a program's answers with them.
//!
//! Each mistake costs a few bits, and so does each answer that the model does not foretell. So an unknown
//! mistake adds to every explanation's cost alike, and does not hide the known ones.

use std::borrow::Cow;

use super::evidence::Evidence;
use super::{Diagnose, Prediction};

const BITS_PER_MISTAKE: f64 = 4.0;
/// For each of the first three answers that are not foretold, since they take an unknown mistake.
const BITS_FOR_THE_UNKNOWN: f64 = 5.0;
/// What it takes to say which number was printed.
const BITS_PER_NUMBER: f64 = 3.0;
const MOST_MISTAKES: usize = 4;
/// Of the mistakes that could be added, so many of the most promising are given to the model.
const MOST_WEIGHED: usize = 5;

pub(super) struct Explanation<C: Diagnose> {
    pub(super) mistakes: Vec<C::Mistake>,
    /// The fewer, the likelier.
    pub(super) bits: f64,
    /// Whether it leaves no answer unexplained.
    pub(super) is_whole: bool,
}

impl<C: Diagnose> Explanation<C> {
    pub(super) fn of(evidence: &Evidence<C>, mistakes: &[C::Mistake]) -> Self {
        let foretold =
            evidence.observations.iter().map(|it| it.foretold(&evidence.granted, mistakes));
        Self::foretelling(evidence, mistakes.into(), foretold)
    }

    /// With one `more` mistake, as if that overrode the others wherever it shows. This needs no model.
    fn roughly_with(&self, evidence: &Evidence<C>, more: C::Mistake) -> Self {
        let foretold = evidence.observations.iter().map(|it| {
            it.alone(more)
                .map_or_else(|| it.foretold(&evidence.granted, &self.mistakes), Cow::Borrowed)
        });
        Self::foretelling(evidence, [&self.mistakes[..], &[more]].concat(), foretold)
    }

    fn foretelling<'e>(
        evidence: &Evidence<C>,
        mistakes: Vec<C::Mistake>,
        foretold: impl Iterator<Item = Cow<'e, Prediction>>,
    ) -> Self {
        // Apart, or a program that merely gives up too often would seem to make each mistake that does.
        let [mut lost, mut won, mut open] = [Surprises::default(); 3];
        let no_way = Prediction::line(C::PHRASES[0]);
        let mut bits = BITS_PER_MISTAKE * mistakes.len() as f64;
        for (observation, foretold) in evidence.observations.iter().zip(foretold) {
            let (surprises, usual) = match &*foretold {
                Prediction::Open if observation.is_up_to_chance() => {
                    (&mut open, &observation.expected)
                }
                // Without this, a vague model would beat two exact ones.
                Prediction::Open => {
                    bits += 1.0;
                    continue;
                }
                foretold if *foretold == no_way => (&mut lost, foretold),
                foretold => (&mut won, foretold),
            };
            let is_surprise = !observation.fits(usual);
            bits += surprises.add(is_surprise);
            if is_surprise && !C::IS_YES_OR_NO && observation.printed != no_way {
                bits += BITS_PER_NUMBER;
            }
        }
        let unexplained = lost.0[1] + won.0[1];
        bits += BITS_FOR_THE_UNKNOWN * f64::from(unexplained.min(3));
        Self { mistakes, bits, is_whole: unexplained == 0 }
    }

    /// The best that has none of the `barred`. It adds the mistake that saves most, while any saves.
    pub(super) fn without(evidence: &Evidence<C>, barred: &[C::Mistake]) -> Self {
        let mut best = Self::of(evidence, &[]);
        while best.mistakes.len() < MOST_MISTAKES {
            // Nobody writes one mistake in two ways at once.
            let is_made = |mistake| {
                best.mistakes.iter().any(|&made| ways_to_write::<C>(made).contains(mistake))
            };
            let others =
                evidence.candidates.iter().filter(|it| !barred.contains(it) && !is_made(it));
            let mut rough: Vec<_> =
                others.map(|&other| best.roughly_with(evidence, other)).collect();
            rough.sort_by(|one, other| one.bits.total_cmp(&other.bits));
            let longer = rough
                .into_iter()
                .take(MOST_WEIGHED)
                .map(|rough| Self::of(evidence, &rough.mistakes));
            match Self::briefest(longer) {
                Some(longer) if longer.bits < best.bits => best = longer,
                _ => break,
            }
        }
        best
    }

    /// Adding one at a time can take a broad mistake for two narrow ones, so each is also tried without.
    pub(super) fn likeliest(evidence: &Evidence<C>) -> Self {
        let first = Self::without(evidence, &[]);
        let others = first.mistakes.iter().map(|&mistake| Self::without(evidence, &[mistake]));
        Self::briefest(others).filter(|other| other.bits < first.bits).unwrap_or(first)
    }

    fn briefest(explanations: impl Iterator<Item = Self>) -> Option<Self> {
        explanations.min_by(|one, other| one.bits.total_cmp(&other.bits))
    }
}

/// The variants that share a sentence with `mistake`.
pub(super) fn ways_to_write<C: Diagnose>(mistake: C::Mistake) -> &'static [C::Mistake] {
    C::KNOWN
        .iter()
        .map(|known| known.variants)
        .find(|ways| ways.contains(&mistake))
        .unwrap_or_default()
}

/// How often answers of one kind have been as usual, and how often not.
#[derive(Clone, Copy, Default)]
struct Surprises([u32; 2]);

impl Surprises {
    /// Gives the bits for one more, by the Krichevsky–Trofimov estimate of its chance.
    fn add(&mut self, is_surprise: bool) -> f64 {
        let (alike, all) = (self.0[usize::from(is_surprise)], self.0[0] + self.0[1]);
        self.0[usize::from(is_surprise)] += 1;
        -((f64::from(alike) + 0.5) / (f64::from(all) + 1.0)).log2()
    }
}
