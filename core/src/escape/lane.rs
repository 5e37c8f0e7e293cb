//! Where one castle's bullets are, delay by delay.

use core::num::NonZero;

use bytemuck::{Pod, Zeroable};

use super::row::Row;
use super::{Castle, Direction, MAX_ENERGY, MAX_SIDE};
use crate::Cell;

/// The cells on which a castle's bullets land: *stops* 1, 2, … at that many times its speed.
///
/// With delay σ he is on stop `j` at time `σ + x + y ± j·v`, where the castle is on `(x, y)`. A
/// bullet there was fired `j` seconds earlier, at `σ + x + y − j·lag` with `lag = 1 ∓ v`. It
/// exists if that is a multiple of the period and not negative. So the deadly stops are evenly
/// spaced, and the first of them advances evenly with σ: no division is needed after [`Self::aim`].
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lane {
    x: u8,
    y: u8,
    /// The speed, negative toward the origin.
    velocity: i8,
    /// 1 if bullets change `x`, and 0 if they change `y`.
    crosses_rows: u8,
    stops: u8,
    /// Stops past this one would need a shot before time 0.
    live_stops: u8,
    /// Stops between bullets. Before aiming, the period.
    spacing: u16,
    /// The first deadly stop, from 1 to `spacing`.
    first: u16,
    /// How far `first` moves from one deadly delay to the next.
    advance: u16,
    /// One delay in this many is deadly.
    cycle: u16,
    /// Delays until the next deadly one.
    wait: u16,
}

impl Lane {
    /// The lane of a castle within the statement's bounds, yet to be aimed.
    pub(super) fn new(castle: Castle) -> Self {
        // Anything faster leaves the field at once, and anything slower to reload fires once.
        let speed = castle.speed.min(MAX_SIDE + 1) as i8;
        let period = castle.period.0.min(MAX_ENERGY.0 + 1) as u16;
        let (velocity, crosses_rows) = match castle.direction {
            Direction::North => (-speed, 1),
            Direction::South => (speed, 1),
            Direction::West => (-speed, 0),
            Direction::East => (speed, 0),
        };
        let (x, y) = (castle.cell.x as u8, castle.cell.y as u8);
        Self { x, y, velocity, crosses_rows, spacing: period, ..Self::zeroed() }
    }

    pub(super) fn castle(&self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }

    /// Prepares for delay 0. `free` holds the field's cells without a castle.
    pub(super) fn aim(&mut self, free: &[Row]) {
        let sign = i32::from(self.velocity.signum());
        let step = if self.crosses_rows == 1 { (sign, 0) } else { (0, sign) };
        let is_free =
            |cell: &Cell| free.get(cell.x as usize).is_some_and(|row| row.contains(cell.y));
        let ahead = core::iter::successors(self.castle().offset(step), |cell| cell.offset(step));
        let range = ahead.take_while(is_free).count() as u32;
        let stops = range / at_least_one(self.velocity.unsigned_abs().into());

        let (period, lag, head_start) = (at_least_one(self.spacing.into()), self.lag(), self.sum());
        let (cycle, inverse) = gcd_and_inverse(modulo(lag, period), period);
        let spacing = at_least_one(period.get() / cycle);
        let wait = modulo(-(head_start as i32), cycle);
        let advance = modulo(inverse, spacing);
        let first = (head_start + wait) / cycle * advance % spacing;

        let live_stops = if lag > 0 { head_start / at_least_one(lag as u32) } else { stops };
        (self.stops, self.live_stops) = (stops as u8, live_stops.min(stops) as u8);
        (self.spacing, self.advance) = (spacing.get() as u16, advance as u16);
        self.first = if first == 0 { self.spacing } else { first as u16 };
        (self.cycle, self.wait) = (cycle.get() as u16, wait as u16);
    }

    /// Whether every live stop is deadly at every delay, as with a period of 1.
    pub(super) fn is_constant(&self) -> bool {
        self.stops == 0 || (self.spacing == 1 && self.cycle == 1)
    }

    /// Whether bullets have had time to reach every stop.
    pub(super) fn is_full(&self) -> bool {
        self.live_stops == self.stops
    }

    /// Removes from `rows` the cells that are deadly at `delay`, and returns the steps that took.
    /// Call it for each delay in turn.
    #[inline]
    pub(super) fn fire(&mut self, delay: u32, rows: &mut [Row]) -> usize {
        if !self.is_full() {
            let next_shot =
                (delay + self.sum()) as i32 - (i32::from(self.live_stops) + 1) * self.lag();
            self.live_stops += u8::from(next_shot >= 0);
        }
        if self.wait > 0 {
            self.wait -= 1;
            return 1;
        }
        let first = self.first;
        self.wait = self.cycle - 1;
        self.first += self.advance;
        if self.first > self.spacing {
            self.first -= self.spacing;
        }
        if first > self.live_stops.into() { 1 } else { self.remove_stops(first.into(), rows) }
    }

    #[inline]
    fn remove_stops(&self, first: i32, rows: &mut [Row]) -> usize {
        let (velocity, spacing) = (i32::from(self.velocity), i32::from(self.spacing));
        let (x, y, last) = (i32::from(self.x), i32::from(self.y), i32::from(self.live_stops));
        if self.crosses_rows == 0 {
            if let Some(row) = rows.get_mut(x as usize) {
                let [first, last] = [first, last].map(|stop| (y + stop * velocity) as u32);
                row.remove_every(first, (spacing * velocity.abs()) as u32, last);
            }
            return 1;
        }
        let (mut stop, mut steps) = (first, 0);
        while stop <= last {
            if let Some(row) = rows.get_mut((x + stop * velocity) as usize) {
                row.remove(y as u32);
            }
            stop += spacing;
            steps += 1;
        }
        steps
    }

    fn lag(&self) -> i32 {
        1 - i32::from(self.velocity)
    }

    fn sum(&self) -> u32 {
        u32::from(self.x) + u32::from(self.y)
    }
}

/// For divisors that are positive by construction.
fn at_least_one(value: u32) -> NonZero<u32> {
    NonZero::new(value).unwrap_or(NonZero::<u32>::MIN)
}

fn modulo(value: i32, modulus: NonZero<u32>) -> u32 {
    let rest = value.unsigned_abs() % modulus;
    if value < 0 && rest != 0 { modulus.get() - rest } else { rest }
}

/// The greatest common divisor, and a factor that turns `value` into it, modulo `modulus`.
fn gcd_and_inverse(value: u32, modulus: NonZero<u32>) -> (NonZero<u32>, i32) {
    let (mut gcd, mut factor) = (modulus, 0);
    let (mut rest, mut rest_factor) = (value, 1);
    while let Some(divisor) = NonZero::new(rest) {
        let quotient = (gcd.get() / divisor) as i32;
        (gcd, rest) = (divisor, gcd.get() % divisor);
        (factor, rest_factor) = (rest_factor, factor - quotient * rest_factor);
    }
    (gcd, factor)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seconds;

    #[test]
    fn deadly_cells_match_the_shots() {
        use Direction::{East, North, South, West};
        let cell = Cell::new(37, 71);
        let steps = [(North, (-1, 0)), (South, (1, 0)), (West, (0, -1)), (East, (0, 1))];
        for (direction, (dx, dy)) in steps {
            for (period, speed) in
                (1..14).chain([150, 5000]).flat_map(|t| (1..8).map(move |v| (t, v)))
            {
                let free = [Row::up_to(100); 101];
                let mut lane =
                    Lane::new(Castle { cell, direction, period: Seconds(period), speed });
                lane.aim(&free);
                for delay in 0..200 {
                    let (mut found, mut expected) = (free, free);
                    lane.fire(delay, &mut found);
                    for age in 1..=100 {
                        let far = (age * speed) as i32;
                        let Some(Cell { x, y }) = cell.offset((dx * far, dy * far)) else { break };
                        let shot = (delay + x + y).checked_sub(age);
                        if x.max(y) <= 100 && shot.is_some_and(|shot| shot % period == 0) {
                            expected[x as usize].remove(y);
                        }
                    }
                    assert!(found == expected, "{direction:?} {period} {speed} {delay}");
                }
            }
        }
    }
}
