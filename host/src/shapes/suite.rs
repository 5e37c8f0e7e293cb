//! The inputs that `judge` runs when it is given none.

use sidestep_core::Problem;

use super::Shape;
use crate::model::Model;

/// One input of the suite, which is made only when it is asked for.
pub(crate) struct Entry {
    problem: Problem,
    shape: &'static Shape,
    seed: u64,
    count: u32,
}

impl Entry {
    /// A name that no other entry has, such as `tiny-2`.
    pub(crate) fn name(&self) -> String {
        format!("{}-{}", self.shape.name, self.seed)
    }

    /// The arguments of `sidestep` that print this input.
    pub(crate) fn arguments(&self) -> String {
        let Self { problem, shape, seed, count } = self;
        let cases = if *count == 1 { String::new() } else { format!(" --cases {count}") };
        format!("gen {problem} --shape {} --seed {seed}{cases}", shape.name)
    }

    pub(crate) fn cases(&self) -> Vec<Model> {
        self.shape.cases(self.seed, self.shape.default_size).take(self.count as usize).collect()
    }
}

/// Every settled shape at its default size, small ones first.
pub(crate) fn suite(problem: Problem) -> Vec<Entry> {
    let mut shapes: Vec<_> = super::all(problem).iter().filter(|shape| shape.is_settled).collect();
    shapes.sort_by_key(|shape| shape.default_size);
    let entries = shapes.into_iter().flat_map(|shape| {
        let is_full_size = shape.default_size == *super::sizes(problem).end();
        // A plain solution takes up to a second over one full-size case.
        let (inputs, count) = match (problem, is_full_size) {
            (Problem::Minefield, false) => (1, 100),
            (Problem::Minefield, true) | (Problem::Meteor, true) => (2, 1),
            (Problem::Meteor, false) => (4, 1),
            (Problem::Escape, false) => (1, 20),
            (Problem::Escape, true) => (1, 3),
        };
        (1..=inputs).map(move |seed| Entry { problem, shape, seed, count })
    });
    entries.collect()
}
