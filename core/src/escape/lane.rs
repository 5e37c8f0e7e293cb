//! Where one castle's bullets are, delay by delay.

use core::num::NonZero;

use bytemuck::{Pod, Zeroable};

use super::row::Row;
use super::{Castle, Direction, MAX_ENERGY};
use crate::Cell;

/// A castle in the buffer. It has the size of a [`Lane`], which later takes its place.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Emplacement {
    x: u16,
    y: u16,
    step: [i16; 2],
    period: u32,
    speed: u32,
}

impl Emplacement {
    /// For a castle within the statement's bounds.
    pub(super) fn new(Castle { cell, direction, period, speed }: Castle) -> Self {
        let step = match direction {
            Direction::North => [-1, 0],
            Direction::South => [1, 0],
            Direction::West => [0, -1],
            Direction::East => [0, 1],
        };
        // Any castle that is slower to reload fires just once too.
        let period = period.0.min(MAX_ENERGY.0 + 1);
        Self { x: cell.x as u16, y: cell.y as u16, step, period, speed }
    }

    pub(super) fn cell(self) -> Cell {
        Cell::new(self.x.into(), self.y.into())
    }

    /// How many cells a bullet can cross before a castle or the edge stops it.
    fn range(self, free: &[Row]) -> u32 {
        let [dx, dy] = self.step.map(i32::from);
        let (mut cell, mut range) = (self.cell(), 0);
        loop {
            // A step off the near edge wraps to a coordinate past the far one.
            cell = Cell::new(cell.x.wrapping_add_signed(dx), cell.y.wrapping_add_signed(dy));
            if !free.get(cell.x as usize).is_some_and(|row| row.contains(cell.y)) {
                return range;
            }
            range += 1;
        }
    }
}

/// The cells on which a castle's bullets land. These *stops* count from the end nearer the origin.
///
/// Take a castle on `(x, y)`, and the cell that its bullets reach in `j` seconds. With delay σ he
/// is there at time `σ + x + y ± j·v`, so a bullet that meets him was fired at `σ + x + y − j·lag`,
/// where `lag = 1 ∓ v`. It exists if that is a multiple of the period and not negative. So the
/// deadly stops are evenly spaced, and the first moves evenly with σ: firing needs no division.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lane {
    /// 1 if bullets change `x`, and 0 if they change `y`.
    crosses_rows: u8,
    /// The coordinate that they keep, and the one that they change at stop 0.
    line: u8,
    start: u8,
    speed: u8,
    stops: u8,
    /// A bullet on a stop before this one would have been fired before time 0.
    first_live: u8,
    /// Stops between bullets.
    spacing: u16,
    /// The first deadly stop, which is under `spacing`.
    phase: u16,
    /// How far `phase` moves from one deadly delay to the next.
    advance: u16,
    /// One delay in this many is deadly.
    cycle: u16,
    /// Delays until the next deadly one.
    wait: u16,
}

impl Lane {
    /// The lane at delay 0. `free` holds the field's cells without a castle.
    pub(super) fn new(castle: Emplacement, free: &[Row]) -> Self {
        let stops = (castle.range(free) / at_least_one(castle.speed)) as i32;
        if stops == 0 {
            return Self { spacing: 1, cycle: 1, ..Self::zeroed() };
        }
        let (x, y, speed) = (i32::from(castle.x), i32::from(castle.y), castle.speed as i32);
        let (line, along) = if castle.step[0] == 0 { (x, y) } else { (y, x) };
        let sign = i32::from(castle.step[0] + castle.step[1]);
        let (period, lag) = (at_least_one(castle.period), 1 - sign * speed);

        let (cycle, inverse) = gcd_and_inverse(modulo(lag, period), period);
        let spacing = at_least_one(period.get() / cycle);
        let wait = modulo(-(x + y), cycle);
        let deadly_age = (((x + y) as u32 + wait) / cycle) as i32 * inverse;
        let (start, phase, live) = if sign > 0 {
            (along + speed, deadly_age - 1, stops)
        } else {
            let live = (x + y) as u32 / at_least_one(lag as u32);
            (along - stops * speed, stops - deadly_age, stops.min(live as i32))
        };
        Self {
            crosses_rows: castle.step[0].unsigned_abs() as u8,
            line: line as u8,
            start: start as u8,
            speed: speed as u8,
            stops: stops as u8,
            first_live: (stops - live) as u8,
            spacing: spacing.get() as u16,
            phase: modulo(phase, spacing) as u16,
            advance: modulo(sign * inverse, spacing) as u16,
            cycle: cycle.get() as u16,
            wait: wait as u16,
        }
    }

    /// Whether every stop is deadly at every delay from now on, as with a period of 1.
    pub(super) fn is_wall(&self) -> bool {
        self.spacing == 1 && self.cycle == 1 && self.first_live == 0
    }

    /// Removes from `rows` the cells that are deadly at `delay`, and returns the steps that took.
    /// Call it for each delay in turn.
    #[inline]
    pub(super) fn fire(&mut self, delay: u32, rows: &mut [Row]) -> usize {
        if let Some(stop) = self.first_live.checked_sub(1) {
            let flight = u32::from(self.stops - stop);
            self.first_live -=
                u8::from(flight <= delay + u32::from(self.line) + self.place(stop.into()));
        }
        if self.wait > 0 {
            self.wait -= 1;
            return 1;
        }
        let (mut phase, next) = (u32::from(self.phase), self.phase + self.advance);
        (self.phase, self.wait) = (next.min(next.wrapping_sub(self.spacing)), self.cycle - 1);

        let (stops, spacing) = (u32::from(self.stops), u32::from(self.spacing));
        while phase < self.first_live.into() {
            phase += spacing;
        }
        let (mut place, gap, end) =
            (self.place(phase), spacing * u32::from(self.speed), self.place(stops));
        if self.crosses_rows == 0 {
            if let Some(row) = rows.get_mut(usize::from(self.line)) {
                row.remove_every(place, gap, end);
            }
            return 1;
        }
        let len = rows.len().min(end as usize);
        let rows = rows.get_mut(..len).unwrap_or_default();
        let mut steps = 1;
        while let Some(row) = rows.get_mut(place as usize) {
            row.remove(self.line.into());
            (place, steps) = (place + gap, steps + 1);
        }
        steps
    }

    #[inline]
    fn place(&self, stop: u32) -> u32 {
        u32::from(self.start) + stop * u32::from(self.speed)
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
                let free = [Row::before(101); 101];
                let castle = Castle { cell, direction, period: Seconds(period), speed };
                let mut lane = Lane::new(Emplacement::new(castle), &free);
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
