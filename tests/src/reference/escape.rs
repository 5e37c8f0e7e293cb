//! Escape, one second and one bullet at a time.

use sidestep_core::escape::{Castle, Direction};
use sidestep_core::{Cell, Seconds};

use super::cells::{Cells, STAY_OR_STEP, shifted};
use crate::model::Escape;

/// The cells that he can be alive on, for each second from 0 to the end of his energy.
pub fn simulate(case: &Escape) -> impl Iterator<Item = Cells> {
    let mut castles = Cells::new(case.goal);
    case.castles.iter().for_each(|castle| castles.insert(castle.cell));
    let mut bullets: Vec<(Cell, &Castle)> = Vec::new();
    let mut here = Cells::new(case.goal);
    let trip = case.trip();

    (0..=case.energy).map(move |time| {
        let flown = |&(cell, owner)| Some((fly(cell, owner, &castles, case.goal)?, owner));
        bullets = bullets.iter().filter_map(flown).collect();
        if time == trip.time.0 && bullets.iter().all(|(cell, _)| *cell != trip.start) {
            here.insert(trip.start);
        } else {
            let mut deadly = castles.clone();
            bullets.iter().for_each(|(cell, _)| deadly.insert(*cell));
            here = here.moved(&STAY_OR_STEP, |cell| !deadly.contains(cell));
        }
        let firing = case.castles.iter().filter(|castle| time % castle.period.0 == 0);
        bullets.extend(firing.map(|castle| (castle.cell, castle)));
        here.clone()
    })
}

/// The earliest time on the goal, if any.
#[must_use]
pub fn earliest_arrival(case: &Escape) -> Option<Seconds> {
    let goal = case.trip().goal;
    simulate(case).position(|cells| cells.contains(goal)).map(|time| Seconds(time as u32))
}

/// Where a bullet is a second later, unless it meets a castle or leaves the field.
fn fly(from: Cell, owner: &Castle, castles: &Cells, corner: Cell) -> Option<Cell> {
    let step = match owner.direction {
        Direction::North => (-1, 0),
        Direction::South => (1, 0),
        Direction::West => (0, -1),
        Direction::East => (0, 1),
    };
    let is_clear =
        |cell: &Cell| cell.x <= corner.x && cell.y <= corner.y && !castles.contains(*cell);
    (0..owner.speed).try_fold(from, |cell, _| shifted(cell, step).filter(is_clear))
}
