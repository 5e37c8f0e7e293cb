//! Slow cases for our own solver, in which the walks are led to a crowd so as to cross it in a certain way.

use std::collections::BTreeSet;

use sidestep_core::minefield::{Centimetres, Point};

use super::ties::ending_in_near_tie;
use super::way::bridge;
use super::worst::ANY_RISE;
use super::{METRE, Minefield, Rng, STRIDE, field, oracle, point, shuffled};

/// A place, or the way to one.
type Vector = [i32; 2];

fn plus([x, y]: Vector, times: i32, [right, up]: Vector) -> Vector {
    [x + times * right, y + times * up]
}

fn to_point([x, y]: Vector) -> Point {
    point((x as u32, y as u32))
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
    let points = places.into_iter().map(to_point).chain(onward);
    ending_in_near_tie(rng, &field(sides, points.collect()), ANY_RISE, size)
}

/// A row of points leads toward a crowd, and is reached from the side. So the walk to each is hardly
/// longer than to the last, and each in turn shortens the walks to the whole crowd.
pub(super) fn approach(rng: &mut Rng, size: u32) -> Minefield {
    const FEEDER: Vector = [100, 100];
    const ROW: Vector = [100, 200];
    const EXIT: Vector = [400, 300];
    let row = (0..=111).map(|along| plus(ROW, along, [1, 0]));
    let mut places: Vec<_> = [FEEDER].into_iter().chain(ending_from(EXIT)).chain(row).collect();

    let centre = [rng.within(250..=260) as i32, rng.within(225..=235) as i32];
    let around = (-70..=70).flat_map(|x| (-70..=70).map(move |y| [x, y]));
    let mut around: Vec<_> = around.collect();
    around.sort_by_key(|&[x, y]| x * x + y * y);
    let crowd = around.into_iter().map(|by| plus(centre, 1, by));
    places.extend(crowd.filter(|&place| !is_stride(plus(place, -1, FEEDER))));

    with_room_to_spare(rng, (18, 14), places, size)
}

/// A thin crowd that narrows toward a focus, and is entered from an arc around that focus. The walks to
/// the arc are all of one length, so in the crowd they converge, and very many are nearly the shortest.
pub(super) fn converging(rng: &mut Rng, size: u32) -> Minefield {
    const FOCUS: Vector = [900, 900];
    const EXIT: Vector = [1200, 1196];
    const RADIUS: i32 = 245;
    // A place by how far it lies before the focus along the diagonal, and to the side. 181/256 is √½.
    let place = |before: i32, aside: i32| {
        plus(FOCUS, 1, [-before - aside, aside - before].map(|side| side * 181 / 256))
    };
    let arc = (-31..=31).step_by(2).map(|count| count * 5 / 2);
    let arc = arc.map(|aside: i32| place((RADIUS.pow(2) - aside.pow(2)).isqrt(), aside));
    let mut level: Vec<_> = arc.map(|place| Branch { place, rest: length(FOCUS, place) }).collect();
    let mut places = Vec::new();
    while let [_, _, ..] = level[..] {
        places.extend(level.iter().map(|branch| branch.place));
        level = level.as_chunks().0.iter().map(|&pair| Branch::joining(pair, FOCUS)).collect();
    }
    let root = level.iter().flat_map(|root| bridge(Point::ORIGIN, to_point(root.place)));
    places.extend(root.map(|Point { x, y }| [x.0 as i32, y.0 as i32]));
    places.extend((0..3).map(|count| plus(FOCUS, count, [100, 100])).chain(ending_from(EXIT)));

    // Those nearest the axis for the width there, which is greatest near the arc.
    let (nearest, furthest) = (rng.within(0..=10) as i32, 205);
    let around = (-200..=50).flat_map(|x| (-200..=50).map(move |y| (x, y)));
    let crowd = around.map(|(x, y): (i32, i32)| ([x, y], -(x + y) * 181 / 256));
    let mut crowd: Vec<_> =
        crowd.filter(|(_, before)| (nearest..=furthest).contains(before)).collect();
    crowd.sort_by_key(|&([x, y], before)| 1000 * (x - y).abs() / (before.min(150) + 30));
    places.extend(
        crowd.into_iter().map(|(by, _)| plus(FOCUS, 1, by)).filter(|&place| place != FOCUS),
    );
    with_room_to_spare(rng, (26, 23), places, size)
}

/// A place in a tree of walks that lead to a focus, and are all nearly of one length.
#[derive(Clone, Copy)]
struct Branch {
    place: Vector,
    /// The way on to the focus, as a [`length`].
    rest: i64,
}

impl Branch {
    /// One that leads to both of a pair, about a stride further from the `focus`, and favours neither.
    fn joining([a, b]: [Self; 2], focus: Vector) -> Self {
        let reach = STRIDE.0 as i32;
        let around =
            (-reach..=reach).flat_map(|x| (-reach..=reach).map(move |y| plus(a.place, 1, [x, y])));
        let in_reach =
            around.filter(|&place| [a, b].iter().all(|end| is_stride(plus(place, -1, end.place))));
        let mut in_reach: Vec<_> = in_reach.collect();
        in_reach.sort_by_cached_key(|&place| -length(focus, place));
        let ways = in_reach
            .into_iter()
            .take(100)
            .map(|place| (place, [a, b].map(|end| end.rest + length(place, end.place))));
        let fairest = ways.min_by_key(|(_, [by_a, by_b])| by_a.abs_diff(*by_b));
        fairest.map_or(a, |(place, [by_a, by_b])| Self { place, rest: by_a.midpoint(by_b) })
    }
}

/// In units of 2⁻¹⁶ cm.
fn length(from: Vector, to: Vector) -> i64 {
    let [x, y] = plus(to, -1, from).map(i64::from);
    ((x * x + y * y) << 32).isqrt()
}

/// A way of 14 m by 11 m that keeps our solver from deciding a case without searching all of it.
/// Not every `exit` serves, since its place in a tile decides which points are sampled.
fn ending_from(exit: Vector) -> impl Iterator<Item = Vector> {
    // A thin sample takes the points just before these full strides, and so finds no walk.
    let gates = (1..=2)
        .flat_map(move |gate| [[0, 0], [-1, 0]].map(|by| plus(by, 1, plus(exit, gate, [150, 0]))));
    // Half strides make the walk far shorter than its count of strides shows, so it must be searched for.
    let halves = (1..=20).map(move |count| plus(exit, 1, [300 + 55 * count, 55 * count]));
    [exit].into_iter().chain(gates).chain(halves)
}

/// A case of the first `size` places, with a limit so long that pruning drops none.
fn with_room_to_spare(
    rng: &mut Rng,
    sides: (u32, u32),
    places: Vec<Vector>,
    size: u32,
) -> Minefield {
    let mut case = shuffled(rng, field(sides, places.into_iter().map(to_point).collect()), size);
    if let Some(least) = oracle::least_limit(&case) {
        case.limit = Centimetres(least.0 + 5 * METRE);
    }
    case
}
