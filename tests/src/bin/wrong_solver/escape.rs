//! Escape by following every cell that he can be on, second by second.

use std::collections::HashSet;

use sidestep_core::Cell;
use sidestep_core::escape::{Castle, Direction};
use sidestep_tests::model::Escape;

use crate::Author;
use crate::mistake::Mistake::*;

const MOVES: [(i32, i32); 5] = [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1)];

pub(crate) fn solve(author: Author, cases: Vec<Escape>) {
    let mut closed = HashSet::new();
    for mut case in cases {
        if !author.makes(KeepsCastles) {
            closed.clear();
        }
        if author.makes(RoomFor99Castles) {
            case.castles.truncate(99);
        }
        closed.extend(case.castles.iter().map(|castle| castle.cell));
        match Field::new(author, &case, &closed).search() {
            Ending::Arrived(time) => println!("{time}"),
            Ending::NoMoveLeft if author.makes(SilentWhenBoxedIn) => {}
            Ending::NoMoveLeft | Ending::Exhausted => println!("Bad luck!"),
        }
    }
}

enum Ending {
    Arrived(u32),
    NoMoveLeft,
    Exhausted,
}

/// A cell's bullets from one castle: when the first lands, and the time between them.
#[derive(Clone, Copy)]
struct Fire {
    first: u32,
    period: u32,
}

#[derive(Clone, Default)]
struct Square {
    is_closed: bool,
    fire: Vec<Fire>,
}

struct Field<'c> {
    author: Author,
    case: &'c Escape,
    squares: Vec<Square>,
}

impl<'c> Field<'c> {
    fn new(author: Author, case: &'c Escape, closed: &HashSet<Cell>) -> Self {
        let squares = vec![Square::default(); ((case.goal.x + 1) * (case.goal.y + 1)) as usize];
        let mut field = Self { author, case, squares };
        for cell in closed.iter().filter(|cell| cell.x <= case.goal.x && cell.y <= case.goal.y) {
            let index = field.index(*cell);
            field.squares[index].is_closed = true;
        }
        case.castles.iter().for_each(|castle| field.add_fire(castle));
        field
    }

    fn index(&self, cell: Cell) -> usize {
        (cell.x * (self.case.goal.y + 1) + cell.y) as usize
    }

    #[inline]
    fn step(&self, from: Cell, (dx, dy): (i32, i32)) -> Option<Cell> {
        let to = Cell::new(from.x.checked_add_signed(dx)?, from.y.checked_add_signed(dy)?);
        let is_off_array = self.author.makes(FieldEndsAt99) && to.x.max(to.y) > 99;
        (to.x <= self.case.goal.x && to.y <= self.case.goal.y && !is_off_array).then_some(to)
    }

    fn add_fire(&mut self, castle: &Castle) {
        let (period, speed) = match self.author.0 {
            Some(SwapsPeriodAndSpeed) => (castle.speed, castle.period.0),
            Some(RatesInOneByte) => ((castle.period.0 % 256).max(1), (castle.speed % 256).max(1)),
            _ => (castle.period.0, castle.speed),
        };
        let east = if self.author.makes(SwapsEastAndWest) { -1 } else { 1 };
        let heading = match castle.direction {
            Direction::North => (-1, 0),
            Direction::South => (1, 0),
            Direction::East => (0, east),
            Direction::West => (0, -east),
        };
        let (mut cell, mut range) = (castle.cell, 0_u32);
        while let Some(next) = self.step(cell, heading) {
            (cell, range) = (next, range + 1);
            let (index, lands) = (self.index(cell), range.is_multiple_of(speed));
            let passes = self.author.makes(BulletsPassCastles)
                || (self.author.makes(BulletsJumpCastles) && !lands);
            if self.squares[index].is_closed && !passes {
                break;
            }
            let first = match self.author.0 {
                Some(BulletsBeforeTimeZero) => range / speed % period,
                Some(FirstShotAfterPeriod) => range / speed + period,
                _ => range.div_ceil(speed),
            };
            if lands || self.author.makes(BulletsSweep) {
                self.squares[index].fire.push(Fire { first, period });
            }
        }
    }

    #[inline]
    fn is_safe(&self, cell: Cell, time: u32) -> bool {
        let square = &self.squares[self.index(cell)];
        let hits =
            |fire: &Fire| time >= fire.first && (time - fire.first).is_multiple_of(fire.period);
        let is_immune = self.author.makes(SafeOnGoal) && cell == self.case.goal;
        (!square.is_closed || self.author.makes(WalksThroughCastles))
            && (is_immune || !square.fire.iter().any(hits))
    }

    fn search(&self) -> Ending {
        let energy = match self.author.0 {
            Some(RefusesArrivalAtD) => self.case.energy - 1,
            Some(AllowsArrivalSecondLate) => self.case.energy + 1,
            Some(GivesUpAt999) => self.case.energy.min(999),
            _ => self.case.energy,
        };
        let moves = match self.author.0 {
            Some(NeverWaits) => &MOVES[1..],
            Some(OnlyTowardGoal) => &MOVES[..3],
            _ => &MOVES,
        };
        let mut last_visit = vec![0; self.squares.len()];
        let mut here = vec![Cell::ORIGIN];
        for time in 1..=energy {
            let mut next = Vec::new();
            for from in here {
                for to in moves.iter().filter_map(|&step| self.step(from, step)) {
                    let last = &mut last_visit[self.index(to)];
                    let is_new =
                        if self.author.makes(VisitsCellOnce) { *last == 0 } else { *last < time };
                    if is_new && self.is_safe(to, time) {
                        *last = time;
                        next.push(to);
                    }
                }
            }
            if last_visit[self.index(self.case.goal)] == time {
                return Ending::Arrived(time);
            }
            if next.is_empty() {
                return Ending::NoMoveLeft;
            }
            here = next;
        }
        Ending::Exhausted
    }
}
