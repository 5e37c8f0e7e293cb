//! All the castles' fire, at one delay or one time.

use core::task::{Poll, ready};

use super::Summary;
use super::frame::{Clock, Frame};
use super::lane::{Lane, Moment};
use super::row::Row;
use super::stored_castle::StoredCastle;
use crate::Cell;
use crate::budget::Budget;
use crate::memory::{Arena, Slots};

/// The steps to turn a castle into its lane.
pub(super) const BUILD_STEPS: u32 = 64;
/// The steps to take a lane back to an earlier delay.
pub(super) const REWIND_STEPS: usize = 3;

/// What a [`Fire`] keeps over a pause. Each is an index of its lanes.
pub(super) struct FireProgress {
    /// The slots from this one on still hold castles.
    built: usize,
    /// The lanes from this one on are walls, folded into `free`. The latest to form comes first.
    active: usize,
    /// The next lane to fire in this sweep.
    next: usize,
    /// The walls from this one on may have gaps in `free`, left by unfolding another.
    intact: usize,
}

impl FireProgress {
    pub(super) fn new(castles: usize) -> Self {
        Self { built: 0, active: castles, next: 0, intact: castles }
    }
}

/// The lanes, and the cells that they have not closed for good.
pub(super) struct Fire<'a> {
    pub(super) lanes: &'a mut [Lane],
    /// Cells with no castle, and not under fire in every second.
    pub(super) free: &'a mut [Row],
    pub(super) progress: &'a mut FireProgress,
}

impl<'a> Fire<'a> {
    /// The lanes, and then `free`, as the arena's next words hold them.
    pub(super) fn attach<'w: 'a>(
        arena: &mut Arena<'w>,
        summary: &Summary,
        progress: &'a mut FireProgress,
    ) -> Option<Self> {
        let lanes = arena.take(summary.castles as usize)?;
        Some(Self { lanes, free: arena.take(summary.rows())?, progress })
    }

    /// Takes the castles, which the lanes' slots still hold, into the `frame`. Makes `free` the field
    /// less those castles.
    pub(super) fn place_castles(&mut self, frame: Frame) {
        let castle = bytemuck::must_cast::<Lane, StoredCastle>;
        if frame.is_mirrored() != [false; 2] {
            for slot in &mut *self.lanes {
                *slot = bytemuck::must_cast(castle(*slot).mirrored(frame));
            }
        }
        self.free.fill(Row::before(frame.corner().y + 1));
        for &slot in &*self.lanes {
            let Cell { x, y } = castle(slot).cell();
            self.free.get_mut(x as usize).into_iter().for_each(|row| row.remove(y));
        }
    }

    /// Turns each castle into its lane at the first delay, which walks its line of fire.
    pub(super) fn build_lanes(&mut self, delay: Clock, budget: &mut Budget) -> Poll<()> {
        budget.pass::<BUILD_STEPS>(&mut self.progress.built, self.lanes.len(), |chunk| {
            for slot in self.lanes.part_mut(chunk) {
                *slot = Lane::new(bytemuck::must_cast(*slot), self.free, delay);
            }
        })
    }

    /// Whether [`Self::remove_deadly`] paused with some active lane's bullets already removed.
    pub(super) fn is_under_way(&self) -> bool {
        self.progress.next > 0
    }

    /// Removes the active lanes' bullets from `rows`. Finish it for each moment in turn.
    #[inline(never)]
    pub(super) fn remove_deadly(
        &mut self,
        moment: Moment,
        rows: &mut [Row],
        budget: &mut Budget,
    ) -> Poll<()> {
        let mut index = core::mem::take(&mut self.progress.next);
        let mut active = self.lanes.part_mut(0..self.progress.active);
        while let Some(lane) = active.get_mut(index) {
            if budget.check().is_pending() {
                self.progress.next = index;
                return Poll::Pending;
            }
            budget.spend(lane.remove_deadly(moment, rows));
            if lane.is_wall(moment) {
                // From here on it costs nothing.
                budget.spend(lane.remove_landings(self.free));
                let Some((last, rest)) = active.split_last_mut() else { break };
                rest.get_mut(index).into_iter().for_each(|lane| core::mem::swap(lane, last));
                self.progress.active = rest.len();
                active = rest;
            } else {
                index += 1;
            }
        }
        Poll::Ready(())
    }

    /// Takes the lanes back by so many delays, to `delay`. [`Self::unfold_walls`] must follow.
    pub(super) fn rewind(&mut self, by: u32, delay: Clock, budget: &mut Budget) {
        self.lanes.iter_mut().for_each(|lane| lane.rewind(by, delay));
        budget.spend(REWIND_STEPS * self.lanes.len());
    }

    /// Makes the walls that have not formed by `moment` into lanes again. That frees cells which
    /// they share with other walls, so those are then folded anew.
    pub(super) fn unfold_walls(&mut self, moment: Moment, budget: &mut Budget) -> Poll<()> {
        let FireProgress { active, intact, .. } = self.progress;
        while let Some(wall) = self.lanes.get(*active).filter(|wall| wall.is_growing(moment)) {
            ready!(budget.check());
            budget.spend(wall.insert_landings(self.free));
            *active += 1;
            *intact = *active;
        }
        while let Some(wall) = self.lanes.get(*intact) {
            ready!(budget.check());
            budget.spend(wall.remove_landings(self.free));
            *intact += 1;
        }
        Poll::Ready(())
    }
}
