//! Meteor Shower as SVG: cells coloured by when they are destroyed, turning to ash in turn.

use std::collections::BTreeMap;

use sidestep_core::{Cell, Seconds};
use svg::node::element::Group;

use super::Scene;
use crate::picture::vector::clock::Clock;
use crate::picture::vector::grid::Grid;
use crate::picture::vector::palette::{ASH, DANGER, GROUND, REACHED};
use crate::picture::vector::shape::{self, Spot, disc, dots, text};
use crate::picture::vector::sheet::{Legend, Sheet};

/// From the soonest destroyed to the latest.
const HEAT: [&str; 4] = ["#f7845e", "#fbab6b", "#fdd08e", "#feedc2"];

pub(super) fn draw(scene: &Scene) -> Sheet {
    // A lost case plays one more second, in which she has nowhere to go.
    let end = Seconds(scene.trail.end_time().0 + u32::from(scene.answer.is_none()));
    let clock = Clock::new(scene.trail.departure, end, scene.frozen);
    Grid::sheet(Grid::graph(scene.area), clock, |grid, clock, legend| {
        plot(scene, grid, clock, legend)
    })
}

fn plot(scene: &Scene, grid: &Grid, clock: &Clock, legend: &mut Legend) -> Group {
    let heat = Heat::new(scene, clock);
    let route = grid.route(&scene.trail, clock, legend);
    let end = grid.centre(scene.trail.end());
    let end = if scene.answer.is_some() {
        legend.add(shape::goal(Spot::ZERO, 8.0), "the first safe cell");
        shape::goal(end, grid.ring_radius())
    } else {
        legend.add(shape::dead_end(Spot::ZERO, 8.0), "the farthest she gets");
        legend.add_fill(REACHED, "she can get here, but not stay");
        shape::dead_end(end, grid.ring_radius())
    };
    legend.add_fill(GROUND, "never destroyed");
    heat.explain(legend);
    legend.add_fill(ASH, "destroyed by now");

    let mut plot = Group::new().add(doomed_cells(scene, grid, &heat, clock)).add(grid.lines());
    if grid.has_labels() {
        plot = plot.add(labels(scene, grid, legend));
    }
    plot.add(end).add(route)
}

fn deadlines_on<'s>(
    scene: &'s Scene,
    grid: &Grid,
) -> impl Iterator<Item = (&'s Cell, &'s Seconds)> {
    scene.deadlines.iter().filter(|&(&cell, _)| grid.holds(cell))
}

/// Cells that look alike and fall together are one element, so there are at most two a second.
fn doomed_cells(scene: &Scene, grid: &Grid, heat: &Heat, clock: &Clock) -> Group {
    let mut batches = BTreeMap::<_, Vec<Cell>>::new();
    for (&cell, &time) in deadlines_on(scene, grid) {
        let colour = if scene.reached.contains(&cell) { REACHED } else { heat.colour(time) };
        batches.entry((time.0, colour)).or_default().push(cell);
    }
    let draw = |((time, colour), cells): ((u32, &str), Vec<Cell>)| match time {
        _ if time <= clock.first_shown().0 => grid.fill(&cells, ASH),
        _ if time > clock.last || clock.frozen.is_some() => grid.fill(&cells, colour),
        _ => grid.fill(&cells, colour).add(clock.switch("fill", colour, ASH, time)),
    };
    batches.into_iter().map(draw).fold(Group::new(), Group::add)
}

/// Each cell's deadline in one corner, and a dot in another where a meteor lands.
fn labels(scene: &Scene, grid: &Grid, legend: &mut Legend) -> Group {
    legend.add(shape::centred_text(Spot::ZERO, 12.0, 5), "the time when a cell is destroyed");
    legend.add(disc(Spot::ZERO, 3.5, DANGER), "a meteor lands here");
    let (inset, font) = (grid.size * 0.37, (grid.size * 0.19).max(9.0));
    let impacts = scene
        .impacts
        .iter()
        .filter(|&&cell| grid.holds(cell))
        .map(|&cell| grid.centre(cell).moved(inset, inset));
    let label = |(&cell, time): (&Cell, &Seconds)| {
        text(grid.centre(cell).moved(-grid.size * 0.45, -inset), font, time.0)
    };
    let impacts = Group::new().add(dots(impacts, grid.size / 8.0, DANGER));
    deadlines_on(scene, grid).map(label).fold(impacts, Group::add)
}

/// Splits the times after the clock's first evenly among the colours.
struct Heat {
    soonest: u32,
    latest: u32,
    seconds_per_colour: u32,
}

impl Heat {
    fn new(scene: &Scene, clock: &Clock) -> Self {
        let latest = scene.deadlines.values().max().map_or(0, |time| time.0);
        let seconds_per_colour = latest.saturating_sub(clock.first).div_ceil(HEAT.len() as u32);
        Self { soonest: clock.first + 1, latest, seconds_per_colour: seconds_per_colour.max(1) }
    }

    fn colour(&self, Seconds(time): Seconds) -> &'static str {
        HEAT[(time.saturating_sub(self.soonest) / self.seconds_per_colour) as usize]
    }

    fn explain(&self, legend: &mut Legend) {
        for first in (self.soonest..=self.latest).step_by(self.seconds_per_colour as usize) {
            let last = (first + self.seconds_per_colour - 1).min(self.latest);
            let times =
                if first == last { first.to_string() } else { format!("{first} to {last}") };
            legend.add_fill(self.colour(Seconds(first)), format!("destroyed at time {times}"));
        }
    }
}
