//! Where bullets are in each second, for a program that makes the given mistakes.

use sidestep_core::Cell;
use sidestep_core::escape::Castle;
use sidestep_core::escape::Direction::{self, East, North, South, West};

use super::Mistake::{self, *};
use crate::problems::escape::shapes::DIRECTIONS;

/// A set of cells: a word for each x, with a bit for each y.
pub(super) type Cells = Vec<u128>;

pub(super) fn holds(cells: &Cells, cell: Cell) -> bool {
    cells[cell.x as usize] >> cell.y & 1 == 1
}

/// One castle's bullets on one cell: when the next is there, and the seconds between them.
struct Hits {
    cell: Cell,
    next: i64,
    period: i64,
}

/// All the castles' bullets, followed from second to second.
pub(super) struct Fire {
    hits: Vec<Hits>,
    /// The cells that are hit in every second from now on, which need no more following.
    walls: Cells,
}

impl Fire {
    pub(super) fn of(castles: &[Castle], goal: Cell, mistakes: &[Mistake]) -> Self {
        let mut all = Vec::new();
        for (index, castle) in castles.iter().enumerate() {
            let is_blocked = |cell| is_blocked(castles, index, cell, mistakes);
            let ways = if mistakes.contains(&FiresEveryWay) {
                &DIRECTIONS[..]
            } else {
                &[castle.direction]
            };
            for &direction in ways {
                add_hits(&mut all, &Castle { direction, ..*castle }, is_blocked, goal, mistakes);
            }
        }
        Self { hits: all, walls: vec![0; goal.x as usize + 1] }
    }

    /// Marks just the cells that are hit at `time`, which must grow from call to call.
    pub(super) fn mark(&mut self, time: u32, hit: &mut Cells) {
        hit.copy_from_slice(&self.walls);
        self.hits.retain_mut(|Hits { cell, next, period }| {
            while *next < i64::from(time) {
                *next += *period;
            }
            let bit = u128::from(*next == i64::from(time)) << cell.y;
            let is_wall = *period == 1 && bit != 0;
            hit[cell.x as usize] |= bit;
            self.walls[cell.x as usize] |= if is_wall { bit } else { 0 };
            !is_wall
        });
    }
}

/// Whether `cell` stops the bullets of one castle.
fn is_blocked(castles: &[Castle], shooter: usize, cell: Cell, mistakes: &[Mistake]) -> bool {
    let is_passed = |index: usize| {
        mistakes.iter().any(|mistake| match mistake {
            BulletsPassCastles => true,
            BulletsPassCastlesFacingAway => castles[index].direction != castles[shooter].direction,
            BulletsPassCastlesListedLater => index > shooter,
            _ => false,
        })
    };
    castles.iter().enumerate().any(|(index, castle)| castle.cell == cell && !is_passed(index))
}

fn add_hits(
    hits: &mut Vec<Hits>,
    castle: &Castle,
    is_blocked: impl Fn(Cell) -> bool,
    goal: Cell,
    mistakes: &[Mistake],
) {
    let makes = |mistake| mistakes.contains(&mistake);
    let (mut period, mut speed) = (i64::from(castle.period.0), i64::from(castle.speed));
    let (mut delay, mut sweep, mut hits_itself, mut hits_blocker) = (0, None, false, false);
    for mistake in mistakes {
        match *mistake {
            SwapsPeriodAndSpeed => (period, speed) = (speed, period),
            TakesSpeedForPeriod => period = speed,
            RatesInOneByte => (period, speed) = ((period % 256).max(1), (speed % 256).max(1)),
            IgnoresSpeed => speed = 1,
            FiresOnce => period = i32::MAX.into(),
            ReloadsSecondLate => period += 1,
            IgnoresBullets => return,
            NeverFires(direction) if direction == castle.direction => return,
            BulletsLate(seconds) => delay = seconds,
            BulletsSweep { rounds_up } => sweep = Some(rounds_up),
            WalksThroughCastles { hit_by_own, hit_by_others } => {
                (hits_itself, hits_blocker) = (hit_by_own, hit_by_others);
            }
            _ => {}
        }
    }
    let after = |cell, flight: i64| {
        let first = mistakes.iter().fold(flight + delay, |first, mistake| match mistake {
            BulletsBeforeTimeZero => first % period,
            FirstShotAfterPeriod => first + period,
            IgnoresFlightTime { awaits_first: true } => first + (-first).rem_euclid(period),
            IgnoresFlightTime { awaits_first: false } => 0,
            _ => first,
        });
        let period = if makes(BulletsLinger { for_ever: true }) { 1 } else { period };
        let seconds = 0..=i64::from(makes(BulletsLinger { for_ever: false }));
        seconds.map(move |later| Hits { cell, next: first + later, period })
    };
    if hits_itself {
        hits.extend(after(castle.cell, 0));
    }
    let (dx, dy) = heading(castle.direction, mistakes);
    let step = |from: &Cell| {
        let to = Cell::new(from.x.checked_add_signed(dx)?, from.y.checked_add_signed(dy)?);
        (to.x <= goal.x && to.y <= goal.y).then_some(to)
    };
    let is_spared = |Cell { x, y }| {
        (x.min(y) == 0 && makes(BulletsSpareEdges { far: false }))
            || ((x == goal.x || y == goal.y) && makes(BulletsSpareEdges { far: true }))
    };
    let first_shortfall = if makes(FirstMovesOneCell) { speed - 1 } else { 0 };
    let longest_range = mistakes.iter().fold(i64::MAX, |longest, mistake| match *mistake {
        BulletsFly99 => longest.min(99),
        OnlyLatestBullet { overlaps } => longest.min(period * speed - i64::from(!overlaps)),
        _ => longest,
    });
    for (range, cell) in (1..=longest_range).zip(std::iter::successors(step(&castle.cell), step)) {
        let flown = range + first_shortfall;
        let lands = flown % speed == 0;
        let stops = is_blocked(cell) && (lands || !makes(BulletsJumpCastles));
        if (lands || sweep.is_some()) && (!stops || hits_blocker) && !is_spared(cell) {
            hits.extend(after(cell, flown / speed + i64::from(!lands && sweep == Some(true))));
        }
        if stops {
            break;
        }
    }
}

fn heading(direction: Direction, mistakes: &[Mistake]) -> (i32, i32) {
    let turned = |direction, mistake: &Mistake| match (*mistake, direction) {
        (Compass([way, _, _, _]), North)
        | (Compass([_, way, _, _]), South)
        | (Compass([_, _, way, _]), East)
        | (Compass([_, _, _, way]), West) => way,
        _ => direction,
    };
    match mistakes.iter().fold(direction, turned) {
        North => (-1, 0),
        South => (1, 0),
        East => (0, 1),
        West => (0, -1),
    }
}
