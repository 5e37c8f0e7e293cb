//! Showers that doom a whole square, so that she must cross it.

use sidestep_core::meteor::{MAX_COORDINATE, MAX_TIME, Strike};

use super::{Meteor, Rng, shower, strike, way_to_safety};

/// The greatest coordinate of a square that `size` strikes can cover, with some to spare.
fn side_for(size: u32) -> u32 {
    (size * 3).isqrt().saturating_sub(3).min(MAX_COORDINATE)
}

/// `count` strikes on a square, the first of which doom all of it. `time` is given `x + y`.
fn carpet(
    rng: &mut Rng,
    side: u32,
    count: u32,
    time: impl Fn(&mut Rng, u32) -> u32,
) -> Vec<Strike> {
    // Blasts centred where x + 2y is a multiple of 5 tile the plane. Those just outside move in.
    let inward = |coordinate: u32| coordinate.saturating_sub(1).min(side);
    let mut cells: Vec<_> = (0..=side + 2)
        .flat_map(|x| (0..=side + 2).map(move |y| (x, y)))
        .filter(|(x, y)| (x + 2 * y) % 5 == 0)
        .map(|(x, y)| (inward(x), inward(y)))
        .collect();
    cells.resize_with(count as usize, || (rng.within(0..=side), rng.within(0..=side)));
    cells.into_iter().map(|(x, y)| strike(x, y, time(rng, x + y))).collect()
}

/// Brings strikes forward so that she gets out in the last second, or is a second too late.
fn close_in(rng: &mut Rng, strikes: &mut [Strike]) {
    if let Some(route) = way_to_safety(strikes) {
        let deadline = (route.len() as u32 - 1).saturating_sub(rng.within(0..=1));
        strikes.iter_mut().for_each(|strike| strike.time.0 = strike.time.0.min(deadline));
    }
}

/// Every strike is late, so the search spreads freely to the edge.
pub(super) fn flood(rng: &mut Rng, size: u32) -> Meteor {
    let side = side_for(size);
    let late = |rng: &mut Rng, distance| rng.within(distance + side / 3 + 2..=MAX_TIME.0);
    // With these the nearest safe cells are two past the square, on the axes.
    let rim = [(side, 0), (side, 1), (0, side), (1, side)];
    let mut strikes = rim.map(|(x, y)| strike(x, y, MAX_TIME.0)).to_vec();
    strikes.extend(carpet(rng, side, size.saturating_sub(4), late));
    if rng.one_in(4) {
        close_in(rng, &mut strikes);
    }
    shower(rng, strikes, size)
}

/// Strikes land just behind her, among craters that are there from the start.
pub(super) fn race(rng: &mut Rng, size: u32) -> Meteor {
    let side = side_for(size);
    let slack = side / rng.within(3..=9) + 3;
    let strikes = carpet(rng, side, size, |rng, distance| {
        if distance > 4 && rng.one_in(33) { 0 } else { distance + rng.within(1..=slack) }
    });
    shower(rng, strikes, size)
}

/// Walls send her across the square and back before she can leave by the far side.
pub(super) fn maze(rng: &mut Rng, size: u32) -> Meteor {
    let side = side_for(size * 2 / 3);
    let (spacing, gap) = (rng.within(4..=4 + side / 12), rng.within(4..=4 + side / 30));
    let mut strikes: Vec<_> = (0..=side).map(|x| strike(x, side, 0)).collect();
    strikes.extend((0..side.saturating_sub(gap)).map(|y| strike(spacing, y, 0)));
    strikes.extend((gap..side).map(|y| strike(2 * spacing, y, 0)));
    let rest = size.saturating_sub(strikes.len() as u32);
    strikes.extend(carpet(rng, side, rest, |_, _| MAX_TIME.0));
    close_in(rng, &mut strikes);
    shower(rng, strikes, size)
}

/// The far sides are walled off but for their corner, so the search sweeps the whole square.
pub(super) fn widest_frontier(rng: &mut Rng, size: u32) -> Meteor {
    let side = side_for(size * 3 / 4);
    let wall = (0..side.saturating_sub(3)).flat_map(|along| [(along, side), (side, along)]);
    let mut strikes: Vec<_> = wall.map(|(x, y)| strike(x, y, 0)).collect();
    let rest = size.saturating_sub(strikes.len() as u32);
    strikes.extend(carpet(rng, side, rest, |_, _| MAX_TIME.0));
    close_in(rng, &mut strikes);
    shower(rng, strikes, size)
}

/// The slowest kind known for our own solver. A lane leads her to the next corner of a walled square.
/// From there the frontier lies across the solver's rows, and sweeps the whole square a cell at a time.
pub(super) fn cross_frontier(rng: &mut Rng, size: u32) -> Meteor {
    let side = side_for(size * 3 / 4);
    let lane = (0..side.saturating_sub(4)).map(|x| (x, 2));
    let walls = (0..=side).flat_map(|along| [(along, side), (side, along)]).chain(lane);
    let mut strikes: Vec<_> = walls.map(|(x, y)| strike(x, y, 0)).collect();
    let rest = size.saturating_sub(strikes.len() as u32);
    strikes.extend(carpet(rng, side, rest, |_, _| MAX_TIME.0));
    shower(rng, strikes, size)
}

/// Slanting rows of craters open just ahead of her, and break the frontier into single cells.
pub(super) fn ragged_frontier(rng: &mut Rng, size: u32) -> Meteor {
    // Each lattice's last x and y, its spacing in each, how far each row is shifted, and the time
    // at the origin with its rise in each direction, in tenths.
    const LATTICES: [[i32; 8]; 5] = [
        [300, 300, 1, 4, 2, 1000, 0, 0],
        [235, 289, 4, 5, 2, 24, -30, 30],
        [300, 276, 6, 3, 4, 929, -21, 10],
        [300, 296, 2, 5, 2, 2, 30, -15],
        [251, 177, 4, 5, 1, 208, -10, 23],
    ];
    let mut strikes: Vec<_> =
        (1..300).step_by(3).map(|x| strike(x, 300, 236_u32.saturating_sub(x * 13 / 10))).collect();
    for [last_x, last_y, x_spacing, y_spacing, shift, time, x_rise, y_rise] in LATTICES {
        for x in (0..=last_x).step_by(x_spacing as usize) {
            strikes.extend((x * shift % y_spacing..=last_y).step_by(y_spacing as usize).map(|y| {
                strike(x as u32, y as u32, (time + (x * x_rise + y * y_rise) / 10).max(0) as u32)
            }));
        }
    }
    // Strikes at the last moment fill it up, and change little.
    strikes.resize_with(strikes.len().max(size as usize), || {
        strike(rng.within(100..=299), rng.within(100..=299), MAX_TIME.0)
    });
    strikes.truncate(size as usize);
    rng.shuffle(&mut strikes);
    Meteor { strikes }
}
