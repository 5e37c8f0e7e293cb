//! Escape (HDU 3533): cross a field under periodic fire.
//!
//! Castles fire bullets along the axes. A walker leaves the origin at time 0, and steps or waits
//! each second. What is the earliest time on the far corner, before the energy runs out? A
//! [`Trip`] gives a case another start, goal or start time.
//!
//! ```
//! use sidestep_core::escape::{self, Case, Castle, Direction};
//! use sidestep_core::{Cell, Seconds};
//!
//! let mut buffer = [0; escape::WORKSPACE.words()];
//! let mut case = Case::new(&mut buffer, Cell::new(2, 2), Seconds(10))?;
//! let cell = Cell::new(2, 0);
//! case.add(Castle { cell, direction: Direction::East, period: Seconds(2), speed: 1 })?;
//! assert_eq!(case.solve()?.answer, Some(Seconds(5)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The search is ordered by *delay*: the seconds lost against a walk straight toward the goal. Steps
//! that way keep the delay, so one sweep over rows of bits finds all that can be reached with a given delay, and
//! most cases end within a few sweeps.

mod bound;
mod by_delay;
mod by_time;
mod case;
mod castle;
mod checkpoints;
mod congruence;
mod exploration;
mod fire;
mod flood;
mod frame;
mod lane;
mod reachability;
mod route;
mod row;
mod search;
mod solver;
mod stored_castle;
mod summary;
mod trace;
mod trip;
mod window;

pub use bound::{most_route_steps, most_steps};
pub use case::{Case, Routing, Solving};
pub use castle::{Castle, Direction};
pub use exploration::Exploration;
pub use reachability::Reachability;
pub(crate) use route::RouteSolver;
pub(crate) use solver::Solver;
pub(crate) use summary::Summary;
pub use trip::Trip;

use crate::{Allowed, Bytes, Cell, Field, Seconds};

/// The greatest `m` or `n`.
pub const MAX_SIDE: u32 = 100;
/// The most castles in a case.
pub const MAX_CASTLES: u32 = 100;
/// The most energy.
pub const MAX_ENERGY: Seconds = Seconds(1_000);
/// The greatest period or speed. The statement gives none.
pub const MAX_RATE: u32 = 1_000_000_000;

/// The buffer for any case within the statement's bounds.
pub const WORKSPACE: Bytes = workspace(MAX_SIDE, MAX_CASTLES);
const _: () = assert!(WORKSPACE.0 <= 8 * 1024);

/// The buffer for a field with `x` up to `m` and so many castles, each capped at its bound. A row is
/// one bitset whatever its length, so `n` does not count, and neither does the trip.
#[must_use]
pub const fn workspace(m: u32, castles: u32) -> Bytes {
    let lanes = Bytes::of::<lane::Lane>(at_most(castles, MAX_CASTLES) as usize);
    lanes.plus(search::Search::size(at_most(m, MAX_SIDE) as usize + 1))
}

/// The least buffer for [`Case::route`] in any case within the statement's bounds.
pub const WORKSPACE_WITH_ROUTE: Bytes = workspace_with_route(MAX_SIDE, MAX_CASTLES);
const _: () = assert!(WORKSPACE_WITH_ROUTE.0 <= 9 * 1024);

/// Like [`workspace`], with room for the moves of [`Case::route`]. More makes a long delay quicker.
#[must_use]
pub const fn workspace_with_route(m: u32, castles: u32) -> Bytes {
    workspace(m, castles).plus(route::PACKING.size(MAX_ENERGY))
}

/// The buffer for [`Case::explore_in_place`], with each value capped at its bound. Beyond the
/// [`workspace`], it is a bit for each cell and second, with rows in whole bytes.
#[must_use]
pub const fn exploration_workspace(goal: Cell, energy: Seconds, castles: u32) -> Bytes {
    let goal = Cell::new(at_most(goal.x, MAX_SIDE), at_most(goal.y, MAX_SIDE));
    let extent = exploration::Extent::of_field(goal, Seconds(at_most(energy.0, MAX_ENERGY.0)));
    workspace(goal.x, castles).plus(extent.size())
}

/// `Ord::min` is not `const`.
const fn at_most(value: u32, bound: u32) -> u32 {
    if value < bound { value } else { bound }
}

pub(crate) const GOAL_X: Allowed = Field::GoalX.up_to(MAX_SIDE);
pub(crate) const GOAL_Y: Allowed = Field::GoalY.up_to(MAX_SIDE);
pub(crate) const CASTLE_COUNT: Allowed = Field::CastleCount.up_to(MAX_CASTLES);
pub(crate) const ENERGY: Allowed = Field::Energy.up_to(MAX_ENERGY.0);
const START_TIME: Allowed = Field::StartTime.up_to(MAX_ENERGY.0);
pub(crate) const PERIOD: Allowed = Field::Period.between(1, MAX_RATE);
pub(crate) const SPEED: Allowed = Field::Speed.between(1, MAX_RATE);
