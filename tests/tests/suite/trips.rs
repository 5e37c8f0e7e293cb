//! Cases with their own start, goal and start time, held to the same references as the others.

use std::cell::RefCell;
use std::sync::Mutex;
use std::task::Poll;

use fastrand::Rng;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sidestep_core::escape::Reachability;
use sidestep_core::minefield::{Point, precise_workspace, workspace};
use sidestep_core::{Answer, Cell, Problem, Route, Routing, Seconds, Steps};
use sidestep_tests::model::{Escape, Meteor, Minefield, Model, parse};
use sidestep_tests::near_tie::{near_tie, random_leg};
use sidestep_tests::way::Leg;
use sidestep_tests::{route, samples};

use crate::agreement::{agrees, agrees_on_energy, agrees_on_limits};
use crate::cases::staircase::{PRECISE, repeating, staircase, strides, tuned};
use crate::cases::{escape, meteor, minefield, trips};
use crate::explorations::{explores_escape, explores_meteor, explores_minefield};
use crate::harness::{AMPLE, answer, bounded, check, dirty, sample, solve, survives};
use crate::near_ties::{about, confirmed};
use crate::pausing::any_budget_agrees;
use crate::routes::{routes_escape, routes_meteor, routes_minefield};

fn escapes() -> impl Strategy<Value = Escape> {
    trips::escape(
        prop_oneof![12 => escape::small(), 6 => escape::word_edges(), 1 => escape::large()],
    )
}

fn meteors() -> impl Strategy<Value = Meteor> {
    trips::meteor(prop_oneof![3 => meteor::small(), 3 => meteor::maze(), 1 => meteor::corridor()])
}

fn sparse_minefields() -> impl Strategy<Value = Minefield> {
    trips::minefield(prop_oneof![4 => minefield::small(), 1 => minefield::carries()])
}

fn crowded_minefields() -> impl Strategy<Value = Minefield> {
    trips::minefield(prop_oneof![4 => minefield::crowded(1), 1 => minefield::crowded(33)])
}

fn tight_minefields() -> impl Strategy<Value = Minefield> {
    minefield::tight(prop_oneof![8 => sparse_minefields(), 1 => crowded_minefields()])
}

/// Each answer is worked out from the rules, so this checks the references too.
#[test]
fn escape_decides_the_corners() {
    let corners = [
        // The castle on (0, 0) has a bullet on (0, 2) at times 2, 5, 8 and so on.
        ((0, 2), (0, 2), 1, Some(1)),
        ((0, 2), (0, 2), 2, None),
        ((0, 2), (1, 2), 5, None),
        ((0, 2), (1, 2), 6, Some(7)),
        ((0, 0), (0, 0), 4, Some(4)),
        ((0, 0), (1, 0), 4, Some(5)),
        ((0, 0), (0, 1), 3, Some(6)),
        ((1, 0), (0, 0), 0, None),
        ((1, 1), (1, 1), 9, Some(9)),
        ((1, 1), (1, 1), 10, None),
    ];
    let field = parse::<Escape>("1 3 1 9 E 3 1 0 0").remove(0);
    for (start, goal, time, arrival) in corners {
        let [start, goal] = [start, goal].map(|(x, y)| Cell::new(x, y));
        let trip = Some(sidestep_core::escape::Trip { start, goal, time: Seconds(time) });
        let case = Escape { trip, ..field.clone() };
        let expected = Answer::Escape(arrival.map(Seconds));
        assert_eq!([case.expected(), answer(&case)], [expected; 2], "{trip:?}");
    }
}

#[test]
fn meteor_decides_the_corners() {
    let corners = [
        ((5, 5), 997, Some(999)),
        ((5, 5), 999, None),
        ((5, 6), 999, Some(1_000)),
        ((5, 6), 1_000, None),
        ((6, 6), 1_000, Some(1_000)),
        ((302, 302), 7, Some(7)),
    ];
    for ((x, y), time, arrival) in corners {
        let trip =
            Some(sidestep_core::meteor::Trip { start: Cell::new(x, y), time: Seconds(time) });
        let case = Meteor { trip, ..Meteor::new([(5, 5, 1_000)]) };
        assert_eq!(case.expected(), Answer::Meteor(arrival.map(Seconds)), "{trip:?}");
        routes_meteor(&case);
    }
}

#[test]
fn a_minefield_corner_that_is_no_end_is_safe_only_if_listed() {
    let [start, goal] = [(140, 0), (0, 140)].map(|(x, y)| Point::from_centimetres(x, y));
    let trip = Some(sidestep_core::minefield::Trip { start, goal });
    for axes in [[false, false], [false, true], [true, false], [true, true]] {
        let connects = |listed: &[(i32, i32)]| {
            let case = Minefield { trip, ..minefield::field(2, 2, listed.to_vec()) };
            agrees_on_limits(case.mirrored(axes))
        };
        assert!(connects(&[(0, 0)]) && !connects(&[]), "{axes:?}");
    }
}

#[test]
fn escape_verdicts_agree() {
    check(1_000, escapes(), agrees_on_energy);
}

#[test]
fn meteor_verdicts_agree() {
    check(600, meteors(), agrees);
}

#[test]
fn minefield_verdicts_agree() {
    check(300, sparse_minefields(), agrees_on_limits);
    check(40, minefield::tight(crowded_minefields()), agrees);
}

#[test]
fn escape_routes_are_legal_and_earliest() {
    check(400, escapes(), |case| routes_escape(&case, &[1, 2, 50]));
    check(150, trips::escape_long_delays(), |case| routes_escape(&case, &[1, 2, 5, 200]));
}

#[test]
fn meteor_routes_are_legal_and_earliest() {
    check(200, meteors(), |case| routes_meteor(&case));
}

#[test]
fn minefield_routes_are_legal_and_shortest() {
    check(200, tight_minefields(), |case| routes_minefield(&case));
}

#[test]
fn escape_explorations_match_the_simulation() {
    let reachability = RefCell::new(bytemuck::zeroed_box::<Reachability>());
    let cases = trips::escape(prop_oneof![3 => escape::small(), 1 => escape::word_edges()]);
    check(400, cases, |case| explores_escape(&case, &mut reachability.borrow_mut()));
}

#[test]
fn meteor_explorations_match_the_simulation() {
    check(200, meteors(), |case| explores_meteor(&case));
}

#[test]
fn minefield_explorations_match_the_reference() {
    check(200, tight_minefields(), |case| explores_minefield(&case));
}

#[test]
fn any_budget_gives_the_blocking_results() {
    any_budget_agrees(100, escapes());
    any_budget_agrees(64, meteors());
    any_budget_agrees(64, tight_minefields());
}

#[test]
fn exact_ties_are_lucky_in_every_direction() {
    let whole = vec![(90, 120), (120, 90), (66, 88), (100, 105), (120, 50), (44, 117)];
    let walks =
        vec(select(whole), 0..40).prop_flat_map(|walk| trips::inland(staircase(&walk), 200));
    check(40, (walks, any::<bool>()), |(case, is_short)| {
        confirmed(&case, 0.0..f64::MIN_POSITIVE);
        agrees(case.with_limit(case.limit - u32::from(is_short)))
    });
}

#[test]
fn near_ties_are_decided_in_every_direction() {
    let start = sample(vec(select(strides()), 40));
    let nanometres = [-1.05e-9, 1.05e-9].map(|gap| (gap, tuned(&start, about(gap)), false));
    let nearer = [PRECISE[0], PRECISE[1]].map(|(gap, runs)| (gap, repeating(runs), true));
    let cases = select([nanometres, nearer].concat()).prop_flat_map(|(gap, case, is_nearer)| {
        (Just(gap), trips::inland(case, 200), Just(is_nearer))
    });
    check(24, cases, |(gap, case, is_nearer)| {
        let size = if is_nearer { precise_workspace } else { workspace };
        let solution = solve(&case, size(case.points.len() as u32)).unwrap();
        assert_eq!(solution.answer, confirmed(&case, about(gap)));
        routes_minefield(&case)
    });
}

#[test]
fn near_ties_through_crowds_are_decided_in_every_direction() {
    let cases = any::<u64>().prop_flat_map(|seed| {
        let mut rng = Rng::with_seed(seed);
        let leg = Leg { end: (rng.u32(0..350), rng.u32(0..350)), ..random_leg(&mut rng) };
        trips::inland(near_tie(&[leg], 400, seed), 200)
    });
    check(16, cases, |case| {
        let expected = confirmed(&case, -1e-6..1e-6);
        assert_eq!(solve(&case, workspace(case.points.len() as u32)).unwrap().answer, expected);
        survives(expected)
    });
}

/// One stride, repeated, is rounded the same way each time, so its errors add up.
#[test]
fn a_walk_of_ten_thousand_strides_knows_its_length() {
    let mut buffer = dirty(Problem::Minefield.workspace_with_route());
    let walks = select(strides()).prop_filter("it fits the field", |(x, y)| x.max(y) < &99);
    let cases = walks.prop_flat_map(|stride| trips::inland(repeating(&[(stride, 9_995)]), 0));
    for case in sample(vec(cases, 8)) {
        let routed = bounded(&case.with_limit(u32::MAX), &mut buffer).route().unwrap();
        let Some(Route::Minefield(mut points)) = routed.route else { panic!("{routed:?}") };
        let walk: Vec<_> = points.by_ref().collect();
        let metres = route::minefield(&case, &walk).unwrap().metres_over(0);
        assert_eq!(walk.len(), 10_002);
        assert!((f64::from(points.length().0) - metres * 1e4).abs() <= 1.0, "{metres} m");
    }
}

/// Whether there is a route. `from` gives the case that starts on a cell, so many seconds later.
fn plans_again<M: Model>(case: &M, from: impl Fn(Cell, u32) -> M) -> bool {
    let mut buffer = dirty(AMPLE);
    let routed = bounded(case, &mut buffer).route().unwrap();
    let Some(Route::Escape(cells) | Route::Meteor(cells)) = routed.route else { return false };
    let mut again = dirty(routed.workspace);
    for (seconds, cell) in (0..).zip(cells) {
        let answer = bounded(&from(cell, seconds), &mut again).solve().unwrap().answer;
        assert_eq!(answer, routed.answer, "from {cell:?}, after {seconds} s");
    }
    true
}

#[test]
fn planning_again_from_each_second_gives_the_same_arrival() {
    let cases = prop_oneof![3 => escapes(), 1 => escape::small(), 1 => trips::escape_long_delays()];
    check(300, cases, |case| {
        plans_again(&case, |start, seconds| {
            let time = Seconds(case.trip().time.0 + seconds);
            let trip = Some(sidestep_core::escape::Trip { start, time, ..case.trip() });
            Escape { trip, ..case.clone() }
        })
    });
    check(200, prop_oneof![2 => meteors(), 2 => meteor::maze(), 1 => meteor::corridor()], |case| {
        plans_again(&case, |start, seconds| {
            let time = Seconds(case.trip().time.0 + seconds);
            Meteor { trip: Some(sidestep_core::meteor::Trip { start, time }), ..case.clone() }
        })
    });
}

#[test]
fn a_static_holds_a_future_between_turns_and_plans_again_in_its_buffer() {
    static PLAN: Mutex<Option<Routing<'static>>> = Mutex::new(None);
    let mut buffer = dirty(Problem::Escape.workspace_with_route()).leak();
    let sample = parse::<Escape>(&samples::input(Problem::Escape)).remove(0);
    for case in [sample.mirrored([true, false]), sample.mirrored([false, true])] {
        // `resume` has a budget of its own, so this one must not count.
        *PLAN.lock().unwrap() = Some(case.load(buffer).route_async(Steps(u32::MAX)));
        let turn = || {
            let mut plan = PLAN.lock().unwrap();
            plan.as_mut().unwrap().resume(Steps(1)).map(|routed| {
                let Some(Route::Escape(cells)) = routed.unwrap().route else { panic!("no route") };
                Answer::Escape(route::escape(&case, &cells.collect::<Vec<_>>()).ok())
            })
        };
        assert!(turn().is_pending(), "one step was enough");
        while turn().is_pending() {}
        assert_eq!([turn(), turn()], [Poll::Ready(case.expected()); 2]);
        buffer = PLAN.lock().unwrap().take().unwrap().into_buffer();
    }
}

#[test]
fn kept_hazards_take_the_bytes_that_the_docs_say() {
    use sidestep_core::{escape::Castle, meteor::Strike};
    assert_eq!([size_of::<Point>(), size_of::<Strike>(), size_of::<Castle>()], [8, 12, 20]);
}
