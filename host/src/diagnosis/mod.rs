//! Naming the mistake behind a program's wrong answers.
//!
//! Each problem has a model solution that can make any known mistakes. The program is run on small
//! cases, called probes, and a mistake is named only if the model then prints all that it printed.

#[cfg(unix)]
mod evidence;
#[cfg(unix)]
mod hypothesis;
#[cfg(unix)]
mod inquiry;
mod probes;
#[cfg(unix)]
mod sequence;

use std::fmt;

use crate::shapes::Generate;
#[cfg(unix)]
pub(crate) use inquiry::likely_cause;
pub(crate) use probes::{Recipe, most_telling_first, probes_from};

/// A problem whose common mistakes are known.
pub(crate) trait Diagnose: Generate {
    /// One way of writing a mistake.
    type Mistake: Copy + PartialEq + fmt::Debug + 'static;

    const KNOWN: &[Known<Self::Mistake>];
    /// Two mistakes so often made together that a third is looked for beside them.
    const HABITS: &[[Self::Mistake; 2]];
    /// Few enough that a slow solution answers them in time.
    const PROBES_PER_RUN: usize;
    /// The model solution would take too long over a case with more items.
    const MOST_ITEMS_MODELLED: u32 = Self::MAX_ITEMS;

    /// What a program prints if it is right but for `mistakes`.
    fn predict(&self, mistakes: &[Self::Mistake]) -> Prediction;

    /// Valid, settled cases that any program answers at once, in no order of kind.
    fn small_probes() -> Vec<Self>;

    /// Cases at the statement's bounds, for a program that the small ones do not fault.
    fn large_probes() -> Vec<Self>;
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

/// What a model prints for one case.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Prediction {
    Line(String),
    /// It depends on what the model leaves open, such as the order in which doubles are added.
    Either(String, String),
    Nothing,
}

impl Prediction {
    pub(crate) fn line(text: impl fmt::Display) -> Self {
        Self::Line(text.to_string())
    }
}
