//! Testing one probe: the program answers it, and then its twins.

use super::effort::Effort;
use super::evidence::Evidence;
use super::pair::{Pair, Winner};
use super::predictions::CaseId;
use super::score::Worth;
use super::twins::{Likeness, Twins};
use super::{Diagnose, Prediction};

/// How far the test of one probe has got.
pub(super) enum Test {
    Unasked,
    Answered(Winner, Prediction),
    Awaiting(Winner, Prediction, Twins),
    Counted(Winner, Worth, Twins),
    Spoilt {
        winner: Winner,
        printed: Prediction,
        is_erratic: bool,
    },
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
        *self = match *self {
            Self::Unasked if evidence.has_asked(probe) => {
                let winner = |printed| pair.winner(probe, printed, &evidence.predictions);
                match evidence.answer_to(probe).map(|printed| (winner(printed), printed)) {
                    None | Some((Winner::Both, _)) => Self::Moot,
                    // That tells against each alike.
                    Some((Winner::Neither, _)) if pair.are_rivals => Self::Moot,
                    Some((winner, printed)) => Self::Answered(winner, printed),
                }
            }
            Self::Awaiting(winner, printed, ref twins) => {
                let Some(likeness) = twins.likeness(evidence) else { return };
                if let Some(worth) = worth::<C>(likeness, winner, printed) {
                    Self::Counted(winner, worth, twins.clone())
                } else {
                    let is_erratic = twins.are_partly_right(evidence);
                    Self::Spoilt { winner, printed, is_erratic }
                }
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
            // Almost any mistake can lead to a phrase, but few to the very number.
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

/// What a probe counts for, unless its twins spoil it.
fn worth<C: Diagnose>(twins: Likeness, winner: Winner, printed: Prediction) -> Option<Worth> {
    match (twins, winner) {
        (Likeness::Exact, Winner::Suspect | Winner::Other) => Some(Worth::FULL),
        // It finds a way on the twins and none on the probe, though its times are wrong.
        (Likeness::OtherNumbers, Winner::Suspect) if printed.is_phrase() => Some(Worth::HALF),
        (Likeness::OtherNumbers | Likeness::Wrong, _) => None,
        // It is right where the suspect is wrong, and seldom so by chance.
        (_, Winner::Other) if !C::IS_YES_OR_NO => Some(Worth::FULL),
        _ => Some(Worth::HALF),
    }
}
