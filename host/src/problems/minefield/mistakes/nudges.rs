//! Changes to a field, among which a probe's twins are sought.

use sidestep_core::minefield::{Centimetres, Metres, Point, STRIDE};

use super::probes::{AMPLE_LIMIT, HUGE_LIMIT, NO_OVERFLOW};
use super::{Minefield, solution};
use crate::problems::minefield::model::METRE;
use crate::shrink::changed;

/// Enough to change which of two points is nearer to the far corner.
const FIFTH_OF_A_METRE: i32 = 20;

/// On a field of another size, with another limit, with its points in another order or the corners among them, or
/// with a point moved a little or left out.
pub(super) fn nudged(case: &Minefield) -> impl Iterator<Item = Minefield> {
    let corner = case.far_corner();
    let with_limit =
        move |limit: u32| Minefield { limit: Centimetres(limit).max(STRIDE), ..case.clone() };
    let limits = [case.limit.0 + 1, case.limit.0 - 1].map(with_limit);
    let reversed = changed(case, |case| case.points.reverse());
    let with_corners = changed(case, |case| case.points.extend([Point::ORIGIN, corner]));
    let sorted = changed(case, |case| case.points.sort_by_key(|point| point.x.0 + point.y.0));
    let ample = (case.limit >= HUGE_LIMIT).then(|| with_limit(AMPLE_LIMIT.0));
    let is_large = case.width.max(case.height) > NO_OVERFLOW;
    // A side that is misread may do no harm at one length.
    let resized = if is_large {
        [NO_OVERFLOW, Metres(NO_OVERFLOW.0 / 2)].map(|side| shrunk_to(case, side)).into()
    } else {
        vec![with_a_hair_to_spare(case)]
    };
    let looser = (2..=20).map(move |more| with_limit(case.limit.0 + more));
    let whole =
        resized.into_iter().chain(limits).chain(ample).chain([reversed, sorted, with_corners]);
    // Without a point that the walk needs, a twin would say nothing of the rest.
    let fewer = (0..case.points.len())
        .map(|index| changed(case, |case| _ = case.points.remove(index)))
        .filter(|twin| !twin.points.is_empty() && solution::answer(twin, &[]) == Some(true));
    whole.chain(moved(case, 1)).chain(fewer).chain(looser).chain(moved(case, FIFTH_OF_A_METRE))
}

/// With each point in turn moved so many centimetres along an axis.
fn moved(case: &Minefield, by: i32) -> impl Iterator<Item = Minefield> {
    let corner = case.far_corner();
    [(by, 0), (-by, 0), (0, by), (0, -by)].into_iter().flat_map(move |(dx, dy)| {
        (0..case.points.len()).map(move |index| {
            changed(case, |case| {
                let Point { x, y } = &mut case.points[index];
                x.0 = x.0.saturating_add_signed(dx).min(corner.x.0);
                y.0 = y.0.saturating_add_signed(dy).min(corner.y.0);
            })
        })
    })
}

/// With three short strides past the far corner, which add 299.988 cm to the walk and 3 m to the limit, so that
/// the limit keeps its decimals. That tells rounding from a point that is misread, which often lengthens a walk by
/// less than a centimetre.
fn with_a_hair_to_spare(case: &Minefield) -> Minefield {
    let corner = case.far_corner();
    let past_corner = |[x, y]: [u32; 2]| Point::from_centimetres(corner.x.0 + x, corner.y.0 + y);
    let mut points = [&case.points[..], &[[0, 0], [51, 90], [147, 120]].map(past_corner)].concat();
    // Some programs need the far corner in the list.
    points.extend(case.points.contains(&corner).then(|| past_corner([2 * METRE; 2])));
    Minefield {
        width: Metres(case.width.0 + 2),
        height: Metres(case.height.0 + 2),
        points,
        limit: Centimetres(case.limit.0 + 3 * METRE),
    }
}

/// On a field with no side over `longest`, with its far points as far from the far corner as they were.
fn shrunk_to(case: &Minefield, longest: Metres) -> Minefield {
    let [width, height] = [case.width, case.height].map(|side| side.min(longest));
    let drawn_in = |length: Centimetres, cut: u32| {
        if length.0 > longest.0 * METRE { length.0.saturating_sub(cut * METRE) } else { length.0 }
    };
    let points = case.points.iter().map(|&Point { x, y }| {
        Point::from_centimetres(
            drawn_in(x, case.width.0 - width.0),
            drawn_in(y, case.height.0 - height.0),
        )
    });
    Minefield { width, height, points: points.collect(), limit: case.limit }
}

/// With a limit that allows any walk, and with one that allows next to none.
pub(super) fn loosened(case: &Minefield) -> impl Iterator<Item = Minefield> {
    [AMPLE_LIMIT, STRIDE].into_iter().map(|limit| Minefield { limit, ..case.clone() })
}
