//! Which cells one castle's bullets make deadly, delay by delay or at a given time.
//!
//! A bullet kills only where it is at a whole second, so only on every `v`-th cell of the line of
//! fire. Those cells are its *landings*. They are numbered from the end nearer the origin,
//! whichever way the castle `C` fires. With `v` = 2:
//!
//! ```text
//!                 toward the goal            toward the origin
//!   cell          C . o . o . o .            . o . o . o . C
//!   age j             1   2   3                3   2   1
//!   landing           0   1   2                0   1   2
//! ```
//!
//! # When a landing is deadly
//!
//! Take a castle on `(x, y)` with period `t`, and let `s` be 1 if it fires toward the goal and -1
//! if not. The coordinates of the landing at age `j` sum to `x + y + s·j·v`. Let σ be the walker's delay
//! as a [`Clock`], so that he is there at time `σ + x + y + s·j·v`. A bullet there then was fired `j`
//! seconds before, at
//!
//! ```text
//!   shot time = σ + x + y − j·lag,    where lag = 1 − s·v.
//! ```
//!
//! So `lag` is how much earlier the deadly shot is fired, for each landing further from the castle.
//! There is such a bullet if the shot time is
//!
//! 1. a multiple of `t`. That is the [`Congruence`] `lag·j ≡ σ + x + y (mod t)`, whose solutions are
//!    evenly spaced and move evenly as σ grows. [`Pattern`] follows them, with no division.
//! 2. at least 0. Either way the shot time never falls from one landing to the next, so this fails
//!    only for the first few, until σ has grown enough: see [`Landings::first_live`].

use core::num::NonZero;
use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use super::MAX_SIDE;
use super::congruence::{Congruence, at_least_one, modulo};
use super::frame::Clock;
use super::row::{self, Row};
use super::stored_castle::StoredCastle;
use crate::{Cell, Seconds};

/// The steps that a lane takes in one sweep, besides those for its bullets.
pub(super) const LANE_STEPS: usize = 4;
/// The steps for bullets along a row, which are one mask.
pub(super) const MASK_STEPS: usize = 2;
/// Bullets across rows are removed one by one, so many in a step.
pub(super) const BULLETS_PER_STEP: usize = 4;
/// The same for putting landings back.
pub(super) const INSERTIONS_PER_STEP: usize = 2;

/// When the walker is on each cell of a layer.
#[derive(Clone, Copy)]
pub(super) enum Moment {
    /// At the time that gives him this delay there.
    Delay(Clock),
    Time(Seconds),
}

/// One castle's line of fire, at one delay.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Lane {
    landings: Landings,
    /// A bullet on any earlier landing would have been fired before time 0, as of the last delay
    /// that had any.
    first_live: u8,
    pattern: Pattern,
}

impl Lane {
    /// The lane at the first `delay`. `free` holds the field's cells without a castle.
    pub(super) fn new(castle: StoredCastle, free: &[Row], delay: Clock) -> Self {
        let count = castle.range(free) / at_least_one(castle.speed);
        if count == 0 {
            // A wall of no cells, which the search drops after the first delay.
            return Self { pattern: Pattern::UNBROKEN, ..Self::zeroed() };
        }
        // With a landing on the field, the speed is at most its side.
        let lag = 1 - castle.sign() * castle.speed as i32;
        let landings = Landings::new(castle, count);
        // Most often no shot time is negative, and this shows it sooner.
        let is_all_live = delay.time_on(castle.cell()) >= count as i32 * lag.max(0);
        Self {
            landings,
            first_live: if is_all_live { 0 } else { landings.first_live(delay) },
            pattern: Pattern::new(castle, lag, count, delay),
        }
    }

    /// Goes back by so many delays, to `delay`.
    pub(super) fn rewind(&mut self, by: u32, delay: Clock) {
        self.first_live = self.landings.first_live(delay);
        self.pattern.rewind(by);
    }

    /// Whether a walker at `moment` can be on some landing before the first bullet is. By time, the
    /// second in which it reaches the last one counts too.
    pub(super) fn is_growing(&self, moment: Moment) -> bool {
        match moment {
            Moment::Delay(delay) => self.landings.first_live(delay) > 0,
            Moment::Time(Seconds(time)) => time <= self.landings.count.into(),
        }
    }

    /// Puts every landing back into `rows`, and returns the steps that took. None holds a castle.
    pub(super) fn insert_landings(&self, rows: &mut [Row]) -> usize {
        let Landings { line, count, .. } = self.landings;
        for along in (0..count.into()).map(|landing| self.landings.coordinate(landing)) {
            let (x, y) = if self.landings.crosses_rows() {
                (along, line.into())
            } else {
                (line.into(), along)
            };
            rows.get_mut(x as usize).into_iter().for_each(|row| row.insert(y));
        }
        LANE_STEPS + usize::from(count) / INSERTIONS_PER_STEP
    }

    /// Takes every landing out of `rows`, and returns the steps that took.
    #[inline(never)]
    pub(super) fn remove_landings(&self, rows: &mut [Row]) -> usize {
        self.landings.remove_every(0..self.landings.count.into(), 1, rows)
    }

    /// Whether every landing is deadly from `moment` on, as with a period of 1. It must be the
    /// moment last given to [`Self::remove_deadly`].
    pub(super) fn is_wall(&self, moment: Moment) -> bool {
        self.pattern.is_unbroken()
            && match moment {
                Moment::Delay(_) => self.first_live == 0,
                Moment::Time(Seconds(time)) => time >= self.landings.count.into(),
            }
    }

    /// Removes from `rows` the cells that are deadly at `moment`, and returns the steps that took.
    /// A delay moves the lane on, so delays must come in turn. Times may come in any order.
    #[inline]
    pub(super) fn remove_deadly(&mut self, moment: Moment, rows: &mut [Row]) -> usize {
        let (landings, spacing) = match moment {
            Moment::Delay(delay) => {
                let Some(mut first) = self.pattern.next_delay() else { return LANE_STEPS };
                if self.first_live > 0 {
                    first = self.grow(delay, first);
                }
                (first..self.landings.count.into(), self.pattern.spacing.into())
            }
            Moment::Time(time) => {
                let period = self.pattern.period();
                (self.landings.hit_at(time, period), period.get())
            }
        };
        self.landings.remove_every(landings, spacing, rows)
    }

    /// The first of the pattern's landings, from `first` on, that a bullet has reached. Few lanes
    /// still grow, and this would crowd the others' registers.
    #[cold]
    #[inline(never)]
    fn grow(&mut self, delay: Clock, first: u32) -> u32 {
        self.first_live = self.landings.first_live(delay);
        let live = u32::from(self.first_live);
        live + modulo(first as i32 - live as i32, at_least_one(self.pattern.spacing.into()))
    }
}

/// Where the landings are.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Landings {
    /// [`Self::CROSSES_ROWS`] and [`Self::TOWARD_ORIGIN`].
    flags: u8,
    /// The coordinate that they share.
    line: u8,
    /// The other coordinate of landing 0.
    start: u8,
    /// The cells from one to the next.
    speed: u8,
    count: u8,
}

impl Landings {
    /// They differ in `x`, and not in `y`.
    const CROSSES_ROWS: u8 = 1;
    /// The castle fires toward smaller coordinates.
    const TOWARD_ORIGIN: u8 = 2;

    fn new(castle: StoredCastle, count: u32) -> Self {
        let (cell, speed) = (castle.cell(), castle.speed);
        let crosses_rows = castle.fires_across_rows();
        let (line, along) = if crosses_rows { (cell.y, cell.x) } else { (cell.x, cell.y) };
        let start = if castle.sign() > 0 { along + speed } else { along - count * speed };
        Self {
            flags: (u8::from(crosses_rows) * Self::CROSSES_ROWS)
                | (u8::from(castle.sign() < 0) * Self::TOWARD_ORIGIN),
            line: line as u8,
            start: start as u8,
            speed: speed as u8,
            count: count as u8,
        }
    }

    fn crosses_rows(&self) -> bool {
        self.flags & Self::CROSSES_ROWS != 0
    }

    /// The first landing where the shot of time 0 comes no later than a walker with `delay`. He is on
    /// each landing `v` seconds later than on the one before. The shot is on it a second later if it
    /// flies toward the goal, and a second sooner if not.
    fn first_live(&self, delay: Clock) -> u8 {
        let (count, speed) = (u32::from(self.count), u32::from(self.speed));
        let (age, gain) = match self.flags & Self::TOWARD_ORIGIN {
            0 => (1, speed.saturating_sub(1)),
            _ => (count, speed + 1),
        };
        let arrival = delay.time_on(Cell::new(self.line.into(), self.start.into()));
        // How long before the shot he is on landing 0.
        let Ok(lead @ 1..) = u32::try_from(age as i32 - arrival) else { return 0 };
        (lead + gain - 1).checked_div(gain).map_or(count, |first| first.min(count)) as u8
    }

    /// The coordinate that tells this landing from the others.
    fn coordinate(&self, landing: u32) -> u32 {
        u32::from(self.start) + landing * u32::from(self.speed)
    }

    /// At `time` a bullet is on the first of these landings, and on every `period`-th after it. The
    /// bullets' ages are `time`, less multiples of the period, down to 1.
    fn hit_at(&self, Seconds(time): Seconds, period: NonZero<u32>) -> Range<u32> {
        let count = u32::from(self.count);
        match self.flags & Self::TOWARD_ORIGIN {
            0 => (time + period.get() - 1) % period..count.min(time),
            _ => {
                count.checked_sub(time).unwrap_or(modulo(count as i32 - time as i32, period))..count
            }
        }
    }

    /// Removes the first of `landings` and every `spacing`-th after it. Returns the steps that took.
    // A call for each lane slows a PC, and a second copy is too much flash for a chip.
    #[cfg_attr(target_pointer_width = "64", inline(always))]
    fn remove_every(&self, landings: Range<u32>, spacing: u32, rows: &mut [Row]) -> usize {
        let (next, end) = (self.coordinate(landings.start), self.coordinate(landings.end));
        let gap = spacing * u32::from(self.speed);
        if next >= end {
            return LANE_STEPS;
        }
        if !self.crosses_rows() {
            if let Some(row) = rows.get_mut(usize::from(self.line)) {
                row.remove_every(next, gap, end);
            }
            return LANE_STEPS + MASK_STEPS;
        }
        let rows = rows.get_mut(next as usize..rows.len().min(end as usize)).unwrap_or_default();
        row::remove_from_every(rows, gap, self.line.into());
        // No fewer than were removed, to within 1, and with no division.
        let bullets = rows.len() >> gap.checked_ilog2().unwrap_or(0);
        LANE_STEPS + bullets / BULLETS_PER_STEP
    }
}

/// The landings whose shot time is a multiple of the period, at each delay in turn.
///
/// They exist at one delay in every `cycle`. They are then `phase`, `phase + spacing` and so on.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Pattern {
    spacing: u16,
    /// Always under `spacing`.
    phase: u16,
    /// What one cycle adds to `phase`, modulo `spacing`.
    advance: u16,
    cycle: u16,
    /// The delays to pass over before the next that has such landings.
    wait: u16,
}

impl Pattern {
    /// Every landing, at every delay.
    const UNBROKEN: Self = Self { spacing: 1, phase: 0, advance: 0, cycle: 1, wait: 0 };

    /// The pattern at `delay`, for a lane of `count` landings.
    fn new(castle: StoredCastle, lag: i32, count: u32, delay: Clock) -> Self {
        let ages = Congruence::new(lag, at_least_one(castle.period));
        // Whole periods change nothing, and so many make up for the earliest clock.
        let sum = (2 * MAX_SIDE * castle.period).wrapping_add_signed(delay.time_on(castle.cell()));
        let wait = ages.shortfall(sum);
        let age = ages.solution(sum + wait);
        let landing = if castle.sign() > 0 { age - 1 } else { count as i32 - age };
        Self {
            spacing: ages.spacing.get() as u16,
            phase: modulo(landing, ages.spacing) as u16,
            // Adding the gcd to σ adds `inverse` to the age, and landings count with or against it.
            advance: modulo(castle.sign() * ages.inverse, ages.spacing) as u16,
            cycle: ages.gcd.get() as u16,
            wait: wait as u16,
        }
    }

    /// The castle's period, which the congruence split in two.
    fn period(&self) -> NonZero<u32> {
        at_least_one(u32::from(self.spacing) * u32::from(self.cycle))
    }

    fn is_unbroken(&self) -> bool {
        self.spacing == 1 && self.cycle == 1
    }

    /// Goes back by so many delays, and takes back the `advance` of each cycle that began in them.
    fn rewind(&mut self, by: u32) {
        let (wait, cycle) = (u32::from(self.wait) + by, at_least_one(self.cycle.into()));
        let advanced = wait / cycle * u32::from(self.advance);
        let phase = i32::from(self.phase) - advanced as i32;
        self.phase = modulo(phase, at_least_one(self.spacing.into())) as u16;
        self.wait = (wait % cycle) as u16;
    }

    /// This delay's first such landing, if it has any. Moves on to the next delay.
    fn next_delay(&mut self) -> Option<u32> {
        if self.wait > 0 {
            self.wait -= 1;
            return None;
        }
        let (phase, sum) = (self.phase, self.phase + self.advance);
        // The sum is under twice `spacing`. If it is under `spacing`, the difference wraps past it.
        self.phase = sum.min(sum.wrapping_sub(self.spacing));
        self.wait = self.cycle - 1;
        Some(phase.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::escape::{Castle, Direction};

    const CELL: Cell = Cell::new(37, 71);
    const FREE: [Row; 101] = [Row::new((1 << 101) - 1); 101];

    fn castles() -> impl Iterator<Item = Castle> {
        use Direction::{East, North, South, West};
        let rates = (1..14).chain([150, 5000]).flat_map(|t| (1..8).map(move |v| (Seconds(t), v)));
        rates.flat_map(|(period, speed)| {
            [North, South, West, East].map(|direction| Castle {
                cell: CELL,
                direction,
                period,
                speed,
            })
        })
    }

    /// Compares the lane with the shots, one by one.
    fn check(castle: Castle, lane: &mut Lane, moment: Moment) {
        let (dx, dy) = match castle.direction {
            Direction::North => (-1, 0),
            Direction::South => (1, 0),
            Direction::West => (0, -1),
            Direction::East => (0, 1),
        };
        let time_on = |cell| match moment {
            Moment::Delay(delay) => delay.time_on(cell),
            Moment::Time(Seconds(time)) => time as i32,
        };
        let (mut found, mut expected) = (FREE, FREE);
        lane.remove_deadly(moment, &mut found);
        for age in 1..=100 {
            let far = (age * castle.speed) as i32;
            let Some(Cell { x, y }) = CELL.offset((dx * far, dy * far)) else { break };
            let shot = u32::try_from(time_on(Cell { x, y }) - age as i32);
            if x.max(y) <= 100 && shot.is_ok_and(|shot| shot % castle.period.0 == 0) {
                expected[x as usize].remove(y);
            }
        }
        assert!(found == expected, "{castle:?} at {}", time_on(Cell::ORIGIN));
    }

    #[test]
    fn deadly_cells_match_the_shots_before_and_after_rewinding() {
        for (castle, first) in castles().flat_map(|castle| [(castle, 0), (castle, -170)]) {
            let clock = |delay: u32| Clock(first + delay as i32);
            let mut lane = Lane::new(StoredCastle::new(castle), &FREE, clock(0));
            let mut next = 0;
            for delay in (0..200).chain(150..160).chain(7..30).chain(0..3) {
                if delay < next {
                    lane.rewind(next - delay, clock(delay));
                }
                next = delay + 1;
                check(castle, &mut lane, Moment::Delay(clock(delay)));
            }
        }
    }

    #[test]
    fn deadly_cells_match_the_shots_at_any_time() {
        for castle in castles() {
            let mut lane = Lane::new(StoredCastle::new(castle), &FREE, Clock(0));
            for time in (990..=1000).chain(0..160) {
                check(castle, &mut lane, Moment::Time(Seconds(time)));
            }
        }
    }
}
