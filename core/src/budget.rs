//! Counting work, so that it can be done a bounded piece at a time.

use core::ops::Range;
use core::task::{Poll, ready};

/// An amount of work. A step handles about one point, cell, row or byte, and takes up to about 40
/// instructions of a Cortex-M4.
///
/// Work stops at the first chance after its budget is spent, and some is done however small the
/// budget. With `Steps(1)`, no poll takes more than 170,000 instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Steps(pub u32);

/// The steps left before the next pause.
///
/// Work calls [`Self::check`] before each piece and [`Self::spend`] after it. A new budget passes
/// the first check, so every poll makes progress. No piece may take over about 70,000 instructions.
pub(crate) struct Budget {
    left: i32,
}

impl Budget {
    /// With the piece that overruns them, these stay under 170,000 instructions.
    pub(crate) const PER_HOOK_CALL: Steps = Steps(2048);

    /// As good as never pausing.
    pub(crate) const MOST: Steps = Steps(i32::MAX as u32);

    pub(crate) fn new(steps: Steps) -> Self {
        Self { left: steps.0.clamp(1, Self::MOST.0) as i32 }
    }

    /// Pending once the budget is spent.
    pub(crate) fn check(&self) -> Poll<()> {
        if self.left > 0 { Poll::Ready(()) } else { Poll::Pending }
    }

    pub(crate) fn spend(&mut self, steps: usize) {
        self.left -= steps as i32;
    }

    /// What was spent of a budget that began as `steps`, with any overrun.
    pub(crate) fn spent_of(&self, steps: Steps) -> u32 {
        Self::new(steps).left.wrapping_sub(self.left) as u32
    }

    /// Does a linear pass of `STEPS` for each index, a power of two, in chunks. `next` keeps its
    /// place over a pause, and a finished pass is ready at once, so passes can follow each other in
    /// straight-line code.
    pub(crate) fn pass<const STEPS: u32>(
        &mut self,
        next: &mut usize,
        end: usize,
        mut work: impl FnMut(Range<usize>),
    ) -> Poll<()> {
        let cost_bits = const { STEPS.ilog2() };
        while let Some(chunk) = ready!(self.next_chunk(next, end, cost_bits)) {
            work(chunk);
        }
        Poll::Ready(())
    }

    /// Pays for as many indices from `next` toward `end` as it can afford, and moves `next` past them.
    fn next_chunk(
        &mut self,
        next: &mut usize,
        end: usize,
        cost_bits: u32,
    ) -> Poll<Option<Range<usize>>> {
        if *next >= end {
            return Poll::Ready(None);
        }
        ready!(self.check());
        let len = (end - *next).min(((self.left as usize - 1) >> cost_bits) + 1);
        self.spend(len << cost_bits);
        *next += len;
        Poll::Ready(Some(*next - len..*next))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_was_spent_includes_the_overrun() {
        for steps in [0, 1, 7, 100, u32::MAX].map(Steps) {
            let mut budget = Budget::new(steps);
            assert_eq!(budget.spent_of(steps), 0);
            budget.spend(30);
            assert_eq!(budget.spent_of(steps), 30);
        }
        let mut budget = Budget::new(Budget::MOST);
        [i32::MAX as usize, 9].into_iter().for_each(|steps| budget.spend(steps));
        assert_eq!(budget.spent_of(Budget::MOST), i32::MAX as u32 + 9);
    }

    #[test]
    fn a_pass_visits_each_index_once_in_chunks_that_follow_the_budget() {
        for (steps, polls) in [(0, 10), (1, 10), (4, 5), (5, 4), (20, 1), (u32::MAX, 1)] {
            let (mut next, mut seen) = (0, Vec::new());
            let mut poll =
                || Budget::new(Steps(steps)).pass::<2>(&mut next, 10, |c| seen.extend(c));
            assert_eq!((1..).find(|_| poll().is_ready()), Some(polls));
            assert!(seen.into_iter().eq(0..10));
        }
    }
}
