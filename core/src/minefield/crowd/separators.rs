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
use crate::minefield::point::Centimetres;

/// The most points in a separator. Each point beyond it is measured against all of them.
const MAX_SEPARATOR_LEN: usize = 16;

/// The most that a sweep takes for a point: the ways through a separator, a look at the next layer,
/// and beginning a layer of its own.
pub(crate) const MOST_STEPS_PER_BOUND: usize = 4 + (3 + 1) * MAX_SEPARATOR_LEN + 5;

/// The bound of a point that is on no walk within the limit.
pub(super) const USELESS: u32 = u32::MAX;

type Separator = heapless::Vec<u16, MAX_SEPARATOR_LEN, u8>;

/// How far [`Bounds::rule_out`] has come.
#[derive(Default)]
pub(super) struct BoundsProgress {
    cleared: usize,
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
    /// `outer_layers` counts the start's layer and those further from the goal.
    pub(super) fn rule_out(
        mut self,
        progress: &mut BoundsProgress,
        outer_layers: usize,
        budget: &mut Budget,
    ) -> Poll<()> {
        let BoundsProgress { cleared, sweeps_done, sweep } = progress;
        let lengths = &mut *self.lengths;
        ready!(
            budget.pass::<1>(cleared, lengths.len(), |chunk| lengths.part_mut(chunk).fill(USELESS))
        );
        while *sweeps_done < 2 {
            // A walk need not visit the layers past the start's, so they separate nothing.
            let (is_from_goal, avoidable) =
                if *sweeps_done == 0 { (true, 0) } else { (false, outer_layers) };
            ready!(self.sweep(sweep, is_from_goal, avoidable, budget));
            (*sweeps_done, *sweep) = (*sweeps_done + 1, Sweep::default());
        }
        Poll::Ready(())
    }

    /// Gives each point a bound from one end, unless that and its bound from the other end together
    /// pass the limit. In the first sweep, from the goal, that other bound is a straight line. The
    /// first `avoidable` layers are not used as separators.
    fn sweep(
        &mut self,
        sweep: &mut Sweep,
        is_from_goal: bool,
        avoidable: usize,
        budget: &mut Budget,
    ) -> Poll<()> {
        let (layers, (start, goal)) = (self.layers, self.index.ends());
        let source = if is_from_goal { goal } else { start };
        let take = |places: &mut _| {
            if is_from_goal { layers.take_first(places) } else { layers.take_last(places) }
        };
        loop {
            ready!(budget.check());
            if let Some(place) = sweep.layer.next() {
                budget.spend(self.bound(layers.point(place), source, sweep));
                continue;
            }
            if sweep.layers_begun == 0 {
                sweep.later_layers = 0..layers.0.len();
                sweep.next_layer = take(&mut sweep.later_layers);
            }
            if sweep.next_layer.is_empty() {
                return Poll::Ready(());
            }
            if let Some(separator) = sweep.next_separator.take() {
                sweep.separator = Some(separator);
            }
            sweep.next_separator = (sweep.layers_begun >= avoidable).then(Separator::new);
            let after_next = take(&mut sweep.later_layers);
            sweep.layer = core::mem::replace(&mut sweep.next_layer, after_next);
            sweep.layers_begun += 1;
            budget.spend(4 + sweep.next_layer.len());
        }
    }

    /// Bounds one point of the current layer, and gives the steps that took.
    fn bound(&mut self, point: usize, source: usize, sweep: &mut Sweep) -> usize {
        let (length, steps) = match &mut sweep.separator {
            None => {
                (floor_length(self.index.point(source).to(self.index.point(point)).square()), 0)
            }
            Some(separator) => (self.through(separator, point), 3 * separator.len()),
        };
        let (start, goal) = self.index.ends();
        let is_useful = (self.limit.0 << BOUND_BITS).checked_sub(length).is_some_and(|room| {
            if source != goal {
                return self.lengths.at(point) <= room;
            }
            let square = self.index.point(start).to(self.index.point(point)).square();
            square << (2 * BOUND_BITS) <= u64::from(room).pow(2)
        });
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

    /// The least bound by way of a member. That one moves to the front, since it is likely the best for
    /// the next point too, and only a better one needs a root.
    fn through(&self, separator: &mut Separator, point: usize) -> u32 {
        let (point, mut best, mut best_place) = (self.index.point(point), USELESS, 0);
        for (place, &member) in separator.iter().enumerate() {
            let member = usize::from(member);
            let (before, square) =
                (self.lengths.at(member), self.index.point(member).to(point).square());
            let room = u64::from(best.saturating_sub(before));
            if square << (2 * BOUND_BITS) < room * room {
                (best, best_place) = (before + floor_length(square), place);
            }
        }
        if let Ok([first, best]) = separator.get_disjoint_mut([0, best_place]) {
            core::mem::swap(first, best);
        }
        best
    }
}

fn floor_length(square: u64) -> u32 {
    *root::bounds(square).start()
}

#[cfg(test)]
mod tests {
    use super::super::flood::{Flood, FloodProgress};
    use super::*;
    use crate::memory::Arena;
    use crate::minefield::index::{Indexing, Strips};
    use crate::minefield::point::{Packed, Point};
    use crate::minefield::testing::{buffer, finish, sorted};

    const GOAL: Point = Point::from_centimetres(1000, 1000);

    /// A way along two edges of the field, which is far longer than the diagonal, and a patch of
    /// points outside its bend.
    fn bend() -> Vec<Point> {
        let edges = (0..=8).flat_map(|i| [(i * 100, 0), (1000, 1000 - i * 100)]);
        let patch = (0..121).map(|i| (850 + i % 11 * 15, i / 11 * 15));
        edges.chain(patch).map(|(x, y)| Point::from_centimetres(x, y)).collect()
    }

    /// The points that are not ruled out.
    fn useful(points: &[Point], limit: Centimetres) -> Vec<Point> {
        let (points, mut buffer) = (sorted(points, Strips::narrow(GOAL)), buffer());
        let (flooded, rest) = buffer.split_at_mut(1024);
        let mut index = Index::attach(&points, Strips::narrow(GOAL), Arena::new(rest)).unwrap();
        let (mut indexing, mut flooding) = (Indexing::default(), FloodProgress::default());
        finish(|budget| {
            index.build(&mut indexing, &[Point::ORIGIN, GOAL].map(Packed::new), budget)
        });
        let (mut lengths, mut progress) = (vec![0; points.len()], BoundsProgress::default());
        finish(|budget| {
            let flood = Flood::attach(&mut Arena::new(flooded), points.len()).unwrap();
            let layers = ready!(flood.resume(&mut flooding, &index, budget));
            let outer_layers = flooding.layers_done - flooding.start_layer.unwrap();
            let bounds = Bounds { index: &index, layers, lengths: &mut lengths, limit };
            bounds.rule_out(&mut progress, outer_layers, budget)
        });
        (0..points.len()).filter(|&i| lengths[i] != USELESS).map(|i| index.point(i)).collect()
    }

    fn length(from: Point, to: Point) -> f64 {
        (from.to(to).square() as f64).sqrt()
    }

    /// The shortest walk from `source` to each point, by Bellman and Ford's method.
    fn walks(points: &[Point], source: Point) -> Vec<f64> {
        let mut walks: Vec<_> =
            points.iter().map(|&p| if p == source { 0.0 } else { 1e9 }).collect();
        let pairs = (0..points.len()).flat_map(|a| (0..points.len()).map(move |b| (a, b)));
        let strides: Vec<_> = pairs.filter(|&(a, b)| points[a].to(points[b]).is_stride()).collect();
        for &(a, b) in (0..30).flat_map(|_| &strides) {
            walks[b] = f64::min(walks[b], walks[a] + length(points[a], points[b]));
        }
        walks
    }

    #[test]
    fn points_on_a_short_walk_stay_and_more_go_than_straight_lines_would_rule_out() {
        let points = bend();
        let (there, back) = (walks(&points, Point::ORIGIN), walks(&points, GOAL));
        for limit in [1870, 1890, 1920] {
            let useful = useful(&points, Centimetres(limit));
            let mut short = (0..points.len()).filter(|&i| there[i] + back[i] <= f64::from(limit));
            assert!(short.all(|i| useful.contains(&points[i])), "{limit}");
            let straight =
                |p: &&Point| length(Point::ORIGIN, **p) + length(**p, GOAL) <= limit.into();
            assert!(useful.len() < points.iter().filter(straight).count(), "{limit}");
        }
    }

    #[test]
    fn a_limit_between_the_diagonal_and_the_walk_rules_out_the_ends() {
        let useful = useful(&bend(), Centimetres(1800));
        assert!(!useful.contains(&Point::ORIGIN) || !useful.contains(&GOAL));
    }
}
