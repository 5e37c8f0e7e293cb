//! Naming what is wrong with a program that has failed.
//!
//! A *mistake* is a way to misread a problem. Each problem has a table of them, and a model solution that can
//! make any. The program answers small cases, called *probes*. One method then serves for every mistake:
//!
//! 1. The model with the mistake is compared with the model without it, on probes where they differ.
//! 2. A probe is weighed by the program's answers to its *twins*, which are nudged until the models agree.
//! 3. A mistake that wins is compared in the same way with each *rival* that foretells the same answers.
//! 4. If it stands, it joins both models, and the search goes on for another.
//!
//! | file | job |
//! |---|---|
//! | `probes`, `predictions` | making probes, and what each model foretells for them |
//! | `answers`, `evidence` | reading what a program prints, and keeping it |
//! | `pair`, `twins`, `twin_test`, `comparison`, `score` | steps 1 and 2 |
//! | `inquiry`, `surprise`, `effort` | steps 3 and 4, and sharing out the runs |
//! | `habits`, `sequence`, `growth`, `overrun` | faults that need no model |
//! | `findings` | all of these for one program |

#[cfg(unix)]
mod answers;
#[cfg(unix)]
mod comparison;
#[cfg(unix)]
mod effort;
#[cfg(unix)]
mod evidence;
#[cfg(unix)]
mod findings;
#[cfg(unix)]
mod growth;
#[cfg(unix)]
mod habits;
#[cfg(unix)]
mod inquiry;
#[cfg(unix)]
mod overrun;
#[cfg(unix)]
mod pair;
#[cfg(unix)]
mod predictions;
mod probes;
#[cfg(unix)]
mod score;
#[cfg(unix)]
mod sequence;
#[cfg(unix)]
mod surprise;
#[cfg(unix)]
mod twin_test;
#[cfg(unix)]
mod twins;

use std::fmt;

use crate::output::counted;
use crate::shapes::Generate;
#[cfg(unix)]
pub(crate) use findings::Findings;
#[cfg(unix)]
pub(crate) use habits::cause_of_compile_error;
pub(crate) use probes::{Recipe, distinct_and_shuffled, probes_from};

/// A problem whose common mistakes are known.
pub(crate) trait Diagnose: Generate + Eq {
    /// One way of writing a mistake.
    type Mistake: Copy + PartialEq + fmt::Debug + 'static;

    const KNOWN: &[Known<Self::Mistake>];
    /// What some known mistakes have in common, for when the probes cannot tell them apart.
    const SHARED: &[Known<Self::Mistake>];
    /// Faults that too many slips look like for them to be named. They are modelled so that they neither hide
    /// known ones nor are taken for them.
    const UNNAMED: &[Self::Mistake] = &[];
    /// Those that only the large probes show.
    const AT_THE_BOUNDS: &[Self::Mistake] = &[];
    /// A *loose* mistake's model can say only where it may show, and leaves those answers open. Such an answer
    /// counts only for a mistake in this list, and only if none before it would change that answer.
    const OPEN_CLAIMS: &[Self::Mistake] = &[];
    /// The answer when there is no way, and then any other that is not a number.
    const PHRASES: &[&str];
    /// Few enough that a slow solution answers them in time.
    const PROBES_PER_RUN: usize;
    /// Of small probes. Starting a program costs more than a probe does, so with the few other runs for a
    /// cause they are about as many as the built-in suite has inputs.
    const MOST_RUNS: usize;
    /// The model solution gives about so many in the time that `judge` takes on a quick program.
    const MOST_PREDICTIONS: usize;
    /// The model solution would take too long over a case with more items.
    const MOST_ITEMS_MODELLED: u32 = Self::MAX_ITEMS;
    /// Any method that ends at all answers a case of this [`size`](Self::size) at once.
    const SMALL: usize;

    /// What a program prints if it is right but for `mistakes`.
    fn predict(&self, mistakes: &[Self::Mistake]) -> Prediction;

    /// Valid, settled cases that any program answers at once. Those that come first are run first.
    fn small_probes() -> Vec<Self>;

    /// Cases at the statement's bounds.
    fn large_probes() -> Vec<Self> {
        Vec::new()
    }

    /// Valid cases that differ from this one as little as can be, the least first.
    fn nudged(&self) -> impl Iterator<Item = Self>;

    /// Valid cases that differ by more. They can excuse an answer that a mistake does not foretell.
    fn loosened(&self) -> impl Iterator<Item = Self> {
        std::iter::empty()
    }

    /// Plain cases from the smallest, with one item, to about a tenth of full size.
    fn growing() -> impl Iterator<Item = Self>;

    /// What a solution's work grows with, as a number and in words.
    fn size(&self) -> (usize, String) {
        (self.item_count(), counted(self.item_count(), Self::ITEM))
    }
}

/// A mistake as it is explained, and the ways in which people write it.
pub(crate) struct Known<M: 'static> {
    /// What the program does, and the rule that it breaks.
    pub(crate) sentence: &'static str,
    pub(crate) variants: &'static [M],
}

/// Every way of writing every known mistake.
fn variants<C: Diagnose>() -> impl Iterator<Item = C::Mistake> {
    C::KNOWN.iter().flat_map(|known| known.variants).copied()
}

/// The variants that share a sentence with `mistake`, or itself alone if it has none.
#[cfg(unix)]
fn ways_to_write<C: Diagnose>(mistake: C::Mistake) -> &'static [C::Mistake] {
    let named = C::KNOWN.iter().map(|known| known.variants);
    named.chain(C::UNNAMED.chunks(1)).find(|ways| ways.contains(&mistake)).unwrap_or_default()
}

/// What a model or a program prints for one case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Prediction {
    Number(u32),
    /// One of the problem's [`PHRASES`](Diagnose::PHRASES).
    Phrase(&'static str),
    /// A line that is no answer to any case, or a number so large that it stands for infinity.
    Other,
    Nothing,
    /// It depends on what the model leaves open, such as the order in which doubles are added.
    Open,
}

#[cfg(unix)]
impl Prediction {
    fn allows(self, printed: Self) -> bool {
        self == Self::Open || self == printed
    }

    /// Whether it is the same, or a large number that is nearly so.
    fn is_near(self, other: Self) -> bool {
        match (self, other) {
            (Self::Number(one), Self::Number(other)) => one.abs_diff(other) <= one / 16,
            _ => self == other,
        }
    }

    fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }

    fn is_phrase(self) -> bool {
        matches!(self, Self::Phrase(_))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problems::{Escape, Meteor, Minefield};
    use crate::shrink::Shrinkable;

    /// Whether several of the `probes` tell two models apart.
    fn differ<C: Diagnose>(probes: &[C], one: &[C::Mistake], other: &[C::Mistake]) -> bool {
        probes.iter().filter(|case| case.predict(one) != case.predict(other)).nth(1).is_some()
    }

    fn tells_its_mistakes_apart<C: Diagnose + Shrinkable>() {
        let (small, large) = (C::small_probes(), C::large_probes());
        let all = [&small[..], &large].concat();
        assert!(all.iter().all(|probe| probe.is_valid() && probe.is_settled()));
        for fault in C::UNNAMED {
            assert!(differ(&small, &[*fault], &[]), "too few probes show {fault:?}");
        }
        for mistake in variants::<C>() {
            let probes = if C::AT_THE_BOUNDS.contains(&mistake) { &large } else { &small };
            assert!(differ(probes, &[mistake], &[]), "too few probes show {mistake:?}");
            for other in variants::<C>().chain(C::UNNAMED.iter().copied()) {
                let has_both = |known: &Known<_>| {
                    [mistake, other].iter().all(|it| known.variants.contains(it))
                };
                let shares_sentence = C::KNOWN.iter().chain(C::SHARED).any(has_both);
                assert!(
                    shares_sentence || differ(&all, &[mistake], &[other]),
                    "{mistake:?} is like {other:?}"
                );
            }
        }
    }

    #[test]
    fn the_probes_tell_each_mistake_from_the_right_answer_and_from_every_other() {
        tells_its_mistakes_apart::<Minefield>();
        tells_its_mistakes_apart::<Meteor>();
        tells_its_mistakes_apart::<Escape>();
    }
}
