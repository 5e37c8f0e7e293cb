//! Where bullets are in each second, for a program that makes the given mistakes.

use sidestep_core::Cell;
use sidestep_core::escape::{Castle, Direction};

use super::Mistake::{self, *};

/// A set of cells: a word for each x, with a bit for each y.
pub(super) type Cells = Vec<u128>;

pub(super) fn holds(cells: &Cells, cell: Cell) -> bool {
    cells[cell.x as usize] >> cell.y & 1 == 1
}

/// One castle's bullets on one cell: when the first is there, and the seconds between them.
struct Hits {
    cell: Cell,
    first: i64,
    period: i64,
}

/// The cells that are hit, for each second up to `end`.
pub(super) fn by_second(
    castles: &[Castle],
    goal: Cell,
    end: u32,
    mistakes: &[Mistake],
) -> Vec<Cells> {
    let mut seconds = vec![vec![0; goal.x as usize + 1]; end as usize + 1];
    for (index, castle) in castles.iter().enumerate() {
        let blockers = blockers(castles, index, mistakes);
        for Hits { cell, first, period } in hits(castle, &blockers, goal, mistakes) {
            let times = (first..=end.into()).step_by(period as usize);
            for time in times.filter_map(|time| usize::try_from(time).ok()) {
                seconds[time][cell.x as usize] |= 1 << cell.y;
            }
        }
    }
    seconds
}

/// The cells that stop the bullets of one castle.
fn blockers(castles: &[Castle], shooter: usize, mistakes: &[Mistake]) -> Vec<Cell> {
    let is_passed = |index: usize| {
        mistakes.iter().any(|mistake| match mistake {
            BulletsPassCastles => true,
            BulletsPassCastlesFacingAway => castles[index].direction != castles[shooter].direction,
            BulletsPassCastlesListedLater => index > shooter,
            _ => false,
        })
    };
    (0..castles.len()).filter(|&index| !is_passed(index)).map(|index| castles[index].cell).collect()
}

fn hits(castle: &Castle, blockers: &[Cell], goal: Cell, mistakes: &[Mistake]) -> Vec<Hits> {
    let makes = |mistake| mistakes.contains(&mistake);
    let (mut period, mut speed) = (i64::from(castle.period.0), i64::from(castle.speed));
    let (mut delay, mut sweep, mut hits_itself, mut hits_blocker) = (0, None, false, false);
    for mistake in mistakes {
        match *mistake {
            SwapsPeriodAndSpeed => (period, speed) = (speed, period),
            RatesInOneByte => (period, speed) = ((period % 256).max(1), (speed % 256).max(1)),
            IgnoresSpeed => speed = 1,
            FiresOnce => period = i32::MAX.into(),
            BulletsLate(seconds) => delay = seconds,
            BulletsSweep { rounds_up } => sweep = Some(rounds_up),
            WalksThroughCastles { hit_by_own, hit_by_others } => {
                (hits_itself, hits_blocker) = (hit_by_own, hit_by_others);
            }
            _ => {}
        }
    }
    let after = |cell, flight: i64| {
        let mut first = flight + delay;
        if makes(BulletsBeforeTimeZero) {
            first %= period;
        } else if makes(FirstShotAfterPeriod) {
            first += period;
        }
        Hits { cell, first, period }
    };
    let mut hits = Vec::from_iter(hits_itself.then(|| after(castle.cell, 0)));
    let (dx, dy) = heading(castle.direction, mistakes);
    let step = |from: &Cell| {
        let to = Cell::new(from.x.checked_add_signed(dx)?, from.y.checked_add_signed(dy)?);
        (to.x <= goal.x && to.y <= goal.y).then_some(to)
    };
    for (range, cell) in (1..).zip(std::iter::successors(step(&castle.cell), step)) {
        if range > 99 && makes(BulletsFly99) {
            break;
        }
        let lands = range % speed == 0;
        let stops = blockers.contains(&cell) && (lands || !makes(BulletsJumpCastles));
        if (lands || sweep.is_some()) && (!stops || hits_blocker) {
            hits.push(after(cell, range / speed + i64::from(!lands && sweep == Some(true))));
        }
        if stops {
            break;
        }
    }
    hits
}

fn heading(direction: Direction, mistakes: &[Mistake]) -> (i32, i32) {
    let (mut north, mut east) = ((-1, 0), (0, 1));
    for mistake in mistakes {
        match *mistake {
            SwapsNorthAndSouth => north = (1, 0),
            SwapsEastAndWest => east = (0, -1),
            NorthAlongY(dy) => (north, east) = ((0, dy), (1, 0)),
            _ => {}
        }
    }
    match direction {
        Direction::North => north,
        Direction::South => (-north.0, -north.1),
        Direction::East => east,
        Direction::West => (-east.0, -east.1),
    }
}
