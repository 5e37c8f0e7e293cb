//! An Escape case.

use std::fmt;

use sidestep_core::escape::{self, Castle, Direction, Trip};
use sidestep_core::{Answer, Case, Cell, Problem, Seconds, Word};

use super::{Model, OwnTrip, Values, mirrored_cell};
use crate::reference;

const LETTERS: [(&str, Direction); 4] = [
    ("N", Direction::North),
    ("S", Direction::South),
    ("E", Direction::East),
    ("W", Direction::West),
];

/// An Escape case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Escape {
    /// `(m, n)`, which is the goal unless the trip has another.
    pub goal: Cell,
    /// `d`, in seconds.
    pub energy: u32,
    /// The castles, in the order of the input.
    pub castles: Vec<Castle>,
    /// `None` for the statement's.
    pub trip: Option<Trip>,
}

impl Escape {
    /// Its own trip, or else the statement's.
    #[must_use]
    pub fn trip(&self) -> Trip {
        self.trip.unwrap_or(Trip { start: Cell::ORIGIN, goal: self.goal, time: Seconds(0) })
    }

    /// The field and the trip, mirrored in `x`, in `y`, in both or in neither.
    #[must_use]
    pub fn mirrored(&self, axes @ [in_x, in_y]: [bool; 2]) -> Self {
        let cell = |cell| mirrored_cell(cell, self.goal, axes);
        let castle = |castle: &Castle| {
            let direction = match castle.direction {
                Direction::North if in_x => Direction::South,
                Direction::South if in_x => Direction::North,
                Direction::West if in_y => Direction::East,
                Direction::East if in_y => Direction::West,
                same => same,
            };
            Castle { cell: cell(castle.cell), direction, ..*castle }
        };
        let Trip { start, goal, time } = self.trip();
        let trip = Some(Trip { start: cell(start), goal: cell(goal), time });
        Self { castles: self.castles.iter().map(castle).collect(), trip, ..*self }
    }
}

impl Model for Escape {
    const PROBLEM: Problem = Problem::Escape;

    fn take(values: &mut Values<'_>) -> Self {
        let goal = Cell::new(values.whole(), values.whole());
        let (count, energy) = (values.whole(), values.whole());
        let castle = |_| {
            let word = values.word();
            Castle {
                direction: LETTERS.iter().find(|pair| pair.0 == word).expect("a direction").1,
                period: Seconds(values.whole()),
                speed: values.whole(),
                cell: Cell::new(values.whole(), values.whole()),
            }
        };
        Self { goal, energy, castles: (0..count).map(castle).collect(), trip: None }
    }

    fn own_trip(&self) -> Option<OwnTrip> {
        self.trip.map(OwnTrip::Escape)
    }

    fn expected(&self) -> Answer {
        Answer::Escape(reference::escape::earliest_arrival(self))
    }

    fn load<'w>(&self, buffer: &'w mut [Word]) -> Case<'w> {
        let mut case =
            escape::Case::new(buffer, self.goal, Seconds(self.energy)).expect("a valid field");
        self.trip.map_or(Ok(()), |trip| case.set_trip(trip)).expect("a valid trip");
        self.castles.iter().try_for_each(|castle| case.add(*castle)).expect("valid castles");
        Case::Escape(case)
    }
}

impl fmt::Display for Escape {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{} {} {} {}", self.goal.x, self.goal.y, self.castles.len(), self.energy)?;
        for Castle { cell, direction, period, speed } in &self.castles {
            let (letter, _) = LETTERS.iter().find(|pair| pair.1 == *direction).expect("a letter");
            writeln!(f, "{letter} {} {speed} {} {}", period.0, cell.x, cell.y)?;
        }
        Ok(())
    }
}
