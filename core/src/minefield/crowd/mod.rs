//! What only crowds need. Where each point has thousands of neighbours, a search is quadratic.

mod circle;
mod corridor;
mod flood;
mod lane;
mod layers;
mod plane;
mod pruning;
mod run;
mod separators;
mod sieve;

pub(super) use corridor::{Corridor, MOST_STEPS_PER_CORRIDOR};
pub(super) use plane::Plane;
pub(super) use pruning::{Density, MOST_UNSIEVED, Pruning, is_crowded, is_in_sample, is_overfull};
pub(super) use run::{MOST_STEPS_PER_RUN, RunFinder};
pub(super) use separators::MOST_STEPS_PER_BOUND;
pub(super) use sieve::{MOST_STEPS_PER_BLOCK, MOST_STEPS_PER_SIEVED_END, STEPS_PER_PLANE, Sieve};
