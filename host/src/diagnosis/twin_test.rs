//! Testing one probe: the program answers it, and then its twins.

use super::effort::Effort;
use super::evidence::Evidence;
use super::pair::{Pair, Winner};
use super::predictions::CaseId;
use super::score::Bearing;
use super::twins::{Likeness, Twins};
use super::{Diagnose, Prediction};

/// How far the test of one probe has got.
pub(super) enum Test {
    Unasked,
    Answered(Winner, Prediction),
    Awaiting(Winner, Prediction, Twins),
    Done(Bearing, Twins),
    /// It shows nothing, and would not whatever the twins gave.
    Moot,
}

impl Test {
    pub(super) fn is_pending(&self) -> bool {
        matches!(self, Self::Unasked | Self::Answered(..) | Self::Awaiting(..))
    }

    /// Moves on, if the answers that it waits for have come.
    pub(super) fn advance<C: Diagnose>(
        &mut self,
        probe: CaseId,
        pair: &Pair,
        evidence: &Evidence<C>,
    ) {
        let foretold = || pair.foretold(probe, &evidence.predictions);
        *self = match *self {
            Self::Unasked if evidence.has_asked(probe) => {
                let winner = |printed| pair.winner(probe, printed, &evidence.predictions);
                match evidence.answer_to(probe).map(|printed| (winner(printed), printed)) {
                    None | Some((Winner::Both, _)) => Self::Moot,
                    // That tells against each alike.
                    Some((Winner::Neither, _)) if pair.are_rivals => Self::Moot,
                    // Without the suspect, the model is wrong even about whether there is a way.
                    Some((Winner::Neither, printed))
                        if printed.is_number() != foretold()[1].is_number() =>
                    {
                        Self::Moot
                    }
                    Some((winner, printed)) => Self::Answered(winner, printed),
                }
            }
            Self::Awaiting(winner, printed, ref twins) => {
                let Some(likeness) = twins.likeness(printed, evidence) else { return };
                let bearing = match winner {
                    Winner::Suspect => bearing_of_win::<C>(foretold()[0], likeness),
                    _ => bearing_of_loss::<C>(likeness),
                };
                Self::Done(bearing, twins.clone())
            }
            _ => return,
        };
    }

    /// Queues the probe, or its twins. Gives whether it waits for them.
    pub(super) fn queue<C: Diagnose>(
        &mut self,
        probe: CaseId,
        pair: &Pair,
        effort: &Effort,
        evidence: &mut Evidence<C>,
    ) -> bool {
        if let Self::Answered(winner, printed) = *self {
            let twins =
                Twins::find(probe, printed, winner, pair, effort, &mut evidence.predictions);
            // A phrase says too little on its own.
            let is_moot = twins.is_empty()
                && winner == Winner::Suspect
                && printed.is_phrase()
                && !pair.are_rivals;
            *self = if is_moot { Self::Moot } else { Self::Awaiting(winner, printed, twins) };
            self.advance(probe, pair, evidence);
        }
        match self {
            Self::Unasked => evidence.queue(probe),
            Self::Awaiting(.., twins) => twins.queue(evidence),
            _ => return false,
        }
        true
    }
}

/// For a probe whose answer is as the suspect has `foretold`.
fn bearing_of_win<C: Diagnose>(foretold: Prediction, twins: Likeness) -> Bearing {
    match (twins, foretold) {
        (Likeness::Exact, _) => Bearing::BorneOut,
        (Likeness::Inexact, _) => Bearing::Likely,
        // A program that answers so can win a probe by luck.
        (Likeness::PartlyRight, _) if C::IS_YES_OR_NO => Bearing::Suspicious,
        (_, Prediction::Open) | (Likeness::OtherNumbers, Prediction::Number(_)) => Bearing::Spoilt,
        // It finds a way on the twins and none on the probe, though its times are wrong.
        (Likeness::OtherNumbers, _) => Bearing::Likely,
        // Almost any mistake can lead to a phrase, but few to the very number.
        (Likeness::Wrong, Prediction::Number(_)) => Bearing::Suspicious,
        _ => Bearing::Spoilt,
    }
}

fn bearing_of_loss<C: Diagnose>(twins: Likeness) -> Bearing {
    match twins {
        Likeness::Exact => Bearing::Refuted,
        // One of two answers is often right by chance.
        Likeness::Inexact if !C::IS_YES_OR_NO => Bearing::Refuted,
        _ => Bearing::Excused,
    }
}
