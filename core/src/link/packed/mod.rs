//! The packed form of cases, which `docs/link.md` specifies.
//!
//! A case is a list of numbers in [one code](number). The order of points and strikes means
//! nothing, so they are sorted, and sent as differences. Each becomes an [`Entry`], and those of
//! one group make a *run*.

mod number;
mod pack;
mod unpack;

pub use pack::{PACKING_WORDS, pack_next_case};
pub(crate) use unpack::{PackingFault, Unpacker};

use crate::escape::Direction;
use crate::meteor::Strike;
use crate::minefield::Point;
use crate::{Cell, Seconds};

// The order of the code for each number whose order the case does not choose.
const HEADER_ORDER: u32 = 6;
const GROUP_ORDER: u32 = 0;
const RUN_LENGTH_ORDER: u32 = 4;
/// For `c`, `t`, `v`, `x` and `y`.
const CASTLE_ORDERS: [u32; 5] = [1, 2, 2, 5, 5];

/// The greatest order that a case can choose for its values.
const MAX_ORDER: u32 = 30;

/// A coordinate has 20 bits, so a value with this many more still fits an `i32`.
const MAX_BAND_BITS: u32 = 11;

const TIME_BITS: u32 = 10;

/// In the order of their codes.
const DIRECTIONS: [Direction; 4] =
    [Direction::North, Direction::South, Direction::East, Direction::West];

/// A point or a strike, in the form that is sorted.
#[derive(Clone, Copy, Default)]
struct Entry {
    group: u32,
    value: u32,
}

impl Entry {
    /// A group is a band of the field, `2^band_bits` wide, and it is sorted along its length. Wide
    /// bands suit scattered points, since each run has a cost, and narrow ones suit a trail.
    fn of_point(Point { x, y }: Point, band_bits: u32) -> Self {
        Self { group: x.0 >> band_bits, value: y.0 << band_bits | low_bits(x.0, band_bits) }
    }

    /// An `x` that overflows is off every field.
    fn to_point(self, band_bits: u32) -> Point {
        let x = self.group.saturating_mul(1 << band_bits) | low_bits(self.value, band_bits);
        Point::from_centimetres(x, self.value >> band_bits)
    }

    fn of_strike(Strike { cell, time }: Strike) -> Self {
        Self { group: cell.x, value: cell.y << TIME_BITS | time.0 }
    }

    fn to_strike(self) -> Strike {
        let cell = Cell::new(self.group, self.value >> TIME_BITS);
        Strike { cell, time: Seconds(low_bits(self.value, TIME_BITS)) }
    }
}

fn low_bits(value: u32, count: u32) -> u32 {
    value & ((1 << count) - 1)
}
