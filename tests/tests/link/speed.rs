//! Changes of speed.

use sidestep_core::{Problem, Steps};

use crate::inputs::{QUICK, long_siege, shower};
use crate::sim::{Bench, Host, LINES, MILLISECOND, SECOND, Terminal, User};

const START: u32 = 115_200;

fn host() -> Host {
    Host::new(1, Problem::Meteor, sidestep_tests::shapes::generate(Problem::Meteor, "flood"))
        .upgraded()
}

/// The speeds that a host was set to, on its way to the right answer.
#[track_caller]
fn speeds(mut host: Host, arrange: impl FnOnce(&mut Bench, &mut Host)) -> Vec<u32> {
    let mut bench = Bench::new(LINES[1]);
    arrange(&mut bench, &mut host);
    bench.run(&mut host);
    bench.assert_served(&host);
    host.speeds
}

#[test]
fn the_speed_rises_to_what_both_ends_allow_and_is_put_back() {
    let at_most = |baud| speeds(host(), |_, host| host.options.as_mut().unwrap().max_baud = baud);
    assert_eq!(at_most(u32::MAX), [921_600, START]);
    assert_eq!(at_most(250_000), [250_000, START]);
    assert_eq!(at_most(START), [0; 0]);
    assert_eq!(speeds(host(), |bench, _| bench.has_clock = false), [0; 0]);
}

#[test]
fn an_adapter_or_a_line_that_cannot_hold_a_speed_steps_down() {
    let every_step = [921_600, START, 460_800, START, 230_400, START];
    for ceiling in [START, 230_400] {
        assert_eq!(speeds(host(), |_, host| host.ceiling = Some(ceiling)), every_step);
    }
    // From no frame at all getting through, to only short ones, to half of the long ones.
    for fault_every in [1, 40, 200] {
        let noisy =
            |bench: &mut Bench, _: &mut Host| bench.to_board.limit = Some((460_800, fault_every));
        assert_eq!(speeds(host(), noisy), every_step[..4], "a fault in {fault_every}");
    }
}

#[test]
fn the_speed_reached_is_the_one_that_held_even_with_no_case_to_send() {
    for ceiling in [921_600, 230_400, START] {
        let mut host = Host::new(1, Problem::Escape, "").upgraded();
        host.ceiling = Some(ceiling);
        assert_eq!(host.baud_reached(), None);
        Bench::new(LINES[1]).run(&mut host);
        assert_eq!(host.baud_reached(), Some(ceiling));
    }
}

#[test]
fn either_async_loop_changes_speed_and_falls_back_by_its_clock() {
    for has_whole_uart in [false, true] {
        let as_task = |bench: &mut Bench| {
            (bench.budget, bench.has_whole_uart) = (Some(Steps(2048)), has_whole_uart);
        };
        let host = || Host::new(1, Problem::Meteor, shower(1000)).upgraded();
        assert_eq!(speeds(host(), |bench, _| as_task(bench)), [921_600, START]);
        // The board hears nothing at the first speed, so only its clock can bring it back.
        let slow_adapter = |bench: &mut Bench, host: &mut Host| {
            as_task(bench);
            host.ceiling = Some(460_800);
        };
        assert_eq!(speeds(host(), slow_adapter), [921_600, START, 460_800, START]);

        // A killed host sends nothing more that could wake the task.
        let (mut bench, mut killed) = (Bench::new(LINES[1]), host());
        as_task(&mut bench);
        killed.killed_at = Some(MILLISECOND * 50);
        let (mut idle, mut terminal) =
            (Terminal::default(), Terminal::new(format!("escape\r{QUICK}")));
        bench.run_in_turn([
            User::Host(&mut killed),
            User::Terminal(&mut idle),
            User::Terminal(&mut terminal),
        ]);
        assert_eq!((killed.speeds, terminal.shown), (vec![921_600], b"4\r\n".into()));
    }
}

#[test]
fn a_reset_a_paused_host_or_light_noise_costs_no_step() {
    let again = [921_600, START, 921_600, START];
    assert_eq!(speeds(host(), |bench, _| bench.resets.push_back(SECOND / 5)), again);
    assert_eq!(speeds(host(), |_, host| host.pauses.push(SECOND / 5..SECOND * 30)), again);
    assert_eq!(speeds(host(), |bench, _| bench.to_board.fault_every = 3000), again[..2]);
}

#[test]
fn a_raised_speed_outlasts_a_long_solve_and_slow_typing() {
    let siege = Host::new(1, Problem::Escape, long_siege() + &QUICK.repeat(500)).upgraded();
    assert_eq!(speeds(siege, |bench, _| bench.tick_time = MILLISECOND * 25), [921_600, START]);
    let typed = Host::new(1, Problem::Escape, QUICK.repeat(3)).upgraded();
    assert_eq!(speeds(typed, |_, host| host.pace = Some((4, SECOND * 10))), [921_600, START]);
}

#[test]
fn a_reset_at_any_moment_of_a_change_is_survived() {
    for moment in 0..200 {
        let host = Host::new(1, Problem::Meteor, shower(1000)).upgraded();
        speeds(host, |bench, _| bench.resets.push_back(MILLISECOND / 2 * moment));
    }
}

#[test]
fn after_a_killed_host_the_next_or_a_terminal_finds_the_board_in_about_a_second() {
    let solving = || Host::new(1, Problem::Escape, long_siege()).upgraded();
    for (killed, time) in [(host as fn() -> Host, 30), (host, 200), (solving, 500)] {
        let killed = || {
            let mut host = killed();
            host.killed_at = Some(MILLISECOND * time);
            host
        };
        let bench = || {
            let mut bench = Bench::new(LINES[1]);
            bench.tick_time = MILLISECOND * 5;
            bench
        };

        let (mut line, mut next) = (bench(), Host::new(2, Problem::Escape, QUICK));
        line.run_in_turn([User::Host(&mut killed()), User::Host(&mut next)]);
        line.assert_served(&next);
        assert!((SECOND * 9 / 10..SECOND * 3 / 2).contains(&next.elapsed), "{:?}", next.elapsed);

        // The first terminal only watches for its two seconds.
        let (mut idle, mut terminal) =
            (Terminal::default(), Terminal::new(format!("escape\r{QUICK}")));
        let mut killed = killed();
        let users =
            [User::Host(&mut killed), User::Terminal(&mut idle), User::Terminal(&mut terminal)];
        bench().run_in_turn(users);
        assert_eq!(terminal.shown, b"4\r\n");
    }
}

#[test]
fn a_host_that_has_finished_leaves_the_board_at_its_starting_speed() {
    let mut next = Host::new(2, Problem::Escape, QUICK);
    Bench::new(LINES[1]).run_in_turn([User::Host(&mut host()), User::Host(&mut next)]);
    assert!(next.lines[0] == "4" && next.elapsed < SECOND / 10);
}
