//! A Meteor case.

use std::fmt;

use sidestep_core::meteor::{self, Strike, Trip};
use sidestep_core::{Answer, Case, Cell, Problem, Seconds, Word};

use super::{Model, OwnTrip, Values};
use crate::reference;

/// A Meteor case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Meteor {
    /// The strikes, in the order of the input.
    pub strikes: Vec<Strike>,
    /// `None` for the statement's.
    pub trip: Option<Trip>,
}

impl Meteor {
    /// A case from each strike's `(x, y, t)`.
    pub fn new(strikes: impl IntoIterator<Item = (u32, u32, u32)>) -> Self {
        let strike = |(x, y, time)| Strike { cell: Cell::new(x, y), time: Seconds(time) };
        Self { strikes: strikes.into_iter().map(strike).collect(), trip: None }
    }

    /// Its own trip, or else the statement's.
    #[must_use]
    pub fn trip(&self) -> Trip {
        self.trip.unwrap_or(Trip { start: Cell::ORIGIN, time: Seconds(0) })
    }
}

impl Model for Meteor {
    const PROBLEM: Problem = Problem::Meteor;

    fn take(values: &mut Values<'_>) -> Self {
        Self::new((0..values.whole()).map(|_| (values.whole(), values.whole(), values.whole())))
    }

    fn own_trip(&self) -> Option<OwnTrip> {
        self.trip.map(OwnTrip::Meteor)
    }

    fn expected(&self) -> Answer {
        Answer::Meteor(reference::meteor::simulate(self).answer)
    }

    fn load<'w>(&self, buffer: &'w mut [Word]) -> Case<'w> {
        let mut case = match self.trip {
            Some(trip) => meteor::Case::with_trip(buffer, trip).expect("a valid trip"),
            None => meteor::Case::new(buffer),
        };
        self.strikes.iter().try_for_each(|strike| case.add(*strike)).expect("valid strikes");
        Case::Meteor(case)
    }
}

impl fmt::Display for Meteor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", self.strikes.len())?;
        for Strike { cell, time } in &self.strikes {
            writeln!(f, "{} {} {}", cell.x, cell.y, time.0)?;
        }
        Ok(())
    }
}
