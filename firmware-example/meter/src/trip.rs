//! A job's own trip.

use sidestep_core::minefield::{self, Point};
use sidestep_core::{Case, Cell, Seconds, escape, meteor};

/// In cells or centimetres, and seconds. A problem passes over what its trips do not have.
#[derive(Clone, Copy)]
pub struct Trip {
    start: Cell,
    goal: Cell,
    time: Seconds,
}

impl Trip {
    /// From the start's `x` and `y`, the goal's, and the time, with spaces between.
    pub fn parse(text: &str) -> Option<Self> {
        let mut values = text.split(' ');
        let mut next = || values.next()?.parse().ok();
        let (start, goal) = (Cell::new(next()?, next()?), Cell::new(next()?, next()?));
        Some(Self { start, goal, time: Seconds(next()?) })
    }

    /// A reader must have this before the case.
    pub fn of_meteor(self) -> meteor::Trip {
        meteor::Trip { start: self.start, time: self.time }
    }

    pub fn give_to(self, case: &mut Case<'_>) {
        let Self { start, goal, time } = self;
        match case {
            Case::Minefield(case) => {
                let [start, goal] = [start, goal].map(|end| Point::from_centimetres(end.x, end.y));
                case.set_trip(minefield::Trip { start, goal }).unwrap();
            }
            Case::Meteor(case) => assert!(case.trip() == self.of_meteor()),
            Case::Escape(case) => case.set_trip(escape::Trip { start, goal, time }).unwrap(),
        }
    }
}
