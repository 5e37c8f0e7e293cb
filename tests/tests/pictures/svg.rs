//! Pictures as SVG.

use std::fs;
use std::path::Path;

use sidestep_core::Problem;
use sidestep_tests::model::{Model, render};
use sidestep_tests::{run, samples, success};

use crate::{cases, command, output};

fn draw(problem: Problem, input: &str) -> String {
    output(command("show", problem).args(["-o", "-"]), input)
}

/// Checks what holds for every picture, and gives its size.
fn check<M: Model>(case: M) -> usize {
    let answer = case.expected();
    let input = render(&[case]);
    let svg = draw(M::PROBLEM, &input);
    assert!(svg.starts_with("<svg ") && svg.ends_with("</svg>\n"), "{input}");
    assert!(svg.contains(&format!(": {answer}</title>")), "{input}");
    assert_eq!(svg.contains("<animate "), M::PROBLEM != Problem::Minefield, "{input}");
    for banned in ["<script", "href", "url(", "NaN", "inf\"", "inf "] {
        assert!(!svg.contains(banned), "{banned} for {input}");
    }
    svg.lines().filter(|line| line.starts_with("<animate ")).for_each(check_animation);
    svg.len()
}

/// A browser ignores an animation unless its times rise from 0 to 1, with a value for each.
pub(crate) fn check_animation(element: &str) {
    let list = |name| {
        let (_, rest) = element.split_once(&format!(" {name}=\"")).unwrap();
        rest.split_once('"').unwrap().0.split(';')
    };
    let times: Vec<f64> = list("keyTimes").map(|time| time.parse().unwrap()).collect();
    assert!(times.is_sorted() && times[0] == 0.0 && times.last() == Some(&1.0), "{element}");
    assert_eq!(times.len(), list("values").count(), "{element}");
}

#[test]
fn small_cases_make_small_sound_pictures() {
    let minefields = cases::minefields(40).into_iter().map(check);
    let meteors = cases::meteors(40).into_iter().map(check);
    let escapes = cases::escapes(40).into_iter().map(check);
    assert!(minefields.chain(meteors).chain(escapes).all(|size| size < 100_000));
}

#[test]
fn full_size_pictures_are_under_5_mb() {
    let sizes = [
        check(cases::long_minefield()),
        check(cases::wide_meteor()),
        check(cases::winding_escape()),
    ];
    assert!(sizes.iter().all(|&size| size < 5_000_000), "{sizes:?}");
}

#[test]
fn a_long_thin_field_is_stretched_and_gets_a_close_up() {
    let svg = draw(Problem::Minefield, &render(&[cases::long_minefield()]));
    assert!(svg.contains("x (m), stretched") && svg.contains("the part shown below"));
}

#[test]
fn a_long_thin_grid_is_cut_into_labelled_strips() {
    let mut generate = command("gen", Problem::Meteor);
    let lane = output(generate.args(["--shape", "walk-past-300", "--seed", "1"]), "");
    for (problem, input, last) in [
        (Problem::Meteor, lane.as_str(), 299),
        (Problem::Escape, "100 0 0 100", 100),
        (Problem::Escape, "0 100 0 100", 100),
    ] {
        let svg = draw(problem, input);
        // The time on a cell of the route is the only text that is both bold and a number.
        let bold = svg.split("font-weight=\"bold\"").filter_map(|rest| rest.lines().nth(1));
        let times = bold.filter_map(|text| text.parse::<u32>().ok());
        assert!(times.take(last as usize + 1).eq(0..=last), "{input}");
        assert!(svg.len() < 1_000_000);
    }
}

#[test]
fn a_frozen_picture_has_that_seconds_bullets_and_no_animation() {
    let at = |problem, input: &str, time| {
        let svg = output(command("show", problem).args(["-o", "-", "--time", time]), input);
        assert!(!svg.contains("<animate") && svg.contains(&format!("At time {time}")));
        svg
    };
    // Cells are 64 pixels wide, and the bullets are on (0, 8) and (0, 5).
    assert!(at(Problem::Escape, "0 9 1 9 W 3 1 0 9", "4").contains("\"M352 32h0M544 32h0\""));
    let ashes = |time| at(Problem::Meteor, "1 0 0 3", time).matches("#9aa1a9").count();
    assert_eq!(ashes("3"), ashes("2") + 1);
}

#[cfg(unix)]
#[test]
fn a_file_name_stays_text() {
    let (folder, name) = (tempfile::tempdir().unwrap(), "<script>&\x1b\u{ffff}.in");
    fs::write(folder.path().join(name), samples::input(Problem::Meteor)).unwrap();
    let svg =
        output(command("show", Problem::Meteor).current_dir(&folder).args([name, "-o", "-"]), "");
    assert!(svg.contains("\n&lt;script&gt;&amp;\\u{1b}\u{fffd}.in, case 1\n"), "{svg}");
}

#[test]
fn the_picture_in_the_docs_is_current() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../docs");
    let folder = tempfile::tempdir().unwrap();
    let fresh = folder.path().join("escape.svg");
    let mut show = command("show", Problem::Escape);
    assert_eq!(run(show.current_dir(&docs).args(["escape.in", "-o"]).arg(&fresh)), success(""));
    assert!(
        fs::read(fresh).unwrap() == fs::read(docs.join("escape.svg")).unwrap(),
        "in docs/, run `sidestep show escape escape.in -o escape.svg`"
    );
}
