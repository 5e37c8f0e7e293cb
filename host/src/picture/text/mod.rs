//! Drawing in a terminal. Every mark is ASCII and differs in shape, so colour only adds emphasis.

mod escape;
mod meteor;
mod minefield;
mod table;

use std::fmt;

use anstyle::{AnsiColor, Style};

use super::Caption;
use super::scene::Scene;
use crate::terminal::{BAD, GOOD, NOTE};

const ROUTE: Style = GOOD;
const HAZARD: Style = AnsiColor::Red.on_default();
const REACHED: Style = AnsiColor::Cyan.on_default();
const FAINT: Style = Style::new().dimmed();

pub(super) fn draw(scene: &Scene, caption: &Caption) -> String {
    let Chart { rows, legend, shortfall } = match scene {
        Scene::Minefield(scene) => minefield::draw(scene),
        Scene::Meteor(scene) => meteor::draw(scene),
        Scene::Escape(scene) => escape::draw(scene),
    };
    let Caption { title, source, story, is_won } = caption;
    let title = Mark::new(title, if *is_won { GOOD } else { BAD });
    let mut lines = vec![format!("{title}  ({source})"), story.clone(), String::new()];
    lines.extend(rows);
    lines.push(String::new());
    let width = legend.iter().map(|(mark, _)| mark.text.len()).max().unwrap_or(0);
    lines.extend(legend.iter().map(|(mark, meaning)| format!("  {mark:>width$}  {meaning}")));
    lines.extend(shortfall.map(|shortfall| {
        format!("\n{NOTE}note:{NOTE:#} {shortfall}; add -o FILE.svg for a full picture")
    }));
    lines.join("\n")
}

/// A drawing, without its caption.
struct Chart {
    rows: Vec<String>,
    legend: Vec<(Mark, &'static str)>,
    /// What was given up to fit a terminal.
    shortfall: Option<String>,
}

/// Styled text, which is padded by its visible width.
#[derive(Clone)]
struct Mark {
    text: String,
    style: Style,
}

impl Mark {
    fn new(text: impl fmt::Display, style: Style) -> Self {
        Self { text: text.to_string(), style }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.style.render())?;
        f.pad(&self.text)?;
        write!(f, "{}", self.style.render_reset())
    }
}
