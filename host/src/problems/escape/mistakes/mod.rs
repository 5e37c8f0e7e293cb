//! The mistakes that people make in Escape.

mod fire;
mod nudges;
mod probes;
mod solution;

use sidestep_core::escape::Castle;
use sidestep_core::escape::Direction::{self, East, North, South, West};
use sidestep_core::{Cell, Seconds};

use super::Escape;
use crate::diagnosis::{Diagnose, Known, Prediction};
use Mistake::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mistake {
    RefusesArrivalAtD,
    /// A table of bullets often ends at `d`, which leaves the extra second free of them.
    AllowsSecondLate {
        under_fire: bool,
    },
    IgnoresEnergy {
        under_fire: bool,
    },
    GivesUpAt999,
    NeverWaits,
    NeverStepsBack {
        in_x: bool,
        in_y: bool,
    },
    VisitsCellOnce {
        marks_start: bool,
    },
    NeverReturns,
    StepsDiagonally,
    /// He has arrived when x = m or y = n.
    ArrivesOnEitherEdge,
    /// Every row of its map of castles is the same list.
    CastlesCloseColumns,
    /// The map that he walks by has x and y swapped.
    TransposesCastleMap,
    BulletsBeforeTimeZero,
    FirstShotAfterPeriod,
    FiresOnce,
    ReloadsSecondLate,
    /// A bullet is gone in the second when the next is fired, or a second later.
    OnlyLatestBullet {
        overlaps: bool,
    },
    /// For one second more, or to the end.
    BulletsLinger {
        for_ever: bool,
    },
    /// It tests the present time against the period, and may still wait for the first bullet to get there.
    IgnoresFlightTime {
        awaits_first: bool,
    },
    FiresEveryWay,
    IgnoresBullets,
    NeverFires(Direction),
    /// Those at x = m and y = n, or those at 0.
    BulletsSpareEdges {
        far: bool,
    },
    /// By so many seconds.
    BulletsLate(i64),
    NoFireAtD,
    BulletsPassCastles,
    /// It looks along each line for the nearest castle that faces him.
    BulletsPassCastlesFacingAway,
    BulletsPassCastlesListedLater,
    BulletsJumpCastles,
    /// The cells that it crosses are deadly at the end of that second, or at its start.
    BulletsSweep {
        rounds_up: bool,
    },
    IgnoresSpeed,
    /// And v cells in each second after the first.
    FirstMovesOneCell,
    BulletsFly99,
    SafeOnGoal {
        even_in_castle: bool,
    },
    ArrivesInCastle,
    /// A castle's cell may count as hit when it fires, and when it stops a bullet.
    WalksThroughCastles {
        hit_by_own: bool,
        hit_by_others: bool,
    },
    /// The ways that its bullets fly for N, S, E and W.
    Compass([Direction; 4]),
    /// Castles that this puts off the field are left out.
    SwapsXAndYOfCastles,
    SwapsSides,
    SwapsPeriodAndSpeed,
    TakesSpeedForPeriod,
    RatesInOneByte,
    AnswerIsOneMore,
    /// When no move is left by `d` and so many seconds.
    SilentWhenBoxedIn(u32),
    SilentWithNoWay,
    FieldEndsAt99,
    RoomFor99Castles,
}

#[rustfmt::skip]
const KNOWN: &[Known<Mistake>] = &[
    Known { variants: &[RefusesArrivalAtD],
        sentence: "It refuses an arrival at exactly time d, but that is still in time." },
    Known { variants: &[AllowsSecondLate { under_fire: true }, AllowsSecondLate { under_fire: false }],
        sentence: "It accepts an arrival at time d + 1, but he must arrive by time d." },
    Known { variants: &[IgnoresEnergy { under_fire: true }, IgnoresEnergy { under_fire: false }],
        sentence: "It accepts an arrival however late, but he must arrive by time d." },
    Known { variants: &[GivesUpAt999],
        sentence: "It gives up before time 1,000, but he may arrive as late as that." },
    Known { variants: &[NeverWaits],
        sentence: "It misses routes that wait, as when it has only four moves, but he may stand still for a second." },
    Known { variants: &[NeverStepsBack { in_x: true, in_y: true }, NeverStepsBack { in_x: true, in_y: false }, NeverStepsBack { in_x: false, in_y: true }],
        sentence: "It misses routes that step back, as when it moves only toward the goal, but he may have to go north or west." },
    Known { variants: &[VisitsCellOnce { marks_start: true }, VisitsCellOnce { marks_start: false }, NeverReturns],
        sentence: "It misses routes that come back to a cell, as when it visits each only once, but he may need one again later: a state is a cell and a time." },
    Known { variants: &[BulletsBeforeTimeZero],
        sentence: "It has bullets in flight that were fired before time 0, but each castle's first shot is at time 0." },
    Known { variants: &[FirstShotAfterPeriod],
        sentence: "It leaves out the shot at time 0, but a castle fires at times 0, t, 2t and so on." },
    Known { variants: &[FiresOnce],
        sentence: "It misses a castle's later shots, as when each fires only once, but a castle fires at times 0, t, 2t and so on." },
    Known { variants: &[ReloadsSecondLate],
        sentence: "It fires too seldom, as with a shot every t + 1 seconds, but a castle fires at times 0, t, 2t and so on." },
    Known { variants: &[OnlyLatestBullet { overlaps: false }, OnlyLatestBullet { overlaps: true }],
        sentence: "Its bullets end too soon, as when only each castle's latest bullet is in flight, but each flies on to a castle or the edge." },
    Known { variants: &[BulletsLinger { for_ever: true }, BulletsLinger { for_ever: false }],
        sentence: "It keeps a cell deadly after a bullet has been there, but a bullet kills only in that second." },
    Known { variants: &[IgnoresFlightTime { awaits_first: true }, IgnoresFlightTime { awaits_first: false }],
        sentence: "It tests the present time against the period, but a bullet on his cell was fired distance / v seconds ago." },
    Known { variants: &[FiresEveryWay],
        sentence: "It lets a castle fire in all four directions, but each fires only the way that it faces." },
    Known { variants: &[NeverFires(North), NeverFires(South), NeverFires(East), NeverFires(West)],
        sentence: "It misses the bullets that fly in one of the four directions: check the code for each." },
    Known { variants: &[BulletsSpareEdges { far: false }, BulletsSpareEdges { far: true }],
        sentence: "Its bullets do not kill on an edge of the field, but they fly wherever 0 <= x <= m and 0 <= y <= n." },
    Known { variants: &[BulletsLate(1), BulletsLate(-1)],
        sentence: "It tests for bullets a second off, but he is hit by the bullet that is on his cell as he gets there." },
    Known { variants: &[NoFireAtD],
        sentence: "It misses a hit on the goal at time d, as when its bullets end before time d, but that hit still kills." },
    Known { variants: &[BulletsPassCastlesListedLater],
        sentence: "It stops a bullet only at castles listed before the one that fires, but all are there from the start: read them first." },
    Known { variants: &[BulletsPassCastles, BulletsPassCastlesFacingAway],
        sentence: "It lets bullets fly through castles, but a castle stops every bullet that reaches it." },
    Known { variants: &[BulletsJumpCastles],
        sentence: "It lets a fast bullet jump a castle, but a castle also stops a bullet between whole seconds." },
    Known { variants: &[BulletsSweep { rounds_up: true }, BulletsSweep { rounds_up: false }],
        sentence: "It lets a bullet kill on the cells that it flies over, but it kills only where it is at a whole second." },
    Known { variants: &[IgnoresSpeed, FirstMovesOneCell],
        sentence: "It moves a bullet only one cell in its first second or in all, but a bullet moves v cells in each." },
    Known { variants: &[BulletsFly99],
        sentence: "Its bullets fly at most 99 cells, but one can cross the whole field, which is 100." },
    Known { variants: &[SafeOnGoal { even_in_castle: false }, SafeOnGoal { even_in_castle: true }],
        sentence: "It lets him arrive as a bullet hits the goal, but a bullet kills there too." },
    Known { variants: &[ArrivesInCastle],
        sentence: "It lets him arrive when a castle stands on the goal, but he can never enter a castle's cell." },
    Known { variants: &[
            WalksThroughCastles { hit_by_own: false, hit_by_others: false },
            WalksThroughCastles { hit_by_own: false, hit_by_others: true },
            WalksThroughCastles { hit_by_own: true, hit_by_others: false },
            WalksThroughCastles { hit_by_own: true, hit_by_others: true },
        ],
        sentence: "It lets him walk through castles, but their cells are closed." },
    Known { variants: &[Compass([North, South, West, East])],
        sentence: "It swaps east and west, but W is y - 1 and E is y + 1." },
    Known { variants: &[Compass([South, North, East, West])],
        sentence: "It swaps north and south, but N is x - 1 and S is x + 1." },
    Known { variants: &[
            Compass([East, West, South, North]), Compass([West, East, South, North]),
            Compass([East, West, North, South]), Compass([West, East, North, South]),
        ],
        sentence: "It fires north and south along y, but N is x - 1, S is x + 1, W is y - 1 and E is y + 1." },
    Known { variants: &[
            Compass([North, East, South, West]), Compass([North, East, West, South]),
            Compass([North, West, South, East]), Compass([North, West, East, South]),
            Compass([South, East, North, West]), Compass([South, East, West, North]),
            Compass([South, West, North, East]), Compass([South, West, East, North]),
            Compass([East, North, South, West]), Compass([East, North, West, South]),
            Compass([East, South, North, West]), Compass([East, South, West, North]),
            Compass([West, North, South, East]), Compass([West, North, East, South]),
            Compass([West, South, North, East]), Compass([West, South, East, North]),
            Compass([South, North, West, East]),
        ],
        sentence: "It mixes up the directions, as a table of steps that is not in the order of its letters does, but N is x - 1, S is x + 1, W is y - 1 and E is y + 1." },
    Known { variants: &[SwapsXAndYOfCastles],
        sentence: "It swaps a castle's x and y, but its line is c t v x y, and x is the one that runs to m." },
    Known { variants: &[SwapsSides],
        sentence: "It swaps m and n, but x runs from 0 to m, and y from 0 to n." },
    Known { variants: &[SwapsPeriodAndSpeed, TakesSpeedForPeriod],
        sentence: "It mixes up the period and the speed, but a castle's line is c t v x y, with the period first." },
    Known { variants: &[RatesInOneByte],
        sentence: "It keeps a period or a speed in one byte, but the statement does not bound them." },
    Known { variants: &[AnswerIsOneMore],
        sentence: "It prints one more than the time, but he starts at time 0." },
    Known { variants: &[SilentWhenBoxedIn(0), SilentWhenBoxedIn(1), SilentWithNoWay],
        sentence: "It prints nothing when the search runs out of moves, but the answer is then `Bad luck!`." },
    Known { variants: &[FieldEndsAt99],
        sentence: "Its field ends at 99, but x and y go up to 100, which makes 101 cells each way." },
    Known { variants: &[RoomFor99Castles],
        sentence: "It loses the end of a long list, but there can be 100 castles." },
];

#[rustfmt::skip]
const SHARED: &[Known<Mistake>] = &[
    Known { variants: &[BulletsPassCastles, BulletsPassCastlesFacingAway, BulletsPassCastlesListedLater, BulletsJumpCastles],
        sentence: "It lets some bullets get past a castle, but a castle stops every bullet that would reach it or jump it." },
    Known { variants: &[
            NeverWaits, NeverReturns, VisitsCellOnce { marks_start: true }, VisitsCellOnce { marks_start: false },
        ],
        sentence: "It misses routes that stay on a cell or come back to it, but he may do either: a state is a cell and a time." },
    Known { variants: &[
            Compass([East, West, South, North]), Compass([West, East, South, North]),
            Compass([East, West, North, South]), Compass([West, East, North, South]),
            SwapsXAndYOfCastles, SwapsSides,
        ],
        sentence: "It mixes up x and y, but x runs south from 0 to m, and y runs east from 0 to n." },
];

impl Diagnose for Escape {
    type Mistake = Mistake;

    const KNOWN: &[Known<Mistake>] = KNOWN;
    const SHARED: &[Known<Mistake>] = SHARED;
    const AT_THE_BOUNDS: &[Mistake] =
        &[BulletsFly99, GivesUpAt999, FieldEndsAt99, RoomFor99Castles];
    const UNNAMED: &[Mistake] = &[
        IgnoresBullets,
        StepsDiagonally,
        ArrivesOnEitherEdge,
        CastlesCloseColumns,
        TransposesCastleMap,
    ];
    const PHRASES: &[&str] = &["Bad luck!"];
    const SMALL: usize = 150;
    const PROBES_PER_RUN: usize = 30;
    const MOST_RUNS: usize = 17;
    const MOST_PREDICTIONS: usize = 32_000;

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

    fn loosened(&self) -> impl Iterator<Item = Self> {
        nudges::loosened(self)
    }

    fn growing() -> impl Iterator<Item = Self> {
        let castle =
            Castle { cell: Cell::new(1, 1), direction: South, period: Seconds(2), speed: 1 };
        [2, 10, 30].into_iter().map(move |side| Self {
            goal: Cell::new(side, side),
            energy: Seconds(10 * side),
            castles: vec![castle],
        })
    }

    fn size(&self) -> (usize, String) {
        let Cell { x, y } = self.goal;
        (((x + 1) * (y + 1)) as usize, format!("{} by {} cells", x + 1, y + 1))
    }
}
