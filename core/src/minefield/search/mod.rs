//! Finding the shortest walk: one pass of A*, and what is read from a finished one.

mod astar;
mod collinear;
mod expand;
pub(super) mod layout;
mod lookahead;
mod near_tie;
mod pass;
mod queue;
mod relax;
mod trace;

pub(super) use astar::{NO_PARENT, Scope, Search, steps_per_pop};
pub(super) use lookahead::STEPS_PER_CANDIDATE;
pub(super) use near_tie::NearTie;
pub(super) use pass::Pass;
pub(super) use relax::{STEPS_PER_END, STEPS_PER_END_ASIDE, STEPS_PER_ENQUEUE, STEPS_PER_FIT};
pub(super) use trace::Trace;
