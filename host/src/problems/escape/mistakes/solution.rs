//! Following every cell that he can be on, second by second, with the given mistakes.

use sidestep_core::Cell;
use sidestep_core::escape::{Castle, MAX_CASTLES, MAX_ENERGY, MAX_SIDE};

use super::Escape;
use super::Mistake::{self, *};
use super::fire::{Cells, Fire, holds};
use crate::diagnosis::{Diagnose, Prediction};

/// No small probe is first won so long after `d`.
const LONG_OVERDUE: u32 = 60;

enum Ending {
    Arrived(u32),
    NoMoveLeft(u32),
    OutOfTime,
}

pub(super) fn answer(case: &Escape, mistakes: &[Mistake]) -> Prediction {
    let mut deadline = case.energy.0;
    let mut grace = None;
    for mistake in mistakes {
        match *mistake {
            RefusesArrivalAtD => deadline = deadline.saturating_sub(1),
            AllowsSecondLate { .. } => deadline += 1,
            IgnoresEnergy { .. } => deadline += LONG_OVERDUE,
            GivesUpAt999 => deadline = deadline.min(MAX_ENERGY.0 - 1),
            SilentWhenBoxedIn(seconds) => grace = Some(seconds),
            _ => {}
        }
    }
    match search(case, deadline + grace.unwrap_or(0), mistakes) {
        Ending::Arrived(time) if time <= deadline => {
            Prediction::Number(time + u32::from(mistakes.contains(&AnswerIsOneMore)))
        }
        Ending::NoMoveLeft(time) if grace.is_some_and(|grace| time <= deadline + grace) => {
            Prediction::Nothing
        }
        _ if mistakes.contains(&SilentWithNoWay) => Prediction::Nothing,
        _ => Prediction::Phrase(Escape::PHRASES[0]),
    }
}

/// The goal and the castles.
fn as_read(case: &Escape, mistakes: &[Mistake]) -> (Cell, Vec<Castle>) {
    let swapped_by = |mistake, cell: Cell| {
        if mistakes.contains(&mistake) { Cell::new(cell.y, cell.x) } else { cell }
    };
    let goal = swapped_by(SwapsSides, case.goal);
    let room = MAX_CASTLES as usize - usize::from(mistakes.contains(&RoomFor99Castles));
    let castles = case
        .castles
        .iter()
        .take(room)
        .map(|it| Castle { cell: swapped_by(SwapsXAndYOfCastles, it.cell), ..*it });
    (goal, castles.filter(|it| it.cell.x <= goal.x && it.cell.y <= goal.y).collect())
}

fn search(case: &Escape, end: u32, mistakes: &[Mistake]) -> Ending {
    let makes = |mistake| mistakes.contains(&mistake);
    let (goal, castles) = as_read(case, mistakes);
    let (last, goal_bit) = (goal.x as usize, 1 << goal.y);
    let mut closed: Cells = vec![0; last + 1];
    for &Castle { cell: Cell { x, y }, .. } in &castles {
        let (x, y) = if makes(TransposesCastleMap) { (y as usize, x) } else { (x as usize, y) };
        let rows = if makes(CastlesCloseColumns) { 0..=last } else { x..=x };
        closed.get_mut(rows).into_iter().flatten().for_each(|row| *row |= 1 << y);
    }
    let (mut fire, mut fire_ends, mut shelter) = (Fire::of(&castles, goal, mistakes), u32::MAX, 0);
    let mut open: Cells = closed.iter().map(|row| !row & (2 * goal_bit - 1)).collect();
    let (waits, mut returns, mut steps_back) = (!makes(NeverWaits), true, [true; 2]);
    let mut seen: Cells = vec![0; last + 1];
    for mistake in mistakes {
        match *mistake {
            WalksThroughCastles { .. } => open.fill(2 * goal_bit - 1),
            ArrivesInCastle => open[last] |= goal_bit,
            SafeOnGoal { even_in_castle } => {
                shelter = goal_bit;
                open[last] |= if even_in_castle { goal_bit } else { 0 };
            }
            AllowsSecondLate { under_fire: false } | IgnoresEnergy { under_fire: false } => {
                fire_ends = fire_ends.min(case.energy.0 + 1);
            }
            NoFireAtD => fire_ends = case.energy.0,
            FieldEndsAt99 if goal.x.max(goal.y) == MAX_SIDE => open[last] &= !goal_bit,
            VisitsCellOnce { marks_start } => (returns, seen[0]) = (false, marks_start.into()),
            NeverStepsBack { in_x, in_y } => steps_back = [!in_x, !in_y],
            NeverReturns => (returns, seen[0]) = (false, 1),
            _ => {}
        }
    }
    let (slants, ends_on_edge) = (makes(StepsDiagonally), makes(ArrivesOnEitherEdge));
    let waits_on_seen = returns || makes(NeverReturns);

    let mut here: Cells = vec![0; last + 1];
    here[0] = 1;
    let (mut next, mut hit) = (here.clone(), here.clone());
    for time in 1..=end {
        if time < fire_ends {
            fire.mark(time, &mut hit);
        } else {
            hit.fill(0);
        }
        hit[last] &= !shelter;
        for x in 0..=last {
            let staying = if waits { here[x] } else { 0 };
            let mut reached = (beside(&here, x, steps_back, slants) | staying) & open[x] & !hit[x];
            if !returns {
                reached &= !seen[x] | if waits_on_seen { staying } else { 0 };
                seen[x] |= reached;
            }
            next[x] = reached;
        }
        std::mem::swap(&mut here, &mut next);
        let is_on_edge = || here[last] != 0 || here.iter().any(|row| row & goal_bit != 0);
        if holds(&here, goal) || (ends_on_edge && is_on_edge()) {
            return Ending::Arrived(time);
        }
        if here.iter().all(|&row| row == 0) {
            return Ending::NoMoveLeft(time);
        }
    }
    Ending::OutOfTime
}

/// The cells of row `x` that are one step from a cell of `rows`.
fn beside(rows: &Cells, x: usize, [north, west]: [bool; 2], slants: bool) -> u128 {
    let sideways = |row: u128| row << 1 | if west { row >> 1 } else { 0 };
    let from_south = rows.get(x + 1).filter(|_| north).unwrap_or(&0);
    let across = from_south | x.checked_sub(1).map_or(0, |x| rows[x]);
    across | sideways(rows[x] | if slants { across } else { 0 })
}
