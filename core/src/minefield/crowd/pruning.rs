//! Noticing a crowd, and thinning it before it is searched.

use core::task::{Poll, ready};

use super::flood::{Flood, FloodProgress};
use super::separators::{Bounds, BoundsProgress, USELESS};
use crate::budget::Budget;
use crate::log::log;
use crate::memory::{Arena, NoRoom, Slots};
use crate::minefield::finding::Finding;
use crate::minefield::index::{Filter, Index, Indexing, Strips, place_in_tile};
use crate::minefield::point::{Centimetres, Packed, Point};
use crate::minefield::{STRIDE, Verdict};

/// So many points in one stride's length of a wide strip are a crowd.
const CROWD: usize = 48;

/// So few points make so few pairs that a heuristic saves more than a sieve, which cannot have one.
pub(crate) const MOST_UNSIEVED: usize = 1000;

/// Whether a case has a crowd: a place where a point has too many neighbours to test one by one.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Density {
    /// None is known.
    Sparse,
    /// It has one, but its searches test each pair: few points are left, or all are to be explored.
    Crowded,
    /// It has one, and its searches use a [`Sieve`](super::Sieve).
    Sieved,
}

/// Whether so many points would be a crowd even if they were spread evenly.
pub(crate) fn is_overfull(points: usize, strips: Strips) -> bool {
    let on_average = (points / CROWD) as u32 * strips.rows_in(STRIDE);
    on_average > strips.last_rank() + strips.rows_in(STRIDE)
}

/// Whether points that `strips` has sorted hold a crowd.
pub(crate) fn is_crowded(points: &[Packed], strips: Strips) -> bool {
    let rank = |index| strips.rank(points.at(index).unpack());
    let mut ends = (CROWD..points.len()).step_by(CROWD / 2);
    ends.any(|end| rank(end) - rank(end - CROWD) <= strips.rows_in(STRIDE))
}

/// Whether a point is in a crowd's sample: the first of each cell of 32 by 16 cm, or 16 by 32. Such a
/// cell is one stretch of its tile's curve, so its points lie together.
pub(crate) fn is_in_sample(points: &[Packed], index: usize) -> bool {
    let cell = |point: Point| (point.x.0 / 32, point.y.0 / 32, place_in_tile(point) / (32 * 16));
    let before = points.get(index.wrapping_sub(1));
    before.is_none_or(|before| cell(before.unpack()) != cell(points.at(index).unpack()))
}

/// How far pruning has come.
#[derive(Default)]
pub(crate) struct Pruning {
    indexing: Indexing,
    flood: FloodProgress,
    bounds: BoundsProgress,
    /// It moves the points, after which the index is of no use.
    filter: Option<Filter>,
}

impl Pruning {
    /// Drops points that are on no walk within `limit`, or finds the verdict on the way. If it
    /// `needs_walk`, it does not stop at knowing that one exists.
    ///
    /// Like each stage, it is kept apart so that its locals are not on the stack during the others.
    #[inline(never)]
    pub(crate) fn resume(
        &mut self,
        points: &mut [Packed],
        (strips, ends, limit): (Strips, &[Packed; 2], Centimetres),
        needs_walk: bool,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<Finding, NoRoom>> {
        let decided = |verdict| Poll::Ready(Ok(Finding::Decided(verdict)));
        let lengths = arena.take(points.len()).ok_or(NoRoom)?;
        if self.filter.is_none() {
            let flood = Flood::attach(&mut arena, points.len()).ok_or(NoRoom)?;
            let mut index = Index::attach(points, strips, arena).ok_or(NoRoom)?;
            ready!(index.build(&mut self.indexing, ends, budget));
            let layers = ready!(flood.resume(&mut self.flood, &index, budget));

            let Some(strides) = self.flood.start_layer else { return decided(Verdict::Boom) };
            if strides as u32 * STRIDE.0 <= limit.0 && !needs_walk {
                return decided(Verdict::Lucky);
            }
            // The shortest walk is within these full strides, and they keep the bounds in range.
            let limit = limit.min(Centimetres(strides as u32 * STRIDE.0));
            let bounds = Bounds { index: &index, layers, lengths, limit };
            ready!(bounds.rule_out(&mut self.bounds, self.flood.layers_done - strides, budget));
            let (start, goal) = index.ends();
            if lengths.at(start) == USELESS || lengths.at(goal) == USELESS {
                return decided(Verdict::Boom);
            }
        }
        let is_useful = |point, _| lengths.at(point) != USELESS;
        let filter = self.filter.get_or_insert_default();
        let left = ready!(filter.resume(points, budget, is_useful));
        log!(debug, "minefield: a crowd pruned to {=usize} points", left);
        Poll::Ready(Ok(Finding::Kept(left)))
    }
}
