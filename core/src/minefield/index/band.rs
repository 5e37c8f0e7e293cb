//! The part of the field that a walk within the limit can visit.

use crate::minefield::Trip;
use crate::minefield::exact::{BOUND_BITS, root};
use crate::minefield::point::{Centimetres, Offset, Point};

/// A walk within the limit stays in the ellipse that has its ends as foci. This is a band along the
/// straight line between them, the *diagonal*, that holds the ellipse.
#[derive(Clone, Copy)]
pub(crate) struct Band {
    diagonal: Offset,
    /// The least [`cross`] of a point in the band, and how much greater one can be.
    least: i64,
    width: u64,
}

impl Band {
    /// `None` if the diagonal itself is too long.
    pub(crate) fn new(Trip { start, goal }: Trip, limit: Centimetres) -> Option<Self> {
        let diagonal = start.to(goal);
        let minor_axis_squared = u64::from(limit.0).pow(2).checked_sub(diagonal.square())?;
        // Past the cap, the band is wider than any field.
        let ceiling =
            |square: u64| u64::from(root::bounds(square.min(1 << 42)).end() >> BOUND_BITS) + 1;
        let half = (ceiling(minor_axis_squared) / 2 + 1) * ceiling(diagonal.square());
        Some(Self { diagonal, least: cross(start, diagonal) - half as i64, width: 2 * half })
    }

    pub(crate) fn covers_field(self, corner: Point) -> bool {
        let (across, up) =
            (Point { x: corner.x, ..Point::ORIGIN }, Point { y: corner.y, ..Point::ORIGIN });
        [across, up, Point::ORIGIN, corner].into_iter().all(|point| self.contains(point))
    }

    pub(crate) fn contains(self, point: Point) -> bool {
        (cross(point, self.diagonal) - self.least) as u64 <= self.width
    }
}

/// How far `point` lies across the `diagonal`'s direction, times the diagonal's length.
fn cross(point: Point, diagonal: Offset) -> i64 {
    let Offset { x, y } = Point::ORIGIN.to(point);
    i64::from(x) * i64::from(diagonal.y) - i64::from(y) * i64::from(diagonal.x)
}
