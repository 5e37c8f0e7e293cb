//! What only crowds need. Where each point has thousands of neighbours, a search is quadratic.

mod flood;
mod layers;
mod plane;
mod pruning;
mod radius;
mod run;
mod separators;
mod sieve;
mod small_plane;

pub(super) use plane::Plane;
pub(super) use pruning::{Density, MOST_UNSIEVED, Pruning, is_crowded, is_in_sample, is_overfull};
pub(super) use radius::Radius;
pub(super) use run::{MOST_STEPS_PER_RUN, RunFinder};
pub(super) use separators::MOST_STEPS_PER_BOUND;
pub(super) use sieve::{MOST_STEPS_PER_BLOCK, STEPS_PER_PLANE, Sieve};
pub(super) use small_plane::SmallPlane;
