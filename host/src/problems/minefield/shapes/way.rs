//! Crowds along a winding way. Lengths are in centimetres.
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
    let square = |a: Point, b: Point| a.x.0.abs_diff(b.x.0).pow(2) + a.y.0.abs_diff(b.y.0).pow(2);
    let shares = legs.iter().map(|leg| leg.share).sum::<u32>().max(1);
    let (mut points, mut start) = (Vec::new(), Point::ORIGIN);
    for &Leg { end, share, crowded, stray: (least, most), pitch } in legs {
        let end = Point::from_centimetres(end.0, end.1);
        let strides = square(start, end).isqrt() / (STRIDE.0 - 4) + 1;
        points.extend((1..=strides).map(|stride| between(start, end, stride, strides)));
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

/// The point `part` parts in `whole` of the way from one point to another.
pub fn between(from: Point, to: Point, part: u32, whole: u32) -> Point {
    let (part, whole) = (u64::from(part), u64::from(whole));
    let mix =
        |a: u32, b: u32| ((u64::from(a) * (whole - part) + u64::from(b) * part) / whole) as u32;
    Point::from_centimetres(mix(from.x.0, to.x.0), mix(from.y.0, to.y.0))
}
