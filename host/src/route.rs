//! Routes, as text or JSON.

use std::error::Error;
use std::fmt::{self, Display};

use serde::{Serialize, Serializer};
use sidestep_core::Cell;
use sidestep_core::link::Waypoint;
use sidestep_core::minefield::Point;

/// Fails if the case is out of bounds or undecided.
pub(crate) type Explored<T> = Result<T, Box<dyn Error>>;

/// Where a route can lead.
pub(crate) trait Position: Copy {
    fn coordinates(self) -> [impl Display + Serialize; 2];
}

impl Position for Cell {
    fn coordinates(self) -> [impl Display + Serialize; 2] {
        [self.x, self.y]
    }
}

/// A way to win a case, from the start on.
#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum Route {
    Points(Positions<Point>),
    Cells(Positions<Cell>),
}

impl From<sidestep_core::Route<'_>> for Route {
    fn from(route: sidestep_core::Route<'_>) -> Self {
        use sidestep_core::Route::{Escape, Meteor, Minefield};
        match route {
            Minefield(points) => Self::Points(Positions(points.collect())),
            Meteor(cells) | Escape(cells) => Self::Cells(Positions(cells.collect())),
        }
    }
}

impl Route {
    /// The route that a board has sent, if it has.
    pub(crate) fn through(waypoints: &[Waypoint]) -> Option<Self> {
        let (mut points, mut cells) = (Vec::new(), Vec::new());
        waypoints.iter().for_each(|waypoint| match *waypoint {
            Waypoint::Point(point) => points.push(point),
            Waypoint::Cell(cell) => cells.push(cell),
        });
        Some(match waypoints.first()? {
            Waypoint::Point(_) => Self::Points(Positions(points)),
            Waypoint::Cell(_) => Self::Cells(Positions(cells)),
        })
    }
}

impl Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Points(points) => points.fmt(f),
            Self::Cells(cells) => cells.fmt(f),
        }
    }
}

/// Displays with arrows, and serializes as a list of `[x, y]`.
pub(crate) struct Positions<P>(pub(crate) Vec<P>);

/// Turns round a route that the core has traced from its end.
pub(crate) fn forward<T>(route_back: impl Iterator<Item = T>) -> Vec<T> {
    let mut route: Vec<_> = route_back.collect();
    route.reverse();
    route
}

/// Displays a position as `(x, y)`.
pub(crate) struct Place<P>(pub(crate) P);

impl<P: Position> Display for Place<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [x, y] = self.0.coordinates();
        write!(f, "({x}, {y})")
    }
}

impl<P: Position> Display for Positions<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places: Vec<_> = self.0.iter().map(|&position| Place(position).to_string()).collect();
        f.write_str(&places.join(" -> "))
    }
}

impl<P: Position> Serialize for Positions<P> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|position| position.coordinates()))
    }
}
