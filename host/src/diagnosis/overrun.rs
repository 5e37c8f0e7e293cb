//! Finding where a C or C++ program goes past the end of an array.

use std::sync::LazyLock;

use regex::Regex;

use crate::failure::Outcome;
use crate::judging::Program;
use crate::terminal::printable;

/// What the sanitizers and the C++ library's own checks say of it.
static OVERRUN: LazyLock<Regex> = pattern!(
    r"(?m)^.*(AddressSanitizer: [\w-]+-buffer-(over|under)flow|runtime error: index .* out of bounds|Assertion '__(n|pos) <=? (this->)?size\(\)'|std::out_of_range'\s+what\(\): +(vector|array|deque))"
);

/// Runs a program that has been built with the checks, and names the first line of its own in their report.
pub(super) fn on_input(checked: &Program, input: &str) -> Outcome<Option<String>> {
    let stderr = checked.run(input.as_bytes())?.stderr;
    let (Some(found), Some(origin)) = (OVERRUN.find(&stderr), &checked.origin) else {
        return Ok(None);
    };
    let files = origin.files();
    let place = stderr[found.start()..].lines().find_map(|line| {
        files.iter().find_map(|file| {
            let after = line
                .strip_prefix(&format!("{file}:"))
                .or(line.split_once(&format!(" {file}:")).map(|(_, after)| after))?;
            let number: u32 = after.split(':').next()?.parse().ok()?;
            Some(format!("line {number} of {}", printable(file)))
        })
    });
    Ok(place.map(|place| format!("It goes past the end of an array at {place}: check that index against the array's size.")))
}
