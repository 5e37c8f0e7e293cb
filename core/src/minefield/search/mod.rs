//! Finding the shortest walk: one pass of A*, and what is read from a finished one.

mod astar;
mod expand;
pub(super) mod layout;
mod near_tie;
mod pass;
mod queue;
mod trace;

pub(super) use astar::{NO_LABEL, Search};
pub(super) use near_tie::NearTie;
pub(super) use pass::{Pass, Scope};
pub(super) use trace::Trace;
