//! Walks whose length is a whole number of centimetres, or very nearly.

use std::sync::LazyLock;

use sidestep_core::minefield::{Point, STRIDE};

use super::chains::{STRIDE_SQUARE, Stride, follow, is_long};
use super::{METRE, Minefield, Rng, field, point, square_distance, tight};
use crate::problems::minefield::oracle::{self, length::Length};

/// A stride, after the fraction of a centimetre in its length.
type Measured = (Length, Stride);

/// Every long stride, in order.
static BY_FRACTION: LazyLock<Vec<Measured>> = LazyLock::new(|| {
    let strides = (0..=STRIDE.0).flat_map(|dx| (0..=STRIDE.0).map(move |dy| (dx, dy)));
    let fraction =
        |stride| Length::of_stride(square_distance(Point::ORIGIN, point(stride))).fraction();
    let mut table: Vec<_> = strides.filter(|&s| is_long(s)).map(|s| (fraction(s), s)).collect();
    table.sort_unstable();
    table
});

/// The long strides of whole length, and the others.
fn whole_and_fractional() -> (&'static [Measured], &'static [Measured]) {
    BY_FRACTION.split_at(BY_FRACTION.partition_point(|(fraction, _)| fraction.0 == 0))
}

/// Takes the strides, and then two of whole length to a corner, if there are two that cannot be cut
/// short.
fn close(rng: &mut Rng, strides: Vec<Stride>) -> Option<Minefield> {
    let mut points = follow(strides);
    let end = points.last().copied().unwrap_or_default();
    let mut endings = Vec::new();
    for &(_, (dx, dy)) in whole_and_fractional().0 {
        let last = point((end.x.0 + dx, end.y.0 + dy));
        for (right, up) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let sides = (last.x.0.div_ceil(METRE) + right, last.y.0.div_ceil(METRE) + up);
            let corner = point((sides.0 * METRE, sides.1 * METRE));
            let stride = square_distance(last, corner);
            if stride <= STRIDE_SQUARE
                && stride.isqrt().pow(2) == stride
                && square_distance(end, corner) > STRIDE_SQUARE
                && sides.0.min(sides.1) > 0
            {
                endings.push((last, sides));
            }
        }
    }
    let (last, sides) = (!endings.is_empty()).then(|| rng.pick(&endings))?;
    points.push(last);
    Some(field(sides, points))
}

/// A walk of the strides that `opening` gives, and whole ones after them.
fn tie(rng: &mut Rng, size: u32, opening: impl Fn(&mut Rng) -> Vec<Stride>) -> Minefield {
    loop {
        let mut strides = opening(rng);
        let rest = size.saturating_sub(strides.len() as u32 + 1);
        strides.extend(rng.several(rest, |rng| rng.pick(whole_and_fractional().0).1));
        if let Some(case) = close(rng, strides) {
            return tight(rng, case, size);
        }
    }
}

/// Strides that bring `start` within `tolerance` of a whole length, on either side, but not to it.
fn nearly_whole(rng: &mut Rng, start: Length, count: u32, tolerance: Length) -> Vec<Stride> {
    let fractional = whole_and_fractional().1;
    loop {
        let mut chosen = rng.several(count - 1, |rng| rng.pick(fractional));
        let sum = Length(chosen.iter().fold(start.0, |sum, (fraction, _)| sum + fraction.0));
        let wanted = Length::CENTIMETRE.0 - sum.fraction().0;
        let above = fractional.partition_point(|(fraction, _)| fraction.0 < wanted);
        let last = fractional.get(above.saturating_sub(rng.within(0..=1) as usize));
        if let Some(&last) = last.filter(|(fraction, _)| fraction.0.abs_diff(wanted) < tolerance.0)
        {
            chosen.push(last);
            return chosen.into_iter().map(|(_, stride)| stride).collect();
        }
    }
}

pub(super) fn exact(rng: &mut Rng, size: u32) -> Minefield {
    tie(rng, size, |_| Vec::new())
}

pub(super) fn near(rng: &mut Rng, size: u32) -> Minefield {
    let tolerance = Length(rng.pick(&[1_000, 1_000, 10_000]) * Length::NANOMETRE.0);
    tie(rng, size, |rng| nearly_whole(rng, Length(0), size.clamp(3, 4) - 1, tolerance))
}

pub(super) fn hairline(rng: &mut Rng, size: u32) -> Minefield {
    tie(rng, size, |rng| nearly_whole(rng, Length(0), 3, Length::NANOMETRE))
}

/// Goes on from the far corner of `start`, which must be among its points, to a near tie. It ends
/// at most so many metres higher.
pub(super) fn ending_in_near_tie(
    rng: &mut Rng,
    start: &Minefield,
    rise: u32,
    size: u32,
) -> Minefield {
    let walked = oracle::shortest_length(start).unwrap_or(Length(0));
    let corner = (start.width.0 * METRE, start.height.0 * METRE);
    loop {
        let onward = nearly_whole(rng, walked, 3, Length(5 * Length::NANOMETRE.0));
        if let Some(mut case) = close(rng, [vec![corner], onward].concat())
            && case.height.0 <= start.height.0 + rise
        {
            case.points.extend(&start.points);
            case.points.truncate(size as usize);
            rng.shuffle(&mut case.points);
            let length = oracle::route_length(&case).unwrap_or(Length(0));
            let nearest = Length(length.0.saturating_sub(Length::CENTIMETRE.0 / 2)).rounded_up();
            return Minefield { limit: nearest.max(STRIDE), ..case };
        }
    }
}

/// Rows walked to and fro in whole strides, too far apart to be skipped.
pub(super) fn snake(rng: &mut Rng, size: u32) -> Minefield {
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
            walked += rng.within(113..=137);
        }
        points.extend([y, y + STRIDE.0].map(|y| point((x(width), y))));
    }
    tight(rng, field((width / METRE, rows * ROW_GAP / METRE), points), size)
}
