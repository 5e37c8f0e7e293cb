//! One search at one precision, from laying out its memory to what it finds.

use core::task::{Poll, ready};

use super::astar::{NO_LABEL, Search, SearchProgress};
use super::layout::{Arrays, Layout};
use crate::budget::Budget;
use crate::memory::{Arena, Slots};
use crate::minefield::IS_SIZE_OPTIMIZED;
use crate::minefield::crowd::{Density, Plane, is_in_sample};
use crate::minefield::exact::Precision;
use crate::minefield::finding::Finding;
use crate::minefield::index::{Index, Indexing, Strips};
use crate::minefield::point::{Centimetres, Packed};

/// How far a pass goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// To the limit, over a thin sample of a crowd.
    Sample,
    /// To the limit.
    WithinLimit,
    /// To the goal, labelling each point with its parent.
    Unlimited,
    /// Back from the goal, over the keys of a near tie, labelling each point with its detour.
    Backward,
}

/// How far a pass has come.
pub(crate) struct Pass {
    pub(crate) layout: Layout,
    pub(crate) scope: Scope,
    pub(super) heap_len: usize,
    labels_cleared: usize,
    planes_laid: usize,
    sampled: usize,
    indexing: Indexing,
    search: Option<SearchProgress>,
}

impl Pass {
    pub(crate) fn new(precision: Precision, scope: Scope, density: Density) -> Self {
        let has_labels = matches!(scope, Scope::Unlimited | Scope::Backward);
        let has_planes = !IS_SIZE_OPTIMIZED
            && (density, precision) == (Density::Crowded, Precision::Quick)
            && matches!(scope, Scope::WithinLimit | Scope::Unlimited);
        Self {
            layout: Layout { precision, has_labels, has_planes },
            scope,
            heap_len: 0,
            labels_cleared: 0,
            planes_laid: 0,
            sampled: 0,
            indexing: Indexing::default(),
            search: None,
        }
    }

    /// Finds the search in `arena`, which starts after the points.
    pub(crate) fn attach<'w>(
        &self,
        points: &'w [Packed],
        strips: Strips,
        mut arena: Arena<'w>,
    ) -> Option<Search<'w>> {
        let arrays = self.layout.attach(&mut arena, points.len(), self.heap_len)?;
        Some(Search { arrays, index: Index::attach(points, strips, arena)? })
    }

    /// Kept apart so that its locals are not on the stack during the other stages.
    #[inline(never)]
    pub(crate) fn resume(
        &mut self,
        mut search: Search<'_>,
        ends: &[Packed; 2],
        limit: Centimetres,
        budget: &mut Budget,
    ) -> Poll<Finding> {
        let progress = match &mut self.search {
            Some(progress) => progress,
            None => {
                ready!(self.prepare(&mut search, ends, budget));
                if self.sampled == 0 {
                    search.arrays.settled.clear();
                }
                let to_sample = if self.scope == Scope::Sample && !IS_SIZE_OPTIMIZED {
                    search.index.len()
                } else {
                    0
                };
                ready!(budget.pass::<1>(&mut self.sampled, to_sample, |chunk| {
                    let left_out = chunk.filter(|&i| !is_in_sample(search.index.points(), i));
                    left_out.for_each(|point| search.arrays.settled.insert(point));
                }));
                self.search.insert(search.start())
            }
        };
        let (heap_len, is_exploring) = (&mut self.heap_len, self.scope == Scope::Unlimited);
        // A 64-bit machine has room for a second copy of the search, without the tests for what a
        // plain one lacks.
        if cfg!(target_pointer_width = "64") && search.is_plain() {
            let mut search = search.into_plain();
            let finding = search.resume(progress, limit, is_exploring, budget);
            *heap_len = search.arrays.queue.heap_len();
            return finding;
        }
        let finding = search.resume(progress, limit, is_exploring, budget);
        *heap_len = search.arrays.queue.heap_len();
        finding
    }

    /// Fills the labels, the planes and the index.
    #[inline(never)]
    pub(super) fn prepare(
        &mut self,
        search: &mut Search<'_>,
        ends: &[Packed; 2],
        budget: &mut Budget,
    ) -> Poll<()> {
        let Search { index, arrays: Arrays { labels, planes, .. } } = search;
        ready!(budget.pass::<1>(&mut self.labels_cleared, labels.len(), |chunk| {
            labels.part_mut(chunk).fill(NO_LABEL);
        }));
        if !IS_SIZE_OPTIMIZED {
            ready!(budget.pass::<32>(&mut self.planes_laid, planes.len(), |blocks| {
                blocks.for_each(|block| planes.set(block, Plane::over(index.block_area(block))));
            }));
        }
        index.build(&mut self.indexing, ends, budget)
    }
}
