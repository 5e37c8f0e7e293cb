//! Pictures of a case. A [`scene`] works out what there is to see, and [`text`] or [`vector`]
//! draws it.

mod scene;
mod text;
mod vector;

use sidestep_core::Word;

use crate::model::Model;
use crate::route::Explored;
use crate::terminal::printable;
use scene::Scene;

/// A solved case, ready to be drawn.
pub(crate) struct Picture {
    caption: Caption,
    scene: Scene,
}

/// The words above a picture.
struct Caption {
    /// The problem and the judge's line.
    title: String,
    /// Where the case came from.
    source: String,
    /// What happens, in a sentence.
    story: String,
    is_won: bool,
}

impl Picture {
    pub(crate) fn new(model: &Model, source: &str, buffer: &mut [Word]) -> Explored<Self> {
        let scene = Scene::new(model, buffer)?;
        let caption = Caption {
            title: scene.title(),
            source: printable(source),
            story: scene.story(),
            is_won: scene.is_won(),
        };
        Ok(Self { caption, scene })
    }

    /// Lines for a terminal, with styles.
    pub(crate) fn text(&self) -> String {
        text::draw(&self.scene, &self.caption)
    }

    pub(crate) fn svg(&self) -> svg::Document {
        vector::draw(&self.scene, &self.caption)
    }
}
