//! Directions, and distances along them.

use super::key::{HEAD_BITS, Head};
use super::root::{self, BOUND_BITS};
use crate::minefield::point::Offset;

/// A vector of just under unit length, with [`HEAD_BITS`] after the point. Distances along it are
/// exact in fixed point, need no root, and are never more than the true distance.
#[derive(Clone, Copy)]
pub(crate) struct Direction {
    x: Head,
    y: Head,
}

impl Direction {
    /// Nothing leads this way.
    pub(crate) const NONE: Self = Self { x: 0, y: 0 };

    #[inline(never)]
    pub(crate) fn of(offset: Offset) -> Self {
        // Too long a length and too small a quotient both keep the vector short.
        let length = *root::bounds(offset.square()).end() + 1;
        let share = |side: i32| side.signum() * fraction(side.unsigned_abs() << BOUND_BITS, length);
        Self { x: share(offset.x), y: share(offset.y) }
    }

    /// How far `offset` leads this way.
    pub(crate) fn progress(self, offset: Offset) -> i64 {
        i64::from(self.x) * i64::from(offset.x) + i64::from(self.y) * i64::from(offset.y)
    }

    /// The same as a head, which wraps past 512 cm.
    pub(crate) fn along(self, offset: Offset) -> Head {
        self.progress(offset) as Head
    }
}

/// `part / whole` for a part under its whole, rounded down. Long division spares a small chip the
/// code for 64-bit division.
fn fraction(part: u32, whole: u32) -> Head {
    if cfg!(target_pointer_width = "64") {
        return (u64::from(part) << HEAD_BITS).checked_div(whole.into()).unwrap_or(0) as Head;
    }
    let (quotient, _) =
        (0..HEAD_BITS).fold((0, part), |(quotient, rest), _| match (2 * rest).checked_sub(whole) {
            Some(rest) => (2 * quotient + 1, rest),
            None => (2 * quotient, 2 * rest),
        });
    quotient
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_stride_gains_more_than_its_length() {
        for (x, y) in [(0, 0), (-1, 0), (300, -400), (100, 1_000_000), (1_000_000, 1_000_000)] {
            let direction = Direction::of(Offset { x, y });
            let all = (-150..=150).flat_map(|x| (-150..=150).map(move |y| Offset { x, y }));
            for stride in all.filter(|offset| offset.is_stride()) {
                assert!(direction.along(stride) <= root::quick(stride.square() as u32) as Head);
            }
        }
    }
}
