//! Inputs in each form that the reader accepts or refuses.

use sidestep_core::Problem::{self, Escape, Meteor, Minefield};
use sidestep_core::text::Cause::{self, *};
use sidestep_tests::samples;

/// A clean `text` in each layout that must not matter.
pub(crate) fn layouts(text: &str) -> Vec<Vec<u8>> {
    let latin_1 = text.bytes().map(|byte| if byte == b' ' { 0xA0 } else { byte }).collect();
    let others = [
        text.to_owned(),
        text.trim_end().to_owned(),
        text.replace('\n', "\r\n"),
        text.replace('\n', "\r"),
        text.replace('\n', " "),
        text.replace('\n', " \n\n\t"),
        text.replace(' ', "\n"),
        text.replace(' ', " \t "),
        text.replace(' ', "\u{A0}").replace('\n', "\u{A0}\u{A0}\n"),
        text.to_lowercase(),
        format!("\u{FEFF}{text}"),
        format!("Sample Input\n\n{text}"),
        format!("\u{FEFF}Input:\r\n样例输入 à\r\n* * *\r\n{text}"),
    ];
    others.into_iter().map(String::into_bytes).chain([latin_1]).collect()
}

/// An input and the judge's output.
pub(crate) fn accepted() -> Vec<(Problem, Vec<u8>, String)> {
    let longest = format!("{:0>64} 2 0 4", 2);
    let spellings = [
        (Minefield, "2 1 1 1 1 2.42 2 1 1 1 1 2.41 *", "I am lucky!\nBoom!\n"),
        (Minefield, "3 0 1 1.5 0 3 *", "I am lucky!\n"),
        (Minefield, "3 0 1 1.500 0.0000 3.000 *", "I am lucky!\n"),
        (Minefield, "+3 00 +01 +001.50 +0 03.0 *", "I am lucky!\n"),
        (Minefield, "1 1 0 1.5", "I am lucky!\n"),
        (Minefield, "1 1 0 99999999999999999999999.99 *", "I am lucky!\n"),
        (Minefield, "1 1 0 42949672.96 *", "I am lucky!\n"),
        (Minefield, "*\n", ""),
        (Minefield, "", ""),
        (Meteor, "+01 +0 000 0002", "2\n"),
        (Escape, "2 2 4 9 n 1 1 0 2 s 1 1 2 0 w 1 1 2 0 e 2 1 2 0", "5\n"),
        (Escape, &longest, "4\n"),
        (Escape, "", ""),
        (Escape, " \r\n\t\n", ""),
    ];
    let mut rows: Vec<_> =
        spellings.map(|(problem, text, output)| (problem, text.into(), output.into())).into();
    for problem in Problem::ALL {
        let texts = layouts(&samples::input(problem)).into_iter();
        rows.extend(texts.map(|text| (problem, text, samples::answers(problem))));
    }
    rows
}

/// An input, and its fault's line, cause, text found, field and range allowed.
pub(crate) type Refusal =
    (Problem, &'static str, u32, Cause, &'static str, &'static str, &'static str);

const TO_100: &str = "a whole number from 0 to 100";
const TO_300: &str = "a whole number from 0 to 300";
const TO_1000: &str = "a whole number from 0 to 1000";
const TO_10000: &str = "a whole number from 0 to 10000";
const TO_50000: &str = "a whole number from 0 to 50000";
const RATE: &str = "a whole number from 1 to 1000000000";
const TO_2_M: &str = "a number from 0 to 2, with at most two decimals";
const TO_3_M: &str = "a number from 0 to 3, with at most two decimals";
const ANY_LENGTH: &str = "a number from 0 up, with at most two decimals";
const BYTES_65: &str = "00000000000000000000000000000000000000000000000000000000000000001";

#[rustfmt::skip]
pub(crate) const REFUSED: &[Refusal] = &[
    (Minefield, "10001 1", 1, OutOfRange, "10001", "width w", TO_10000),
    (Minefield, "1 10001", 1, OutOfRange, "10001", "height h", TO_10000),
    (Minefield, "1 1\n10001", 2, OutOfRange, "10001", "point count n", TO_10000),
    (Minefield, "2 3\n1\n2.01 0.00\n9", 3, OutOfRange, "2.01", "point x", TO_2_M),
    (Minefield, "2 3\r\n1\r\n0.00 3.01\r\n9", 3, OutOfRange, "3.01", "point y", TO_3_M),
    (Minefield, "2 3\r1\r-0.01 0\r9", 3, Negative, "-0.01", "point x", TO_2_M),
    (Minefield, "2 3\n0\n-1.50", 3, Negative, "-1.50", "walk limit d", ANY_LENGTH),
    (Minefield, "2 3\n1\n1.005 0\n9", 3, TooManyDecimals, "1.005", "point x", TO_2_M),
    (Minefield, "2 3\n0\n9.0001", 3, TooManyDecimals, "9.0001", "walk limit d", ANY_LENGTH),
    (Minefield, "2 3\n1\n1,50 0\n9", 3, Comma, "1,50", "point x", TO_2_M),
    (Minefield, "2.5 3", 1, Malformed, "2.5", "width w", TO_10000),
    (Minefield, "2 3\n0\n1e3", 3, Malformed, "1e3", "walk limit d", ANY_LENGTH),
    (Minefield, "2 3\n0\n1.2.3", 3, Malformed, "1.2.3", "walk limit d", ANY_LENGTH),
    (Minefield, "2 3\n0\n*\n", 3, Malformed, "*", "walk limit d", ANY_LENGTH),
    (Minefield, "2 3\n1\n1.00", 3, EndsInCase, "", "point y", TO_3_M),
    (Minefield, "Sample Input", 1, NoCase, "", "width w", TO_10000),
    (Minefield, "*\n1 1 0 2", 2, AfterEndMark, "1", "", ""),
    (Meteor, "50001", 1, OutOfRange, "50001", "strike count M", TO_50000),
    (Meteor, "4294967297\n0 0 0", 1, OutOfRange, "4294967297", "strike count M", TO_50000),
    (Meteor, "1\n301 0 0", 2, OutOfRange, "301", "strike x", TO_300),
    (Meteor, "1\n0 301 0", 2, OutOfRange, "301", "strike y", TO_300),
    (Meteor, "1\n\n\n0 0 1001", 4, OutOfRange, "1001", "strike time t", TO_1000),
    (Meteor, "Title\n1\n0 0 -1", 3, Negative, "-1", "strike time t", TO_1000),
    (Meteor, "1\n0 0 1,000", 2, Comma, "1,000", "strike time t", TO_1000),
    (Meteor, "1\n0 + 1", 2, Malformed, "+", "strike y", TO_300),
    (Meteor, "1\nnote\n0 0 1", 2, Malformed, "note", "strike x", TO_300),
    (Meteor, "Case 1\n0 0 1", 1, Malformed, "Case", "strike count M", TO_50000),
    (Meteor, BYTES_65, 1, TooLong, BYTES_65, "strike count M", TO_50000),
    (Meteor, "2\n0 0 1\n", 2, EndsInCase, "", "strike x", TO_300),
    (Meteor, "", 1, NoCase, "", "strike count M", TO_50000),
    (Meteor, "1\n0 0 2\n7 7 7\n", 3, AfterLastStrike, "7", "", ""),
    (Escape, "101 2 0 9", 1, OutOfRange, "101", "field size m", TO_100),
    (Escape, "2 101 0 9", 1, OutOfRange, "101", "field size n", TO_100),
    (Escape, "2 2 101 9", 1, OutOfRange, "101", "castle count k", TO_100),
    (Escape, "2 2 0 1001", 1, OutOfRange, "1001", "energy d", TO_1000),
    (Escape, "2 3 1 9\nX 1 1 1 1", 2, Malformed, "X", "direction c", "N, S, E or W"),
    (Escape, "2 3 1 9\nNE 1 1 1 1", 2, Malformed, "NE", "direction c", "N, S, E or W"),
    (Escape, "2 3 1 9\nN 0 1 1 1", 2, OutOfRange, "0", "period t", RATE),
    (Escape, "2 3 1 9\nN 1 0 1 1", 2, OutOfRange, "0", "speed v", RATE),
    (Escape, "2 3 1 9\nN 1000000001 1 1 1", 2, OutOfRange, "1000000001", "period t", RATE),
    (Escape, "2 3 1 9\nN 1 1000000001 1 1", 2, OutOfRange, "1000000001", "speed v", RATE),
    (Escape, "2 3 1 9\nN 1 1 3 1", 2, OutOfRange, "3", "castle x", "a whole number from 0 to 2"),
    (Escape, "2 3 1 9\nN 1 1 1 4", 2, OutOfRange, "4", "castle y", "a whole number from 0 to 3"),
    (Escape, "2 3 1 9\nN 1", 2, EndsInCase, "", "speed v", RATE),
    (Escape, "Sample Input", 1, NoCase, "", "field size m", TO_100),
];
