//! Escape in a terminal.

use std::collections::BTreeMap;

use sidestep_core::Cell;
use sidestep_core::escape::{Castle, Direction};

use super::Scene;
use crate::picture::text::table::{Layout, Table};
use crate::picture::text::{Chart, FAINT, HAZARD, Mark, REACHED, ROUTE};
use crate::route::Place;
use crate::terminal::WARNING;

pub(super) fn draw(scene: &Scene) -> Chart {
    let (times, under_fire) = match scene.frozen {
        None => (scene.trail.times(), scene.under_fire()),
        Some(now) => {
            let walker = scene.trail.at(now).map(|cell| (cell, "@".to_owned()));
            (walker.into_iter().collect(), scene.bullets_at(now))
        }
    };
    let mut castles = BTreeMap::<_, String>::new();
    for lane in &scene.lanes {
        let (arrows, arrow) =
            (castles.entry(lane.castle.cell).or_default(), arrow(lane.castle.direction));
        if !arrows.contains(arrow) {
            arrows.push(arrow);
        }
    }
    let mark = |cell| {
        let fire = if under_fire.contains(&cell) { "*" } else { "" };
        let ends = ends_on(cell, scene);
        match (times.get(&cell), castles.get(&cell)) {
            (time, arrows) if !ends.is_empty() => {
                let reached = if scene.reached.contains(&cell) { "o" } else { "" };
                let (hazard, walker) =
                    (arrows.map_or(fire, String::as_str), time.map_or(reached, String::as_str));
                Mark::new(format!("{ends}{hazard}{walker}"), ROUTE)
            }
            (Some(time), Some(arrows)) => Mark::new(format!("{arrows}{time}"), ROUTE),
            (Some(time), None) => Mark::new(format!("{fire}{time}"), ROUTE),
            (None, Some(arrows)) => Mark::new(arrows, WARNING),
            _ if cell == scene.goal => Mark::new(format!("{fire}G"), ROUTE),
            _ if scene.reached.contains(&cell) => Mark::new(format!("{fire}o"), REACHED),
            _ if fire.is_empty() => Mark::new('.', FAINT),
            _ => Mark::new(fire, HAZARD),
        }
    };
    let table = Table {
        layout: Layout::Matrix,
        area: scene.field,
        focus: scene.trail.focus(scene.frozen),
        hazards: scene.deciding.clone(),
    };
    Chart { details: rates(scene), ..table.draw(mark, legend(scene)) }
}

/// The letters that point out the ends of a trip that is not the statement's.
fn ends_on(cell: Cell, scene: &Scene) -> String {
    let ends = [(scene.trail.start, 'S'), (scene.goal, 'G')].into_iter();
    ends.filter(|&(end, _)| scene.trail.is_own_trip && end == cell)
        .map(|(_, letter)| letter)
        .collect()
}

fn legend(scene: &Scene) -> Vec<(Mark, &'static str)> {
    let (walker, whereabouts, fire) = match scene.frozen {
        None => ('3', "he is here at time 3 (3-5: waits; 3+: comes back)", "bullets land here"),
        Some(_) => ('@', "he is here now", "a bullet is here now"),
    };
    let mut legend = vec![
        (Mark::new(walker, ROUTE), whereabouts),
        (Mark::new("^v<>", WARNING), "a castle, firing N, S, W or E"),
        (Mark::new('*', HAZARD), fire),
    ];
    legend.extend(scene.meaning_of_reached().map(|meaning| (Mark::new('o', REACHED), meaning)));
    if scene.trail.is_own_trip {
        legend.push((Mark::new("S G", ROUTE), "the start and the goal"));
    } else if scene.meaning_of_reached().is_some() {
        legend.push((Mark::new('G', ROUTE), "the goal"));
    }
    legend
}

/// Each castle's period and speed, in the order in which the grid is read.
fn rates(scene: &Scene) -> Vec<String> {
    let mut castles: Vec<_> = scene.lanes.iter().map(|lane| lane.castle).collect();
    castles.sort_by_key(|castle| castle.cell);
    let describe = |Castle { cell, direction, period, speed }| {
        format!("{} {} period {}, speed {speed}", arrow(direction), Place(cell), period.0)
    };
    castles.into_iter().map(describe).collect()
}

fn arrow(direction: Direction) -> char {
    match direction {
        Direction::North => '^',
        Direction::South => 'v',
        Direction::East => '>',
        Direction::West => '<',
    }
}
