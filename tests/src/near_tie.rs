//! Minefields made of crowds along a winding way, whose shortest walk is a near tie.
//!
//! The way leads from the origin to [`EXIT`]. Three lone points then lead to the far corner, and two
//! of them are moved until the walk is almost a whole number of centimetres.

use fastrand::Rng;
use sidestep_core::Case;
use sidestep_core::minefield::{Point, exploration_workspace};

use crate::model::{Minefield, Model};
use crate::reference::minefield::stride_square;
use crate::way::{Leg, SIDE, bare, crowded_way};

const EXIT: (u32, u32) = (SIDE, 900);
const TAIL: [(u32, u32); 3] = [(1140, 900), (1255, 935), (1380, 965)];
const SIDES: (u32, u32) = (15, 10);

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
    let (mut rng, legs) = (Rng::with_seed(seed), [legs, &[bare(EXIT)]].concat());
    let mut way = |crowds| crowded_way(&legs, crowds, |range| rng.u32(range));
    let crowds = size.saturating_sub((way(0).len() + TAIL.len()) as u32);
    let points = way(crowds).into_iter().chain(TAIL.map(point)).collect();
    tuned(Minefield { width: SIDES.0, height: SIDES.1, points, limit: u32::MAX, trip: None })
}

fn point((x, y): (u32, u32)) -> Point {
    Point::from_centimetres(x, y)
}

fn stride(from: Point, to: Point) -> Option<f64> {
    stride_square(from, to).map(|square| (square as f64).sqrt())
}

fn tuned(mut case: Minefield) -> Minefield {
    let mut buffer = vec![0; exploration_workspace(case.points.len() as u32).words()];
    let Case::Minefield(loaded) = case.load(&mut buffer) else { unreachable!() };
    let walk: Vec<_> = loaded.route().unwrap().route.expect("the legs are bridged").collect();
    let strides = walk[..walk.len() - TAIL.len()].array_windows();
    let to_tail: f64 = strides.map(|&[from, to]| stride(from, to).unwrap()).sum();

    let around = |(x, y)| (0..625).map(move |i| point((x + i % 25 - 12, y + i / 25 - 12)));
    let choices =
        around(TAIL[1]).flat_map(|second| around(TAIL[2]).map(move |last| [second, last]));
    let walks = choices.filter_map(|[second, last]| {
        let tail =
            stride(point(TAIL[0]), second)? + stride(second, last)? + stride(last, case.goal())?;
        Some((to_tail + tail, [second, last]))
    });
    // An exact tie is decided at once, so it is left out.
    let gap = |length: f64| (length - length.round()).abs();
    let walks = walks.filter(|(length, _)| gap(*length) > 1e-8);
    let (length, moved) = walks.min_by(|a, b| gap(a.0).total_cmp(&gap(b.0))).unwrap();
    *case.points.last_chunk_mut().unwrap() = moved;
    case.with_limit(length.round() as u32)
}
