//! Futures give what the blocking calls give, whatever their budget and wherever they are dropped.

use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};
use std::task::{Context, Poll, Wake, Waker};

use proptest::prelude::*;
use proptest::sample::Index;
use sidestep_core::minefield::{Point, precise_workspace, workspace};
use sidestep_core::{Answer, Bytes, Cell, Route, Routed, SolveError, Steps, Word, never_cancel};
use sidestep_tests::model::Model;

use crate::cases::staircase::{PRECISE, UNDECIDABLE, repeating};
use crate::cases::{escape, meteor, minefield};
use crate::harness::{AMPLE, bounded, check, dirty, sample};

#[derive(Default)]
struct WakeCount(AtomicU32);

impl Wake for WakeCount {
    fn wake(self: Arc<Self>) {
        self.0.fetch_add(1, Ordering::Relaxed);
    }
}

/// Polls a future at most so many times, and drops it. Gives its output and the polls it took, if it
/// ended. No executor would come back to one that is pending and has not asked to be woken.
fn poll_up_to<F: Future>(most: usize, future: F) -> Option<(F::Output, usize)> {
    let (mut future, wakes) = (pin!(future), Arc::new(WakeCount::default()));
    let waker = Waker::from(wakes.clone());
    let mut poll = || future.as_mut().poll(&mut Context::from_waker(&waker));
    for polls in 1..=most {
        if let Poll::Ready(output) = poll() {
            assert!(poll().is_pending(), "it ended twice");
            assert_eq!(wakes.0.load(Ordering::Relaxed), 0, "it asked to be polled past its end");
            return Some((output, polls));
        }
        assert!(wakes.0.swap(0, Ordering::Relaxed) > 0, "poll {polls} woke nobody");
    }
    None
}

fn finish<F: Future>(future: F) -> (F::Output, usize) {
    poll_up_to(10_000_000, future).expect("every poll makes progress")
}

#[derive(Debug, PartialEq)]
enum Places {
    Points(Vec<Point>),
    Cells(Vec<Cell>),
}

/// All that a route call gives, free of its buffer.
type Found = Result<(Answer, Bytes, Option<Places>), SolveError>;

fn found(result: Result<Routed<Answer, Route<'_>>, SolveError>) -> Found {
    let places = |route| match route {
        Route::Minefield(route) => Places::Points(route.collect()),
        Route::Meteor(route) => Places::Cells(route.collect()),
        Route::Escape(route) => Places::Cells(route.collect()),
    };
    result.map(|routed| (routed.answer, routed.workspace, routed.route.map(places)))
}

pub(crate) fn budgets() -> impl Strategy<Value = Steps> {
    let steps = prop_oneof![3 => 0..=2u32, 4 => 3..=100u32, 2 => 101..=5_000u32, 1 => any::<u32>()];
    steps.prop_map(Steps)
}

/// Gives what the blocking route call does.
#[track_caller]
fn agrees(case: &impl Model, size: Bytes, budget: Steps) -> Found {
    let solved = bounded(case, &mut dirty(size)).solve();
    let paused = bounded(case, &mut dirty(size)).solve_by(|c| finish(c.solve_async(budget)).0);
    let hooked = bounded(case, &mut dirty(size)).solve_by(|c| c.solve_with(&mut never_cancel));
    assert_eq!([paused, hooked], [solved; 2], "in {size}");

    let routed = found(bounded(case, &mut dirty(size)).route());
    let paused =
        found(bounded(case, &mut dirty(size)).route_by(|c| finish(c.route_async(budget)).0));
    let hooked =
        found(bounded(case, &mut dirty(size)).route_by(|c| c.route_with(&mut never_cancel)));
    assert_eq!([&paused, &hooked], [&routed; 2], "in {size}");
    routed
}

/// Tries the tightest buffer for a route, a word less, and any size up to thrice that.
pub(crate) fn any_budget_agrees<M: Model>(cases: u32, strategy: impl Strategy<Value = M>) {
    check(cases, (strategy, budgets(), any::<Index>()), |(case, budget, other_size)| {
        let (answer, needed, route) = found(bounded(&case, &mut dirty(AMPLE)).route()).unwrap();
        assert_eq!((answer, route.is_some()), (case.expected(), answer.is_win()));
        assert_eq!(agrees(&case, needed, budget).map(|found| found.0), Ok(answer));
        let short = Bytes(needed.0 - size_of::<Word>());
        assert_eq!(agrees(&case, short, budget), Err(SolveError::TooSmall { needed }));
        let other = Bytes(other_size.index(3 * needed.0));
        assert_eq!(agrees(&case, other, budget).is_ok(), other.words() >= needed.words());
        answer.is_win()
    });
}

/// Drops each future after any number of polls, and then uses what it left in the buffer.
fn dropping_leaves_the_buffer_usable<M: Model>(cases: u32, strategy: impl Strategy<Value = M>) {
    check(cases, (strategy, any::<Index>()), |(case, stop)| {
        let (least, size) = (Steps(1), case.load(&mut dirty(AMPLE)).route().unwrap().workspace);
        let buffer = &mut dirty(size);

        let (solved, polls) = finish(case.load(buffer).solve_async(least));
        assert!(poll_up_to(stop.index(polls), case.load(buffer).solve_async(least)).is_none());
        assert_eq!(case.load(buffer).solve(), solved);

        let (routed, polls) = finish(case.load(buffer).route_async(least));
        let routed = found(routed);
        assert!(poll_up_to(stop.index(polls), case.load(buffer).route_async(least)).is_none());
        assert_eq!(found(case.load(buffer).route()), routed);
        solved.unwrap().answer.is_win()
    });
}

#[test]
fn any_budget_gives_minefields_blocking_results() {
    any_budget_agrees(150, minefield::tight(minefield::small()));
    any_budget_agrees(24, minefield::tight(minefield::block_edges()));
    any_budget_agrees(24, minefield::tight(minefield::crowded(2)));
}

#[test]
fn any_budget_gives_meteors_blocking_results() {
    any_budget_agrees(150, meteor::small());
    any_budget_agrees(64, meteor::maze());
    any_budget_agrees(32, meteor::corridor());
}

#[test]
fn any_budget_gives_escapes_blocking_results() {
    any_budget_agrees(200, escape::small());
    any_budget_agrees(48, escape::word_edges());
}

#[test]
fn any_budget_leaves_the_same_near_ties_undecided() {
    let (precise, undecidable) = (repeating(PRECISE[0].1), repeating(UNDECIDABLE[0].1));
    let points = precise.points.len() as u32;
    let needed = precise_workspace(points);
    for budget in [1, 37, 4_000].map(Steps) {
        let undecided = |needed| Err(SolveError::Undecided { needed });
        assert_eq!(agrees(&precise, workspace(points), budget), undecided(Some(needed)));
        assert_eq!(agrees(&precise, needed, budget).unwrap().0, precise.expected());
        assert_eq!(agrees(&undecidable, AMPLE, budget), undecided(None));
    }
}

#[test]
fn a_dropped_future_leaves_the_buffer_usable() {
    dropping_leaves_the_buffer_usable(100, minefield::tight(minefield::small()));
    dropping_leaves_the_buffer_usable(24, minefield::tight(minefield::crowded(2)));
    dropping_leaves_the_buffer_usable(64, meteor::maze());
    dropping_leaves_the_buffer_usable(150, escape::small());
}

#[test]
fn a_greater_budget_takes_fewer_polls() {
    #[track_caller]
    fn polls_fall(case: &impl Model) {
        let polls = [1, 1_000, 10_000, u32::MAX]
            .map(|steps| finish(case.load(&mut dirty(AMPLE)).solve_async(Steps(steps))).1);
        assert!(polls.is_sorted_by(|a, b| a > b) && polls[3] == 1, "{polls:?}");
    }
    let spots = sample(minefield::blob((2_500, 2_500), 2_500, 10_000));
    polls_fall(&minefield::field(50, 50, spots));
    polls_fall(&meteor::flood(1_000));
    polls_fall(&escape::siege());
}
