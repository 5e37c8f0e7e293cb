//! What the tests hold Sidestep to.
//!
//! [`model`] has plain cases, [`mod@reference`] solves them by following the rules to the letter,
//! and [`route`] replays routes. They borrow value types from `sidestep-core` but none of its
//! logic, and they panic on misuse.

pub mod model;
pub mod near_tie;
pub mod reference;
pub mod route;
pub mod samples;
pub mod shapes;
#[path = "../../host/src/problems/minefield/shapes/way.rs"]
pub mod way;

mod binary;

pub use binary::{Run, file, run, sidestep, success};
