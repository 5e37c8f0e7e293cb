//! Minefield: the shortest walk, or the points that one can get to.

use std::collections::BTreeSet;

use sidestep_core::Word;
use sidestep_core::minefield::{Centimetres, Metres, Point, STRIDE, Verdict};

use crate::model::{InMetres, Minefield};
use crate::route::{Explored, Place, explore_minefield, forward};

pub(crate) struct Crossing {
    pub(crate) width: Metres,
    pub(crate) height: Metres,
    pub(crate) goal: Point,
    limit: Centimetres,
    /// The safe points, corners included.
    pub(crate) points: BTreeSet<Point>,
    pub(crate) verdict: Verdict,
    pub(crate) ending: Ending,
}

pub(crate) enum Ending {
    /// The shortest walk to the goal, which may be too long.
    Walk(Vec<Point>),
    /// No walk of any length gets there.
    CutOff { reached: BTreeSet<Point>, nearest: Point },
}

impl Crossing {
    pub(super) fn new(case: &Minefield, buffer: &mut [Word]) -> Explored<Self> {
        let &Minefield { width, height, limit, .. } = case;
        let goal = Point::from_centimetres(width.0 * 100, height.0 * 100);
        let exploration = explore_minefield(case, buffer)?;
        let walk = forward(exploration.route_back());
        let ending = if walk.is_empty() {
            let nearest = exploration.reached().min_by_key(|&point| square_distance(point, goal));
            let reached = exploration.reached().collect();
            Ending::CutOff { reached, nearest: nearest.unwrap_or(Point::ORIGIN) }
        } else {
            Ending::Walk(walk)
        };
        let points = case.points.iter().copied().chain([Point::ORIGIN, goal]).collect();
        Ok(Self { width, height, goal, limit, points, verdict: exploration.answer(), ending })
    }

    pub(super) fn story(&self) -> String {
        match &self.ending {
            Ending::Walk(walk) => self.compare(walk),
            Ending::CutOff { nearest, .. } => {
                format!("No walk reaches the goal. The nearest one can get is {}.", Place(*nearest))
            }
        }
    }

    /// The length is only for display: floats could not give the verdict.
    fn compare(&self, walk: &[Point]) -> String {
        let stride = |ends: &[Point]| (square_distance(ends[0], ends[1]) as f64).sqrt();
        let centimetres = walk.windows(2).map(stride).fold(0.0, |sum, stride| sum + stride);
        let excess = (centimetres - f64::from(self.limit.0)) / 100.0;
        let limit = InMetres(self.limit);
        let comparison = match self.verdict {
            // The reader caps a longer limit, so its value is not known.
            Verdict::Lucky if self.limit.0 == u32::MAX => "far within d".to_owned(),
            Verdict::Lucky => format!("within d = {limit} m"),
            Verdict::Boom if excess < 0.001 => format!("over d = {limit} m by less than 1 mm"),
            Verdict::Boom => format!("over d = {limit} m by {excess:.3} m"),
        };
        format!("The shortest walk is {:.3} m, {comparison}.", centimetres / 100.0)
    }
}

pub(crate) fn is_stride(from: Point, to: Point) -> bool {
    square_distance(from, to) <= u64::from(STRIDE.0).pow(2)
}

fn square_distance(from: Point, to: Point) -> u64 {
    u64::from(from.x.0.abs_diff(to.x.0)).pow(2) + u64::from(from.y.0.abs_diff(to.y.0)).pow(2)
}
