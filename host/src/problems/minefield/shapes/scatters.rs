//! Points that lie anywhere in the field.

use sidestep_core::minefield::{Centimetres, MAX_SIDE, Point, STRIDE};

use super::{METRE, Minefield, Rng, field, oracle, point, shuffled, tight};

/// Points anywhere on a lattice with the given spacing.
pub(super) fn scatter(rng: &mut Rng, sides: (u32, u32), spacing: u32, size: u32) -> Minefield {
    let along = |rng: &mut Rng, side| rng.within(0..=side * METRE / spacing) * spacing;
    field(sides, rng.several(size, |rng| point((along(rng, sides.0), along(rng, sides.1)))))
}

/// A field with about as many points as it takes to get across.
fn sparse(rng: &mut Rng, size: u32) -> Minefield {
    let width = rng.within(1..=size.isqrt() + 1);
    let height = rng.within(1..=(size / 2 / width + 2).min(4 * size.isqrt() + 2));
    // Round coordinates make equal distances, and points in line.
    let spacing = rng.pick(&[1, 1, 1, 10, 30, 50]);
    scatter(rng, (width, height), spacing, size)
}

pub(super) fn plain(rng: &mut Rng, size: u32) -> Minefield {
    let case = sparse(rng, size);
    tight(rng, case, size)
}

pub(super) fn tiny(rng: &mut Rng, size: u32) -> Minefield {
    let case = sparse(rng, size);
    let limit = Centimetres(rng.within(STRIDE.0..=(case.width.0 + case.height.0 + 1) * METRE));
    Minefield { limit, ..case }
}

pub(super) fn no_points(rng: &mut Rng, _: u32) -> Minefield {
    let sides = rng.pick(&[(1, 1), (1, 1), (1, 2), (MAX_SIDE.0, MAX_SIDE.0)]);
    tight(rng, field(sides, Vec::new()), 0)
}

pub(super) fn duplicates(rng: &mut Rng, size: u32) -> Minefield {
    let mut case = sparse(rng, size / 2);
    let corners = [Point::ORIGIN, case.far_corner()];
    let known = [case.points.as_slice(), &corners].concat();
    case.points.extend(rng.several(size.div_ceil(2), |rng| rng.pick(&known)));
    tight(rng, case, size)
}

pub(super) fn huge_limit(rng: &mut Rng, size: u32) -> Minefield {
    with_limit(rng, size, &[1 << 16, 1 << 24, 1_000_000_000, 1 << 31, u32::MAX, u32::MAX])
}

/// The greatest is past the usual infinities of 10⁹ and 0x3f3f3f3f, yet twice it fits in an `i32`.
pub(super) fn large_limit(rng: &mut Rng, size: u32) -> Minefield {
    with_limit(rng, size, &[1 << 16, 1 << 24, 1_070_000_000])
}

fn with_limit(rng: &mut Rng, size: u32, limits: &[u32]) -> Minefield {
    loop {
        let case = Minefield { limit: Centimetres(rng.pick(limits)), ..sparse(rng, size) };
        if oracle::is_clear_in_doubles(&case) {
            return case;
        }
    }
}

/// Many points or few on much the same field, so that those of an earlier case would open a way.
pub(super) fn varying_count(rng: &mut Rng, size: u32) -> Minefield {
    let side = size.isqrt().max(2);
    let sides = (rng.within(side - 1..=side), rng.within(side - 1..=side));
    let few = rng.within(0..=size / 2);
    let count = rng.pick(&[few, size]);
    let case = scatter(rng, sides, 1, count);
    tight(rng, case, count)
}

/// Points near the two corners of a field so wide that the squares between them wrap around.
pub(super) fn far_apart(rng: &mut Rng, size: u32) -> Minefield {
    let wrapping = (rng.within(1..=15) << 16) / METRE + 1;
    let any = rng.within(1..=MAX_SIDE.0);
    let width = rng.pick(&[wrapping, any, MAX_SIDE.0]);
    let height = rng.pick(&[1, width]);
    let points = rng.several(size, |rng| {
        let (x, y) = (rng.within(0..=METRE), rng.within(0..=METRE));
        point(rng.pick(&[(x, y), (width * METRE - x, height * METRE - y)]))
    });
    shuffled(rng, field((width, height), points), size)
}

/// From well connected down to barely so.
pub(super) fn uniform(rng: &mut Rng, size: u32) -> Minefield {
    let side = (size.isqrt() * rng.within(42..=82) / 100).max(2);
    let case = scatter(rng, (side, side), 1, size);
    tight(rng, case, size)
}
