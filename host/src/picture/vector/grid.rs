//! Square cells, and someone walking over them.

use sidestep_core::Cell;
use svg::node::element::{Circle, Group, Path};

use super::clock::Clock;
use super::frame::{Axis, Frame};
use super::palette::{GROUND, INK, ROUTE, WALKER};
use super::shape::{self, Spot, centred_text, disc, polyline, rectangle, segments};
use super::sheet::{Aside, Legend, Panel, Sheet};
use crate::picture::area::Area;
use crate::picture::trail::Trail;

/// Sizes in pixels: for the longer side if cells allow, and the range for one cell.
const SIDE: u32 = 840;
const SMALLEST_CELL: u32 = 3;
const LARGEST_CELL: u32 = 64;
/// The least cells that hold numbers, and that have lines between them.
const LABELLED_CELL: f64 = 30.0;
const RULED_CELL: f64 = 8.0;
/// A field too long for labels is cut into strips, if it is at most this many cells broad.
const THIN_CELLS: u32 = 8;
const STRIP_CELLS: u32 = 24;

/// A field, or a strip of one.
pub(crate) struct Grid {
    frame: Frame,
    /// The side of a cell: whole pixels, so that cells meet with no seam.
    pub(crate) size: f64,
    is_x_across: bool,
}

#[derive(Clone, Copy)]
struct Side {
    name: &'static str,
    first: u32,
    /// The steps from its first cell to its last.
    steps: u32,
}

impl Side {
    fn x_and_y(Area { low, high }: Area, [x, y]: [&'static str; 2]) -> (Self, Self) {
        let side = |name, first, last| Self { name, first, steps: last - first };
        (side(x, low.x, high.x), side(y, low.y, high.y))
    }
}

impl Grid {
    /// `x` runs across and `y` up, unless strips along `y` would then make too wide a page.
    pub(crate) fn graph(area: Area) -> Vec<Self> {
        let (x, y) = Side::x_and_y(area, ["x", "y"]);
        let is_x_across = !is_thin(y.steps, x.steps);
        let (across, upright) = if is_x_across { (x, y) } else { (y, x) };
        Self::strips(across, upright, false, is_x_across)
    }

    /// `x` runs down and `y` across, which puts north at the top.
    pub(crate) fn matrix(area: Area) -> Vec<Self> {
        let (x, y) = Side::x_and_y(area, ["x (south)", "y (east)"]);
        Self::strips(y, x, true, false)
    }

    fn strips(across: Side, upright: Side, runs_down: bool, is_x_across: bool) -> Vec<Self> {
        let (long, short) = (across.steps.max(upright.steps), across.steps.min(upright.steps));
        let cells = if is_thin(long, short) { STRIP_CELLS } else { long + 1 };
        let size = f64::from((SIDE / cells).clamp(SMALLEST_CELL, LARGEST_CELL));
        let strip = |start: u32| {
            let axis = |Side { name, first, steps }| {
                let (from, to) =
                    if steps == long { (start, steps.min(start + cells - 1)) } else { (0, steps) };
                Axis { name, values: first + from..=first + to, scale: size, margin: size / 2.0 }
            };
            let frame = Frame { across: axis(across), upright: axis(upright), runs_down };
            Self { frame, size, is_x_across }
        };
        (0..=long).step_by(cells as usize).map(strip).collect()
    }

    /// Puts each strip's `plot` on a sheet. They all write the same legend.
    pub(crate) fn sheet(
        strips: Vec<Self>,
        clock: Clock,
        plot: impl Fn(&Self, &Clock, &mut Legend) -> Group,
    ) -> Sheet {
        let (is_cut, mut legend) = (strips.len() > 1, Legend::default());
        let panel = |grid: Self| {
            legend = Legend::default();
            let plot = plot(&grid, &clock, &mut legend);
            let plot = if is_cut { Group::new().add(grid.frame.clip(plot)) } else { plot };
            Panel { frame: grid.frame, plot }
        };
        let panels = strips.into_iter().map(panel).collect();
        Sheet { panels, legend, aside: Some(Aside::Clock(clock)) }
    }

    fn across_and_upright(&self, Cell { x, y }: Cell) -> (u32, u32) {
        if self.is_x_across { (x, y) } else { (y, x) }
    }

    pub(crate) fn holds(&self, cell: Cell) -> bool {
        let (across, upright) = self.across_and_upright(cell);
        self.frame.across.values.contains(&across) && self.frame.upright.values.contains(&upright)
    }

    pub(crate) fn centre(&self, cell: Cell) -> Spot {
        let (across, upright) = self.across_and_upright(cell);
        self.frame.spot(across.into(), upright.into())
    }

    pub(crate) fn has_labels(&self) -> bool {
        self.size >= LABELLED_CELL
    }

    /// Fills `cells`. If they are in order, each run of them takes one rectangle.
    pub(crate) fn fill(&self, cells: &[Cell], colour: &str) -> Path {
        let runs = cells.chunk_by(|cell, next| *next == Cell::new(cell.x, cell.y + 1));
        let outline = |run: &[Cell]| {
            let (first, last) = (self.centre(run[0]), self.centre(run[run.len() - 1]));
            let corner = Spot { x: first.x.min(last.x), y: first.y.min(last.y) };
            let [width, height] = [first.x - last.x, first.y - last.y].map(|d| d.abs() + self.size);
            format!(
                "M{}h{width}v{height}h-{width}z",
                corner.moved(-self.size / 2.0, -self.size / 2.0)
            )
        };
        let path = Path::new().set("d", runs.map(outline).collect::<String>());
        path.set("fill", colour).set("shape-rendering", "crispEdges")
    }

    /// The lines between cells, unless they would hide them.
    pub(crate) fn lines(&self) -> Path {
        let (width, height) = (self.frame.width(), self.frame.height());
        let inner = |axis: &Axis| {
            let count =
                if self.size >= RULED_CELL { axis.values.end() - axis.values.start() } else { 0 };
            (1..=count).map(|index| f64::from(index) * self.size)
        };
        let upright = inner(&self.frame.across).map(|x| [0.0, height].map(|y| Spot { x, y }));
        let level = inner(&self.frame.upright).map(|y| [0.0, width].map(|x| Spot { x, y }));
        segments(upright.chain(level), 1.0, INK).set("opacity", 0.1)
    }

    /// The radius of a ring that singles out a cell.
    pub(crate) fn ring_radius(&self) -> f64 {
        (self.size * 0.42).max(9.0)
    }

    /// The start. In a labelled cell it leaves the middle to the time.
    fn start(&self, trail: &Trail, legend: &mut Legend) -> Circle {
        legend.add(shape::start(Spot::ZERO), "the start");
        let inset = if self.has_labels() { self.size * 0.33 } else { 0.0 };
        shape::start(self.centre(trail.start).moved(inset, -inset))
    }

    /// The whole route, and the walker on it.
    pub(crate) fn route(&self, trail: &Trail, clock: &Clock, legend: &mut Legend) -> Group {
        let spots = || trail.cells.iter().map(|&cell| self.centre(cell));
        let with_own_start = |group: Group, legend: &mut Legend| {
            if trail.is_own_trip { group.add(self.start(trail, legend)) } else { group }
        };
        let Some(start) = spots().next() else { return with_own_start(Group::new(), legend) };
        let width = (self.size / 4.0).clamp(2.0, 4.0);
        let radius = (self.size * 0.3).max(6.0);
        let walker = match clock.frozen.map(|time| trail.at(time)) {
            None => Group::new().add(
                walker(start, radius)
                    .add(clock.follow("cx", spots().map(|spot| spot.x)))
                    .add(clock.follow("cy", spots().map(|spot| spot.y))),
            ),
            Some(Some(cell)) => Group::new().add(walker(self.centre(cell), radius)),
            Some(None) => Group::new(),
        };
        let route = Group::new().add(polyline(spots(), width + 2.0, GROUND)).add(polyline(
            spots(),
            width,
            ROUTE,
        ));
        legend.add(self::walker(Spot::ZERO, 8.0), "the walker");
        if self.has_labels() {
            legend.add(time_badge(Spot::ZERO, 11.0, "3"), "the route, with the time on each cell");
            let font = (self.size * 0.2).max(10.0);
            let badge = |(cell, time): (_, String)| time_badge(self.centre(cell), font, &time);
            let times = trail.times().into_iter().filter(|&(cell, _)| self.holds(cell));
            with_own_start(times.map(badge).fold(route.add(walker), Group::add), legend)
        } else {
            let sample = [-9.0, 9.0].map(|x| Spot { x, y: 0.0 });
            legend.add(polyline(sample, width, ROUTE), "the route");
            route.add(self.start(trail, legend)).add(walker)
        }
    }
}

/// Takes the steps of each side.
fn is_thin(long: u32, short: u32) -> bool {
    short < THIN_CELLS && f64::from(SIDE / (long + 1)) < LABELLED_CELL
}

fn walker(centre: Spot, radius: f64) -> Circle {
    disc(centre, radius, WALKER).set("stroke", GROUND).set("stroke-width", 1.5)
}

fn time_badge(centre: Spot, font: f64, time: &str) -> Group {
    let (width, height) = (font * (1.0 + 0.6 * time.len() as f64), font * 1.6);
    let pill = rectangle(centre.moved(-width / 2.0, -height / 2.0), width, height, GROUND);
    Group::new()
        .add(
            pill.set("rx", shape::short(height / 2.0))
                .set("stroke", ROUTE)
                .set("stroke-width", 1.5),
        )
        .add(centred_text(centre, font, time).set("fill", ROUTE).set("font-weight", "bold"))
}
