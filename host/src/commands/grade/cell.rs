//! Text that a spreadsheet keeps as text.

use std::fmt::Display;

use crate::terminal::printable;

/// Some spreadsheets take the full-width forms as well.
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
/// What a spreadsheet may split a row at, besides a space. A tab is spelled out.
const SEPARATORS: [char; 7] = [',', ';', ':', '|', '，', '；', '؛'];

/// An apostrophe in front tells a spreadsheet that the rest is no formula or number.
pub(super) fn text(value: &impl Display) -> String {
    // GCC's curly quotes would be garbled in a file with no byte-order mark.
    let text = printable(&value.to_string()).replace(['‘', '’'], "'");
    if text.parse::<f64>().is_ok() {
        return format!("'{text}");
    }
    let mut cell = String::new();
    for piece in text.split_inclusive(|c: char| c.is_whitespace() || SEPARATORS.contains(&c)) {
        // The quotes around a cell are no guard, as they count only next to the reader's separator.
        let start = piece.trim_start_matches('"');
        let is_lone_sign = start.trim_end().chars().count() == 1 && follows_a_word(&cell);
        if start.starts_with(FORMULA_STARTS) && !is_lone_sign {
            cell.push('\'');
        }
        cell += piece;
    }
    cell
}

/// As the dash of `Ada - main.c` does. Only a split at spaces could put it first, and then alone.
fn follows_a_word(before: &str) -> bool {
    let last = before.chars().rfind(|&c| !c.is_whitespace() && c != '"');
    last.is_some_and(|last| !SEPARATORS.contains(&last))
}
