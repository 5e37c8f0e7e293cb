//! Sparing the strides that turn aside from the walk to their start.
//!
//! Let `r` be any settled point behind `p`, whose key `p` leads by `L`. For an end `q` in the reach of
//! `r`, a stride from `p` can be of use only if `|rq| − |pq| > L`. The left side is at most `|rp|·cos φ`,
//! where `φ` is the angle between `p` and `q` as seen from `r`. So `q` lies in a thin corridor:
//!
//! ```text
//!   |rp × rq| < 150 cm · √(|rp|² − L²)
//! ```
//!
//! The nearer `r` lies to the walk, the thinner that is. Unlike a plane, it does not depend on the keys of
//! the ends, and it rules out single points as well as blocks. What lies beyond the reach of `r` is not spared.

use core::ops::Range;

use super::circle::{Circle, Viewpoint};
use super::lane::Lane;
use super::plane::Plane;
use crate::bitset::{BLOCK, BitSet, Members};
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::STRIDE;
use crate::minefield::exact::{HEAD_BITS, Head, Strides, root};
use crate::minefield::index::{Index, STEPS_PER_LOOKUP};
use crate::minefield::point::{Centimetres, Offset, Packed, Point, Vicinity};

/// How far back to look for `r`, in turn. A further one gives a thinner corridor, but spares less.
const DISTANCES: [Centimetres; 2] = [Centimetres(24), Centimetres(8)];

/// What it takes to try a block's points for `r`.
const STEPS_PER_BLOCK: usize = BLOCK;

/// The most that it takes to look for a corridor.
pub(crate) const MOST_STEPS_PER_CORRIDOR: usize =
    DISTANCES.len() * (STEPS_PER_LOOKUP + STEPS_PER_BLOCK);

/// The lead is taken as so much less. Then a stride is spared only if it is too long by more than the
/// rounding of any fine key.
const MARGIN: Head = 3;

/// The bits after the point in the square of a head, once it is cut to 32 bits.
const SQUARE_BITS: u32 = 2 * HEAD_BITS - Head::BITS;

/// A wider corridor would hold too many of a block's points to be worth testing for.
const WIDEST_HALF: Centimetres = Centimetres(2);

/// Where the useful strides from one point can end, within the reach of a point behind it.
#[derive(Clone, Copy)]
pub(crate) struct Corridor {
    behind: Viewpoint,
    /// From there to the start, and its length rounded up.
    way: Offset,
    length: i32,
    /// Half the corridor's width, times that length.
    spread: i32,
    pub(super) lane: Lane,
}

impl Corridor {
    /// A [run](super::RunFinder) spares even the strides that go straight on.
    pub(crate) fn of_run(behind: Point) -> Self {
        Self::new(behind, Offset { x: 0, y: 0 }, 0, -1)
    }

    fn new(behind: Point, way: Offset, length: i32, spread: i32) -> Self {
        Self {
            behind: Viewpoint::at(behind),
            way,
            length,
            spread,
            lane: Lane::new(behind, way, spread.max(0)),
        }
    }

    /// Looks for `r` back along the slope of the start's own plane.
    #[inline(never)]
    pub(crate) fn find(
        strides: &Strides,
        plane: &Plane,
        index: &Index<'_>,
        (heads, settled): (&[Head], &BitSet<'_>),
        budget: &mut Budget,
    ) -> Option<Self> {
        let (start, head) = (strides.start, strides.head.wrapping_sub(MARGIN));
        DISTANCES.into_iter().find_map(|distance| {
            budget.spend(STEPS_PER_LOOKUP + STEPS_PER_BLOCK);
            let (Ok(near) | Err(near)) = index.place_of(start.plus(plane.back_by(distance)?)?)?;
            let block = near / BLOCK;
            let (points, heads) =
                index.points().as_chunks().0.get(block).zip(heads.as_chunks().0.get(block))?;
            let (shortfall, place) =
                nearest_to_walk(Vicinity::of(start), head, settled.block(block), points, heads)?;
            let behind = points.at(place % BLOCK).unpack();
            let way = Some(behind.to(start)).filter(|way| way.is_stride())?;
            let length = (root::bounds(way.square()).end() >> root::BOUND_BITS) + 1;
            let spread = ((root::bounds(shortfall.into()).end() * STRIDE.0)
                >> (root::BOUND_BITS + SQUARE_BITS / 2))
                + 1;
            (spread <= WIDEST_HALF.0 * length)
                .then(|| Self::new(behind, way, length as i32, spread as i32))
        })
    }

    /// Of the unsettled `blocks` with these `planes`, those that it passes through, and those that it
    /// says nothing of.
    #[inline(never)]
    pub(super) fn met_and_beyond(
        &self,
        settled: &BitSet<'_>,
        blocks: Range<usize>,
        planes: &[Plane],
    ) -> [Members; 2] {
        let (corridor, mut beyond) = (*self, Members::none_from(blocks.start));
        let met = settled.select_blocks(blocks, planes, |block, &Plane { circle, .. }| {
            if circle.is_covered_from(corridor.behind) {
                return corridor.meets(circle);
            }
            beyond = beyond.with(block);
            false
        });
        [met, beyond]
    }

    /// Whether a point of the circle may lie in it.
    #[inline(always)]
    fn meets(&self, circle: Circle) -> bool {
        let Offset { x, y } = circle.seen_from(self.behind);
        (self.way.x * y - self.way.y * x).abs()
            <= circle.radius().0 as i32 * self.length + self.spread
    }
}

/// Of some points of a block, the one with the least `|rp|² − L²`. That comes first, rounded up, with
/// [`SQUARE_BITS`] after the point.
#[inline(never)]
fn nearest_to_walk(
    start: Vicinity,
    head: Head,
    among: Members,
    points: &[Packed; BLOCK],
    heads: &[Head; BLOCK],
) -> Option<(u32, usize)> {
    // Over this, no corridor that is thin enough begins so near.
    let mut best = (4 << SQUARE_BITS, usize::MAX);
    for point in among {
        let lead = i64::from(head.wrapping_sub(heads.at(point % BLOCK)));
        let square = start.square_to(points.at(point % BLOCK)) << SQUARE_BITS;
        let shortfall = square.saturating_sub((lead.pow(2) >> Head::BITS) as u32);
        if shortfall < best.0 && lead > 0 {
            best = (shortfall, point);
        }
    }
    (best.1 != usize::MAX).then_some(best)
}
