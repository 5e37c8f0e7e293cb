//! Generated inputs, in shapes that each expose a mistake.
//!
//! Everything here is integer arithmetic on a seeded stream, so a seed gives the same input on
//! every platform.

mod group;
mod rng;
pub(crate) mod schedule;
pub(crate) mod suite;

use crate::model::Model;
pub(crate) use group::Group;
pub(crate) use rng::Rng;
pub(crate) use suite::{Suite, SuiteShare};

/// A problem whose cases can be generated.
pub(crate) trait Generate: Model {
    /// A shape's cases depend on its name and not on its place, so a new one disturbs no other.
    const SHAPES: &[Shape<Self>];
    const SMALL_IN_SUITE: SuiteShare;
    /// A plain solution takes up to a second over one full-size case.
    const FULL_SIZE_IN_SUITE: SuiteShare;
    /// The families of the suite's small shapes, but for `plain` and `tiny`. They weigh 45 together.
    const CORNER_GROUPS: &[Group];

    /// Few enough that a solution which clears full-size tables for each case stays in time.
    fn cases_per_run(size: u32) -> u32;

    /// Whether the statement alone decides the answer, so that a fair solution must give it.
    fn is_settled(&self) -> bool;
}

/// A kind of case.
pub(crate) struct Shape<C> {
    pub(crate) name: &'static str,
    /// The mistake that it exposes.
    pub(crate) exposes: &'static str,
    pub(crate) default_size: u32,
    /// Whether the statement alone decides its answers.
    pub(crate) is_settled: bool,
    /// The greatest size at which a program is given it, if at any. Beyond that a plain right
    /// search, in a slow language, would come near the limits.
    pub(crate) fair_size: Option<u32>,
    make: Make<C>,
}

/// Makes a case with at most so many items.
type Make<C> = fn(&mut Rng, u32) -> C;

impl<C: Generate> Shape<C> {
    pub(crate) const fn new(
        name: &'static str,
        default_size: u32,
        make: Make<C>,
        exposes: &'static str,
    ) -> Self {
        Self { name, exposes, default_size, is_settled: true, fair_size: Some(C::MAX_ITEMS), make }
    }

    pub(crate) const fn unsettled(self) -> Self {
        Self { is_settled: false, ..self }
    }

    pub(crate) const fn fair_up_to(self, size: u32) -> Self {
        Self { fair_size: Some(size), ..self }
    }

    /// Leaves it out unless asked for, since no smaller size is both light and true to its form.
    pub(crate) const fn too_heavy(self) -> Self {
        Self { fair_size: None, ..self }
    }

    /// The shapes that programs are given.
    fn fair(with_unsettled: bool) -> impl Iterator<Item = &'static Self> {
        let shapes = C::SHAPES.iter().filter(|shape| shape.fair_size.is_some());
        shapes.filter(move |shape| shape.is_settled || with_unsettled)
    }

    /// The size at which a program is given it, when `size` is wanted.
    fn capped(&self, size: u32) -> u32 {
        self.fair_size.map_or(size, |most| size.min(most))
    }

    /// A valid case with at most `size` items, which the statement must allow.
    pub(crate) fn case(&self, rng: &mut Rng, size: u32) -> C {
        loop {
            // Any tight limit can be too near a tie by chance.
            let case = (self.make)(rng, size);
            if !self.is_settled || case.is_settled() {
                return case;
            }
        }
    }

    /// The endless cases that a seed stands for.
    pub(crate) fn cases(&self, seed: u64, size: u32) -> impl Iterator<Item = C> {
        // Shapes that share a seed should not share their luck.
        let stream =
            self.name.bytes().fold(0, |sum: u64, byte| sum.rotate_left(7) ^ u64::from(byte));
        let mut rng = Rng::new(seed, stream);
        std::iter::repeat_with(move || self.case(&mut rng, size))
    }
}
