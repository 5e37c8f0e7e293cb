//! Taking a search back to earlier stages, by sweeping again from copies of its layers.
//!
//! The copies are placed as in Griewank's binomial checkpointing ("Achieving logarithmic growth of
//! temporal and spatial complexity in reverse automatic differentiation", 1992). It departs from
//! that in planning each stride as it comes, since a route may skip stages.

use super::congruence::at_least_one;
use super::row::Row;
use super::{MAX_ENERGY, at_most};
use crate::Word;
use crate::budget::Budget;
use crate::memory::{Arena, Bytes, Slots, copy};

/// What [`Checkpoints`] keep over a pause.
#[derive(Default)]
pub(super) struct Schedule {
    /// The checkpoints in use.
    len: usize,
    /// The stage to go back to.
    target: u32,
    /// The stage at which to take the next checkpoint, if short of the target.
    next_stop: u32,
}

/// A search's layers at one stage, end to end. At stage 0, which is not stored, they are empty.
#[derive(Clone, Copy, Default)]
pub(super) struct Checkpoint<'a> {
    pub(super) stage: u32,
    rows: &'a [Row],
}

impl Checkpoint<'_> {
    /// The steps to take or restore one of so many rows.
    pub(super) const fn steps(rows: usize) -> usize {
        16 + rows
    }

    pub(super) fn restore(self, layers: &mut [&mut [Row]], budget: &mut Budget) {
        let mut start = 0;
        for layer in layers {
            match self.rows.get(start..start + layer.len()) {
                Some(rows) => _ = copy(rows, layer),
                None => layer.fill(Row::default()),
            }
            start += layer.len();
        }
        budget.spend(Self::steps(start));
    }
}

/// A stack of checkpoints, the latest on top.
pub(super) struct Checkpoints<'a> {
    stages: &'a mut [Word],
    rows: &'a mut [Row],
    rows_each: usize,
    schedule: &'a mut Schedule,
}

impl<'a> Checkpoints<'a> {
    /// The memory for one of so many rows.
    pub(super) const fn size(rows: usize) -> Bytes {
        Bytes::of::<Word>(1).plus(Bytes::of::<Row>(rows))
    }

    /// How many of so many rows fit in `room`. No route has a use for more than its seconds.
    pub(super) const fn count(room: Bytes, rows: usize) -> u32 {
        match room.0.checked_div(Self::size(rows).0) {
            Some(count) if count < MAX_ENERGY.0 as usize => count as u32,
            _ => MAX_ENERGY.0,
        }
    }

    /// As many as the rest of the arena holds, which may be none.
    pub(super) fn attach(
        mut arena: Arena<'a>,
        rows_each: usize,
        schedule: &'a mut Schedule,
    ) -> Option<Self> {
        let count = Self::count(Bytes(arena.room_for::<u8>()), rows_each) as usize;
        let (stages, rows) = (arena.take(count)?, arena.take(count * rows_each)?);
        Some(Self { stages, rows, rows_each, schedule })
    }

    /// The stage last given to [`Self::go_back`], or else 0.
    pub(super) fn target(&self) -> u32 {
        self.schedule.target
    }

    /// The latest checkpoint at or before `target`. Targets must fall from call to call.
    pub(super) fn go_back(&mut self, target: u32) -> Checkpoint<'_> {
        let used = self.stages.part(0..self.schedule.len);
        let top = used.iter().rposition(|&stage| stage as u32 <= target);
        let stage = top.map_or(0, |top| used.at(top) as u32);
        (self.schedule.len, self.schedule.target) = (top.map_or(0, |top| top + 1), target);
        self.plan(stage);
        top.map_or(Checkpoint::default(), |top| Checkpoint { stage, rows: self.slot(top) })
    }

    /// Takes a checkpoint if one is due. Call it at each stage on the way to the target.
    pub(super) fn offer(&mut self, stage: u32, layers: &[&[Row]], budget: &mut Budget) {
        if stage != self.schedule.next_stop || stage >= self.schedule.target {
            return;
        }
        let top = self.schedule.len;
        self.stages.set(top, stage.into());
        let (slot, mut start) = (self.slot(top), 0);
        for layer in layers {
            start += copy(layer, slot.part_mut(start..slot.len()));
        }
        budget.spend(Checkpoint::steps(start));
        self.schedule.len += 1;
        self.plan(stage);
    }

    fn plan(&mut self, stage: u32) {
        let spare = self.stages.len() - self.schedule.len;
        self.schedule.next_stop = stage + stride(self.schedule.target - stage, spare as u32);
    }

    fn slot(&mut self, index: usize) -> &mut [Row] {
        self.rows.part_mut(index * self.rows_each..(index + 1) * self.rows_each)
    }
}

/// How many stages are passed in visiting all those up to `distance` in reverse, with `spare`
/// checkpoints. This grows with the distance, so a route that skips some passes no more.
///
/// Just `C(s + r, r)` of the states can be had with `r` passes or fewer, as in [`stride`]. So each
/// `r` from 0 up adds one pass for each of the other states.
pub(super) const fn stages_passed(distance: u32, spare: u32) -> u32 {
    let (stored, states) = (at_most(spare, distance) + 1, distance + 1);
    let (mut passed, mut covered, mut r) = (0, 1, 0);
    while covered < states {
        passed += states - covered;
        r += 1;
        covered = covered * (stored + r) / at_least_one(r).get();
    }
    passed
}

/// How many of `distance` stages to pass before the next checkpoint, with `spare` of them unused.
///
/// With `s` stored states, and no stage passed more than `r` times, `C(s + r, r)` states can be
/// visited in reverse. Those before the new checkpoint have used one of their `r` passes, and those
/// after it have one state fewer to store, which is Pascal's rule. So take the least `r` that
/// covers the distance, and go as far as `r - 1` covers, but leave the states after it no fewer
/// than they could cover with `r - 1`.
fn stride(distance: u32, spare: u32) -> u32 {
    if spare == 0 {
        return distance;
    }
    let (stored, states) = (spare + 1, distance + 1);
    // What `r - 2`, `r - 1` and `r` cover. No product passes 1,002 × 2,002.
    let (mut fewest, mut fewer, mut covered, mut r) = (0, 1, stored + 1, 1);
    while covered < states {
        r += 1;
        (fewest, fewer, covered) = (fewer, covered, covered * (stored + r) / at_least_one(r));
    }
    fewer.min(states - (fewer - fewest))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The sweeps to visit every state up to `distance` in reverse, from a stored state 0.
    fn sweeps(distance: u32, spare: u32) -> u32 {
        if distance == 0 {
            return 0;
        }
        let first = stride(distance, spare);
        first + sweeps(distance - first, spare.saturating_sub(1)) + sweeps(first - 1, spare)
    }

    #[test]
    fn no_other_strides_take_fewer_sweeps() {
        let mut least: Vec<u32> = (0..200).map(|distance| distance * (distance + 1) / 2).collect();
        for spare in 1..9 {
            let with_one_fewer = least.clone();
            for distance in 1..200 {
                let total =
                    |first| first as u32 + with_one_fewer[distance - first] + least[first - 1];
                least[distance] = (1..=distance).map(total).min().unwrap();
                assert_eq!(sweeps(distance as u32, spare), least[distance], "{distance} {spare}");
                assert_eq!(stages_passed(distance as u32, spare), least[distance]);
            }
        }
    }

    #[test]
    fn seven_checkpoints_cover_the_longest_delay_in_about_four_times_its_sweeps() {
        assert_eq!([0, 7].map(|spare| sweeps(800, spare)), [320_400, 3_290]);
        assert_eq!([0, 7, 1_000].map(|spare| stages_passed(800, spare)), [320_400, 3_290, 800]);
    }
}
