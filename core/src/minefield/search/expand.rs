//! Going through the strides from one point, a block of ends at a time.

use core::ops::Range;
use core::task::{Poll, ready};

use super::collinear::NearestEnd;
use super::layout::Arrays;
use super::lookahead::Lookahead;
use crate::bitset::{BLOCK, Members};
use crate::budget::Budget;
use crate::minefield::IS_SIZE_OPTIMIZED;
use crate::minefield::crowd::{Corridor, RunFinder};
use crate::minefield::exact::Strides;
use crate::minefield::index::{Index, ScanPosition};
use crate::minefield::point::Area;

/// So few points are tested sooner one by one than as whole blocks.
const SHORT_RANGE: usize = 10;

/// How far the work on one point's strides has come.
#[derive(Default)]
pub(super) struct Expansion {
    scan: ScanPosition,
    /// The blocks that were left at a pause, of those that had passed the sieve together.
    hopeful: Option<Members>,
    nearest: NearestEnd,
    /// Once it has been looked for, the start's corridor, if it has one.
    corridor: Option<Option<Corridor>>,
    /// How many points so far, this one included, were in a run.
    pub(super) runs: u16,
    pub(super) lookahead: Lookahead,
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
        let may_sieve = !IS_PLAIN && !IS_SIZE_OPTIMIZED && arrays.is_sieved;
        if may_sieve
            && arrays.looks_for_runs()
            && self.corridor.is_none()
            && arrays.settled.contains(strides.from)
        {
            self.find_corridor(index, arrays, strides, budget);
        }
        // Every point before `done` has been relaxed.
        let ScanPosition { strip: first, index: mut done } = core::mem::take(&mut self.scan);
        let area = Area::at(strides.start);
        for strip in strips.near(area, first) {
            let mut range = index.range_of(strips.ranks_near(area, strip));
            if may_sieve && range.len() > SHORT_RANGE {
                range = arrays.settled.absent_span(range);
            }
            // Judged by the whole range, so that a pause changes nothing.
            let is_sieved = may_sieve && range.len() > SHORT_RANGE;
            let mut range = range.start.max(done)..range.end;
            let outcome = match is_sieved {
                true => self.sieve(index, arrays, strides, &mut range, budget),
                false => self.try_each::<IS_PLAIN>(index, arrays, strides, &mut range, budget),
            };
            if outcome.is_pending() {
                self.scan = ScanPosition { strip, index: range.start.min(range.end) };
                return Poll::Pending;
            }
            done = done.max(range.end);
        }
        if !IS_PLAIN {
            if let Some(to) = self.nearest.take() {
                arrays.offer_finest(index, strides, to, budget);
            }
            self.corridor = None;
        }
        Poll::Ready(())
    }

    /// Looks for a run through the start, and relaxes the stride to its next point if that is needed.
    /// Without one, it looks for a wider corridor.
    #[cold]
    fn find_corridor(
        &mut self,
        index: &Index<'_>,
        arrays: &mut Arrays<'_>,
        strides: &Strides,
        budget: &mut Budget,
    ) {
        let (heads, settled) = (arrays.keys.heads(), &arrays.settled);
        let finder = RunFinder { strides, index, heads, settled };
        let behind = finder.behind(budget);
        let ahead = behind.and_then(|behind| finder.ahead(behind, budget));
        self.corridor = Some(ahead.and(behind).map(Corridor::of_run).or_else(|| {
            let plane = arrays.planes.get(strides.from / BLOCK)?;
            Corridor::find(strides, plane, index, (heads, settled), budget)
        }));
        self.runs += u16::from(ahead.is_some());
        if let Some(ahead) = ahead.filter(|&ahead| !settled.contains(ahead)) {
            arrays.relax(index, strides, Members::only(ahead), &mut self.nearest, budget);
        }
    }

    /// Relaxes the strides to the unsettled points of `range`, cutting them from its front.
    #[inline(always)]
    fn try_each<const IS_PLAIN: bool>(
        &mut self,
        index: &Index<'_>,
        arrays: &mut Arrays<'_>,
        strides: &Strides,
        range: &mut Range<usize>,
        budget: &mut Budget,
    ) -> Poll<()> {
        while let Some(ends) = arrays.settled.next_absent(range) {
            match IS_PLAIN {
                true => arrays.relax_quickly::<true>(index, strides, ends, budget),
                false => _ = arrays.relax(index, strides, ends, &mut self.nearest, budget),
            }
            ready!(budget.check());
        }
        Poll::Ready(())
    }

    /// The same for just those that pass the sieve.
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
        let corridor = self.corridor.as_ref().and_then(Option::as_ref);
        while next < end {
            // A last block that is short has no plane, so it goes alone.
            let blocks = next..end.min(next + BLOCK).min(index.len() / BLOCK).max(next + 1);
            range.start = range.start.max(next * BLOCK);
            let mut hopeful = match self.hopeful.take() {
                Some(left) => left,
                None => {
                    ready!(budget.check());
                    arrays.sieve(index).hopeful(strides, corridor, blocks.clone(), budget)
                }
            };
            while let Some(block) = hopeful.next() {
                let ends = arrays.sieve(index).useful_ends(strides, block, range, budget);
                if !ends.is_empty() {
                    let lowered = arrays.relax(index, strides, ends, &mut self.nearest, budget);
                    // An early offer starts no look of its own.
                    if arrays.settled.contains(strides.from) {
                        self.lookahead.note(&lowered);
                    }
                }
                if budget.check().is_pending() {
                    self.hopeful = Some(hopeful);
                    return Poll::Pending;
                }
            }
            next = blocks.end;
        }
        Poll::Ready(())
    }
}
