//! What the host waits for, and what it gives up on.

use std::time::Duration;

use fastrand::Rng;
use sidestep_core::Problem;
use sidestep_core::link::LinkError;

use crate::framing::frame;
use crate::inputs::{QUICK, long_siege, siege};
use crate::sim::{Bench, Host, LINES, MILLISECOND, SECOND};

fn ticks_in(case: &str) -> u32 {
    let mut bench = Bench::new(LINES[0]);
    bench.run(&mut Host::new(1, Problem::Escape, case));
    bench.ticks
}

#[test]
fn a_solve_of_a_minute_is_waited_for() {
    for (line, fault_every) in LINES.into_iter().zip([0, 1000, 1000, 0]) {
        let mut bench = Bench::new(line);
        bench.tick_time = SECOND * 60 / ticks_in(&long_siege());
        (bench.to_board.fault_every, bench.to_host.fault_every) = (fault_every, fault_every);
        let mut host = Host::new(1, Problem::Escape, long_siege() + &QUICK.repeat(1000));
        bench.run(&mut host);
        bench.assert_served(&host);
        assert!(host.elapsed > SECOND * 60);
    }
}

#[test]
fn a_frame_full_of_shorter_solves_is_waited_for() {
    let case = (200..1000).step_by(50).map(siege).find(|case| ticks_in(case) >= 16).unwrap();
    assert!(ticks_in(&case) < 32, "each is too short to look at the link");
    let mut bench = Bench::new(LINES[0]);
    bench.tick_time = MILLISECOND * 75;
    let mut host = Host::new(1, Problem::Escape, case.repeat(20));
    bench.run(&mut host);
    bench.assert_served(&host);
}

#[test]
fn the_queue_holds_a_window_while_the_board_solves() {
    for line in LINES {
        let mut bench = Bench::new(line);
        bench.tick_time = MILLISECOND * 20;
        let mut host = Host::new(1, Problem::Escape, (siege(999) + &QUICK.repeat(100)).repeat(10));
        bench.run(&mut host);
        bench.assert_served(&host);
        assert_eq!(bench.overruns, 0);
    }
}

#[test]
fn input_may_pause_for_longer_than_the_time_out() {
    for piece in [QUICK.len(), 5] {
        let mut bench = Bench::new(LINES[1]);
        let mut host = Host::new(1, Problem::Escape, QUICK.repeat(3));
        host.pace = Some((piece, SECOND * 20));
        bench.run(&mut host);
        bench.assert_served(&host);
        assert!(host.elapsed > SECOND * 60);
    }
}

#[test]
fn an_answer_does_not_wait_for_more_input() {
    let mut host = Host::new(1, Problem::Escape, QUICK.repeat(2));
    (host.pace, host.killed_at) = (Some((QUICK.len(), SECOND * 20)), Some(SECOND / 10));
    Bench::new(LINES[1]).run(&mut host);
    assert_eq!(host.lines, ["4"]);
}

/// The error from a device that gives `reply` each millisecond to what it has received.
fn error_from(mut reply: impl FnMut(Vec<u8>) -> Vec<u8>) -> LinkError<std::convert::Infallible> {
    let Bench { mut to_board, mut to_host, .. } = Bench::new(LINES[2]);
    let (mut host, mut now) = (Host::new(0x0101_0101, Problem::Escape, QUICK), Duration::ZERO);
    while host.step(now, &mut to_board, &mut to_host) {
        now += MILLISECOND;
        assert!(now < SECOND * 10, "the host is still waiting");
        to_host.send(now, &reply(std::iter::from_fn(|| to_board.take(now)?).collect()));
    }
    assert_eq!(host.lines, [""; 0]);
    host.error.unwrap()
}

/// A Status that holds the start of the output.
fn status(output: &[u8]) -> Vec<u8> {
    frame(&[&[1, 1, 1, 1, 4, 0, 0, 0, 0, output.len() as u8], output].concat())
}

#[test]
fn a_silent_echoing_or_babbling_device_is_no_board() {
    let mut rng = Rng::with_seed(1);
    assert_eq!(error_from(|_| Vec::new()), LinkError::NoAnswer);
    assert_eq!(error_from(|received| received), LinkError::NoAnswer);
    assert_eq!(error_from(|_| (0..92).map(|_| rng.u8(..)).collect()), LinkError::NoAnswer);
    assert_eq!(error_from(|_| b"$GPGGA,,,,,,0,00*66\r\n".to_vec()), LinkError::NoAnswer);
    assert_eq!(error_from(|_| frame(&[9, 9, 9, 9, 4, 0, 0, 2, 0, 0])), LinkError::NoAnswer);
}

#[test]
fn the_first_wait_holds_only_until_the_board_has_answered() {
    let welcome = status(&[0, 1, 9, 0, 0, 0, 0]);
    for (wait, answers_at, error, ends_at) in [
        (SECOND, Duration::MAX, LinkError::NoAnswer, 1),
        (SECOND * 30, Duration::MAX, LinkError::NoAnswer, 30),
        (Duration::MAX, SECOND * 20, LinkError::Stalled, 26),
        (SECOND, Duration::ZERO, LinkError::Stalled, 6),
    ] {
        let Bench { mut to_board, mut to_host, .. } = Bench::new(LINES[2]);
        let (mut host, mut now) = (Host::new(0x0101_0101, Problem::Escape, QUICK), Duration::ZERO);
        host.first_wait = Some(wait);
        while now < SECOND * 60 && host.step(now, &mut to_board, &mut to_host) {
            if now == answers_at {
                to_host.send(now, &welcome);
            }
            now += MILLISECOND;
        }
        assert_eq!((host.error, now.as_secs()), (Some(error), ends_at));
    }
}

#[test]
fn a_board_that_stops_or_only_repeats_itself_has_stalled() {
    let welcome = status(&[0, 1, 9, 0, 0, 0, 0]);
    let mut once = welcome.clone();
    assert_eq!(error_from(|_| std::mem::take(&mut once)), LinkError::Stalled);
    assert_eq!(error_from(|_| welcome.clone()), LinkError::Stalled);
}

#[test]
fn a_foreign_version_is_named_whatever_follows_it() {
    assert_eq!(error_from(|_| status(&[0, 2])), LinkError::Version(2));
    assert_eq!(error_from(|_| status(&[0, 0, 0xFF, 0xFF, 0xFF])), LinkError::Version(0));
}

#[test]
fn an_unknown_record_or_an_answer_to_unsent_text_is_an_error() {
    assert_eq!(error_from(|_| status(&[0, 1, 9, 0, 0, 0, 0, 5])), LinkError::Protocol);
    assert_eq!(error_from(|_| status(&[0, 1, 9, 0, 0, 0, 0, 2, 5, 7, 0])), LinkError::Protocol);
}

#[test]
fn a_bare_uart_survives_a_long_solve_in_both_versions() {
    for (receive_queue, is_upgraded) in (1..=8).flat_map(|bytes| [(bytes, false), (bytes, true)]) {
        let mut bench = Bench::new(LINES[1]);
        (bench.receive_queue, bench.tick_time) =
            (receive_queue, SECOND * 20 / ticks_in(&long_siege()));
        let host = Host::new(1, Problem::Escape, long_siege() + &QUICK.repeat(100));
        let mut host = if is_upgraded { host.upgraded() } else { host };
        bench.run(&mut host);
        bench.assert_served(&host);
        assert!((SECOND * 19..SECOND * 30).contains(&host.elapsed), "{:?}", host.elapsed);
    }
}
