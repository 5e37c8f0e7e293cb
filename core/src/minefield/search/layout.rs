//! How a search divides the buffer, with the bytes that each part takes for a point.
//!
//! ```text
//!   | points | heads | tails | settled | parents | planes | radii | small planes | queue | directory |
//!       5        4    0 to 12    1/8      0 or 2   0 or 5/4   1/32     0 or 1/4      1/4    the rest
//! ```
//!
//! The points stay for the whole solve, and sorting and pruning borrow all that follows them. Quick
//! keys have no tails, so planes fit in the room that fine keys need later. The heads lie in one
//! place at every precision, so a search can read the ceilings that the last one left there.

use super::queue::BlockQueue;
use crate::bitset::{BLOCK, BitSet};
use crate::memory::{Arena, Bytes};
use crate::minefield::crowd::{Plane, Radius, Sieve, SmallPlane};
use crate::minefield::exact::{Keys, Precision};
use crate::minefield::index::Index;
use crate::minefield::point::Packed;

/// So few points make too few pairs to pay for looking for runs.
const FEW_POINTS: usize = 2000;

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
    pub(super) has_radii: bool,
}

/// All that lies between the points and the directory.
pub(crate) struct Arrays<'w> {
    pub(super) is_sieved: bool,
    pub(super) keys: Keys<'w>,
    /// Points whose key is final, or that the search is to leave out.
    pub(super) settled: BitSet<'w>,
    /// One for each point, in an exploration.
    pub(crate) parents: &'w mut [u16],
    /// One for each block, in a quick search of a crowd.
    pub(super) planes: &'w mut [Plane],
    /// One for each whole block, where a crowd's search looks for runs. They take the directory's room.
    pub(super) radii: &'w mut [Radius],
    /// As many as the radii, in a search under ceilings. They take the directory's room too.
    pub(super) small_planes: &'w mut [SmallPlane],
    pub(super) queue: BlockQueue<'w>,
}

impl Arrays<'_> {
    pub(super) fn sieve<'s>(&'s self, index: &Index<'s>) -> Sieve<'s> {
        let Self { keys, settled, planes, radii, small_planes, queue, .. } = self;
        let (points, heads, open) = (index.points(), keys.heads(), queue.members());
        Sieve { points, heads, settled, open, planes, radii, small_planes }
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
        let radii = if self.has_radii && points > FEW_POINTS { points / BLOCK } else { 0 };
        Some(Arrays {
            is_sieved: self.is_sieved,
            keys: Keys::attach(arena, points, self.precision)?,
            settled: BitSet::attach(arena, points)?,
            parents: arena.take(if self.has_parents { points } else { 0 })?,
            planes: arena.take(if self.has_planes { points.div_ceil(BLOCK) } else { 0 })?,
            radii: arena.take(radii)?,
            small_planes: arena.take(if self.has_planes { 0 } else { radii })?,
            queue: BlockQueue::attach(arena, points, heap_len)?,
        })
    }
}
