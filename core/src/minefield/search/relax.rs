//! Offering keys to the ends of some strides, which all lie in one block.

use super::collinear::NearestEnd;
use super::layout::Arrays;
use crate::bitset::Members;
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::IS_SIZE_OPTIMIZED;
use crate::minefield::crowd::SmallPlane;
use crate::minefield::exact::{Precision, Strides, stride_fits};
use crate::minefield::index::Index;

/// What it takes to test one end of a stride.
pub(crate) const STEPS_PER_END: usize = 2;

/// What it takes to test an end in a precise search, if it is not in line with the nearest.
pub(crate) const STEPS_PER_END_ASIDE: usize = 3;

/// What it takes to bring the queue up to date for one block.
pub(crate) const STEPS_PER_ENQUEUE: usize = 4;

/// What it takes to fit a plane.
pub(crate) const STEPS_PER_FIT: usize = 20;

impl Arrays<'_> {
    /// Relaxes the `strides` to some `ends`, with keys of any precision. Precise keys leave the
    /// `nearest` end to be [offered one](Self::offer_precisely) last.
    #[inline(never)]
    pub(super) fn relax(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        mut ends: Members,
        nearest: &mut NearestEnd,
        budget: &mut Budget,
    ) {
        if self.keys.precision == Precision::Quick {
            return self.relax_quickly::<false>(index, strides, ends, budget);
        }
        if !IS_SIZE_OPTIMIZED
            && self.small_planes.get(ends.block()).is_some_and(|plane| plane.is_untried())
        {
            self.fit_small_plane(index, strides, ends.clone(), budget);
        }
        // A precise key takes a long root, so straight lines and heads rule out what they can.
        let keyed = strides.keyed(self.queue.block(ends.block()));
        budget.spend(1 + ends.len());
        while let Some(to) = nearest.next_aside(strides.start, index.points(), &mut ends) {
            budget.spend(STEPS_PER_END_ASIDE);
            let stride = strides.start.to(index.point(to));
            let growth = strides.most_growth(self.keys.head(to), keyed.contains(to));
            if stride_fits(stride.square(), strides.heuristic.along(stride), growth)
                && let Some(to) = nearest.exchange(to, stride)
            {
                self.offer_precisely(index, strides, to, budget);
            }
        }
    }

    #[inline(always)]
    pub(super) fn relax_quickly<const IS_PLAIN: bool>(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        ends: Members,
        budget: &mut Budget,
    ) {
        let open = self.queue.block(ends.block());
        let (mut lowered, mut steps) = (Members::of_block(ends.block(), 0), 1);
        for to in ends {
            steps += STEPS_PER_END;
            let stride = strides.start.to(index.point(to));
            let (square, progress) = (stride.square(), strides.heuristic.along(stride));
            let is_open = open.contains(to);
            if stride_fits(square, progress, strides.most_growth(self.keys.head(to), is_open)) {
                steps += Precision::Quick.steps_per_key();
                if self.keys.offer_quickly(strides.head, to, square as u32, progress, is_open) {
                    lowered.insert(to);
                }
            }
        }
        budget.spend(steps);
        if !lowered.is_empty() {
            self.enqueue::<IS_PLAIN>(index, strides, &lowered, budget);
        }
    }

    /// Slopes a block's plane along the stride to the first of `ends`, if that is in reach.
    #[cold]
    fn fit_small_plane(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        mut ends: Members,
        budget: &mut Budget,
    ) {
        let block = ends.block();
        let stride = ends.next().map(|to| strides.start.to(index.point(to)));
        if let Some(stride) = stride.filter(|stride| stride.is_stride())
            && let Some(points) = index.points().as_chunks().0.get(block)
        {
            let (circle, unsettled) = ((points, self.radii.at(block)), self.settled.absent(block));
            let plane = SmallPlane::fit(circle, self.keys.heads(), unsettled, strides, stride);
            self.small_planes.set(block, plane);
            budget.spend(STEPS_PER_FIT);
        }
    }

    #[cold]
    pub(super) fn offer_precisely(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        to: usize,
        budget: &mut Budget,
    ) {
        let stride = strides.start.to(index.point(to));
        let (square, progress) = (stride.square() as u32, strides.heuristic.along(stride));
        let is_open = self.queue.members().contains(to);
        budget.spend(self.keys.precision.steps_per_key());
        if self.keys.offer(strides.from, to, square, progress, is_open) {
            self.enqueue::<false>(index, strides, &Members::only(to), budget);
        }
    }

    /// Brings the queue, the parents and the block's plane up to date with the `lowered` keys.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn enqueue<const IS_PLAIN: bool>(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        lowered: &Members,
        budget: &mut Budget,
    ) {
        let (Self { keys, settled, parents, planes, queue, .. }, block) = (self, lowered.block());
        queue.insert_or_decrease_all(lowered, |a, b| keys.is_less::<IS_PLAIN>(a, b));
        budget.spend(STEPS_PER_ENQUEUE);
        if IS_PLAIN {
            return;
        }
        if !parents.is_empty() {
            lowered.clone().for_each(|point| parents.set(point, strides.from as u16));
        }
        if !IS_SIZE_OPTIMIZED
            && let Some(plane) = planes.get_mut(block)
            && plane.is_worth_fitting(lowered)
            && settled.absent(block).without(&queue.block(block)).is_empty()
        {
            plane.fit(strides, queue.block(block), index.points(), keys.heads());
            budget.spend(STEPS_PER_FIT);
        }
    }
}
