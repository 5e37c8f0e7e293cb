//! Relaxing the strides from one point.

use core::hint::select_unpredictable;

use crate::bitset::Members;
use crate::budget::Budget;
use crate::minefield::exact::{Keys, Precision, Strides, lead_over, stride_fits};
use crate::minefield::index::Index;

/// What it takes to offer a key: a root, and a decrease-key.
pub(super) const STEPS_PER_OFFER: usize = 4;

impl Strides {
    /// Offers a key to each of `ends`, and tells of those that take it. The `open` ones have a key
    /// already. Precise keys are slow, so if the budget runs out it leaves the rest in `ends`.
    #[inline(always)]
    pub(super) fn relax(
        &self,
        ends: &mut Members,
        open: &Members,
        index: &Index<'_>,
        keys: &mut Keys<'_>,
        budget: &mut Budget,
        mut on_lowered: impl FnMut(usize, &Keys<'_>),
    ) {
        let is_quick = keys.precision == Precision::Quick;
        // Quick keys are whole heads, and one that is lower is lower by at least 1.
        let head_to_beat = if is_quick { self.head.wrapping_add(2) } else { self.head };
        for to in ends {
            let offset = self.start.to(index.point(to));
            let (square, progress) = (offset.square(), self.heuristic.along(offset));
            // A point with a key wants only a lower one. Both sides are worked out, since a branch
            // here would often be mispredicted.
            let (is_open, lead) = (open.contains(to), lead_over(keys.head(to), head_to_beat));
            if !stride_fits(square, progress, select_unpredictable(is_open, lead, self.headroom)) {
                continue;
            }
            budget.spend(STEPS_PER_OFFER);
            // Along a straight line of points all strides tie, and each would take a long root. Two
            // strides by way of the point passed over are just as short.
            if !is_quick && index.passes_over_neighbour(self.start, to) {
                continue;
            }
            if keys.offer(self.from, to, square as u32, progress, is_open) {
                on_lowered(to, keys);
            }
            if !is_quick {
                budget.spend(keys.precision.steps_per_key());
                if budget.check().is_pending() {
                    break;
                }
            }
        }
    }
}
