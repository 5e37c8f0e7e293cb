//! A radix sort for points, in the memory that their keys will later use.

use core::task::{Poll, ready};

use crate::budget::Budget;
use crate::memory::{Arena, NoRoom, Slots, copy};
use crate::minefield::IS_SIZE_OPTIMIZED;
use crate::minefield::point::{Packed, Point};

/// More counters than this would take longer to clear and sum than the pass that they save.
const MAX_DIGIT_BITS: u32 = 12;

/// So few points are sorted sooner by insertion than counters are set up.
const FEW_POINTS: usize = 8;

/// How far a sort has come. It goes from the least significant digit up.
#[derive(Default)]
pub(crate) struct RadixSort {
    digits_done: u32,
    digit: CountingSort,
    copied_back: usize,
}

/// How far the sort by one digit has come.
#[derive(Default)]
struct CountingSort {
    cleared: usize,
    counted: usize,
    summed: usize,
    total: u16,
    placed: usize,
}

impl RadixSort {
    /// Sorts by `key`, which has at most `bits` bits, in linear time. `arena` needs room for a copy
    /// of the points and two counters; more counters make fewer passes.
    #[inline]
    pub(crate) fn resume(
        &mut self,
        points: &mut [Packed],
        bits: u32,
        key: impl Fn(Point) -> u32 + Copy,
        mut arena: Arena<'_>,
        budget: &mut Budget,
    ) -> Poll<Result<(), NoRoom>> {
        if !IS_SIZE_OPTIMIZED && points.len() <= FEW_POINTS {
            // A sort that has ended may be resumed again, and must then spend nothing.
            if core::mem::replace(&mut self.digits_done, 1) == 0 {
                budget.spend(sort_by_insertion(points, key));
            }
            return Poll::Ready(Ok(()));
        }
        let spare = arena.take(points.len()).ok_or(NoRoom)?;
        let counters = arena.room_for::<u16>().min(4 * points.len());
        let widest = counters.checked_ilog2().unwrap_or(0).clamp(1, MAX_DIGIT_BITS);
        let digits = divide_up(bits, widest).max(1);
        let digit_bits = divide_up(bits, digits);
        let starts = arena.take::<u16>(1 << digit_bits).ok_or(NoRoom)?;

        while self.digits_done < digits {
            let shift = self.digits_done * digit_bits;
            let higher_digits = move |point: &Packed| (key(point.unpack()) >> shift) as usize;
            let (from, to) = match self.digits_done % 2 {
                0 => (&*points, &mut *spare),
                _ => (&*spare, &mut *points),
            };
            ready!(self.digit.resume(from, to, starts, higher_digits, budget));
            (self.digits_done, self.digit) = (self.digits_done + 1, CountingSort::default());
        }
        let in_spare = if digits % 2 == 1 { points.len() } else { 0 };
        ready!(budget.pass::<1>(&mut self.copied_back, in_spare, |chunk| {
            copy(spare.part(chunk.clone()), points.part_mut(chunk));
        }));
        Poll::Ready(Ok(()))
    }
}

/// Gives the same order as the radix sort, and returns its steps: one for each point and each move.
fn sort_by_insertion(points: &mut [Packed], key: impl Fn(Point) -> u32) -> usize {
    let mut steps = points.len();
    for next in 1..points.len() {
        let (point, mut place) = (points.at(next), next);
        while place > 0 && key(points.at(place - 1).unpack()) > key(point.unpack()) {
            points.set(place, points.at(place - 1));
            place -= 1;
        }
        points.set(place, point);
        steps += next - place;
    }
    steps
}

/// Like `div_ceil`, which would link a panic wherever the optimiser cannot see that `by` is not 0.
fn divide_up(value: u32, by: u32) -> u32 {
    (value + by - 1).checked_div(by).unwrap_or(0)
}

impl CountingSort {
    /// Sorts by the low bits of `key`. `starts` has an entry for each value of those. It first counts
    /// each digit, and then holds where its next point goes.
    #[inline(never)]
    fn resume(
        &mut self,
        from: &[Packed],
        to: &mut [Packed],
        starts: &mut [u16],
        key: impl Fn(&Packed) -> usize,
        budget: &mut Budget,
    ) -> Poll<()> {
        let Self { cleared, counted, summed, total, placed } = self;
        // Masking with the length shows the compiler that no digit is out of bounds.
        let Some(mask) = starts.len().checked_sub(1) else { return Poll::Ready(()) };
        let digit = |point: &Packed| key(point) & mask;
        ready!(budget.pass::<1>(cleared, starts.len(), |chunk| starts.part_mut(chunk).fill(0)));
        ready!(budget.pass::<2>(counted, from.len(), |chunk| {
            for digit in from.part(chunk).iter().map(&digit) {
                starts.set(digit, starts.at(digit) + 1);
            }
        }));
        ready!(budget.pass::<1>(summed, starts.len(), |chunk| {
            let counts = starts.part_mut(chunk).iter_mut();
            *total = counts.fold(*total, |total, count| total + core::mem::replace(count, total));
        }));
        budget.pass::<2>(placed, from.len(), |chunk| {
            for point in from.part(chunk) {
                let digit = digit(point);
                let place = starts.at(digit);
                starts.set(digit, place + 1);
                to.set(place.into(), *point);
            }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn points_with_equal_keys_keep_their_order_however_few() {
        let key = |point: Point| point.x.0;
        for len in 2..2 * FEW_POINTS as u32 {
            let point = |i: u32| Point::from_centimetres((len - i) * 7 % 5, i);
            let mut expected: Vec<_> = (0..len).map(point).collect();
            let mut points: Vec<_> = expected.iter().copied().map(Packed::new).collect();
            expected.sort_by_key(|&point| key(point));
            let (mut buffer, mut budget) = ([0; 20], Budget::new(Budget::MOST));
            let arena = Arena::new(&mut buffer);
            assert!(
                RadixSort::default().resume(&mut points, 3, key, arena, &mut budget).is_ready()
            );
            assert!(points.into_iter().map(Packed::unpack).eq(expected));
        }
    }

    #[test]
    fn any_number_of_counters_gives_the_same_order() {
        let key = |point: Point| point.x.0 << 20 | point.y.0;
        let point = |i: u32| Point::from_centimetres(i * i * 31 % 4093, i * 7919 % 999_979);
        let mut expected: Vec<_> = (0..320).map(point).collect();
        expected.sort();
        for words in [201, 202, 210, 300, 5000] {
            let mut points: Vec<_> = (0..320).map(point).map(Packed::new).collect();
            let (mut buffer, mut sort) = (vec![0; words], RadixSort::default());
            let budget = || Budget::new(crate::Steps(7));
            while sort
                .resume(&mut points, 32, key, Arena::new(&mut buffer), &mut budget())
                .is_pending()
            {}
            assert!(points.into_iter().map(Packed::unpack).eq(expected.iter().copied()));
        }
    }
}
