//! Replaying routes against the rules. Every route runs from its trip's start, which it includes.
//!
//! The grid checkers work out each hazard from its formula, so they also check the simulations.

use std::collections::HashSet;

use sidestep_core::escape::{Castle, Direction};
use sidestep_core::minefield::{Point, Trip};
use sidestep_core::{Cell, Seconds};

use crate::model::{Escape, Meteor, Minefield};
use crate::reference::Length;
use crate::reference::minefield::stride_square;

/// The first rule that a route breaks, with the index of the place in the route.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Breach {
    /// It is empty, or begins away from the start.
    WrongStart,
    /// No legal move leads here from the place before.
    IllegalMove(usize),
    /// This place is unlisted, destroyed, off the field, a castle's or under a bullet.
    Deadly(usize),
    /// It takes more seconds than he has energy.
    OutOfEnergy,
    /// It ends away from the goal, or on a cell that will be destroyed.
    WrongEnd,
}

/// The length of a walk to the goal. The caller compares it with the limit.
///
/// # Errors
///
/// The walk breaks a rule.
pub fn minefield(case: &Minefield, route: &[Point]) -> Result<Length, Breach> {
    let Trip { start, goal } = case.trip();
    require(route.first() == Some(&start), Breach::WrongStart)?;
    let safe: HashSet<_> = case.points.iter().copied().chain([start, goal]).collect();
    let mut length = Length::default();
    for index in 1..route.len() {
        let square = stride_square(route[index - 1], route[index]);
        length = length.plus_root(square.ok_or(Breach::IllegalMove(index))?);
        require(safe.contains(&route[index]), Breach::Deadly(index))?;
    }
    require(route.last() == Some(&goal), Breach::WrongEnd).map(|()| length)
}

/// The time at which a route of one cell a second ends on a safe cell.
///
/// # Errors
///
/// The route breaks a rule. [`Breach::WrongEnd`] means that it breaks no other.
pub fn meteor(case: &Meteor, route: &[Cell]) -> Result<Seconds, Breach> {
    let is_destroyed = |cell, time| {
        case.strikes.iter().any(|strike| strike.time.0 <= time && distance(strike.cell, cell) <= 1)
    };
    let trip = case.trip();
    let (end, time) = replay(route, (trip.start, trip.time), |steps| steps == 1, is_destroyed)?;
    require(!is_destroyed(end, u32::MAX), Breach::WrongEnd).map(|()| time)
}

/// The time at which a route of one cell a second ends on the goal.
///
/// # Errors
///
/// The route breaks a rule. [`Breach::WrongEnd`] means that it breaks no other.
pub fn escape(case: &Escape, route: &[Cell]) -> Result<Seconds, Breach> {
    let trip = case.trip();
    let is_deadly = |cell: Cell, time| {
        let is_closed = |castle: &Castle| castle.cell == cell && time > trip.time.0;
        let kills = |castle: &Castle| is_closed(castle) || hits(case, castle, cell, time);
        cell.x > case.goal.x || cell.y > case.goal.y || case.castles.iter().any(kills)
    };
    let (end, time) = replay(route, (trip.start, trip.time), |steps| steps <= 1, is_deadly)?;
    require(time.0 <= case.energy, Breach::OutOfEnergy)?;
    require(end == trip.goal, Breach::WrongEnd).map(|()| time)
}

/// Whether a bullet of `castle` is on `cell` at `time`.
fn hits(case: &Escape, castle: &Castle, cell: Cell, time: u32) -> bool {
    let from = castle.cell;
    let range_to = |to: Cell| {
        let is_ahead = match castle.direction {
            Direction::North => to.y == from.y && to.x < from.x,
            Direction::South => to.y == from.y && to.x > from.x,
            Direction::West => to.x == from.x && to.y < from.y,
            Direction::East => to.x == from.x && to.y > from.y,
        };
        is_ahead.then(|| distance(from, to))
    };
    range_to(cell).is_some_and(|range| {
        let shot = time.checked_sub(range / castle.speed);
        range % castle.speed == 0
            && shot.is_some_and(|shot| shot % castle.period.0 == 0)
            && case.castles.iter().filter_map(|other| range_to(other.cell)).all(|wall| wall > range)
    })
}

/// Where and when a grid route ends.
fn replay(
    route: &[Cell],
    (start, Seconds(start_time)): (Cell, Seconds),
    is_move: impl Fn(u32) -> bool,
    is_deadly: impl Fn(Cell, u32) -> bool,
) -> Result<(Cell, Seconds), Breach> {
    require(route.first() == Some(&start), Breach::WrongStart)?;
    for (index, &cell) in route.iter().enumerate() {
        require(
            index == 0 || is_move(distance(route[index - 1], cell)),
            Breach::IllegalMove(index),
        )?;
        require(!is_deadly(cell, start_time + index as u32), Breach::Deadly(index))?;
    }
    let last = route.len() - 1;
    Ok((route[last], Seconds(start_time + last as u32)))
}

fn distance(from: Cell, to: Cell) -> u32 {
    from.x.abs_diff(to.x) + from.y.abs_diff(to.y)
}

fn require(holds: bool, breach: Breach) -> Result<(), Breach> {
    if holds { Ok(()) } else { Err(breach) }
}
