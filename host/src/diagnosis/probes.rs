//! Making probes from a problem's shapes.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use crate::shapes::{Generate, Rng};

/// Fixed, so that a program always gets the same diagnosis.
const SEED: u64 = 12;

/// A shape's name, the most items in a case, and how many cases.
pub(crate) type Recipe = (&'static str, u32, usize);

/// The settled cases of `recipes`.
pub(crate) fn probes_from<C: Generate>(recipes: &[Recipe]) -> Vec<C> {
    let cases = recipes.iter().flat_map(|&(name, size, count)| {
        let shape = C::SHAPES.iter().find(|shape| shape.name == name);
        shape.expect("a recipe names a shape").cases(SEED + u64::from(size), size).take(count)
    });
    distinct_and_shuffled(cases.filter(C::is_settled))
}

/// A repeat would count as more evidence, and any run of probes should be a fair sample.
pub(crate) fn distinct_and_shuffled<C: Generate>(cases: impl IntoIterator<Item = C>) -> Vec<C> {
    let (mut seen, hasher) = (HashSet::new(), RandomState::new());
    let mut probes: Vec<C> =
        cases.into_iter().filter(|case| seen.insert(hasher.hash_one(case))).collect();
    Rng::new(SEED, 0).shuffle(&mut probes);
    probes
}
