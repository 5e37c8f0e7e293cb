//! Generated inputs, in shapes that each expose a mistake.
//!
//! Everything here is integer arithmetic on a seeded stream, so a seed gives the same input on
//! every platform.

mod dice;
mod escape;
mod meteor;
mod minefield;
pub(crate) mod oracle;
pub(crate) mod schedule;
mod suite;
mod walk;

use std::ops::RangeInclusive;

use sidestep_core::Problem;

use crate::model::Model;
pub(crate) use dice::Dice;
pub(crate) use suite::suite;

/// A kind of case.
pub(crate) struct Shape {
    pub(crate) name: &'static str,
    /// The mistake that it exposes.
    pub(crate) exposes: &'static str,
    pub(crate) default_size: u32,
    /// Whether the statement alone decides its answers.
    pub(crate) is_settled: bool,
    make: Make,
}

/// Makes a case with at most so many items.
type Make = fn(&mut Dice, u32) -> Model;

impl Shape {
    const fn new(name: &'static str, default_size: u32, make: Make, exposes: &'static str) -> Self {
        Self { name, exposes, default_size, is_settled: true, make }
    }

    const fn unsettled(self) -> Self {
        Self { is_settled: false, ..self }
    }

    /// A valid case with at most `size` items, which must be one of the problem's [`sizes`].
    pub(crate) fn case(&self, dice: &mut Dice, size: u32) -> Model {
        loop {
            // Any tight limit can be too near a tie by chance.
            let case = (self.make)(dice, size);
            if !self.is_settled || oracle::is_settled(&case) {
                return case;
            }
        }
    }

    /// The endless cases that a seed stands for.
    pub(crate) fn cases(&self, seed: u64, size: u32) -> impl Iterator<Item = Model> {
        // Shapes that share a seed should not share their luck.
        let stream =
            self.name.bytes().fold(0, |sum: u64, byte| sum.rotate_left(7) ^ u64::from(byte));
        let mut dice = Dice::new(seed, stream);
        std::iter::repeat_with(move || self.case(&mut dice, size))
    }
}

/// A problem's shapes. The first is the default.
pub(crate) fn all(problem: Problem) -> &'static [Shape] {
    match problem {
        Problem::Minefield => minefield::SHAPES,
        Problem::Meteor => meteor::SHAPES,
        Problem::Escape => escape::SHAPES,
    }
}

/// How many items the statement allows in a case.
pub(crate) fn sizes(problem: Problem) -> RangeInclusive<u32> {
    match problem {
        Problem::Minefield => 0..=sidestep_core::minefield::MAX_POINTS,
        Problem::Meteor => 1..=sidestep_core::meteor::MAX_STRIKES,
        Problem::Escape => 0..=sidestep_core::escape::MAX_CASTLES,
    }
}

/// Whether one input can hold more than one case.
pub(crate) fn takes_many_cases(problem: Problem) -> bool {
    problem != Problem::Meteor
}
