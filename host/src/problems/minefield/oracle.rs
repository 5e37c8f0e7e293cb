//! What the solver can tell of a case that is being made or shrunk. The case must be in bounds.

pub(super) mod length;

use sidestep_core::minefield::{Centimetres, Point};

use super::Minefield;
use crate::local::with_buffer;
use length::Length;

/// The shortest walk from the far corner back to the origin: empty if there is none, and `None` if
/// the case is undecided.
fn walk_back(case: &Minefield) -> Option<Vec<Point>> {
    with_buffer(|buffer| Some(case.explore(buffer).ok()?.route_back().collect()))
}

pub(super) fn shortest_length(case: &Minefield) -> Option<Length> {
    walk_back(case).filter(|walk| !walk.is_empty()).map(|walk| Length::of_walk(&walk))
}

/// The same to within rounding, and far sooner in a crowd.
pub(super) fn route_length(case: &Minefield) -> Option<Length> {
    let unlimited = Minefield { limit: Centimetres(u32::MAX), ..case.clone() };
    let walk: Vec<_> =
        with_buffer(|buffer| Some(unlimited.load(buffer).ok()?.route().ok()?.route?.collect()))?;
    Some(Length::of_walk(&walk))
}

/// The least limit that the shortest walk is within, if there is a walk.
pub(super) fn least_limit(case: &Minefield) -> Option<Centimetres> {
    route_length(case).map(Length::rounded_up)
}

/// The statement puts no bound on `d`, but it is fair to keep its centimetres in a signed 32 bits.
pub(super) fn is_settled(case: &Minefield) -> bool {
    i32::try_from(case.limit.0).is_ok() && is_clear_in_doubles(case)
}

pub(super) fn is_clear_in_doubles(case: &Minefield) -> bool {
    walk_back(case).is_some_and(|walk| !is_near_tie(&walk, case.limit))
}

/// Doubles can be 2·10⁻⁸ m out over the longest walk, so a fair epsilon for accepting exact ties is
/// anything up to 10⁻⁷ m. It cannot tell a walk so near the limit from a tie.
fn is_near_tie(walk: &[Point], limit: Centimetres) -> bool {
    const DOUBT: u128 = 120 * Length::NANOMETRE.0;
    (1..=DOUBT).contains(&Length::of_walk(walk).distance_to(limit).0)
}
