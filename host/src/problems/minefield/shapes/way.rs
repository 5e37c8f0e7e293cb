//! Crowds along a winding way, and lines side by side. Lengths are in centimetres.
//!
//! The tests compile this file too, to search for slow cases, so it imports nothing from this crate.

use std::ops::RangeInclusive;

use sidestep_core::minefield::{Point, STRIDE};

/// The crowds lie within this distance of each axis.
pub const SIDE: u32 = 1000;

/// A straight part of the way, which starts where the last one ended.
#[derive(Clone, Copy, Debug)]
pub struct Leg {
    /// Where it ends.
    pub end: (u32, u32),
    /// Its crowd's share of the points, against the other legs' shares.
    pub share: u32,
    /// The part of the leg that has the crowd, in hundredths back from its end.
    pub crowded: u32,
    /// The least and the most that the crowd strays from that part.
    pub stray: (u32, u32),
    /// The crowd's coordinates are multiples of this, which makes walks tie.
    pub pitch: u32,
}

/// A leg whose crowd may stand on any centimetre.
pub const fn leg(end: (u32, u32), share: u32, crowded: u32, stray: (u32, u32)) -> Leg {
    Leg { end, share, crowded, stray, pitch: 1 }
}

/// A leg with just enough points to walk on.
pub const fn bare(end: (u32, u32)) -> Leg {
    leg(end, 0, 0, (0, 0))
}

/// Enough points to walk the legs from the origin, and at most `crowds` more along them.
pub fn crowded_way(
    legs: &[Leg],
    crowds: u32,
    mut random: impl FnMut(RangeInclusive<u32>) -> u32,
) -> Vec<Point> {
    let shares = legs.iter().map(|leg| leg.share).sum::<u32>().max(1);
    let (mut points, mut start) = (Vec::new(), Point::ORIGIN);
    for &Leg { end, share, crowded, stray: (least, most), pitch } in legs {
        let end = Point::from_centimetres(end.0, end.1);
        points.extend(bridge(start, end));
        let spots = std::iter::repeat_with(|| {
            let centre = between(end, start, random(0..=100 * crowded), 100 * 100);
            let [x, y] = [centre.x.0, centre.y.0]
                .map(|at| random(at.saturating_sub(most)..=(at + most).min(SIDE)));
            (least * least..=most * most)
                .contains(&square(centre, Point::from_centimetres(x, y)))
                .then(|| Point::from_centimetres(x - x % pitch, y - y % pitch))
        });
        points.extend(spots.flatten().take((crowds * share / shares) as usize));
        start = end;
    }
    points
}

/// At most `size` points on `count` lines side by side, all of them on shortest walks from the origin
/// to the last. A line's points are `step` apart where all the lines run together, and a stride apart
/// elsewhere. The step's two sides must have no common divisor.
pub fn parallel_lines(step: (u32, u32), count: u32, size: u32) -> Vec<Point> {
    let dot = |a: (u32, u32), b: (u32, u32)| a.0 * b.0 + a.1 * b.1;
    let (reach, step_square) = (STRIDE.0.pow(2), dot(step, step));
    // Each line starts a `shift` from the last: the longest stride to the next line of the grid.
    let strides = (0..=STRIDE.0).flat_map(|x| (0..=STRIDE.0).map(move |y| (x, y)));
    let shifts = strides.filter(|&(x, y)| (x * step.1).abs_diff(y * step.0) == 1);
    let shift = shifts.filter(|&s| dot(s, s) <= reach).max_by_key(|&s| dot(s, s)).unwrap_or(step);
    // These count steps along a line.
    let (per_stride, per_shift) = ((reach / step_square).isqrt(), dot(shift, step) / step_square);
    let together = (size / count).saturating_sub(count + 3).max(1);
    let last = (count - 1) * per_shift + together - 1;
    let line = |line: u32| {
        let first_together = (count - 1 - line) * per_shift;
        let is_listed = move |&i: &u32| {
            i % per_stride == 0
                || i == last
                || (first_together..first_together + together).contains(&i)
        };
        (0..=last).filter(is_listed).map(move |i| {
            Point::from_centimetres(line * shift.0 + i * step.0, line * shift.1 + i * step.1)
        })
    };
    (0..count).flat_map(line).collect()
}

/// Enough points to walk on from one point to another, which is the last of them.
pub fn bridge(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let strides = square(from, to).isqrt() / (STRIDE.0 - 4) + 1;
    (1..=strides).map(move |stride| between(from, to, stride, strides))
}

fn square(a: Point, b: Point) -> u32 {
    a.x.0.abs_diff(b.x.0).pow(2) + a.y.0.abs_diff(b.y.0).pow(2)
}

/// The point `part` parts in `whole` of the way from one point to another.
pub fn between(from: Point, to: Point, part: u32, whole: u32) -> Point {
    let (part, whole) = (u64::from(part), u64::from(whole));
    let mix =
        |a: u32, b: u32| ((u64::from(a) * (whole - part) + u64::from(b) * part) / whole) as u32;
    Point::from_centimetres(mix(from.x.0, to.x.0), mix(from.y.0, to.y.0))
}
