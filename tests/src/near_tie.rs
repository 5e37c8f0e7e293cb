//! Minefields made of crowds or of parallel lines, whose shortest walk is a near tie.
//!
//! A way leads from the origin to an *exit*. Three lone points then lead to the far corner, and two
//! of them are moved until the walk is almost a whole number of centimetres.

use fastrand::Rng;
use sidestep_core::Case;
use sidestep_core::minefield::{Point, STRIDE, exploration_workspace};

use crate::model::{Minefield, Model};
use crate::reference::minefield::stride_square;
use crate::way::{Leg, SIDE, bare, bridge, crowded_way, parallel_lines};

/// The three lone points and the far corner, in centimetres from the exit.
const TAIL: [(u32, u32); 3] = [(140, 0), (255, 35), (380, 65)];
const CORNER: (u32, u32) = (500, 100);

/// A leg of any kind.
pub fn random_leg(rng: &mut Rng) -> Leg {
    let most = rng.choice([0, 3, 10, 30, 80]).unwrap();
    Leg {
        end: (rng.u32(0..=SIDE), rng.u32(0..=SIDE)),
        share: 1 << rng.u32(0..10),
        crowded: rng.choice([0, 50, 100, 100]).unwrap(),
        stray: (rng.choice([0, 0, most * 9 / 10]).unwrap(), most),
        pitch: rng.choice([1, 1, 1, 2, 5]).unwrap(),
    }
}

/// A case of at most `size` points, with the whole limit that is nearest to its shortest walk.
#[must_use]
pub fn near_tie(legs: &[Leg], size: u32, seed: u64) -> Minefield {
    let exit = (SIDE, 900);
    let (mut rng, legs) = (Rng::with_seed(seed), [legs, &[bare(exit)]].concat());
    let mut way = |crowds| crowded_way(&legs, crowds, |range| rng.u32(range));
    let crowds = size.saturating_sub((way(0).len() + TAIL.len()) as u32);
    tuned(way(crowds), exit)
}

/// The same for `count` [`parallel_lines`], with so many hundredths of their points left out where
/// the lines are dense.
#[must_use]
pub fn near_tie_after_lines(step: (u32, u32), count: u32, gaps: u32, size: u32) -> Minefield {
    let (lines, mut rng) = (parallel_lines(step, count, size - 12), Rng::with_seed(0));
    let is_dense =
        |[before, _, after]: &[Point; 3]| stride(*before, *after).is_some_and(|cm| cm < 50.0);
    let inner = lines.array_windows().filter(|three| !is_dense(three) || rng.u32(..100) >= gaps);
    let (last, mut points) = (lines[lines.len() - 1], Vec::from_iter(inner.map(|three| three[1])));
    let exit = (last.x.0.next_multiple_of(100) + 300, last.y.0.next_multiple_of(100) + 200);
    // One long stride along the lines comes first, so that the walk follows the last to its end.
    let steps = (STRIDE.0.pow(2) / (step.0.pow(2) + step.1.pow(2))).isqrt();
    let onward = point((last.x.0 + steps * step.0, last.y.0 + steps * step.1));
    points.extend([last, onward].into_iter().chain(bridge(onward, point(exit))));
    tuned(points, exit)
}

fn point((x, y): (u32, u32)) -> Point {
    Point::from_centimetres(x, y)
}

fn stride(from: Point, to: Point) -> Option<f64> {
    stride_square(from, to).map(|square| (square as f64).sqrt())
}

/// The `exit` must be on whole metres.
fn tuned(mut points: Vec<Point>, exit: (u32, u32)) -> Minefield {
    let tail = TAIL.map(|(x, y)| (exit.0 + x, exit.1 + y));
    let (width, height) = ((exit.0 + CORNER.0) / 100, (exit.1 + CORNER.1) / 100);
    points.extend(tail.map(point));
    let mut case = Minefield { width, height, points, limit: u32::MAX, trip: None };
    let mut buffer = vec![0; exploration_workspace(case.points.len() as u32).words()];
    let Case::Minefield(loaded) = case.load(&mut buffer) else { unreachable!() };
    let walk: Vec<_> = loaded.route().unwrap().route.expect("the legs are bridged").collect();
    let strides = walk[..walk.len() - TAIL.len()].array_windows();
    let to_tail: f64 = strides.map(|&[from, to]| stride(from, to).unwrap()).sum();

    let around = |(x, y)| (0..625).map(move |i| point((x + i % 25 - 12, y + i / 25 - 12)));
    let choices =
        around(tail[1]).flat_map(|second| around(tail[2]).map(move |last| [second, last]));
    let walks = choices.filter_map(|[second, last]| {
        let rest =
            stride(point(tail[0]), second)? + stride(second, last)? + stride(last, case.goal())?;
        Some((to_tail + rest, [second, last]))
    });
    // An exact tie is decided at once, so it is left out.
    let gap = |length: f64| (length - length.round()).abs();
    let walks = walks.filter(|(length, _)| gap(*length) > 1e-8);
    let (length, moved) = walks.min_by(|a, b| gap(a.0).total_cmp(&gap(b.0))).unwrap();
    *case.points.last_chunk_mut().unwrap() = moved;
    case.with_limit(length.round() as u32)
}
