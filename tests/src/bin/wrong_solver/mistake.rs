//! Every mistake that the solver can be told to make. The tests of `stress` share this file.

use sidestep_core::Problem;

/// Declares the enum and a list of it, so that no mistake can be left untested.
macro_rules! mistakes {
    ($($problem:ident: $($mistake:ident),+;)+) => {
        /// It is named on the command line as it is here.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Mistake {
            $($($mistake,)+)+
        }

        pub(crate) const MISTAKES: &[(Problem, Mistake)] =
            &[$($((Problem::$problem, Mistake::$mistake),)+)+];
    };
}

mistakes! {
    Minefield:
        RefusesWalkOfExactlyD, AllowsWalkCentimetreOver, RefusesLongestStride, AllowsStrideJustOver,
        NoEpsilon, WideEpsilon, SinglePrecision, TruncatesDecimals, DropsDecimalsOfLimit,
        CornersNotAdded, FewestStrides, OnlyTowardCorner, SquaresOverflow, LimitOverflows,
        KeepsPoints, RoomFor10000Points;
    Meteor:
        SurvivesAsItLands, DiesSecondEarly, LastStrikeWins, FirstStrikeWins, BlastOfOneCell,
        BlastOfNineCells, OriginNeverSafe, OriginNeverGone, TimeZeroIsNever, Time1000IsNever,
        StepsBelowZero, OnlyAwayFromOrigin, GridEndsAt300, GridEndsAt301, WritesPastGrid,
        RoomFor49999Strikes;
    Escape:
        RefusesArrivalAtD, AllowsArrivalSecondLate, NeverWaits, OnlyTowardGoal, VisitsCellOnce,
        BulletsBeforeTimeZero, FirstShotAfterPeriod, BulletsPassCastles, BulletsJumpCastles,
        BulletsSweep, SafeOnGoal, WalksThroughCastles, SwapsEastAndWest, SwapsPeriodAndSpeed,
        RatesInOneByte, SilentWhenBoxedIn, KeepsCastles, FieldEndsAt99, GivesUpAt999,
        RoomFor99Castles;
}
