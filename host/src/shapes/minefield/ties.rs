//! Walks whose length is a whole number of centimetres, or very nearly.

use std::sync::LazyLock;

use sidestep_core::minefield::{Point, STRIDE};

use super::chains::{STRIDE_SQUARE, Stride, follow, is_long};
use super::{Dice, METRE, Minefield, Model, field, point, tight};
use crate::shapes::walk::{Length, square};

/// A stride, after the fraction of a centimetre in its length.
type Measured = (Length, Stride);

/// Every long stride, in order.
static BY_FRACTION: LazyLock<Vec<Measured>> = LazyLock::new(|| {
    let strides = (0..=STRIDE.0).flat_map(|dx| (0..=STRIDE.0).map(move |dy| (dx, dy)));
    let fraction = |stride| Length::of_stride(square(Point::ORIGIN, point(stride))).fraction();
    let mut table: Vec<_> = strides.filter(|&s| is_long(s)).map(|s| (fraction(s), s)).collect();
    table.sort_unstable();
    table
});

/// The long strides of whole length, and the others.
fn whole_and_broken() -> (&'static [Measured], &'static [Measured]) {
    BY_FRACTION.split_at(BY_FRACTION.partition_point(|(fraction, _)| fraction.0 == 0))
}

/// Takes the strides, and then two of whole length to a corner, if there are two that cannot be cut
/// short.
fn close(dice: &mut Dice, strides: Vec<Stride>) -> Option<Minefield> {
    let mut points = follow(strides);
    let end = points.last().copied().unwrap_or_default();
    let mut endings = Vec::new();
    for &(_, (dx, dy)) in whole_and_broken().0 {
        let last = point((end.x.0 + dx, end.y.0 + dy));
        for (right, up) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let sides = (last.x.0.div_ceil(METRE) + right, last.y.0.div_ceil(METRE) + up);
            let corner = point((sides.0 * METRE, sides.1 * METRE));
            let stride = square(last, corner);
            if stride <= STRIDE_SQUARE
                && stride.isqrt().pow(2) == stride
                && square(end, corner) > STRIDE_SQUARE
                && sides.0.min(sides.1) > 0
            {
                endings.push((last, sides));
            }
        }
    }
    let (last, sides) = (!endings.is_empty()).then(|| dice.pick(&endings))?;
    points.push(last);
    Some(field(sides, points))
}

/// A walk of the strides that `opening` gives, and whole ones after them.
fn tie(dice: &mut Dice, size: u32, opening: impl Fn(&mut Dice) -> Vec<Stride>) -> Model {
    loop {
        let mut strides = opening(dice);
        let rest = size.saturating_sub(strides.len() as u32 + 1);
        strides.extend(dice.several(rest, |dice| dice.pick(whole_and_broken().0).1));
        if let Some(case) = close(dice, strides) {
            return tight(dice, case, size);
        }
    }
}

/// Strides that add up to within `tolerance` of a whole length, on either side, but not to it.
fn nearly_whole(dice: &mut Dice, count: u32, tolerance: Length) -> Vec<Stride> {
    let broken = whole_and_broken().1;
    loop {
        let mut chosen = dice.several(count - 1, |dice| dice.pick(broken));
        let sum = Length(chosen.iter().map(|(fraction, _)| fraction.0).sum());
        let wanted = Length::CENTIMETRE.0 - sum.fraction().0;
        let above = broken.partition_point(|(fraction, _)| fraction.0 < wanted);
        let last = broken.get(above.saturating_sub(dice.roll(0..=1) as usize));
        if let Some(&last) = last.filter(|(fraction, _)| fraction.0.abs_diff(wanted) < tolerance.0)
        {
            chosen.push(last);
            return chosen.into_iter().map(|(_, stride)| stride).collect();
        }
    }
}

pub(super) fn exact(dice: &mut Dice, size: u32) -> Model {
    tie(dice, size, |_| Vec::new())
}

pub(super) fn near(dice: &mut Dice, size: u32) -> Model {
    let tolerance = Length(dice.pick(&[1_000, 1_000, 10_000]) * Length::NANOMETRE.0);
    tie(dice, size, |dice| nearly_whole(dice, size.clamp(3, 4) - 1, tolerance))
}

pub(super) fn hairline(dice: &mut Dice, size: u32) -> Model {
    tie(dice, size, |dice| nearly_whole(dice, 3, Length::NANOMETRE))
}

/// Rows walked to and fro in whole strides, too far apart to be skipped.
pub(super) fn snake(dice: &mut Dice, size: u32) -> Model {
    const ROW_GAP: u32 = 2 * STRIDE.0;
    let width = (size.isqrt() * 3 / 2).max(2) * METRE;
    let rows = ((size / (width / 124 + 3)).max(1) - 1) | 1;
    let mut points = Vec::new();
    for row in 0..rows {
        let x = |walked| if row % 2 == 0 { walked } else { width - walked };
        let (y, mut walked) = (row * ROW_GAP, 0);
        while walked < width {
            points.push(point((x(walked), y)));
            // Over 25 lengths in a row a double's rounding has no bias, so 10⁻⁹ m is epsilon enough.
            walked += dice.roll(113..=137);
        }
        points.extend([y, y + STRIDE.0].map(|y| point((x(width), y))));
    }
    tight(dice, field((width / METRE, rows * ROW_GAP / METRE), points), size)
}
