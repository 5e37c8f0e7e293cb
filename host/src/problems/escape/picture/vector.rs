//! Escape as SVG: castles, their lines of fire, and bullets in flight.

use sidestep_core::escape::{Castle, Direction};
use svg::node::element::{Group, Line, Path, Rectangle};

use super::{Lane, Scene, heading};
use crate::picture::vector::clock::Clock;
use crate::picture::vector::grid::Grid;
use crate::picture::vector::palette::{DANGER, GROUND, INK, REACHED};
use crate::picture::vector::shape::{
    self, Spot, centred_text, disc, dots, rectangle, segments, short,
};
use crate::picture::vector::sheet::{Legend, Sheet};

const UNDER_FIRE: &str = "#ffb3ad";

/// The least cell, in pixels, with room for a castle's period and speed.
const CAPTIONED_CELL: f64 = 48.0;

pub(super) fn draw(scene: &Scene) -> Sheet {
    let clock = Clock::new(scene.trail.departure, scene.trail.end_time(), scene.frozen);
    Grid::sheet(Grid::matrix(scene.field), clock, |grid, clock, legend| {
        plot(scene, grid, clock, legend)
    })
}

fn plot(scene: &Scene, grid: &Grid, clock: &Clock, legend: &mut Legend) -> Group {
    let reached = Vec::from_iter(scene.reached.iter().copied());
    let still = Group::new()
        .add(grid.fill(&reached, REACHED))
        .add(grid.lines())
        .add(lines_of_fire(scene, grid))
        .add(castles(scene, grid))
        .add(shape::goal(grid.centre(scene.goal), grid.ring_radius()))
        .add(grid.route(&scene.trail, clock, legend));
    let mut plot = if let Some(now) = scene.frozen {
        let spots = scene.bullets_at(now).into_iter().map(|cell| grid.centre(cell));
        still.add(dots(spots, bullet_size(grid), DANGER))
    } else {
        scene.lanes.iter().filter_map(|lane| bullets(lane, grid, clock)).fold(still, Group::add)
    };

    legend.add(shape::goal(Spot::ZERO, 8.0), "the goal");
    if scene.answer.is_none() {
        plot = plot.add(shape::dead_end(grid.centre(scene.trail.end()), grid.ring_radius()));
        let meaning =
            if scene.trail.cells.is_empty() { "he cannot start" } else { "the nearest he gets" };
        legend.add(shape::dead_end(Spot::ZERO, 8.0), meaning);
    }
    if let Some(meaning) = scene.meaning_of_reached() {
        legend.add_fill(REACHED, meaning);
    }
    let castle =
        Group::new().add(walls(Spot::ZERO, 22.0)).add(arrow(Spot::ZERO, 22.0, Direction::East));
    legend.add(
        castle,
        if grid.size >= CAPTIONED_CELL {
            "a castle, with period t and speed v"
        } else {
            "a castle"
        },
    );
    legend.add(disc(Spot::ZERO, 5.0, UNDER_FIRE), "bullets land here");
    legend.add(disc(Spot::ZERO, 5.0, DANGER), "a bullet, deadly at whole seconds");
    plot
}

fn bullet_size(grid: &Grid) -> f64 {
    (grid.size * 0.22).max(4.5)
}

fn lines_of_fire(scene: &Scene, grid: &Grid) -> Group {
    let ends =
        scene.lanes.iter().filter_map(|lane| Some([lane.castle.cell, *lane.landings.last()?]));
    let lines = ends.map(|ends| ends.map(|cell| grid.centre(cell)));
    let landings = scene.under_fire().into_iter().map(|cell| grid.centre(cell));
    Group::new().add(segments(lines, (grid.size / 30.0).max(0.6), UNDER_FIRE)).add(dots(
        landings,
        bullet_size(grid) * 0.75,
        UNDER_FIRE,
    ))
}

/// All of a castle's bullets, as one dotted line: its dots slide along it, and it grows with the
/// first of them. An element for each bullet would take megabytes.
fn bullets(lane: &Lane, grid: &Grid, clock: &Clock) -> Option<Line> {
    let Castle { cell, direction, period, speed } = lane.castle;
    let flight = u32::try_from(lane.landings.len()).ok().filter(|&seconds| seconds > 0)?;
    let (down, right) = heading(direction);
    let (down, right) = (f64::from(down), f64::from(right));
    let velocity = f64::from(speed) * grid.size;
    // Any period past the end of the clock looks the same, and a huge one would lose precision.
    let period = period.0.min(clock.last + 1);
    // Each end lies a little past the middle of a cell. So no dot shows on the castle, and none
    // is at the very end, where it might not be drawn.
    let (muzzle, front) = (grid.size / 4.0, grid.size * 3.0 / 8.0);
    let [from, to] = [muzzle, front].map(|by| grid.centre(cell).moved(right * by, down * by));
    // Some viewers mishandle a negative offset, so it counts down from a whole number of gaps.
    let offset = muzzle + f64::from(clock.last.next_multiple_of(period)) * velocity;
    // The first frame is of the clock's first second, when bullets may be under way.
    let flown = f64::from(clock.first.min(flight)) * velocity;
    let line = Line::new()
        .set("x1", short(from.x))
        .set("y1", short(from.y))
        .set("x2", short(to.x + right * flown))
        .set("y2", short(to.y + down * flown))
        .set("stroke", DANGER)
        .set("stroke-width", short(bullet_size(grid)))
        .set("stroke-dashoffset", short(offset - f64::from(clock.first) * velocity))
        .set("stroke-dasharray", (0, f64::from(period) * velocity));
    let growth = match direction {
        Direction::East | Direction::West => clock.ramp("x2", to.x, right * velocity, flight),
        Direction::North | Direction::South => clock.ramp("y2", to.y, down * velocity, flight),
    };
    Some(line.add(growth).add(clock.ramp("stroke-dashoffset", offset, -velocity, clock.last)))
}

/// Arrows go over all the walls, since castles may share a cell.
fn castles(scene: &Scene, grid: &Grid) -> Group {
    let castles = || scene.lanes.iter().map(|lane| (grid.centre(lane.castle.cell), lane.castle));
    let size = grid.size.max(11.0);
    let mut group = castles().map(|(spot, _)| walls(spot, size)).fold(Group::new(), Group::add);
    for (spot, Castle { cell, direction, period, speed }) in castles() {
        if castles().filter(|(_, other)| other.cell == cell).count() > 1 {
            let (down, right) = heading(direction);
            let aside = spot.moved(f64::from(right) * size / 4.0, f64::from(down) * size / 4.0);
            group = group.add(arrow(aside, size / 2.0, direction));
            continue;
        }
        group = group.add(arrow(spot, size, direction));
        if grid.size >= CAPTIONED_CELL {
            let rates = format!("t{} v{}", abridge(period.0), abridge(speed));
            let under = spot.moved(0.0, size * 0.29);
            group = group.add(centred_text(under, size * 0.16, rates).set("fill", GROUND));
        }
    }
    group
}

fn abridge(rate: u32) -> String {
    if rate < 1_000 { rate.to_string() } else { "1k+".to_owned() }
}

fn walls(centre: Spot, cell: f64) -> Rectangle {
    let side = cell * 0.84;
    rectangle(centre.moved(-side / 2.0, -side / 2.0), side, side, INK).set("rx", short(side / 7.0))
}

fn arrow(centre: Spot, cell: f64, direction: Direction) -> Path {
    let (down, right) = heading(direction);
    let unit = if cell >= CAPTIONED_CELL { cell * 0.15 } else { cell * 0.24 };
    let (down, right) = (f64::from(down) * unit, f64::from(right) * unit);
    let tip = centre.moved(right, down);
    let [left_barb, right_barb] =
        [-1.0, 1.0].map(|side| centre.moved(side * down - right, side * right - down));
    Path::new().set("d", format!("M{tip}L{left_barb}L{right_barb}z")).set("fill", GROUND)
}
