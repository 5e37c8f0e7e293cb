//! What the stages' unit tests share.

use core::task::Poll;

use super::index::{RadixSort, Strips};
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
    let (mut sort, mut buffer) = (RadixSort::default(), buffer());
    finish(|budget| strips.sort(&mut sort, &mut points, Arena::new(&mut buffer), budget)).unwrap();
    points
}
