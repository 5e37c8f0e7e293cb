//! The slowest cases known for our own solver: crowds that pruning cannot thin.

use super::ties::ending_in_near_tie;
use super::way::{Leg, SIDE, bare, bridge, crowded_way, leg, parallel_lines};
use super::{METRE, Minefield, Rng, field, point};

/// An ending that rises no more than this leaves the far corner in much the same direction for every
/// seed.
const LEVEL: u32 = 2;
pub(super) const ANY_RISE: u32 = 9;

fn near_tie_after(rng: &mut Rng, size: u32, legs: &[Leg]) -> Minefield {
    let legs = [legs, &[bare((SIDE, 900)), bare((1140, 900)), bare((1200, SIDE))]].concat();
    let points = crowded_way(&legs, size.saturating_sub(50), |range| rng.within(range));
    ending_in_near_tie(rng, &field((12, 10), points), LEVEL, size)
}

/// A thin crowd, along which many walks are nearly as short as the best.
pub(super) fn ribbon(rng: &mut Rng, size: u32) -> Minefield {
    let legs = [
        leg((282, 899), 64, 50, (72, 80)),
        leg((233, 438), 928, 85, (0, 36)),
        bare((70, 198)),
        bare((73, 231)),
        leg((0, 712), 4, 99, (0, 0)),
        bare((463, 980)),
        bare((442, 619)),
        bare((464, 860)),
        leg((1000, 635), 4, 1, (0, 6)),
    ];
    near_tie_after(rng, size, &legs)
}

/// A crowd about a stride across, among ways that keep it from being pruned.
pub(super) fn knot(rng: &mut Rng, size: u32) -> Minefield {
    let legs = [
        leg((236, 619), 15, 96, (14, 20)),
        bare((475, 89)),
        bare((469, 231)),
        bare((647, 448)),
        leg((325, 406), 945, 88, (43, 78)),
        leg((640, 684), 15, 48, (3, 13)),
        leg((501, 50), 7, 97, (0, 0)),
        leg((847, 1000), 18, 0, (9, 25)),
    ];
    near_tie_after(rng, size, &legs)
}

/// A point on each centimetre of a line, so that every walk along it ties.
pub(super) fn line(rng: &mut Rng, size: u32) -> Minefield {
    let width = (size.saturating_sub(10) / METRE).max(1);
    let line = (1..=width * METRE).map(|x| point((x, 0)));
    let points =
        line.chain([point((width * METRE + METRE, 0)), point(((width + 2) * METRE, METRE))]);
    ending_in_near_tie(rng, &field((width + 2, 1), points.collect()), LEVEL, size)
}

/// Two crowds a stride apart, crossed in a direction away from the far corner.
pub(super) fn two_crowds(rng: &mut Rng, size: u32) -> Minefield {
    let legs = [
        bare((0, 900)),
        bare((600, 900)),
        leg((500, 620), 480, 0, (0, 45)),
        leg((420, 490), 480, 0, (0, 45)),
        leg((250, 200), 40, 100, (0, 40)),
        bare((900, 100)),
    ];
    near_tie_after(rng, size, &legs)
}

/// Diagonal lines side by side, whose every point is on a shortest walk.
pub(super) fn parallel(rng: &mut Rng, size: u32) -> Minefield {
    let mut points = parallel_lines((1, 1), (size.isqrt() / 4).max(1), size.saturating_sub(20));
    let last = points.last().copied().unwrap_or_default();
    let side = (last.x.0.max(last.y.0) / METRE + 4) * METRE;
    let exit = point((last.x.0 + 106, last.y.0 + 106));
    points.extend([exit].into_iter().chain(bridge(exit, point((side, side)))));
    ending_in_near_tie(rng, &field((side / METRE, side / METRE), points), ANY_RISE, size)
}
