//! Offering keys to the ends of some strides, which all lie in one block.

use super::collinear::NearestEnd;
use super::layout::Arrays;
use crate::bitset::Members;
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::IS_SIZE_OPTIMIZED;
use crate::minefield::exact::{Head, Keys, Precision, Strides, stride_fits};
use crate::minefield::index::Index;

/// What it takes to test one end of a stride.
pub(crate) const STEPS_PER_END: usize = 2;

/// What it takes to test an end for the finest keys, if it is not in line with the nearest.
pub(crate) const STEPS_PER_END_ASIDE: usize = 3;

/// What it takes to bring the queue up to date for one block.
pub(crate) const STEPS_PER_ENQUEUE: usize = 4;

/// What it takes to fit a plane.
pub(crate) const STEPS_PER_FIT: usize = 30;

impl Arrays<'_> {
    /// Relaxes the `strides` to some `ends`, with keys of any precision. The finest leave the `nearest`
    /// end to be [offered one](Self::offer_finest) last. Gives the ends that had a fine key already, and
    /// now have a lower.
    #[inline(never)]
    pub(super) fn relax(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        ends: Members,
        nearest: &mut NearestEnd,
        budget: &mut Budget,
    ) -> Members {
        let block = ends.block();
        let (open, mut lowered) = (self.queue.block(block), Members::of_block(block, 0));
        match self.keys.precision {
            Precision::Quick => self.relax_quickly::<false>(index, strides, ends, budget),
            Precision::Fine => lowered = self.relax_finely(index, strides, ends, budget),
            Precision::Finest => self.relax_finest(index, strides, ends, nearest, budget),
        }
        let unsettled = self.settled.absent(block);
        if !IS_SIZE_OPTIMIZED
            && let Some(plane) = self.planes.get_mut(block)
            && unsettled.without(&strides.keyed(self.queue.block(block))).is_empty()
            && plane.is_worth_fitting(&lowered)
        {
            plane.fit(strides, unsettled, index.points(), self.keys.heads());
            budget.spend(STEPS_PER_FIT);
        }
        lowered.among(&open)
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
        let offer = |keys: &mut Keys<'_>, to, square, progress| {
            keys.offer_quickly(strides.head, to, square, progress, open.contains(to))
        };
        let lowered =
            self.offer_each(index, strides, (ends, &open), Precision::Quick, offer, budget);
        if !lowered.is_empty() {
            self.enqueue::<IS_PLAIN>(strides, &lowered, budget);
        }
    }

    /// Gives the ends whose keys it has lowered.
    #[inline(never)]
    fn relax_finely(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        ends: Members,
        budget: &mut Budget,
    ) -> Members {
        let (open, key) =
            (self.queue.block(ends.block()), self.keys.fine(strides.from).with_head(strides.head));
        let offer = |keys: &mut Keys<'_>, to, square, progress| {
            keys.offer_finely(key, to, square, progress, open.contains(to))
        };
        let keyed = strides.keyed(open.clone());
        let lowered =
            self.offer_each(index, strides, (ends, &keyed), Precision::Fine, offer, budget);
        if !lowered.is_empty() {
            self.enqueue::<false>(strides, &lowered, budget);
        }
        lowered
    }

    /// Makes an `offer` to each of the `ends` that heads do not rule out, and gives those that took it.
    #[inline(always)]
    fn offer_each(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        (ends, keyed): (Members, &Members),
        precision: Precision,
        offer: impl Fn(&mut Keys<'_>, usize, u32, Head) -> bool,
        budget: &mut Budget,
    ) -> Members {
        let (mut lowered, mut steps) = (Members::of_block(ends.block(), 0), 1);
        for to in ends {
            steps += STEPS_PER_END;
            let stride = strides.start.to(index.point(to));
            let (square, progress) = (stride.square(), strides.heuristic.along(stride));
            let growth = strides.most_growth(self.keys.head(to), keyed.contains(to));
            if stride_fits(square, progress, growth) {
                steps += precision.steps_per_key();
                if offer(&mut self.keys, to, square as u32, progress) {
                    lowered.insert(to);
                }
            }
        }
        budget.spend(steps);
        lowered
    }

    /// These keys take a long root, so straight lines too rule out what they can.
    #[inline(always)]
    fn relax_finest(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        mut ends: Members,
        nearest: &mut NearestEnd,
        budget: &mut Budget,
    ) {
        let keyed = strides.keyed(self.queue.block(ends.block()));
        budget.spend(1 + ends.len());
        while let Some(to) = nearest.next_aside(strides.start, index.points(), &mut ends) {
            budget.spend(STEPS_PER_END_ASIDE);
            let stride = strides.start.to(index.point(to));
            let growth = strides.most_growth(self.keys.head(to), keyed.contains(to));
            if stride_fits(stride.square(), strides.heuristic.along(stride), growth)
                && let Some(to) = nearest.exchange(to, stride)
            {
                self.offer_finest(index, strides, to, budget);
            }
        }
    }

    #[cold]
    pub(super) fn offer_finest(
        &mut self,
        index: &Index<'_>,
        strides: &Strides,
        to: usize,
        budget: &mut Budget,
    ) {
        let stride = strides.start.to(index.point(to));
        let (square, progress) = (stride.square() as u32, strides.heuristic.along(stride));
        let is_open = self.queue.members().contains(to);
        budget.spend(Precision::Finest.steps_per_key());
        if self.keys.offer(strides.from, to, square, progress, is_open) {
            self.enqueue::<false>(strides, &Members::only(to), budget);
        }
    }

    /// Brings the queue and the parents up to date with the `lowered` keys.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn enqueue<const IS_PLAIN: bool>(
        &mut self,
        strides: &Strides,
        lowered: &Members,
        budget: &mut Budget,
    ) {
        let Self { keys, parents, queue, .. } = self;
        queue.insert_or_decrease_all(lowered, |a, b| keys.is_less::<IS_PLAIN>(a, b));
        budget.spend(STEPS_PER_ENQUEUE);
        if !IS_PLAIN && !parents.is_empty() {
            lowered.clone().for_each(|point| parents.set(point, strides.from as u16));
        }
    }
}
