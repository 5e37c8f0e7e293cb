//! Choosing problems by type, so that the linker drops the rest.

use crate::Problem;

/// A choice of problems, made at compile time. [`Problems`] is its one implementation.
pub trait ProblemSet: sealed::Sealed + Unpin {
    /// Whether Minefield is in the set.
    const MINEFIELD: bool;
    /// Whether Meteor is in the set.
    const METEOR: bool;
    /// Whether Escape is in the set.
    const ESCAPE: bool;

    /// Whether `problem` is in the set.
    #[must_use]
    fn contains(problem: Problem) -> bool {
        match problem {
            Problem::Minefield => Self::MINEFIELD,
            Problem::Meteor => Self::METEOR,
            Problem::Escape => Self::ESCAPE,
        }
    }
}

/// The set of the problems whose parameter is `true`. No code for the others is linked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Problems<const MINEFIELD: bool, const METEOR: bool, const ESCAPE: bool>;

/// All three problems.
pub type AllProblems = Problems<true, true, true>;
/// Minefield alone.
pub type OnlyMinefield = Problems<true, false, false>;
/// Meteor alone.
pub type OnlyMeteor = Problems<false, true, false>;
/// Escape alone.
pub type OnlyEscape = Problems<false, false, true>;

impl<const MINEFIELD: bool, const METEOR: bool, const ESCAPE: bool> ProblemSet
    for Problems<MINEFIELD, METEOR, ESCAPE>
{
    const MINEFIELD: bool = MINEFIELD;
    const METEOR: bool = METEOR;
    const ESCAPE: bool = ESCAPE;
}

mod sealed {
    pub trait Sealed {}

    impl<const A: bool, const B: bool, const C: bool> Sealed for super::Problems<A, B, C> {}
}
