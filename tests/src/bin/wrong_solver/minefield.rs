//! Minefield by Dijkstra's algorithm in doubles.

use sidestep_core::minefield::Point;
use sidestep_tests::model::Minefield;

use crate::Author;
use crate::mistake::Mistake::*;

pub(crate) fn solve(author: Author, cases: Vec<Minefield>) {
    let mut points = Vec::new();
    for case in cases {
        if !author.makes(KeepsPoints) {
            points.clear();
        }
        points.extend(case.points.iter().map(|&point| read(author, point)));
        if !author.makes(CornersNotAdded) {
            points.push(case.goal());
        }
        assert!(!author.makes(RoomFor10000Points) || points.len() <= 10_000, "out of bounds");
        let walk = shortest_walk(author, points.clone(), case.goal());
        let is_lucky = walk.is_some_and(|walk| is_within(author, walk, case.limit));
        println!("{}", if is_lucky { "I am lucky!" } else { "Boom!" });
    }
}

fn read(author: Author, point: Point) -> Point {
    let truncated = |centimetres| (f64::from(centimetres) / 100.0 * 100.0) as u32;
    if author.makes(TruncatesDecimals) {
        Point::from_centimetres(truncated(point.x.0), truncated(point.y.0))
    } else {
        point
    }
}

/// In metres, if the stride is allowed.
#[inline(always)]
fn stride(author: Author, from: Point, to: Point) -> Option<f64> {
    let (dx, dy) = (u64::from(from.x.0.abs_diff(to.x.0)), u64::from(from.y.0.abs_diff(to.y.0)));
    let square = dx * dx + dy * dy;
    let is_allowed = match author.0 {
        Some(RefusesLongestStride) => square < 22_500,
        Some(AllowsStrideJustOver) => square <= 22_501,
        Some(SquaresOverflow) => square as i32 <= 22_500,
        Some(OnlyTowardCorner) => square <= 22_500 && to.x >= from.x && to.y >= from.y,
        _ => square <= 22_500,
    };
    is_allowed.then(|| (square as f64).sqrt() / 100.0)
}

fn shortest_walk(author: Author, points: Vec<Point>, goal: Point) -> Option<f64> {
    let mut open: Vec<_> = points.into_iter().map(|point| (point, f64::INFINITY)).collect();
    let (mut from, mut walked) = (Point::ORIGIN, 0.0);
    while from != goal {
        let mut nearest = (f64::INFINITY, None);
        for (index, (to, best)) in open.iter_mut().enumerate() {
            if let Some(length) = stride(author, from, *to)
                && !(author.makes(FewestStrides) && best.is_finite())
            {
                *best = best.min(walked + length);
            }
            if *best < nearest.0 {
                nearest = (*best, Some(index));
            }
        }
        (from, walked) = open.swap_remove(nearest.1?);
    }
    Some(walked)
}

fn is_within(author: Author, walk: f64, limit: u32) -> bool {
    const EPSILON: f64 = 1e-9;
    let metres = f64::from(limit) / 100.0;
    match author.0 {
        Some(RefusesWalkOfExactlyD) => walk < metres - EPSILON,
        Some(AllowsWalkCentimetreOver) => walk <= metres + 0.01,
        Some(NoEpsilon) => walk <= metres,
        Some(WideEpsilon) => walk <= metres + 1e-6,
        Some(SinglePrecision) => walk as f32 <= metres as f32,
        Some(DropsDecimalsOfLimit) => walk <= metres.floor() + EPSILON,
        Some(LimitOverflows) => walk <= f64::from(limit as i32) / 100.0 + EPSILON,
        _ => walk <= metres + EPSILON,
    }
}
