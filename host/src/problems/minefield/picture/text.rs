//! Minefield in a terminal, scaled to fit.

use anstyle::Style;
use sidestep_core::minefield::{Metres, Point, Verdict};

use super::{Ending, Scene};
use crate::picture::text::{Chart, FAINT, Mark, REACHED, ROUTE};
use crate::terminal::{BAD, WARNING};

/// A character is about twice as tall as it is wide.
const COLUMNS_PER_METRE: u32 = 8;
const ROWS_PER_METRE: u32 = 4;
const MAX_COLUMNS: u32 = 64;
const MAX_ROWS: u32 = 24;

pub(super) fn draw(scene: &Scene) -> Chart {
    let mut raster = Raster::new(scene.width, scene.height);
    let safe = Mark::new('o', Style::new());
    let mut legend = vec![(safe.clone(), "a safe point")];
    match &scene.ending {
        Ending::Walk(walk) => {
            let style = if scene.verdict == Verdict::Lucky { ROUTE } else { BAD };
            let (stride, stop) = (Mark::new('.', style), Mark::new('@', style));
            raster.plot(walk.windows(2).flat_map(|ends| between(ends[0], ends[1])), &stride);
            raster.plot(scene.points.iter().copied(), &safe);
            raster.plot(walk.iter().copied(), &stop);
            legend.push((Mark::new("@..@", style), "the shortest walk"));
        }
        Ending::CutOff { reached, nearest } => {
            let (in_reach, last) = (Mark::new('@', REACHED), Mark::new('X', BAD));
            raster.plot(scene.points.iter().copied(), &safe);
            raster.plot(reached.iter().copied(), &in_reach);
            raster.plot([*nearest], &last);
            legend.extend([(in_reach, "one can get here"), (last, "the nearest to the goal")]);
        }
    }
    if scene.is_own_trip && raster.place(scene.start) == raster.place(scene.goal) {
        raster.plot([scene.start], &Mark::new('B', WARNING));
        legend.push((Mark::new('B', WARNING), "both the start and the goal"));
    } else {
        raster.plot([scene.start], &Mark::new('S', WARNING));
        raster.plot([scene.goal], &Mark::new('G', WARNING));
        legend.push((Mark::new("S G", WARNING), "the start and the goal"));
    }
    let is_coarse = raster.columns < scene.width.0 || raster.rows < scene.height.0;
    let shortfall = is_coarse.then(|| "scaled down, so points merge".to_owned());
    Chart { rows: raster.framed(), legend, details: Vec::new(), shortfall }
}

/// Points along a stride, close enough to leave no gap.
fn between(from: Point, to: Point) -> impl Iterator<Item = Point> {
    const PARTS: u32 = 2 * COLUMNS_PER_METRE;
    (1..PARTS).map(move |part| {
        let mix = |from, to| (from * (PARTS - part) + to * part) / PARTS;
        Point::from_centimetres(mix(from.x.0, to.x.0), mix(from.y.0, to.y.0))
    })
}

/// The field as characters. `columns` and `rows` count the steps from one edge to the other.
struct Raster {
    width: Metres,
    height: Metres,
    columns: u32,
    rows: u32,
    /// From the bottom row up.
    marks: Vec<Vec<Mark>>,
}

impl Raster {
    fn new(width: Metres, height: Metres) -> Self {
        let columns = (width.0 * COLUMNS_PER_METRE).min(MAX_COLUMNS);
        let rows = (height.0 * ROWS_PER_METRE).min(MAX_ROWS);
        let row = vec![Mark::new(' ', Style::new()); columns as usize + 1];
        Self { width, height, columns, rows, marks: vec![row; rows as usize + 1] }
    }

    /// The row and column of a point.
    fn place(&self, Point { x, y }: Point) -> (usize, usize) {
        let nearest = |centimetres: u32, steps: u32, Metres(side)| {
            (centimetres * steps + side * 50).checked_div(side * 100).unwrap_or(0) as usize
        };
        (nearest(y.0, self.rows, self.height), nearest(x.0, self.columns, self.width))
    }

    fn plot(&mut self, points: impl IntoIterator<Item = Point>, mark: &Mark) {
        for point in points {
            let (row, column) = self.place(point);
            self.marks[row][column].clone_from(mark);
        }
    }

    fn framed(&self) -> Vec<String> {
        let (top, right) = (format!("y = {}", self.height.0), format!("x = {} m", self.width.0));
        let (margin, inside) = (top.len(), self.columns as usize + 1);
        let faint = |text| Mark::new(text, FAINT).to_string();
        let rule = faint(format!("{:margin$} +{}+", "", "-".repeat(inside)));
        let mut lines = vec![rule.clone()];
        for (index, row) in self.marks.iter().enumerate().rev() {
            let label = match index {
                _ if index == self.rows as usize => &top,
                0 => "0",
                _ => "",
            };
            let marks: String = row.iter().map(Mark::to_string).collect();
            lines.push(faint(format!("{label:>margin$} |")) + &marks + &faint("|".to_owned()));
        }
        let rest = inside - 1;
        lines.extend([rule, faint(format!("{:margin$}  0 {right:>rest$}", ""))]);
        lines
    }
}
