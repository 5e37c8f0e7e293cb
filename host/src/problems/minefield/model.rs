//! A Minefield case as plain data, and its lengths.

use std::fmt;

use serde::{Serialize, Serializer};
use sidestep_core::minefield::{self, Centimetres, Exploration, Metres, Point};
use sidestep_core::{Case, Item, OutOfRange, Problem, Word, never_cancel};

use crate::model::Model;
use crate::route::{Explored, Position};

/// In centimetres.
pub(super) const METRE: u32 = 100;
/// The statement's least side. The core also solves smaller fields.
pub(super) const MIN_SIDE: Metres = Metres(1);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Minefield {
    pub(super) width: Metres,
    pub(super) height: Metres,
    pub(super) points: Vec<Point>,
    pub(super) limit: Centimetres,
}

impl Minefield {
    /// (w, h), where the statement's walk ends.
    pub(super) fn far_corner(&self) -> Point {
        Point::from_centimetres(self.width.0 * METRE, self.height.0 * METRE)
    }

    pub(super) fn load<'w>(
        &self,
        buffer: &'w mut [Word],
    ) -> Result<minefield::Case<'w>, OutOfRange> {
        let mut case = minefield::Case::new(buffer, self.width, self.height, self.limit)?;
        self.points.iter().try_for_each(|&point| case.add(point)).map(|()| case)
    }

    pub(super) fn explore<'w>(&self, buffer: &'w mut [Word]) -> Explored<Exploration<'w>> {
        Ok(self.load(buffer)?.explore(&mut never_cancel)?)
    }
}

impl Model for Minefield {
    const PROBLEM: Problem = Problem::Minefield;
    const ITEM: &str = "point";
    const MAX_ITEMS: u32 = minefield::MAX_POINTS;
    const IS_YES_OR_NO: bool = true;
    const END_MARK: Option<&str> = Some("*");

    fn from_parts(case: &Case<'_>, items: Vec<Item>) -> Option<Self> {
        let Case::Minefield(case) = case else { return None };
        let point = |item| if let Item::Point(point) = item { Some(point) } else { None };
        let points = items.into_iter().map(point).collect::<Option<_>>()?;
        let [width, height] = [case.goal().x, case.goal().y].map(|side| Metres(side.0 / METRE));
        Some(Self { width, height, points, limit: case.limit() })
    }

    fn to_case<'w>(&self, buffer: &'w mut [Word]) -> Result<Case<'w>, OutOfRange> {
        self.load(buffer).map(Case::Minefield)
    }

    fn item_count(&self) -> usize {
        self.points.len()
    }
}

impl fmt::Display for Minefield {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { width, height, points, limit } = self;
        writeln!(f, "{} {}\n{}", width.0, height.0, points.len())?;
        points.iter().try_for_each(|p| writeln!(f, "{} {}", InMetres(p.x), InMetres(p.y)))?;
        // The reader saturates, so the greatest limit can stand for one past any integer.
        match limit.0 {
            u32::MAX => writeln!(f, "100000000000000000000.00"),
            _ => writeln!(f, "{}", InMetres(*limit)),
        }
    }
}

impl Position for Point {
    fn coordinates(self) -> [impl fmt::Display + Serialize; 2] {
        [self.x, self.y].map(InMetres)
    }
}

/// Displays centimetres as metres with two decimals.
pub(super) struct InMetres(pub(super) Centimetres);

impl fmt::Display for InMetres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:02}", self.0.0 / METRE, self.0.0 % METRE)
    }
}

impl Serialize for InMetres {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_f64(metres(self.0))
    }
}

/// The nearest float. Its shortest decimal form, which JSON gets, is the exact length.
pub(super) fn metres(length: Centimetres) -> f64 {
    f64::from(length.0) / 100.0
}

/// In metres, to well under a micrometre. It is only for display: floats could not give a verdict.
pub(crate) fn walk_length(walk: &[Point]) -> f64 {
    let strides = walk.array_windows().map(|&[from, to]| (square_distance(from, to) as f64).sqrt());
    // An empty `sum` would be -0.
    strides.fold(0.0, |sum, stride| sum + stride) / 100.0
}

/// The square of the distance, in cm².
pub(super) fn square_distance(from: Point, to: Point) -> u64 {
    u64::from(from.x.0.abs_diff(to.x.0)).pow(2) + u64::from(from.y.0.abs_diff(to.y.0)).pow(2)
}
