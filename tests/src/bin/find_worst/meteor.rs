//! Meteor's genome: rectangles of evenly spaced strikes.

use fastrand::Rng;
use sidestep_tests::model::Meteor;

use super::{Genome, nudge, pick_or_rearrange};

#[derive(Clone, Debug)]
pub(super) struct Patches(Vec<Patch>);

/// Its first and last `x`, its first and last `y`, its spacing in each, how far each row is
/// shifted, and the time at the origin and its rise in each direction, in tenths.
type Patch = [i32; 10];

const RANGES: [(i32, i32); 10] = [
    (0, 300),
    (0, 300),
    (0, 300),
    (0, 300),
    (1, 6),
    (1, 6),
    (0, 5),
    (0, 1000),
    (-30, 30),
    (-30, 30),
];

fn random_patch(rng: &mut Rng) -> Patch {
    let mut patch = RANGES.map(|(least, most)| rng.i32(least..=most));
    if rng.bool() {
        patch[..4].copy_from_slice(&[0, 300, 0, 300]);
    }
    patch
}

/// A carpet that lands last and walls on the far sides, so that she must visit every cell. Random
/// patches hardly ever come to this, and the slowest cases are changes to it.
const WALLED_SQUARE: [Patch; 3] = [
    [0, 300, 0, 300, 1, 4, 2, 1000, 0, 0],
    [300, 300, 0, 300, 1, 1, 0, 0, 0, 0],
    [0, 300, 300, 300, 1, 1, 0, 0, 0, 0],
];

/// A straight wall that is there from the start.
fn random_wall(rng: &mut Rng) -> Patch {
    let (at, end) = (rng.i32(2..=300), rng.i32(200..=300));
    let [left, right, low, high] = if rng.bool() { [0, end, at, at] } else { [at, at, 0, end] };
    [left, right, low, high, 1, 1, 0, 0, 0, 0]
}

impl Genome for Patches {
    type Case = Meteor;

    fn random(rng: &mut Rng) -> Self {
        if rng.bool() {
            return Self(WALLED_SQUARE.into_iter().chain([random_wall(rng)]).collect());
        }
        Self((0..rng.u32(1..=3)).map(|_| random_patch(rng)).collect())
    }

    fn mutate(&mut self, rng: &mut Rng) {
        if let Some(patch) = pick_or_rearrange(&mut self.0, random_patch, rng) {
            let gene = rng.usize(..RANGES.len());
            nudge(&mut patch[gene], RANGES[gene].0..=RANGES[gene].1, rng);
        }
    }

    fn case(&self) -> Meteor {
        let strikes = self.0.iter().flat_map(|patch| {
            let [left, right, low, high, x_spacing, y_spacing, shift, time, x_rise, y_rise] =
                *patch;
            (left..=right).step_by(x_spacing as usize).flat_map(move |x| {
                (low + x * shift % y_spacing..=high).step_by(y_spacing as usize).map(move |y| {
                    let time = (time + (x * x_rise + y * y_rise) / 10).clamp(0, 1000);
                    (x as u32, y as u32, time as u32)
                })
            })
        });
        Meteor::new(strikes.chain([(0, 0, 1000)]).take(50_000))
    }
}
