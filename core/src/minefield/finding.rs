//! What a stage tells the solver.

use super::Verdict;
use super::exact::Head;

/// How a stage ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finding {
    /// The first so many points are left for the next stage.
    Kept(usize),
    /// Sorting has shown that the points hold a crowd.
    Crowd,
    Decided(Verdict),
    /// The walk is over the limit by no more than rounding could have added. Every key under this
    /// `cutoff` has been settled.
    NearTie {
        cutoff: Head,
    },
}
