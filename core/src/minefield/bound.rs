//! The most steps that a case can take, stage by stage.
//!
//! Each function adds up what its stage can spend on `n` points, the two ends included, which make
//! `n(n − 1)/2` pairs. It assumes that every stage runs, that none drops a point, and that no plane or
//! run spares a stride. So the bound holds for any field, limit, trip and buffer. It is far from tight:
//! nearly all of it is a key of each precision for every pair, which no known case comes near.

use super::crowd::{
    self, MOST_STEPS_PER_BLOCK, MOST_STEPS_PER_CORRIDOR, MOST_STEPS_PER_RUN,
    MOST_STEPS_PER_SIEVED_END,
};
use super::exact::Precision::{self, Fine, Finest, Quick};
use super::index::{MOST_STRIPS, SCAN_LIMIT, most_steps_per_scan};
use super::search::{
    STEPS_PER_CANDIDATE, STEPS_PER_END, STEPS_PER_END_ASIDE, STEPS_PER_ENQUEUE, STEPS_PER_FIT,
    steps_per_pop,
};
use super::solver::STEPS_PER_STAGE;
use super::with_ends;
use crate::bitset::BLOCK;

/// The most [`steps`](crate::Solution::steps) that [`Case::solve`](super::Case::solve) takes for so
/// many listed points, capped at the bound. It holds for any trip, buffer, budget and word size.
///
/// It grows with the square of the number of points, and is far over the slowest known case.
#[must_use]
pub const fn most_steps(points: u32) -> u64 {
    Size::of(points).verdict()
}

/// The same for [`Case::route`](super::Case::route), which may prune twice, and traces the walk.
#[must_use]
pub const fn most_route_steps(points: u32) -> u64 {
    let size = Size::of(points);
    size.verdict() + size.pruning() + size.trace()
}

#[derive(Clone, Copy)]
struct Size {
    points: u64,
    pairs: u64,
    blocks: u64,
    /// What it takes to find the ranges near a point.
    scan: u64,
}

/// Those that `solver.rs` draws, and a route's second pruning.
const MOST_STAGES: u64 = 13;

/// Each strip's range can hold so many points of other strips, which a scan then meets again.
const MET_AGAIN: u64 = (MOST_STRIPS * SCAN_LIMIT) as u64;

impl Size {
    const fn of(listed: u32) -> Self {
        let points = with_ends(listed);
        let (blocks, scan) = (points.div_ceil(BLOCK) as u64, most_steps_per_scan(points) as u64);
        let points = points as u64;
        Self { points, pairs: points * (points - 1) / 2, blocks, scan }
    }

    /// The band, the repeats, the sample and two near ties each filter the points once.
    const fn verdict(self) -> u64 {
        let searches = 2 * self.search(Quick) + self.fine_search() + self.search(Finest);
        MOST_STAGES * STEPS_PER_STAGE as u64
            + 5 * self.points
            + self.sorts()
            + self.pruning()
            + searches
    }

    const fn pruning(self) -> u64 {
        self.index() + self.flood() + self.separators() + self.points
    }

    /// The three keys have 29, 12 and 28 bits, and there are always counters for 3 bits at a time.
    /// A digit takes 4 steps a point, and 2 for each of at most 4 counters a point. Each sort may end
    /// with a copy. Insertion takes under 5 steps a point.
    const fn sorts(self) -> u64 {
        ((10 + 4 + 10) * (4 + 2 * 4) + 3) * self.points
    }

    /// Two passes over at most `4n + 2` entries, one over the points, and a look for each end.
    const fn index(self) -> u64 {
        2 * (4 * self.points + 2) + self.points + 2 * (8 + self.points / 2)
    }

    /// The blocks that one scan visits: all of them, and at each strip's edges some again.
    const fn blocks_per_scan(self) -> u64 {
        self.blocks + 3 * MOST_STRIPS as u64
    }

    /// What a scan from each point meets again, in all.
    const fn met_again(self) -> u64 {
        let per_scan = MOST_STRIPS as u64 * self.points;
        self.points * if per_scan < MET_AGAIN { per_scan } else { MET_AGAIN }
    }

    /// Only a layer of over 32 points is sorted, at 16 steps a block. A point is in one batch, and is
    /// tested only against points that are not yet met. So each pair takes at most two steps.
    const fn flood(self) -> u64 {
        let sorting = self.points + self.points / (BLOCK as u64 + 1) * 16 * self.blocks;
        let scans = self.points * (1 + self.scan + self.blocks_per_scan());
        sorting + scans + 2 * (self.pairs + self.met_again())
    }

    /// A pass to clear the bounds, and two sweeps.
    const fn separators(self) -> u64 {
        self.points * (1 + 2 * crowd::MOST_STEPS_PER_BOUND as u64)
    }

    /// Each point is settled once, and relaxes strides only to points that are not yet settled. So
    /// each pair is relaxed once, apart from those met again, and the point ahead in a run.
    const fn search(self, precision: Precision) -> u64 {
        let key = precision.steps_per_key();
        // The finest keys are queued one by one, and the others once for a block.
        let (per_block, per_pair) = match precision {
            Quick => (1 + STEPS_PER_ENQUEUE, STEPS_PER_END + key),
            Fine => (1 + STEPS_PER_ENQUEUE + STEPS_PER_FIT, STEPS_PER_END + key),
            Finest => (1 + STEPS_PER_FIT, 1 + STEPS_PER_END_ASIDE + key + STEPS_PER_ENQUEUE),
        };
        let per_point = (steps_per_pop(precision)
            + MOST_STEPS_PER_RUN
            + MOST_STEPS_PER_CORRIDOR
            + per_block
            + per_pair) as u64
            + self.scan
            + (MOST_STEPS_PER_BLOCK + per_block) as u64 * self.blocks_per_scan();
        let circles = 64 * self.blocks;
        let relaxing =
            (MOST_STEPS_PER_SIEVED_END + per_pair) as u64 * (self.pairs + self.met_again());
        circles + self.index() + self.points * per_point + relaxing
    }

    /// After each settled point, a fine search may try all the open ones, and relax one's strides early.
    /// That one is open, so it has as many ends as the settled point had.
    ///
    /// Inlined, it would make three calls of `search` in a row, which at opt-level "z" go through a
    /// register.
    #[inline(never)]
    const fn fine_search(self) -> u64 {
        let looks = self.points * self.blocks * MOST_STEPS_PER_BLOCK as u64;
        looks + STEPS_PER_CANDIDATE as u64 * self.pairs + 2 * self.search(Fine)
    }

    /// Each point of the walk scans all points, and works out a key only for those not yet on it.
    const fn trace(self) -> u64 {
        let (per_end, key) = (STEPS_PER_END as u64, Finest.steps_per_key() as u64);
        let scans = self.points * (self.scan + per_end * self.points);
        scans + key * self.pairs + (per_end + key) * self.met_again()
    }
}
