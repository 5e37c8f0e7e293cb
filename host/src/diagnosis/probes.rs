//! Making probes from a problem's shapes.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};

use super::{Diagnose, variants};
use crate::shapes::{Generate, Rng};

/// Fixed, so that a program always gets the same diagnosis.
const SEED: u64 = 12;

/// A shape's name, the most items in a case, and how many cases.
pub(crate) type Recipe = (&'static str, u32, usize);

/// The settled cases of `recipes`, shuffled so that any run of them is a fair sample.
pub(crate) fn probes_from<C: Generate>(recipes: &[Recipe]) -> Vec<C> {
    let cases = recipes.iter().flat_map(|&(name, size, count)| {
        let shape = C::SHAPES.iter().find(|shape| shape.name == name);
        shape.expect("a recipe names a shape").cases(SEED + u64::from(size), size).take(count)
    });
    // A repeat would count as more evidence.
    let (mut seen, hasher) = (HashSet::new(), RandomState::new());
    let mut probes: Vec<C> =
        cases.filter(|case| case.is_settled() && seen.insert(hasher.hash_one(case))).collect();
    Rng::new(SEED, 0).shuffle(&mut probes);
    probes
}

/// Brings forward the probes on which the most known mistakes show, for they also show the most
/// unknown ones. Only a few compete for each place, so that the kinds stay mixed.
pub(crate) fn most_telling_first<C: Diagnose>(probes: &mut [C]) {
    const RIVALS: usize = 6;
    let mistakes_shown = |case: &C| {
        let right = case.predict(&[]);
        variants::<C>().filter(|&mistake| case.predict(&[mistake]) != right).count()
    };
    for place in 0..probes.len() / RIVALS {
        let rivals = place * RIVALS..(place + 1) * RIVALS;
        let best = rivals.max_by_key(|&index| mistakes_shown(&probes[index]));
        probes.swap(place, best.unwrap_or(place));
    }
}
