//! Drawing as SVG.
//!
//! Attributes hold the scene at time 0 with the whole route, and SMIL animation only moves them
//! on, so a viewer that cannot animate loses nothing else.

mod clock;
mod escape;
mod frame;
mod grid;
mod meteor;
mod minefield;
mod palette;
mod shape;
mod sheet;

use super::Caption;
use super::scene::Scene;

pub(super) fn draw(scene: &Scene, caption: &Caption) -> svg::Document {
    let sheet = match scene {
        Scene::Minefield(scene) => minefield::draw(scene),
        Scene::Meteor(scene) => meteor::draw(scene),
        Scene::Escape(scene) => escape::draw(scene),
    };
    sheet.into_document(caption)
}
