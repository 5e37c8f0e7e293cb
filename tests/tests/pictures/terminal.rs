//! Pictures in a terminal.

use sidestep_core::Problem;
use sidestep_tests::model::{Model, render};
use sidestep_tests::samples;

use crate::{cases, command, output};

fn show(problem: Problem, input: &str, case: u32) -> String {
    output(command("show", problem).args(["--case", &case.to_string()]), input)
}

#[test]
fn the_samples_are_drawn_as_pinned() {
    for (problem, case, expected) in [
        (Problem::Minefield, 1, include_str!("expected/minefield-1.txt")),
        (Problem::Minefield, 2, include_str!("expected/minefield-2.txt")),
        (Problem::Meteor, 1, include_str!("expected/meteor-1.txt")),
        (Problem::Escape, 1, include_str!("expected/escape-1.txt")),
        (Problem::Escape, 2, include_str!("expected/escape-2.txt")),
    ] {
        assert_eq!(show(problem, &samples::input(problem), case), expected);
    }
}

#[test]
fn a_lost_case_says_how_far_one_gets() {
    for (problem, input, story) in [
        (Problem::Minefield, "4 1 2 1 1 3 1 9", "The nearest one can get is (1.00, 1.00)."),
        (Problem::Meteor, "1 0 0 0", "The start is destroyed at time 0."),
        (Problem::Meteor, "1 0 0 1", "She cannot leave the start"),
        (Problem::Meteor, "3 0 2 0 2 1 0 0 0 9", "The farthest is (1, 0), at time 1."),
        (Problem::Escape, "0 5 1 9 E 1 1 0 3", "gets to (0, 5) is (0, 2), at time 2."),
    ] {
        let picture = show(problem, input, 1);
        assert!(picture.contains(story), "{picture}");
    }
}

#[test]
fn a_walk_is_given_its_real_gap_to_the_limit() {
    // The gaps were worked out in decimals of 50 digits.
    for (input, story) in [
        ("2 2 2 1 1 1.01 1.01 2.82", "2.828 m, over d = 2.82 m by 0.00843 m."),
        ("2 2 2 1 1 1.01 1.01 3", "2.828 m, within d = 3.00 m by 0.172 m."),
        ("2 1 1 1.28 0.5 2.25", "over d = 2.25 m by 7.75e-4 m."),
        ("3 4 4 0.6 0.8 1.2 1.6 1.8 2.4 2.4 3.2 5", "exactly d = 5.00 m: a tie"),
        ("0 0 0 0", "a tie"),
        ("1 0 0 1.01", "within d = 1.01 m by 0.0100 m."),
    ] {
        let picture = show(Problem::Minefield, input, 1);
        assert!(picture.contains(story), "{picture}");
    }
}

#[test]
fn a_frozen_second_shows_just_that_second() {
    let at = |problem, input, time| output(command("show", problem).args(["--time", time]), input);
    for (problem, input, time, parts) in [
        // Shots at times 0 and 2 have flown 6 and 2 cells.
        (
            Problem::Escape,
            "1 7 1 9 W 2 2 1 7",
            "3",
            ["(1, 7) period 2, speed 2", " *  o  .  .  *  .  <"],
        ),
        (Problem::Meteor, "1 0 0 3", "3", ["ended on", " [#] "]),
        (
            Problem::Escape,
            "0 9 1 9 W 3 1 0 9",
            "2",
            ["he is on (0, 2)", "0  o  o  @  .  .  .  .  *  .  <"],
        ),
        (Problem::Meteor, "2 0 0 2 1 1 1", "0", ["she is on (0, 0)", "   0 @2  1  .  ."]),
    ] {
        let picture = at(problem, input, time);
        assert!(parts.iter().all(|part| picture.contains(part)), "{picture}");
    }
}

#[test]
fn a_long_low_field_is_wrapped_and_not_cropped() {
    let picture = show(Problem::Escape, "1 60 0 99", 1);
    let numbers = picture.lines().filter_map(|line| line.strip_prefix(" x\\y"));
    let numbers =
        numbers.flat_map(str::split_whitespace).map(|number| number.parse::<u32>().unwrap());
    assert!(numbers.eq(0..=60) && !picture.contains("cropped"), "{picture}");
}

#[test]
fn bullets_land_a_speed_apart_and_stop_at_a_castle() {
    let picture = show(Problem::Escape, "1 8 2 20 E 1 2 1 0 S 1 1 1 5", 1);
    assert!(picture.contains("\n   1  >  .  *  .  *  v  ."), "{picture}");
}

#[test]
fn distant_strikes_are_left_out_of_a_case_with_many() {
    let picture = show(Problem::Meteor, &format!("6 {}300 300 1", "0 0 5 ".repeat(5)), 1);
    assert!(picture.contains("Distant strikes not shown: 1.") && !picture.contains("cropped"));
}

#[test]
fn a_few_hazards_stay_in_view_however_far_apart() {
    let meteor = show(Problem::Meteor, "2 0 0 5 300 300 1", 1);
    assert!(
        meteor.contains("\n 300 ") && meteor.contains("~  rows or columns left out"),
        "{meteor}"
    );
    let escape = show(Problem::Escape, "100 100 1 200 S 1 100 0 100", 1);
    let first_row = escape.lines().find(|line| line.starts_with("   0 "));
    assert!(first_row.is_some_and(|row| row.ends_with('v')), "{escape}");
}

#[test]
fn a_large_case_fits_a_terminal_and_points_to_svg() {
    fn check<M: Model>(case: M) {
        let picture = show(M::PROBLEM, &render(&[case]), 1);
        assert!(picture.lines().count() <= 100 && picture.lines().all(|line| line.len() <= 80));
        assert!(picture.contains("-o FILE.svg"), "{picture}");
    }
    check(cases::long_minefield());
    check(cases::wide_meteor());
    check(cases::winding_escape());
}

#[test]
fn colour_is_only_an_addition() {
    let input = samples::input(Problem::Escape);
    let mut command = command("show", Problem::Escape);
    let piped = output(command.env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE"), &input);
    let coloured = output(command.env("CLICOLOR_FORCE", "1"), &input);
    assert_ne!(coloured, piped);
    let unstyled = coloured.split('\x1b').filter_map(|part| Some(part.split_once('m')?.1));
    assert_eq!(unstyled.collect::<String>(), piped);
}
