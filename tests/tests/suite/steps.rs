//! Counts of steps, and their bounds. The harness holds the other tests' cases to the bounds too.

use std::ops::ControlFlow;
use std::task::Poll;

use sidestep_core::{Bytes, Cell, Seconds, Steps, escape, meteor, minefield};
use sidestep_tests::model::Model;

use crate::cases;
use crate::harness::{AMPLE, bounded, dirty, sample};

/// Each pause follows a spent budget, so the pauses give a count that owes nothing to the drivers'.
#[test]
fn every_way_to_solve_counts_the_steps_of_all_its_pieces() {
    #[track_caller]
    fn counts(case: &impl Model) {
        const BUDGET: u32 = 2048;
        let buffer = &mut dirty(AMPLE);
        let mut pauses = 0;
        let mut solving = case.load(buffer).solve_async(Steps(BUDGET));
        let paused = loop {
            match solving.resume(Steps(BUDGET)) {
                Poll::Ready(solved) => break solved.unwrap().steps,
                Poll::Pending => pauses += 1,
            }
        };
        let least = pauses * u64::from(BUDGET);
        assert!(pauses >= 3 && (least..4 * least).contains(&paused), "{paused} in {pauses} pauses");
        assert_eq!(solving.resume(Steps(1)).map_ok(|again| again.steps), Poll::Ready(Ok(paused)));

        let hook = &mut || ControlFlow::Continue(());
        assert_eq!(case.load(buffer).solve_with(hook).unwrap().steps, paused);
        let blocking = case.load(buffer).solve().unwrap().steps;
        assert!(blocking.abs_diff(paused) <= paused / 10, "{blocking} against {paused}");
        assert!(case.load(buffer).route().unwrap().steps >= blocking);
    }
    let spots = sample(cases::minefield::blob((2_500, 2_500), 2_500, 10_000));
    counts(&cases::minefield::field(50, 50, spots));
    counts(&cases::meteor::flood(1_000));
    counts(&cases::escape::siege());
}

#[test]
fn steps_take_no_part_in_equality() {
    let case = cases::escape::barred_until(Cell::new(2, 4), 30);
    let buffer = &mut dirty(AMPLE);
    let solution = bounded(&case, buffer).solve().unwrap();
    let mut others = [solution; 3];
    others[0].steps += 1;
    others[1].workspace.0 += 1;
    others[2].answer = sidestep_core::Answer::Escape(None);
    assert_eq!(others.map(|other| other == solution), [true, false, false]);
}

/// A device takes its bound from the largest case that it allows.
#[test]
fn a_bound_covers_every_smaller_case() {
    #[track_caller]
    fn rises(last: u32, bound: impl Fn(u32) -> u64) {
        let falls: Vec<_> = (0..last)
            .map(|size| (size, bound(size), bound(size + 1)))
            .filter(|(_, before, after)| before > after)
            .collect();
        assert!(falls.is_empty(), "it falls after these sizes: {falls:?}");
        assert_eq!(bound(u32::MAX), bound(last), "the size is not capped");
    }
    rises(minefield::MAX_POINTS, minefield::most_steps);
    rises(minefield::MAX_POINTS, minefield::most_route_steps);
    rises(meteor::MAX_COORDINATE, meteor::most_steps);
    rises(meteor::MAX_COORDINATE, meteor::most_route_steps);

    let full = [escape::MAX_SIDE, escape::MAX_SIDE, escape::MAX_CASTLES, escape::MAX_ENERGY.0];
    let least = escape::WORKSPACE_WITH_ROUTE;
    let verdict = |[m, n, k, d]: [u32; 4]| escape::most_steps(Cell::new(m, n), k, Seconds(d));
    let route = |[m, n, k, d]: [u32; 4], buffer| {
        escape::most_route_steps(Cell::new(m, n), k, Seconds(d), buffer)
    };
    for others in [full, [7, 30, 12, 90], [60, 2, 100, 700]] {
        for (place, last) in full.into_iter().enumerate() {
            let size = |value| std::array::from_fn(|i| if i == place { value } else { others[i] });
            rises(last, |value| verdict(size(value)));
            for buffer in [Bytes(0), Bytes(4_000), least, Bytes(32 * 1024), Bytes(usize::MAX)] {
                rises(last, |value| route(size(value), buffer));
            }
        }
        let buffers = (0..AMPLE.0).step_by(200).map(Bytes).chain([Bytes(usize::MAX)]);
        assert!(buffers.map(|buffer| route(others, buffer)).is_sorted_by(|a, b| a >= b));
    }
}
