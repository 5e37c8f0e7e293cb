//! A breadth-first flood from the goal, which finds the [`Layers`].
//!
//! Points leave the scans as soon as they are met, 32 at a time, and points that lie together look
//! for neighbours together. So even a crowd takes close to linear time.

use core::ops::Range;
use core::task::{Poll, ready};

use super::layers::{Layers, STARTS_LAYER};
use super::sieve::{FEW, in_reach};
use crate::bitset::{BLOCK, BitSet, Members};
use crate::budget::Budget;
use crate::memory::{Arena, Slots};
use crate::minefield::index::{Index, ScanPosition};
use crate::minefield::point::{Area, Centimetres, Packed, Vicinity};
use crate::minefield::{IS_SIZE_OPTIMIZED, STRIDE};

/// The most points in a batch, which share one scan for neighbours, and how far apart they may lie.
const BATCH_LEN: usize = 32;
const BATCH_SPREAD: Centimetres = Centimetres(32);

/// How far a flood has come.
#[derive(Default)]
pub(super) struct FloodProgress {
    /// The number of points met.
    met: usize,
    /// The places of the layer whose neighbours are being met.
    layer: Range<usize>,
    work: LayerProgress,
    pub(super) layers_done: usize,
    /// The fewest strides from the start to the goal, once it has been met.
    pub(super) start_layer: Option<usize>,
}

/// How far the work on one layer has come. Its counts are from the layer's start.
#[derive(Default)]
struct LayerProgress {
    marked: usize,
    blocks_read: usize,
    rewritten: usize,
    scanned: usize,
    scan: ScanPosition,
}

pub(super) struct Flood<'w> {
    /// The points met so far, in order.
    order: &'w mut [u16],
    met: BitSet<'w>,
    /// Empty between uses.
    sorter: BitSet<'w>,
    /// The caller's, while it runs.
    progress: FloodProgress,
}

impl<'w> Flood<'w> {
    pub(crate) fn attach(arena: &mut Arena<'w>, points: usize) -> Option<Self> {
        let (met, sorter) = (BitSet::attach(arena, points)?, BitSet::attach(arena, points)?);
        Some(Self { order: arena.take(points)?, met, sorter, progress: FloodProgress::default() })
    }

    pub(crate) fn resume(
        mut self,
        progress: &mut FloodProgress,
        index: &Index<'_>,
        budget: &mut Budget,
    ) -> Poll<Layers<'w>> {
        self.progress = core::mem::take(progress);
        let result = self.run(index, budget);
        *progress = self.progress;
        result.map(|()| Layers(self.order.part(0..progress.met)))
    }

    #[inline(never)]
    fn run(&mut self, index: &Index<'_>, budget: &mut Budget) -> Poll<()> {
        let (start, goal) = index.ends();
        if self.progress.met == 0 {
            self.met.clear();
            self.sorter.clear();
            self.meet(goal);
            self.begin_layer(start);
        }
        while !self.progress.layer.is_empty() {
            let layer = self.progress.layer.clone();
            ready!(self.sort(layer.clone(), budget));
            while self.progress.work.scanned < layer.len() {
                ready!(budget.check());
                let place = layer.start + self.progress.work.scanned;
                let (batch, area) = self.next_batch(index, place..layer.end);
                ready!(self.meet_neighbours(index, batch.clone(), area, budget));
                self.progress.work.scanned += batch.len();
            }
            self.order.set(layer.start, self.order.at(layer.start) | STARTS_LAYER);
            self.progress.layers_done += 1;
            self.begin_layer(start);
        }
        Poll::Ready(())
    }

    /// Makes a layer of the points met since the last.
    fn begin_layer(&mut self, start: usize) {
        let progress = &mut self.progress;
        progress.layer = progress.layer.end..progress.met;
        progress.work = LayerProgress::default();
        if self.met.contains(start) {
            progress.start_layer.get_or_insert(progress.layers_done);
        }
    }

    fn meet(&mut self, point: usize) {
        self.met.insert(point);
        self.order.set(self.progress.met, point as u16);
        self.progress.met += 1;
    }

    /// Puts a large layer in the index's order, which brings near points together.
    fn sort(&mut self, layer: Range<usize>, budget: &mut Budget) -> Poll<()> {
        if layer.len() <= BLOCK {
            return Poll::Ready(());
        }
        let (points, sorter) = (self.order.part_mut(layer), &mut self.sorter);
        let LayerProgress { marked, blocks_read, rewritten, .. } = &mut self.progress.work;
        ready!(budget.pass::<1>(marked, points.len(), |chunk| {
            points.part(chunk).iter().for_each(|&point| sorter.insert(point.into()));
        }));
        budget.pass::<16>(blocks_read, sorter.blocks(), |blocks| {
            for block in blocks {
                for point in sorter.take_block(block) {
                    points.set(*rewritten, point as u16);
                    *rewritten += 1;
                }
            }
        })
    }

    /// The first few of `places` that lie together, and an area that holds them.
    fn next_batch(&self, index: &Index<'_>, places: Range<usize>) -> (Range<usize>, Area) {
        let point = |place| index.point(self.order.at(place).into());
        let (mut end, mut area) = (places.start + 1, Area::at(point(places.start)));
        while end < places.end.min(places.start + BATCH_LEN)
            && let wider = area.including(point(end))
            && wider.longer_side() <= BATCH_SPREAD
        {
            (end, area) = (end + 1, wider);
        }
        (places.start..end, area)
    }

    /// Meets every point in reach of the batch.
    fn meet_neighbours(
        &mut self,
        index: &Index<'_>,
        batch: Range<usize>,
        area: Area,
        budget: &mut Budget,
    ) -> Poll<()> {
        for (strip, mut range) in index.near(area, core::mem::take(&mut self.progress.work.scan)) {
            while let Some(unmet) = self.met.next_absent(&mut range) {
                let near = near(area, &unmet, index.points());
                let mut steps = 1 + unmet.without(&near).len() / 3;
                for candidate in near {
                    let point = index.point(candidate);
                    steps += 1;
                    if !area.is_touched_from(point) {
                        continue;
                    }
                    let members = self.order.part(batch.clone());
                    let reaching = first_in_reach(Vicinity::of(point), members, index.points());
                    steps += reaching.unwrap_or(members.len()) / 2 + 1;
                    if reaching.is_some() {
                        self.meet(candidate);
                    }
                }
                budget.spend(steps);
                if budget.check().is_pending() {
                    self.progress.work.scan = ScanPosition { strip, index: range.start };
                    return Poll::Pending;
                }
            }
        }
        budget.spend(batch.len() + index.steps_per_scan());
        Poll::Ready(())
    }
}

/// The `candidates` of one block, less any that are quickly seen to be out of reach of a batch's `area`.
fn near(area: Area, candidates: &Members, points: &[Packed]) -> Members {
    match points.as_chunks().0.get(candidates.block()) {
        Some(block) if !IS_SIZE_OPTIMIZED && candidates.len() > FEW => {
            // No corner is further from the centre than this, since ¾ is over √½.
            let reach = Centimetres(STRIDE.0 + 3 * (area.longer_side().0 + 1) / 4 + 1);
            candidates.masked(in_reach(Vicinity::of(area.centre()), reach, block))
        }
        _ => candidates.clone(),
    }
}

/// The place of the first of some nearby `members` that is in reach of a `point`.
#[inline(never)]
fn first_in_reach(point: Vicinity, members: &[u16], points: &[Packed]) -> Option<usize> {
    members.iter().position(|&member| point.square_to(points.at(member.into())) <= STRIDE.0.pow(2))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::minefield::point::Point;

    #[test]
    fn no_point_in_reach_of_an_area_is_passed_over() {
        let (low, all) = (Point::from_centimetres(4090, 200), Members::of_block(0, u32::MAX));
        for side in [0, 1, 2, 31, BATCH_SPREAD.0] {
            let area = Area::at(low).including(Point::from_centimetres(4090 + side, 200 + side));
            let around = (3900..4300).flat_map(|x| (0..400).map(move |y| (x, y)));
            for point in around.map(|(x, y)| Point::from_centimetres(x, y)) {
                let is_kept = near(area, &all, &[Packed::new(point); BLOCK]).is_full();
                assert!(is_kept || !area.is_touched_from(point), "{side} {point:?}");
            }
        }
    }
}
