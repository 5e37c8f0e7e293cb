//! Escape's genome: rows of like castles, and guards that keep the goal under fire, so that the
//! search runs to the end. They may leave it open at time 960, so that there is a route to trace.

use fastrand::Rng;
use sidestep_core::escape::Direction::{East, North, South, West};
use sidestep_core::escape::{Castle, MAX_CASTLES, MAX_ENERGY};
use sidestep_core::{Cell, Seconds};
use sidestep_tests::model::Escape;

use super::{Genome, nudge, pick_or_rearrange};

#[derive(Clone, Debug)]
pub(super) struct Batteries {
    goal: [i32; 2],
    is_open_late: bool,
    batteries: Vec<Battery>,
}

/// Its count, direction, period and speed, the first castle's cell, and the step to the next.
type Battery = [i32; 8];

const RANGES: [(i32, i32); 8] =
    [(1, 100), (0, 3), (1, 12), (1, 40), (0, 100), (0, 100), (-2, 2), (-2, 2)];

/// How far the guards that leave the goal open are from it. Each age of theirs divides it.
const RANGE: i32 = 96;

/// Each hits the goal when the time is the age, modulo the period. That leaves the multiples of 960.
#[rustfmt::skip]
const PERIODS_AND_AGES: [(i32, i32); 12] = [
    (2, 1), (4, 2), (8, 4), (16, 8), (32, 16), (64, 32), (3, 1), (3, 2), (5, 1), (5, 2), (5, 3), (5, 4),
];

fn random_battery(rng: &mut Rng) -> Battery {
    let mut battery = RANGES.map(|(least, most)| rng.i32(least..=most));
    battery[3] >>= rng.u32(..6).min(battery[3].ilog2());
    battery
}

impl Genome for Batteries {
    type Case = Escape;

    fn random(rng: &mut Rng) -> Self {
        let batteries = (0..rng.u32(1..=3)).map(|_| random_battery(rng)).collect();
        Self { goal: [rng.i32(3..=100), rng.i32(3..=100)], is_open_late: rng.bool(), batteries }
    }

    fn mutate(&mut self, rng: &mut Rng) {
        if rng.u32(..6) == 0 {
            nudge(&mut self.goal[rng.usize(..2)], 2..=100, rng);
        } else if let Some(battery) = pick_or_rearrange(&mut self.batteries, random_battery, rng) {
            let gene = rng.usize(..RANGES.len());
            nudge(&mut battery[gene], RANGES[gene].0..=RANGES[gene].1, rng);
        }
    }

    fn case(&self) -> Escape {
        let [m, n] = self.goal;
        let m = if self.is_open_late { m.max(RANGE) } else { m };
        let castle = |direction, period: i32, speed: i32, x: i32, y: i32| Castle {
            cell: Cell::new(x.clamp(0, m) as u32, y.clamp(0, n) as u32),
            direction,
            period: Seconds(period as u32),
            speed: speed as u32,
        };
        let guards = if self.is_open_late {
            let guard = |(period, age)| castle(South, period, RANGE / age, m - RANGE, n);
            PERIODS_AND_AGES.map(guard).to_vec()
        } else {
            [1, 2].map(|speed| castle(East, 2, speed, m, n - 2)).to_vec()
        };
        let others =
            self.batteries.iter().flat_map(|&[count, way, period, speed, x, y, dx, dy]| {
                let direction = [North, South, East, West][way as usize];
                (0..count).map(move |i| castle(direction, period, speed, x + i * dx, y + i * dy))
            });
        let castles = guards.into_iter().chain(others).take(MAX_CASTLES as usize).collect();
        Escape { goal: Cell::new(m as u32, n as u32), energy: MAX_ENERGY.0, castles, trip: None }
    }
}
