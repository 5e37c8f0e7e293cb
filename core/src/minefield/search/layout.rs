//! How a search divides the buffer.
//!
//! ```text
//!   | points | heads | tails | settled | labels | planes | queue | directory |
//!       5        4    0 to 12    1/8     0 or 2   0 or 5/4  1/4    2/5 or more   bytes a point
//! ```
//!
//! The points stay for the whole solve, and sorting and pruning borrow all that follows them. Quick
//! keys have no tails, so labels or planes fit in the room that fine keys need later. The heads and
//! `settled` lie in one place with either, so a near tie can read what the quick search left there.

use super::queue::BlockQueue;
use crate::bitset::{BLOCK, BitSet};
use crate::memory::{Arena, Bytes};
use crate::minefield::crowd::Plane;
use crate::minefield::exact::{Keys, Precision};
use crate::minefield::index::Index;
use crate::minefield::point::Packed;

/// Where the heads start, with room for so many `points` before them.
pub(crate) const fn heads_start(points: usize) -> Bytes {
    Bytes::of::<Packed>(points)
}

/// The memory to search so many `points`, with no labels or planes.
pub(crate) const fn size(points: usize, precision: Precision) -> Bytes {
    let visits = BitSet::size(points).plus(BlockQueue::size(points));
    heads_start(points).plus(Keys::size(points, precision)).plus(visits).plus(Index::size(points))
}

/// Which of the arrays a search has.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) precision: Precision,
    pub(super) has_labels: bool,
    pub(super) has_planes: bool,
}

/// All that lies between the points and the directory.
pub(crate) struct Arrays<'w> {
    pub(super) keys: Keys<'w>,
    /// Points whose key is final, or that the search is to leave out.
    pub(super) settled: BitSet<'w>,
    /// For each point, its parent in an exploration, or its detour in a near tie.
    pub(crate) labels: &'w mut [u16],
    /// One for each block, in a quick search of a crowd.
    pub(super) planes: &'w mut [Plane],
    pub(super) queue: BlockQueue<'w>,
}

impl Layout {
    /// Takes the arrays from `arena`, which starts after the points.
    pub(super) fn attach<'w>(
        self,
        arena: &mut Arena<'w>,
        points: usize,
        heap_len: usize,
    ) -> Option<Arrays<'w>> {
        Some(Arrays {
            keys: Keys::attach(arena, points, self.precision)?,
            settled: BitSet::attach(arena, points)?,
            labels: arena.take(if self.has_labels { points } else { 0 })?,
            planes: arena.take(if self.has_planes { points.div_ceil(BLOCK) } else { 0 })?,
            queue: BlockQueue::attach(arena, points, heap_len)?,
        })
    }
}
