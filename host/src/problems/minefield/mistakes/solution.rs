//! Dijkstra's algorithm, which makes the mistakes that it is given. Lengths are in centimetres.
//!
//! No two programs round alike, so it does not imitate rounding. It finds the answer with the
//! worst luck and with the best, and a program may give either.

use std::cell::Cell;

use sidestep_core::minefield::{Point, STRIDE};

use super::Minefield;
use super::Mistake::{self, *};
use crate::problems::minefield::model::{METRE, square_distance};

const STRIDE_SQUARE: u64 = (STRIDE.0 as u64).pow(2);
/// 2.25 m, which is the longest stride that any mistake allows, short of an overflow.
const LENGTH_OF_A_SQUARE: u64 = STRIDE_SQUARE / METRE as u64;
/// Far above the rounding of a small walk, and far below any settled gap to `d`.
const TIE: f64 = 1e-7;
/// No epsilon or rounding comes to more, on a walk of up to 20 km.
const WIDEST_TOLERANCE: f64 = 1.0 + 2.0 * TIE;
/// The share of a walk by which single precision can be out.
const SINGLE_ERROR: f64 = 5e-7;
/// The least and the most that people take for infinity, of those that a settled `d` can pass.
const INFINITIES: (u32, u32) = (9_999 * METRE, 20_000_000 * METRE);

/// How everything falls that a mistake leaves open.
struct Luck {
    is_best: bool,
    /// Until it has, the answer is the same with any luck.
    has_mattered: Cell<bool>,
}

impl Luck {
    fn pick<T>(&self, worst: T, best: T) -> T {
        self.has_mattered.set(true);
        if self.is_best { best } else { worst }
    }
}

#[derive(Clone, Copy)]
struct Walk {
    length: f64,
    strides: u32,
    /// Floating point holds each of its points, so a whole length is found with no rounding.
    is_exact: bool,
}

/// Whether its metres are fractions in binary.
fn is_exact(point: Point) -> bool {
    [point.x, point.y].iter().all(|length| length.0.is_multiple_of(METRE / 4))
}

/// What `(int)(metres * 100)` gives.
fn truncated(centimetres: u32) -> u32 {
    (f64::from(centimetres) / 100.0 * 100.0) as u32
}

/// Whether a walk is short enough, or nothing if that is down to luck.
pub(super) fn answer(case: &Minefield, mistakes: &[Mistake]) -> Option<bool> {
    let [worst, best] =
        [false, true].map(|is_best| Luck { is_best, has_mattered: Cell::new(false) });
    let at_worst = is_lucky(case, mistakes, &worst);
    (!worst.has_mattered.get() || at_worst == is_lucky(case, mistakes, &best)).then_some(at_worst)
}

fn is_lucky(case: &Minefield, mistakes: &[Mistake], luck: &Luck) -> bool {
    let off = [-1, 1].into_iter().find(|&by| mistakes.contains(&GoalIsOff(by))).unwrap_or(0);
    let [width, height] =
        [case.width, case.height].map(|side| side.0.saturating_add_signed(off) * METRE);
    let is_swapped = mistakes.contains(&SwapsWidthAndHeight);
    let goal = if is_swapped {
        Point::from_centimetres(height, width)
    } else {
        Point::from_centimetres(width, height)
    };
    let (mut points, mut limit) =
        ([&[Point::ORIGIN], &case.points[..], &[goal]].concat(), case.limit.0);
    for mistake in mistakes {
        match *mistake {
            TruncatesDecimals { of_points, of_limit } => {
                for point in points.iter_mut().filter(|_| of_points) {
                    *point = Point::from_centimetres(truncated(point.x.0), truncated(point.y.0));
                }
                limit = if of_limit { truncated(limit) } else { limit };
            }
            PointsInWholeMetres => {
                for Point { x, y } in &mut points {
                    (x.0, y.0) = (x.0 - x.0 % METRE, y.0 - y.0 % METRE);
                }
            }
            StartsAtOneOne => points[0] = Point::from_centimetres(METRE, METRE),
            NeedsWidthPlusHeight if limit < width + height => return false,
            DropsDecimalsOfLimit => limit -= limit % METRE,
            IgnoresLimit => limit = u32::MAX,
            LosesPoint { is_first } if points.len() > 2 => {
                points.remove(if is_first { 1 } else { points.len() - 2 });
            }
            CornerNotAdded { start, goal: end } => {
                let lacks = |corner| !case.points.contains(&corner);
                if (start && lacks(Point::ORIGIN)) || (end && lacks(goal)) {
                    return false;
                }
            }
            _ => {}
        }
    }
    match shortest_walk(&points, mistakes, luck) {
        Some(_) if mistakes.contains(&MeasuresStraightLine) => {
            square_distance(Point::ORIGIN, goal) <= u64::from(limit).pow(2)
        }
        Some(walk) if mistakes.contains(&NeedsWalkOverD) => walk.length + TIE >= f64::from(limit),
        Some(walk) => {
            let over = walk.length - f64::from(limit);
            let is_close = over.abs() <= WIDEST_TOLERANCE;
            over <= if is_close { tolerance(walk, mistakes, luck) } else { 0.0 }
        }
        None => mistakes.contains(&SmallInfinity) && limit >= luck.pick(INFINITIES.1, INFINITIES.0),
    }
}

/// How far over `d` a walk may be.
fn tolerance(walk: Walk, mistakes: &[Mistake], luck: &Luck) -> f64 {
    let epsilon = |power| f64::from(METRE) * 10_f64.powi(power);
    let (mut tolerance, mut error) = (TIE, 0.0);
    for mistake in mistakes {
        match *mistake {
            RefusesWalkOfD => tolerance = -TIE,
            RefusesWalkOfDInDoubles if walk.is_exact => tolerance = -TIE,
            RefusesWalkOfDInDoubles | WalkWithNoEpsilon if !walk.is_exact => error += 2.0 * TIE,
            SubtractsEpsilon(power) => tolerance = -epsilon(luck.pick(power + 1, power)),
            WideEpsilon(power) => tolerance = epsilon(luck.pick(power, power + 1)) + TIE,
            AllowsCentimetreOver => tolerance = 1.0 + luck.pick(-TIE, TIE),
            SinglePrecision if !walk.is_exact => error += walk.length * SINGLE_ERROR,
            _ => {}
        }
    }
    tolerance + if error > 0.0 { luck.pick(-error, error) } else { 0.0 }
}

/// Its length, if the stride is allowed.
fn stride(from: Point, to: Point, mistakes: &[Mistake], luck: &Luck) -> Option<f64> {
    let square = square_distance(from, to);
    if (LENGTH_OF_A_SQUARE.pow(2) + 1..=i32::MAX as u64).contains(&square) {
        return None;
    }
    let (dx, dy) = (from.x.0.abs_diff(to.x.0), from.y.0.abs_diff(to.y.0));
    let is_rounded = || square == STRIDE_SQUARE && !(is_exact(from) && is_exact(to));
    let mut is_allowed = square <= STRIDE_SQUARE;
    let mut length = (square as f64).sqrt();
    for mistake in mistakes {
        match *mistake {
            StrideWithNoEpsilon | SinglePrecision | RefusesLongestStrideInDoubles
                if is_rounded() =>
            {
                is_allowed &= luck.pick(false, true);
            }
            RefusesLongestStride | RefusesLongestStrideInDoubles => {
                is_allowed &= square != STRIDE_SQUARE;
            }
            AllowsStrideOver(least, most) => {
                is_allowed = square <= least || (square <= most && luck.pick(false, true));
            }
            ComparesSquareWithStride => is_allowed = square <= u64::from(STRIDE.0 * METRE),
            ComparesLengthWithSquare => is_allowed = square <= LENGTH_OF_A_SQUARE.pow(2),
            StrideInBox => is_allowed = dx.max(dy) <= STRIDE.0,
            StrideAlongAxes => is_allowed = dx + dy <= STRIDE.0,
            SquaresOverflow if square > i32::MAX as u64 => {
                // It may take the root of what is left, which is not a number if that is negative.
                let wrapped = i64::from(square as i32);
                let longest = if wrapped < 0 { f64::INFINITY } else { length };
                // A sweep along an axis never gets to the pair.
                is_allowed = wrapped <= STRIDE_SQUARE as i64 && luck.pick(false, true);
                length = luck.pick(longest, 0.0);
            }
            AddsSquares => length = square as f64 / f64::from(METRE),
            AddsSides => length = f64::from(dx + dy),
            LosesShortStrides if length < f64::from(METRE) => return None,
            Buckets { side, touch_at_corners } => {
                let [across, up] = [(from.x, to.x), (from.y, to.y)]
                    .map(|(from, to)| (from.0 / side).abs_diff(to.0 / side));
                if (if touch_at_corners { across.max(up) } else { across + up }) > 1 {
                    return None;
                }
            }
            NeverStridesUpright if dx == 0 => return None,
            RoundsEachStride => length = length.round(),
            TruncatesEachStride(unit) => length -= length % f64::from(unit),
            NeverStepsBack { in_x, in_y } if (in_x && to.x < from.x) || (in_y && to.y < from.y) => {
                return None;
            }
            OnlyInSortedOrder if (to.x, to.y) < (from.x, from.y) => return None,
            _ => {}
        }
    }
    (is_allowed && length.is_finite()).then_some(length)
}

/// Whether a sweep from the lesser of two points stops at one of the `points` before it gets to the greater.
fn ends_sweep_between(one: Point, other: Point, points: &[Point], mistakes: &[Mistake]) -> bool {
    let stops = |key: fn(Point) -> _, is_too_far: fn(Point, Point) -> bool| {
        let (first, last) = if key(one) < key(other) { (one, other) } else { (other, one) };
        points.iter().any(|&it| (key(first)..key(last)).contains(&key(it)) && is_too_far(first, it))
    };
    mistakes.iter().any(|mistake| match mistake {
        SweepStopsEarly { by_y: true } => {
            stops(|it| (it.x, it.y), |first, it| it.y.0.abs_diff(first.y.0) > STRIDE.0)
        }
        SweepStopsEarly { by_y: false } => {
            stops(|it| (it.x, it.y), |first, it| square_distance(first, it) > STRIDE_SQUARE)
        }
        SweepSortsByY => stops(|it| (it.y, it.x), |first, it| it.x.0 > first.x.0 + STRIDE.0),
        _ => false,
    })
}

/// From the first point to the last.
fn shortest_walk(points: &[Point], mistakes: &[Mistake], luck: &Luck) -> Option<Walk> {
    let [by_strides, never_relaxes, in_order, toward_goal, ends_free] =
        [FewestStrides, NeverRelaxes, OnlyInListedOrder, OnlyTowardGoal, LastStrideIsFree]
            .map(|mistake| mistakes.contains(&mistake));
    let square_to_goal = |index: usize| square_distance(points[index], points[points.len() - 1]);
    let rank = |walk: Walk| if by_strides { walk.strides.into() } else { walk.length };
    let replaces = |new: Walk, old: Walk| {
        if by_strides {
            new.strides == old.strides && (new.length < old.length) == luck.pick(false, true)
        } else {
            !never_relaxes && new.length < old.length
        }
    };
    let mut open: Vec<(usize, Option<Walk>)> = (1..points.len()).map(|to| (to, None)).collect();
    let (mut from, mut walk) = (0, Walk { length: 0.0, strides: 0, is_exact: true });
    // At worst, no point leads on that is as far as another.
    let drops_equals = mistakes.contains(&DropsEqualDistances);
    let (mut is_dropped, mut tied) = (false, None::<Walk>);
    while from + 1 < points.len() {
        let mut nearest: Option<(usize, Walk)> = None;
        for (place, (to, best)) in open.iter_mut().enumerate() {
            if (!in_order || *to > from)
                && (!toward_goal || square_to_goal(*to) <= square_to_goal(from))
                && !is_dropped
                && let Some(length) = stride(points[from], points[*to], mistakes, luck)
                && !ends_sweep_between(points[from], points[*to], points, mistakes)
            {
                let longer = Walk {
                    length: walk.length
                        + if ends_free && *to + 1 == points.len() { 0.0 } else { length },
                    strides: walk.strides + 1,
                    is_exact: walk.is_exact && is_exact(points[*to]) && length.fract() == 0.0,
                };
                if best.is_none_or(|best| replaces(longer, best)) {
                    *best = Some(longer);
                }
            }
            if let Some(best) = *best
                && nearest.is_none_or(|(_, nearest)| rank(best) < rank(nearest))
            {
                nearest = Some((place, best));
            }
        }
        let (place, found) = nearest?;
        (from, walk) = (open.swap_remove(place).0, found);
        if drops_equals {
            let is_as_far = |other: &Walk| (other.length - walk.length).abs() < TIE;
            let ties = |&(to, best): &(usize, Option<Walk>)| {
                best.as_ref().is_some_and(is_as_far) && points[to] != points[from]
            };
            is_dropped = (tied.is_some_and(|other| is_as_far(&other)) || open.iter().any(ties))
                && luck.pick(true, false);
            tied = is_dropped.then_some(walk);
        }
    }
    Some(walk)
}
