//! Routes: finding one for a case, and writing it as text or JSON.

use std::error::Error;
use std::fmt;
use std::ops::ControlFlow;

use serde::{Serialize, Serializer};
use sidestep_core::escape::Reachability;
use sidestep_core::minefield::{self, Centimetres, Point, Verdict};
use sidestep_core::{Answer, Bytes, Cell, Seconds, Word, meteor};

use crate::model::{Escape, InMetres, Meteor, Minefield, Model};

/// Fails if the case is out of bounds or undecided.
pub(crate) type Explored<T> = Result<T, Box<dyn Error>>;

/// A way to win a case, from the origin on.
pub(crate) enum Route {
    /// The point after each stride.
    Walk(Vec<Point>),
    /// The cell in each second.
    Steps(Vec<Cell>),
}

/// A solved case, with its route if it is won.
pub(crate) struct Routed {
    pub(crate) answer: Answer,
    /// What the answer alone needs.
    pub(crate) workspace: Bytes,
    pub(crate) route: Option<Route>,
}

/// Solves a case. Exploring can cost far more than solving, so a lost case is spared it.
pub(crate) fn find(model: &Model, buffer: &mut [Word]) -> Explored<Routed> {
    let (answer, workspace, route) = match model {
        Model::Minefield(case) => {
            let solution = case.load(buffer)?.solve()?;
            let route = match solution.answer {
                Verdict::Lucky => Some(forward(explore_minefield(case, buffer)?.route_back())),
                Verdict::Boom => None,
            };
            (Answer::Minefield(solution.answer), solution.workspace, route.map(Route::Walk))
        }
        Model::Meteor(case) => {
            let solution = case.load(buffer)?.solve()?;
            let route = match solution.answer {
                Some(_) => Some(forward(explore_meteor(case, buffer)?.route_back())),
                None => None,
            };
            (Answer::Meteor(solution.answer), solution.workspace, route.map(Route::Steps))
        }
        Model::Escape(case) => {
            let solution = case.load(buffer)?.solve()?;
            let route = match solution.answer {
                Some(time) => {
                    Some(forward(explore_escape(case, time, buffer)?.route_back(case.goal, time)))
                }
                None => None,
            };
            (Answer::Escape(solution.answer), solution.workspace, route.map(Route::Steps))
        }
    };
    Ok(Routed { answer, workspace, route })
}

pub(crate) fn explore_minefield<'w>(
    case: &Minefield,
    buffer: &'w mut [Word],
) -> Explored<minefield::Exploration<'w>> {
    Ok(case.load(buffer)?.explore(&mut carry_on)?)
}

pub(crate) fn explore_meteor<'w>(
    case: &Meteor,
    buffer: &'w mut [Word],
) -> Explored<meteor::Exploration<'w>> {
    Ok(case.load(buffer)?.explore(&mut carry_on)?)
}

/// Where he can be in each second up to `until`.
pub(crate) fn explore_escape(
    case: &Escape,
    until: Seconds,
    buffer: &mut [Word],
) -> Explored<Box<Reachability>> {
    let mut reachability = bytemuck::zeroed_box();
    let case = Escape { energy: until, ..case.clone() };
    case.load(buffer)?.explore(&mut reachability, &mut carry_on)?;
    Ok(reachability)
}

fn carry_on() -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// Turns round a route that the core has traced from its end.
pub(crate) fn forward<T>(route_back: impl Iterator<Item = T>) -> Vec<T> {
    let mut route: Vec<_> = route_back.collect();
    route.reverse();
    route
}

/// The nearest float. Its shortest decimal form, which JSON gets, is the exact length.
pub(crate) fn metres(length: Centimetres) -> f64 {
    f64::from(length.0) / 100.0
}

/// Displays a point or a cell as `(x, y)`.
pub(crate) struct Place<T>(pub(crate) T);

impl fmt::Display for Place<Point> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", InMetres(self.0.x), InMetres(self.0.y))
    }
}

impl fmt::Display for Place<Cell> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "({}, {})", self.0.x, self.0.y)
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places: Vec<_> = match self {
            Self::Walk(points) => points.iter().map(|&point| Place(point).to_string()).collect(),
            Self::Steps(cells) => cells.iter().map(|&cell| Place(cell).to_string()).collect(),
        };
        f.write_str(&places.join(" -> "))
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Walk(points) => {
                serializer.collect_seq(points.iter().map(|point| [point.x, point.y].map(metres)))
            }
            Self::Steps(cells) => serializer.collect_seq(cells.iter().map(|cell| [cell.x, cell.y])),
        }
    }
}
