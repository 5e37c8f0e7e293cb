//! Printed routes, replayed by the checkers.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::Value;
use sidestep_core::minefield::{Point, Verdict};
use sidestep_core::{Answer, Cell, Problem};
use sidestep_tests::model::{Escape, Meteor, Minefield, Model, parse, render};
use sidestep_tests::{file, route, run, samples};

use crate::{cases, command, output};

/// The size that `size --route` gives for `input`, once `solve` has refused a byte less.
fn least_memory(problem: Problem, input: &str) -> String {
    let size = output(command("size", problem).args(["-", "--route", "--json"]), input);
    let bytes = size.parse::<Value>().unwrap()["workspace"].as_u64().unwrap();
    let mut solve = command("solve", problem);
    solve.args(["--route", "--memory", &(bytes - 1).to_string()]).stdin(file(input).into_file());
    let (code, _, message) = run(&mut solve);
    let reason = format!("does not fit: needs a workspace of {bytes} bytes");
    assert!(code == 3 && message.contains(&reason), "{message}\n{input}");
    bytes.to_string()
}

/// Checks each answer, and that `replay` gets it from the route, in the least memory and with no
/// limit. Both outcomes must be common.
fn check<M: Model>(random: Vec<M>, lost: Answer, replay: impl Fn(&M, &[[Value; 2]]) -> Answer) {
    let cases = [parse(&samples::input(M::PROBLEM)), random].concat();
    let mut wins = 0;
    let batches = cases.chunks(if M::PROBLEM == Problem::Meteor { 1 } else { 20 });
    for (batch, is_tight) in batches.flat_map(|batch| [(batch, false), (batch, true)]) {
        let (input, mut solve) = (render(batch), command("solve", M::PROBLEM));
        if is_tight {
            solve.args(["--memory", &least_memory(M::PROBLEM, &input)]);
        }
        let lines = output(solve.args(["--route", "--json"]), &input);
        assert_eq!(lines.lines().count(), batch.len());
        for (case, line) in batch.iter().zip(lines.lines()) {
            let (line, expected) = (line.parse::<Value>().unwrap(), case.expected());
            assert_eq!(line["answer"], expected.to_string(), "{case}");
            let route: Option<Vec<[Value; 2]>> =
                serde_json::from_value(line.get("route").unwrap().clone()).unwrap();
            assert_eq!(route.is_none(), expected == lost, "{case}");
            if let Some(route) = route {
                assert_eq!(replay(case, &route), expected, "{case}");
                wins += usize::from(is_tight);
            }
        }
    }
    assert!(wins.min(cases.len() - wins) > cases.len() / 10, "{wins} of {} won", cases.len());
}

fn cells(route: &[[Value; 2]]) -> Vec<Cell> {
    let whole = |value: &Value| value.to_string().parse().unwrap();
    route.iter().map(|[x, y]| Cell::new(whole(x), whole(y))).collect()
}

/// Reads the digits, so that a value such as 1.2900000000000003 fails.
fn centimetres(metres: &Value) -> u32 {
    let text = metres.to_string();
    let (whole, decimals) = text.split_once('.').unwrap();
    assert!(decimals.len() <= 2, "{text}");
    format!("{whole}{decimals:0<2}").parse().unwrap()
}

#[test]
fn minefield_routes_are_walks_within_the_limit() {
    let random = [cases::minefields(300), vec![cases::long_minefield()]].concat();
    check(random, Answer::Minefield(Verdict::Boom), |case: &Minefield, route| {
        let point = |[x, y]: &[Value; 2]| Point::from_centimetres(centimetres(x), centimetres(y));
        let length = route::minefield(case, &route.iter().map(point).collect::<Vec<_>>()).unwrap();
        Answer::Minefield(if length.is_within(case.limit) { Verdict::Lucky } else { Verdict::Boom })
    });
}

#[test]
fn meteor_routes_end_safe_at_the_answer() {
    let random = [cases::meteors(80), vec![cases::wide_meteor()]].concat();
    check(random, Answer::Meteor(None), |case: &Meteor, route| {
        Answer::Meteor(Some(route::meteor(case, &cells(route)).unwrap()))
    });
}

#[test]
fn escape_routes_end_on_the_goal_at_the_answer() {
    let random = [cases::escapes(300), vec![cases::winding_escape()]].concat();
    check(random, Answer::Escape(None), |case: &Escape, route| {
        Answer::Escape(Some(route::escape(case, &cells(route)).unwrap()))
    });
}

#[test]
fn a_plain_route_follows_the_judges_line() {
    let input = "2 1 1 1.29 0.5 2.26\n2 1 1 1.29 0.5 2.25\n*";
    assert_eq!(
        output(command("solve", Problem::Minefield).arg("--route"), input),
        "I am lucky!\n  route: (0.00, 0.00) -> (1.29, 0.50) -> (2.00, 1.00)\nBoom!\n  route: none\n"
    );
}

#[test]
fn json_has_a_route_only_on_request_and_the_same_workspace() {
    let json = |flags: &[&str]| {
        let mut solve = command("solve", Problem::Meteor);
        output(solve.args(["--json", "--stats"]).args(flags), "1 0 0 5").parse::<Value>().unwrap()
    };
    let mut routed = json(&["--route"]);
    assert!(routed.as_object_mut().unwrap().remove("route").is_some());
    let mut plain = json(&[]);
    assert!(routed["steps"].take().as_u64().unwrap() > plain["steps"].take().as_u64().unwrap());
    assert_eq!(routed, plain);
}

#[test]
fn a_route_is_printed_before_the_input_ends() {
    let mut solve = command("solve", Problem::Escape);
    let solve = solve.args(["--route", "--json"]).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut child = solve.spawn().unwrap();
    child.stdin.as_mut().unwrap().write_all(b"0 1 0 5\n").unwrap();
    let line = BufReader::new(child.stdout.as_mut().unwrap()).lines().next().unwrap().unwrap();
    assert_eq!(line, r#"{"case":1,"answer":"1","route":[[0,0],[0,1]]}"#);
    assert!(child.wait().unwrap().success());
}
