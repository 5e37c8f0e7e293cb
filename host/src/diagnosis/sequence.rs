//! Mistakes in going from one case to the next. They are shown by experiment, and need no model.

use super::answers::{self, Reading};
use super::evidence::Evidence;
use super::predictions::CaseId;
use super::{Diagnose, Prediction};
use crate::failure::Outcome;
use crate::judging::Program;
use crate::model;

const KEEPS_STATE: &str = "Its answer to a case changes with the cases before it, but each case \
    stands alone: clear every table and list between them.";
const STOPS_EARLY: &str = "It answers only the first case, but an input holds many.";
const MOST_TRIED_ALONE: usize = 3;

/// The answers to `cases`, if the run ends well.
fn printed<C: Diagnose>(program: &Program, cases: &[C]) -> Outcome<Vec<Prediction>> {
    let run = program.run(model::render(cases).as_bytes())?;
    let has_ended_well = run.exceeded.is_none() && run.status.success();
    let right = |place: usize| cases[place].predict(&[]);
    Ok(match answers::read::<C>(&String::from_utf8_lossy(&run.output), cases.len(), right) {
        Reading::Aligned(answers) | Reading::TooFew(answers) if has_ended_well => {
            answers.into_iter().map(|(answer, _)| answer).collect()
        }
        _ => Vec::new(),
    })
}

/// Takes two cases that it answers rightly and differently alone, and gives it both.
pub(super) fn stops_early<C: Diagnose>(
    program: &Program,
    evidence: &Evidence<C>,
) -> Outcome<Option<&'static str>> {
    let predictions = &evidence.predictions;
    let mut right =
        evidence.answered_probes().filter(|&(probe, it)| it == predictions.right(probe));
    let Some((first, answer)) = right.next() else { return Ok(None) };
    let Some((second, _)) = right.find(|(_, other)| *other != answer) else { return Ok(None) };
    let answers =
        printed(program, &[first, second, first].map(|probe| predictions[probe].clone()))?;
    Ok((answers == [answer]).then_some(STOPS_EARLY))
}

/// Runs the cases of the first run in the `evidence` backward, from the last that it got wrong. If an answer
/// changes, it makes sure that the cases before it were the reason.
pub(super) fn keeps_state<C: Diagnose>(
    program: &Program,
    evidence: &Evidence<C>,
) -> Outcome<Option<&'static str>> {
    let first_run: Vec<_> = evidence.answered_probes().take(evidence.cases_per_run).collect();
    let is_wrong = |&(probe, printed): &(_, _)| printed != evidence.predictions.right(probe);
    let Some(last) = first_run.iter().rposition(is_wrong) else { return Ok(None) };
    let seen =
        first_run[..=last].iter().map(|&(probe, it)| (evidence.predictions[probe].clone(), it));
    let (forward, at_first): (Vec<_>, Vec<_>) = seen.unzip();
    let backward: Vec<_> = forward.iter().rev().cloned().collect();
    let again = printed(program, &backward)?;
    let changed = at_first.iter().zip(again.iter().rev()).position(|(first, again)| first != again);
    let Some(index) = changed.filter(|_| again.len() == forward.len()) else { return Ok(None) };
    let alone = printed(program, &forward[index..=index])?;
    let (cases, answers) = if alone == [at_first[index]] {
        (&backward[..forward.len() - index], again)
    } else {
        (&forward[..=index], at_first)
    };
    // A program that answers by chance, or whose lines are out of step, differs too.
    let is_sure = alone.len() == 1
        && printed(program, cases)? == answers[..cases.len()]
        && printed(program, &forward[index..=index])? == alone;
    Ok(is_sure.then_some(KEEPS_STATE))
}

/// Whether it gives the first few `probes` the answers that it gave them among others.
pub(super) fn answers_alike_alone<C: Diagnose>(
    program: &Program,
    evidence: &Evidence<C>,
    probes: &[CaseId],
) -> Outcome<bool> {
    for &probe in probes.iter().take(MOST_TRIED_ALONE) {
        if printed(program, std::slice::from_ref(&evidence.predictions[probe]))?
            != evidence.answer_to(probe).as_slice()
        {
            return Ok(false);
        }
    }
    Ok(true)
}
