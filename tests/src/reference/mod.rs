//! Solvers that follow the rules to the letter, at any cost in time and memory.

pub mod escape;
pub mod meteor;
pub mod minefield;

mod cells;
mod length;

pub use cells::Cells;
pub use length::Length;
