//! Minefield's genome: crowds along a winding way, or parallel lines, that end in a near tie.

use std::ops::RangeInclusive;

use fastrand::Rng;
use sidestep_core::bytemuck;
use sidestep_core::minefield::MAX_POINTS;
use sidestep_tests::model::Minefield;
use sidestep_tests::near_tie::{near_tie, near_tie_after_lines, random_leg};
use sidestep_tests::way::{Leg, SIDE};

use super::{Genome, nudge, pick_or_rearrange};

#[derive(Clone, Debug)]
pub(super) enum Way {
    Legs(Vec<Leg>),
    /// The two sides of their step, their number, their gaps in hundredths, and their points.
    Lines([i32; 5]),
}

const GENES_OF_LINES: [RangeInclusive<i32>; 5] =
    [1..=12, 0..=12, 1..=70, 0..=60, 4000..=MAX_POINTS as i32];

impl Genome for Way {
    type Case = Minefield;

    fn random(rng: &mut Rng) -> Self {
        match rng.bool() {
            true => Self::Legs((0..rng.u32(2..=6)).map(|_| random_leg(rng)).collect()),
            false => Self::Lines(GENES_OF_LINES.map(|range| rng.i32(range))),
        }
    }

    fn mutate(&mut self, rng: &mut Rng) {
        let legs = match self {
            Self::Legs(legs) => legs,
            Self::Lines(genes) => {
                let gene = rng.usize(..genes.len());
                return nudge(&mut genes[gene], GENES_OF_LINES[gene].clone(), rng);
            }
        };
        let Some(leg) = pick_or_rearrange(legs, random_leg, rng) else { return };
        let (gene, range) = match rng.u32(..10) {
            0..2 => (&mut leg.end.0, 0..=SIDE as i32),
            2..4 => (&mut leg.end.1, 0..=SIDE as i32),
            4 => (&mut leg.crowded, 0..=100),
            5 => (&mut leg.stray.1, 0..=200),
            6 => (&mut leg.stray.0, 0..=200),
            7 => (&mut leg.pitch, 1..=10),
            _ => (&mut leg.share, 0..=2000),
        };
        nudge(bytemuck::must_cast_mut(gene), range, rng);
        // Points are drawn until enough fall in the ring, so it must not be too thin.
        leg.stray.0 = leg.stray.0.min(leg.stray.1 * 9 / 10);
    }

    fn case(&self) -> Minefield {
        match self {
            Self::Legs(legs) => near_tie(legs, MAX_POINTS, 0),
            Self::Lines(genes) => {
                let [x, y, count, gaps, size] = genes.map(i32::unsigned_abs);
                let common = (1..=x).rfind(|factor| x % factor + y % factor == 0).unwrap_or(1);
                near_tie_after_lines((x / common, y / common), count, gaps, size)
            }
        }
    }
}
