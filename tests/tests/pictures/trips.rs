//! Routes and pictures of trips.

use serde_json::{Value, json};
use sidestep_core::Problem::{self, Escape, Meteor, Minefield};
use sidestep_tests::model::{Model, render};
use sidestep_tests::samples;

use crate::svg::check_animation;
use crate::{cases, command, output};

/// `flags` has spaces between its arguments.
fn print(name: &str, problem: Problem, input: &str, flags: &str) -> String {
    output(command(name, problem).args(flags.split_whitespace()), input)
}

#[track_caller]
fn assert_shows(problem: Problem, input: &str, flags: &str, parts: &[&str]) {
    let picture = print("show", problem, input, flags);
    for part in parts {
        assert!(picture.contains(part), "no `{part}` in\n{picture}");
    }
}

/// Checks that both pictures have the answer that `solve` gives, and gives that with its route.
fn solve_and_show(problem: Problem, input: &str, trip: &str) -> Value {
    let solved: Value =
        print("solve", problem, input, &format!("{trip} --route --json")).parse().unwrap();
    let answer = solved["answer"].as_str().unwrap();
    assert_shows(problem, input, trip, &[&format!(": {answer}  (")]);
    let svg = print("show", problem, input, &format!("{trip} -o -"));
    assert!(
        svg.contains(&format!(": {answer}</title>")) && !svg.contains("NaN"),
        "{trip}\n{input}"
    );
    svg.lines().filter(|line| line.starts_with("<animate ")).for_each(check_animation);
    solved
}

/// From halfway along each route, the arrival is the same.
fn plan_again<M: Model>(cases: &[M], departure: usize, ends: impl Fn(&M) -> [String; 2]) {
    let mut wins = 0;
    for case in cases {
        let (input, [from, to]) = (case.to_string(), ends(case));
        let trip = format!("{from} {to} --at {departure}");
        let solved = solve_and_show(M::PROBLEM, &input, &trip);
        let Some(route) = solved["route"].as_array() else { continue };
        assert_eq!(solved["answer"], (departure + route.len() - 1).to_string());
        let (place, time) = (&route[route.len() / 2], departure + route.len() / 2);
        let again = format!("--from {},{} {to} --at {time}", place[0], place[1]);
        assert_eq!(solve_and_show(M::PROBLEM, &input, &again)["answer"], solved["answer"]);
        let frozen = format!("{trip} --time {time}");
        assert_shows(M::PROBLEM, &input, &frozen, &[&format!("At time {time}, "), "he is on ("]);
        wins += 1;
    }
    assert!(wins.min(cases.len() - wins) >= 2, "{wins} of {} won", cases.len());
}

#[test]
fn pictures_and_routes_agree_on_seeded_trips() {
    plan_again(&cases::meteors(16), 2, |_| ["--from 3,2".to_owned(), String::new()]);
    plan_again(&cases::escapes(16), 3, |case| {
        [format!("--from {},0", case.goal.x), format!("--to 0,{}", case.goal.y)]
    });
    for case in cases::minefields(12) {
        let trip = format!("--from {},0 --to 0,{}", case.width, case.height);
        solve_and_show(Minefield, &render(&[case]), &trip);
    }
}

#[test]
fn the_statements_trip_is_drawn_as_no_trip() {
    for (problem, trip) in
        [(Minefield, "--from 0,0"), (Meteor, "--from 0,0 --at 0"), (Escape, "--to 4,4 --at 0")]
    {
        let show = |flags: &str| print("show", problem, &samples::input(problem), flags);
        assert_eq!(show(trip), show(""));
        assert_eq!(show(&format!("{trip} -o -")), show("-o -"));
    }
}

#[test]
fn a_minefield_route_has_its_length_in_json() {
    let input = "2 1 1 1.29 0.5 2.26\n2 1 0 9\n3 0 1 1.5 0 3\n0 0 0 0\n";
    let lengths = |problem, input, flags| -> Vec<_> {
        let lines = print("solve", problem, input, flags);
        lines.lines().map(|line| line.parse::<Value>().unwrap().get("length").cloned()).collect()
    };
    // √1.9141 + √0.7541 = 2.251 899…
    let expected = [json!(2.2519), Value::Null, json!(3.0), json!(0.0)].map(Some);
    assert_eq!(lengths(Minefield, input, "--route --json"), expected);
    assert_eq!(lengths(Minefield, "2 1 0 9", "--route --json --from 1,0.5"), [Some(json!(1.118))]);
    assert_eq!(lengths(Minefield, "1 1 0 9", "--json"), [None]);
    assert_eq!(lengths(Escape, "1 1 0 9", "--route --json"), [None]);
}

#[test]
fn escape_follows_the_trip() {
    let lane = "0 5 1 9 W 3 1 0 5";
    for (flags, parts) in [
        (
            "--from 0,2 --to 0,0 --at 1",
            &["From (0, 2) at time 1 to (0, 0).", "(0, 0) at time 3,", "G*3  *2 S*1   *   *   <"][..],
        ),
        ("--from 0,2 --at 4 --time 1", &["he has yet to start", "  S  .  * G<"]),
        ("--from 0,2 --to 0,0 --at 1 --time 2", &["he is on (0, 1)", "  G  @ So  *"]),
        ("--from 0,2 --to 0,0 --at 3", &["A bullet is on the start at time 3.", " S* "]),
        ("--from 0,5 --at 9", &["Escape: 9", " SG<9"]),
        ("--from 0,5 --at 10", &["Bad luck!", "too late, since d = 9"]),
        ("--from 0,4 --to 0,0 --at 8", &["the nearest he gets to (0, 0) is (0, 3), at time 9."]),
    ] {
        assert_shows(Escape, lane, flags, parts);
    }
    assert_shows(
        Escape,
        "99 99 0 999",
        "--from 70,60 --to 9,9 --at 5 --time 0",
        &["around (70, 60)"],
    );
}

#[test]
fn meteor_follows_the_trip() {
    let strikes = "6 200 100 40 1 1 0 2 1 0 3 1 0 4 1 0 5 1 0";
    for (flags, parts) in [
        ("--from 200,100 --at 30", &["From (200, 100) at time 30.", "at time 32.", " S[40]"][..]),
        ("--from 200,100 --at 30 --time 30", &["she is on (200, 100)", " S@40"]),
        ("--from 200,100 --at 30 --time 29", &["she has yet to start"]),
        ("--from 200,100 --at 39", &["She cannot leave the start"]),
        ("--from 200,100 --at 45", &["The start is destroyed at time 40.", " S40"]),
        ("--from 302,302 --at 9", &["safe on (302, 302) at time 9.", "not shown: 6.", " y/x  296"]),
    ] {
        assert_shows(Meteor, strikes, flags, parts);
    }
}

#[test]
fn minefield_follows_the_trip() {
    let field = "3 1 1 2 1 9";
    for (flags, parts) in [
        (
            "--from 3,1 --to 1,1",
            &["From (3.00, 1.00) to (1.00, 1.00).", "2.000 m", "|        G.......@.......S|"][..],
        ),
        ("--from 3,1 --to 0,0", &["can get is (2.00, 1.00).", "X       S|", "0 |G "]),
        ("--from 1,0 --to 1,0", &["0.000 m", "0 |        B ", "both the start and the goal"]),
    ] {
        assert_shows(Minefield, field, flags, parts);
    }
    // The start is at the top right, and the goal 2 m to its left.
    let marks = ["cx=\"344\" cy=\"14\" fill=\"#", "cx=\"124\" cy=\"14\" fill=\"none\""];
    assert_shows(Minefield, field, "--from 3,1 --to 1,1 -o -", &marks);
}

#[test]
fn an_animation_plays_the_trips_own_seconds() {
    let svg = |flags| print("show", Escape, "1 5 1 999 E 3 1 1 0", flags);
    let late = svg("--from 0,3 --to 0,1 --at 901 -o -");
    for part in ["dur=\"4.2s\"", "\n901\n", "\n903\n", "From (0, 3) at time 901 to (0, 1)."] {
        assert!(late.contains(part), "no `{part}` in\n{late}");
    }
    // In the first frame, dots 64 pixels a cell stand 1 and 4 cells from the castle.
    let bullets = late.lines().find(|line| line.contains("stroke-dashoffset=")).unwrap();
    let number = |name| -> f64 {
        let (_, rest) = bullets.split_once(&format!(" {name}=\"")).unwrap();
        rest.split_once('"').unwrap().0.parse().unwrap()
    };
    let first = number("x1") + (-number("stroke-dashoffset")).rem_euclid(3.0 * 64.0);
    assert!(first == 1.5 * 64.0 && number("x2") > 5.5 * 64.0, "{bullets}");
}
