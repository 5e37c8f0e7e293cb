//! Every place and time that the walker can reach, in just the bytes that the case needs.

use core::fmt;
use core::ops::Range;
use core::task::{Poll, ready};

use bytemuck::Zeroable;

use super::frame::Frame;
use super::row::Row;
use super::search::{Progress, Search};
use super::{Summary, Trip};
use crate::budget::Budget;
use crate::memory::{Arena, Bytes, Slots, copy};
use crate::task::Task;
use crate::{Cell, Seconds, SolveError, Word};

/// How layers lie in memory: by delay, then `x`, then `y`, with each row in whole bytes.
///
/// There is a layer for each second of energy. Behind the start a delay can be greater than that, so
/// delays wrap around. No bit is wanted twice, since one cell's delays are as far apart as its times.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Extent {
    frame: Frame,
    energy: u32,
    /// The layers recorded. Later delays reach nothing.
    delays: u32,
}

impl Extent {
    /// With no layer yet.
    pub(super) const fn new(frame: Frame, energy: Seconds) -> Self {
        Self { frame, energy: energy.0, delays: 0 }
    }

    /// The same for the statement's trip to `corner`. Any other has the same size.
    pub(super) const fn of_field(corner: Cell, energy: Seconds) -> Self {
        Self::new(Frame::new(corner, Trip::across(corner)), energy)
    }

    /// The memory for all the layers.
    pub(super) const fn size(self) -> Bytes {
        Bytes::of::<u8>(self.row_start(self.energy as usize + 1, 0))
    }

    const fn row_len(self) -> usize {
        self.frame.corner().y as usize / 8 + 1
    }

    const fn row_start(self, layer: usize, x: usize) -> usize {
        (layer * (self.frame.corner().x as usize + 1) + x) * self.row_len()
    }

    /// The bytes of row `x` at this `delay`.
    fn row(self, delay: u32, x: usize) -> Range<usize> {
        let start = self.row_start(delay.checked_rem(self.energy + 1).unwrap_or(0) as usize, x);
        start..start + self.row_len()
    }
}

/// Every place and time that the walker can reach, from
/// [`Case::explore_in_place`](super::Case::explore_in_place). It borrows the buffer that holds them.
#[derive(Clone, Copy)]
pub struct Exploration<'w> {
    pub(super) layers: &'w [u8],
    pub(super) extent: Extent,
}

impl<'w> Exploration<'w> {
    /// Whether the walker can be alive on `cell` at `time`, with energy left. Takes constant time.
    #[must_use]
    pub fn can_be_at(&self, cell: Cell, time: Seconds) -> bool {
        self.in_frame(cell).is_some_and(|cell| self.holds(cell, time))
    }

    fn is_on_field(&self, cell: Cell) -> bool {
        let corner = self.extent.frame.corner();
        cell.x <= corner.x && cell.y <= corner.y
    }

    fn in_frame(&self, cell: Cell) -> Option<Cell> {
        self.is_on_field(cell).then(|| self.extent.frame.mirror(cell))
    }

    /// Like [`Self::can_be_at`], for a `cell` in the frame.
    fn holds(&self, cell: Cell, time: Seconds) -> bool {
        let Extent { frame, energy, delays } = self.extent;
        let bit = || {
            let delay = frame.delay(cell, time).filter(|&delay| delay < delays)?;
            let row = self.layers.get(self.extent.row(delay, cell.x as usize))?;
            Some(row.get(cell.y as usize / 8)? >> (cell.y % 8) & 1)
        };
        time.0 <= energy && self.is_on_field(cell) && bit() == Some(1)
    }

    /// The earliest time on the goal, if any. Takes time linear in the energy.
    #[must_use]
    pub fn answer(&self) -> Option<Seconds> {
        let goal = self.extent.frame.trip().goal;
        (0..=self.extent.energy).map(Seconds).find(|&time| self.can_be_at(goal, time))
    }

    /// The cell in each second of a route to `cell` at `time`, from there back to the start, in
    /// constant time for each. It is empty if there is no such route.
    pub fn route_back(&self, cell: Cell, time: Seconds) -> impl Iterator<Item = Cell> + use<'w> {
        let explored = *self;
        // In the frame, so that it chooses among equal moves as `Case::route` does.
        let end =
            self.in_frame(cell).filter(|&cell| self.holds(cell, time)).map(|cell| (cell, time));
        let steps = core::iter::successors(end, move |&(cell, Seconds(time))| {
            let time = Seconds(time.checked_sub(1)?);
            let mut moves = core::iter::once(cell).chain(cell.neighbours());
            Some((moves.find(|&cell| explored.holds(cell, time))?, time))
        });
        steps.map(move |(cell, _)| explored.extent.frame.mirror(cell))
    }
}

impl fmt::Debug for Exploration<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Exploration").field("answer", &self.answer()).finish_non_exhaustive()
    }
}

/// Makes a sweep for each second of energy, and records its layer.
pub(super) struct Explorer<'r> {
    summary: Summary,
    progress: Progress,
    layers: &'r mut [u8],
    extent: Extent,
}

impl<'r> Explorer<'r> {
    /// `layers` must have the [`Extent::size`] of the case.
    pub(super) fn new(summary: Summary, layers: &'r mut [u8]) -> Self {
        let extent = Extent::new(summary.frame, summary.energy);
        Self { summary, progress: Progress::new(&summary), layers, extent }
    }
}

impl Task for Explorer<'_> {
    type Output = Extent;

    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Extent, SolveError>> {
        let Self { summary, progress, layers, extent } = self;
        let mut search = Search::attach(&mut Arena::new(buffer), summary, progress, budget)
            .ok_or(SolveError::TooSmall { needed: summary.workspace() })?;
        while let Ok(time_left) = u32::try_from(extent.energy as i32 - search.clock().0)
            && !search.is_exhausted()
        {
            ready!(search.advance(budget));
            for (x, row) in search.last.iter().enumerate() {
                let in_time = Row::before((time_left + 1).saturating_sub(x as u32));
                let (stored, mut earlier) = (layers.part_mut(extent.row(extent.delays, x)), [0; _]);
                if extent.delays > extent.energy {
                    copy(stored, &mut earlier);
                }
                let cells = u128::from_le_bytes(earlier) | row.bits() & in_time.bits();
                copy(&cells.to_le_bytes(), stored);
            }
            extent.delays += 1;
            budget.spend(4 * search.last.len());
        }
        Poll::Ready(Ok(*extent))
    }
}
