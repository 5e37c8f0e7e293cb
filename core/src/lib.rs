//! Fixed-memory solvers for three hazard path-finding problems.
//!
//! | module | problem | workspace at the statement's bounds |
//! |---|---|---|
//! | [`minefield`] | UVa 11338 | [`minefield::WORKSPACE`], under 116 KiB |
//! | [`meteor`] | POJ 3669 | [`meteor::WORKSPACE`], under 114 KiB |
//! | [`escape`] | HDU 3533 | [`escape::WORKSPACE`], under 8 KiB |
//!
//! The caller lends one buffer of [`Word`]s, with any contents, to whichever problem is in hand.
//! Each module has a `Case` to start, add to and solve. [`text::Reader`] builds the same cases
//! from the judge's format:
//!
//! ```
//! use sidestep_core::{Problem, text::Reader};
//!
//! let mut buffer = [0; Problem::Escape.workspace().words()];
//! let mut reader = Reader::new(Problem::Escape, "2 2 1 10\nE 2 1 2 0\n".as_bytes());
//! while let Some(case) = reader.next_case(&mut buffer)? {
//!     assert_eq!(case.solve()?.answer.to_string(), "5");
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Every `Case` has the same calls:
//!
//! | | blocking | with a [`Hook`] | as a future that yields every so many [`Steps`] |
//! |---|---|---|---|
//! | a [`Solution`] | [`solve`](Case::solve) | [`solve_with`](Case::solve_with) | [`solve_async`](Case::solve_async) |
//! | with its route: [`Routed`] | [`route`](Case::route) | [`route_with`](Case::route_with) | [`route_async`](Case::route_async) |
//!
//! The futures need no executor: a main loop can [`resume`](Routing::resume) them. A route lies in the lent buffer, which
//! [`Problem::workspace_with_route`] sizes. A [`ProblemSet`] keeps unused problems out of the link.
//! `docs/library.md` in the repository is a guide, and `examples/` has whole programs.
//!
//! Each module's `most_steps` and `most_route_steps` bound the [`Steps`] of any case of a given size,
//! and [`Solution::steps`] says how many one took.
//!
//! [`device::serve`] answers cases over a UART, and [`link::Client`] is the other end of it.
//!
//! Nothing here allocates, panics, or uses `unsafe` or floating point.
//!
//! # Features
//!
//! `async` adds reading and serving over `embedded-io-async`. Solves are pausable without it.
//!
//! `defmt` adds log points, and `defmt::Format` on every public type that holds no buffer.
//!
//! `optimize-for-size` saves about 12 KB of Minefield's code. Answers stay the same, but a crowd of
//! thousands of points, or a near tie in one, takes several times as long.

#![cfg_attr(not(test), no_std)]
#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]
#![expect(clippy::large_enum_variant, reason = "there is no heap to box one on")]
#![cfg_attr(
    not(test),
    deny(
        clippy::expect_used,
        clippy::float_arithmetic,
        clippy::indexing_slicing,
        clippy::panic,
        clippy::unreachable,
        clippy::unwrap_used
    )
)]

pub mod device;
pub mod escape;
pub mod link;
pub mod meteor;
pub mod minefield;
pub mod text;

mod any;
mod any_route;
mod bitset;
mod bounds;
mod budget;
mod capacity;
mod case;
mod future;
mod grid;
mod grid_route;
mod log;
mod memory;
mod problem;
mod problem_set;
mod solution;
mod table;
mod task;
mod wording;

pub use bounds::{Allowed, Field, OutOfRange};
pub use budget::Steps;
pub use capacity::Capacity;
pub use case::{Case, Routing, Solving};
pub use grid::{Cell, Seconds};
pub use grid_route::GridRoute;
pub use memory::{Bytes, Word};
pub use problem::{Answer, Item, ParseProblemError, Problem, Route};
pub use problem_set::{AllProblems, OnlyEscape, OnlyMeteor, OnlyMinefield, ProblemSet, Problems};
pub use solution::{Routed, Solution, SolveError};
pub use task::{Hook, never_cancel};

// The crates whose types and traits appear in this one's signatures.
#[cfg(feature = "defmt")]
pub use defmt;
#[cfg(feature = "async")]
pub use embedded_io_async;
pub use {bytemuck, embedded_io, heapless, serde};

/// Runs the README's example as a test.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Readme;
