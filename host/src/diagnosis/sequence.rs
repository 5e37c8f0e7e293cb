//! Mistakes in going from one case to the next. They are shown by experiment, and need no model.

use super::answers::{self, Reading};
use super::evidence::Observation;
use super::{Diagnose, Prediction};
use crate::failure::Outcome;
use crate::judging::Program;
use crate::model;

const KEEPS_STATE: &str = "Its answer to a case changes with the cases before it, but each case \
    stands alone: clear every table and list between them.";
const STOPS_EARLY: &str = "It answers only the first case, but an input holds many.";

const MOST_RUN_ALONE: usize = 3;
const MOST_CASES_BEFORE: usize = 30;

/// The answers to `cases`, if the run ends well.
fn printed<C: Diagnose>(program: &Program, cases: &[C]) -> Outcome<Vec<Prediction>> {
    let run = program.run(model::render(cases).as_bytes())?;
    let has_ended_well = run.exceeded.is_none() && run.status.success();
    Ok(match answers::read::<C>(&String::from_utf8_lossy(&run.output), cases.len()) {
        Reading::Aligned(answers) | Reading::TooFew(answers) if has_ended_well => {
            answers.into_iter().map(|(answer, _)| answer).collect()
        }
        _ => Vec::new(),
    })
}

/// Takes two cases that it answers rightly and differently alone, and gives it both.
pub(super) fn stops_early<C: Diagnose>(
    program: &Program,
    seen: &[Observation<C>],
) -> Outcome<Option<&'static str>> {
    let mut right = seen.iter().filter(|it| it.printed == it.expected);
    let pair =
        right.next().and_then(|first| Some((first, right.find(|it| it.printed != first.printed)?)));
    let Some((first, second)) = pair else { return Ok(None) };
    let answers = printed(program, &[first.case.clone(), second.case.clone(), first.case.clone()])?;
    Ok((answers == [first.printed.clone()]).then_some(STOPS_EARLY))
}

/// Runs some `unexplained` cases alone, to see whether those before them mattered.
pub(super) fn keeps_state<C: Diagnose>(
    program: &Program,
    seen: &[Observation<C>],
    unexplained: impl Iterator<Item = usize>,
) -> Outcome<Option<&'static str>> {
    for index in unexplained.filter(|&index| index > 0).take(MOST_RUN_ALONE) {
        let cases = seen[index.saturating_sub(MOST_CASES_BEFORE)..=index].iter();
        let cases: Vec<_> = cases.map(|it| it.case.clone()).collect();
        let (before, last) = cases.split_at(cases.len() - 1);
        let alone = printed(program, last)?;
        if !matches!(&alone[..], [answer] if *answer != seen[index].printed) {
            continue;
        }
        // A program that answers by chance, or whose lines are out of step, differs too.
        let together = printed(program, &cases)?;
        let is_sure = together.len() == cases.len()
            && together[before.len()..] != alone
            && printed(program, &cases)? == together
            && printed(program, before)? == together[..before.len()]
            && printed(program, last)? == alone;
        return Ok(is_sure.then_some(KEEPS_STATE));
    }
    Ok(None)
}
