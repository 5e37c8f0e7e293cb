//! The order in which `stress` tries shapes and sizes: in rounds, each from tiny up to full size.

use sidestep_core::Problem;

use super::{Dice, Shape};
use crate::model::Model;

/// An input of this size is as easy to follow as a shrunk one.
pub(crate) const TINY: u32 = 3;

/// Up to this size cases are cheap, and they are most of each round.
pub(crate) const SMALL: u32 = 12;

/// From this size on, every shape has room to take its form.
const ROOMY: u32 = 40;

/// The cases of one run, as shapes and sizes.
pub(crate) struct Batch {
    recipes: Vec<(&'static Shape, u32)>,
    dice: Dice,
}

impl Batch {
    /// Whether it has a shape that needs many items, at the size that it is made for.
    pub(crate) fn is_large(&self) -> bool {
        self.recipes.iter().any(|&(shape, size)| size > ROOMY && size == shape.default_size)
    }

    pub(crate) fn into_cases(mut self) -> Vec<Model> {
        self.recipes.iter().map(|&(shape, size)| shape.case(&mut self.dice, size)).collect()
    }
}

/// Endless rounds of batches, which depend on the seed and not on how long any run takes.
pub(crate) struct Schedule {
    problem: Problem,
    shapes: Vec<&'static Shape>,
    seed: u64,
    dice: Dice,
    batches: u64,
    /// How many times over to try the small sizes. The first round hurries on to full size.
    effort: usize,
}

impl Schedule {
    pub(crate) fn new(problem: Problem, seed: u64, with_unsettled: bool) -> Self {
        let shapes = super::all(problem).iter().filter(|shape| shape.is_settled || with_unsettled);
        let dice = Dice::new(seed, 0);
        Self { problem, shapes: shapes.collect(), seed, dice, batches: 0, effort: 1 }
    }

    pub(crate) fn next_round(&mut self) -> Vec<Batch> {
        let full = *super::sizes(self.problem).end();
        let small = self.effort * self.cases_per_run(1).div_ceil(5);
        let stages = [(TINY, 3 * small), (6, 2 * small), (SMALL, small), (ROOMY, 1), (500, 1)];
        let mut runs = Vec::new();
        let mut least = 1;
        for (most, passes) in stages.into_iter().filter(|&(most, _)| most < full) {
            let recipes: Vec<_> = (0..passes).flat_map(|_| self.pass(least, most)).collect();
            runs.extend(recipes.chunks(self.cases_per_run(most)).map(<[_]>::to_vec));
            least = most + 1;
        }
        for &shape in self.shapes.iter().filter(|shape| shape.default_size == full) {
            // A small case after a full one meets whatever that left behind.
            let after = super::takes_many_cases(self.problem).then_some((self.shapes[0], TINY));
            runs.push([(shape, full)].into_iter().chain(after).collect());
        }
        self.effort = 4;
        runs.into_iter().map(|recipes| self.batch(recipes)).collect()
    }

    /// Endless batches of tiny cases, none of which any round has.
    pub(crate) fn into_tiny_batches(mut self) -> impl Iterator<Item = Batch> {
        self.batches = u64::MAX / 2;
        let count = self.cases_per_run(TINY);
        let mut waiting = Vec::new();
        std::iter::repeat_with(move || {
            while waiting.len() < count {
                waiting.extend(self.pass(TINY - 1, TINY));
            }
            self.batch(waiting.drain(..count).collect())
        })
    }

    /// The shapes that suit these sizes, in any order. One that is made for them, and needs more
    /// than a few items, comes several times, since no smaller pass could try it.
    fn pass(&mut self, least: u32, most: u32) -> Vec<(&'static Shape, u32)> {
        let mut recipes = Vec::new();
        for &shape in &self.shapes {
            let own = shape.default_size;
            if own > SMALL && (least..=most).contains(&own) {
                recipes.extend([(shape, own); 6]);
            } else if own <= ROOMY || most >= ROOMY {
                recipes.push((shape, self.dice.roll(least..=most)));
            }
        }
        self.dice.shuffle(&mut recipes);
        recipes
    }

    /// Few enough that a solution which clears full-size tables for each case stays in time.
    fn cases_per_run(&self, size: u32) -> usize {
        let cases = match self.problem {
            Problem::Minefield => (2_000 / size).min(60),
            Problem::Meteor => 1,
            Problem::Escape => (200 / size).min(30),
        };
        cases as usize
    }

    fn batch(&mut self, recipes: Vec<(&'static Shape, u32)>) -> Batch {
        self.batches += 1;
        Batch { recipes, dice: Dice::new(self.seed, self.batches) }
    }
}
