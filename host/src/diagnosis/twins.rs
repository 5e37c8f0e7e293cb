//! Twins of a probe: cases much like it, on which two models agree that differ on the probe.
//!
//! A mistake that neither model has would most likely act on the twins too. So if the program is right on
//! them, its answer to the probe is down to the difference between the models.

use super::effort::Effort;
use super::evidence::Evidence;
use super::pair::{Pair, Winner};
use super::predictions::{CaseId, Model, Predictions};
use super::{Diagnose, Prediction};

/// How far along the probes a stand-in is sought.
const MOST_STAND_INS_TRIED: usize = 150;

#[derive(Clone)]
pub(super) struct Twins {
    /// Each with the answer that both models give it.
    cases: Vec<(CaseId, Prediction)>,
    /// Whether they ask for the very answer that the losing model gave the probe.
    are_exact: bool,
    /// How many are nudged from the probe. After them may come a stand-in.
    nudged: usize,
}

/// How a program's answers to twins compare with the models'.
#[derive(Clone, Copy)]
pub(super) enum Likeness {
    Exact,
    /// They are right, but the twins are inexact, or there are none.
    Inexact,
    /// Those that are wrong ask for numbers and get numbers, though not the probe's.
    OtherNumbers,
    /// It is right on some that are nudged, and wrong on others.
    PartlyRight,
    Wrong,
}

impl Twins {
    /// The nearest cases whose answer is the loser's. Failing those, the nearest with any answer but the one
    /// `printed`, and another probe to stand in for the loser's answer.
    pub(super) fn find<C: Diagnose>(
        probe: CaseId,
        printed: Prediction,
        winner: Winner,
        pair: &Pair,
        effort: &Effort,
        predictions: &mut Predictions<C>,
    ) -> Self {
        // A loss weighs more than a win, so it has more and further twins to excuse it.
        let is_loss = winner != Winner::Suspect;
        let (original, count) = (&predictions[probe], effort.twins + usize::from(is_loss));
        let further = original.loosened().take(if is_loss { effort.nudges } else { 0 });
        let near = original.nudged().take(effort.nudges).chain(further);
        let wanted = pair.foretold(probe, predictions)[usize::from(!is_loss)];
        let [suspect, other] = pair.models.map(|model| predictions.mistakes(model));
        let (mut exact, mut inexact) = (Vec::new(), Vec::new());
        for case in near.filter(|case| case != original) {
            let answer = predictions.work_out(&other, &case);
            let found = if answer.is_near(wanted) { &mut exact } else { &mut inexact };
            let is_useful = found.len() < count
                && !answer.allows(printed)
                && found.iter().all(|(twin, _)| *twin != case);
            if is_useful && answer == predictions.work_out(&suspect, &case) && case.is_settled() {
                found.push((case, answer));
            }
            if exact.len() == count {
                break;
            }
        }
        let are_exact = !exact.is_empty();
        let found = if are_exact { exact } else { inexact }.into_iter();
        let cases: Vec<_> =
            found.map(|(twin, answer)| (predictions.add_twin(twin), answer)).collect();
        let mut twins = Self { nudged: cases.len(), cases, are_exact };
        // Any probe would give one of two answers.
        if !are_exact
            && !C::IS_YES_OR_NO
            && let Some(stand_in) = stand_in(probe, wanted, pair, predictions)
        {
            twins.are_exact = !twins.is_empty();
            twins.cases.push(stand_in);
        }
        twins
    }

    pub(super) fn is_empty(&self) -> bool {
        self.cases.is_empty()
    }

    pub(super) fn queue<C: Diagnose>(&self, evidence: &mut Evidence<C>) {
        self.cases.iter().for_each(|&(twin, _)| evidence.queue(twin));
    }

    /// Whether a model foretells them as the pair does, or leaves them open.
    pub(super) fn fit<C: Diagnose>(&self, model: Model, predictions: &Predictions<C>) -> bool {
        self.cases.iter().all(|&(twin, answer)| predictions.of(model, twin).allows(answer))
    }

    /// For a probe whose answer was `printed`. Gives nothing until all are answered, or one is answered wrongly.
    pub(super) fn likeness<C: Diagnose>(
        &self,
        printed: Prediction,
        evidence: &Evidence<C>,
    ) -> Option<Likeness> {
        let is_right = |&(twin, right): &(_, _)| evidence.answer_to(twin) == Some(right);
        let is_other_number = |&(twin, right): &(_, Prediction)| {
            let answer = evidence.answer_to(twin);
            right.is_number() && answer.is_some_and(|it| it.is_number() && it != printed)
        };
        let mut wrong =
            self.cases.iter().filter(|it| evidence.has_asked(it.0) && !is_right(it)).peekable();
        if wrong.peek().is_none() {
            let likeness = if self.are_exact { Likeness::Exact } else { Likeness::Inexact };
            self.cases.iter().all(is_right).then_some(likeness)
        } else if wrong.all(is_other_number) {
            Some(Likeness::OtherNumbers)
        } else if self.cases[..self.nudged].iter().any(is_right) {
            Some(Likeness::PartlyRight)
        } else {
            Some(Likeness::Wrong)
        }
    }
}

/// The next probe after `probe` to which both models give about the `wanted` answer, and that answer.
fn stand_in<C: Diagnose>(
    probe: CaseId,
    wanted: Prediction,
    pair: &Pair,
    predictions: &Predictions<C>,
) -> Option<(CaseId, Prediction)> {
    let later = predictions.probes().cycle().skip_while(|other| *other != probe);
    later.take(MOST_STAND_INS_TRIED).find_map(|case| {
        let [suspect, other] = pair.foretold(case, predictions);
        (suspect == other && other.is_near(wanted)).then_some((case, other))
    })
}
