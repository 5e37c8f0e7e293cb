//! Relaxing the strides from one point, a block of ends at a time.

use core::ops::Range;
use core::task::Poll;

use super::collinear::NearestEnd;
use super::layout::Arrays;
use crate::bitset::{BLOCK, Members};
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::IS_SIZE_OPTIMIZED;
use crate::minefield::crowd::{RunFinder, STEPS_PER_PLANE};
use crate::minefield::exact::{Precision, Strides, stride_fits};
use crate::minefield::index::{Index, ScanPosition};
use crate::minefield::point::{Area, Packed};

/// So few points are tested sooner one by one than as whole blocks.
const SHORT_RANGE: usize = 10;

/// What it takes to test one end of a stride.
pub(crate) const STEPS_PER_END: usize = 2;

/// What it takes to bring the queue up to date for one block.
pub(crate) const STEPS_PER_ENQUEUE: usize = 4;

/// What it takes to test an end in a precise search, if it is not in line with the nearest.
pub(crate) const STEPS_PER_END_ASIDE: usize = 3;

/// What it takes to fit a plane.
pub(crate) const STEPS_PER_FIT: usize = 20;

/// How far the work on one point's strides has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Expansion {
    scan: ScanPosition,
    nearest: NearestEnd,
    /// Once a run has been looked for, its point behind the start, if any.
    behind: Option<Option<Packed>>,
}

impl Expansion {
    /// Relaxes the `strides` that can be of use. A small chip has too few registers to inline it.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    #[cfg_attr(not(target_pointer_width = "64"), inline(never))]
    pub(super) fn resume<const IS_PLAIN: bool>(
        &mut self,
        index: &Index<'_>,
        arrays: &mut Arrays<'_>,
        strides: &Strides,
        budget: &mut Budget,
    ) -> Poll<()> {
        let strips = if IS_PLAIN { index.strips.as_wide() } else { index.strips };
        let may_sieve = !IS_SIZE_OPTIMIZED && strips.is_narrow();
        if may_sieve && !arrays.radii.is_empty() && self.behind.is_none() {
            self.follow_run(index, arrays, strides, budget);
        }
        // Every point before `done` has been relaxed.
        let ScanPosition { strip: first, index: mut done } = core::mem::take(&mut self.scan);
        let area = Area::at(strides.start);
        for strip in strips.near(area, first) {
            let range = index.range_of(strips.ranks_near(area, strip));
            let mut range = range.start.max(done)..range.end;
            let outcome = if may_sieve && range.len() > SHORT_RANGE {
                self.sieve(index, arrays, strides, &mut range, budget)
            } else {
                loop {
                    let Some(ends) = arrays.settled.next_absent(&mut range) else {
                        break Poll::Ready(());
                    };
                    self.relax_block::<IS_PLAIN>(index, arrays, strides, ends, budget);
                    if budget.check().is_pending() {
                        break Poll::Pending;
                    }
                }
            };
            if outcome.is_pending() {
                self.scan = ScanPosition { strip, index: range.start.min(range.end) };
                return Poll::Pending;
            }
            done = done.max(range.end);
        }
        if !IS_PLAIN {
            if let Some(to) = self.nearest.take() {
                offer_precisely(index, arrays, strides, to, budget);
            }
            self.behind = None;
        }
        Poll::Ready(())
    }

    #[cold]
    fn follow_run(
        &mut self,
        index: &Index<'_>,
        arrays: &mut Arrays<'_>,
        strides: &Strides,
        budget: &mut Budget,
    ) {
        let (heads, settled) = (arrays.keys.heads(), &arrays.settled);
        let finder = RunFinder { strides, index, heads, settled };
        if arrays.keys.precision == Precision::Quick {
            self.behind = Some(finder.behind(budget).map(Packed::new));
            return;
        }
        let run = finder.behind_and_ahead(budget);
        self.behind = Some(run.map(|(behind, _)| Packed::new(behind)));
        if let Some((_, ahead)) = run.filter(|&(_, ahead)| !settled.contains(ahead)) {
            self.relax_precisely(index, arrays, strides, Members::only(ahead), budget);
        }
    }

    /// Widens `range` to whole blocks, and relaxes their points, cutting them from its front.
    #[inline(never)]
    fn sieve(
        &mut self,
        index: &Index<'_>,
        arrays: &mut Arrays<'_>,
        strides: &Strides,
        range: &mut Range<usize>,
        budget: &mut Budget,
    ) -> Poll<()> {
        let (mut next, end) = (range.start / BLOCK, range.end.div_ceil(BLOCK));
        let behind = self.behind.flatten().map(Packed::unpack);
        range.end = end * BLOCK;
        while next < end {
            // A last block that is short has no radius, so it goes alone.
            let blocks = next..end.min(next + BLOCK).min(index.len() / BLOCK).max(next + 1);
            for block in arrays.sieve(index).hopeful(strides, behind, blocks.clone()) {
                let ends = arrays.sieve(index).useful_ends(strides, block, budget);
                if !ends.is_empty() {
                    self.relax_block::<false>(index, arrays, strides, ends, budget);
                }
                if budget.check().is_pending() {
                    budget.spend(STEPS_PER_PLANE * (block + 1 - next));
                    range.start = (block + 1) * BLOCK;
                    return Poll::Pending;
                }
            }
            budget.spend(STEPS_PER_PLANE * blocks.len());
            next = blocks.end;
        }
        Poll::Ready(())
    }

    #[inline(always)]
    fn relax_block<const IS_PLAIN: bool>(
        &mut self,
        index: &Index<'_>,
        arrays: &mut Arrays<'_>,
        strides: &Strides,
        ends: Members,
        budget: &mut Budget,
    ) {
        if !IS_PLAIN && arrays.keys.precision != Precision::Quick {
            return self.relax_precisely(index, arrays, strides, ends, budget);
        }
        let lowered = match IS_PLAIN {
            true => relax(index, arrays, strides, ends, budget),
            false => relax_apart(index, arrays, strides, ends, budget),
        };
        if !lowered.is_empty() {
            enqueue::<IS_PLAIN>(index, arrays, strides, &lowered, budget);
        }
    }

    /// A precise key takes a long root, so straight lines and heads rule out what they can.
    #[cold]
    fn relax_precisely(
        &mut self,
        index: &Index<'_>,
        arrays: &mut Arrays<'_>,
        strides: &Strides,
        mut ends: Members,
        budget: &mut Budget,
    ) {
        let keyed = strides.keyed(arrays.queue.block(ends.block()));
        budget.spend(1 + ends.len());
        while let Some(to) = self.nearest.next_aside(strides.start, index.points(), &mut ends) {
            budget.spend(STEPS_PER_END_ASIDE);
            let stride = strides.start.to(index.point(to));
            let growth = strides.most_growth(arrays.keys.head(to), keyed.contains(to));
            if stride_fits(stride.square(), strides.heuristic.along(stride), growth)
                && let Some(to) = self.nearest.exchange(to, stride)
            {
                offer_precisely(index, arrays, strides, to, budget);
            }
        }
    }
}

/// Offers a quick key to each of `ends`, and gives those that take it.
#[inline(always)]
fn relax(
    index: &Index<'_>,
    Arrays { keys, queue, .. }: &mut Arrays<'_>,
    strides: &Strides,
    ends: Members,
    budget: &mut Budget,
) -> Members {
    let (open, mut lowered) = (queue.block(ends.block()), Members::of_block(ends.block(), 0));
    let mut steps = 1;
    for to in ends {
        steps += STEPS_PER_END;
        let stride = strides.start.to(index.point(to));
        let (square, progress) = (stride.square(), strides.heuristic.along(stride));
        let is_open = open.contains(to);
        if stride_fits(square, progress, strides.most_growth(keys.head(to), is_open)) {
            steps += Precision::Quick.steps_per_key();
            if keys.offer_quickly(strides.head, to, square as u32, progress, is_open) {
                lowered.insert(to);
            }
        }
    }
    budget.spend(steps);
    lowered
}

/// One copy of [`relax`] for all but a plain search.
#[inline(never)]
fn relax_apart(
    index: &Index<'_>,
    arrays: &mut Arrays<'_>,
    strides: &Strides,
    ends: Members,
    budget: &mut Budget,
) -> Members {
    relax(index, arrays, strides, ends, budget)
}

#[cold]
fn offer_precisely(
    index: &Index<'_>,
    arrays: &mut Arrays<'_>,
    strides: &Strides,
    to: usize,
    budget: &mut Budget,
) {
    let stride = strides.start.to(index.point(to));
    let (square, progress) = (stride.square() as u32, strides.heuristic.along(stride));
    let is_open = arrays.queue.members().contains(to);
    budget.spend(arrays.keys.precision.steps_per_key());
    if arrays.keys.offer(strides.from, to, square, progress, is_open) {
        enqueue::<false>(index, arrays, strides, &Members::only(to), budget);
    }
}

/// Brings the queue, the parents and the block's plane up to date with the `lowered` keys.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn enqueue<const IS_PLAIN: bool>(
    index: &Index<'_>,
    Arrays { keys, settled, parents, planes, queue, .. }: &mut Arrays<'_>,
    strides: &Strides,
    lowered: &Members,
    budget: &mut Budget,
) {
    let block = lowered.block();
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
