//! Meteor Shower in a terminal.

use super::table::{Layout, Table};
use super::{Chart, FAINT, HAZARD, Mark, REACHED, ROUTE};
use crate::picture::scene::Shower;

pub(super) fn draw(scene: &Shower) -> Chart {
    let mark = |cell| {
        let deadline = scene.deadlines.get(&cell);
        let fate = deadline.map_or_else(|| ".".to_owned(), |time| time.0.to_string());
        if scene.trail.0.contains(&cell) {
            Mark::new(format!("[{fate}]"), ROUTE)
        } else if scene.reached.contains(&cell) {
            Mark::new(format!("({fate})"), REACHED)
        } else {
            Mark::new(fate, if deadline.is_some() { HAZARD } else { FAINT })
        }
    };
    let mut legend = vec![
        (Mark::new('5', HAZARD), "destroyed at time 5"),
        (Mark::new('.', FAINT), "never destroyed"),
        (Mark::new("[ ]", ROUTE), "her route from (0, 0), one cell a second"),
    ];
    if scene.answer.is_none() {
        legend.push((Mark::new("( )", REACHED), "she can get here"));
    }
    Table { layout: Layout::Graph, corner: scene.corner, focus: scene.trail.end() }
        .draw(mark, legend)
}
