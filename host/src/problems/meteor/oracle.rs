//! What the solver can tell of a case that is being made or shrunk. The case must be in bounds.

use sidestep_core::Cell;
use sidestep_core::meteor::{Strike, Trip};

use super::Meteor;
use crate::local::with_buffer;
use crate::route::forward;

/// The cell at each second of a quickest way to safety, if there is one.
pub(super) fn way_to_safety(strikes: &[Strike]) -> Option<Vec<Cell>> {
    with_buffer(|buffer| {
        let explored =
            Meteor { strikes: strikes.to_vec() }.explore(Trip::default(), buffer).ok()?;
        explored.answer().map(|_| forward(explored.route_back()))
    })
}
