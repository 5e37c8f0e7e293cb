//! Strict validation.

use serde_json::json;
use sidestep_core::Problem::{self, Escape, Meteor, Minefield};
use sidestep_tests::{Run, file, run, samples, sidestep, success};

use crate::data::write_zip;
use crate::harness::{reports, utf16, write};

fn check(problem: Problem, input: impl AsRef<[u8]>) -> Run {
    run(sidestep().args(["check", problem.name()]).stdin(file(input).into_file()))
}

/// Expects just these faults, each written as `line:column title`.
#[track_caller]
fn assert_faults(problem: Problem, input: impl AsRef<[u8]>, expected: &[&str]) {
    let (code, stdout, _) = check(problem, input);
    let titles = stdout.lines().filter_map(|line| line.strip_prefix("error: "));
    let places = stdout.lines().filter_map(|line| line.trim().strip_prefix("--> standard input:"));
    let faults: Vec<_> = places.zip(titles).map(|(at, title)| format!("{at} {title}")).collect();
    assert_eq!(faults, expected, "{stdout}");
    assert_eq!(code, i32::from(!expected.is_empty()));
}

#[test]
fn samples_are_valid() {
    for (problem, cases) in [(Minefield, "2 cases"), (Meteor, "1 case"), (Escape, "2 cases")] {
        let expected = success(format!("standard input: valid, {cases}\n"));
        assert_eq!(check(problem, samples::input(problem)), expected);
    }
}

#[test]
fn values_at_their_bounds_are_valid() {
    let points = "10000.00 10000.00\n".repeat(10_000);
    let fields = format!("1 1\n0\n1.50\n10000 10000\n10000\n{points}99999999999999999999.99\n*\n");
    assert_faults(Minefield, fields, &[]);
    assert_faults(Meteor, format!("50000\n0 0 0\n{}", "300 300 1000\n".repeat(49_999)), &[]);
    let castles = "W 1000000000 1000000000 100 100\n".repeat(100);
    assert_faults(Escape, format!("2 2 0 4\n100 100 100 1000\n{castles}"), &[]);
}

#[test]
fn what_the_statement_leaves_open_is_valid() {
    assert_faults(Escape, "2 2 3 4\nN 1 1 0 0\nS 1 1 2 2\nE 1 1 2 2\n", &[]);
}

#[test]
fn a_fault_is_shown_in_its_line() {
    let expected = "\
error: strike y is too large
 --> standard input:2:3
  |
2 | 0 301 2
  |   ^^^ expected a whole number from 0 to 300

standard input: 1 fault
";
    assert_eq!(check(Meteor, "1\n0 301 2\n").1, expected);
}

#[test]
fn minefield_bounds() {
    let faults = [
        "1:1 width w is too small",
        "1:3 height h is too large",
        "2:1 point count n is too large",
        "3:1 walk limit d is too small",
        "6:1 point x is too large",
        "6:6 point y is too large",
    ];
    assert_faults(Minefield, "0 10001\n10001\n1.49\n2 1\n1\n2.01 1.01\n1.50\n*\n", &faults);
}

#[test]
fn meteor_bounds() {
    assert_faults(Meteor, "0\n", &["1:1 strike count M is too small"]);
    let faults = [
        "1:1 strike count M is too large",
        "2:1 strike x is too large",
        "2:5 strike y is negative",
        "2:8 strike time t is too large",
    ];
    assert_faults(Meteor, "50001\n301 -1 1001\n", &faults);
}

#[test]
fn escape_bounds() {
    let faults = [
        "1:1 field size m is too small",
        "1:3 field size n is too large",
        "1:7 castle count k is too large",
        "1:11 energy d is too large",
        "2:7 energy d is too small",
        "3:3 period t is too small",
        "3:5 speed v is too large",
        "3:16 castle x is too large",
        "3:18 castle y is too large",
    ];
    assert_faults(Escape, "1 101 101 1001\n2 3 1 4\nN 0 1000000001 3 4\n", &faults);
}

#[test]
fn a_value_has_one_spelling() {
    for (point, complaint) in [
        ("1", "does not have exactly two decimals"),
        ("1.5", "does not have exactly two decimals"),
        ("1.500", "does not have exactly two decimals"),
        ("01.50", "has a leading zero"),
        (".50", "has no digit before its point"),
        ("+1.50", "has a sign"),
        ("-0.00", "has a sign"),
        ("1,50", "is not a number"),
        ("1e0", "is not a number"),
        ("4294967296.00", "is too large"),
        (&"1".repeat(65), "is too long"),
    ] {
        let input = format!("2 2\n1\n{point} 1.00\n3.00\n*\n");
        assert_faults(Minefield, input, &[&format!("3:1 point x {complaint}")]);
    }
    let faults = [
        "2:1 direction c is in lower case",
        "2:3 period t has a decimal point",
        "3:1 direction c is not a direction",
    ];
    assert_faults(Escape, "2 2 2 4\nn 1.0 1 1 1\nX 1 1 1 1\n", &faults);
}

#[test]
fn layout_is_exact() {
    let faults = [
        "1:1 byte-order mark",
        "2:1 white space starts the line",
        "2:3 wrong white space between values",
        "3:4 wrong white space between values",
        "4:1 blank line",
        "5:6 white space ends the line",
        "6:4 strike time t is missing",
        "7:7 too many values",
        "8:6 the last line has no line end",
    ];
    assert_faults(Meteor, "\u{feff}6\n 1  1 1\n1 1\t1\n\n1 1 1 \n1 1\n1 1 1 1\n1 1 1", &faults);
}

#[test]
fn the_way_that_a_file_was_saved_is_one_fault() {
    assert_faults(Meteor, "1\r\n1 1 1\r\n", &["1:2 the line ends with CRLF"]);
    assert_faults(Meteor, "1\r1 1 1\r", &["1:2 the line ends with CR"]);
    assert_faults(Meteor, utf16("1\n1 1 1\n"), &["1:1 the input is UTF-16"]);
}

#[test]
fn a_wrong_count_is_one_fault() {
    for count in [1, 3] {
        let input = format!("2 2\n{count}\n1.00 1.00\n2.00 1.00\n3.00\n1 1\n0\n2.00\n*\n");
        assert_faults(Minefield, input, &["2:1 point count n does not match its list"]);
        let input = format!("{count}\n1 1 1\n2 2 2\n");
        assert_faults(Meteor, input, &["1:1 strike count M does not match its list"]);
        let input = format!("2 2 {count} 4\nN 1 1 1 1\nS 1 1 1 2\n2 2 0 4\n");
        assert_faults(Escape, input, &["1:5 castle count k does not match its list"]);
    }
}

#[test]
fn a_missing_or_stray_part_is_one_fault() {
    for (input, fault) in [
        ("*\n", "1:1 the input holds no case"),
        ("Sample Input\n1 1\n0\n2.00\n*\n", "1:1 stray text"),
        ("1 1\n*\n", "1:4 point count n is missing"),
        ("1 1\n1\n1.00\n2.00\n*\n", "3:5 point y is missing"),
        ("1 1\n0\n1 1\n0\n2.00\n*\n", "2:2 walk limit d is missing"),
        ("1 1\n0\n2.00\n", "3:5 the final `*` is missing"),
        ("1 1\n0\n2.00\n*\n1 1\n0\n", "5:1 text after the final `*`"),
    ] {
        assert_faults(Minefield, input, &[fault]);
    }
    assert_faults(Meteor, "", &["1:1 the input holds no case"]);
    assert_faults(Escape, "", &["1:1 the input holds no case"]);
}

#[test]
fn a_report_stays_short_and_printable() {
    let (_, stdout, _) = check(Meteor, b"1\n\x1b[2J \xff\0 1\n");
    assert!(stdout.contains(r"2 | \x1b[2J \xff\x00 1"), "{stdout}");

    let huge = format!("2\n{}\n1 1 x\n", "1 ".repeat(1 << 20));
    assert_faults(
        Meteor,
        &huge,
        &["2:1 the line is too long", "3:5 strike time t is not a number"],
    );
    assert!(check(Meteor, huge).1.len() < 1000);

    let (_, stdout, _) = check(Meteor, "\n".repeat(1000));
    assert!(stdout.ends_with("50 faults, and more past --max-faults\n"), "{stdout}");
}

#[test]
fn an_unreadable_file_does_not_stop_the_others() {
    let files = ["missing.in", "src/model", "missing.zip", "samples/meteor.in"];
    let (code, stdout, stderr) = run(sidestep().args(["check", "meteor"]).args(files));
    assert_eq!((code, stdout.as_str()), (2, "samples/meteor.in: valid, 1 case\n"));
    assert!(files[..3].iter().all(|file| stderr.contains(&format!("{file}: "))), "{stderr}");
}

#[test]
fn folders_and_zips_are_checked_byte_for_byte() {
    let folder = tempfile::tempdir().unwrap();
    let members =
        [("d/1.in", "1\n1 1 1\n"), ("d/1.ans", "0\n"), ("d/2.in", "\u{feff}1\n0 301 2\n")];
    members.iter().for_each(|(name, text)| write(folder.path(), name, text));
    write_zip(&folder.path().join("a.zip"), &members);
    for (path, prefix) in [("d", ""), ("a.zip", "a.zip/")] {
        let arguments = ["check", "meteor", "--json", path];
        let (code, stdout, stderr) = run(sidestep().current_dir(&folder).args(arguments));
        assert_eq!((code, stderr.as_str()), (1, "error: faults in 1 of 2 inputs\n"));
        let faults = json!([
            {"line": 1, "column": 1, "message": "byte-order mark", "hint": "expected plain ASCII"},
            {
                "line": 2, "column": 3, "message": "strike y is too large",
                "hint": "expected a whole number from 0 to 300",
            },
        ]);
        let expected = [(1, true, Some(1), json!([])), (2, false, None, faults)].map(
            |(number, valid, cases, faults)| {
                json!({
                    "file": format!("{prefix}d/{number}.in"), "valid": valid, "cases": cases,
                    "faults": faults, "has_more_faults": false,
                })
            },
        );
        assert_eq!(reports(&stdout), expected);
    }
}
