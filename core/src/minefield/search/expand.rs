//! Relaxing the strides from one point, a block of ends at a time.

use core::hint::select_unpredictable;

use super::layout::Arrays;
use crate::bitset::{BLOCK, Members};
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::IS_SIZE_OPTIMIZED;
use crate::minefield::crowd::Sieve;
use crate::minefield::exact::{Precision, Strides, lead_over, stride_fits};
use crate::minefield::index::{Index, ScanPosition};
use crate::minefield::point::Area;

/// So few points are tested sooner one by one than as whole blocks.
const SHORT_RANGE: usize = 10;

/// What it takes to offer a key: a root, and a decrease-key.
pub(super) const STEPS_PER_OFFER: usize = 4;

/// What it takes to fit a plane.
const STEPS_PER_FIT: usize = 40;

/// Relaxes the `strides` that can be of use. If the budget runs out, it gives the position to go on
/// from.
#[cfg_attr(target_pointer_width = "64", inline(always))]
pub(super) fn expand(
    index: &Index<'_>,
    arrays: &mut Arrays<'_>,
    strides: &Strides,
    mut scan: ScanPosition,
    budget: &mut Budget,
) -> Option<ScanPosition> {
    for strip in index.strips_near(Area::at(strides.start), scan) {
        let mut range = scan.cut(index.range_near(Area::at(strides.start), strip));
        let is_sieved =
            !IS_SIZE_OPTIMIZED && !arrays.planes.is_empty() && range.len() > SHORT_RANGE;
        let steps_per_block = if is_sieved { 0 } else { range.len().min(BLOCK) };
        while let Some(mut ends) = if is_sieved {
            let Arrays { keys, settled, planes, queue, .. } = arrays;
            let (points, heads, open) = (index.points(), keys.heads(), queue.members());
            Sieve { points, heads, settled, open, planes }.next_ends(strides, &mut range, budget)
        } else {
            arrays.settled.next_absent(&mut range)
        } {
            let lowered = relax(index, arrays, strides, &mut ends, budget);
            if !lowered.is_empty() {
                enqueue(index, arrays, strides, &lowered, budget);
            }
            budget.spend(steps_per_block);
            if budget.check().is_pending() {
                return Some(ScanPosition { strip, index: ends.next().unwrap_or(range.start) });
            }
        }
    }
    None
}

/// Offers a key to each of `ends`, and gives those that take it. Precise keys are slow, so if the
/// budget runs out it leaves the rest in `ends`.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn relax(
    index: &Index<'_>,
    Arrays { keys, queue, .. }: &mut Arrays<'_>,
    &Strides { from, start, head, heuristic, headroom }: &Strides,
    ends: &mut Members,
    budget: &mut Budget,
) -> Members {
    let (open, mut lowered) = (queue.block(ends.block()), Members::of_block(ends.block(), 0));
    let is_quick = keys.precision == Precision::Quick;
    // Quick keys are whole heads, and one that is lower is lower by at least 1.
    let head_to_beat = if is_quick { head.wrapping_add(2) } else { head };
    for to in ends {
        let offset = start.to(index.point(to));
        let (square, progress) = (offset.square(), heuristic.along(offset));
        // A point with a key wants only a lower one. Both sides are worked out, since a branch here
        // would often be mispredicted.
        let (is_open, lead) = (open.contains(to), lead_over(keys.head(to), head_to_beat));
        if !stride_fits(square, progress, select_unpredictable(is_open, lead, headroom)) {
            continue;
        }
        budget.spend(STEPS_PER_OFFER);
        // Along a straight line of points all strides tie, and each would take a long root. Two
        // strides by way of the point passed over are just as short.
        if !is_quick && index.passes_over_neighbour(start, to) {
            continue;
        }
        if keys.offer(from, to, square as u32, progress, is_open) {
            lowered.insert(to);
        }
        if !is_quick {
            budget.spend(keys.precision.steps_per_key());
            if budget.check().is_pending() {
                break;
            }
        }
    }
    lowered
}

/// Brings the queue, the parents and the block's plane up to date with the `lowered` keys.
#[cfg_attr(target_pointer_width = "64", inline(always))]
fn enqueue(
    index: &Index<'_>,
    Arrays { keys, settled, labels: parents, planes, queue }: &mut Arrays<'_>,
    strides: &Strides,
    lowered: &Members,
    budget: &mut Budget,
) {
    let block = lowered.block();
    queue.insert_or_decrease_all(lowered, |a, b| keys.is_less(a, b));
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
