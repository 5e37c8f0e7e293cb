//! What the stages' unit tests share.

use core::task::Poll;

use super::exact::{Direction, Head, Strides};
use super::index::{Sorting, Strips};
use super::point::{Packed, Point};
use crate::budget::Budget;
use crate::memory::Arena;
use crate::{Steps, Word};

/// A buffer that is large enough for any of these tests, and full of junk.
pub(super) fn buffer() -> Vec<Word> {
    vec![Word::MAX / 3; 8192]
}

/// Does some work to its end, pausing it as often as it lets itself be paused.
pub(super) fn finish<T>(mut work: impl FnMut(&mut Budget) -> Poll<T>) -> T {
    loop {
        if let Poll::Ready(outcome) = work(&mut Budget::new(Steps(1))) {
            return outcome;
        }
    }
}

pub(super) fn sorted(points: &[Point], strips: Strips) -> Vec<Packed> {
    let mut points: Vec<_> = points.iter().copied().map(Packed::new).collect();
    let (mut sort, mut buffer) = (Sorting::default(), buffer());
    finish(|budget| strips.sort(&mut sort, &mut points, Arena::new(&mut buffer), budget)).unwrap();
    points
}

/// The strides of a quick search through a crowd.
pub(super) fn crowd_strides(start: Point, head: Head) -> Strides {
    let (heuristic, head_to_beat) = (Direction::NONE, head.wrapping_add(1));
    Strides { from: 0, start, head, heuristic, head_to_beat, headroom: 0, has_ceilings: false }
}
