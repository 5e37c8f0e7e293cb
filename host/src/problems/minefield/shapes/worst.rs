//! The slowest cases known for our own solver: crowds that pruning cannot thin.

use std::collections::BTreeSet;

use sidestep_core::minefield::Centimetres;

use super::ties::ending_in_near_tie;
use super::way::{Leg, SIDE, bare, bridge, crowded_way, leg, parallel_lines};
use super::{METRE, Minefield, Rng, STRIDE, field, oracle, point, shuffled};

/// An ending that rises no more than this leaves the far corner in much the same direction for every
/// seed.
const LEVEL: u32 = 2;
const ANY_RISE: u32 = 9;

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

/// A place, or the way to one.
type Vector = [i32; 2];

fn plus([x, y]: Vector, times: i32, [right, up]: Vector) -> Vector {
    [x + times * right, y + times * up]
}

fn is_stride([x, y]: Vector) -> bool {
    (x * x + y * y).unsigned_abs() <= STRIDE.0.pow(2)
}

/// A crowd of slanting lines, all on nearly the shortest walks. Strides that fork in pairs of one length
/// lead to every line alike, and the same forks turned round gather them again. A line's gaps are short
/// and long in turn.
pub(super) fn forks(rng: &mut Rng, size: u32) -> Minefield {
    const STEP: Vector = [1, 4];
    const GAPS: [i32; 2] = [1, 4];
    /// By how many lines each fork leads to either side. Its two strides are then nearly of one length.
    const SHIFTS: [i32; 8] = [136, 68, 34, 17, 8, 4, 2, 1];
    let furthest = |shift: i32| {
        let mut strides = (0..=STRIDE.0 as i32).rev().map(|x| [x, STEP[1] * x + shift]);
        strides.find(|&stride| is_stride(stride)).unwrap_or_default()
    };
    let lines = (size / 25).max(2);
    let shifts = &SHIFTS[SHIFTS.len() - (lines - 1).ilog2() as usize..];
    let forks = shifts.iter().map(|&shift| [-shift, shift]).chain([[0, 1]]);
    let forks: Vec<_> = forks.map(|shifts| shifts.map(furthest)).collect();

    // The bits of a line's number choose its way at each fork.
    let (trunk, mut tree) = (furthest(0), BTreeSet::from([[0, 0]]));
    let unused = ((1 << forks.len()) - lines) / 2;
    let first_of = |line: u32| {
        forks.iter().zip((0..forks.len()).rev()).fold(trunk, |place, (fork, bit)| {
            tree.insert(place);
            plus(place, 1, fork[(line >> bit & 1) as usize])
        })
    };
    let firsts: Vec<_> = (unused..unused + lines).map(first_of).collect();

    let period = GAPS[0] + GAPS[1];
    let pairs = (size.saturating_sub(2 * tree.len() as u32 + 20) / lines / 2).max(2) as i32 - 1;
    let length = pairs * period + GAPS[0];
    let exit = plus(plus(firsts[0], 1, firsts[firsts.len() - 1]), length, STEP);
    let mut places: Vec<_> = tree.iter().flat_map(|&fork| [fork, plus(exit, -1, fork)]).collect();
    for first in firsts {
        let shift = rng.within(1..=GAPS[1] as u32) as i32;
        let inner = (0..pairs).flat_map(|pair| [0, GAPS[0]].map(|gap| shift + pair * period + gap));
        places.extend(inner.chain([0, length]).map(|steps| plus(first, steps, STEP)));
    }
    let [x, y] = exit.map(|side| side as u32);
    let sides = (x / METRE + 3, y / METRE + 3);
    let onward = bridge(point((x, y)), point((sides.0 * METRE, sides.1 * METRE)));
    let points = places.into_iter().map(|[x, y]| point((x as u32, y as u32))).chain(onward);
    ending_in_near_tie(rng, &field(sides, points.collect()), ANY_RISE, size)
}

/// A row of points leads toward a crowd, and is reached from the side. So the walk to each is hardly
/// longer than to the last, and each in turn shortens the walks to the whole crowd.
pub(super) fn approach(rng: &mut Rng, size: u32) -> Minefield {
    const FEEDER: Vector = [100, 100];
    const ROW: Vector = [100, 200];
    const EXIT: Vector = [400, 300];
    // A thin sample takes the points just before these full strides, and so finds no walk.
    let gates = (1..=2)
        .flat_map(|gate| [[0, 0], [-1, 0]].map(|by| plus(by, 1, plus(EXIT, gate, [150, 0]))));
    // Half strides make the walk far shorter than its count of strides shows, so it must be searched for.
    let ending = (1..=20).map(|count| plus(EXIT, 1, [300 + 55 * count, 55 * count]));
    let row = (0..=111).map(|along| plus(ROW, along, [1, 0]));
    let mut places: Vec<_> =
        [FEEDER, EXIT].into_iter().chain(gates).chain(ending).chain(row).collect();

    let centre = [rng.within(250..=260) as i32, rng.within(225..=235) as i32];
    let around = (-70..=70).flat_map(|x| (-70..=70).map(move |y| [x, y]));
    let mut around: Vec<_> = around.collect();
    around.sort_by_key(|&[x, y]| x * x + y * y);
    let crowd = around.into_iter().map(|by| plus(centre, 1, by));
    places.extend(crowd.filter(|&place| !is_stride(plus(place, -1, FEEDER))));

    let points = places.into_iter().map(|[x, y]| point((x as u32, y as u32)));
    let mut case = shuffled(rng, field((18, 14), points.collect()), size);
    if let Some(least) = oracle::least_limit(&case) {
        case.limit = Centimetres(least.0 + 5 * METRE);
    }
    case
}
