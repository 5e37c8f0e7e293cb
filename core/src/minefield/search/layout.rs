//! How a search divides the buffer, with the bytes that each part takes for a point.
//!
//! ```text
//!   | points | heads | tails | settled | parents | planes | queue | directory |
//!       5        4    0 to 12    1/8      0 or 2  0 or 3/8   1/4    the rest
//! ```
//!
//! The points stay for the whole solve, and sorting and pruning borrow all that follows them. The heads
//! lie in one place at every precision, so a search can read the ceilings that the last one left there.

use super::queue::BlockQueue;
use crate::bitset::{BLOCK, BitSet};
use crate::memory::{Arena, Bytes};
use crate::minefield::crowd::{Plane, Sieve};
use crate::minefield::exact::{Keys, Precision};
use crate::minefield::index::Index;
use crate::minefield::point::Packed;

/// Where the heads start, with room for so many `points` before them.
pub(crate) const fn heads_start(points: usize) -> Bytes {
    Bytes::of::<Packed>(points)
}

/// The memory to search so many `points`, with no parents or planes.
pub(crate) const fn size(points: usize, precision: Precision) -> Bytes {
    let visits = BitSet::size(points).plus(BlockQueue::size(points));
    heads_start(points).plus(Keys::size(points, precision)).plus(visits).plus(Index::size(points))
}

/// Which of the arrays a search has.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    pub(crate) precision: Precision,
    pub(super) is_sieved: bool,
    pub(super) has_parents: bool,
    pub(super) has_planes: bool,
}

/// All that lies between the points and the directory.
pub(crate) struct Arrays<'w> {
    pub(super) is_sieved: bool,
    pub(super) keys: Keys<'w>,
    /// Points whose key is final, or that the search is to leave out.
    pub(super) settled: BitSet<'w>,
    /// One for each point, in an exploration.
    pub(crate) parents: &'w mut [u16],
    /// One for each whole block of a sieved crowd. They take most of the directory's room.
    pub(super) planes: &'w mut [Plane],
    pub(super) queue: BlockQueue<'w>,
}

impl Arrays<'_> {
    /// Under 2,000 points make too few pairs to pay for it.
    pub(super) fn looks_for_runs(&self) -> bool {
        self.planes.len() > 2000 / BLOCK
    }

    pub(super) fn sieve<'s>(&'s self, index: &Index<'s>) -> Sieve<'s> {
        let Self { keys, settled, planes, queue, .. } = self;
        let (points, heads, open) = (index.points(), keys.heads(), queue.members());
        Sieve { points, heads, settled, open, planes }
    }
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
            is_sieved: self.is_sieved,
            keys: Keys::attach(arena, points, self.precision)?,
            settled: BitSet::attach(arena, points)?,
            parents: arena.take(if self.has_parents { points } else { 0 })?,
            planes: arena.take(if self.has_planes { points / BLOCK } else { 0 })?,
            queue: BlockQueue::attach(arena, points, heap_len)?,
        })
    }
}
