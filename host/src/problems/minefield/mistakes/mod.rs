//! The mistakes that people make in Minefield.

mod nudges;
mod probes;
mod solution;

use sidestep_core::minefield::STRIDE;

use super::Minefield;
use crate::diagnosis::{Diagnose, Known, Prediction, probes_from};
use crate::problems::minefield::model::METRE;
use Mistake::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mistake {
    RefusesWalkOfD,
    /// `<` between doubles, so that rounding lets some ties through.
    RefusesWalkOfDInDoubles,
    /// An epsilon from ten to this power of a metre to ten times that, on the wrong side.
    SubtractsEpsilon(i32),
    /// The same, on the right side.
    WideEpsilon(i32),
    /// It takes the last decimal of `d` for its epsilon.
    AllowsCentimetreOver,
    WalkWithNoEpsilon,
    StrideWithNoEpsilon,
    SinglePrecision,
    RefusesLongestStride,
    RefusesLongestStrideInDoubles,
    /// Its longest stride has a square between these, in cm².
    AllowsStrideOver(u64, u64),
    ComparesSquareWithStride,
    ComparesLengthWithSquare,
    StrideInBox,
    StrideAlongAxes,
    SquaresOverflow,
    RoundsEachStride,
    /// To a multiple of so many centimetres.
    TruncatesEachStride(u32),
    TruncatesDecimals {
        of_points: bool,
        of_limit: bool,
    },
    DropsDecimalsOfLimit,
    IgnoresLimit,
    AddsSquares,
    /// A stride costs its x and its y.
    AddsSides,
    /// It takes w + h for the least walk.
    NeedsWidthPlusHeight,
    NeedsWalkOverD,
    StartsAtOneOne,
    PointsInWholeMetres,
    /// It takes a stride of under a metre for none.
    LosesShortStrides,
    /// It sorts the points into squares of so many centimetres, and looks only in those that touch.
    Buckets {
        side: u32,
        touch_at_corners: bool,
    },
    LastStrideIsFree,
    /// Between the corners, if any walk joins them.
    MeasuresStraightLine,
    /// By so many metres, in x and in y.
    GoalIsOff(i32),
    SwapsWidthAndHeight,
    /// A corner takes its place.
    LosesPoint {
        is_first: bool,
    },
    NeverStridesUpright,
    SmallInfinity,
    CornerNotAdded {
        start: bool,
        goal: bool,
    },
    /// Breadth first, in any order.
    FewestStrides,
    /// Nearest first, but never shortening a walk that is already found.
    NeverRelaxes,
    /// Its queue is a set that compares only lengths. Which point that drops depends on its order.
    DropsEqualDistances,
    NeverStepsBack {
        in_x: bool,
        in_y: bool,
    },
    OnlyTowardGoal,
    OnlyInSortedOrder,
    OnlyInListedOrder,
    /// It joins each point to those after it in sorted order, up to one that is too far, or too far in y.
    SweepStopsEarly {
        by_y: bool,
    },
    /// It sorts by y, and stops at a point that is too far in x.
    SweepSortsByY,
}

#[rustfmt::skip]
const KNOWN: &[Known<Mistake>] = &[
    Known { variants: &[RefusesWalkOfD, RefusesWalkOfDInDoubles, SubtractsEpsilon(-7), SubtractsEpsilon(-6), SubtractsEpsilon(-5)],
        sentence: "It refuses a walk of exactly d, but that is lucky." },
    Known { variants: &[WideEpsilon(-6), WideEpsilon(-5), WideEpsilon(-4), WideEpsilon(-3), AllowsCentimetreOver],
        sentence: "It accepts a walk a little longer than d, as a wide epsilon or a rounded length does, but the walk must be at most d: allow only 1e-9." },
    Known { variants: &[WalkWithNoEpsilon],
        sentence: "It loses some walks of exactly d, as rounding does even when roots of whole squared centimetres are divided into metres, but they are lucky: add doubles and compare with d + 1e-9." },
    Known { variants: &[StrideWithNoEpsilon],
        sentence: "It loses some strides of exactly 1.5 m, as rounding does, but they are allowed: compare squares in whole centimetres, with `<=`." },
    Known { variants: &[SinglePrecision],
        sentence: "It misjudges lengths within a hair of their limit, as single precision does, but the comparison is exact: use doubles." },
    Known { variants: &[RefusesLongestStride, RefusesLongestStrideInDoubles],
        sentence: "It refuses a stride of exactly 1.5 m, but that is allowed." },
    Known { variants: &[AllowsStrideOver(22_501, 22_530), AllowsStrideOver(22_530, 22_801)],
        sentence: "It allows a stride a little over 1.5 m, but a stride is at most 1.5 m: compare squares in whole centimetres." },
    Known { variants: &[ComparesSquareWithStride],
        sentence: "It compares a stride's square with 1.5, but the square may be up to 2.25." },
    Known { variants: &[ComparesLengthWithSquare, AllowsStrideOver(39_999, 40_000)],
        sentence: "It allows strides well over 1.5 m, as when a length is compared with 2.25 or cut to whole metres, but a stride is at most 1.5 m." },
    Known { variants: &[StrideInBox, StrideAlongAxes],
        sentence: "It tests a stride by its x and y apart, but the straight line must be at most 1.5 m." },
    Known { variants: &[SquaresOverflow],
        sentence: "It finds walks across huge gaps, as a square that overflows 32 bits does, but points can be 1,000,000 cm apart each way: use 64 bits." },
    Known { variants: &[RoundsEachStride, TruncatesEachStride(1)],
        sentence: "It rounds each stride to whole centimetres, but the true lengths must be added." },
    Known { variants: &[
            TruncatesDecimals { of_points: true, of_limit: false },
            TruncatesDecimals { of_points: true, of_limit: true },
            TruncatesDecimals { of_points: false, of_limit: true },
        ],
        sentence: "It truncates when it turns metres into centimetres, so 0.29 becomes 28, but the value must be rounded." },
    Known { variants: &[DropsDecimalsOfLimit],
        sentence: "It drops the decimals of d, but d has two." },
    Known { variants: &[IgnoresLimit],
        sentence: "It accepts a walk of any length, but the walk must be at most d." },
    Known { variants: &[SwapsWidthAndHeight],
        sentence: "It walks to (h, w), but the far corner has x = w and y = h." },
    Known { variants: &[SmallInfinity],
        sentence: "It is lucky with no walk at all when d is large, but d has no upper bound and can pass the value that stands for infinity." },
    Known { variants: &[CornerNotAdded { start: true, goal: true }, CornerNotAdded { start: false, goal: true }, CornerNotAdded { start: true, goal: false }],
        sentence: "It needs a corner to be in the list, but (0, 0) and (w, h) are safe whether listed or not." },
    Known { variants: &[LosesPoint { is_first: true }, LosesPoint { is_first: false }],
        sentence: "It loses the first or the last point of the list or of the walk, as when a corner is stored over it or a loop ends early: n points and two corners need n + 2 places." },
    Known { variants: &[FewestStrides, NeverRelaxes],
        sentence: "It settles for a walk that is not the shortest, as when it keeps the first walk that reaches a point, but a later one, or one of more strides, can be shorter." },
    Known { variants: &[
            NeverStepsBack { in_x: true, in_y: true },
            NeverStepsBack { in_x: true, in_y: false },
            NeverStepsBack { in_x: false, in_y: true },
            OnlyTowardGoal,
            OnlyInSortedOrder,
        ],
        sentence: "It misses walks that step back, as when it strides only toward the far corner, but a stride goes in any direction." },
    Known { variants: &[NeverStridesUpright],
        sentence: "It never strides between two points with the same x, as when a set of points compares x alone, but a stride goes in any direction." },
    Known { variants: &[SweepStopsEarly { by_y: false }, SweepStopsEarly { by_y: true }, SweepSortsByY],
        sentence: "It stops looking along the sorted points at one that is out of reach, but a later one can be within a stride: sort by x, and stop only when x alone is too far." },
    Known { variants: &[DropsEqualDistances],
        sentence: "It drops a point that is as far from the start as another, as a set keyed by distance alone does, but a key must tell all points apart: put the point's number in it." },
    Known { variants: &[OnlyInListedOrder],
        sentence: "It misses walks that go back up the list, as one-way strides or too few passes do, but a stride goes either way and the list is in no order." },
];

#[rustfmt::skip]
const SHARED: &[Known<Mistake>] = &[
    Known { variants: &[
            RefusesWalkOfD, RefusesWalkOfDInDoubles, WalkWithNoEpsilon,
            SubtractsEpsilon(-7), SubtractsEpsilon(-6), SubtractsEpsilon(-5),
        ],
        sentence: "It loses some or all walks of exactly d, but they are lucky: compare with d + 1e-9." },
    Known { variants: &[StrideWithNoEpsilon, RefusesLongestStride, RefusesLongestStrideInDoubles],
        sentence: "It loses some or all strides of exactly 1.5 m, but they are allowed: compare squares in whole centimetres." },
];

impl Diagnose for Minefield {
    type Mistake = Mistake;

    const KNOWN: &[Known<Mistake>] = KNOWN;
    const SHARED: &[Known<Mistake>] = SHARED;
    const UNNAMED: &[Mistake] = &[
        MeasuresStraightLine,
        GoalIsOff(-1),
        GoalIsOff(1),
        AddsSquares,
        LastStrideIsFree,
        TruncatesEachStride(METRE),
        AddsSides,
        NeedsWidthPlusHeight,
        NeedsWalkOverD,
        StartsAtOneOne,
        PointsInWholeMetres,
        LosesShortStrides,
        Buckets { side: METRE, touch_at_corners: true },
        Buckets { side: STRIDE.0, touch_at_corners: false },
    ];
    const OPEN_CLAIMS: &[Mistake] = &[
        WalkWithNoEpsilon,
        StrideWithNoEpsilon,
        SquaresOverflow,
        DropsEqualDistances,
        SinglePrecision,
    ];
    const PHRASES: &[&str] = &["Boom!", "I am lucky!"];
    const SMALL: usize = 25;
    const PROBES_PER_RUN: usize = 200;
    const MOST_RUNS: usize = 23;
    const MOST_PREDICTIONS: usize = 250_000;
    const MOST_ITEMS_MODELLED: u32 = 500;

    fn predict(&self, mistakes: &[Mistake]) -> Prediction {
        let phrase = |is_lucky| Prediction::Phrase(Self::PHRASES[usize::from(is_lucky)]);
        solution::answer(self, mistakes).map_or(Prediction::Open, phrase)
    }

    fn small_probes() -> Vec<Self> {
        probes::all()
    }

    fn nudged(&self) -> impl Iterator<Item = Self> {
        nudges::nudged(self)
    }

    fn loosened(&self) -> impl Iterator<Item = Self> {
        nudges::loosened(self)
    }

    fn growing() -> impl Iterator<Item = Self> {
        let recipes = [
            ("tiny", 1, 1),
            ("corridor", 20, 1),
            ("corridor", 100, 1),
            ("corridor", 500, 1),
            ("corridor", 1_500, 1),
        ];
        recipes.into_iter().flat_map(|recipe| probes_from(&[recipe]))
    }
}
