//! The gate on how long a call keeps the STM32F405 to itself. Run with `--nocapture`, it prints the
//! longest stretch of each call.

use sidestep_core::{Bytes, Problem};

use crate::meter::{self, kib};
use crate::trips;
use crate::workloads::{self, Workload};

/// A millisecond of the chip, at one instruction a cycle.
const LIMIT: u64 = 170_000;

/// The meter's calls that give a verdict. The futures get the least budget.
const VERDICT_CALLS: [&str; 5] =
    ["read_async", "solve_with", "solve_async", "serve", "serve_async"];
const ROUTE_CALLS: [&str; 2] = ["route_with", "route_async"];

const NONE: [&str; 0] = [];

/// A line for each call that is over the limit on some workload.
fn overruns(calls: &[&str], workspace: Bytes, workloads: &[Workload]) -> Vec<String> {
    let overrun = |call: &&str| {
        let stretch = |workload| (meter::count(call, workspace, workload).longest, workload);
        let (longest, Workload { problem, shape, .. }) =
            workloads.iter().map(stretch).max_by_key(|(longest, _)| *longest).unwrap();
        let line = format!("{problem}: {call} in {workspace}: {longest} in a row, on {shape}");
        println!("{line}");
        (longest > LIMIT).then_some(line)
    };
    calls.iter().filter_map(overrun).collect()
}

#[track_caller]
fn pauses_in_time(problem: Problem, route_workspace: Bytes) {
    let verdicts = overruns(&VERDICT_CALLS, problem.workspace(), &workloads::for_verdicts(problem));
    let routes = overruns(&ROUTE_CALLS, route_workspace, &workloads::for_routes(problem));
    assert_eq!([verdicts, routes].concat(), NONE);
}

#[test]
fn escape_pauses_every_millisecond() {
    pauses_in_time(Problem::Escape, kib(32));
}

/// A long delay is traced by time there.
#[test]
fn an_escape_route_pauses_every_millisecond_in_9_kib() {
    assert_eq!(overruns(&ROUTE_CALLS, kib(9), &workloads::for_routes(Problem::Escape)), NONE);
}

#[test]
fn meteor_pauses_every_millisecond() {
    pauses_in_time(Problem::Meteor, kib(114));
}

#[test]
fn minefield_pauses_every_millisecond() {
    pauses_in_time(Problem::Minefield, kib(116));
}

/// The request loops take no trips. A route call does a verdict's work and more.
#[test]
fn hard_trips_pause_every_millisecond() {
    let hard = [
        (kib(9), trips::hard_escapes()),
        (kib(114), trips::hard_meteors()),
        (kib(116), trips::hard_minefields()),
    ];
    let lines = hard.map(|(size, trips)| overruns(&["solve_async", "route_async"], size, &trips));
    assert_eq!(lines.concat(), NONE);
}
