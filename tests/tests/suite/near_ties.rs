//! Minefield walks that are very near the limit, on both sides of it.

use std::ops::Range;

use fastrand::Rng;
use proptest::arbitrary::any;
use proptest::collection::vec;
use proptest::sample::select;
use sidestep_core::minefield::{Point, Verdict, precise_workspace, workspace};
use sidestep_core::{Answer, Bytes, Route, SolveError};
use sidestep_tests::model::{Minefield, Model};
use sidestep_tests::near_tie::{near_tie, near_tie_after_lines, random_leg};
use sidestep_tests::reference::minefield::{shortest_walk, verdict};
use sidestep_tests::route;
use sidestep_tests::way::{Leg, leg};

use crate::cases::staircase::{PRECISE, UNDECIDABLE, repeating, staircase, strides, tuned};
use crate::harness::{AMPLE, answer, check, dirty, sample, solve, survives};

/// The reference's answer, once it confirms by how many metres the walk is over the limit.
#[track_caller]
pub(crate) fn confirmed(case: &Minefield, gap: Range<f64>) -> Answer {
    let walk = shortest_walk(case).unwrap();
    let over = walk.metres_over(case.limit);
    assert!(gap.contains(&over), "{over:e} is not in {gap:?}");
    Answer::Minefield(verdict(Some(&walk), case.limit))
}

pub(crate) fn about(gap: f64) -> Range<f64> {
    gap - gap.abs() / 100.0..gap + gap.abs() / 100.0
}

/// Rounding 22 bits up adds some 10⁻⁹ m a stride, so the first pass cannot decide these.
fn is_decided_at_a_nanometre(points: usize, size: Bytes) {
    let start = sample(vec(select(strides()), points - 8));
    for gap in [-1.1e-9..-1e-9, 1e-9..1.1e-9] {
        let case = tuned(&start, gap.clone());
        assert_eq!(case.points.len(), points);
        assert_eq!(solve(&case, size).unwrap().answer, confirmed(&case, gap));
    }
}

#[test]
fn a_nanometre_is_decided_in_the_plain_workspace() {
    for points in [20, 62, 500] {
        is_decided_at_a_nanometre(points, workspace(points as u32));
    }
}

#[test]
fn a_nanometre_over_ten_thousand_points_is_decided_in_116_kib() {
    is_decided_at_a_nanometre(10_000, Bytes(116 * 1024));
}

#[test]
fn a_nearer_walk_asks_for_the_precise_workspace_and_is_decided_there() {
    for (gap, runs) in PRECISE {
        let case = repeating(runs);
        let points = case.points.len() as u32;
        let precise = precise_workspace(points);
        for size in [workspace(points), Bytes(precise.0 - 8)] {
            assert_eq!(solve(&case, size), Err(SolveError::Undecided { needed: Some(precise) }));
        }
        let solution = solve(&case, precise).unwrap();
        assert_eq!((solution.answer, solution.workspace), (confirmed(&case, about(gap)), precise));
    }
}

#[test]
fn a_crowd_does_not_blur_a_near_tie() {
    for (gap, runs) in &PRECISE[..2] {
        let mut case = repeating(runs);
        let Point { x, y } = case.points[100];
        case.points.extend([case.points[50]; 200]);
        let aside =
            |index: u32| Point::from_centimetres(x.0 - 400 + index % 20, y.0 + 400 + index / 20);
        case.points.extend((0..200).map(aside));
        assert_eq!(solve(&case, AMPLE).unwrap().answer, confirmed(&case, about(*gap)));
    }
}

/// The verdict is right only if no stride that helps by more than a few nanometres is passed over.
#[test]
fn near_ties_through_crowds_are_decided_in_the_plain_workspace() {
    check(40, any::<u64>(), |seed| {
        let mut rng = Rng::with_seed(seed);
        // Short legs keep so few points crowded.
        let mut leg = |_| Leg { end: (rng.u32(0..350), rng.u32(0..350)), ..random_leg(&mut rng) };
        let legs: Vec<_> = (0..1 + seed % 3).map(&mut leg).collect();
        let (case, size) = (near_tie(&legs, 700, seed), workspace(700));
        let expected = confirmed(&case, -1e-6..1e-6);
        assert_eq!(solve(&case, size).unwrap().answer, expected);
        survives(expected)
    });
}

/// Every walk along a line ties with every other, so all its points need more bits.
#[test]
fn near_ties_along_a_line_of_points_are_decided() {
    for (seed, end) in (0..).zip([(0, 900), (700, 0), (600, 600), (800, 400)]) {
        let case = near_tie(&[leg(end, 1, 100, (0, 0))], 900, seed);
        assert_eq!(answer(&case), confirmed(&case, -1e-6..1e-6));
    }
}

/// There are enough points for the search to look for straight runs among them.
#[test]
fn near_ties_after_parallel_lines_are_decided_and_routed() {
    let kinds = [((1, 0), 3, 0), ((0, 1), 9, 10), ((1, 1), 6, 5), ((2, 1), 14, 0), ((3, 5), 5, 8)];
    let lucky = kinds.into_iter().enumerate().filter(|&(i, (step, count, gaps))| {
        let case = near_tie_after_lines(step, count, gaps, 2400).mirrored([i % 2 == 1, i > 2]);
        let expected = confirmed(&case, -1e-6..1e-6);
        assert_eq!(solve(&case, workspace(2400)).unwrap().answer, expected, "{step:?}");
        let mut buffer = dirty(workspace(2400));
        let route = case.load(&mut buffer).route().unwrap().route;
        let Some(Route::Minefield(walk)) = route else { return false };
        route::minefield(&case, &walk.collect::<Vec<_>>()).unwrap().is_within(case.limit)
    });
    assert_eq!(lucky.count(), 3);
}

#[test]
fn a_walk_too_near_for_any_buffer_gets_no_guess() {
    for (gap, runs) in UNDECIDABLE {
        let case = repeating(runs);
        confirmed(&case, about(gap));
        assert_eq!(solve(&case, AMPLE), Err(SolveError::Undecided { needed: None }));
    }
}

#[test]
fn an_exact_tie_over_ten_thousand_points_is_lucky() {
    let whole = [(90, 120), (120, 90), (66, 88), (100, 105), (120, 50), (44, 117)];
    let case = staircase(&sample(vec(select(whole.to_vec()), 9_995)));
    assert_eq!(answer(&case), confirmed(&case, 0.0..f64::MIN_POSITIVE));
    assert_eq!(answer(&case.with_limit(case.limit - 1)), Answer::Minefield(Verdict::Boom));
}
