//! All the castles' fire, at one delay.

use core::task::{Poll, ready};

use super::frame::{Clock, Frame};
use super::lane::Lane;
use super::row::Row;
use super::stored_castle::StoredCastle;
use crate::Cell;
use crate::budget::Budget;
use crate::memory::{Slots, copy};

/// What a [`Fire`] keeps over a pause. Each is an index of its lanes.
pub(super) struct FireProgress {
    /// The slots from this one on still hold castles.
    built: usize,
    /// The lanes from this one on are walls, folded into `free`. The latest to form comes first.
    active: usize,
    /// The next lane to fire at this delay.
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

impl Fire<'_> {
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
        budget.pass::<64>(&mut self.progress.built, self.lanes.len(), |chunk| {
            for slot in self.lanes.part_mut(chunk) {
                *slot = Lane::new(bytemuck::must_cast(*slot), self.free, delay);
            }
        })
    }

    /// Makes `open` the cells that are safe at `delay`. Finish it for each delay in turn.
    #[inline(never)]
    pub(super) fn find_open(
        &mut self,
        delay: Clock,
        open: &mut [Row],
        budget: &mut Budget,
    ) -> Poll<()> {
        let mut index = core::mem::take(&mut self.progress.next);
        let mut active = self.lanes.part_mut(0..self.progress.active);
        if index == 0 {
            copy(self.free, open);
        }
        while let Some(lane) = active.get_mut(index) {
            if budget.check().is_pending() {
                self.progress.next = index;
                return Poll::Pending;
            }
            budget.spend(lane.remove_deadly(delay, open));
            if lane.is_wall() {
                // From here on it costs nothing.
                budget.spend(lane.remove_deadly(delay, self.free));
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

    /// Takes the active lanes back by so many delays, to `delay`. [`Self::unfold_walls`] must follow.
    pub(super) fn rewind(&mut self, by: u32, delay: Clock, budget: &mut Budget) {
        let active = self.lanes.part_mut(0..self.progress.active);
        active.iter_mut().for_each(|lane| lane.rewind(by, delay));
        budget.spend(2 * active.len());
    }

    /// Makes the walls that have not formed by `delay` into lanes again. That frees cells which
    /// they share with other walls, so those are then folded anew.
    pub(super) fn unfold_walls(&mut self, delay: Clock, budget: &mut Budget) -> Poll<()> {
        let FireProgress { active, intact, .. } = self.progress;
        while let Some(wall) = self.lanes.get_mut(*active).filter(|wall| wall.is_growing(delay)) {
            ready!(budget.check());
            wall.rewind(0, delay);
            budget.spend(wall.insert_landings(self.free));
            *active += 1;
            *intact = *active;
        }
        budget.pass::<32>(intact, self.lanes.len(), |chunk| {
            for wall in self.lanes.part_mut(chunk) {
                wall.remove_deadly(delay, self.free);
            }
        })
    }
}
