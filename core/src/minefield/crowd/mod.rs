//! What only crowds need. Where each point has thousands of neighbours, a search is quadratic.

mod flood;
mod layers;
mod plane;
mod pruning;
mod separators;
mod sieve;

pub(super) use plane::Plane;
pub(super) use pruning::{Density, Pruning, is_crowded, is_in_sample};
pub(super) use sieve::Sieve;
