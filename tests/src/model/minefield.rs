//! A Minefield case.

use std::fmt;

use sidestep_core::minefield::{self, Centimetres, Metres, Point};
use sidestep_core::{Answer, Case, Problem, Word};

use super::{Model, Values};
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
}

impl Minefield {
    /// The far corner.
    #[must_use]
    pub fn goal(&self) -> Point {
        Point::from_centimetres(self.width * 100, self.height * 100)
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
        Self { width, height, points, limit: values.hundredths() }
    }

    fn expected(&self) -> Answer {
        let shortest = reference::minefield::shortest_walk(self);
        Answer::Minefield(reference::minefield::verdict(shortest.as_ref(), self.limit))
    }

    fn load<'w>(&self, buffer: &'w mut [Word]) -> Case<'w> {
        let (width, height) = (Metres(self.width), Metres(self.height));
        let mut case = minefield::Case::new(buffer, width, height, Centimetres(self.limit))
            .expect("a valid field");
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
