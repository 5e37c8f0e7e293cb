//! Minefield: `w h`, `n`, `n` lines of `x y`, and `d`.

use core::task::{Poll, ready};

use super::Next;
use crate::budget::Budget;
use crate::minefield::{Centimetres, HEIGHT, Metres, POINT_COUNT, Point, Summary, WALK_LIMIT};
use crate::text::digits::PlainLine;
use crate::text::scanner::{Scanner, Text};
use crate::{Field, Item, Word};

const SHORTEST_LINE: usize = "0.00 0.00".len();

pub(in crate::text) struct Draft {
    pub(super) summary: Summary,
    points_left: u32,
    /// The `w` that waits for its `h`, or the `x` that waits for its `y`.
    first_of_pair: u32,
}

impl Draft {
    pub(super) fn new() -> Self {
        Self { summary: Summary::new(Metres(0), Metres(0)), points_left: 0, first_of_pair: 0 }
    }

    #[inline]
    pub(super) fn take(
        &mut self,
        field: Field,
        value: u32,
        buffer: &mut [Word],
        observe: &mut impl FnMut(Item),
    ) -> Next {
        match field {
            Field::Width => {
                self.first_of_pair = value;
                Next::Value(HEIGHT)
            }
            Field::Height => {
                self.summary = Summary::new(Metres(self.first_of_pair), Metres(value));
                Next::Value(POINT_COUNT)
            }
            Field::PointCount => {
                self.points_left = value;
                Next::Lines
            }
            Field::PointX => {
                self.first_of_pair = value;
                Next::Value(Field::PointY.up_to(self.summary.corner().y.0))
            }
            Field::PointY => {
                let point = Point::from_centimetres(self.first_of_pair, value);
                self.summary.add_valid(buffer, point);
                observe(Item::Point(point));
                self.points_left -= 1;
                Next::Lines
            }
            _ => {
                self.summary.limit = Centimetres(value);
                Next::Nothing
            }
        }
    }

    pub(super) fn take_lines(
        &mut self,
        scanner: &mut Scanner,
        text: &mut Text<'_>,
        buffer: &mut [Word],
        budget: &mut Budget,
        observe: &mut impl FnMut(Item),
    ) -> Poll<Next> {
        let corner = self.summary.corner();
        ready!(scanner.plain_lines(text, &mut self.points_left, SHORTEST_LINE, budget, |line| {
            let point = plain_point(line).filter(|at| at.x <= corner.x && at.y <= corner.y)?;
            self.summary.add_valid(buffer, point);
            observe(Item::Point(point));
            Some(())
        }));
        let next = if self.points_left > 0 { Field::PointX.up_to(corner.x.0) } else { WALK_LIMIT };
        Poll::Ready(Next::Value(next))
    }
}

#[inline(always)]
fn plain_point(line: &mut PlainLine<'_>) -> Option<Point> {
    let x = line.hundredths()?;
    line.space()?;
    let y = line.hundredths()?;
    line.finish()?;
    Some(Point::from_centimetres(x, y))
}
