//! Minefield by Dijkstra's algorithm over every pair of points.

use sidestep_core::minefield::{Point, Verdict};

use super::Length;
use crate::model::Minefield;

/// The square of the distance in cm², if one stride covers it.
#[inline]
#[must_use]
pub fn stride_square(from: Point, to: Point) -> Option<u64> {
    let dx = u64::from(from.x.0.abs_diff(to.x.0));
    let dy = u64::from(from.y.0.abs_diff(to.y.0));
    Some(dx * dx + dy * dy).filter(|square| *square <= 150 * 150)
}

/// Each safe point that can be reached, with its shortest walk, nearest first. Takes O(n²) time.
#[must_use]
pub fn walks(case: &Minefield) -> Vec<(Point, Length)> {
    let mut unmet = [case.points.as_slice(), &[case.trip().goal]].concat();
    let mut open = vec![(case.trip().start, Length::default())];
    let mut settled = Vec::new();
    while let Some(nearest) = (0..open.len()).min_by_key(|index| &open[*index].1) {
        let (from, walked) = open.swap_remove(nearest);
        let walk_to = |to| stride_square(from, to).map(|square| walked.plus_root(square));
        for (to, best) in &mut open {
            if let Some(length) = walk_to(*to).filter(|length| length < best) {
                *best = length;
            }
        }
        let met = unmet.extract_if(.., |to| stride_square(from, *to).is_some());
        open.extend(met.filter_map(|to| Some((to, walk_to(to)?))));
        settled.push((from, walked));
    }
    settled
}

/// The shortest walk to the goal, whatever the limit.
#[must_use]
pub fn shortest_walk(case: &Minefield) -> Option<Length> {
    walks(case).into_iter().find(|(point, _)| *point == case.trip().goal).map(|(_, length)| length)
}

/// The verdict for a limit in centimetres, so that one search serves many limits.
#[must_use]
pub fn verdict(shortest: Option<&Length>, limit: u32) -> Verdict {
    if shortest.is_some_and(|walk| walk.is_within(limit)) { Verdict::Lucky } else { Verdict::Boom }
}
