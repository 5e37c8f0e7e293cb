//! Small fields that tell Minefield's mistakes apart.

use sidestep_core::minefield::{Centimetres, Metres, Point, STRIDE};

use super::Minefield;
use crate::diagnosis::{Recipe, probes_from};
use crate::problems::minefield::model::METRE;
use crate::problems::minefield::oracle;
use crate::shapes::Rng;

const RECIPES: &[Recipe] = &[
    ("tiny", 3, 40),
    ("plain", 12, 100),
    ("duplicates-and-corners", 8, 20),
    ("tight-limit", 5, 120),
    ("walk-equals-limit", 4, 80),
    ("walk-equals-limit", 8, 100),
    ("near-tie", 4, 100),
    ("near-tie", 8, 100),
    ("near-tie", 16, 240),
    ("stride-exactly-1.5", 3, 100),
    ("stride-just-over", 3, 80),
    ("step-back", 12, 50),
    ("far-apart", 2, 60),
];

const EXACT_TIES: u32 = 40;
const ONE_TELLING_STRIDE: u32 = 600;
const WITH_SHORTCUT: u32 = 80;
const WRAPPING: u32 = 30;
const ON_DIAGONAL: u32 = 500;
/// No square of a distance in centimetres overflows on a field of this side.
pub(super) const NO_OVERFLOW: Metres = Metres(320);
/// More than any small walk, and less than any value that stands for infinity.
pub(super) const AMPLE_LIMIT: Centimetres = Centimetres(50_000);
/// Large, and still within 32 bits as centimetres.
pub(super) const HUGE_LIMIT: Centimetres = Centimetres(2_000_000_000);

pub(super) fn all() -> Vec<Minefield> {
    let mut rng = Rng::new(0, 0);
    let mut probes = probes_from(RECIPES);
    probes.extend(rng.several(EXACT_TIES, tie_in_quarters));
    probes.extend(rng.several(ON_DIAGONAL, on_diagonal));
    probes.extend(rng.several(ONE_TELLING_STRIDE, one_telling_stride));
    probes.extend(rng.several(WITH_SHORTCUT, with_shortcut));
    probes.extend(rng.several(WRAPPING, square_wraps_to_stride));
    probes.extend(probes_from(&[("equal-distances", 8, 80)]).into_iter().map(with_one_tie));
    let tight = probes_from(&[("tight-limit", 4, 120), ("plain", 14, 120), ("step-back", 10, 30)]);
    probes.extend(tight.into_iter().map(|case| with_other_limit(&mut rng, case)));
    let any: Vec<Minefield> = probes_from(&[("tiny", 3, 150)]);
    probes.extend(any.into_iter().map(|case| Minefield { limit: HUGE_LIMIT, ..case }));
    // These tell a limit that is ignored from one that is only a stride too generous.
    let long: Vec<Minefield> = probes_from(&[("tight-limit", 7, 60)]);
    probes.extend(long.into_iter().map(|case| Minefield { limit: STRIDE, ..case }));
    // Some programs take an empty list for the end of the input.
    probes.retain(|case| !case.points.is_empty());
    rng.shuffle(&mut probes);
    // Only a few short ones, since the model's time grows with the square of the points.
    probes.iter_mut().step_by(7).filter(|case| case.points.len() <= 8).for_each(add_detour);
    // A program that needs the corners listed would otherwise show nothing else.
    for case in probes.iter_mut().step_by(3) {
        case.points.insert(0, Point::ORIGIN);
        case.points.push(case.far_corner());
    }
    probes.iter_mut().skip(1).step_by(6).for_each(add_spare_points);
    probes
}

/// Lists a point beside the start, and the two corners that are no ends. Where a walk needs every point, a search that
/// ends a round early looks like a point that is lost.
fn add_spare_points(case: &mut Minefield) {
    let (corner, middle) = (case.far_corner(), case.points.len() / 2);
    let spare =
        [(1, 1), (corner.x.0, 0), (0, corner.y.0)].map(|(x, y)| Point::from_centimetres(x, y));
    case.points.splice(middle..middle, spare);
}

/// Keeps two of the points at equal distances, which do not mirror each other in any simple line. Others are
/// also confused by a key such as x + y.
fn with_one_tie(mut case: Minefield) -> Minefield {
    case.points.retain(|Point { x, y }| 4 * y.0 != 3 * x.0 && y.0 <= 3 * x.0);
    case
}

/// Goes on from the far corner by a detour of 10 m that gains only 5. A program that takes w + h for the
/// least walk would otherwise show nothing where the limit is tight.
fn add_detour(case: &mut Minefield) {
    const QUARTERS: [(u32, u32); 8] =
        [(0, 0), (5, 0), (10, 0), (10, 5), (10, 10), (15, 10), (20, 10), (20, 5)];
    let Point { x: right, y: top } = case.far_corner();
    if case.height >= Metres(3) && case.width < NO_OVERFLOW {
        let point = |(across, down)| {
            Point::from_centimetres(right.0 + across * METRE / 4, top.0 - down * METRE / 4)
        };
        case.points.extend(QUARTERS.map(point));
        (case.width.0, case.limit.0) = (case.width.0 + 5, case.limit.0 + 10 * METRE);
    }
}

/// Two points near the corners and 2^16 cm apart in x or in y. In 32 bits that has a square of 0, and so the gap
/// is crossed even by a program that refuses a negative square. One that sweeps in x meets only the gap in y.
fn square_wraps_to_stride(rng: &mut Rng) -> Minefield {
    const GAP: u32 = 1 << 16;
    let (along, is_in_y) = (rng.within(10..=54), !rng.one_in(4));
    let turned = |one, other| if is_in_y { [other, one] } else { [one, other] };
    let points = [along, along + GAP].map(|along| turned(along, rng.within(20..=80)));
    let points = points.map(|[x, y]| Point::from_centimetres(x, y)).into();
    let [width, height] = turned(GAP / METRE + 1, 1).map(Metres);
    Minefield { width, height, points, limit: Centimetres(2 * GAP) }
}

/// Moves the limit either way. When it is tight, all that makes a walk longer looks alike.
fn with_other_limit(rng: &mut Rng, case: Minefield) -> Minefield {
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

/// A chain of short, slanting strides, and one that is within a centimetre of what some mistake allows.
fn one_telling_stride(rng: &mut Rng) -> Minefield {
    let across = rng.within(10..=105);
    let just_over =
        |square: u32| [across, (square - across * across).isqrt() + 1].map(|it| it as i32);
    let (stride, across) = (STRIDE.0 as i32, across as i32);
    let telling = match rng.within(0..=8) {
        // Past a square of 1.5, a length of 1.5, and a length of 2.25.
        0 => just_over(STRIDE.0 * METRE),
        1 => just_over(STRIDE.0.pow(2)),
        2 => just_over(225 * 225),
        // On the edge of a box, and just past a sum of sides.
        3 => [across, stride],
        4 => [across, stride + 1 - across],
        // Of exactly 1.5 m.
        5 | 6 => rng.pick(&[[90, 120], [90, 120], [42, 144]]),
        // A centimetre back.
        _ => [-1, stride - rng.within(1..=10) as i32],
    };
    let (mut case, _) = chain_with(rng, telling);
    case.limit =
        rng.pick(&[AMPLE_LIMIT, AMPLE_LIMIT, AMPLE_LIMIT, AMPLE_LIMIT, HUGE_LIMIT, STRIDE]);
    case
}

/// A chain with a gap, which two strides cross by a detour, and three in a straight line.
fn with_shortcut(rng: &mut Rng) -> Minefield {
    let across = rng.within(60..=190);
    let gap = [across, (rng.within(240..=275).pow(2) - across * across).isqrt()];
    let (mut case, [from, to]) = chain_with(rng, gap.map(|it| it as i32));
    let along = |sixths: u32| {
        [(from.x, to.x), (from.y, to.y)].map(|(from, to)| from.0 + (to.0 - from.0) * sixths / 6)
    };
    let ([x, y], aside) = (along(3), rng.within(10..=25));
    let detour = rng.pick(&[[x + aside, y - aside], [x - aside, y + aside]]);
    case.points.extend([along(2), detour, along(4)].map(|[x, y]| Point::from_centimetres(x, y)));
    rng.shuffle(&mut case.points);
    case.limit = oracle::least_limit(&case).unwrap_or(STRIDE);
    if rng.one_in(4) {
        add_detour(&mut case);
    }
    case
}

/// Short, slanting strides from corner to corner, and between them one that is given, either way round. Gives
/// that one's ends too.
fn chain_with(rng: &mut Rng, mut telling: [i32; 2]) -> (Minefield, [Point; 2]) {
    let short = |rng: &mut Rng| [rng.within(45..=85) as i32, rng.within(45..=85) as i32];
    telling.rotate_left(rng.within(0..=1) as usize);
    let (before, after) = (rng.within(1..=2), rng.within(0..=1));
    let mut strides =
        [rng.several(before, short), vec![telling], rng.several(after, short)].concat();
    let end = |strides: &[[i32; 2]]| {
        [0, 1].map(|axis| strides.iter().map(|it| it[axis]).sum::<i32>() as u32)
    };
    while end(&strides).iter().any(|length| !(15..=85).contains(&(length % METRE))) {
        strides.push(short(rng));
    }
    let places = (1..=strides.len()).map(|count| end(&strides[..count]));
    let mut points: Vec<_> = places.map(|[x, y]| Point::from_centimetres(x, y)).collect();
    let ends = [points[before as usize - 1], points[before as usize]];
    if rng.one_in(2) {
        rng.shuffle(&mut points);
    }
    let [width, height] = end(&strides).map(|length| Metres(length.div_ceil(METRE)));
    (Minefield { width, height, points, limit: AMPLE_LIMIT }, ends)
}
