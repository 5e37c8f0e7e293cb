//! Points that form one walk, and little else.

use sidestep_core::minefield::{Centimetres, MAX_SIDE, Point, STRIDE};

use super::way::between;
use super::{METRE, Minefield, Rng, field, point, shuffled, square_distance, tight};

pub(super) type Stride = (u32, u32);

pub(super) const STRIDE_SQUARE: u64 = (STRIDE.0 as u64).pow(2);

/// Whether two such strides, even at a right angle, are too long to be cut short by one.
pub(super) fn is_long(stride: Stride) -> bool {
    (STRIDE_SQUARE / 2 + 1..=STRIDE_SQUARE).contains(&square_distance(Point::ORIGIN, point(stride)))
}

/// The points after each stride, up to where one more might leave the largest field.
pub(super) fn follow(strides: impl IntoIterator<Item = Stride>) -> Vec<Point> {
    let places = strides.into_iter().scan((0, 0), |(x, y), (dx, dy)| {
        (*x, *y) = (*x + dx, *y + dy);
        Some((*x, *y))
    });
    places.take_while(|&(x, y)| x.max(y) <= (MAX_SIDE.0 - 4) * METRE).map(point).collect()
}

/// The smallest field around the points. Its corner is a stride from a point that leads both ways.
fn enclose(points: Vec<Point>) -> Minefield {
    let side = |of: fn(&Point) -> u32| points.iter().map(of).max().unwrap_or(0) / METRE + 1;
    field((side(|point| point.x.0), side(|point| point.y.0)), points)
}

fn long_stride(rng: &mut Rng) -> Stride {
    rng.seek(|rng| (rng.within(0..=STRIDE.0), rng.within(0..=STRIDE.0)), |&stride| is_long(stride))
}

fn longest_stride(rng: &mut Rng) -> Stride {
    rng.pick(&[(150, 0), (144, 42), (120, 90), (90, 120), (42, 144), (0, 150)])
}

pub(super) fn tight_limit(rng: &mut Rng, size: u32) -> Minefield {
    let case = enclose(follow(rng.several(size, long_stride)));
    tight(rng, case, size)
}

pub(super) fn longest_strides(rng: &mut Rng, size: u32) -> Minefield {
    // An odd start gives coordinates that doubles round in every way.
    let mut strides = vec![rng.pick(&[long_stride, longest_stride])(rng)];
    strides.extend(rng.several(size.saturating_sub(1), longest_stride));
    tight(rng, enclose(follow(strides)), size)
}

/// Full strides along an axis. Each starts a centimetre further into a bucket of 1.49 m than the
/// last, and one starts at the very end of its bucket, so it jumps the next.
pub(super) fn across_buckets(rng: &mut Rng, size: u32) -> Minefield {
    const END_OF_BUCKET: u32 = STRIDE.0 - 2;
    let first = END_OF_BUCKET - rng.within(0..=size.saturating_sub(2).min(END_OF_BUCKET));
    let strides = (0..size).map(|index| (if index == 0 { first } else { STRIDE.0 }, 0));
    tight(rng, enclose(follow(strides)), size)
}

/// One stride is the nearest to 1.5 m in its direction, on either side.
pub(super) fn one_stride_over(rng: &mut Rng, size: u32) -> Minefield {
    let mut strides = rng.several(size.max(1), long_stride);
    let any = rng.within(0..=STRIDE.0);
    let dx = rng.pick(&[0, 1, any]);
    let longest = (STRIDE.0.pow(2) - dx.pow(2)).isqrt();
    let doubtful = rng.index(&strides);
    strides[doubtful] = (dx, longest + rng.within(0..=1));
    shuffled(rng, enclose(follow(strides)), size)
}

/// A straight row of short strides, and beside it a detour of fewer, longer ones. They meet well
/// before the corner, so a breadth-first search has gone on by the time the row gets there.
pub(super) fn found_later(rng: &mut Rng, size: u32) -> Minefield {
    let (legs, gap) = ((size.saturating_sub(4) / 3).clamp(1, 50), STRIDE.0 / 2 + 1);
    let (end, height) = (2 * legs * gap, STRIDE.0 + rng.within(1..=9));
    let row = (1..=2 * legs).map(|index| (index * gap, 0));
    let detour = (1..=legs).map(|index| (index * end / (legs + 1), height));
    let rest = [(0, STRIDE.0), (end, STRIDE.0), (end + 140, 50), (end + 200, STRIDE.0)];
    tight(rng, enclose(row.chain(detour).chain(rest).map(point).collect()), size)
}

/// A walk in any direction that keeps clear of its own past, and then heads for the corner.
pub(super) fn wander(rng: &mut Rng, size: u32) -> Minefield {
    const MEMORY: usize = 20;
    let mut walk = vec![Point::ORIGIN];
    let mut here = Point::ORIGIN;
    let mut corner = Point::ORIGIN;
    let strides_home = |from, to| square_distance(from, to).isqrt() as u32 / METRE;
    while walk.len() as u32 + strides_home(here, corner) <= size {
        let past = walk.iter().rev().skip(1).take(MEMORY);
        let far = (MAX_SIDE.0 - 1) * METRE;
        let step = |rng: &mut Rng| {
            point((rng.near(here.x.0, STRIDE.0, far), rng.near(here.y.0, STRIDE.0, far)))
        };
        here = rng.seek(step, |&next| {
            is_long((next.x.0.abs_diff(here.x.0), next.y.0.abs_diff(here.y.0)))
                && past.clone().all(|&old| square_distance(old, next) > STRIDE_SQUARE)
        });
        corner = Point { x: corner.x.max(here.x), y: corner.y.max(here.y) };
        walk.push(here);
    }
    let steps = strides_home(here, corner);
    walk.extend((1..=steps).map(|step| between(here, corner, step, steps)));
    tight(rng, enclose(walk.split_off(1)), size)
}

/// A field one metre wide, in which the walk needs every point.
pub(super) fn corridor(rng: &mut Rng, size: u32) -> Minefield {
    let shorter = rng.within(size * 95 / 100..=size);
    let height = rng.pick(&[shorter, size]).max(1);
    let end = point((0, height * METRE));
    let points = (1..=size).map(|index| {
        let even = between(Point::ORIGIN, end, index, size + 1).y.0;
        point((rng.within(20..=80), rng.near(even, 15, end.y.0)))
    });
    let case = field((1, height), points.collect());
    tight(rng, case, size)
}

/// Several points lie as far from the start, and a walk with any room to spare leads on from just one.
pub(super) fn equal_distances(rng: &mut Rng, size: u32) -> Minefield {
    let (radius, (short, long)) =
        rng.pick(&[(125, (35, 120)), (130, (32, 126)), (145, (24, 143)), (100, (28, 96))]);
    let others = [(4, 3), (3, 4)].map(|(x, y)| (x * radius / 5, y * radius / 5));
    let others = others.into_iter().chain([(short, long)]);
    // Only the point nearest the x axis reaches the next.
    let next = (long + STRIDE.0 - rng.within(1..=3), short + rng.within(1..=9));
    let way = [(long, short), next, (next.0 + rng.within(30..=60), 125)];
    let points = way.into_iter().chain(others).map(point).collect();
    let mut case = shuffled(rng, field((4, 2), points), size);
    case.limit = Centimetres(rng.pick(&[450, 600, 700, 900]));
    case
}
