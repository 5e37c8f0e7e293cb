//! `sidestep gen`.

use std::collections::BTreeSet;
use std::io::Read;
use std::process::Stdio;

use sidestep_core::{Cell, Problem};
use sidestep_tests::model::{Escape, Minefield, parse};
use sidestep_tests::reference::minefield::shortest_walk;
use sidestep_tests::{file, run};

use crate::harness::{assert_valid, command, output};

/// Shapes that have one answer by design.
const ONE_ANSWER: [&str; 10] = [
    "minefield far-apart",
    "minefield cut-off",
    "minefield approach",
    "minefield converging",
    "meteor answer-1000",
    "escape siege",
    "escape crossfire",
    "escape stacked-fire",
    "meteor ragged-frontier",
    "meteor cross-frontier",
];

/// Shapes that came after the first release, whose bytes are pinned apart from the others'.
const ADDED: [&str; 23] = [
    "shorter-way-found-later",
    "equal-distances",
    "longest-shot",
    "stride-across-buckets",
    "varying-count",
    "large-limit",
    "answer-1000",
    "thin-field",
    "bullets-past-d",
    "largest-field",
    "ribbon-tie",
    "knot-tie",
    "line-tie",
    "two-crowds-tie",
    "parallel-tie",
    "forks-tie",
    "approach",
    "converging",
    "ragged-frontier",
    "cross-frontier",
    "stacked-fire",
    "winding-fire",
    "long-wait",
];

/// Each shape's name and default size.
fn shapes(problem: Problem) -> Vec<(String, u32)> {
    let shape = |line: &str| {
        let mut words = line.split_whitespace();
        Some((words.next()?.to_owned(), words.next()?.parse().ok()?))
    };
    output(&format!("gen {problem} --list")).lines().map(|line| shape(line).unwrap()).collect()
}

/// Inputs that hold `count` cases between them.
fn inputs(problem: Problem, shape: &str, size: u32, count: u32) -> Vec<String> {
    let generate = |rest| output(&format!("gen {problem} --shape {shape} --size {size} {rest}"));
    match problem {
        Problem::Meteor => (1..=count).map(|seed| generate(format!("--seed {seed}"))).collect(),
        _ => vec![generate(format!("--cases {count}"))],
    }
}

#[test]
fn every_shape_is_valid_at_any_size() {
    for (problem, least, most) in
        [(Problem::Minefield, 0, 10_000), (Problem::Meteor, 1, 50_000), (Problem::Escape, 0, 100)]
    {
        for (shape, default) in shapes(problem) {
            let sizes = [(least, 3), (2, 3), (7, 3), (33, 3), (default, 1), (most, 1)];
            let distinct = BTreeSet::from(sizes).into_iter();
            let all = distinct.flat_map(|(size, count)| inputs(problem, &shape, size, count));
            assert_valid(problem, &all.collect::<Vec<_>>());
        }
    }
}

#[test]
fn shapes_give_a_mix_of_answers() {
    for problem in Problem::ALL {
        for (shape, default) in shapes(problem) {
            let mut answers = BTreeSet::new();
            // Large cases are slow to make, and the first few often settle it.
            for count in if default < 100 { &[16][..] } else { &[3, 8] } {
                for input in inputs(problem, &shape, default, *count) {
                    let solved = run(command(&format!("solve {problem}")).arg(file(input).path()));
                    answers.extend(solved.1.lines().map(str::to_owned));
                }
                if answers.len() > 1 {
                    break;
                }
            }
            let is_mixed = answers.len() > 1;
            let name = format!("{problem} {shape}");
            assert_eq!(is_mixed, !ONE_ANSWER.contains(&&*name), "{name}: {answers:?}");
        }
    }
}

/// People keep seeds in place of files, so a change to any of these is a breaking change.
#[test]
fn a_seed_gives_the_same_bytes_everywhere() {
    let fnv1a = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    let hashes = |is_added| {
        Problem::ALL.map(|problem| {
            let text = |(shape, _)| output(&format!("gen {problem} --shape {shape} --seed 2024"));
            let shapes = shapes(problem).into_iter();
            let chosen = shapes.filter(|(shape, _)| ADDED.contains(&shape.as_str()) == is_added);
            let all: String = chosen.map(text).collect();
            format!("{:016x}", all.bytes().fold(0xcbf2_9ce4_8422_2325, fnv1a))
        })
    };
    assert_eq!(hashes(false), ["d18fa61a8a50bd9d", "65f4da3b731149bd", "38bc1e3fee5411ed"]);
    assert_eq!(hashes(true), ["33a6e7e78fba9164", "7d1d8ff123317379", "f386ddc686e85323"]);
}

#[test]
fn ties_are_as_near_as_their_shapes_say() {
    for (shape, gaps) in
        [("walk-equals-limit", 0.0..=0.0), ("near-tie", 1e-7..=1e-5), ("hairline", 1e-20..=1e-9)]
    {
        for case in
            parse::<Minefield>(&output(&format!("gen minefield --shape {shape} --cases 30")))
        {
            let walk = shortest_walk(&case).unwrap();
            let gap_to = |limit| walk.metres_over(limit).abs();
            let gap = gap_to(walk.ceiling()).min(gap_to(walk.ceiling() - 1));
            assert!(gaps.contains(&gap), "{shape} misses a whole length by {gap:e} m:\n{case}");
            assert!([0, 1].contains(&(walk.ceiling() - case.limit)), "{shape} is slack:\n{case}");
        }
    }
}

#[test]
fn only_unsettled_shapes_share_a_cell_or_take_the_start() {
    for line in output("gen escape --list").lines() {
        let shape = line.split(' ').next().unwrap();
        let cases = parse::<Escape>(&output(&format!("gen escape --shape {shape} --cases 5")));
        for Escape { castles, .. } in cases {
            let cells: BTreeSet<_> = castles.iter().map(|castle| castle.cell).collect();
            let is_unsettled = cells.len() < castles.len() || cells.contains(&Cell::ORIGIN);
            assert_eq!(is_unsettled, line.contains("unsettled"), "{shape}");
        }
    }
}

#[test]
fn size_and_cases_are_followed() {
    let cases = parse::<Escape>(&output("gen escape --size 37 --cases 4"));
    assert_eq!(cases.iter().map(|case| case.castles.len()).collect::<Vec<_>>(), [37; 4]);
    assert_ne!(output("gen escape --seed 1"), output("gen escape --seed 2"));
}

#[test]
fn what_the_format_cannot_hold_is_refused() {
    for (arguments, message) in [
        ("escape --size 101", "--size is 101, but escape allows 0 to 100"),
        ("meteor --size 0", "--size is 0, but meteor allows 1 to 50000"),
        ("meteor --cases 2", "meteor takes one case"),
        ("meteor --shape snake", "meteor has no shape `snake`\nhint: its shapes are plain, tiny"),
    ] {
        let (code, output, errors) = run(&mut command(&format!("gen {arguments}")));
        assert_eq!((code, output.as_str()), (2, ""));
        assert!(errors.contains(message), "{errors}");
    }
}

#[test]
fn an_endless_stream_ends_quietly_with_its_reader() {
    let mut endless = command(&format!("gen escape --cases {}", u64::MAX));
    let mut child = endless.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 100]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert_eq!((ended.status.code(), ended.stderr), (Some(0), vec![]));
}
