//! Meteor Shower in a terminal.

use super::Scene;
use crate::picture::text::table::{FEW_HAZARDS, Layout, Table};
use crate::picture::text::{Chart, FAINT, HAZARD, Mark, REACHED, ROUTE};

pub(super) fn draw(scene: &Scene) -> Chart {
    let walker = scene.frozen.and_then(|time| scene.trail.at(time));
    let is_own_trip = scene.trail.is_own_trip;
    let mark = |cell| {
        let deadline = scene.deadlines.get(&cell);
        let label = match (deadline, scene.frozen) {
            (None, _) => ".".to_owned(),
            (Some(&time), Some(now)) if time <= now => "#".to_owned(),
            (Some(time), _) => time.0.to_string(),
        };
        let start = if is_own_trip && cell == scene.trail.start { "S" } else { "" };
        if walker == Some(cell) {
            Mark::new(format!("{start}@{label}"), ROUTE)
        } else if scene.trail.cells.contains(&cell) {
            Mark::new(format!("{start}[{label}]"), ROUTE)
        } else if scene.reached.contains(&cell) {
            Mark::new(format!("({label})"), REACHED)
        } else {
            Mark::new(format!("{start}{label}"), if deadline.is_some() { HAZARD } else { FAINT })
        }
    };
    let mut legend = vec![
        (Mark::new('5', HAZARD), "destroyed at time 5"),
        (Mark::new('.', FAINT), "never destroyed"),
    ];
    if is_own_trip {
        legend.push((Mark::new('S', ROUTE), "the start"));
        legend.push((Mark::new("[ ]", ROUTE), "her route from there, one cell a second"));
    } else {
        legend.push((Mark::new("[ ]", ROUTE), "her route from (0, 0), one cell a second"));
    }
    if scene.answer.is_none() {
        legend.push((Mark::new("( )", REACHED), "she can get here"));
    }
    if scene.frozen.is_some() {
        legend.push((Mark::new('#', HAZARD), "destroyed by now"));
        legend.push((Mark::new('@', ROUTE), "she is here now"));
    }
    let hazards =
        scene.impacts.iter().copied().filter(|_| scene.impacts.len() <= FEW_HAZARDS).collect();
    Table {
        layout: Layout::Graph,
        area: scene.area,
        focus: scene.trail.focus(scene.frozen),
        hazards,
    }
    .draw(mark, legend)
}
