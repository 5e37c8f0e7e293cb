//! Sets of mistakes that might explain a program, and how well they do.

use super::evidence::Observation;
use super::{Diagnose, Known, Prediction, variants};
use crate::judging::Cause;

/// How unlikely one more mistake is, against one bit for each answer that a model leaves open.
/// Without the latter, a vague model would beat two exact ones.
const BITS_PER_MISTAKE: usize = 5;

/// That a program makes just these mistakes.
#[derive(Clone)]
pub(super) struct Hypothesis<C: Diagnose> {
    pub(super) mistakes: Vec<C::Mistake>,
    sentences: Vec<&'static str>,
    /// The fewer, the likelier.
    bits: usize,
}

impl<C: Diagnose> Hypothesis<C> {
    /// No mistake, each one, each pair, and each one beside a habit.
    pub(super) fn all() -> Vec<Self> {
        let mut sets = vec![Vec::new()];
        for (index, mistake) in variants::<C>().enumerate() {
            sets.push(vec![mistake]);
            sets.extend(variants::<C>().take(index).map(|other| vec![other, mistake]));
            sets.extend(C::HABITS.iter().map(|&[first, second]| vec![first, second, mistake]));
        }
        sets.into_iter().filter_map(Self::of).collect()
    }

    /// Nobody writes one mistake in two ways at once.
    fn of(mistakes: Vec<C::Mistake>) -> Option<Self> {
        let is_made = |known: &&Known<_>| known.variants.iter().any(|it| mistakes.contains(it));
        let sentences: Vec<_> = C::KNOWN.iter().filter(is_made).map(|it| it.sentence).collect();
        let bits = mistakes.len() * BITS_PER_MISTAKE;
        (sentences.len() == mistakes.len()).then_some(Self { mistakes, sentences, bits })
    }

    /// Takes in a run, and tells whether it printed just what these mistakes would.
    pub(super) fn explains(&mut self, observation: &Observation<C>) -> bool {
        let mut lines = observation.lines.iter();
        let fits = |case: &C| match case.predict(&self.mistakes) {
            Prediction::Line(line) => lines.next() == Some(&line),
            Prediction::Either(one, other) => {
                self.bits += 1;
                lines.next().is_some_and(|line| [&one, &other].contains(&line))
            }
            Prediction::Nothing => true,
        };
        observation.cases.iter().all(fits) && lines.next().is_none()
    }

    pub(super) fn likeliest(hypotheses: &[Self]) -> Option<&Self> {
        hypotheses.iter().min_by_key(|hypothesis| hypothesis.bits)
    }

    /// Whether it would be wrong to name all of these mistakes if `other` were true.
    pub(super) fn is_contradicted_by(&self, other: &Self) -> bool {
        self.sentences.iter().any(|sentence| !other.sentences.contains(sentence))
    }

    /// Those of its mistakes that every hypothesis about as likely has too.
    pub(super) fn certain_cause(&self, hypotheses: &[Self]) -> Option<Cause> {
        let mut certain = self.sentences.clone();
        for rival in hypotheses.iter().filter(|rival| rival.bits < self.bits + BITS_PER_MISTAKE) {
            certain.retain(|sentence| rival.sentences.contains(sentence));
        }
        (!certain.is_empty()).then(|| Cause(certain.join(" ")))
    }
}
