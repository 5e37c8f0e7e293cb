//! Taking the search back to earlier delays, by sweeping again from copies of its layers.
//!
//! The copies are placed as in Griewank's binomial checkpointing ("Achieving logarithmic growth of
//! temporal and spatial complexity in reverse automatic differentiation", 1992). It departs from
//! that in planning each stride as it comes, since a route may skip delays.

use core::task::{Poll, ready};

use bytemuck::{Pod, Zeroable};

use super::MAX_ENERGY;
use super::congruence::at_least_one;
use super::row::Row;
use super::search::Search;
use crate::budget::Budget;
use crate::memory::{Arena, Slots, copy};

/// What a checkpoint holds beside its two layers. All zeros is the start of the search.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Header {
    sweeps: u32,
    rows_reached: u32,
}

/// What [`Checkpoints`] keep over a pause.
#[derive(Default)]
pub(super) struct Schedule {
    /// The checkpoints in use.
    len: usize,
    /// The number of sweeps to go back to.
    target: u32,
    /// The number of sweeps at which to take the next checkpoint, if short of the target.
    next_stop: u32,
}

/// A stack of checkpoints, the latest on top.
pub(super) struct Checkpoints<'a> {
    headers: &'a mut [Header],
    layers: &'a mut [Row],
    schedule: &'a mut Schedule,
}

impl<'a> Checkpoints<'a> {
    /// As many as the rest of the arena holds, which may be none.
    pub(super) fn attach(
        mut arena: Arena<'a>,
        rows: usize,
        schedule: &'a mut Schedule,
    ) -> Option<Self> {
        let size = size_of::<Header>() + 2 * rows * size_of::<Row>();
        let count = arena.room_for::<u8>().checked_div(size)?.min(MAX_ENERGY.0 as usize);
        Some(Self { headers: arena.take(count)?, layers: arena.take(count * 2 * rows)?, schedule })
    }

    /// Restores the latest checkpoint with at most `target` sweeps, or else the start. Targets must
    /// fall from call to call, and [`Self::catch_up`] must follow.
    pub(super) fn go_back(&mut self, target: u32, search: &mut Search<'_>, budget: &mut Budget) {
        let used = self.headers.part(0..self.schedule.len);
        let top = used.iter().rposition(|header| header.sweeps <= target);
        let header = top.map_or(Header::zeroed(), |top| used.at(top));
        search.rewind(header.sweeps, header.rows_reached as usize, budget);
        if let Some(top) = top {
            let (last, before_last) = self.slot(top, search);
            copy(last, search.last);
            copy(before_last, search.before_last);
        }
        (self.schedule.len, self.schedule.target) = (top.map_or(0, |top| top + 1), target);
        self.plan(header.sweeps);
    }

    /// Sweeps on to the target, and takes checkpoints on the way. Once there, it is ready at once.
    pub(super) fn catch_up(&mut self, search: &mut Search<'_>, budget: &mut Budget) -> Poll<()> {
        ready!(search.fire.unfold_walls(search.clock(), budget));
        while search.sweeps() < self.schedule.target {
            if search.sweeps() == self.schedule.next_stop {
                self.push(search);
                budget.spend(16 + search.rows_reached());
            }
            ready!(search.advance(budget));
        }
        Poll::Ready(())
    }

    fn push(&mut self, search: &Search<'_>) {
        let (top, sweeps) = (self.schedule.len, search.sweeps());
        self.headers.set(top, Header { sweeps, rows_reached: search.rows_reached() as u32 });
        let (last, before_last) = self.slot(top, search);
        copy(search.last, last);
        copy(search.before_last, before_last);
        self.schedule.len += 1;
        self.plan(sweeps);
    }

    fn plan(&mut self, sweeps: u32) {
        let spare = self.headers.len() - self.schedule.len;
        self.schedule.next_stop = sweeps + stride(self.schedule.target - sweeps, spare as u32);
    }

    /// A checkpoint's two layers, as far as the rows that `search` has reached.
    fn slot(&mut self, index: usize, search: &Search<'_>) -> (&mut [Row], &mut [Row]) {
        let (start, len) = (index * 2 * search.last.len(), search.rows_reached());
        self.layers.part_mut(start..start + 2 * len).split_at_mut_checked(len).unwrap_or_default()
    }
}

/// How many of `distance` sweeps to make before the next checkpoint, with `spare` of them unused.
///
/// With `s` stored states, and no sweep made more than `r` times, `C(s + r, r)` states can be
/// visited in reverse. Those before the new checkpoint have used one of their `r` sweeps, and those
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
            }
        }
    }

    #[test]
    fn seven_checkpoints_cover_the_longest_delay_in_about_four_times_its_sweeps() {
        assert_eq!([0, 7].map(|spare| sweeps(800, spare)), [320_400, 3_290]);
    }
}
