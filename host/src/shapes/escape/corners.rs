//! Fields that turn on one rule.

use sidestep_core::escape::Direction::{East, North, South, West};
use sidestep_core::escape::{Castle, MAX_RATE, MAX_SIDE};
use sidestep_core::{Cell, Seconds};

use super::{DIRECTIONS, Dice, Escape, Model, Rates, castle, distance, field, filled, tight};
use crate::shapes::oracle::arrival;

const BRISK: Rates = Rates { period: 4, speed: 2 };

/// The goal of a field that so many castles make hard, but seldom impossible.
fn snug_goal(dice: &mut Dice, size: u32) -> Cell {
    let least = (size.isqrt() + size / 10).max(2);
    Cell::new(dice.roll(least..=least + 3), dice.roll(least..=least + 3))
}

fn snug(dice: &mut Dice, size: u32, rates: Rates) -> Escape {
    let goal = snug_goal(dice, size);
    filled(dice, goal, size, &[], rates)
}

/// How much later he arrives than on an empty field.
fn delay(case: &Escape) -> Option<u32> {
    arrival(case).map(|time| time.0 - distance(case).0)
}

/// A case whose answer would be different after `change`.
fn turning_on(
    dice: &mut Dice,
    make: impl FnMut(&mut Dice) -> Escape,
    change: impl Fn(&mut Vec<Castle>),
) -> Model {
    let case = dice.seek(make, |case| {
        let mut changed = case.clone();
        change(&mut changed.castles);
        arrival(&changed) != arrival(case)
    });
    tight(dice, case)
}

fn drop_last(castles: &mut Vec<Castle>) {
    castles.pop();
}

pub(super) fn plain(dice: &mut Dice, size: u32) -> Model {
    let case = snug(dice, size, Rates { period: 6, speed: 3 });
    tight(dice, case)
}

pub(super) fn tiny(dice: &mut Dice, size: u32) -> Model {
    let least = size.isqrt().max(2);
    let goal = Cell::new(dice.roll(least..=least + 1), dice.roll(least..=least + 1));
    let case = filled(dice, goal, size, &[], BRISK);
    tight(dice, case)
}

pub(super) fn delayed(dice: &mut Dice, size: u32) -> Model {
    let case = dice.seek(|dice| snug(dice, size, BRISK), |case| delay(case) > Some(0));
    tight(dice, case)
}

/// Steps back cost two seconds each, so an odd delay takes a wait.
pub(super) fn must_wait(dice: &mut Dice, size: u32) -> Model {
    let is_odd = |case: &Escape| delay(case).is_some_and(|delay| delay % 2 == 1);
    let case = dice.seek(|dice| snug(dice, size, BRISK), is_odd);
    tight(dice, case)
}

/// Castles that fire at the start from close by, along both axes or just one.
pub(super) fn boxed_in(dice: &mut Dice, size: u32) -> Model {
    let goal = snug_goal(dice, size);
    let guards = [
        castle(North, dice.pick(&[1, 1, 1, 2, 3]), 1, (dice.pick(&[1, 1, 2]), 0)),
        castle(West, dice.pick(&[1, 1, 1, 2, 3]), 1, (0, dice.pick(&[1, 1, 2]))),
    ];
    let posted = dice.pick(&[1, 2]);
    let case = filled(dice, goal, size, &guards[..posted], BRISK);
    tight(dice, case)
}

/// A castle whose bullets land on the goal.
fn aimed_at(dice: &mut Dice, goal: Cell, period: u32) -> Castle {
    let speed = dice.roll(1..=2);
    let range = speed * dice.roll(1..=goal.y / speed);
    castle(East, period, speed, (goal.x, goal.y - range))
}

pub(super) fn shot_on_goal(dice: &mut Dice, size: u32) -> Model {
    let make = |dice: &mut Dice| {
        let (goal, period) = (snug_goal(dice, size), dice.roll(1..=6));
        let gunner = aimed_at(dice, goal, period);
        filled(dice, goal, size, &[gunner], BRISK)
    };
    turning_on(dice, make, |castles| castles.iter_mut().take(1).for_each(|c| c.direction = West))
}

/// A line of steady fire across the field, which he can pass only ahead of its first bullet.
pub(super) fn first_shots(dice: &mut Dice, size: u32) -> Model {
    let goal = snug_goal(dice, size);
    let row = dice.near(goal.y - 1, 2, goal.x - 1);
    let case = filled(dice, goal, size, &[castle(West, 1, 1, (row, goal.y))], BRISK);
    tight(dice, case)
}

pub(super) fn fast_bullets(dice: &mut Dice, size: u32) -> Model {
    let make = |dice: &mut Dice| snug(dice, size, Rates { period: 2, speed: 5 });
    turning_on(dice, make, |castles| castles.iter_mut().for_each(|castle| castle.speed = 1))
}

/// Steady fire at the goal, and mostly a castle in its way.
pub(super) fn shielded(dice: &mut Dice, size: u32) -> Model {
    let goal = snug_goal(dice, size);
    let gunner = aimed_at(dice, goal, 1);
    let place = (goal.x, dice.roll(gunner.cell.y..=goal.y - 1));
    let shield = castle(dice.pick(&DIRECTIONS), dice.roll(2..=9), dice.roll(1..=3), place);
    let case = filled(dice, goal, size, &[gunner, shield], BRISK);
    tight(dice, case)
}

/// A castle on the goal, or now and then beside it.
pub(super) fn castle_on_goal(dice: &mut Dice, size: u32) -> Model {
    let goal = snug_goal(dice, size);
    let place = (goal.x, goal.y - dice.pick(&[0, 0, 1]));
    let keep = castle(dice.pick(&DIRECTIONS), dice.roll(1..=9), dice.roll(1..=3), place);
    let case = filled(dice, goal, size, &[keep], BRISK);
    tight(dice, case)
}

pub(super) fn castle_on_start(dice: &mut Dice, size: u32) -> Model {
    let mut case = snug(dice, size, BRISK);
    case.castles.iter_mut().take(1).for_each(|castle| castle.cell = Cell::ORIGIN);
    tight(dice, case)
}

pub(super) fn shared_cell(dice: &mut Dice, size: u32) -> Model {
    let make = |dice: &mut Dice| {
        let mut case = snug(dice, size, BRISK);
        if let [first, .., last] = case.castles.as_mut_slice() {
            last.cell = first.cell;
        }
        case
    };
    turning_on(dice, make, drop_last)
}

/// Periods and speeds that a narrow type would wrap around to small ones.
pub(super) fn huge_rates(dice: &mut Dice, size: u32) -> Model {
    let mut case = dice.seek(|dice| snug(dice, size, BRISK), |case| delay(case) != Some(0));
    for Castle { period: Seconds(period), speed, .. } in &mut case.castles {
        let rate = if dice.one_in(2) { period } else { speed };
        let wrap = dice.pick(&[0, 0, 0, 100, 1 << 8, 1_000, 1 << 16, 1 << 29, MAX_RATE]);
        *rate = (*rate + wrap).min(MAX_RATE);
    }
    tight(dice, case)
}

/// The longest fields, with castles at either end that fire along them.
pub(super) fn far_edge(dice: &mut Dice, size: u32) -> Model {
    let make = |dice: &mut Dice| {
        let goal = Cell::new(
            MAX_SIDE - dice.pick(&[0, 0, 1]),
            dice.pick(&[2, 2, 2, 3, 3, 4, 5, MAX_SIDE]),
        );
        let castles = dice.several(2 * size, |dice| {
            let (direction, x) = dice.pick(&[(South, 0), (North, goal.x), (East, goal.x)]);
            let place = (dice.near(x, 1, goal.x), dice.near(goal.y, 2, goal.y));
            let any = dice.roll(1..=MAX_SIDE);
            castle(direction, dice.any_scale(MAX_SIDE) + 1, dice.pick(&[1, 1, 2, any]), place)
        });
        field(goal, size, castles.into_iter().filter(|castle| castle.cell != goal))
    };
    turning_on(dice, make, Vec::clear)
}

/// Only the last castle is in his way.
pub(super) fn last_line(dice: &mut Dice, size: u32) -> Model {
    let goal = Cell::new(size.max(2), dice.roll(2..=9));
    let idle = (1..size).map(|x| castle(West, 1, 1, (x, 0)));
    // It hits the goal at every second, or just as he would first arrive.
    let last = castle(South, dice.pick(&[1, goal.x + goal.y - 1]), 1, (goal.x - 1, goal.y));
    Model::Escape(field(goal, size, idle.chain([last])))
}
