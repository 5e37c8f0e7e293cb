//! Small fields that tell Minefield's mistakes apart.

use sidestep_core::minefield::{Centimetres, Metres, Point, STRIDE};

use super::Minefield;
use crate::diagnosis::{Recipe, probes_from};
use crate::problems::minefield::model::METRE;
use crate::shapes::Rng;
use crate::shrink::changed;

const RECIPES: &[Recipe] = &[
    ("tiny", 3, 40),
    ("plain", 12, 100),
    ("plain", 20, 50),
    ("no-points", 0, 6),
    ("duplicates-and-corners", 8, 20),
    ("tight-limit", 5, 120),
    ("walk-equals-limit", 4, 60),
    ("walk-equals-limit", 8, 200),
    ("near-tie", 6, 70),
    ("near-tie", 20, 160),
    ("stride-exactly-1.5", 4, 80),
    ("stride-just-over", 4, 80),
    ("step-back", 12, 50),
    ("far-apart", 2, 30),
    ("equal-distances", 8, 80),
];

const EXACT_TIES: u32 = 40;
const ON_DIAGONAL: u32 = 500;
/// Large, and still within 32 bits as centimetres.
const HUGE_LIMIT: Centimetres = Centimetres(2_000_000_000);

pub(super) fn all() -> Vec<Minefield> {
    let mut rng = Rng::new(0, 0);
    let mut probes = probes_from(RECIPES);
    probes.extend(rng.several(EXACT_TIES, tie_in_quarters));
    probes.extend(rng.several(ON_DIAGONAL, on_diagonal));
    let tight = probes_from(&[("tight-limit", 4, 120), ("plain", 14, 120), ("step-back", 10, 30)]);
    probes.extend(tight.into_iter().map(|case| loosened(&mut rng, case)));
    let any: Vec<Minefield> = probes_from(&[("tiny", 3, 150)]);
    probes.extend(any.into_iter().map(|case| Minefield { limit: HUGE_LIMIT, ..case }));
    // These tell a limit that is ignored from one that is only a stride too generous.
    let long: Vec<Minefield> = probes_from(&[("tight-limit", 7, 60)]);
    probes.extend(long.into_iter().map(|case| Minefield { limit: STRIDE, ..case }));
    rng.shuffle(&mut probes);
    // A program that needs the corners listed would otherwise show nothing else.
    for case in probes.iter_mut().step_by(3) {
        case.points.insert(0, Point::ORIGIN);
        case.points.push(Point::from_centimetres(case.width.0 * METRE, case.height.0 * METRE));
    }
    probes
}

/// Moves the limit either way. When it is tight, all that makes a walk longer looks alike.
fn loosened(rng: &mut Rng, case: Minefield) -> Minefield {
    let change = rng.any_scale(case.limit.0);
    let limit = Centimetres(rng.pick(&[case.limit.0 - change, case.limit.0 + change]));
    Minefield { limit: limit.max(STRIDE), ..case }
}

/// A walk of exactly `d` in quarters of a metre, which floating point holds with no rounding. It
/// tells `<` from a missing epsilon.
fn tie_in_quarters(rng: &mut Rng) -> Minefield {
    const SPLITS: [&[u32]; 5] =
        [&[125, 125, 150], &[150, 150], &[125, 75, 100], &[100, 100], &[150, 125, 125]];
    let (mut x, mut y, mut points) = (0, 0, Vec::new());
    for stride in rng.pick(&SPLITS) {
        x += stride;
        points.push(Point::from_centimetres(x, y));
    }
    // It is long enough that the turn cannot be cut short.
    for stride in rng.pick(&[SPLITS[0], SPLITS[1], SPLITS[4]]) {
        y += stride;
        points.push(Point::from_centimetres(x, y));
    }
    points.pop();
    rng.shuffle(&mut points);
    let limit = Centimetres(x + y);
    Minefield { width: Metres(x / METRE), height: Metres(y / METRE), points, limit }
}

/// A walk along the diagonal, mostly in short strides, which leaves an unknown mistake little room. It may
/// have one stride of 1.5 m, or one point a centimetre aside, and `d` is its length or near that.
fn on_diagonal(rng: &mut Rng) -> Minefield {
    let (scale, (across, up)) = (rng.within(1..=2), rng.pick(&[(3, 4), (4, 3)]));
    // In steps of 5 cm. Two strides are too long to be cut short.
    let (length, mut along, mut points) = (100 * scale, 0, Vec::new());
    let mut longest = rng.one_in(3).then(|| rng.within(0..=3));
    while along + 29 < length {
        along += if longest == Some(0) && along + 30 < length { 30 } else { rng.within(16..=19) };
        longest = longest.and_then(|later| later.checked_sub(1));
        points.push(Point::from_centimetres(along * across, along * up));
    }
    if rng.one_in(4) {
        let aside = rng.index(&points);
        points[aside].x.0 += 1;
    }
    rng.shuffle(&mut points);
    let limit = Centimetres(5 * length + rng.pick(&[1, 1, 1, 1, 0, 2, 30, 100]) - 1);
    Minefield { width: Metres(scale * across), height: Metres(scale * up), points, limit }
}

/// With another limit, with its points in another order or the corners among them, or with a point moved
/// by a centimetre.
pub(super) fn nudged(case: &Minefield) -> impl Iterator<Item = Minefield> {
    let corner = Point::from_centimetres(case.width.0 * METRE, case.height.0 * METRE);
    let with_limit =
        |limit: u32| Minefield { limit: Centimetres(limit).max(STRIDE), ..case.clone() };
    let limits = [case.limit.0 + 1, case.limit.0 - 1].map(with_limit);
    let reversed = changed(case, |case| case.points.reverse());
    let with_corners = changed(case, |case| case.points.extend([Point::ORIGIN, corner]));
    let steps = [(1, 0), (-1, 0), (0, 1), (0, -1)].into_iter();
    let moved = steps.flat_map(|step| (0..case.points.len()).map(move |index| (index, step))).map(
        move |(index, (dx, dy))| {
            changed(case, |case| {
                let Point { x, y } = &mut case.points[index];
                x.0 = x.0.saturating_add_signed(dx).min(corner.x.0);
                y.0 = y.0.saturating_add_signed(dy).min(corner.y.0);
            })
        },
    );
    limits.into_iter().chain([reversed, with_corners]).chain(moved)
}
