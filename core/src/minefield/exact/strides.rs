//! Telling a useless stride without taking a root.
//!
//! [`stride_fits`] saves work by looking at keys' 32-bit heads alone. A head is its key rounded
//! down, so the test leans the safe way: it may let a useless stride through, but never stops a
//! useful one.

use core::hint::select_unpredictable;

use super::direction::Direction;
use super::key::{HEAD_BITS, Head};
use crate::bitset::Members;
use crate::minefield::STRIDE;
use crate::minefield::point::Point;

const LONGEST_STRIDE: Head = (STRIDE.0 as Head) << HEAD_BITS;

/// More than a stride adds to a key: its length, and as much again for leading away from the goal.
pub(crate) const MAX_GROWTH: Head = 2 * LONGEST_STRIDE + 1;

/// The strides from a settled point.
#[derive(Clone, Copy)]
pub(crate) struct Strides {
    pub(crate) from: usize,
    pub(crate) start: Point,
    pub(crate) head: Head,
    pub(crate) heuristic: Direction,
    /// A stride can lower a key only if it grows by at most that key's head less this.
    pub(crate) head_to_beat: Head,
    /// The most that a point's first key may be over `head`.
    pub(crate) headroom: Head,
    /// Whether a point that has no key yet has a ceiling for it as its head.
    pub(crate) has_ceilings: bool,
}

impl Strides {
    /// The points of a block whose head is one to beat, given those that are `open`.
    pub(crate) fn keyed(&self, open: Members) -> Members {
        if self.has_ceilings { Members::of_block(open.block(), u32::MAX) } else { open }
    }

    /// The most that a useful stride can grow, to a point with this `head`. Both sides are worked
    /// out, since a branch here would often be mispredicted.
    pub(crate) fn most_growth(&self, head: Head, is_keyed: bool) -> Head {
        select_unpredictable(is_keyed, head.wrapping_sub(self.head_to_beat), self.headroom)
    }
}

/// More than the difference of two keys, from their heads. The leader's tail adds under 1 to its
/// head, and the other's tail only lessens the difference.
pub(crate) fn lead_over(leader: Head, other: Head) -> Head {
    leader.wrapping_sub(other).wrapping_add(1)
}

/// Whether a stride with this `square` is legal, and its length less its `progress` is at most
/// `growth`. Most strides improve nothing, and comparing squares shows it without a root.
pub(crate) fn stride_fits(square: u64, progress: Head, growth: Head) -> bool {
    // For a point out of reach the sum may wrap, but no result passes the clamp.
    let longest = growth.wrapping_add(progress).clamp(0, LONGEST_STRIDE) as u64;
    // The square is a whole number, so dropping the other side's fraction changes nothing.
    square <= (longest * longest) >> (2 * HEAD_BITS)
}
