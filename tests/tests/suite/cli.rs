//! `sidestep solve`, as a user runs it.

use std::io::Seek;
use std::process::Command;

use sidestep_core::Problem;
use sidestep_tests::model::render;
use sidestep_tests::{Run, file, run, samples, sidestep, success};

use crate::cases::meteor::flood;
use crate::cases::staircase::{PRECISE, UNDECIDABLE, repeating};
use crate::cases::texts::{REFUSED, accepted};

fn solve(problem: Problem) -> Command {
    let mut command = sidestep();
    command.args(["solve", problem.name()]);
    command
}

fn run_on(problem: Problem, input: impl AsRef<[u8]>) -> Run {
    run(solve(problem).stdin(file(input).into_file()))
}

#[test]
fn samples_are_solved_from_a_file_and_from_standard_input() {
    for problem in Problem::ALL {
        let (input, expected) = (samples::input(problem), success(samples::answers(problem)));
        assert_eq!(run(solve(problem).arg(samples::path(problem))), expected);
        assert_eq!(run(solve(problem).arg("-").stdin(file(&input).into_file())), expected);
        assert_eq!(run_on(problem, input), expected);
    }
}

#[test]
fn accepted_forms_exit_with_0() {
    for (problem, text, output) in accepted() {
        assert_eq!(run_on(problem, &text), success(output), "{}", text.escape_ascii());
    }
}

#[test]
fn refused_forms_exit_with_2_and_say_where() {
    for &(problem, text, line, _, _, field, allowed) in REFUSED {
        let (code, output, message) = run_on(problem, text);
        assert_eq!((code, output.as_str()), (2, ""), "{text:?}");
        let place = format!("line {line}: {field}");
        assert!(message.contains(&place) && message.contains(allowed), "{message}");
    }
}

#[test]
fn utf_16_is_read_in_either_byte_order() {
    for problem in Problem::ALL {
        let text = format!("\u{FEFF}{}", samples::input(problem).replace('\n', "\u{A0}\r\n"));
        for order in [u16::to_le_bytes, u16::to_be_bytes] {
            let bytes: Vec<_> = text.encode_utf16().flat_map(order).collect();
            assert_eq!(run_on(problem, bytes), success(samples::answers(problem)));
        }
    }
}

#[test]
fn a_full_size_file_is_read_across_buffers() {
    assert_eq!(run_on(Problem::Meteor, render(&[flood(1_000)])), success("302\n"));
}

#[test]
fn earlier_answers_are_printed_before_an_error() {
    let input = file(samples::input(Problem::Escape) + "2 2 1 9\nX 1 1 1 1\n2 2 0 4\n");
    let mut both = tempfile::tempfile().unwrap();
    let mut command = solve(Problem::Escape);
    command.arg(input.path()).stdout(both.try_clone().unwrap()).stderr(both.try_clone().unwrap());
    assert_eq!(command.status().unwrap().code(), Some(2));
    both.rewind().unwrap();
    let printed = std::io::read_to_string(both).unwrap();
    assert!(printed.starts_with("9\nBad luck!\nerror: "), "{printed}");
    assert!(printed.contains(&format!("{}: line 10", input.path().display())), "{printed}");
}

#[test]
fn near_ties_are_decided_or_exit_with_3() {
    let cases = [PRECISE[2], PRECISE[3], UNDECIDABLE[0]].map(|(_, runs)| repeating(runs));
    let (code, output, message) = run_on(Problem::Minefield, render(&cases));
    assert_eq!((code, output.as_str()), (3, "I am lucky!\nBoom!\n"));
    assert!(message.contains("case 3: undecided"), "{message}");
}

#[test]
fn bad_usage_exits_with_2_and_names_the_argument() {
    let folder = tempfile::tempdir().unwrap();
    let (missing, folder) = (folder.path().join("missing.in"), folder.path().to_str().unwrap());
    for args in [&["maze"][..], &["meteor", missing.to_str().unwrap()], &["meteor", folder]] {
        let (code, output, message) = run(sidestep().arg("solve").args(args));
        assert_eq!((code, output.as_str()), (2, ""), "{args:?}");
        assert!(message.contains(args[args.len() - 1]), "{message}");
    }
}

#[test]
fn a_closed_pipe_is_quiet() {
    let input = file("2 2 0 4\n".repeat(20_000));
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    assert_eq!(run(solve(Problem::Escape).arg(input.path()).stdout(writer)), success(""));
}

/// Colour is forced on, since otherwise the stream would strip escape sequences by itself.
#[test]
fn control_characters_are_not_echoed_raw() {
    let hostile = "\x1B[2J\x07\x08\x7F\u{9B}";
    let input = file(format!("1\n0 0 {hostile}\n"));
    for path in [input.path(), &input.path().with_extension(hostile)] {
        let mut command = solve(Problem::Meteor);
        let (code, _, message) =
            run(command.env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1").arg(path));
        assert_eq!(code, 2);
        assert!(message.contains("[2J") && !message.contains("\x1B[2J"), "{message:?}");
        assert!(!message.contains(['\x07', '\x08', '\x7F', '\u{9B}']), "{message:?}");
    }
}
