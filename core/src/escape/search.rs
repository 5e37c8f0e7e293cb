//! The search, one delay at a time.

use core::task::{Poll, ready};

use super::Summary;
use super::checkpoints::Checkpoint;
use super::fire::{Fire, FireProgress};
use super::frame::{Clock, Frame};
use super::lane::Moment;
use super::row::{Row, contains};
use crate::Cell;
use crate::budget::Budget;
use crate::log::log;
use crate::memory::{Arena, Bytes, Slots, copy};

/// What a [`Search`] keeps over a pause.
pub(super) struct Progress {
    pub(super) fire: FireProgress,
    is_started: bool,
    starts_on_castle: bool,
    /// The sweeps made, which is the delay of the next.
    sweeps: u32,
    /// No row from this one on has been reached.
    rows_reached: usize,
    /// How many delays in a row have reached nothing.
    empty_delays: u32,
}

impl Progress {
    pub(super) fn new(summary: &Summary) -> Self {
        let fire = FireProgress::new(summary.castles as usize);
        Self {
            fire,
            is_started: false,
            starts_on_castle: false,
            sweeps: 0,
            rows_reached: 0,
            empty_delays: 0,
        }
    }
}

/// What can be reached with each delay in turn. Every layer has a bit for every cell, so none can
/// overflow.
pub(super) struct Search<'a> {
    pub(super) fire: Fire<'a>,
    /// The cells with no bullet at the delay in hand. It is spare between sweeps.
    pub(super) open: &'a mut [Row],
    /// What can be reached with the last delay, and with the one before.
    pub(super) last: &'a mut [Row],
    pub(super) before_last: &'a mut [Row],
    pub(super) frame: Frame,
    starts_on_castle: bool,
    sweeps: &'a mut u32,
    rows_reached: &'a mut usize,
    empty_delays: &'a mut u32,
}

impl<'a> Search<'a> {
    pub(super) const fn size(rows: usize) -> Bytes {
        Bytes::of::<Row>(4 * rows)
    }

    /// The steps to place the castles and clear the layers.
    pub(super) const fn start_steps(rows: usize, castles: usize) -> usize {
        2 * (rows + castles)
    }

    /// The steps of one sweep besides its lanes'.
    pub(super) const fn sweep_steps(rows: usize, rows_reached: usize) -> usize {
        8 + rows / 2 + 2 * rows_reached
    }

    /// The search as the arena's next words hold it, the castles first. The first call clears it.
    pub(super) fn attach<'w: 'a>(
        arena: &mut Arena<'w>,
        summary: &Summary,
        progress: &'a mut Progress,
        budget: &mut Budget,
    ) -> Option<Self> {
        let Progress { fire, is_started, starts_on_castle, sweeps, rows_reached, empty_delays } =
            progress;
        let (mut fire, rows) = (Fire::attach(arena, summary, fire)?, summary.rows());
        let (open, layers) = arena.take(3 * rows)?.split_at_mut_checked(rows)?;
        let frame = summary.frame;
        if !core::mem::replace(is_started, true) {
            log!(debug, "escape: {=u32} castles, goal {}", summary.castles, frame.trip().goal);
            fire.place_castles(frame);
            *starts_on_castle = !contains(fire.free, frame.start());
            layers.fill(Row::default());
            budget.spend(Self::start_steps(rows, fire.lanes.len()));
        }
        // The layers change places at each sweep.
        let (even, odd) = layers.split_at_mut_checked(rows)?;
        let (last, before_last) = if *sweeps % 2 == 0 { (even, odd) } else { (odd, even) };
        let starts_on_castle = *starts_on_castle;
        Some(Self {
            fire,
            open,
            last,
            before_last,
            frame,
            starts_on_castle,
            sweeps,
            rows_reached,
            empty_delays,
        })
    }

    /// The sweeps made. `last` is for a delay of one less.
    pub(super) fn sweeps(&self) -> u32 {
        *self.sweeps
    }

    /// The delay of the next sweep.
    pub(super) fn clock(&self) -> Clock {
        self.frame.clock(*self.sweeps)
    }

    /// A move adds at most 2 to the delay, so nothing follows two empty layers.
    pub(super) fn is_exhausted(&self) -> bool {
        *self.empty_delays >= 2
    }

    /// Makes `last` the cells that can be reached with the next delay, from 0 up.
    pub(super) fn advance(&mut self, budget: &mut Budget) -> Poll<()> {
        if *self.sweeps == 0 {
            ready!(self.fire.build_lanes(self.clock(), budget));
        }
        ready!(budget.check());
        if !self.fire.is_under_way() {
            copy(self.fire.free, self.open);
        }
        ready!(self.fire.remove_deadly(Moment::Delay(self.clock()), self.open, budget));
        if *self.sweeps == 0 {
            self.first_sweep();
        } else {
            self.sweep();
        }
        *self.sweeps += 1;
        budget.spend(Self::sweep_steps(self.open.len(), *self.rows_reached));
        Poll::Ready(())
    }

    /// Goes back to a checkpoint whose stage is a number of sweeps.
    /// [`Fire::unfold_walls`] must follow.
    pub(super) fn rewind(&mut self, checkpoint: Checkpoint<'_>, budget: &mut Budget) {
        let (sweeps, by) = (checkpoint.stage, *self.sweeps - checkpoint.stage);
        self.fire.rewind(by, self.frame.clock(sweeps), budget);
        if by % 2 == 1 {
            core::mem::swap(&mut self.last, &mut self.before_last);
        }
        checkpoint.restore(&mut [self.last, self.before_last], budget);
        let mut rows = self.last.iter().zip(&*self.before_last);
        let last_reached = rows.rposition(|(a, b)| !a.is_empty() || !b.is_empty());
        *self.rows_reached = last_reached.map_or(0, |x| x + 1);
        (*self.sweeps, *self.empty_delays) = (sweeps, 0);
    }

    /// The walker comes onto the start as if he had waited there, even if a castle is on it. No bullet
    /// can be there then.
    fn first_sweep(&mut self) {
        let Cell { x, y } = self.frame.start();
        let x = x as usize;
        self.last.get_mut(x).into_iter().for_each(|row| row.insert(y));
        if self.starts_on_castle {
            self.open.get_mut(x).into_iter().for_each(|row| row.insert(y));
        }
        *self.rows_reached = x + 1;
        self.sweep();
        self.before_last.set(x, Row::default());
    }

    /// Waiting adds 1 to the delay, a step away from the goal adds 2, and a step toward it adds
    /// nothing. The new layer overwrites the one before last.
    #[inline(never)]
    fn sweep(&mut self) {
        // One pass needs more registers than a 32-bit chip has, so there the seeds are stored first.
        const HAS_TWO_PASSES: bool = usize::BITS < 64;
        let seeds = |waited: Row, level: u128, below: u128| waited.bits() | below | level >> 1;
        let (layer, seeded) = (&mut *self.before_last, *self.rows_reached);
        if HAS_TWO_PASSES {
            let mut below = 0;
            for (row, &waited) in layer.part_mut(0..seeded).iter_mut().zip(&*self.last).rev() {
                (*row, below) = (Row::new(seeds(waited, row.bits(), below)), row.bits());
            }
        }
        let rows = self.open.len().min(self.last.len()).min(layer.len());
        let (mut above, mut x) = (0, 0);
        while x < rows && (x < seeded || above != 0) {
            let mut entered = layer.at(x).bits();
            if !HAS_TWO_PASSES {
                let below = layer.get(x + 1).map_or(0, |row| row.bits());
                entered = seeds(self.last.at(x), entered, below);
            }
            above = self.open.at(x).flood(above | entered);
            layer.set(x, Row::new(above));
            x += 1;
        }
        *self.rows_reached = x;
        let is_empty = self.before_last.part(0..x).iter().all(Row::is_empty);
        *self.empty_delays = if is_empty { *self.empty_delays + 1 } else { 0 };
        core::mem::swap(&mut self.last, &mut self.before_last);
    }
}
