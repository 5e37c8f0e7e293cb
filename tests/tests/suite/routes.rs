//! What `route` gives in buffers of many sizes, replayed by the checkers.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

use proptest::prelude::*;
use sidestep_core::escape::{Direction, exploration_workspace};
use sidestep_core::{Answer, Bytes, Case, Cell, Route, Seconds, SolveError, Steps, Word};
use sidestep_tests::model::{Escape, Meteor, Minefield, Model};
use sidestep_tests::{reference, route};

use crate::cases::staircase::{PRECISE, repeating};
use crate::cases::{escape, meteor, minefield};
use crate::harness::{AMPLE, bounded, carry_on, check, dirty};

const WORD: usize = size_of::<Word>();

/// Gives `replay` the route found in the tightest buffer, and with each number of `spare` bytes. Every
/// other search pauses wherever it can. A word less must be refused. Returns whether the case is won.
fn routes<M: Model>(case: &M, spare: &[usize], replay: impl Fn(Route<'_>)) -> bool {
    let needed = bounded(case, &mut dirty(AMPLE)).route().unwrap().workspace;
    let refusal = case.load(&mut dirty(Bytes(needed.0 - WORD))).route().unwrap_err();
    let near_tie = SolveError::Undecided { needed: Some(needed) };
    assert!([SolveError::TooSmall { needed }, near_tie].contains(&refusal), "{refusal}");
    let answer = case.expected();
    for (index, spare) in [0].iter().chain(spare).enumerate() {
        let mut buffer = dirty(Bytes(needed.0 + spare));
        let routed = bounded(case, &mut buffer).route_by(|case| match index % 2 {
            0 => case.route(),
            _ => finish(case.route_async(Steps(1))),
        });
        let routed = routed.unwrap();
        assert_eq!((routed.answer, routed.workspace), (answer, needed));
        assert_eq!(routed.route.map(&replay).is_some(), answer.is_win());
    }
    answer.is_win()
}

fn finish<T>(mut future: impl Future<Output = T> + Unpin) -> T {
    loop {
        if let Poll::Ready(output) =
            Pin::new(&mut future).poll(&mut Context::from_waker(Waker::noop()))
        {
            return output;
        }
    }
}

fn collect<T>(route: impl ExactSizeIterator<Item = T>) -> Vec<T> {
    let (len, route) = (route.len(), Vec::from_iter(route));
    assert_eq!(route.len(), len);
    route
}

pub(crate) fn routes_minefield(case: &Minefield) -> bool {
    let shortest = reference::minefield::shortest_walk(case);
    routes(case, &[WORD, 100_000], |route| {
        let Route::Minefield(points) = route else { panic!("{route:?}") };
        let (stated, points) = (points.length(), collect(points));
        let length = route::minefield(case, &points).unwrap();
        let error = f64::from(stated.0) - length.metres_over(0) * 1e4;
        assert!(error.abs() <= 1.0, "{stated:?} is off by {error}");
        assert!(length.is_within(case.limit));
        let excess = length.metres_over(0) - shortest.as_ref().unwrap().metres_over(0);
        assert!(excess < 1e-8 * points.len() as f64);
    })
}

pub(crate) fn routes_meteor(case: &Meteor) -> bool {
    let answer = case.expected();
    routes(case, &[WORD, 500, 100_000], |route| {
        let Route::Meteor(cells) = route else { panic!("{route:?}") };
        assert_eq!(Answer::Meteor(Some(route::meteor(case, &collect(cells)).unwrap())), answer);
    })
}

/// Each route must also be the one that an exploration gives, which keeps every layer.
pub(crate) fn routes_escape(case: &Escape, checkpoints: &[usize]) -> bool {
    let (energy, castles) = (Seconds(case.energy), case.castles.len() as u32);
    let mut buffer = dirty(exploration_workspace(case.goal, energy, castles));
    let Case::Escape(loaded) = case.load(&mut buffer) else { unreachable!() };
    let exploration = loaded.explore_in_place(&mut carry_on).unwrap();
    let checkpoint = WORD + 32 * (case.goal.x as usize + 1);
    let spare: Vec<_> = checkpoints.iter().map(|count| count * checkpoint).collect();
    routes(case, &spare, |route| {
        let Route::Escape(cells) = route else { panic!("{route:?}") };
        let cells = collect(cells);
        let arrival = route::escape(case, &cells).unwrap();
        assert_eq!(Some(arrival), exploration.answer());
        assert!(exploration.route_back(case.trip().goal, arrival).eq(cells.into_iter().rev()));
    })
}

#[test]
fn minefield_routes_are_legal_and_shortest() {
    check(200, minefield::tight(minefield::small()), |case| routes_minefield(&case));
    check(24, minefield::tight(minefield::carries()), |case| routes_minefield(&case));
    check(16, minefield::tight(minefield::crowded(2)), |case| routes_minefield(&case));
    for (gap, runs) in &PRECISE[..2] {
        assert_eq!(routes_minefield(&repeating(runs)), *gap < 0.0);
    }
}

#[test]
fn meteor_routes_are_legal_and_earliest() {
    let cases = prop_oneof![2 => meteor::small(), 2 => meteor::maze(), 1 => meteor::corridor()];
    check(300, cases, |case| routes_meteor(&case));
    assert!(routes_meteor(&meteor::flood(1_000)));
}

#[test]
fn escape_routes_are_legal_and_earliest() {
    let cases = prop_oneof![8 => escape::small(), 4 => escape::word_edges(), 1 => escape::large()];
    check(400, cases, |case| routes_escape(&case, &[1, 2, 50]));
}

#[test]
fn escape_routes_survive_long_delays_and_walls_that_form_late() {
    check(200, escape::long_delays(), |case| routes_escape(&case, &[1, 2, 3, 5, 11, 200]));
}

#[test]
fn an_escape_route_can_take_all_the_energy() {
    for goal in [Cell::new(2, 4), Cell::new(100, 100)] {
        let case = escape::barred_until(goal, 1_000);
        assert_eq!(case.expected(), Answer::Escape(Some(Seconds(1_000))));
        assert!(routes_escape(&case, &[1, 7, 1_000]));
    }
}

#[test]
fn an_escape_route_can_start_on_a_castle() {
    let mut case = escape::barred_until(Cell::new(5, 5), 60);
    case.castles.push(escape::castle(0, 0, Direction::South, 1, 1));
    assert!(routes_escape(&case, &[1, 2, 100]));
    assert!(routes_escape(
        &Escape {
            goal: Cell::ORIGIN,
            castles: case.castles.split_off(case.castles.len() - 1),
            energy: 0,
            trip: None,
        },
        &[1]
    ));
}
