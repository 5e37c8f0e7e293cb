//! The mistakes that people make in Meteor Shower.

mod solution;

use sidestep_core::meteor::{MAX_COORDINATE, MAX_STRIKES, MAX_TIME, Strike};
use sidestep_core::{Cell, Seconds};

use super::Meteor;
use crate::diagnosis::{Diagnose, Known, Prediction, most_telling_first, probes_from};
use crate::shrink::changed;
use Mistake::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mistake {
    /// With the origin tested in the same way, or rightly on its own.
    SurvivesAsItLands {
        on_origin: bool,
    },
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
    BlastOfNineCells,
    BlastSparesCentre,
    BlastSparesAxes,
    BlastEndsAt300,
    StepsBelowZero,
    StepsOffAxesOnly,
    StepsDiagonally,
    NeverStepsBack {
        in_x: bool,
        in_y: bool,
    },
    /// What comes of it depends on how and where it is packed, so the model leaves that open.
    CoordinateInEightBits,
    GridEndsAt(i32),
    /// A row of so many cells, whose overflow lands in the next row.
    WritesPastRow(i32),
    LosesEndOfLongList,
    SkipsLastStrike,
    CountsFromOne,
    SilentWithNoWay,
}

#[rustfmt::skip]
const KNOWN: &[Known<Mistake>] = &[
    Known { variants: &[SurvivesAsItLands { on_origin: true }, SurvivesAsItLands { on_origin: false }],
        sentence: "It lets her reach a cell in the second when it is destroyed, but she must be there strictly earlier." },
    Known { variants: &[DiesSecondEarly { on_origin: true }, DiesSecondEarly { on_origin: false }],
        sentence: "It closes a cell a second early, but a cell destroyed at time t is still safe at t - 1." },
    Known { variants: &[OriginNeverGone, OriginGoneIsZero],
        sentence: "It misses that the origin can be destroyed at time 0, when the answer is -1." },
    Known { variants: &[OriginNeverSafe { may_return: false }, OriginNeverSafe { may_return: true }, SafeOriginIsNoWay],
        sentence: "It never tests whether the origin is safe, but if no strike destroys it the answer is 0." },
    Known { variants: &[LastStrikeWins, LastStrikeWinsOnCentre, LastStrikeWinsOnSides],
        sentence: "It lets a strike overwrite one listed before it, but the earliest strike on a cell counts." },
    Known { variants: &[FirstStrikeWins],
        sentence: "It keeps the first strike listed for a cell, but the list is in no order and the earliest strike counts." },
    Known { variants: &[LatestStrikeWins],
        sentence: "It keeps the latest strike on a cell, but the earliest counts." },
    Known { variants: &[OneStrikeForEachCentre { keeps_first: false }, OneStrikeForEachCentre { keeps_first: true }],
        sentence: "It keeps strikes in a table by their centre, so that one replaces another there, but the earliest strike on a cell counts." },
    Known { variants: &[SkipsTimeZero, ZeroMarksSafe, SearchTakesZeroForSafe],
        sentence: "It takes a time of 0 to mean never, but a strike can land at time 0." },
    Known { variants: &[Time1000IsNever],
        sentence: "It takes a time of 1,000 to mean never, but a strike can land at time 1,000." },
    Known { variants: &[BlastOfOneCell],
        sentence: "It destroys only the cell that is struck, but the four next to it go too." },
    Known { variants: &[BlastOfNineCells],
        sentence: "It destroys the diagonal neighbours, but a strike takes only its cell and the four next to it." },
    Known { variants: &[BlastSparesCentre],
        sentence: "It spares the cell that is struck, but a strike destroys that as well as the four next to it." },
    Known { variants: &[BlastSparesAxes],
        sentence: "It keeps a blast from spreading to cells with x = 0 or y = 0, but those are destroyed like any other." },
    Known { variants: &[BlastEndsAt300],
        sentence: "It takes every cell past 300 for safe, but a strike at 300 also destroys a cell at 301." },
    Known { variants: &[StepsBelowZero],
        sentence: "It lets her step to a negative x or y, but she must stay in the first quadrant." },
    Known { variants: &[StepsOffAxesOnly],
        sentence: "It keeps her off cells with x = 0 or y = 0, but only negative ones are barred." },
    Known { variants: &[StepsDiagonally],
        sentence: "It lets her step diagonally, but each step is along an axis." },
    Known { variants: &[NeverStepsBack { in_x: true, in_y: true }],
        sentence: "It steps only away from the origin, but the way to safety may turn back." },
    Known { variants: &[NeverStepsBack { in_x: true, in_y: false }, NeverStepsBack { in_x: false, in_y: true }],
        sentence: "It never steps toward the origin along one of the axes, but the way to safety may turn back along either." },
    Known { variants: &[CoordinateInEightBits],
        sentence: "It goes wrong once a coordinate passes 255, as one packed in eight bits does, but x and y reach 302." },
    Known { variants: &[GridEndsAt(299), GridEndsAt(300), GridEndsAt(301)],
        sentence: "Its grid ends too soon: only strikes stop at 300, and she may have to walk to 302." },
    Known { variants: &[WritesPastRow(301)],
        sentence: "It writes past the end of a row, for a strike at 300 also destroys a cell at 301." },
    Known { variants: &[LosesEndOfLongList],
        sentence: "It loses the end of a long list, but there can be 50,000 strikes." },
    Known { variants: &[SkipsLastStrike],
        sentence: "It leaves out the last strike, but all M of them count." },
    Known { variants: &[CountsFromOne],
        sentence: "It prints one more than the time, but she starts at time 0." },
    Known { variants: &[SilentWithNoWay],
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
];

/// The greatest coordinate that eight bits hold.
const BYTE: u32 = u8::MAX as u32;

impl Diagnose for Meteor {
    type Mistake = Mistake;

    const KNOWN: &[Known<Mistake>] = KNOWN;
    const SHARED: &[Known<Mistake>] = SHARED;
    const AT_THE_BOUNDS: &[Mistake] = &[LosesEndOfLongList];
    const PHRASES: &[&str] = &["-1"];
    const SMALL: usize = 12;
    const PROBES_PER_RUN: usize = 1;

    fn predict(&self, mistakes: &[Mistake]) -> Prediction {
        let is_past_a_byte = |strike: &Strike| strike.cell.x.max(strike.cell.y) + 2 > BYTE;
        if mistakes.contains(&CoordinateInEightBits) && self.strikes.iter().any(is_past_a_byte) {
            return Prediction::Open;
        }
        match solution::earliest_safety(self, mistakes) {
            Some(time) => Prediction::line(time + i32::from(mistakes.contains(&CountsFromOne))),
            None if mistakes.contains(&SilentWithNoWay) => Prediction::Nothing,
            None => Prediction::line(-1),
        }
    }

    fn small_probes() -> Vec<Self> {
        let mut probes = probes_from(&[
            ("tiny", 3, 40),
            ("tiny", 7, 60),
            ("plain", 16, 60),
            ("safe-origin", 3, 16),
            ("origin-gone-at-0", 3, 50),
            ("earliest-strike-wins", 8, 50),
            ("arrive-as-it-lands", 10, 60),
            ("latest-strike", 5, 24),
            ("step-back", 20, 30),
        ]);
        most_telling_first(&mut probes);
        // Every other one is so plain that an unknown mistake has little room to spoil it.
        let plain = [
            "tiny",
            "safe-origin",
            "origin-gone-at-0",
            "latest-strike",
            "earliest-strike-wins",
            "arrive-as-it-lands",
        ];
        let plain = probes_from(&plain.map(|shape| [(shape, 1, 12), (shape, 2, 20)]).concat());
        for (place, probe) in (1..).step_by(2).zip(plain) {
            probes.insert(place, probe);
        }
        // These come last, so that they are run only for the mistakes that need them.
        probes.extend(probes_from(&[("walk-past-300", 352, 12), ("walk-past-300", 370, 12)]));
        probes.extend(probes_from(&[("far-edge", 6, 30), ("walk-past-300", 410, 20)]));
        probes
    }

    /// Small showers after as many harmless strikes as fit.
    fn large_probes() -> Vec<Self> {
        let harmless = Strike { cell: Cell::new(20, 20), time: Seconds(9) };
        let padded = |Self { strikes }| {
            let padding = vec![harmless; MAX_STRIKES as usize - strikes.len()];
            Self { strikes: [padding, strikes].concat() }
        };
        probes_from(&[("tiny", 1, 6)]).into_iter().map(padded).collect()
    }

    fn nudged(&self) -> impl Iterator<Item = Self> {
        let each = |change: fn(&mut Strike)| {
            changed(self, |case| case.strikes.iter_mut().for_each(change))
        };
        let later: fn(&mut Strike) = |strike| strike.time.0 = (strike.time.0 + 1).min(MAX_TIME.0);
        let sooner: fn(&mut Strike) = |strike| strike.time.0 = strike.time.0.saturating_sub(1);
        let outward: fn(&mut Strike) =
            |strike| strike.cell.x = (strike.cell.x + 1).min(MAX_COORDINATE);
        let upward: fn(&mut Strike) =
            |strike| strike.cell.y = (strike.cell.y + 1).min(MAX_COORDINATE);
        let within = [299, 298, 297, 296, BYTE - 2].into_iter().map(|last: u32| {
            let inside = |strike: &mut Strike| {
                strike.cell = Cell::new(strike.cell.x.min(last), strike.cell.y.min(last));
            };
            changed(self, |case| case.strikes.iter_mut().for_each(inside))
        });
        let one = [later, sooner, outward, upward].into_iter().flat_map(move |change| {
            (0..self.strikes.len())
                .map(move |index| changed(self, |case| change(&mut case.strikes[index])))
        });
        let reversed = changed(self, |case| case.strikes.reverse());
        [reversed].into_iter().chain(within).chain([later, sooner].map(each)).chain(one)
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
