//! An Escape case.

use std::fmt;

use sidestep_core::escape::{self, Castle, Direction};
use sidestep_core::{Answer, Case, Cell, Problem, Seconds, Word};

use super::{Model, Values};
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
    /// `(m, n)`.
    pub goal: Cell,
    /// `d`, in seconds.
    pub energy: u32,
    /// The castles, in the order of the input.
    pub castles: Vec<Castle>,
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
        Self { goal, energy, castles: (0..count).map(castle).collect() }
    }

    fn expected(&self) -> Answer {
        Answer::Escape(reference::escape::earliest_arrival(self))
    }

    fn load<'w>(&self, buffer: &'w mut [Word]) -> Case<'w> {
        let mut case =
            escape::Case::new(buffer, self.goal, Seconds(self.energy)).expect("a valid field");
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
