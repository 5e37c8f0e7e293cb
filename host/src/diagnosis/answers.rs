//! Finding the answers in what a program prints, however it dresses them.

use std::sync::LazyLock;

use regex::Regex;

use super::{Diagnose, Prediction};
use crate::judging::lines_of;

/// With any decimals, so that a time in seconds is not taken for an answer.
static NUMBER: LazyLock<Regex> = pattern!(r"-?[0-9]+(\.[0-9]+)?");
/// The GNU C library takes the 64 of `%I64d` for a width.
const PADDED_WIDTH: usize = 64;
/// The least number that people use to mean "no way". No answer to a probe is so large.
const INFINITY: u32 = 9_999;

/// How an answer is printed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Form {
    Exact,
    Padded,
    Misspelt,
    AmongText,
    /// The run ends with an answer to no case.
    BeforeOneTooMany,
}

pub(super) type Answer = (Prediction, Form);

/// The last answer on a line.
pub(super) fn on_line<C: Diagnose>(line: &str) -> Option<Answer> {
    let lower = line.to_lowercase();
    let words = |phrase: &str| phrase.trim_end_matches('!').to_lowercase();
    let mut phrases = C::PHRASES.iter().filter(|phrase| phrase.ends_with('!'));
    let answer = match phrases.find(|phrase| lower.contains(&words(phrase))) {
        Some(phrase) => phrase,
        None if C::IS_YES_OR_NO => return None,
        None => NUMBER
            .find_iter(line)
            .map(|number| number.as_str())
            .filter(|it| !it.contains('.'))
            .last()?,
    };
    let form = match line {
        _ if line == answer => Form::Exact,
        _ if line.len() == PADDED_WIDTH && line.trim_start() == answer => Form::Padded,
        _ if !line.contains(answer) && lower.trim_end_matches(['!', '.']) == words(answer) => {
            Form::Misspelt
        }
        _ => Form::AmongText,
    };
    Some((exactly::<C>(answer), form))
}

/// The answer that is the whole of `text`.
pub(super) fn exactly<C: Diagnose>(text: &str) -> Prediction {
    let number =
        text.parse().ok().filter(|number: &u32| *number < INFINITY && number.to_string() == text);
    let phrase = C::PHRASES.iter().find(|phrase| **phrase == text);
    number
        .map(Prediction::Number)
        .or(phrase.map(|it| Prediction::Phrase(it)))
        .unwrap_or(Prediction::Other)
}

/// What a run's output holds.
pub(super) enum Reading {
    /// One for each case.
    Aligned(Vec<Answer>),
    TooFew(Vec<Answer>),
    /// Numbers in prompts, it may be, which cannot be told from answers.
    TooMany,
}

/// `right` gives the right answer to a case, by its place among the `cases`.
pub(super) fn read<C: Diagnose>(
    output: &str,
    cases: usize,
    right: impl Fn(usize) -> Prediction,
) -> Reading {
    let lines: Vec<_> = lines_of(output).collect();
    if lines.len() == cases {
        let answer = |line: &&str| on_line::<C>(line).unwrap_or((Prediction::Other, Form::Exact));
        return Reading::Aligned(lines.iter().map(answer).collect());
    }
    let mut answers: Vec<_> = lines.iter().filter_map(|line| on_line::<C>(line)).collect();
    let form = match answers.len() {
        0 if cases == 1 => {
            let printed = if lines.is_empty() { Prediction::Nothing } else { Prediction::Other };
            return Reading::Aligned(vec![(printed, Form::Exact)]);
        }
        count if count < cases => return Reading::TooFew(answers),
        count if count == cases + 1 && count == lines.len() && cases > 1 => {
            answers.pop();
            Form::BeforeOneTooMany
        }
        // Each case has as many numbers. Its answer is the last, unless it gives the right one and then goes on.
        count if count.is_multiple_of(cases) => {
            let answer = |(place, several): (_, &[Answer])| {
                several
                    .iter()
                    .find(|it| **it == (right(place), Form::Exact))
                    .or(several.last())
                    .copied()
            };
            answers = answers.chunks(count / cases).enumerate().filter_map(answer).collect();
            Form::AmongText
        }
        _ => return Reading::TooMany,
    };
    Reading::Aligned(answers.into_iter().map(|(answer, _)| (answer, form)).collect())
}
