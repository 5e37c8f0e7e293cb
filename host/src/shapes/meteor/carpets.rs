//! Showers that doom a whole square, so that she must cross it.

use sidestep_core::meteor::{MAX_COORDINATE, MAX_TIME, Strike};

use super::{Dice, Model, shower, strike, way_to_safety};

/// The greatest coordinate of a square that `size` strikes can cover, with some to spare.
fn side_for(size: u32) -> u32 {
    (size * 3).isqrt().saturating_sub(3).min(MAX_COORDINATE)
}

/// `count` strikes on a square, the first of which doom all of it. `time` is given `x + y`.
fn carpet(
    dice: &mut Dice,
    side: u32,
    count: u32,
    time: impl Fn(&mut Dice, u32) -> u32,
) -> Vec<Strike> {
    // Blasts centred where x + 2y is a multiple of 5 tile the plane. Those just outside move in.
    let inward = |coordinate: u32| coordinate.saturating_sub(1).min(side);
    let mut cells: Vec<_> = (0..=side + 2)
        .flat_map(|x| (0..=side + 2).map(move |y| (x, y)))
        .filter(|(x, y)| (x + 2 * y) % 5 == 0)
        .map(|(x, y)| (inward(x), inward(y)))
        .collect();
    cells.resize_with(count as usize, || (dice.roll(0..=side), dice.roll(0..=side)));
    cells.into_iter().map(|(x, y)| strike(x, y, time(dice, x + y))).collect()
}

/// Brings strikes forward so that she gets out in the last second, or is a second too late.
fn close_in(dice: &mut Dice, strikes: &mut [Strike]) {
    if let Some(route) = way_to_safety(strikes) {
        let deadline = (route.len() as u32 - 1).saturating_sub(dice.roll(0..=1));
        strikes.iter_mut().for_each(|strike| strike.time.0 = strike.time.0.min(deadline));
    }
}

/// Every strike is late, so the search spreads freely to the edge.
pub(super) fn flood(dice: &mut Dice, size: u32) -> Model {
    let side = side_for(size);
    let late = |dice: &mut Dice, distance| dice.roll(distance + side / 3 + 2..=MAX_TIME.0);
    // With these the nearest safe cells are two past the square, on the axes.
    let rim = [(side, 0), (side, 1), (0, side), (1, side)];
    let mut strikes = rim.map(|(x, y)| strike(x, y, MAX_TIME.0)).to_vec();
    strikes.extend(carpet(dice, side, size.saturating_sub(4), late));
    if dice.one_in(4) {
        close_in(dice, &mut strikes);
    }
    shower(dice, strikes, size)
}

/// Strikes land just behind her, among craters that are there from the start.
pub(super) fn race(dice: &mut Dice, size: u32) -> Model {
    let side = side_for(size);
    let slack = side / dice.roll(3..=9) + 3;
    let strikes = carpet(dice, side, size, |dice, distance| {
        if distance > 4 && dice.one_in(33) { 0 } else { distance + dice.roll(1..=slack) }
    });
    shower(dice, strikes, size)
}

/// Walls send her across the square and back before she can leave by the far side.
pub(super) fn maze(dice: &mut Dice, size: u32) -> Model {
    let side = side_for(size * 2 / 3);
    let (spacing, gap) = (dice.roll(4..=4 + side / 12), dice.roll(4..=4 + side / 30));
    let mut strikes: Vec<_> = (0..=side).map(|x| strike(x, side, 0)).collect();
    strikes.extend((0..side.saturating_sub(gap)).map(|y| strike(spacing, y, 0)));
    strikes.extend((gap..side).map(|y| strike(2 * spacing, y, 0)));
    let rest = size.saturating_sub(strikes.len() as u32);
    strikes.extend(carpet(dice, side, rest, |_, _| MAX_TIME.0));
    close_in(dice, &mut strikes);
    shower(dice, strikes, size)
}

/// The far sides are walled off but for their corner, so the search sweeps the whole square.
pub(super) fn widest_frontier(dice: &mut Dice, size: u32) -> Model {
    let side = side_for(size * 3 / 4);
    let wall = (0..side.saturating_sub(3)).flat_map(|along| [(along, side), (side, along)]);
    let mut strikes: Vec<_> = wall.map(|(x, y)| strike(x, y, 0)).collect();
    let rest = size.saturating_sub(strikes.len() as u32);
    strikes.extend(carpet(dice, side, rest, |_, _| MAX_TIME.0));
    close_in(dice, &mut strikes);
    shower(dice, strikes, size)
}
