//! A Minefield case.

use std::fmt;

use sidestep_core::minefield::{self, Centimetres, Metres, Point, Trip};
use sidestep_core::{Answer, Case, Cell, Problem, Word};

use super::{Model, OwnTrip, Values, mirrored_cell};
use crate::reference;

/// A Minefield case.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Minefield {
    /// `w`, in metres.
    pub width: u32,
    /// `h`, in metres.
    pub height: u32,
    /// The listed safe points.
    pub points: Vec<Point>,
    /// `d`, in centimetres.
    pub limit: u32,
    /// `None` for the statement's.
    pub trip: Option<Trip>,
}

impl Minefield {
    /// The far corner, which is the goal unless the trip has another.
    #[must_use]
    pub fn goal(&self) -> Point {
        Point::from_centimetres(self.width * 100, self.height * 100)
    }

    /// Its own trip, or else the statement's.
    #[must_use]
    pub fn trip(&self) -> Trip {
        self.trip.unwrap_or(Trip { start: Point::ORIGIN, goal: self.goal() })
    }

    /// The same field, with every point and both ends of the trip moved.
    #[must_use]
    pub fn mapped(&self, moved: impl Fn(Point) -> Point) -> Self {
        let Trip { start, goal } = self.trip();
        let trip = Some(Trip { start: moved(start), goal: moved(goal) });
        Self { points: self.points.iter().copied().map(moved).collect(), trip, ..*self }
    }

    /// The field and the trip, mirrored in `x`, in `y`, in both or in neither.
    #[must_use]
    pub fn mirrored(&self, axes: [bool; 2]) -> Self {
        let cell = |Point { x, y }| Cell::new(x.0, y.0);
        self.mapped(|point| {
            let Cell { x, y } = mirrored_cell(cell(point), cell(self.goal()), axes);
            Point::from_centimetres(x, y)
        })
    }

    /// The same field with another limit.
    #[must_use]
    pub fn with_limit(&self, limit: u32) -> Self {
        Self { limit, ..self.clone() }
    }
}

impl Model for Minefield {
    const PROBLEM: Problem = Problem::Minefield;

    fn take(values: &mut Values<'_>) -> Self {
        let (width, height) = (values.whole(), values.whole());
        let points = (0..values.whole())
            .map(|_| Point::from_centimetres(values.hundredths(), values.hundredths()))
            .collect();
        Self { width, height, points, limit: values.hundredths(), trip: None }
    }

    fn own_trip(&self) -> Option<OwnTrip> {
        self.trip.map(OwnTrip::Minefield)
    }

    fn expected(&self) -> Answer {
        let shortest = reference::minefield::shortest_walk(self);
        Answer::Minefield(reference::minefield::verdict(shortest.as_ref(), self.limit))
    }

    fn load<'w>(&self, buffer: &'w mut [Word]) -> Case<'w> {
        let (width, height) = (Metres(self.width), Metres(self.height));
        let mut case = minefield::Case::new(buffer, width, height, Centimetres(self.limit))
            .expect("a valid field");
        self.trip.map_or(Ok(()), |trip| case.set_trip(trip)).expect("a valid trip");
        self.points.iter().try_for_each(|point| case.add(*point)).expect("valid points");
        Case::Minefield(case)
    }
}

impl fmt::Display for Minefield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let metres = |length: u32| format!("{}.{:02}", length / 100, length % 100);
        writeln!(f, "{} {}\n{}", self.width, self.height, self.points.len())?;
        for Point { x, y } in &self.points {
            writeln!(f, "{} {}", metres(x.0), metres(y.0))?;
        }
        writeln!(f, "{}", metres(self.limit))
    }
}
