//! Points that lie anywhere in the field.

use sidestep_core::minefield::{Centimetres, MAX_SIDE, Point, STRIDE};

use super::{Dice, METRE, Minefield, Model, disguised, field, point, tight};

/// Points anywhere on a lattice with the given spacing.
pub(super) fn scatter(dice: &mut Dice, sides: (u32, u32), spacing: u32, size: u32) -> Minefield {
    let along = |dice: &mut Dice, side| dice.roll(0..=side * METRE / spacing) * spacing;
    field(sides, dice.several(size, |dice| point((along(dice, sides.0), along(dice, sides.1)))))
}

/// A field with about as many points as it takes to get across.
fn sparse(dice: &mut Dice, size: u32) -> Minefield {
    let width = dice.roll(1..=size.isqrt() + 1);
    let height = dice.roll(1..=(size / 2 / width + 2).min(4 * size.isqrt() + 2));
    // Round coordinates make equal distances, and points in line.
    let spacing = dice.pick(&[1, 1, 1, 10, 30, 50]);
    scatter(dice, (width, height), spacing, size)
}

pub(super) fn plain(dice: &mut Dice, size: u32) -> Model {
    let case = sparse(dice, size);
    tight(dice, case, size)
}

pub(super) fn tiny(dice: &mut Dice, size: u32) -> Model {
    let case = sparse(dice, size);
    let limit = Centimetres(dice.roll(STRIDE.0..=(case.width.0 + case.height.0 + 1) * METRE));
    Model::Minefield(Minefield { limit, ..case })
}

pub(super) fn no_points(dice: &mut Dice, _: u32) -> Model {
    let sides = dice.pick(&[(1, 1), (1, 1), (1, 2), (MAX_SIDE.0, MAX_SIDE.0)]);
    tight(dice, field(sides, Vec::new()), 0)
}

pub(super) fn duplicates(dice: &mut Dice, size: u32) -> Model {
    let mut case = sparse(dice, size / 2);
    let corners = [Point::ORIGIN, point((case.width.0 * METRE, case.height.0 * METRE))];
    let known = [case.points.as_slice(), &corners].concat();
    case.points.extend(dice.several(size.div_ceil(2), |dice| dice.pick(&known)));
    tight(dice, case, size)
}

pub(super) fn huge_limit(dice: &mut Dice, size: u32) -> Model {
    let limit = dice.pick(&[1 << 16, 1 << 24, 1_000_000_000, 1 << 31, u32::MAX, u32::MAX]);
    Model::Minefield(Minefield { limit: Centimetres(limit), ..sparse(dice, size) })
}

/// Points near the two corners of a field so wide that the squares between them wrap around.
pub(super) fn far_apart(dice: &mut Dice, size: u32) -> Model {
    let wrapping = (dice.roll(1..=15) << 16) / METRE + 1;
    let any = dice.roll(1..=MAX_SIDE.0);
    let width = dice.pick(&[wrapping, any, MAX_SIDE.0]);
    let height = dice.pick(&[1, width]);
    let points = dice.several(size, |dice| {
        let (x, y) = (dice.roll(0..=METRE), dice.roll(0..=METRE));
        point(dice.pick(&[(x, y), (width * METRE - x, height * METRE - y)]))
    });
    Model::Minefield(disguised(dice, field((width, height), points), size))
}

/// From well connected down to barely so.
pub(super) fn uniform(dice: &mut Dice, size: u32) -> Model {
    let side = (size.isqrt() * dice.roll(42..=82) / 100).max(2);
    let case = scatter(dice, (side, side), 1, size);
    tight(dice, case, size)
}
