//! Cutting short a series of points that each lower the same keys again.
//!
//! Let a row of points lead toward a crowd, with keys that rise more slowly than the crowd comes nearer.
//! Each in turn would then lower every key there. But they are open long before their turn, since
//! they were reached from out of that crowd's reach. So when many keys have been lowered again, we take
//! one of them and find the open point that would lower it most. That point makes its offers early, and
//! the points before it have nothing left to lower.
//!
//! An early offer is raised by [`MARGIN`], so it is only a bound: if the point is of any use, then it
//! lowers the key again in its turn, or another does. Every key of a short walk still comes from a settled
//! point.

use core::task::{Poll, ready};

use crate::bitset::Members;
use crate::budget::Budget;
use crate::memory::Slots;
use crate::minefield::crowd::{STEPS_PER_PLANE, Sieve};
use crate::minefield::exact::{Head, root};

/// Over the rounding of any fine key.
pub(super) const MARGIN: Head = 2;

/// Lowering so many keys takes several times as long as looking ahead.
const KEYS_PER_LOOK: u16 = 4096;

/// What it takes to try one open point.
pub(crate) const STEPS_PER_CANDIDATE: usize = 3;

/// Counts the keys that are lowered again, and looks ahead when they are many.
#[derive(Clone, Copy, Default)]
pub(super) struct Lookahead {
    lowered: u16,
    look: Option<Look>,
}

/// How far one look has come.
#[derive(Clone, Copy)]
struct Look {
    target: u16,
    next_block: u16,
    /// The open point with the best offer so far, or else the target.
    best: u16,
    /// How far that offer is under the target's key.
    gain: Head,
}

impl Lookahead {
    /// Notes some points whose keys were lowered, and not for the first time.
    pub(super) fn note(&mut self, lowered: &Members) {
        self.lowered += lowered.len() as u16;
        if self.lowered >= KEYS_PER_LOOK
            && let Some(target) = lowered.clone().next().map(|point| point as u16)
        {
            let look = Look { target, next_block: 0, best: target, gain: 0 };
            *self = Self { lowered: 0, look: Some(look) };
        }
    }

    pub(super) fn is_due(&self) -> bool {
        self.look.is_some()
    }

    /// The point that should make its offers early, if any. Takes at most one test of each block.
    #[inline(never)]
    pub(super) fn resume(&mut self, sieve: &Sieve<'_>, budget: &mut Budget) -> Poll<Option<usize>> {
        let Some(look) = &mut self.look else { return Poll::Ready(None) };
        let target = usize::from(look.target);
        let (end, head) = (sieve.points.at(target).unpack(), sieve.heads.at(target));
        while usize::from(look.next_block) < sieve.open.blocks() {
            ready!(budget.check());
            budget.spend(STEPS_PER_PLANE);
            let to_beat = head.wrapping_sub(look.gain);
            for from in sieve.useful_starts(end, to_beat, look.next_block.into(), budget) {
                budget.spend(STEPS_PER_CANDIDATE);
                let stride = sieve.points.at(from).unpack().to(end);
                let lead = head.wrapping_sub(sieve.heads.at(from));
                if stride.is_stride() && lead > look.gain {
                    let gain = lead - root::quick(stride.square() as u32) as Head;
                    if gain > look.gain {
                        (look.best, look.gain) = (from as u16, gain);
                    }
                }
            }
            look.next_block += 1;
        }
        let best = usize::from(look.best);
        self.look = None;
        Poll::Ready((best != target).then_some(best))
    }
}
