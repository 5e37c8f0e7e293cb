//! Mistakes in going from one case to the next. They are shown by experiment, and need no model.

use std::slice;

use super::evidence::{Ending, Observation, observe};
use super::{Diagnose, Prediction};
use crate::failure::Outcome;
use crate::judging::{Cause, Program};

const KEEPS_STATE: &str = "Its answer to a case changes with the cases before it, but each case \
    stands alone: clear every table and list between them.";
const STOPS_EARLY: &str = "It answers only the first case, but an input holds many.";

const MOST_RUN_ALONE: usize = 5;

/// Runs some wrongly answered cases alone, to see whether their place in the input mattered.
pub(super) fn cause<C: Diagnose>(
    program: &Program,
    observation: &Observation<C>,
) -> Outcome<Option<Cause>> {
    let Observation { cases, lines } = observation;
    let printed = |cases: &[C]| -> Outcome<Vec<String>> {
        Ok(match observe(program, cases)? {
            Ending::Answered(observation) => observation.lines,
            Ending::Crashed | Ending::TimedOut => Vec::new(),
        })
    };
    if lines.len() == 1 && cases.len() > MOST_RUN_ALONE {
        // Printing one line is not enough: that line must be an answer, which changes with the case.
        let is_right = |case: &C, lines: &[String]| matches!(lines, [line] if case.predict(&[]) == Prediction::line(line));
        let other = cases.iter().find(|case| !is_right(case, lines));
        let stops = match other {
            Some(other) if is_right(&cases[0], lines) => {
                printed(&cases[..2])? == *lines
                    && is_right(other, &printed(slice::from_ref(other))?)
            }
            _ => false,
        };
        return Ok(stops.then(|| Cause(STOPS_EARLY.into())));
    }
    if lines.len() != cases.len() {
        return Ok(None);
    }
    let answers = cases.iter().zip(lines).enumerate().skip(1);
    let wrong = answers.filter(|(_, (case, line))| case.predict(&[]) != Prediction::line(line));
    for (index, (case, line)) in wrong.take(MOST_RUN_ALONE) {
        let alone = printed(slice::from_ref(case))?;
        if matches!(&alone[..], [answer] if answer != line) {
            // A program that answers by chance, or whose lines are out of step, differs too.
            let is_sure = printed(cases)? == *lines
                && printed(&cases[..index])? == lines[..index]
                && printed(&cases[..=index])? == lines[..=index]
                && printed(slice::from_ref(case))? == alone;
            return Ok(is_sure.then(|| Cause(KEEPS_STATE.into())));
        }
    }
    Ok(None)
}
