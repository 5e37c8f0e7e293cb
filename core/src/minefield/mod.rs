//! Minefield (UVa 11338): is there a short enough walk over safe points?
//!
//! The walk goes from the origin to the far corner in strides of at most 1.5 m. A [`Trip`] gives a
//! case other ends.
//!
//! ```
//! use sidestep_core::minefield::{self, Case, Centimetres, Metres, Point, Verdict};
//!
//! let mut buffer = [0; minefield::workspace(1).words()];
//! let mut case = Case::new(&mut buffer, Metres(2), Metres(2), Centimetres(283))?;
//! case.add(Point::from_centimetres(100, 100))?;
//! assert_eq!(case.solve()?.answer, Verdict::Lucky);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Points are sorted into strips, and A* finds their neighbours there, so no edge is stored. Lengths
//! are fixed-point numbers with a known error. A walk too near the limit is measured again with
//! more bits, so the verdict is about real numbers, and exact ties are always decided.

mod bound;
mod case;
mod crowd;
mod exact;
mod exploration;
mod finding;
mod index;
mod point;
mod route;
mod search;
mod solver;
mod summary;
#[cfg(test)]
mod testing;
mod trip;

pub use bound::{most_route_steps, most_steps};
pub use case::{Case, Routing, Solving};
pub use exploration::Exploration;
pub use point::{Centimetres, Decimillimetres, Metres, Point};
pub use route::Route;
pub(crate) use route::{RouteCursor, RouteSolver};
pub(crate) use solver::Solver;
pub(crate) use summary::Summary;
pub use trip::Trip;

use core::fmt;

use crate::wording::{Sink, Wording, display};
use crate::{Allowed, Bytes, Field};
use exact::Precision;
use search::layout;

/// The greatest width or height.
pub const MAX_SIDE: Metres = Metres(10_000);
/// The most listed points in a case.
pub const MAX_POINTS: u32 = 10_000;
/// The longest stride.
pub const STRIDE: Centimetres = Centimetres(150);

/// The buffer for any case within the statement's bounds whose walk is equal to the limit or at
/// least 10⁻⁹ m from it.
pub const WORKSPACE: Bytes = workspace(MAX_POINTS);
const _: () = assert!(WORKSPACE.0 <= 116 * 1024);

/// The buffer for so many listed points, capped at the bound. It decides exact ties, and any walk
/// at least 10⁻⁹ m from the limit.
#[must_use]
pub const fn workspace(points: u32) -> Bytes {
    layout::size(with_ends(points), Precision::Fine)
}

/// Like [`workspace`], but deciding any walk at least 10⁻³⁰ m from the limit.
#[must_use]
pub const fn precise_workspace(points: u32) -> Bytes {
    layout::size(with_ends(points), Precision::Finest)
}

/// The buffer for [`Case::route`] in any case within the statement's bounds.
pub const WORKSPACE_WITH_ROUTE: Bytes = workspace_with_route(MAX_POINTS);

/// The buffer for [`Case::route`], which is just the verdict's [`workspace`].
#[must_use]
pub const fn workspace_with_route(points: u32) -> Bytes {
    workspace(points)
}

/// Like [`precise_workspace`], with room for [`Case::explore`] to keep every point's parent.
#[must_use]
pub const fn exploration_workspace(points: u32) -> Bytes {
    precise_workspace(points).plus(Bytes::of::<u16>(with_ends(points)))
}

/// The same as [`exploration_workspace`]. A route needs only [`workspace_with_route`].
#[deprecated(note = "it sizes `explore`: use `exploration_workspace`, or `workspace_with_route`")]
#[must_use]
pub const fn route_workspace(points: u32) -> Bytes {
    exploration_workspace(points)
}

const fn with_ends(points: u32) -> usize {
    2 + if points < MAX_POINTS { points } else { MAX_POINTS } as usize
}

/// Whether a walk within the limit exists. It displays as the judge's line, without the line end.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
// It fills a word, for the reason that `Field` does.
#[repr(u32)]
pub enum Verdict {
    /// `I am lucky!`
    Lucky,
    /// `Boom!`
    Boom,
}

impl Verdict {
    /// Whether the walk exists.
    #[must_use]
    pub const fn is_win(self) -> bool {
        matches!(self, Self::Lucky)
    }
}

impl Wording for Verdict {
    fn write_to(&self, sink: &mut impl Sink) {
        sink.put(if self.is_win() { "I am lucky!" } else { "Boom!" });
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

/// Leaves out the code that only makes large crowds and their near ties quicker.
const IS_SIZE_OPTIMIZED: bool = cfg!(feature = "optimize-for-size");

pub(crate) const WIDTH: Allowed = Field::Width.up_to(MAX_SIDE.0);
pub(crate) const HEIGHT: Allowed = Field::Height.up_to(MAX_SIDE.0);
pub(crate) const POINT_COUNT: Allowed = Field::PointCount.up_to(MAX_POINTS);
pub(crate) const WALK_LIMIT: Allowed = Field::WalkLimit.up_to(u32::MAX);
