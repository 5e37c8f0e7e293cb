//! `--memory`, `--json`, `--stats` and `sidestep size`.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use proptest::strategy::Strategy;
use serde_json::{Value, json};
use sidestep_core::{self as library, Bytes, Cell, Problem, Seconds};
use sidestep_tests::model::{Escape, Model, parse, render};
use sidestep_tests::{Run, file, run, samples, sidestep, success};

use crate::cases::staircase::{PRECISE, repeating};
use crate::cases::{escape, meteor, minefield};
use crate::harness::{AMPLE, check, survives};

fn solve_in(problem: Problem, path: &Path, memory: &str) -> Run {
    run(sidestep().args(["solve", problem.name(), "--memory", memory]).arg(path))
}

fn assert_size_is_least<M: Model>(case: &M) {
    let input = file(render(std::slice::from_ref(case)));
    let (_, out, _) = run(sidestep().args(["size", M::PROBLEM.name()]).arg(input.path()));
    let size: u64 = out.split(' ').next().unwrap().parse().unwrap();
    assert_eq!(
        solve_in(M::PROBLEM, input.path(), &size.to_string()),
        success(format!("{}\n", case.expected()))
    );
    let (code, out, error) = solve_in(M::PROBLEM, input.path(), &(size - 1).to_string());
    assert!((code, out.as_str()) == (3, "") && error.contains(&format!("{size} bytes")), "{error}");
}

fn sizes_are_least<M: Model>(strategy: impl Strategy<Value = M>) {
    check(32, strategy, |case| {
        assert_size_is_least(&case);
        survives(case.expected())
    });
}

#[test]
fn the_printed_size_solves_the_case_and_one_byte_less_refuses_it() {
    sizes_are_least(minefield::tight(minefield::small()));
    sizes_are_least(meteor::small());
    sizes_are_least(escape::small());
    assert_size_is_least(&repeating(PRECISE[0].1));
}

#[test]
fn size_names_the_first_case_that_sets_it() {
    let (small, large) = (file("2 2 0 4\n"), file("2 2 0 4\n9 2 0 11\n9 3 0 12\n"));
    let (_, out, _) =
        run(sidestep().args(["size", "escape", "--json"]).args([small.path(), large.path()]));
    let most = library::escape::most_steps(Cell::new(9, 3), 0, Seconds(12));
    let expected = json!({ "workspace": 640, "file": large.path(), "case": 2, "most_steps": most });
    assert_eq!(serde_json::from_str::<Value>(&out).unwrap(), expected);
    let gate =
        |memory| run(sidestep().args(["size", "escape", "--memory", memory]).arg(large.path())).0;
    assert_eq!((gate("640"), gate("639")), (0, 3));
}

#[test]
fn with_no_file_size_gives_the_bounds() {
    let size = |args: &[&str]| run(sidestep().arg("size").args(args));
    let lines = |first, most| success(format!("{first}\nat most {most} steps for an answer\n"));
    let most = library::escape::most_steps(Cell::new(100, 100), 100, Seconds(1_000));
    assert_eq!(size(&["escape"]), lines("8064 bytes (7.9 KiB): m and k up to 100", most));
    assert_eq!(
        size(&["meteor", "--memory", "9KiB"]),
        lines("9216 bytes (9.0 KiB): coordinates up to 78", library::meteor::most_steps(78))
    );
    assert_eq!(size(&["minefield", "--memory", "0"]), success("0 bytes (0 B): nothing fits\n"));
}

#[test]
fn with_routes_the_bounds_need_the_routes_workspace() {
    for (problem, bound) in Problem::ALL.into_iter().zip([10_000, 300, 100]) {
        let size = |args: &[&str]| {
            let (_, out, _) =
                run(sidestep().args(["size", problem.name(), "--route", "--json"]).args(args));
            out.parse::<Value>().unwrap()
        };
        let full = problem.workspace_with_route().0;
        assert_eq!([&size(&[])["workspace"], &size(&[])["limit"]], [&json!(full), &json!(bound)]);
        let limit = size(&["--memory", &(full - 1).to_string()])["limit"].as_u64().unwrap();
        assert!((bound * 9 / 10..bound).contains(&limit), "{problem}: {limit}");
    }
}

#[test]
fn size_gives_the_verdicts_bound_and_the_routes_for_the_statement() {
    use library::{escape, meteor, minefield};
    let (corner, energy) = (Cell::new(100, 100), Seconds(1_000));
    let in_buffer = |buffer| {
        [
            escape::most_steps(corner, 100, energy),
            escape::most_route_steps(corner, 100, energy, buffer),
        ]
    };
    for (line, [verdict, route]) in [
        ("minefield", [minefield::most_steps(10_000), minefield::most_route_steps(10_000)]),
        ("meteor", [meteor::most_steps(300), meteor::most_route_steps(300)]),
        ("escape", in_buffer(escape::WORKSPACE_WITH_ROUTE)),
        ("escape --memory 32KiB", in_buffer(Bytes(32 * 1024))),
    ] {
        let size = |flags: &[&str]| run(sidestep().arg("size").args(line.split(' ')).args(flags)).1;
        let fields: Value = size(&["--route", "--json"]).parse().unwrap();
        assert_eq!([&fields["most_steps"], &fields["most_route_steps"]], [verdict, route]);
        let last = format!("at most {verdict} steps for an answer, and {route} with its route\n");
        assert!(size(&["--route"]).ends_with(&last), "{line}");
    }
    let (_, out, _) = run(sidestep().args(["size", "meteor", "--memory", "0", "--json"]));
    let nothing_fits = json!({ "workspace": 0, "limit": null, "most_steps": null });
    assert_eq!(out.parse::<Value>().unwrap(), nothing_fits);
}

/// The case with the greatest bound is neither the last nor the one that sets the workspace.
#[test]
fn size_gives_the_greatest_bound_of_the_cases() {
    use library::escape::{most_route_steps, most_steps, workspace_with_route};
    let files = [file("2 2 0 4\n20 20 0 900\n"), file("21 2 0 23\n")];
    let (corner, energy) = (Cell::new(20, 20), Seconds(900));
    for (flags, buffer) in
        [(&[][..], workspace_with_route(20, 0)), (&["--memory", "32KiB"], Bytes(32 * 1024))]
    {
        let mut size = sidestep();
        size.args(["size", "escape", "--route", "--json"])
            .args(flags)
            .args(files.iter().map(|f| f.path()));
        let fields: Value = run(&mut size).1.parse().unwrap();
        assert_eq!(fields["most_steps"], most_steps(corner, 0, energy));
        assert_eq!(fields["most_route_steps"], most_route_steps(corner, 0, energy, buffer));
    }
}

#[test]
fn a_size_that_is_malformed_or_cannot_be_allocated_is_bad_usage() {
    for (memory, cause) in [("8 furlongs", "such as 12000"), ("4000PiB", "cannot allocate")] {
        let (code, _, error) = solve_in(Problem::Escape, &samples::path(Problem::Escape), memory);
        assert!(code == 2 && error.contains(cause), "{error}");
    }
}

#[test]
fn json_has_a_line_for_each_case_and_plain_stats_go_to_standard_error() {
    let solve = |flags: &[&str]| {
        run(sidestep().args(["solve", "escape"]).arg(samples::path(Problem::Escape)).args(flags))
    };
    let cases = parse::<Escape>(&samples::input(Problem::Escape));
    let steps = [0, 1].map(|index| crate::harness::solve(&cases[index], AMPLE).unwrap().steps);
    let lines = |[first, second]: [String; 2]| {
        format!(
            "{{\"case\":1,\"answer\":\"9\"{first}}}\n{{\"case\":2,\"answer\":\"Bad luck!\"{second}}}\n"
        )
    };
    assert_eq!(solve(&["--json"]), success(lines(Default::default())));
    let fields = steps.map(|steps| format!(",\"workspace\":368,\"steps\":{steps}"));
    assert_eq!(solve(&["--json", "--stats"]), success(lines(fields)));
    let line = |(case, steps)| format!("case {case}: workspace 368 bytes, {steps} steps\n");
    let stats = (1..).zip(steps).map(line).collect();
    assert_eq!(solve(&["--stats"]), (0, samples::answers(Problem::Escape), stats));
}

#[cfg(target_os = "linux")]
#[test]
fn memory_does_not_grow_with_the_number_of_cases() {
    let case =
        minefield::field(100, 100, (0..10_000).map(|i| (i % 100 * 100, i / 100 * 100))).to_string();
    let mut host = sidestep()
        .args(["solve", "minefield"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (host.stdin.take().unwrap(), BufReader::new(host.stdout.take().unwrap()).lines());
    let mut peak_kib_after = |cases| {
        for _ in 0..cases {
            input.write_all(case.as_bytes()).unwrap();
            answers.next().unwrap().unwrap();
        }
        let status = std::fs::read_to_string(format!("/proc/{}/status", host.id())).unwrap();
        let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.strip_suffix("kB"));
        peak.unwrap().trim().parse::<u64>().unwrap()
    };
    let (early, late) = (peak_kib_after(10), peak_kib_after(90));
    assert!(late <= early + 256, "{early} KiB grew to {late} KiB");
    drop(input);
    assert!(host.wait().unwrap().success());
}
