//! Minefield's shapes. Lengths are in centimetres, and a field's sides in metres.

mod chains;
mod crowds;
mod fronts;
mod scatters;
mod ties;
#[expect(unreachable_pub, reason = "the tests' library exports it")]
mod way;
mod worst;

use sidestep_core::minefield::{Centimetres, MAX_POINTS, Metres, Point, STRIDE};

use super::model::{METRE, square_distance};
use super::{Minefield, oracle};
use crate::shapes::{Generate, Group, Rng, Shape, SuiteShare};

#[rustfmt::skip]
const SHAPES: &[Shape<Minefield>] = &[
    Shape::new("plain", 20, scatters::plain, "taking the first walk found, or the one of fewest strides"),
    Shape::new("tiny", 3, scatters::tiny, "misreading the format or its decimals"),
    Shape::new("no-points", 0, scatters::no_points, "failing on n = 0, or not adding the corners"),
    Shape::new("duplicates-and-corners", 8, scatters::duplicates, "taking a stride of length 0 for no stride"),
    Shape::new("tight-limit", 5, chains::tight_limit, "comparing with d a centimetre off, or rounding the walk"),
    Shape::new("walk-equals-limit", 4, ties::exact, "< for <=, or adding doubles with no epsilon"),
    Shape::new("near-tie", 6, ties::near, "single precision, or too wide an epsilon"),
    Shape::new("hairline", 6, ties::hairline, "any epsilon: the walk is within 1e-9 m of d").unsettled(),
    Shape::new("stride-exactly-1.5", 4, chains::longest_strides, "refusing a stride of exactly 1.5 m"),
    Shape::new("stride-just-over", 4, chains::one_stride_over, "allowing a stride a hair over 1.5 m"),
    Shape::new("stride-across-buckets", 6, chains::across_buckets, "buckets narrower than a stride"),
    Shape::new("step-back", 12, chains::wander, "stepping only toward the far corner"),
    Shape::new("shorter-way-found-later", 25, chains::found_later, "shortening the way to a point, but not to those after it"),
    Shape::new("equal-distances", 8, chains::equal_distances, "a set keyed by distance alone, which drops points"),
    Shape::new("varying-count", 12, scatters::varying_count, "points or buckets left over from the last case"),
    Shape::new("large-limit", 4, scatters::large_limit, "too narrow a type for d, or an infinity that d can exceed"),
    Shape::new("huge-limit", 4, scatters::huge_limit, "keeping the centimetres of d in 32 bits").unsettled(),
    Shape::new("far-apart", 2, scatters::far_apart, "squaring distances in 32 bits"),
    Shape::new("uniform", MAX_POINTS, scatters::uniform, "a matrix of all distances"),
    Shape::new("corridor", MAX_POINTS, chains::corridor, "arrays too short for the points and corners; deep recursion"),
    Shape::new("snake", MAX_POINTS, ties::snake, "adding doubles with no epsilon over a long, exact walk"),
    Shape::new("dense", MAX_POINTS, crowds::dense, "storing every stride").fair_up_to(2_000),
    Shape::new("blobs", MAX_POINTS, crowds::blobs, "trying only each point's nearest neighbours").fair_up_to(1_000),
    Shape::new("cut-off", MAX_POINTS, crowds::cut_off, "a search that is slow when it must visit every point").fair_up_to(2_000),
    Shape::new("all-equal", MAX_POINTS, crowds::all_equal, "buckets or sorting that assume distinct points").fair_up_to(700),
    Shape::new("out-of-reach", MAX_POINTS, crowds::out_of_reach, "testing every pair across a gap just over a stride").fair_up_to(1_000),
    Shape::new("crowded-detour", MAX_POINTS, crowds::detour, "relying on the straight line to guide the search").fair_up_to(2_000),
    Shape::new("ribbon-tie", MAX_POINTS, worst::ribbon, "a slow search, run again for a near tie after a thin crowd").unsettled().too_heavy(),
    Shape::new("knot-tie", MAX_POINTS, worst::knot, "the same, after a round crowd").unsettled().too_heavy(),
    Shape::new("line-tie", MAX_POINTS, worst::line, "the same, after a line of points on which all walks tie").unsettled().too_heavy(),
    Shape::new("two-crowds-tie", MAX_POINTS, worst::two_crowds, "the same, after two crowds that are crossed away from the far corner").unsettled().too_heavy(),
    Shape::new("parallel-tie", MAX_POINTS, worst::parallel, "the same, after many lines side by side on which all walks tie").unsettled().too_heavy(),
    Shape::new("forks-tie", MAX_POINTS, fronts::forks, "the same, after a crowd of slanting lines on which all walks tie").unsettled().too_heavy(),
    Shape::new("approach", MAX_POINTS, fronts::approach, "shortening the walks to a whole crowd again from each point of a row").too_heavy(),
    Shape::new("converging", MAX_POINTS, fronts::converging, "trying the many nearly shortest walks that converge in a thin crowd").too_heavy(),
];

#[rustfmt::skip]
const CORNER_GROUPS: &[Group] = &[
    Group::new("corners and repeats", 10, &["no-points", "duplicates-and-corners", "varying-count"]),
    Group::new("the limit d", 15, &["tight-limit", "walk-equals-limit", "near-tie", "large-limit"]),
    Group::new("strides", 10, &["stride-exactly-1.5", "stride-just-over", "stride-across-buckets", "far-apart"]),
    Group::new("detours", 10, &["step-back", "shorter-way-found-later", "equal-distances"]),
];

impl Generate for Minefield {
    const SHAPES: &[Shape<Self>] = SHAPES;
    const SMALL_IN_SUITE: SuiteShare = SuiteShare { inputs: 1, cases: 100 };
    const FULL_SIZE_IN_SUITE: SuiteShare = SuiteShare { inputs: 2, cases: 1 };
    const CORNER_GROUPS: &[Group] = CORNER_GROUPS;

    fn cases_per_run(size: u32) -> u32 {
        (2_000 / size).min(60)
    }

    fn is_settled(&self) -> bool {
        oracle::is_settled(self)
    }
}

/// More than any walk, and safe in any type.
const AMPLE: Centimetres = Centimetres(9_999_999);

fn point((x, y): (u32, u32)) -> Point {
    Point::from_centimetres(x, y)
}

fn field((width, height): (u32, u32), points: Vec<Point>) -> Minefield {
    Minefield { width: Metres(width), height: Metres(height), points, limit: AMPLE }
}

/// The case with at most `size` of its points, in any order and either way round.
fn shuffled(rng: &mut Rng, mut case: Minefield, size: u32) -> Minefield {
    case.points.truncate(size as usize);
    rng.shuffle(&mut case.points);
    if rng.one_in(2) {
        (case.width, case.height) = (case.height, case.width);
        case.points.iter_mut().for_each(|point| *point = Point { x: point.y, y: point.x });
    }
    case
}

/// Finishes a case with the least limit that is lucky, or the greatest that is not.
fn tight(rng: &mut Rng, case: Minefield, size: u32) -> Minefield {
    let mut case = shuffled(rng, case, size);
    if let Some(least) = oracle::least_limit(&case) {
        case.limit = Centimetres(least.0 - rng.within(0..=1)).max(STRIDE);
    }
    case
}
