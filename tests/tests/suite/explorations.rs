//! What `explore` gives, replayed by the checkers and compared with the simulations.

use std::cell::RefCell;
use std::collections::BTreeSet;

use proptest::prelude::*;
use sidestep_core::escape::{Reachability, exploration_workspace};
use sidestep_core::{Bytes, Case, Cell, Problem, Seconds, SolveError};
use sidestep_tests::model::{Escape, Meteor, Minefield, Model};
use sidestep_tests::reference;
use sidestep_tests::route::{self, Breach};

use crate::cases::staircase::{PRECISE, repeating};
use crate::cases::{escape, meteor, minefield};
use crate::harness::{carry_on, check, dirty, sample};

fn forward<T>(route_back: impl Iterator<Item = T>) -> Vec<T> {
    let mut route: Vec<_> = route_back.collect();
    route.reverse();
    route
}

fn cells_up_to(x: u32, y: u32) -> impl Iterator<Item = Cell> {
    (0..=x).flat_map(move |x| (0..=y).map(move |y| Cell::new(x, y)))
}

pub(crate) fn explores_minefield(case: &Minefield) -> bool {
    let mut buffer =
        dirty(sidestep_core::minefield::exploration_workspace(case.points.len() as u32));
    let Case::Minefield(loaded) = case.load(&mut buffer) else { unreachable!() };
    let exploration = loaded.explore(&mut carry_on).unwrap();
    let (route, shortest) =
        (forward(exploration.route_back()), reference::minefield::shortest_walk(case));
    assert_eq!(exploration.answer(), reference::minefield::verdict(shortest.as_ref(), case.limit));
    let Some(shortest) = shortest else {
        let reachable = reference::minefield::walks(case).into_iter().map(|(point, _)| point);
        assert_eq!(exploration.reached().collect::<BTreeSet<_>>(), reachable.collect());
        assert_eq!(route, []);
        return false;
    };
    let length = route::minefield(case, &route).unwrap();
    assert_eq!(length.is_within(case.limit), shortest.is_within(case.limit));
    assert!(length.metres_over(0) - shortest.metres_over(0) < 1e-8 * route.len() as f64);
    shortest.is_within(case.limit)
}

pub(crate) fn explores_meteor(case: &Meteor) -> bool {
    let mut buffer = dirty(Problem::Meteor.workspace());
    let Case::Meteor(loaded) = case.load(&mut buffer) else { unreachable!() };
    let exploration = loaded.explore(&mut carry_on).unwrap();
    let (route, outcome) = (forward(exploration.route_back()), reference::meteor::simulate(case));
    assert_eq!(exploration.answer(), outcome.answer);
    let can_start = outcome.visited.contains(case.trip().start);
    let breach = if can_start { Breach::WrongEnd } else { Breach::WrongStart };
    assert_eq!(route::meteor(case, &route), outcome.answer.ok_or(breach));
    if outcome.answer.is_none() {
        for cell in cells_up_to(305, 305) {
            assert_eq!(exploration.reached(cell), outcome.visited.contains(cell), "{cell:?}");
        }
    }
    outcome.answer.is_some()
}

fn fill(reachability: &mut Reachability, case: &Escape, size: Bytes) -> Result<(), SolveError> {
    let mut buffer = dirty(size);
    let Case::Escape(loaded) = case.load(&mut buffer) else { unreachable!() };
    loaded.explore(reachability, &mut carry_on)
}

/// Queries go past the field and the energy, where an earlier case may have left bits.
pub(crate) fn explores_escape(case: &Escape, reachability: &mut Reachability) -> bool {
    fill(reachability, case, Problem::Escape.workspace()).unwrap();
    let needed = exploration_workspace(case.goal, Seconds(case.energy), case.castles.len() as u32);
    let mut buffer = dirty(needed);
    let Case::Escape(loaded) = case.load(&mut buffer[1..]) else { unreachable!() };
    assert_eq!(
        loaded.explore_in_place(&mut carry_on).unwrap_err(),
        SolveError::TooSmall { needed }
    );
    let Case::Escape(loaded) = case.load(&mut buffer) else { unreachable!() };
    let in_place = loaded.explore_in_place(&mut carry_on).unwrap();
    let (trip, mut seconds) = (case.trip(), reference::escape::simulate(case));
    for time in (0..=case.energy + 2).map(Seconds) {
        let cells = seconds.next();
        for cell in cells_up_to(case.goal.x + 2, case.goal.y + 2) {
            let expected = cells.as_ref().is_some_and(|cells| cells.contains(cell));
            assert_eq!(reachability.can_be_at(cell, time), expected, "{cell:?} at {time:?}");
            assert_eq!(in_place.can_be_at(cell, time), expected, "{cell:?} at {time:?}");
        }
        if let Some(&cell) = cells.as_ref().and_then(|cells| cells.members().last()) {
            let route = forward(reachability.route_back(cell, time));
            assert_eq!(forward(in_place.route_back(cell, time)), route);
            assert_eq!((route.len() as u32, route.last()), (time.0 - trip.time.0 + 1, Some(&cell)));
            let expected = if cell == trip.goal { Ok(time) } else { Err(Breach::WrongEnd) };
            assert_eq!(route::escape(case, &route), expected);
        }
    }
    let arrival = reference::escape::earliest_arrival(case);
    assert_eq!([reachability.answer(), in_place.answer()], [arrival; 2]);
    let route =
        forward(reachability.route_back(trip.goal, arrival.unwrap_or(Seconds(case.energy))));
    assert_eq!(route::escape(case, &route), arrival.ok_or(Breach::WrongStart));
    arrival.is_some()
}

#[test]
fn minefield_routes_are_legal_and_shortest() {
    check(300, minefield::tight(minefield::small()), |case| explores_minefield(&case));
    check(40, minefield::tight(minefield::carries()), |case| explores_minefield(&case));
    check(24, minefield::tight(minefield::crowded(2)), |case| explores_minefield(&case));
}

#[test]
fn minefield_routes_survive_the_most_precise_pass() {
    for (gap, runs) in &PRECISE[..2] {
        assert_eq!(explores_minefield(&repeating(runs)), *gap < 0.0);
    }
}

#[test]
fn meteor_routes_are_legal_and_earliest() {
    let cases = prop_oneof![2 => meteor::small(), 2 => meteor::maze(), 1 => meteor::corridor()];
    check(300, cases, |case| explores_meteor(&case));
}

#[test]
fn escape_reachability_matches_the_simulation_when_reused() {
    let reachability = RefCell::new(bytemuck::zeroed_box::<Reachability>());
    let cases = prop_oneof![4 => escape::small(), 1 => escape::word_edges()];
    check(300, cases, |case| explores_escape(&case, &mut reachability.borrow_mut()));
}

#[test]
fn escape_reachability_holds_a_full_case_and_then_forgets_it() {
    let mut reachability = bytemuck::zeroed_box::<Reachability>();
    assert!(!explores_escape(&escape::siege(), &mut reachability));
    explores_escape(&sample(escape::small()), &mut reachability);
    assert!(!reachability.can_be_at(Cell::new(50, 0), Seconds(500)));

    let result = fill(&mut reachability, &escape::siege(), Bytes(64));
    assert_eq!(result, Err(SolveError::TooSmall { needed: Problem::Escape.workspace() }));
    assert!(!reachability.can_be_at(Cell::ORIGIN, Seconds(0)));
}
