//! Generators of cases, tuned so that both verdicts are common.

pub(crate) mod escape;
pub(crate) mod meteor;
pub(crate) mod minefield;
pub(crate) mod staircase;
pub(crate) mod texts;
pub(crate) mod trips;
