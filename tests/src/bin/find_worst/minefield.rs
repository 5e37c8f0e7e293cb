//! Minefield's genome: crowds along a winding way that ends in a near tie.

use fastrand::Rng;
use sidestep_core::bytemuck;
use sidestep_core::minefield::MAX_POINTS;
use sidestep_tests::model::Minefield;
use sidestep_tests::near_tie::{near_tie, random_leg};
use sidestep_tests::way::{Leg, SIDE};

use super::{Genome, nudge, pick_or_rearrange};

#[derive(Clone, Debug)]
pub(super) struct Way(Vec<Leg>);

impl Genome for Way {
    type Case = Minefield;

    fn random(rng: &mut Rng) -> Self {
        Self((0..rng.u32(2..=6)).map(|_| random_leg(rng)).collect())
    }

    fn mutate(&mut self, rng: &mut Rng) {
        let Some(leg) = pick_or_rearrange(&mut self.0, random_leg, rng) else { return };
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
        near_tie(&self.0, MAX_POINTS, 0)
    }
}
