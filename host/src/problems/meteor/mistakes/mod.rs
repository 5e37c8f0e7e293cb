//! The mistakes that people make in Meteor Shower.

mod nudges;
mod probes;
mod reading;
mod solution;

use super::Meteor;
use crate::diagnosis::{Diagnose, Known, Prediction, probes_from};
use Mistake::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mistake {
    /// With the origin tested in the same way, or rightly on its own.
    SurvivesAsItLands {
        on_origin: bool,
    },
    /// The cells next to a strike go a second after its own.
    BlastSpreadsLate,
    DiesSecondEarly {
        on_origin: bool,
    },
    OriginNeverGone,
    OriginGoneIsZero,
    /// She may come back to it, or it is marked as seen.
    OriginNeverSafe {
        may_return: bool,
    },
    SafeOriginIsNoWay,
    LastStrikeWins,
    LastStrikeWinsOnCentre,
    LastStrikeWinsOnSides,
    FirstStrikeWins,
    LatestStrikeWins,
    /// The blasts are worked out only from the strikes that are left in such a table.
    OneStrikeForEachCentre {
        keeps_first: bool,
    },
    SkipsTimeZero,
    /// A deadline of 0 stands for none, so a strike at time 0 erases those before it.
    ZeroMarksSafe,
    /// The earliest strike is found rightly, and the search then takes 0 for none.
    SearchTakesZeroForSafe,
    Time1000IsNever,
    BlastOfOneCell,
    /// It has a table of the cells that are closed and one of those that are safe, and one misses the blast.
    BlastClosesOneCell,
    BlastEndangersOneCell,
    BlastOfNineCells,
    BlastSparesCentre,
    /// The one at this offset.
    BlastSparesNeighbour(i32, i32),
    /// It may still spread along them.
    BlastSparesAxes {
        along: bool,
    },
    BlastEndsAt300,
    /// Blasts may reach the cells there, or stop at the axes.
    StepsBelowZero {
        struck: bool,
    },
    StepsOffAxesOnly,
    StepsDiagonally,
    NeverStepsBack {
        in_x: bool,
        in_y: bool,
    },
    /// What comes of it depends on how and where it is packed, so the model leaves that open.
    CoordinateInEightBits,
    StrikesInEightBits {
        places: bool,
        times: bool,
    },
    GridEndsAt(i32),
    /// A row of so many cells, whose overflow lands in the next row.
    WritesPastRow(i32),
    LosesEndOfLongList,
    GivesUpAt300,
    /// The loop over one second's cells runs to the queue's size as that changes. Closed cells may be queued too.
    RereadsQueueSize {
        queues_closed: bool,
    },
    StartsAtOneOne,
    /// It takes a cell for safe only if the four next to it are too.
    NeedsSafeNeighbours,
    /// It has a table of the cells that are closed and one of those that are safe, and swaps x and y in one.
    Transposes {
        closed: bool,
    },
    /// It adds each of the blast's offsets to the last cell. So it takes a corner of a square, or all of it.
    BlastDrifts {
        is_square: bool,
    },
    /// As `t x y`.
    ReadsTimeFirst,
    SortsTimesAlone,
    /// The others wait their turn.
    OneStrikeEachSecond,
    /// Those that land before she could be there.
    SkipsStrikesOutOfReach,
    SkipsFirstStrike,
    SkipsLastStrike,
    SkipsStrikeOnDestroyedCell,
    /// By so many seconds.
    AnswerIsOff(i32),
    /// What it prints when the search runs out of cells.
    NoWayGives(Prediction),
}

#[rustfmt::skip]
const KNOWN: &[Known<Mistake>] = &[
    Known { variants: &[SurvivesAsItLands { on_origin: true }, SurvivesAsItLands { on_origin: false }, BlastSpreadsLate],
        sentence: "It lets her reach a cell in the second when it is destroyed, as `<=` or a blast that spreads late does, but she must be there strictly earlier." },
    Known { variants: &[DiesSecondEarly { on_origin: true }, DiesSecondEarly { on_origin: false }],
        sentence: "It closes a cell a second early, but a cell destroyed at time t is still safe at t - 1." },
    Known { variants: &[OriginNeverGone, OriginGoneIsZero],
        sentence: "It misses that the origin can be destroyed at time 0, when the answer is -1." },
    Known { variants: &[OriginNeverSafe { may_return: false }, OriginNeverSafe { may_return: true }, SafeOriginIsNoWay],
        sentence: "It never tests whether the origin is safe, or loses that answer, but if no strike destroys it the answer is 0." },
    Known { variants: &[LastStrikeWins, LastStrikeWinsOnCentre, LastStrikeWinsOnSides],
        sentence: "It lets a strike overwrite one listed before it, but the earliest strike on a cell counts." },
    Known { variants: &[FirstStrikeWins],
        sentence: "It goes by the order of the list, as when it keeps the first strike on a cell or does not sort them, but the list is in no order and the earliest strike counts." },
    Known { variants: &[LatestStrikeWins],
        sentence: "It lets a cell that is struck again last longer, as keeping the latest strike does, but the earliest counts." },
    Known { variants: &[OneStrikeForEachCentre { keeps_first: false }, OneStrikeForEachCentre { keeps_first: true }],
        sentence: "It lets a strike replace another on the same spot, as keeping them in a table by their centre does, but the earliest strike on a cell counts." },
    Known { variants: &[SkipsTimeZero, ZeroMarksSafe, SearchTakesZeroForSafe],
        sentence: "It takes a time of 0 to mean never, but a strike can land at time 0." },
    Known { variants: &[Time1000IsNever],
        sentence: "It takes a time of 1,000 to mean never, but a strike can land at time 1,000." },
    Known { variants: &[BlastOfOneCell, BlastClosesOneCell, BlastEndangersOneCell],
        sentence: "It counts only the cell that is struck, as it steps or as it looks for safety, but the four next to it go too." },
    Known { variants: &[BlastOfNineCells],
        sentence: "It destroys the diagonal neighbours, but a strike takes only its cell and the four next to it." },
    Known { variants: &[BlastSparesCentre],
        sentence: "It spares the cell that is struck, but a strike destroys that as well as the four next to it." },
    Known { variants: &[BlastSparesNeighbour(1, 0), BlastSparesNeighbour(0, 1), BlastSparesNeighbour(-1, 0), BlastSparesNeighbour(0, -1)],
        sentence: "It spares one of the four cells next to some or all strikes, as a loop that ends early does, but all four are destroyed." },
    Known { variants: &[BlastSparesAxes { along: true }, BlastSparesAxes { along: false }],
        sentence: "It keeps a blast from spreading to some or all cells with x = 0 or y = 0, but those are destroyed like any other." },
    Known { variants: &[BlastEndsAt300],
        sentence: "It takes every cell past 300 for safe, but a strike at 300 also destroys a cell at 301." },
    Known { variants: &[StepsBelowZero { struck: true }, StepsBelowZero { struck: false }],
        sentence: "It lets her step to a negative x or y, but she must stay in the first quadrant." },
    Known { variants: &[StepsOffAxesOnly],
        sentence: "It finds no way off the origin, as when cells with x = 0 or y = 0 are barred, but only negative ones are." },
    Known { variants: &[StepsDiagonally],
        sentence: "It finds ways that are too quick, as when she may step diagonally, but each step is one cell along an axis." },
    Known { variants: &[NeverStepsBack { in_x: true, in_y: true }],
        sentence: "It misses ways that turn back, as when it steps only away from the origin, but she may step in all four directions." },
    Known { variants: &[NeverStepsBack { in_x: true, in_y: false }, NeverStepsBack { in_x: false, in_y: true }],
        sentence: "It misses ways that turn back along one of the axes, as when one of the four steps is left out, but she may take any." },
    Known { variants: &[
            CoordinateInEightBits,
            StrikesInEightBits { places: true, times: false },
            StrikesInEightBits { places: true, times: true },
            StrikesInEightBits { places: false, times: true },
        ],
        sentence: "It goes wrong once a coordinate or a time passes 255, as one packed in eight bits does, but x and y reach 302, and the time 1,000." },
    Known { variants: &[GridEndsAt(299), GridEndsAt(300), GridEndsAt(301)],
        sentence: "Its grid ends too soon: only strikes stop at 300, and she may have to walk to 302." },
    Known { variants: &[WritesPastRow(301)],
        sentence: "It writes past the end of a row, for a strike at 300 also destroys a cell at 301." },
    Known { variants: &[LosesEndOfLongList],
        sentence: "It loses the end of a long list, but there can be 50,000 strikes." },
    Known { variants: &[GivesUpAt300],
        sentence: "It gives up after about 300 seconds, but the way to safety can take up to 1,000." },
    Known { variants: &[SkipsFirstStrike],
        sentence: "It leaves out the first strike listed, but all M of them count." },
    Known { variants: &[SkipsLastStrike],
        sentence: "It leaves out the last strike, but all M of them count." },
    Known { variants: &[SkipsStrikeOnDestroyedCell],
        sentence: "It skips a strike whose own cell is already destroyed, but that strike still destroys the four next to it." },
    Known { variants: &[AnswerIsOff(1)],
        sentence: "It mostly prints one more than the time, but she starts at time 0, and is safe on the first cell that no strike destroys." },
    Known { variants: &[AnswerIsOff(-1)],
        sentence: "It mostly prints one less than the time, but every step takes a second, and that onto the safe cell counts." },
    Known { variants: &[NoWayGives(Prediction::Number(0)), NoWayGives(Prediction::Other)],
        sentence: "It prints something other than -1 when she cannot reach safety, such as 0 or its value for infinity." },
    Known { variants: &[NoWayGives(Prediction::Nothing)],
        sentence: "It prints nothing when she cannot reach safety, but the answer is then -1." },
];

#[rustfmt::skip]
const SHARED: &[Known<Mistake>] = &[
    Known { variants: &[
            LastStrikeWins, LastStrikeWinsOnCentre, LastStrikeWinsOnSides, FirstStrikeWins, LatestStrikeWins,
            OneStrikeForEachCentre { keeps_first: false }, OneStrikeForEachCentre { keeps_first: true },
        ],
        sentence: "It does not always keep the earliest of several strikes on a cell, but that is the one that counts." },
    Known { variants: &[
            NeverStepsBack { in_x: true, in_y: true }, NeverStepsBack { in_x: true, in_y: false }, NeverStepsBack { in_x: false, in_y: true },
        ],
        sentence: "It misses ways that turn back toward the origin, but she may step in all four directions." },
    Known { variants: &[GridEndsAt(299), GridEndsAt(300), GridEndsAt(301), GivesUpAt300],
        sentence: "Its grid or its clock ends too soon, at about 300: she may have to walk to 302, and for up to 1,000 seconds." },
];

impl Diagnose for Meteor {
    type Mistake = Mistake;

    const KNOWN: &[Known<Mistake>] = KNOWN;
    const SHARED: &[Known<Mistake>] = SHARED;
    const UNNAMED: &[Mistake] = &[
        RereadsQueueSize { queues_closed: true },
        RereadsQueueSize { queues_closed: false },
        StartsAtOneOne,
        NeedsSafeNeighbours,
        Transposes { closed: true },
        Transposes { closed: false },
        BlastDrifts { is_square: false },
        BlastDrifts { is_square: true },
        ReadsTimeFirst,
        SortsTimesAlone,
        OneStrikeEachSecond,
        SkipsStrikesOutOfReach,
    ];
    const AT_THE_BOUNDS: &[Mistake] = &[LosesEndOfLongList];
    const OPEN_CLAIMS: &[Mistake] = &[GridEndsAt(299), CoordinateInEightBits];
    const PHRASES: &[&str] = &["-1"];
    const SMALL: usize = 12;
    const PROBES_PER_RUN: usize = 1;
    const MOST_RUNS: usize = 47;
    const MOST_PREDICTIONS: usize = 100_000;

    fn predict(&self, mistakes: &[Mistake]) -> Prediction {
        solution::answer(self, mistakes)
    }

    fn small_probes() -> Vec<Self> {
        probes::small()
    }

    fn large_probes() -> Vec<Self> {
        probes::large()
    }

    fn nudged(&self) -> impl Iterator<Item = Self> {
        nudges::nudged(self)
    }

    fn growing() -> impl Iterator<Item = Self> {
        let recipes = [
            ("tiny", 1, 1),
            ("plain", 10, 1),
            ("flood", 50, 1),
            ("flood", 500, 1),
            ("flood", 5_000, 1),
        ];
        recipes.into_iter().flat_map(|recipe| probes_from(&[recipe]))
    }
}
