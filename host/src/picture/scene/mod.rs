//! What there is to see in a case, however it is drawn.

mod escape;
mod meteor;
mod minefield;
mod trail;

use sidestep_core::minefield::Verdict;
use sidestep_core::{Answer, Word};

pub(super) use escape::{Battlefield, Lane, heading};
pub(super) use meteor::Shower;
pub(super) use minefield::{Crossing, Ending, is_stride};
pub(super) use trail::Trail;

use crate::model::Model;
use crate::route::Explored;

pub(super) enum Scene {
    Minefield(Crossing),
    Meteor(Shower),
    Escape(Battlefield),
}

impl Scene {
    pub(super) fn new(model: &Model, buffer: &mut [Word]) -> Explored<Self> {
        Ok(match model {
            Model::Minefield(case) => Self::Minefield(Crossing::new(case, buffer)?),
            Model::Meteor(case) => Self::Meteor(Shower::new(case, buffer)?),
            Model::Escape(case) => Self::Escape(Battlefield::new(case, buffer)?),
        })
    }

    pub(super) fn title(&self) -> String {
        match self {
            Self::Minefield(scene) => format!("Minefield: {}", Answer::Minefield(scene.verdict)),
            Self::Meteor(scene) => format!("Meteor Shower: {}", Answer::Meteor(scene.answer)),
            Self::Escape(scene) => format!("Escape: {}", Answer::Escape(scene.answer)),
        }
    }

    pub(super) fn story(&self) -> String {
        match self {
            Self::Minefield(scene) => scene.story(),
            Self::Meteor(scene) => scene.story(),
            Self::Escape(scene) => scene.story(),
        }
    }

    pub(super) fn is_won(&self) -> bool {
        match self {
            Self::Minefield(scene) => scene.verdict == Verdict::Lucky,
            Self::Meteor(scene) => scene.answer.is_some(),
            Self::Escape(scene) => scene.answer.is_some(),
        }
    }
}
