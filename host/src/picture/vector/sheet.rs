//! The page: a caption, the plot under it, and the legend beside that.

use svg::node::element::{Description, Group, Title};
use svg::{Document, Node};

use super::clock::Clock;
use super::frame::Frame;
use super::palette::{DANGER, GOAL, INK, MUTED, PAPER, RULE};
use super::shape::{Spot, group_at, rectangle, text};
use crate::picture::{Caption, Picture};

const MARGIN: f64 = 24.0;
const CAPTION_LINE: f64 = 21.0;
/// The room for an axis's numbers and name: the upright one's, then the other's.
const AXIS_WIDTH: f64 = 56.0;
const AXIS_HEIGHT: f64 = 44.0;
const SIDEBAR_WIDTH: f64 = 300.0;
const LEGEND_ROW: f64 = 28.0;
const CLOCK_HEIGHT: f64 = 70.0;
/// Enough for the longest story, and for a source of [`SOURCE_CHARACTERS`].
const LEAST_WIDTH: f64 = 760.0;
const SOURCE_CHARACTERS: usize = 80;
const FONTS: &str = "system-ui, -apple-system, Segoe UI, Helvetica, Arial, sans-serif";

pub(crate) struct Sheet {
    /// The whole field, or the strips that a long thin one is cut into.
    pub(crate) panels: Vec<Panel>,
    pub(crate) legend: Legend,
    pub(crate) aside: Option<Aside>,
}

pub(crate) struct Panel {
    pub(crate) frame: Frame,
    pub(crate) plot: Group,
}

/// What stands under the legend.
pub(crate) enum Aside {
    Clock(Clock),
    CloseUp(Panel),
}

#[derive(Default)]
pub(crate) struct Legend(Vec<Group>);

impl Legend {
    /// Adds a row for a mark that is drawn around [`Spot::ZERO`].
    pub(crate) fn add(&mut self, mark: impl Node, meaning: impl std::fmt::Display) {
        let row = group_at(Spot { x: 12.0, y: self.height() + 12.0 });
        self.0.push(row.add(mark).add(text(Spot::ZERO.moved(22.0, 0.0), 13.0, meaning)));
    }

    /// Adds a row for cells of one colour.
    pub(crate) fn add_fill(&mut self, colour: &str, meaning: impl std::fmt::Display) {
        let corner = Spot::ZERO.moved(-9.0, -9.0);
        self.add(rectangle(corner, 18.0, 18.0, colour).set("stroke", RULE), meaning);
    }

    fn height(&self) -> f64 {
        self.0.len() as f64 * LEGEND_ROW
    }
}

impl Picture {
    /// `source` says where the case came from.
    pub(crate) fn into_svg(self, source: &str) -> Document {
        let Self { caption, sheet: Sheet { panels, legend, aside }, .. } = self;
        let (heading, heading_height) = heading(&caption, source);
        let Arrangement { plots, top, far_corner } = Arrangement::of(panels, heading_height);
        let beside = Spot { x: far_corner.x + 1.5 * MARGIN, y: top };
        let (sidebar, sidebar_height) = sidebar(legend, aside);
        let width = (beside.x + SIDEBAR_WIDTH + MARGIN).max(LEAST_WIDTH).ceil();
        let height = (far_corner.y.max(top + sidebar_height) + MARGIN).ceil();
        let paper = rectangle(Spot::ZERO.moved(0.5, 0.5), width - 1.0, height - 1.0, PAPER);
        Document::new()
            .set("viewBox", (0, 0, width, height))
            .set("width", width)
            .set("height", height)
            .set("role", "img")
            .set("font-family", FONTS)
            .set("fill", INK)
            .set("stroke-linecap", "round")
            .set("stroke-linejoin", "round")
            .add(Title::new(&caption.title))
            .add(Description::new().add(svg::node::Text::new(sentences(&caption).join(" "))))
            .add(paper.set("rx", 10).set("stroke", RULE))
            .add(heading)
            .add(plots)
            .add(group_at(beside).add(sidebar))
    }
}

/// Panels in their places on the page.
struct Arrangement {
    plots: Group,
    /// Of the first panel's area.
    top: f64,
    far_corner: Spot,
}

impl Arrangement {
    /// Wide panels go one under another, and tall ones side by side.
    fn of(panels: Vec<Panel>, heading_height: f64) -> Self {
        let is_wide =
            panels.first().is_some_and(|Panel { frame, .. }| frame.width() > frame.height());
        let runs_down = panels.first().is_some_and(|panel| panel.frame.runs_down);
        let (above, below) =
            if runs_down { (AXIS_HEIGHT - 8.0, 0.0) } else { (0.0, AXIS_HEIGHT - 8.0) };
        let mut corner = Spot { x: MARGIN + AXIS_WIDTH, y: heading_height + above };
        let (mut plots, top, mut far_corner) = (Group::new(), corner.y, corner);
        for Panel { frame, plot } in panels {
            let end = corner.moved(frame.width(), frame.height() + below);
            far_corner = Spot { x: far_corner.x.max(end.x), y: far_corner.y.max(end.y) };
            plots = plots.add(group_at(corner).add(frame.around(plot)));
            if is_wide {
                corner.y = end.y + MARGIN + above;
            } else {
                corner.x = end.x + MARGIN + AXIS_WIDTH;
            }
        }
        Self { plots, top, far_corner }
    }
}

fn sentences(caption: &Caption) -> Vec<&str> {
    caption.trip.iter().chain([&caption.summary]).map(String::as_str).collect()
}

/// The heading, and its height.
fn heading(caption: &Caption, source: &str) -> (Group, f64) {
    let line = |y, size, content: &str| text(Spot { x: MARGIN, y }, size, content);
    let colour = if caption.is_won { GOAL } else { DANGER };
    let title = line(32.0, 22.0, &caption.title).set("font-weight", "bold").set("fill", colour);
    let (mut heading, mut y) = (Group::new().add(title), 59.0);
    for sentence in sentences(caption) {
        heading = heading.add(line(y, 14.0, sentence));
        y += CAPTION_LINE;
    }
    (heading.add(line(y, 12.0, &fit_source(source)).set("fill", MUTED)), y + MARGIN)
}

/// The end of a source's name, less the two characters that are no controls but that XML forbids.
fn fit_source(source: &str) -> String {
    let excess = source.chars().count().saturating_sub(SOURCE_CHARACTERS);
    let end: String = source.chars().skip(excess).collect();
    let ellipsis = if excess > 0 { "…" } else { "" };
    format!("{ellipsis}{}", end.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}"))
}

/// The sidebar, and its height.
fn sidebar(legend: Legend, aside: Option<Aside>) -> (Group, f64) {
    let top = Spot { x: 0.0, y: legend.height() };
    let rows = legend.0.into_iter().fold(Group::new(), Group::add);
    match aside {
        None => (rows, top.y),
        Some(Aside::Clock(clock)) => {
            let bar = group_at(top.moved(9.0, 42.0)).add(clock.bar(SIDEBAR_WIDTH - 30.0));
            (rows.add(bar), top.y + CLOCK_HEIGHT)
        }
        Some(Aside::CloseUp(Panel { frame, plot })) => {
            let corner = top.moved(AXIS_WIDTH + 4.0, MARGIN / 2.0);
            let close_up = group_at(corner).add(frame.around(plot));
            (rows.add(close_up), corner.y + frame.height() + AXIS_HEIGHT)
        }
    }
}
