//! Naming what is wrong with a program that has failed.
//!
//! A *mistake* is a way to misread a problem, and each problem has a model solution that can make any of
//! them. The program answers small cases, called probes. The mistakes that explain its answers most
//! briefly are named, if no others do nearly as well. Where some answers stay unexplained, a mistake must
//! also vanish on *twins*: probes that are nudged until it no longer shows.
//!
//! | file | job |
//! |---|---|
//! | `probes`, `answers`, `evidence` | making probes, reading what is printed, and keeping it |
//! | `pool`, `explanation`, `inquiry` | choosing probes, weighing sets of mistakes, and trying each suspect |
//! | `habits`, `sequence`, `growth`, `overrun` | faults that need no model |
//! | `findings` | all of these for one program |

#[cfg(unix)]
mod answers;
#[cfg(unix)]
mod evidence;
#[cfg(unix)]
mod explanation;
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
mod pool;
mod probes;
#[cfg(unix)]
mod sequence;

use std::fmt;

use crate::output::counted;
use crate::shapes::Generate;
#[cfg(unix)]
pub(crate) use findings::Findings;
#[cfg(unix)]
pub(crate) use habits::cause_of_compile_error;
pub(crate) use probes::{Recipe, most_telling_first, probes_from};

/// A problem whose common mistakes are known.
pub(crate) trait Diagnose: Generate {
    /// One way of writing a mistake.
    type Mistake: Copy + PartialEq + fmt::Debug + 'static;

    const KNOWN: &[Known<Self::Mistake>];
    /// What some known mistakes have in common, for when the probes cannot tell them apart.
    const SHARED: &[Known<Self::Mistake>];
    /// Those that only the large probes show.
    const AT_THE_BOUNDS: &[Self::Mistake] = &[];
    /// Those that show on just a few of the probes that the model leaves open for them.
    const BY_CHANCE: &[Self::Mistake] = &[];
    /// Those whose model is so loose that it fits other mistakes, unless it explains every answer.
    const ONLY_IF_WHOLE: &[Self::Mistake] = &[];
    /// The answer when there is no way, and then any other that is not a number.
    const PHRASES: &[&str];
    /// Few enough that a slow solution answers them in time.
    const PROBES_PER_RUN: usize;
    /// The model solution would take too long over a case with more items.
    const MOST_ITEMS_MODELLED: u32 = Self::MAX_ITEMS;
    /// Any method that ends at all answers a case of this [`size`](Self::size) at once.
    const SMALL: usize;

    /// What a program prints if it is right but for `mistakes`.
    fn predict(&self, mistakes: &[Self::Mistake]) -> Prediction;

    /// Valid, settled cases that any program answers at once, in no order of kind.
    fn small_probes() -> Vec<Self>;

    /// Cases at the statement's bounds.
    fn large_probes() -> Vec<Self> {
        Vec::new()
    }

    /// Valid cases that differ from this one as little as can be, the least first.
    fn nudged(&self) -> impl Iterator<Item = Self>;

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

/// What a model prints for one case.
#[derive(Clone, PartialEq, Eq)]
pub(crate) enum Prediction {
    Line(String),
    Nothing,
    /// It depends on what the model leaves open, such as the order in which doubles are added.
    Open,
}

impl Prediction {
    pub(crate) fn line(text: impl fmt::Display) -> Self {
        Self::Line(text.to_string())
    }
}
