//! Minefield: `w h`, `n`, `n` lines of `x y`, and `d`.

use core::task::{Poll, ready};

use super::Next;
use crate::budget::Budget;
use crate::minefield::{Centimetres, HEIGHT, Metres, POINT_COUNT, Point, Summary, WALK_LIMIT};
use crate::text::digits::HAS_WIDE_WORDS;
use crate::text::scanner::{Scanner, Text};
use crate::{Field, Item, Word};

/// The most that are read between two looks at the budget.
const POINTS_PER_PIECE: usize = 64;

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

    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline)]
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
        while self.points_left > 0 {
            ready!(budget.check());
            let mut count = 0;
            if HAS_WIDE_WORDS {
                count = self.take_piece::<true>(scanner, text, buffer, budget, observe);
            }
            if count < POINTS_PER_PIECE && self.points_left > 0 {
                count = self.take_piece::<false>(scanner, text, buffer, budget, observe);
            }
            if count < POINTS_PER_PIECE {
                break;
            }
        }
        let corner = self.summary.corner();
        let next = if self.points_left > 0 { Field::PointX.up_to(corner.x.0) } else { WALK_LIMIT };
        Poll::Ready(Next::Value(next))
    }

    /// Takes the points of one piece, in the judge's exact spelling or in any usual one, and counts
    /// them. It is kept apart, so that its loop has the registers to itself.
    #[inline(never)]
    fn take_piece<const IS_EXACT: bool>(
        &mut self,
        scanner: &mut Scanner,
        text: &mut Text<'_>,
        buffer: &mut [Word],
        budget: &mut Budget,
        observe: &mut impl FnMut(Item),
    ) -> usize {
        let (corner, most) =
            (self.summary.corner(), POINTS_PER_PIECE.min(self.points_left as usize));
        let count = scanner.quick_items(text, budget, |mut cursor| {
            let mut count = 0;
            while count < most
                && let Some(([x, y], after)) =
                    if IS_EXACT { cursor.exact_hundredths() } else { cursor.two_hundredths() }
                && x <= corner.x.0
                && y <= corner.y.0
            {
                let point = Point::from_centimetres(x, y);
                self.summary.add_valid(buffer, point);
                observe(Item::Point(point));
                (count, cursor) = (count + 1, after);
            }
            (count, cursor)
        });
        self.points_left -= count as u32;
        count
    }
}
