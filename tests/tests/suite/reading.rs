//! The forms of input that are accepted, and those that are refused.

use sidestep_core::meteor::Strike;
use sidestep_core::minefield::Point;
use sidestep_core::text::{Cause, ReadError, Reader};
use sidestep_core::{Cell, Item, Problem, Seconds};
use sidestep_tests::model::{Meteor, Minefield, Model, render};
use sidestep_tests::samples;

use crate::cases::texts::{REFUSED, accepted, layouts};
use crate::cases::{meteor, minefield};
use crate::harness::{check, read, survives};

#[test]
fn accepted_forms_get_the_judges_answers() {
    for (problem, text, output) in accepted() {
        let transcript = read(problem, text.as_slice());
        assert_eq!(
            (transcript.output, transcript.error),
            (output, None),
            "{}",
            text.escape_ascii()
        );
    }
}

#[test]
fn refusals_name_the_line_the_field_the_text_and_the_range() {
    for &(problem, text, line, cause, found, field, allowed) in REFUSED {
        let transcript = read(problem, text.as_bytes());
        let error = transcript.error.unwrap_or_else(|| panic!("{text:?} was accepted"));
        assert_eq!(transcript.output, "", "{text:?}");
        assert_eq!(
            (error.line, error.cause, error.found()),
            (line, cause, found.as_bytes()),
            "{text:?}"
        );
        let expected = error.expected.map(|range| (range.field.to_string(), range.to_string()));
        assert_eq!(expected.unwrap_or_default(), (field.into(), allowed.into()), "{text:?}");

        let message = error.to_string();
        assert!(message.starts_with(&format!("line {line}: {field}")), "{message}");
        assert!(message.contains(&found[..found.len().min(20)]), "{message}");
        assert!(message.ends_with(allowed), "{message}");
    }
}

#[test]
fn earlier_cases_are_answered_before_a_fault() {
    for (problem, fault, line, cause) in [
        (Problem::Minefield, "1 1 0 2.00\n", 23, Cause::AfterEndMark),
        (Problem::Escape, "2 2 1 9\n", 9, Cause::EndsInCase),
        (Problem::Escape, "Sample Output\n", 9, Cause::Malformed),
        (Problem::Escape, "*\n", 9, Cause::Malformed),
    ] {
        let transcript = read(problem, (samples::input(problem) + fault).as_bytes());
        assert_eq!(transcript.output, samples::answers(problem));
        assert_eq!(transcript.error.map(|error| (error.line, error.cause)), Some((line, cause)));
    }
}

/// Clean lines are read several bytes at a time, which must keep count of them too.
#[test]
fn a_fault_among_clean_lines_is_placed_on_its_own() {
    for (problem, head, clean, faulty) in [
        (Problem::Minefield, "9 9 30", "1.25 8.50", "1.25 9.01"),
        (Problem::Minefield, "9 9 30", "1.25 8.50", "1.25 8.501"),
        (Problem::Meteor, "30", "12 300 1000", "12 301 1000"),
        (Problem::Meteor, "30", "12 300 1000", "12 300 10000"),
    ] {
        for (place, line_end) in (1..=30).flat_map(|at| ["\n", "\r\n", "\r"].map(|end| (at, end))) {
            let mut lines = [clean; 31];
            (lines[0], lines[place]) = (head, faulty);
            let error = read(problem, lines.join(line_end).as_bytes()).error.unwrap();
            assert_eq!(error.line as usize, place + 1, "{faulty:?} ended by {line_end:?}");
        }
    }
}

fn is_read_in_every_layout<M: Model>(case: M, items: &[Item]) -> bool {
    let expected = case.expected();
    for text in layouts(&render(&[case])) {
        let transcript = read(M::PROBLEM, text.as_slice());
        assert_eq!((transcript.output, transcript.error), (format!("{expected}\n"), None));
        assert_eq!(transcript.items, items);
    }
    survives(expected)
}

#[test]
fn every_layout_gives_the_same_points_and_strikes() {
    check(24, minefield::tight(minefield::carries()), |case: Minefield| {
        let items: Vec<_> = case.points.iter().copied().map(Item::Point).collect();
        is_read_in_every_layout(case, &items)
    });
    check(24, meteor::corridor(), |case: Meteor| {
        let items: Vec<_> = case.strikes.iter().copied().map(Item::Strike).collect();
        is_read_in_every_layout(case, &items)
    });
}

#[test]
fn a_bad_direction_reports_the_range_of_its_letters() {
    let expected = read(Problem::Escape, &b"2 2 1 9 X"[..]).error.unwrap().expected.unwrap();
    assert_eq!((expected.min, expected.max), (u32::from(b'E'), u32::from(b'W')));
}

/// Each stretch of lines is spaced in its own way, so the quick paths hand over to each other.
#[test]
fn long_lists_in_changing_spacings_keep_their_items_and_their_lines() {
    let gaps: [(&[u8], u32); 12] = [
        (b" ", 0),
        (b"\t", 0),
        (b"       ", 0),
        (&[b' '; 41], 0),
        (b" +", 0),
        (b"\r\n+", 1),
        (b"\xC2\xA0", 0),
        (b"\n", 1),
        (b"\r", 1),
        (b"\r\n", 1),
        (b" \r\n ", 1),
        (b"\n\r\n\r", 3),
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for problem in [Problem::Meteor, Problem::Minefield].repeat(20) {
        let head = if problem == Problem::Meteor { "9999" } else { "10000 10000 9999" };
        let (mut text, mut line, mut items) = (head.as_bytes().to_vec(), 1, Vec::new());
        for _ in 0..20 {
            let between_lines = gaps[rng.usize(..gaps.len())];
            let between_values = if rng.bool() { gaps[0] } else { gaps[rng.usize(..gaps.len())] };
            for _ in 0..rng.u32(1..100) {
                let (item, values) = random_item(problem, &mut rng);
                for (index, value) in values.iter().enumerate() {
                    let (gap, line_ends) = if index == 0 { between_lines } else { between_values };
                    text.extend([gap, value.as_bytes()].concat());
                    line += line_ends;
                }
                items.push(item);
            }
        }
        text.extend(b"\n10001 1 1\n1 1 1\n1 1 1\n1 1 1\n1 1 1\n1 1 1\n");
        let mut seen = Vec::new();
        let read = Reader::new(problem, &text[..]).next_case_with(&mut [], |item| seen.push(item));
        let Err(ReadError::Input(fault)) = read else { panic!("no fault") };
        assert_eq!((fault.line, fault.found(), seen), (line + 1, &b"10001"[..], items));
    }
}

/// A strike or a point with numbers of any length, and its values as text.
fn random_item(problem: Problem, rng: &mut fastrand::Rng) -> (Item, Vec<String>) {
    let mut number = |most: u32| rng.u32(..=most) >> rng.u32(..8);
    if problem == Problem::Meteor {
        let [x, y, time] = [300, 300, 1000].map(number);
        let strike = Strike { cell: Cell::new(x, y), time: Seconds(time) };
        return (Item::Strike(strike), [x, y, time].map(|value| value.to_string()).into());
    }
    let [x, y] = [number(1_000_000), number(1_000_000)];
    let metres = [x, y].map(|value| (f64::from(value) / 100.0).to_string());
    (Item::Point(Point::from_centimetres(x, y)), metres.into())
}
