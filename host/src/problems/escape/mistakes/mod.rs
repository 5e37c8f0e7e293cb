//! The mistakes that people make in Escape.

mod fire;
mod solution;

use sidestep_core::escape::{Castle, Direction, MAX_ENERGY, MAX_RATE, MAX_SIDE};
use sidestep_core::{Cell, Seconds};

use super::Escape;
use crate::diagnosis::{Diagnose, Known, Prediction, probes_from};
use crate::shrink::{Shrinkable, changed};
use Mistake::*;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mistake {
    RefusesArrivalAtD,
    /// A table of bullets often ends at `d`, which leaves the extra second free of them.
    AllowsSecondLate {
        under_fire: bool,
    },
    IgnoresEnergy,
    GivesUpAt999,
    NeverWaits,
    WaitsOnlyForBulletAhead,
    OnlyTowardGoal,
    VisitsCellOnce {
        marks_start: bool,
    },
    NeverReturns,
    BulletsBeforeTimeZero,
    FirstShotAfterPeriod,
    FiresOnce,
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
    SwapsEastAndWest,
    SwapsNorthAndSouth,
    /// North is along y, up or down, and east is x + 1.
    NorthAlongY(i32),
    SwapsPeriodAndSpeed,
    RatesInOneByte,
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
    Known { variants: &[IgnoresEnergy],
        sentence: "It accepts an arrival however late, but he must arrive by time d." },
    Known { variants: &[GivesUpAt999],
        sentence: "It gives up before time 1,000, but he may arrive as late as that." },
    Known { variants: &[NeverWaits],
        sentence: "It never waits, but he may stand still for a second." },
    Known { variants: &[WaitsOnlyForBulletAhead],
        sentence: "It waits only when a bullet is about to hit a cell next to him, but he may stand still at any time." },
    Known { variants: &[OnlyTowardGoal],
        sentence: "It steps only toward the goal, but he may have to step back, north or west." },
    Known { variants: &[VisitsCellOnce { marks_start: true }, VisitsCellOnce { marks_start: false }, NeverReturns],
        sentence: "It visits each cell only once, but he may need a cell again later: a state is a cell and a time." },
    Known { variants: &[BulletsBeforeTimeZero],
        sentence: "It has bullets in flight that were fired before time 0, but each castle's first shot is at time 0." },
    Known { variants: &[FirstShotAfterPeriod],
        sentence: "It leaves out the shot at time 0, but a castle fires at times 0, t, 2t and so on." },
    Known { variants: &[FiresOnce],
        sentence: "It fires each castle only once, but a castle fires at times 0, t, 2t and so on." },
    Known { variants: &[BulletsLate(1), BulletsLate(-1)],
        sentence: "It tests for bullets a second off, but he is hit by the bullet that is on his cell as he gets there." },
    Known { variants: &[NoFireAtD],
        sentence: "Its bullets end before time d, but one that hits the goal at time d still kills." },
    Known { variants: &[BulletsPassCastlesListedLater],
        sentence: "It stops a bullet only at castles listed before the one that fires, but all are there from the start: read them first." },
    Known { variants: &[BulletsPassCastles, BulletsPassCastlesFacingAway],
        sentence: "It lets bullets fly through castles, but a castle stops every bullet that reaches it." },
    Known { variants: &[BulletsJumpCastles],
        sentence: "It lets a fast bullet jump a castle, but a castle also stops a bullet between whole seconds." },
    Known { variants: &[BulletsSweep { rounds_up: true }, BulletsSweep { rounds_up: false }],
        sentence: "It lets a bullet kill on the cells that it flies over, but it kills only where it is at a whole second." },
    Known { variants: &[IgnoresSpeed],
        sentence: "It moves every bullet one cell a second, but a bullet moves v cells." },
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
    Known { variants: &[SwapsEastAndWest],
        sentence: "It swaps east and west, but W is y - 1 and E is y + 1." },
    Known { variants: &[SwapsNorthAndSouth],
        sentence: "It swaps north and south, but N is x - 1 and S is x + 1." },
    Known { variants: &[NorthAlongY(1), NorthAlongY(-1)],
        sentence: "It fires north and south along y, but N is x - 1, S is x + 1, W is y - 1 and E is y + 1." },
    Known { variants: &[SwapsPeriodAndSpeed],
        sentence: "It swaps the period and the speed, but a castle's line is c t v x y, with the period first." },
    Known { variants: &[RatesInOneByte],
        sentence: "It keeps a period or a speed in one byte, but the statement does not bound them." },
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
            NeverWaits, WaitsOnlyForBulletAhead, NeverReturns, VisitsCellOnce { marks_start: true }, VisitsCellOnce { marks_start: false },
        ],
        sentence: "It misses routes that stay on a cell or come back to it, but he may do either: a state is a cell and a time." },
];

impl Diagnose for Escape {
    type Mistake = Mistake;

    const KNOWN: &[Known<Mistake>] = KNOWN;
    const SHARED: &[Known<Mistake>] = SHARED;
    const AT_THE_BOUNDS: &[Mistake] =
        &[BulletsFly99, GivesUpAt999, FieldEndsAt99, RoomFor99Castles];
    const PHRASES: &[&str] = &["Bad luck!"];
    const SMALL: usize = 150;
    const PROBES_PER_RUN: usize = 30;

    fn predict(&self, mistakes: &[Mistake]) -> Prediction {
        solution::answer(self, mistakes)
    }

    fn small_probes() -> Vec<Self> {
        let mut probes: Vec<Self> = probes_from(&[
            ("tiny", 3, 80),
            ("plain", 6, 100),
            ("plain", 10, 60),
            ("plain", 2, 80),
            ("plain", 24, 60),
            ("arrive-at-exactly-d", 4, 80),
            ("must-wait", 4, 60),
            ("step-back", 6, 30),
            ("boxed-in", 3, 20),
            ("shot-on-goal", 3, 50),
            ("no-bullets-before-time-0", 4, 50),
            ("fast-bullets", 5, 60),
            ("castle-stops-bullet", 4, 80),
            ("castle-on-goal", 3, 20),
            ("huge-rates", 4, 30),
        ]);
        // The shapes leave him at most a second short, so a late arrival is never far off.
        for case in probes.iter_mut().step_by(5) {
            case.energy = Seconds(case.goal.x + case.goal.y);
        }
        probes
    }

    fn large_probes() -> Vec<Self> {
        probes_from(&[
            ("longest-shot", 1, 12),
            ("thin-field", 4, 6),
            ("last-line", 100, 6),
            ("longest-way", 12, 4),
        ])
    }

    fn nudged(&self) -> impl Iterator<Item = Self> {
        let energies = [self.energy.0 + 1, self.energy.0 - 1, self.energy.0 + 20];
        let energies =
            energies.map(|energy| Self { energy: Seconds(energy).min(MAX_ENERGY), ..self.clone() });
        let reversed = changed(self, |case| case.castles.reverse());
        let changes: [fn(&mut Castle); 8] = [
            |castle| castle.speed = castle.speed % MAX_RATE + 1,
            |castle| castle.speed = (castle.speed - 1).max(1),
            |castle| castle.period.0 = castle.period.0 % MAX_RATE + 1,
            |castle| castle.period.0 = (castle.period.0 - 1).max(1),
            |castle| castle.cell.x += 1,
            |castle| castle.cell.y += 1,
            |castle| castle.cell.x = castle.cell.x.saturating_sub(1),
            |castle| castle.cell.y = castle.cell.y.saturating_sub(1),
        ];
        let one = changes.into_iter().flat_map(move |change| {
            (0..self.castles.len())
                .map(move |index| changed(self, |case| change(&mut case.castles[index])))
        });
        let is_on_field = |case: &Self| {
            case.castles.iter().all(|it| it.cell.x <= case.goal.x && it.cell.y <= case.goal.y)
        };
        // A little shorter, a long field keeps the rest as it is.
        let cuts = [(2, 0), (0, 2)]
            .into_iter()
            .filter(|&(dx, _)| MAX_SIDE == if dx > 0 { self.goal.x } else { self.goal.y });
        let shorter = cuts.map(|(dx, dy)| {
            let goal = Cell::new(self.goal.x - dx, self.goal.y - dy);
            let inside = |it: &Castle| Castle {
                cell: Cell::new(it.cell.x.min(goal.x), it.cell.y.min(goal.y)),
                ..*it
            };
            Self { goal, castles: self.castles.iter().map(inside).collect(), ..*self }
        });
        let all = shorter.chain(energies).chain([reversed]).chain(one);
        all.filter(move |case| case.is_valid() && is_on_field(case))
    }

    fn growing() -> impl Iterator<Item = Self> {
        let castle = Castle {
            cell: Cell::new(1, 1),
            direction: Direction::South,
            period: Seconds(2),
            speed: 1,
        };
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
