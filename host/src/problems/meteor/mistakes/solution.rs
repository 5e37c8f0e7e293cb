//! A breadth-first search over a grid of deadlines, which makes the mistakes that it is given.

use std::collections::VecDeque;

use sidestep_core::meteor::{MAX_COORDINATE, Strike};

use super::Meteor;
use super::Mistake::{self, *};
use super::reading::{BYTE, as_read};
use crate::diagnosis::{Diagnose, Prediction};

type Place = (i32, i32);

/// A cell, the four next to it with those away from the origin first, and the diagonal ones.
const AROUND: [Place; 9] =
    [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

/// Where a blast goes if each offset is added to the last cell.
const SQUARE: [Place; 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

/// The most cells by which one strike lengthens a way.
const BLAST_WIDTH: usize = 3;
/// How far past the strikes a search can get.
const MARGIN: i32 = 2;

/// A value for each cell that a search can reach.
struct Grid<T> {
    last: Place,
    cells: Vec<T>,
}

impl<T: Clone + Default> Grid<T> {
    fn around(strikes: &[Strike]) -> Self {
        let (x, y) = strikes.iter().fold((1, 0), |(x, y), strike| {
            (x.max(strike.cell.x as i32 + 1), y.max(strike.cell.y as i32))
        });
        // She walks only on cells that are destroyed.
        let reach = (BLAST_WIDTH * strikes.len()) as i32;
        let (x, y) = (x.min(reach), y.min(reach));
        let cells = vec![T::default(); ((x + 2 * MARGIN + 1) * (y + 2 * MARGIN + 1)) as usize];
        Self { last: (x + MARGIN, y + MARGIN), cells }
    }

    fn at(&mut self, (x, y): Place) -> &mut T {
        &mut self.cells[((x + MARGIN) * (self.last.1 + MARGIN + 1) + y + MARGIN) as usize]
    }

    /// The default, for a cell that is past every blast.
    fn get(&mut self, place: Place) -> T {
        if self.holds(place) { self.at(place).clone() } else { T::default() }
    }

    fn holds(&self, (x, y): Place) -> bool {
        (-MARGIN..=self.last.0).contains(&x) && (-MARGIN..=self.last.1).contains(&y)
    }
}

pub(super) fn hits_origin_at_once(Strike { cell, time }: &Strike) -> bool {
    cell.x + cell.y <= 1 && time.0 == 0
}

pub(super) fn answer(case: &Meteor, mistakes: &[Mistake]) -> Prediction {
    let is_past_a_byte = |Strike { cell, .. }: &Strike| cell.x.max(cell.y) + MARGIN as u32 > BYTE;
    let may_pass_a_byte = || {
        BLAST_WIDTH * case.strikes.len() > BYTE as usize && case.strikes.iter().any(is_past_a_byte)
    };
    if mistakes.contains(&CoordinateInEightBits) && may_pass_a_byte() {
        return Prediction::Open;
    }
    let time = earliest_safety(&as_read(&case.strikes, mistakes), mistakes);
    let printed = mistakes.iter().find_map(|mistake| match (*mistake, time) {
        // It may test for a safe origin apart, or print -1.
        (AnswerIsOff(-1), Some(0)) => Some(Prediction::Open),
        (AnswerIsOff(by), Some(time)) => Some(Prediction::Number(time.saturating_add_signed(by))),
        // Many programs test for this before they search.
        (NoWayGives(_), None) if case.strikes.iter().any(hits_origin_at_once) => {
            Some(Prediction::Open)
        }
        (NoWayGives(printed), None) => Some(printed),
        _ => None,
    });
    printed.or(time.map(Prediction::Number)).unwrap_or(Prediction::Phrase(Meteor::PHRASES[0]))
}

fn deadlines(strikes: &[Strike], mistakes: &[Mistake]) -> Grid<Option<u16>> {
    let makes = |mistake| mistakes.contains(&mistake);
    let (mut blast, mut row) = (&AROUND[..5], None);
    for mistake in mistakes {
        match *mistake {
            BlastOfOneCell => blast = &AROUND[..1],
            BlastOfNineCells => blast = &AROUND,
            BlastSparesCentre => blast = &AROUND[1..5],
            BlastDrifts { is_square } => blast = if is_square { &SQUARE } else { &SQUARE[..3] },
            WritesPastRow(cells) => row = Some(cells),
            _ => {}
        }
    }
    let mut deadlines = Grid::<Option<u16>>::around(strikes);
    for strike in strikes {
        let (centre, time) = ((strike.cell.x as i32, strike.cell.y as i32), strike.time.0 as u16);
        if makes(SkipsStrikeOnDestroyedCell) && deadlines.get(centre).is_some_and(|old| old <= time)
        {
            continue;
        }
        let time_beside = if makes(BlastClosesOneCell) {
            u16::MAX
        } else {
            time + u16::from(makes(BlastSpreadsLate))
        };
        for &(dx, dy) in blast {
            let (x, y) = (centre.0 + dx, centre.1 + dy);
            let is_centre = (dx, dy) == (0, 0);
            let is_spared = |mistake: &Mistake| match *mistake {
                BlastSparesNeighbour(sx, sy) => (sx, sy) == (dx, dy),
                BlastSparesAxes { along: true } => !is_centre && x.min(y) <= 0,
                BlastSparesAxes { along: false } => (x, dx) == (0, -1) || (y, dy) == (0, -1),
                StepsBelowZero { struck: false } => x.min(y) < 0,
                BlastEndsAt300 => x.max(y) > MAX_COORDINATE as i32,
                _ => false,
            };
            let place = if Some(y) == row { (x + 1, 0) } else { (x, y) };
            if !deadlines.holds(place) || mistakes.iter().any(is_spared) {
                continue;
            }
            let time = if is_centre { time } else { time_beside };
            let deadline = deadlines.at(place);
            let kept = deadline.map_or(time, |old| keep(mistakes, old, time, is_centre));
            *deadline = (kept > 0 || !makes(ZeroMarksSafe)).then_some(kept);
        }
    }
    deadlines
}

/// The deadline of a cell that is struck again.
fn keep(mistakes: &[Mistake], old: u16, new: u16, is_centre: bool) -> u16 {
    let wrongly = mistakes.iter().find_map(|mistake| match mistake {
        LastStrikeWins => Some(new),
        LastStrikeWinsOnCentre if is_centre => Some(new),
        LastStrikeWinsOnSides if !is_centre => Some(new),
        FirstStrikeWins => Some(old),
        LatestStrikeWins => Some(old.max(new)),
        _ => None,
    });
    wrongly.unwrap_or(old.min(new))
}

fn survives(mistakes: &[Mistake], time: i32, deadline: i32) -> bool {
    let wrongly = mistakes.iter().filter_map(|&mistake| match mistake {
        OriginNeverGone if time == 0 => Some(true),
        SurvivesAsItLands { on_origin } if on_origin || time > 0 => Some(time <= deadline),
        DiesSecondEarly { on_origin } if on_origin || time > 0 => Some(time + 1 < deadline),
        _ => None,
    });
    let gives_up = time >= MAX_COORDINATE as i32 && mistakes.contains(&GivesUpAt300);
    !gives_up && wrongly.max().unwrap_or(time < deadline)
}

fn earliest_safety(strikes: &[Strike], mistakes: &[Mistake]) -> Option<u32> {
    let makes = |mistake| mistakes.contains(&mistake);
    let (mut least, mut most, mut steps) = (0, i32::MAX, &AROUND[1..5]);
    let (mut tests_origin, mut marks_origin, mut least_step) = (true, true, (-1, -1));
    let (mut rereads_size, mut queues_closed) = (false, true);
    for mistake in mistakes {
        match *mistake {
            RereadsQueueSize { queues_closed: it } => (rereads_size, queues_closed) = (true, it),
            StepsBelowZero { .. } => least = -MARGIN,
            StepsOffAxesOnly => least = 1,
            GridEndsAt(last) => most = last,
            NeverStepsBack { in_x, in_y } => least_step = (-i32::from(!in_x), -i32::from(!in_y)),
            StepsDiagonally => steps = &AROUND[1..],
            OriginNeverSafe { may_return } => (tests_origin, marks_origin) = (false, !may_return),
            _ => {}
        }
    }
    let (mut deadlines, mut seen) = (deadlines(strikes, mistakes), Grid::<bool>::around(strikes));
    let start = if makes(StartsAtOneOne) { (1, 1) } else { (0, 0) };
    match deadlines.at(start) {
        Some(0) if makes(OriginGoneIsZero) => return Some(0),
        None if makes(SafeOriginIsNoWay) => return None,
        _ => *seen.at(start) = marks_origin,
    }
    let is_struck = |place| strikes.iter().any(|it| (it.cell.x as i32, it.cell.y as i32) == place);
    let mut queue = VecDeque::from([(start, 0_i32)]);
    let (mut clock, mut taken) = (0, 0);
    while let Some(((x, y), depth)) = queue.pop_front() {
        (clock, taken) = if taken > queue.len() { (clock + 1, 1) } else { (clock, taken + 1) };
        let time = if rereads_size { clock } else { depth };
        let mut deadline =
            |place| deadlines.get(place).filter(|&time| time > 0 || !makes(SearchTakesZeroForSafe));
        let [closes, endangered] = [true, false]
            .map(|closed| deadline(if makes(Transposes { closed }) { (y, x) } else { (x, y) }));
        if closes.is_some_and(|closes| !survives(mistakes, time, closes.into())) {
            continue;
        }
        let is_safe = if makes(BlastEndangersOneCell) {
            !is_struck((x, y))
        } else if makes(NeedsSafeNeighbours) {
            let around = AROUND[..5].iter().map(|(dx, dy)| (x + dx, y + dy));
            around.filter(|&(x, y)| x.min(y) >= 0).all(|place| deadline(place).is_none())
        } else {
            endangered.is_none()
        };
        if is_safe && (time > 0 || tests_origin) {
            return Some(time.unsigned_abs());
        }
        let steps = steps.iter().filter(|(dx, dy)| *dx >= least_step.0 && *dy >= least_step.1);
        for to @ (x, y) in steps.map(|(dx, dy)| (x + dx, y + dy)) {
            if least <= x.min(y) && x.max(y) <= most && seen.holds(to) && !*seen.at(to) {
                let is_open = |at: u16| survives(mistakes, time + 1, at.into());
                if queues_closed || deadlines.at(to).is_none_or(is_open) {
                    *seen.at(to) = true;
                    queue.push_back((to, time + 1));
                }
            }
        }
    }
    None
}
