//! The gates on instructions for a full-size case on the STM32F405. Run with `--nocapture`, they
//! print how far each count is from its pin.

use serde_json::Value;
use sidestep_core::{Bytes, Problem};
use sidestep_tests::{file, run, sidestep};

use crate::boards::STM32F405;
use crate::meter::{self, kib};
use crate::pinned;
use crate::workloads::{self, Workload};

/// The most to read and decide a case. 168 million are one second of the chip, at one instruction
/// a cycle.
fn limit(problem: Problem, shape: &str) -> u64 {
    match (problem, shape) {
        (Problem::Minefield, _)
            if shape.ends_with("-tie") || ["approach", "converging"].contains(&shape) =>
        {
            500_000_000
        }
        (Problem::Minefield, _) => 168_000_000,
        _ => 40_000_000,
    }
}

/// Reading and solving are pinned apart, so that neither can hide a change in the other.
fn pin_the_library(problem: Problem) {
    let (mut reading, mut solving) = (Vec::new(), Vec::new());
    for workload in workloads::for_verdicts(problem) {
        let shape = workload.shape;
        let [read, solve] =
            ["read", "solve"].map(|call| meter::count(call, kib(116), &workload).total);
        assert!(read + solve <= limit(problem, shape), "{problem} {shape}: {read} + {solve}");
        reading.push((shape, read));
        solving.push((shape, solve));
    }
    pinned::hold(&format!("{problem}: instructions to read"), reading);
    pinned::hold(&format!("{problem}: instructions to solve"), solving);
}

/// The example firmware reads in frames and calls a hook, so its count is higher.
fn pin_the_firmware(problem: Problem, shape: &'static str) {
    let workload = Workload::generate(problem, shape);
    let counts = [("packed", None), ("text", Some("--text"))].map(|(form, flag)| {
        let instructions = over_the_link(&workload, flag);
        assert!(instructions <= limit(problem, shape), "{problem} {shape}, {form}: {instructions}");
        (form, instructions)
    });
    pinned::hold(&format!("{problem}: instructions over the link, on {shape}"), counts);
}

/// The example firmware's count for reading and solving.
pub(crate) fn over_the_link(workload: &Workload, flag: Option<&str>) -> u64 {
    let (input, mut command) = (file(&workload.text), sidestep());
    command
        .args(["solve", workload.problem.name(), "--json", "--stats"])
        .args(flag)
        .arg(input.path());
    let (code, out, error) = run(command.arg("--emulate").arg(STM32F405.image()));
    assert_eq!(code, 0, "{error}");
    let board: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(board["answer"], workload.answer());
    board["instructions"].as_u64().unwrap()
}

fn verdict(workload: &Workload) -> u64 {
    meter::count("solve", workload.problem.workspace(), workload).total
}

/// The most to find a route in any buffer. Other problems' routes are held to their verdicts.
fn route_limit(problem: Problem, shape: &str) -> u64 {
    match (problem, shape) {
        (Problem::Escape, "longest-way") => 320_000_000,
        (Problem::Escape, _) => 1_000_000_000,
        _ => u64::MAX,
    }
}

/// Pins each route's instructions, and gives the greatest ratio of one to its `yardstick`.
fn pin_the_routes(problem: Problem, workspace: Bytes, yardstick: fn(&Workload) -> u64) -> f64 {
    let gate = format!("{problem}: instructions to route in {} KiB", workspace.0 / 1024);
    let (mut routing, mut greatest) = (Vec::new(), 0.0);
    for workload in workloads::for_routes(problem) {
        let route = meter::count("route", workspace, &workload).total;
        assert!(
            route <= route_limit(problem, workload.shape),
            "{gate}, {}: {route}",
            workload.shape
        );
        let ratio = route as f64 / yardstick(&workload) as f64;
        println!("{gate}, {}: {ratio:.2} times the yardstick", workload.shape);
        greatest = ratio.max(greatest);
        routing.push((workload.shape, route));
    }
    pinned::hold(&gate, routing);
    greatest
}

#[test]
fn pinned_escape_instructions() {
    pin_the_library(Problem::Escape);
    pin_the_firmware(Problem::Escape, "stacked-fire");
}

#[test]
fn pinned_meteor_instructions() {
    pin_the_library(Problem::Meteor);
    pin_the_firmware(Problem::Meteor, "cross-frontier");
}

#[test]
fn pinned_minefield_instructions() {
    pin_the_library(Problem::Minefield);
    pin_the_firmware(Problem::Minefield, "snake");
}

#[test]
fn pinned_escape_routes_take_at_most_twelve_verdicts_in_32_kib() {
    pin_the_routes(Problem::Escape, kib(9), verdict);
    assert!(pin_the_routes(Problem::Escape, kib(32), verdict) <= 12.0);
}

#[test]
fn pinned_meteor_routes_take_at_most_a_tenth_more_than_the_verdict() {
    assert!(pin_the_routes(Problem::Meteor, kib(114), verdict) <= 1.1);
}

/// A verdict may stop at any walk within the limit. So a full search is the costlier of the
/// verdicts with the least lucky limit and with a centimetre less.
#[test]
fn pinned_minefield_routes_take_at_most_two_full_searches() {
    let full_search =
        |lucky: &Workload| verdict(lucky).max(verdict(&lucky.with_limit(|case| case.limit - 1)));
    assert!(pin_the_routes(Problem::Minefield, kib(116), full_search) <= 2.0);
}

/// With no limit to prune by, a crowd is searched in full.
#[test]
fn pinned_minefield_routes_with_no_limit() {
    let counts = workloads::for_verdicts(Problem::Minefield).into_iter().map(|workload| {
        let unlimited = workload.with_limit(|_| u32::MAX);
        (workload.shape, meter::count("route", kib(116), &unlimited).total)
    });
    pinned::hold("minefield: instructions to route with no limit", counts);
}

/// Their calls are nearly all set-up, which the meter's check on steps must allow for too.
#[test]
fn steps_foretell_the_instructions_of_the_smallest_cases() {
    let cases = [
        (Problem::Minefield, "1 1 0 1.49"),
        (Problem::Minefield, "2 1 1 1.00 0.00 2.42"),
        (Problem::Meteor, "1 0 0 2"),
        (Problem::Escape, "2 2 0 4"),
    ];
    for (problem, text) in cases {
        let mut workload = Workload::generate(problem, "tiny");
        workload.text = format!("{text}\n");
        for call in ["solve", "route"] {
            meter::count(call, kib(116), &workload);
        }
    }
}
