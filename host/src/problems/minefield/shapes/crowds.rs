//! Many points within a stride of each other, which makes a search slow.

use std::ops::RangeInclusive;

use sidestep_core::minefield::{Point, STRIDE};

use super::scatters::scatter;
use super::way::between;
use super::{METRE, Minefield, Rng, field, point, tight};

type Area = (RangeInclusive<u32>, RangeInclusive<u32>);

/// The `fixed` points, and the rest of `size` shared among the areas.
fn crowds(rng: &mut Rng, size: u32, fixed: &[(u32, u32)], areas: &[Area]) -> Vec<Point> {
    let inside = |(xs, ys): &Area| (rng.within(xs.clone()), rng.within(ys.clone()));
    let places = fixed.iter().copied().chain(areas.iter().cycle().map(inside));
    places.take(size as usize).map(point).collect()
}

pub(super) fn dense(rng: &mut Rng, size: u32) -> Minefield {
    let side = (size.isqrt() / 2).clamp(2, 6);
    let case = scatter(rng, (side, side), 1, size);
    tight(rng, case, size)
}

/// A crowd at each corner, and one thin way between them.
pub(super) fn blobs(rng: &mut Rng, size: u32) -> Minefield {
    let way = [(150, 290), (150, 430), (150, 570), (280, 640), (420, 640), (560, 640), (670, 640)];
    let points = crowds(rng, size, &way, &[(0..=200, 0..=200), (700..=900, 600..=800)]);
    tight(rng, field((9, 8), points), size)
}

/// One crowd, from which the far corner is out of reach.
pub(super) fn cut_off(rng: &mut Rng, size: u32) -> Minefield {
    let points = crowds(rng, size, &[], &[(0..=590, 0..=590)]);
    tight(rng, field((7, 7), points), size)
}

pub(super) fn all_equal(rng: &mut Rng, size: u32) -> Minefield {
    let only = point((rng.within(95..=105), rng.within(95..=105)));
    tight(rng, field((2, 2), vec![only; size as usize]), size)
}

/// Two crowds just over a stride apart, mostly with a long way round from one to the other.
pub(super) fn out_of_reach(rng: &mut Rng, size: u32) -> Minefield {
    let onward = [(390, 50), (510, 120), (620, 210), (720, 300)];
    let way_round = [(70, 220), (175, 300), (280, 220)];
    let fixed = if rng.one_in(3) { onward.to_vec() } else { [&onward[..], &way_round].concat() };
    let (depth, far_side) = (rng.within(20..=50), METRE + STRIDE.0 + 1);
    let areas = [(METRE - depth..=METRE, 0..=METRE), (far_side..=far_side + depth, 0..=METRE)];
    let points = crowds(rng, size, &fixed, &areas);
    tight(rng, field((8, 4), points), size)
}

/// A crowded corridor in the shape of an S.
pub(super) fn detour(rng: &mut Rng, size: u32) -> Minefield {
    let side = (size.isqrt() / 2).clamp(4, 9);
    let (far, half) = (side * METRE, side * METRE / 2);
    // Each leg is half a side long, so that the corridor is evenly crowded.
    let bends = [(0, 0), (1, 0), (2, 0), (2, 1), (1, 1), (0, 1), (0, 2), (1, 2), (2, 2)]
        .map(|(x, y)| point((x * half, y * half)));
    let (legs, spread) = (bends.len() as u32 - 1, size.min(800) / 10);
    let points = (0..size).map(|index| {
        let (leg, part) = ((index * legs / size) as usize, index * legs % size);
        let centre = between(bends[leg], bends[leg + 1], part, size);
        point((rng.near(centre.x.0, spread, far), rng.near(centre.y.0, spread, far)))
    });
    let case = field((side, side), points.collect());
    tight(rng, case, size)
}
