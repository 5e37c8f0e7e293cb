//! `--from`, `--to` and `--at`, as a user gives them.

use std::process::Command;

use sidestep_core::Problem;
use sidestep_tests::{Run, file, run, shapes, sidestep, success};

/// `line` holds the arguments, with spaces between them.
fn command(line: &str, input: &str) -> Command {
    let mut command = sidestep();
    command.args(line.split_whitespace()).stdin(file(input).into_file());
    command
}

fn given(line: &str, input: &str) -> Run {
    run(&mut command(line, input))
}

#[test]
fn every_case_takes_the_trip_and_the_rest_is_the_statements() {
    let (fields, strike) = ("4 4 0 10\n6 5 0 12\n", "1\n5 5 40\n");
    let mines = "3 3 1 2 2 2.83\n2 2 0 1.42\n";
    for (line, input, output) in [
        ("escape --from 3,1", fields, "4\n7\n"),
        ("escape --to 3,1", fields, "4\n4\n"),
        ("escape --at 2", fields, "10\nBad luck!\n"),
        ("escape --from 4,4 --to 1,0 --at 5", fields, "Bad luck!\n12\n"),
        ("escape --from 2,2 --to 2,2 --at 11", fields, "Bad luck!\n11\n"),
        ("meteor --at 7", strike, "7\n"),
        ("meteor --from 5,5", strike, "2\n"),
        ("meteor --from 5,5 --at 37", strike, "39\n"),
        ("meteor --from 5,5 --at 40", strike, "-1\n"),
        ("meteor --from 302,302 --at 1000", strike, "1000\n"),
        ("minefield --from 1,1", mines, "I am lucky!\nI am lucky!\n"),
        ("minefield --from 1,0.99", mines, "Boom!\nBoom!\n"),
        ("minefield --to 0,1.5", mines, "I am lucky!\nBoom!\n"),
    ] {
        assert_eq!(given(&format!("solve {line}"), input), success(output), "{line}");
    }
}

#[test]
fn numbers_are_spelled_as_in_the_input() {
    let route = success("I am lucky!\n  route: (1.50, 0.00) -> (2.00, 1.00)\n");
    for start in ["1.5,0", "1.500,-0.00", "+1.50,.0", "001.5, +0"] {
        let mut solve = command("solve minefield --route --from", "2 1 0 9");
        assert_eq!(run(solve.arg(start)), route, "{start}");
    }
    assert_eq!(given("solve escape --from +1,01 --at +02", "2 2 0 9"), success("4\n"));
}

#[test]
fn a_bad_flag_is_refused_with_its_reason_before_the_input_is_opened() {
    for (line, reason) in [
        ("minefield --at 0", "--at 0: minefield has no clock"),
        ("meteor --to 1,1", "--to 1,1: meteor takes no goal"),
        ("minefield --from 1.505,1", "x has too many decimals; expected X,Y in metres"),
        ("minefield --from -1,1", "--from -1,1: x is negative"),
        ("minefield --to 1,-0.01", "y is negative"),
        ("minefield --to 1e0,*", "x is not a number"),
        ("minefield --to 1,5,2,5", "--to 1,5,2,5: expected X,Y"),
        ("escape --from 1", "expected X,Y in whole cells"),
        ("escape --from 1,", "y is not a number"),
        ("escape --to 1.0,1", "x is not a whole number"),
        ("escape --at -1", "the time is negative"),
        ("escape --at 1001", "too late; expected a whole number from 0 to 1000"),
        ("meteor --at 99999999999", "too late"),
        ("meteor --at soon", "the time is not a number"),
    ] {
        for name in ["solve", "show"] {
            let (code, output, message) = given(&format!("{name} {line} missing.in"), "");
            assert!(code == 2 && output.is_empty() && message.contains(reason), "{message}");
        }
    }
    let (code, _, message) = run(command("solve escape --at", "2 2 0 9").arg("1 2"));
    assert!(code == 2 && message.contains("not a number"), "{message}");
}

#[test]
fn a_board_takes_no_trip_and_the_environments_port_gives_way() {
    for trip in ["--from 0,0", "--to 2,2", "--at 0"] {
        for board in ["--port", "--emulate"] {
            let (code, _, message) = given(&format!("solve escape {trip} {board} missing"), "");
            assert!(code == 2 && message.contains("its link carries no trip"), "{message}");
        }
        let mut solve = command(&format!("solve escape {trip}"), "2 2 0 9");
        assert_eq!(run(solve.env("SIDESTEP_PORT", "missing")), success("4\n"));
    }
}

#[test]
fn an_end_off_the_field_names_its_case_after_the_earlier_answers() {
    let slow = shapes::generate(Problem::Escape, "crossfire").repeat(3);
    for flags in ["", "-j 1", "-j 4", "--memory 116KiB", "--stats", "--route", "--json -j 2"] {
        let line = format!("solve escape --from 3,0 {flags}");
        let (_, answers, stats) = given(&line, &slow);
        assert!(answers.lines().count() >= 3, "{line}");
        let message = "error: standard input: case 4: --from 3,0 is off the field; \
                       expected x from 0 to 2 and y from 0 to 5\n";
        let input = format!("{slow}2 5 0 9\n{slow}");
        assert_eq!(given(&line, &input), (2, answers, stats + message), "{line}");
    }
}

#[test]
fn an_end_off_the_field_is_told_in_the_users_units() {
    let mines = "3 3 0 9\n5 2 0 9\n";
    let in_metres =
        "case 2: --to 1,2.01 is off the field; expected x from 0 to 5 m and y from 0 to 2 m";
    let past_302 = "case 1: --from 0,303 is off the field; expected x from 0 to 302 and";
    for (line, input, answers, reason) in [
        ("solve minefield --to 1,2.01", mines, "Boom!\n", in_metres),
        ("show minefield --to 1,2.01 --case 2", mines, "", in_metres),
        ("solve minefield --from 42949672.96,0", mines, "", "case 1: --from 42949672.96,0 is off"),
        ("solve meteor --from 0,303", "0", "", past_302),
        ("show meteor --from 0,303", "0", "", past_302),
        ("show escape --to 0,4294967296", "2 2 0 9", "", "case 1: --to 0,4294967296 is off"),
    ] {
        let (code, output, message) = given(line, input);
        assert!(code == 2 && output == answers && message.contains(reason), "{line}: {message}");
    }
}
