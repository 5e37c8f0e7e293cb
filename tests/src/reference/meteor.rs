//! Meteor, one second at a time.

use sidestep_core::meteor::Trip;
use sidestep_core::{Cell, Seconds};

use super::cells::{Cells, STAY_OR_STEP, STEPS, shifted};
use crate::model::Meteor;

/// How a simulation ended.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// The earliest time on a safe cell, if any.
    pub answer: Option<Seconds>,
    /// Every cell that she can have stood on by then.
    pub visited: Cells,
}

/// Follows every cell that she can be on, until one is safe or none is left.
#[must_use]
pub fn simulate(case: &Meteor) -> Outcome {
    // Two past the farthest strike all is safe, so the third is never needed.
    let Trip { start, time: start_time } = case.trip();
    let cells = case.strikes.iter().map(|strike| strike.cell).chain([start]);
    let side = 3 + cells.map(|cell| cell.x.max(cell.y)).max().unwrap_or(0);
    let [mut doomed, mut destroyed, mut visited, mut here] =
        std::array::from_fn(|_| Cells::new(Cell::new(side, side)));
    let blast = |centre| STAY_OR_STEP.into_iter().filter_map(move |step| shifted(centre, step));
    case.strikes.iter().flat_map(|strike| blast(strike.cell)).for_each(|cell| doomed.insert(cell));

    here.insert(start);
    let mut time = start_time;
    loop {
        for strike in case.strikes.iter().filter(|strike| strike.time.max(start_time) == time) {
            blast(strike.cell).for_each(|cell| destroyed.insert(cell));
        }
        let moves = if time == start_time { &[(0, 0)] } else { STEPS.as_slice() };
        here = here.moved(moves, |cell| !destroyed.contains(cell));
        here.members().iter().for_each(|cell| visited.insert(*cell));
        let is_safe = here.members().iter().any(|cell| !doomed.contains(*cell));
        if is_safe || here.members().is_empty() {
            return Outcome { answer: is_safe.then_some(time), visited };
        }
        time.0 += 1;
    }
}
