//! Showers that turn on one rule.

use sidestep_core::Cell;
use sidestep_core::meteor::{MAX_COORDINATE, MAX_TIME, Strike};

use super::{Dice, Meteor, Model, shower, strike, way_to_safety};

/// Strikes around the origin, each at about the time when she could be there.
fn around_origin(dice: &mut Dice, count: u32) -> Vec<Strike> {
    let side = count.isqrt() + dice.roll(0..=1);
    let mut strikes = dice.several(count, |dice| {
        let (x, y) = (dice.roll(0..=side), dice.roll(0..=side));
        strike(x, y, x + y + dice.roll(0..=2 * side + 2))
    });
    // Most small showers would otherwise leave her where she is.
    if let Some(first) = strikes.first_mut() {
        *first = on_origin(dice, 2, 6);
    }
    strikes
}

/// A strike whose blast takes in the origin.
fn on_origin(dice: &mut Dice, earliest: u32, latest: u32) -> Strike {
    let (x, y) = dice.pick(&[(0, 0), (0, 1), (1, 0)]);
    strike(x, y, dice.roll(earliest..=latest))
}

pub(super) fn plain(dice: &mut Dice, size: u32) -> Model {
    let strikes = around_origin(dice, size);
    shower(dice, strikes, size)
}

pub(super) fn tiny(dice: &mut Dice, size: u32) -> Model {
    let mut strikes = vec![on_origin(dice, 1, 4)];
    let any = |dice: &mut Dice| strike(dice.roll(0..=3), dice.roll(0..=3), dice.roll(0..=5));
    strikes.extend(dice.several(size - 1, any));
    shower(dice, strikes, size)
}

/// Strikes that just miss the origin, and now and then a late one that does not.
pub(super) fn safe_origin(dice: &mut Dice, size: u32) -> Model {
    let mut strikes = dice.several(size, |dice| {
        let (x, y) = dice.pick(&[(1, 1), (2, 0), (0, 2), (2, 1)]);
        strike(x, y, dice.roll(0..=3))
    });
    if dice.one_in(4) {
        strikes[0] = on_origin(dice, 5, MAX_TIME.0);
    }
    shower(dice, strikes, size)
}

pub(super) fn origin_gone(dice: &mut Dice, size: u32) -> Model {
    let mut strikes = around_origin(dice, size);
    let time = dice.pick(&[0, 0, 1, 2]);
    strikes[0] = on_origin(dice, time, time);
    shower(dice, strikes, size)
}

/// A close chase, with later strikes on the same cells.
pub(super) fn struck_again(dice: &mut Dice, size: u32) -> Model {
    let mut strikes = pursue(dice, size.div_ceil(2), aim_at_her);
    if dice.one_in(3) {
        strikes[0].time.0 = dice.roll(0..=1);
    }
    let again = |&Strike { cell, time }| strike(cell.x, cell.y, time.0 + dice.roll(1..=20));
    let later: Vec<_> = strikes.iter().map(again).collect();
    shower(dice, [strikes, later].concat(), size)
}

/// Adds strikes one by one, each aimed at her best way out so far. Only the last may leave none.
fn pursue(dice: &mut Dice, count: u32, aim: fn(&mut Dice, &[Cell]) -> Strike) -> Vec<Strike> {
    /// Each aimed strike takes a solve, so any more than this are repeats.
    const MOST_AIMED: u32 = 200;
    let mut strikes = vec![on_origin(dice, 2, 9)];
    let mut route = way_to_safety(&strikes).unwrap_or_else(|| vec![Cell::ORIGIN]);
    let aimed = count.min(MOST_AIMED) as usize;
    for _ in 0..4 * aimed {
        if strikes.len() == aimed {
            break;
        }
        strikes.push(aim(dice, &route));
        match way_to_safety(&strikes) {
            Some(next) => route = next,
            None if strikes.len() < aimed => drop(strikes.pop()),
            None => {}
        }
    }
    strikes.into_iter().cycle().take(count as usize).collect()
}

/// A strike whose blast takes in `cell`.
fn covering(dice: &mut Dice, Cell { x, y }: Cell, time: u32) -> Strike {
    let (left, down) = (x.saturating_sub(1), y.saturating_sub(1));
    let (x, y) = dice.pick(&[(x, y), (x + 1, y), (x, y + 1), (left, y), (x, down)]);
    strike(x, y, time)
}

/// Hits a cell of her route as she arrives, or a second later.
fn aim_at_her(dice: &mut Dice, route: &[Cell]) -> Strike {
    let any = dice.index(route);
    let second = dice.pick(&[any, route.len() - 1, route.len() - 1]);
    let time = second as u32 + dice.pick(&[0, 1, 1, 2]);
    covering(dice, route[second], time)
}

/// Dooms her refuge, or walls off the way on from it.
fn herd(dice: &mut Dice, route: &[Cell]) -> Strike {
    let refuge = route[route.len() - 1];
    if dice.one_in(3) {
        strike(refuge.x + dice.roll(0..=2), refuge.y + dice.roll(0..=2), 0)
    } else {
        covering(dice, refuge, MAX_TIME.0 / 2)
    }
}

pub(super) fn chase(dice: &mut Dice, size: u32) -> Model {
    let strikes = pursue(dice, size, aim_at_her);
    shower(dice, strikes, size)
}

pub(super) fn step_back(dice: &mut Dice, size: u32) -> Model {
    let turns_back =
        |route: Vec<Cell>| route.array_windows().any(|[from, to]| to.x + to.y < from.x + from.y);
    let strikes = dice.seek(
        |dice| pursue(dice, size.min(60), herd),
        |strikes| way_to_safety(strikes).is_some_and(turns_back),
    );
    shower(dice, strikes, size)
}

pub(super) fn latest(dice: &mut Dice, size: u32) -> Model {
    let mut strikes = around_origin(dice, size);
    for strike in &mut strikes {
        strike.time.0 = dice.pick(&[MAX_TIME.0, MAX_TIME.0, MAX_TIME.0, 999, 512, 256, 255, 128]);
    }
    shower(dice, strikes, size)
}

/// Early strikes on the far edges, whose blasts wrap around to her side of a grid that is too small.
pub(super) fn far_edge(dice: &mut Dice, size: u32) -> Model {
    let mut strikes = dice.several(size.div_ceil(2), |dice| {
        strike(dice.pick(&[0, 0, 1, 2, MAX_COORDINATE]), MAX_COORDINATE, dice.roll(0..=1))
    });
    strikes.extend(around_origin(dice, size / 2));
    shower(dice, strikes, size)
}

/// A doomed lane along an axis, walled in from time 0. Safety lies only past its end.
pub(super) fn lane(dice: &mut Dice, size: u32) -> Model {
    let end = (size.saturating_sub(3) * 3 / 4).min(MAX_COORDINATE);
    let wall = (0..=end).map(|x| strike(x, 2, 0));
    // The lane's last strike dooms the cell past its end or not, in time for her or not.
    let last = end.saturating_sub(dice.pick(&[0, 0, 1]));
    let time = last + dice.pick(&[1, 2, 2, 50, 50]);
    let mut strikes: Vec<_> = (0..=last).rev().step_by(3).map(|x| strike(x, 0, time)).collect();
    strikes.extend(wall.chain([strike(0, 0, time), strike(end, 1, MAX_TIME.0)]));
    shower(dice, strikes, size)
}

/// Only the last strike comes near the origin.
pub(super) fn last_line(dice: &mut Dice, size: u32) -> Model {
    let mut strikes = dice.several(size - 1, |dice| {
        let (x, y) = (dice.roll(5..=MAX_COORDINATE), dice.roll(5..=MAX_COORDINATE));
        strike(x, y, dice.roll(0..=MAX_TIME.0))
    });
    strikes.push(on_origin(dice, 0, 4));
    Model::Meteor(Meteor { strikes })
}
