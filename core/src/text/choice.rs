//! The type of case that a reader gives.

use crate::{AllProblems, Case, OnlyEscape, OnlyMeteor, OnlyMinefield, ProblemSet};
use crate::{escape, meteor, minefield};

/// The problems that a [`Reader`](super::Reader) can be made for: all three, or one.
pub trait ProblemChoice: ProblemSet {
    /// [`Case`] for all three. For one, that problem's own case, which links no other solver.
    type Case<'w>;

    /// The case, if it is of a chosen problem.
    fn select(case: Case<'_>) -> Option<Self::Case<'_>>;
}

impl ProblemChoice for AllProblems {
    type Case<'w> = Case<'w>;

    fn select(case: Case<'_>) -> Option<Case<'_>> {
        Some(case)
    }
}

impl ProblemChoice for OnlyMinefield {
    type Case<'w> = minefield::Case<'w>;

    fn select(case: Case<'_>) -> Option<minefield::Case<'_>> {
        if let Case::Minefield(case) = case { Some(case) } else { None }
    }
}

impl ProblemChoice for OnlyMeteor {
    type Case<'w> = meteor::Case<'w>;

    fn select(case: Case<'_>) -> Option<meteor::Case<'_>> {
        if let Case::Meteor(case) = case { Some(case) } else { None }
    }
}

impl ProblemChoice for OnlyEscape {
    type Case<'w> = escape::Case<'w>;

    fn select(case: Case<'_>) -> Option<escape::Case<'_>> {
        if let Case::Escape(case) = case { Some(case) } else { None }
    }
}
