//! Minefield as SVG: the whole field, and a close-up where strides are too small to see.

use std::ops::RangeInclusive;

use sidestep_core::minefield::{Centimetres, Metres, Point, STRIDE, Verdict};
use svg::node::element::{Ellipse, Group, Path, Rectangle};

use super::{Ending, Scene, is_stride};
use crate::picture::vector::frame::{Axis, Frame};
use crate::picture::vector::palette::{ASH, DANGER, INK, ROUTE, RULE};
use crate::picture::vector::shape::{self, Spot, disc, dots, polyline, rectangle, segments, short};
use crate::picture::vector::sheet::{Aside, Legend, Panel, Sheet};
use crate::problems::minefield::model::metres;

/// In pixels: the longer side, and the least that the shorter is stretched to.
const SIDE: f64 = 720.0;
const THINNEST: f64 = 90.0;
const MARGIN: f64 = 14.0;
/// In pixels a metre: the most, and the least at which strides can be told apart.
const LARGEST_SCALE: f64 = 110.0;
const CLEAR_SCALE: f64 = 12.0;
const CLOSE_UP_METRES: u32 = 8;
const CLOSE_UP_SCALE: f64 = 26.0;
/// With more points than this in view, the strides between them would hide them.
const MOST_LINKED_POINTS: usize = 120;

pub(super) fn draw(scene: &Scene) -> Sheet {
    let whole = View::whole(scene);
    let (mut plot, mut legend) = (whole.plot(), legend(scene));
    let close_up = (whole.scale() < CLEAR_SCALE).then(|| View::close_up(scene));
    if whole.has_links() || close_up.as_ref().is_some_and(View::has_links) {
        legend.add(polyline(sample_line(), 1.5, RULE), "a stride of at most 1.5 m");
    }
    if let Some(close_up) = &close_up {
        plot = plot.add(whole.outline(close_up));
        legend.add(close_up_box(Spot::ZERO, 16.0, 16.0), "the part shown below");
    }
    let aside = close_up.map(|view| Aside::CloseUp(Panel { plot: view.plot(), frame: view.frame }));
    Sheet { panels: vec![Panel { frame: whole.frame, plot }], legend, aside }
}

fn legend(scene: &Scene) -> Legend {
    let mut legend = Legend::default();
    legend.add(shape::start(Spot::ZERO), "the start");
    legend.add(shape::goal(Spot::ZERO, 8.0), "the goal");
    legend.add(disc(Spot::ZERO, 3.5, ASH), "a safe point");
    let walk = polyline(sample_line(), 3.0, walk_colour(scene));
    match (&scene.ending, scene.verdict) {
        (Ending::Walk(_), Verdict::Lucky) => legend.add(walk, "the shortest walk"),
        (Ending::Walk(_), Verdict::Boom) => {
            legend.add(walk, "the shortest walk, which is too long");
        }
        (Ending::CutOff { .. }, _) => {
            legend.add(disc(Spot::ZERO, 3.5, ROUTE), "one can get here");
            legend.add(shape::dead_end(Spot::ZERO, 8.0), "the nearest to the goal");
            legend.add(stride_range(Spot::ZERO, 10.0, 10.0), "one stride from there");
        }
    }
    legend
}

fn sample_line() -> [Spot; 2] {
    [-9.0, 9.0].map(|x| Spot { x, y: 0.0 })
}

fn walk_colour(scene: &Scene) -> &'static str {
    if scene.verdict == Verdict::Lucky { ROUTE } else { DANGER }
}

fn stride_range(centre: Spot, across: f64, up: f64) -> Ellipse {
    let placed = Ellipse::new().set("cx", short(centre.x)).set("cy", short(centre.y));
    let sized = placed.set("rx", short(across)).set("ry", short(up));
    sized.set("fill", DANGER).set("fill-opacity", 0.14)
}

fn close_up_box(centre: Spot, width: f64, height: f64) -> Rectangle {
    let outline = rectangle(centre.moved(-width / 2.0, -height / 2.0), width, height, "none");
    outline.set("stroke", INK).set("stroke-width", 2.5)
}

/// A part of the field, and the safe points in it.
struct View<'s> {
    scene: &'s Scene,
    frame: Frame,
    points: Vec<Point>,
}

impl<'s> View<'s> {
    fn whole(scene: &'s Scene) -> Self {
        let scale = (SIDE / f64::from(scene.width.0.max(scene.height.0))).min(LARGEST_SCALE);
        let axis = |[name, stretched_name]: [_; 2], Metres(side)| {
            let least = if side == 0 { 0.0 } else { THINNEST / f64::from(side) };
            let name = if least > scale { stretched_name } else { name };
            Axis { name, values: 0..=side, scale: scale.max(least), margin: MARGIN }
        };
        let across = axis(["x (m)", "x (m), stretched"], scene.width);
        Self::new(scene, across, axis(["y (m)", "y (m), stretched"], scene.height))
    }

    /// Around the middle of the walk, or the point where all walks end.
    fn close_up(scene: &'s Scene) -> Self {
        let focus = match &scene.ending {
            Ending::Walk(walk) => walk[walk.len() / 2],
            Ending::CutOff { nearest, .. } => *nearest,
        };
        let axis = |name, focus: Centimetres, Metres(side)| {
            let first = (metres(focus).round() as u32).saturating_sub(CLOSE_UP_METRES / 2);
            let last = (first + CLOSE_UP_METRES).min(side);
            let values = last.saturating_sub(CLOSE_UP_METRES)..=last;
            Axis { name, values, scale: CLOSE_UP_SCALE, margin: MARGIN }
        };
        Self::new(scene, axis("x (m)", focus.x, scene.width), axis("y (m)", focus.y, scene.height))
    }

    fn new(scene: &'s Scene, across: Axis, upright: Axis) -> Self {
        let frame = Frame { across, upright, runs_down: false };
        let points = scene.points.iter().copied().filter(|&point| holds(&frame, point)).collect();
        Self { scene, frame, points }
    }

    fn scale(&self) -> f64 {
        self.frame.across.scale.min(self.frame.upright.scale)
    }

    fn has_links(&self) -> bool {
        self.points.len() <= MOST_LINKED_POINTS && self.scale() >= CLEAR_SCALE
    }

    fn spot(&self, point: Point) -> Spot {
        self.frame.spot(metres(point.x), metres(point.y))
    }

    fn dots<'p>(
        &self,
        points: impl IntoIterator<Item = &'p Point>,
        size: f64,
        colour: &str,
    ) -> Path {
        let shown = points.into_iter().filter(|&&point| holds(&self.frame, point));
        dots(shown.map(|&point| self.spot(point)), size, colour)
    }

    fn plot(&self) -> Group {
        let dot = (150.0 / (self.points.len() as f64).sqrt()).clamp(2.2, 7.0);
        let ground = Group::new().add(self.links()).add(self.dots(&self.points, dot, ASH));
        let mut plot = match &self.scene.ending {
            Ending::Walk(walk) => ground.add(self.walk(walk)),
            Ending::CutOff { reached, nearest } => {
                let [across, up] = [&self.frame.across, &self.frame.upright];
                let (spot, stride) = (self.spot(*nearest), metres(STRIDE));
                let range = stride_range(spot, stride * across.scale, stride * up.scale);
                ground
                    .add(self.frame.clip(range))
                    .add(self.dots(reached, dot, ROUTE))
                    .add(shape::dead_end(spot, 9.0))
            }
        };
        if holds(&self.frame, self.scene.start) {
            plot = plot.add(shape::start(self.spot(self.scene.start)));
        }
        if holds(&self.frame, self.scene.goal) {
            plot = plot.add(shape::goal(self.spot(self.scene.goal), 9.0));
        }
        plot
    }

    fn links(&self) -> Path {
        let points = if self.has_links() { self.points.as_slice() } else { &[] };
        let pairs = points.iter().flat_map(|&from| points.iter().map(move |&to| [from, to]));
        let strides = pairs.filter(|&[from, to]| from < to && is_stride(from, to));
        segments(strides.map(|ends| ends.map(|point| self.spot(point))), 1.5, RULE)
    }

    fn walk(&self, walk: &[Point]) -> Group {
        let (colour, is_clear) = (walk_colour(self.scene), self.scale() >= CLEAR_SCALE);
        // A winding walk needs a fine line, or its turns merge.
        let width = if is_clear { 3.0 } else { (3_000.0 / walk.len() as f64).clamp(0.9, 2.0) };
        let strides = walk.windows(2).map(|ends| [ends[0], ends[1]]);
        let shown = strides.filter(|ends| ends.iter().any(|&point| holds(&self.frame, point)));
        let line = segments(shown.map(|ends| ends.map(|point| self.spot(point))), width, colour);
        let lines = Group::new().add(self.frame.clip(line));
        if is_clear { lines.add(self.dots(walk, 8.0, colour)) } else { lines }
    }

    /// Marks where `part` lies, large enough to be seen.
    fn outline(&self, part: &Self) -> Rectangle {
        let extent = |whole: &Axis, part: &Axis| {
            let [first, last] = bounds(&part.values);
            (first.midpoint(last), ((last - first) * whole.scale).max(24.0))
        };
        let (x, width) = extent(&self.frame.across, &part.frame.across);
        let (y, height) = extent(&self.frame.upright, &part.frame.upright);
        close_up_box(self.frame.spot(x, y), width, height)
    }
}

fn bounds(values: &RangeInclusive<u32>) -> [f64; 2] {
    [*values.start(), *values.end()].map(f64::from)
}

fn holds(frame: &Frame, point: Point) -> bool {
    [(&frame.across, point.x), (&frame.upright, point.y)].into_iter().all(|(axis, value)| {
        let [first, last] = bounds(&axis.values);
        (first..=last).contains(&metres(value))
    })
}
