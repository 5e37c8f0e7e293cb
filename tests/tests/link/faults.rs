//! Seeded transfers over a noisy line, with resets at both ends.

use std::ops::Range;

use fastrand::Rng;
use sidestep_core::link::LinkError;
use sidestep_core::{Bytes, Problem, Steps};

use crate::inputs::{END, QUICK, random, siege};
use crate::sim::{Bench, Host, LINES, MILLISECOND, User};

#[derive(Debug, Default)]
struct Tally {
    finished: usize,
    refused: usize,
    /// The link gave up, after only right answers.
    failed: usize,
    faults: usize,
    /// Transfers that went on in a new session, and those of them that ended in a refusal.
    resumed: usize,
    resumed_and_refused: usize,
    hosts_killed: usize,
    /// Transfers that changed speed, and those that came down to the lowest step.
    raised: usize,
    stepped_down: usize,
    resets_while_raised: usize,
}

fn random_host(rng: &mut Rng) -> Host {
    let (problem, mut text) = random(rng);
    if problem == Problem::Escape && rng.u8(..30) == 0 {
        text = [QUICK.as_bytes(), siege(999).as_bytes(), &text].concat();
    }
    let mut host = Host::new(rng.u32(..), problem, text);
    (host.request.stats, host.request.logs) = (rng.bool(), rng.u8(..4) == 0);
    host
}

/// Gives a host version 2 with any options, behind any adapter.
fn upgrade(host: Host, rng: &mut Rng) -> Host {
    let mut host = host.upgraded();
    let options = host.options.as_mut().unwrap();
    (options.packed, options.routes) = (rng.u8(..4) > 0, rng.bool());
    options.max_baud = [0, 500_000, u32::MAX, u32::MAX][rng.usize(..4)];
    host.ceiling = [115_200, 230_400, 460_800].get(rng.usize(..12)).copied();
    host
}

/// Makes the board and line any of those that version 2 must serve.
fn vary_the_hardware(bench: &mut Bench, rng: &mut Rng) {
    if bench.budget.is_none() {
        bench.receive_queue = [1, 2, 4, 8, 64, 300, 2048, 2048][rng.usize(..8)];
    }
    bench.has_clock = rng.u8(..10) > 0;
    let limit = (rng.u8(..6) == 0).then(|| ([115_200, 460_800][rng.usize(..2)], rng.u32(1..100)));
    (bench.to_board.limit, bench.to_host.limit) = (limit, limit.filter(|_| rng.bool()));
}

/// Runs a transfer for each seed, and panics at any wrong, missing or doubled line.
fn transfers(version: u8, seeds: Range<u64>, fault_every: u32, with_resets: bool) -> Tally {
    let mut tally = Tally::default();
    for seed in seeds {
        let mut rng = Rng::with_seed(seed);
        // Version 2 starts slow, and raises the speed itself.
        let (baud, round_trip) = LINES[rng.usize(..if version == 1 { LINES.len() } else { 2 })];
        let mut bench = Bench::new((baud, round_trip));
        bench.workspace = Bytes(if rng.u8(..12) == 0 { 128 } else { 8192 });
        bench.tick_time = MILLISECOND / 4 * rng.u32(..30);
        if seed % 3 == 0 {
            let steps = 1 << rng.u32(..14);
            (bench.budget, bench.tick_time) = (Some(Steps(steps)), bench.tick_time * steps / 2048);
            bench.has_whole_uart = seed % 2 == 0;
        }
        for wire in [&mut bench.to_board, &mut bench.to_host] {
            (wire.fault_every, wire.rng) = (fault_every, rng.fork());
        }
        let (mut killed, mut host) = (random_host(&mut rng), random_host(&mut rng));
        if version == 2 {
            (killed, host) = (upgrade(killed, &mut rng), upgrade(host, &mut rng));
            vary_the_hardware(&mut bench, &mut rng);
        }
        let has_killed = with_resets && rng.u8(..3) == 0;
        killed.killed_after_bytes = Some(if has_killed { rng.usize(1..500) } else { 0 });
        if with_resets {
            let span = bench.to_board.byte_time() * (host.text.len() as u32 + 200) + round_trip * 2;
            let mut time = MILLISECOND;
            for _ in 0..rng.u8(..5) {
                time += span.mul_f64(rng.f64()) + MILLISECOND * 120 * rng.u32(..2);
                bench.resets.push_back(time);
            }
        }
        bench.run_in_turn([User::Host(&mut killed), User::Host(&mut host)]);

        assert!(!has_killed || bench.expected(&killed).starts_with(&killed.lines), "seed {seed}");
        let expected = bench.expected(&host);
        let (is_refused, is_resumed) =
            (expected.last().unwrap() != END, host.connections.len() > 1);
        if let Some(error) = host.error {
            assert!(matches!(error, LinkError::Stalled | LinkError::NoAnswer), "seed {seed}");
            assert!(expected.starts_with(&host.lines), "seed {seed}");
            tally.failed += 1;
        } else {
            assert_eq!(host.lines, expected, "seed {seed}");
            *if is_refused { &mut tally.refused } else { &mut tally.finished } += 1;
        }
        tally.faults += bench.to_board.faults + bench.to_host.faults;
        tally.resumed += usize::from(is_resumed);
        tally.resumed_and_refused += usize::from(is_resumed && is_refused);
        tally.raised += usize::from(!host.speeds.is_empty());
        tally.stepped_down += usize::from(host.speeds.contains(&230_400));
        tally.resets_while_raised += bench.resets_while_raised;
        tally.hosts_killed += usize::from(has_killed);
    }
    println!("version {version}, a fault in {fault_every} bytes, resets {with_resets}: {tally:?}");
    tally
}

#[test]
fn every_transfer_ends_at_a_fault_in_1000_bytes() {
    let tally = transfers(1, 0..5000, 1000, false);
    assert_eq!(tally.failed, 0);
    assert!(tally.faults > 4000 && tally.refused > 1000 && tally.finished > 2500);
}

#[test]
fn resets_at_either_end_change_no_answer_or_refusal() {
    let tally = transfers(1, 5000..10_000, 1000, true);
    assert_eq!(tally.failed, 0);
    assert!(tally.resumed > 1000 && tally.resumed_and_refused > 250 && tally.hosts_killed > 1000);
}

#[test]
fn version_2_ends_every_transfer_on_any_hardware() {
    let tally = transfers(2, 20_000..25_000, 1000, false);
    assert_eq!(tally.failed, 0);
    assert!(tally.faults > 4000 && tally.raised > 2500 && tally.stepped_down > 400);
}

#[test]
fn version_2_survives_resets_during_a_change_of_speed() {
    let tally = transfers(2, 25_000..30_000, 1000, true);
    assert_eq!(tally.failed, 0);
    assert!(tally.resumed > 1000 && tally.resets_while_raised > 1000 && tally.hosts_killed > 1000);
}

#[test]
fn heavy_noise_gives_right_answers_or_an_error() {
    let tally = transfers(1, 10_000..13_000, 100, true);
    assert!(tally.faults > 50_000 && tally.finished > 1000);
    assert!(transfers(2, 30_000..31_000, 100, true).finished > 400);
    let tally = transfers(1, 13_000..13_500, 30, true);
    assert!(tally.failed > 100 && tally.finished > 20);
}

#[test]
fn a_reset_at_any_moment_keeps_the_line_number() {
    let text = format!("Title\r\n{}\r\n2 2 1 9\r\nN 1 1 3,5 0\r\n", "2 2\r\n0 4\r\n".repeat(50));
    let mut resumed = 0;
    for step in 0..300 {
        let (mut bench, mut host) = (Bench::new(LINES[0]), Host::new(1, Problem::Escape, &*text));
        bench.resets.push_back(MILLISECOND / 4 * step);
        bench.run(&mut host);
        bench.assert_served(&host);
        assert!(host.lines[50].contains("line 104:"));
        resumed += usize::from(host.connections.len() == 2);
    }
    assert!(resumed > 150);
}

#[test]
fn a_board_that_never_gets_through_a_case_is_given_up() {
    let mut bench = Bench::new(LINES[0]);
    bench.resets = (1..100).map(|count| MILLISECOND * 500 * count).collect();
    let mut host = Host::new(1, Problem::Meteor, crate::inputs::shower(2000));
    bench.run(&mut host);
    assert_eq!((host.error, host.connections.len()), (Some(LinkError::Reset), 9));
}
