//! Drawing in a terminal. Every mark is ASCII and differs in shape, so colour only adds emphasis.

pub(crate) mod table;

use std::fmt;

use anstyle::{AnsiColor, Style};

use super::{Caption, Picture};
use crate::terminal::{BAD, GOOD, NOTE};

pub(crate) const ROUTE: Style = GOOD;
pub(crate) const HAZARD: Style = AnsiColor::Red.on_default();
pub(crate) const REACHED: Style = AnsiColor::Cyan.on_default();
pub(crate) const FAINT: Style = Style::new().dimmed();

const TERMINAL_COLUMNS: usize = 80;

/// Lines with styles. `source` says where the case came from.
pub(crate) fn draw(picture: Picture, source: &str) -> String {
    let Chart { rows, legend, details, shortfall } = picture.chart;
    let Caption { title, trip, summary, is_won } = picture.caption;
    let title = Mark::new(title, if is_won { GOOD } else { BAD });
    let mut lines = vec![format!("{title}  ({source})")];
    lines.extend(trip.into_iter().chain([summary, String::new()]));
    lines.extend(rows);
    lines.push(String::new());
    let width = legend.iter().map(|(mark, _)| mark.text.len()).max().unwrap_or(0);
    lines.extend(legend.iter().map(|(mark, meaning)| format!("  {mark:>width$}  {meaning}")));
    if !details.is_empty() {
        lines.push(String::new());
        lines.extend(in_columns(&details));
    }
    lines.extend(shortfall.map(|shortfall| {
        format!("\n{NOTE}note:{NOTE:#} {shortfall}; add -o FILE.svg for a full picture")
    }));
    lines.join("\n")
}

fn in_columns(items: &[String]) -> impl Iterator<Item = String> {
    let width = items.iter().map(String::len).max().unwrap_or(0);
    items.chunks((TERMINAL_COLUMNS / (width + 3)).max(1)).map(move |items| {
        let cells: Vec<_> = items.iter().map(|item| format!("{item:width$}")).collect();
        format!("  {}", cells.join("   ").trim_end())
    })
}

/// A drawing, without its caption.
pub(crate) struct Chart {
    pub(crate) rows: Vec<String>,
    pub(crate) legend: Vec<(Mark, &'static str)>,
    /// Short facts that no mark has room for.
    pub(crate) details: Vec<String>,
    /// What was given up to fit a terminal.
    pub(crate) shortfall: Option<String>,
}

/// Styled text, which is padded by its visible width.
#[derive(Clone)]
pub(crate) struct Mark {
    text: String,
    style: Style,
}

impl Mark {
    pub(crate) fn new(text: impl fmt::Display, style: Style) -> Self {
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
