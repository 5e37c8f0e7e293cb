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
        (Problem::Minefield, "2 2 2 1 1 1.01 1.01 2.82", "2.828 m, over d = 2.82 m by 0.008 m."),
        (Problem::Minefield, "2 1 1 1.28 0.5 2.25", "over d = 2.25 m by less than 1 mm."),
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
fn bullets_land_a_speed_apart_and_stop_at_a_castle() {
    let picture = show(Problem::Escape, "1 8 2 20 E 1 2 1 0 S 1 1 1 5", 1);
    assert!(picture.contains("\n   1  >  .  *  .  *  v  ."), "{picture}");
}

#[test]
fn distant_strikes_are_left_out() {
    let picture = show(Problem::Meteor, "2 0 0 5 300 300 1", 1);
    assert!(picture.contains("Distant strikes not shown: 1.") && !picture.contains("cropped"));
}

#[test]
fn a_large_case_fits_a_terminal_and_points_to_svg() {
    fn check<M: Model>(case: M) {
        let picture = show(M::PROBLEM, &render(&[case]), 1);
        assert!(picture.lines().count() <= 50 && picture.lines().all(|line| line.len() <= 80));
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
