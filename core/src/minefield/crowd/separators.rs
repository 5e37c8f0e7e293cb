//! Lower bounds on the walks through each point, which follow detours.
//!
//! Every walk passes through every layer. Where only a few of a layer's points lead on to the next,
//! they are a *vertex separator*: the way to any point beyond it is at least the way to one of
//! those points, and a straight line from there.

use core::ops::Range;
use core::task::{Poll, ready};

use super::layers::Layers;
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::exact::{BOUND_BITS, root};
use crate::minefield::index::Index;
use crate::minefield::point::{Centimetres, Point};

/// The most points in a separator. Each point beyond it is measured against all of them.
const MAX_SEPARATOR_LEN: usize = 32;

/// The bound of a point that is on no walk within the limit.
pub(super) const USELESS: u32 = u32::MAX;

type Separator = heapless::Vec<u16, MAX_SEPARATOR_LEN, u8>;

/// How far [`Bounds::rule_out`] has come.
#[derive(Default)]
pub(super) struct BoundsProgress {
    cleared: usize,
    measured: usize,
    sweeps_done: u8,
    sweep: Sweep,
}

/// How far a sweep through the layers has come. Its ranges are of places in the [`Layers`].
#[derive(Default)]
struct Sweep {
    /// The current layer's points that are still to be done.
    layer: Range<usize>,
    next_layer: Range<usize>,
    later_layers: Range<usize>,
    layers_begun: usize,
    /// The last separator passed.
    separator: Option<Separator>,
    /// The current layer's points that lead on, unless they prove too many.
    next_separator: Option<Separator>,
}

/// For each point, a lower bound on the way between it and one end of the walk. No walk is over
/// 2²¹ cm, so with [`BOUND_BITS`] after the point they fit in 31 bits.
pub(super) struct Bounds<'a, 'w> {
    pub(crate) index: &'a Index<'w>,
    pub(crate) layers: Layers<'a>,
    pub(super) lengths: &'a mut [u32],
    pub(crate) limit: Centimetres,
}

impl Bounds<'_, '_> {
    /// Leaves [`USELESS`] for each point that is shown to be on no walk within the limit.
    /// `outer_layers` counts the origin's layer and those further from the goal.
    pub(super) fn rule_out(
        mut self,
        progress: &mut BoundsProgress,
        outer_layers: usize,
        budget: &mut Budget,
    ) -> Poll<()> {
        let BoundsProgress { cleared, measured, sweeps_done, sweep } = progress;
        let Self { index, layers, ref mut lengths, .. } = self;
        ready!(
            budget.pass::<1>(cleared, lengths.len(), |chunk| lengths.part_mut(chunk).fill(USELESS))
        );
        ready!(budget.pass::<4>(measured, layers.0.len(), |places| {
            for point in places.map(|place| layers.point(place)) {
                lengths.set(point, floor_length(Point::ORIGIN.to(index.point(point)).square()));
            }
        }));
        while *sweeps_done < 2 {
            // A walk need not visit the layers past the origin's, so they separate nothing.
            let (is_from_goal, avoidable) =
                if *sweeps_done == 0 { (true, 0) } else { (false, outer_layers) };
            ready!(self.sweep(sweep, is_from_goal, avoidable, budget));
            (*sweeps_done, *sweep) = (*sweeps_done + 1, Sweep::default());
        }
        Poll::Ready(())
    }

    /// Replaces each bound with one from the other end, unless the two together pass the limit. The
    /// first `avoidable` layers are not used as separators.
    fn sweep(
        &mut self,
        sweep: &mut Sweep,
        is_from_goal: bool,
        avoidable: usize,
        budget: &mut Budget,
    ) -> Poll<()> {
        let (layers, (origin, goal)) = (self.layers, self.index.corners());
        let source = if is_from_goal { goal } else { origin };
        let take = if is_from_goal { Layers::take_first } else { Layers::take_last };
        loop {
            ready!(budget.check());
            if let Some(place) = sweep.layer.next() {
                budget.spend(self.bound(layers.point(place), source, sweep));
                continue;
            }
            if sweep.layers_begun == 0 {
                sweep.later_layers = 0..layers.0.len();
                sweep.next_layer = take(layers, &mut sweep.later_layers);
            }
            if sweep.next_layer.is_empty() {
                return Poll::Ready(());
            }
            if let Some(separator) = sweep.next_separator.take() {
                sweep.separator = Some(separator);
            }
            sweep.next_separator = (sweep.layers_begun >= avoidable).then(Separator::new);
            let after_next = take(layers, &mut sweep.later_layers);
            sweep.layer = core::mem::replace(&mut sweep.next_layer, after_next);
            sweep.layers_begun += 1;
            budget.spend(4 + sweep.next_layer.len());
        }
    }

    /// Bounds one point of the current layer, and gives the steps that took.
    fn bound(&mut self, point: usize, source: usize, sweep: &mut Sweep) -> usize {
        let (length, steps) = match &sweep.separator {
            None => {
                (floor_length(self.index.point(source).to(self.index.point(point)).square()), 0)
            }
            Some(separator) => (self.through(separator, point), 3 * separator.len()),
        };
        let is_useful = length.saturating_add(self.lengths.at(point)) <= self.limit.0 << BOUND_BITS;
        self.lengths.set(point, if is_useful { length } else { USELESS });
        if !is_useful || sweep.next_separator.is_none() {
            return steps + 4;
        }
        // A large next layer is not searched: every point is taken to lead on to it.
        let onward = Some(sweep.next_layer.clone());
        let onward = onward.filter(|layer| (1..=MAX_SEPARATOR_LEN).contains(&layer.len()));
        if onward.clone().is_none_or(|layer| self.touches(point, layer)) {
            sweep.next_separator.take_if(|separator| separator.push(point as u16).is_err());
        }
        steps + 4 + onward.map_or(0, |layer| layer.len())
    }

    fn touches(&self, point: usize, mut places: Range<usize>) -> bool {
        let point = self.index.point(point);
        places.any(|place| point.to(self.index.point(self.layers.point(place))).is_stride())
    }

    fn through(&self, separator: &Separator, point: usize) -> u32 {
        let point = self.index.point(point);
        separator.iter().map(|&member| usize::from(member)).fold(USELESS, |best, member| {
            let (before, square) =
                (self.lengths.at(member), self.index.point(member).to(point).square());
            let room = u64::from(best.saturating_sub(before));
            if square << (2 * BOUND_BITS) < room * room {
                before + floor_length(square)
            } else {
                best
            }
        })
    }
}

fn floor_length(square: u64) -> u32 {
    *root::bounds(square).start()
}
