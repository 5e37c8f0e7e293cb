//! The inputs that `judge` runs when it is given none.

use super::{Generate, Group, Shape};

/// The seed of the suite that everyone shares.
pub(crate) const DEFAULT_SEED: u64 = 1;

/// How much of each shape the suite holds.
pub(crate) struct SuiteShare {
    pub(crate) inputs: u64,
    /// In each input.
    pub(crate) cases: u32,
}

/// One input of the suite, which is made only when it is asked for.
pub(crate) struct Entry<C: 'static> {
    shape: &'static Shape<C>,
    /// Among the inputs of its shape, from 1.
    number: u64,
    seed: u64,
    size: u32,
    count: u32,
    pub(crate) group: Group,
}

impl<C: Generate> Entry<C> {
    /// A name that no other entry has, such as `tiny-2`.
    pub(crate) fn name(&self) -> String {
        let Self { shape, size, number, .. } = *self;
        let is_raised = size != shape.capped(size);
        format!("{}{}-{number}", shape.name, if is_raised { "-full" } else { "" })
    }

    /// The mistake that its shape exposes.
    pub(crate) fn exposes(&self) -> &'static str {
        self.shape.exposes
    }

    /// The arguments of `sidestep` that print this input.
    pub(crate) fn arguments(&self) -> String {
        let Self { shape, seed, size, count, .. } = *self;
        let cases = if count == 1 { String::new() } else { format!(" --cases {count}") };
        let size =
            if size == shape.default_size { String::new() } else { format!(" --size {size}") };
        format!("gen {} --shape {} --seed {seed}{size}{cases}", C::PROBLEM, shape.name)
    }

    pub(crate) fn cases(&self) -> Vec<C> {
        self.shape.cases(self.seed, self.size).take(self.count as usize).collect()
    }
}

/// Which suite.
#[derive(Clone, Copy)]
pub(crate) struct Suite {
    /// Each takes its own run of the seeds of `gen`.
    pub(crate) seed: u64,
    /// Whether it ends with the heavy shapes, and at full size those that are otherwise kept smaller.
    pub(crate) heavy: bool,
}

impl Suite {
    /// Every fair and settled shape, small ones first.
    pub(crate) fn entries<C: Generate>(self) -> Vec<Entry<C>> {
        let mut shapes: Vec<_> = C::SHAPES.iter().filter(|shape| shape.is_settled).collect();
        shapes.sort_by_key(|shape| shape.default_size);
        let fair = shapes.iter().filter(|shape| shape.fair_size.is_some());
        let fair = fair.map(|&shape| {
            (shape, shape.capped(shape.default_size), Group::of_shape::<C>(shape.name))
        });
        let heavy =
            shapes.iter().filter(|shape| self.heavy && shape.fair_size < Some(shape.default_size));
        let heavy = heavy.map(|&shape| (shape, shape.default_size, Group::HEAVY));
        let entries = fair.chain(heavy).flat_map(|(shape, size, group)| {
            let is_full_size = shape.default_size == C::MAX_ITEMS;
            let share = if is_full_size { C::FULL_SIZE_IN_SUITE } else { C::SMALL_IN_SUITE };
            let skipped = self.seed.wrapping_sub(DEFAULT_SEED).wrapping_mul(share.inputs);
            (1..=share.inputs).map(move |number| Entry {
                shape,
                number,
                seed: skipped.wrapping_add(number),
                size,
                count: share.cases,
                group,
            })
        });
        entries.collect()
    }
}
