//! The cases that fit in a given buffer.

use core::fmt;

use crate::wording::{Sink, Wording, display};
use crate::{Bytes, Problem, escape, meteor, minefield};

/// The bounds up to which every case of a problem fits in a buffer. It displays as a phrase such
/// as `up to 733 points`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Capacity {
    /// The problem.
    pub problem: Problem,
    /// The most points in Minefield, the greatest coordinate in Meteor, and the greatest `m` and
    /// `k` in Escape. It is `None` if nothing fits.
    pub limit: Option<u32>,
}

impl Capacity {
    /// The capacity of a buffer of so many bytes. Takes logarithmic time.
    #[must_use]
    pub fn of(problem: Problem, buffer: Bytes) -> Self {
        Self::search(problem, buffer, |size| match problem {
            Problem::Minefield => minefield::workspace(size),
            Problem::Meteor => meteor::workspace(size),
            Problem::Escape => escape::workspace(size, size),
        })
    }

    /// Like [`Self::of`], for cases whose routes are wanted too. In Escape the limit holds for
    /// `n` as well, with any energy.
    #[must_use]
    pub fn with_route(problem: Problem, buffer: Bytes) -> Self {
        Self::search(problem, buffer, |size| match problem {
            Problem::Minefield => minefield::workspace_with_route(size),
            Problem::Meteor => meteor::workspace_with_route(size),
            Problem::Escape => escape::workspace_with_route(size, size),
        })
    }

    fn search(problem: Problem, buffer: Bytes, needed: impl Fn(u32) -> Bytes) -> Self {
        let bound = match problem {
            Problem::Minefield => minefield::MAX_POINTS,
            Problem::Meteor => meteor::MAX_COORDINATE,
            Problem::Escape => escape::MAX_SIDE,
        };
        Self { problem, limit: buffer.greatest_fitting(bound, needed) }
    }
}

impl Wording for Capacity {
    fn write_to(&self, sink: &mut impl Sink) {
        match (self.problem, self.limit) {
            (_, None) => sink.put("nothing fits"),
            (Problem::Minefield, Some(limit)) => sink.put("up to ").put(limit).put(" points"),
            (Problem::Meteor, Some(limit)) => sink.put("coordinates up to ").put(limit),
            (Problem::Escape, Some(limit)) => sink.put("m and k up to ").put(limit),
        };
    }
}

impl fmt::Display for Capacity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_limit_is_the_greatest_that_fits() {
        let limit = |problem, bytes| Capacity::of(problem, Bytes(bytes)).limit;
        for (problem, bound) in Problem::ALL.into_iter().zip([10_000, 300, 100]) {
            assert_eq!(limit(problem, 0), None);
            assert_eq!(limit(problem, problem.workspace().0), Some(bound));
            assert!(limit(problem, problem.workspace().0 - 1) < Some(bound));
        }
        assert_eq!(limit(Problem::Meteor, meteor::workspace(76).0), Some(76));
    }

    #[test]
    fn with_routes_the_bounds_need_the_routes_workspace() {
        for (problem, bound) in Problem::ALL.into_iter().zip([10_000, 300, 100]) {
            let limit = |bytes| Capacity::with_route(problem, Bytes(bytes)).limit;
            assert_eq!(limit(problem.workspace_with_route().0), Some(bound));
            assert!(limit(problem.workspace_with_route().0 - 1) < Some(bound));
        }
    }
}
