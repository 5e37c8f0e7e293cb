//! Meteor by a breadth-first search over a grid of deadlines.

use std::collections::{HashMap, HashSet, VecDeque};

use sidestep_tests::model::Meteor;

use crate::Author;
use crate::mistake::Mistake::*;

type Place = (i32, i32);

const BLAST: [Place; 9] =
    [(0, 0), (1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (1, -1), (-1, 1), (-1, -1)];

pub(crate) fn solve(author: Author, case: &Meteor) {
    println!("{}", earliest_safety(author, &deadlines(author, case)).unwrap_or(-1));
}

fn deadlines(author: Author, case: &Meteor) -> HashMap<Place, i32> {
    let blast = match author.0 {
        Some(BlastOfOneCell) => &BLAST[..1],
        Some(BlastOfNineCells) => &BLAST,
        _ => &BLAST[..5],
    };
    let room = if author.makes(RoomFor49999Strikes) { 49_999 } else { usize::MAX };
    let mut deadlines = HashMap::new();
    for strike in case.strikes.iter().take(room) {
        let time = strike.time.0 as i32;
        if matches!((author.0, time), (Some(TimeZeroIsNever), 0) | (Some(Time1000IsNever), 1_000)) {
            continue;
        }
        for (dx, dy) in blast {
            let (x, y) = (strike.cell.x as i32 + dx, strike.cell.y as i32 + dy);
            let wraps = author.makes(WritesPastGrid) && y == 301;
            let deadline = deadlines.entry(if wraps { (x + 1, 0) } else { (x, y) }).or_insert(time);
            *deadline = match author.0 {
                Some(LastStrikeWins) => time,
                Some(FirstStrikeWins) => *deadline,
                _ => time.min(*deadline),
            };
        }
    }
    deadlines
}

fn earliest_safety(author: Author, deadlines: &HashMap<Place, i32>) -> Option<i32> {
    let coordinates = match author.0 {
        Some(StepsBelowZero) => -2..=302,
        Some(GridEndsAt300) => 0..=300,
        Some(GridEndsAt301) => 0..=301,
        _ => 0..=302,
    };
    let steps = if author.makes(OnlyAwayFromOrigin) { &BLAST[1..3] } else { &BLAST[1..5] };
    let (mut queue, mut seen) = (VecDeque::from([((0, 0), 0)]), HashSet::from([(0, 0)]));
    while let Some(((x, y), time)) = queue.pop_front() {
        match deadlines.get(&(x, y)) {
            None if time == 0 && author.makes(OriginNeverSafe) => {}
            None => return Some(time),
            Some(&deadline) if survives(author, time, deadline) => {}
            Some(_) => continue,
        }
        for (x, y) in steps.iter().map(|(dx, dy)| (x + dx, y + dy)) {
            if coordinates.contains(&x) && coordinates.contains(&y) && seen.insert((x, y)) {
                queue.push_back(((x, y), time + 1));
            }
        }
    }
    None
}

fn survives(author: Author, time: i32, deadline: i32) -> bool {
    match author.0 {
        Some(SurvivesAsItLands) => time <= deadline,
        Some(DiesSecondEarly) => time + 1 < deadline,
        Some(OriginNeverGone) => time == 0 || time < deadline,
        _ => time < deadline,
    }
}
