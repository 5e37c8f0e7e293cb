//! Meteor Shower (POJ 3669): reach a cell that no strike ever destroys.
//!
//! A strike destroys its cell and the four next to it from its time on. From the origin at time 0,
//! one step a second, what is the earliest time on a cell that is never destroyed? A [`Trip`] gives a
//! case another start or start time.
//!
//! ```
//! use sidestep_core::meteor::{self, Case, Strike};
//! use sidestep_core::{Cell, Seconds};
//!
//! let mut buffer = [0; meteor::workspace(3).words()];
//! let mut case = Case::new(&mut buffer);
//! for (x, y, time) in [(0, 0, 2), (2, 1, 2), (1, 1, 2), (0, 3, 5)] {
//!     case.add(Strike { cell: Cell::new(x, y), time: Seconds(time) })?;
//! }
//! assert_eq!(case.solve()?.answer, Some(Seconds(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Strikes are folded into a grid of nine bits a cell as they arrive, so memory depends on the
//! greatest coordinate and not on their number. A breadth-first search then moves its frontier a
//! machine word at a time, in at most [`most_steps`].

mod bound;
mod case;
mod deadlines;
mod exploration;
mod frontier;
mod route;
mod search;
mod solver;
mod strike;
mod summary;
mod swar;
mod torus;
mod trip;

pub use bound::{most_route_steps, most_steps};
pub use case::{Case, Routing, Solving};
pub use exploration::Exploration;
pub(crate) use route::RouteSolver;
pub(crate) use solver::Solver;
pub use strike::Strike;
pub(crate) use strike::{BATCH_LEN, CheckedStrike};
pub(crate) use summary::Summary;
pub(crate) use trip::Departure;
pub use trip::Trip;

use crate::{Allowed, Bytes, Field, Seconds};

/// The most strikes in a case.
pub const MAX_STRIKES: u32 = 50_000;
/// The greatest `x` or `y` of a strike.
pub const MAX_COORDINATE: u32 = 300;
/// The greatest `x` or `y` of a [`Trip`]'s start. From here on, no cell is ever destroyed.
pub const MAX_START: u32 = MAX_COORDINATE + 2;
/// The latest time of a strike.
pub const MAX_TIME: Seconds = Seconds(1_000);

/// The buffer for any case within the statement's bounds.
pub const WORKSPACE: Bytes = workspace(MAX_COORDINATE);
const _: () = assert!(WORKSPACE.0 <= 114 * 1024);

/// The buffer for strikes with `x` and `y` up to `coordinate`, which is capped at the bound.
#[must_use]
pub const fn workspace(coordinate: u32) -> Bytes {
    let torus = torus::Torus::holding(coordinate);
    deadlines::Deadlines::size(torus).plus(frontier::Frontier::size(torus))
}

/// The buffer for [`Case::route`] in any case within the statement's bounds.
pub const WORKSPACE_WITH_ROUTE: Bytes = workspace_with_route(MAX_COORDINATE);

/// The buffer for [`Case::route`], which is just the verdict's [`workspace`].
#[must_use]
pub const fn workspace_with_route(coordinate: u32) -> Bytes {
    workspace(coordinate)
}

pub(crate) const STRIKE_COUNT: Allowed = Field::StrikeCount.up_to(MAX_STRIKES);
pub(crate) const STRIKE_X: Allowed = Field::StrikeX.up_to(MAX_COORDINATE);
pub(crate) const STRIKE_Y: Allowed = Field::StrikeY.up_to(MAX_COORDINATE);
pub(crate) const STRIKE_TIME: Allowed = Field::StrikeTime.up_to(MAX_TIME.0);
