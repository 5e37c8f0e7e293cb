//! The limit `d` as a key, and what a key then proves.
//!
//! A search rounds each stride up by less than [`MAX_EXCESS`] units of its precision's last place.
//! A walk's key is then too high by less than
//! `rounding = MAX_EXCESS · strides`:
//!
//! ```text
//!   the goal's key  ──────────────┬──────────────────────┬──────────────►
//!                      lucky    exact    undecided    + rounding    boom
//! ```
//!
//! A walk over `n` points has at most `n − 1` strides. Take the shortest walk that has the fewest. No
//! stride could replace two in a row of that one, so each two are over 150 cm together, and within `d`
//! it has at most `d / 75 + 1`. A search tries each of those strides, but may *split* one at a point that
//! it passes over. Each point that does so adds at most one stride.
//!
//! A sum of square roots is whole only if each root is. So in an exact tie nothing was rounded, the
//! key equals `exact`, and the walk is lucky.

use super::key::{HEAD_BITS, Head, Precision, from_head, head_of};
use super::root::MAX_EXCESS;
use crate::minefield::point::Centimetres;
use crate::minefield::{STRIDE, Verdict};

/// A key's [`Head`] without the wrapping.
pub(crate) type WideHead = i64;

#[derive(Clone, Copy)]
pub(crate) struct KeyLimit {
    /// The goal's key after a walk of exactly `d`. It has no bits below the head.
    exact: WideHead,
    /// As a whole key.
    rounding: u128,
}

impl KeyLimit {
    /// For a search over so many `points`, of which at most so many are `splitting` a stride, where the
    /// heuristic gives the goal this `progress`.
    pub(crate) fn new(
        limit: Centimetres,
        progress: WideHead,
        (points, splitting): (usize, usize),
        precision: Precision,
    ) -> Self {
        let fewest = limit.0 / (STRIDE.0 / 2) + 1;
        let strides = (points as u32 - 1).min(fewest + splitting as u32);
        Self {
            exact: (i64::from(limit.0) << HEAD_BITS) - progress,
            rounding: precision.units((MAX_EXCESS * strides).into()),
        }
    }

    /// A head above `exact + rounding`. Keys never fall along a walk, so a walk within the limit
    /// has no key this high at any of its points.
    pub(crate) fn cutoff(self) -> WideHead {
        // Taking the head rounds down, so the next head up is above the whole of `rounding`.
        self.exact + WideHead::from(head_of(self.rounding)) + 1
    }

    /// What the goal's final `key` proves, if anything. Whole keys wrap, so its `head` settles all
    /// but the near cases first.
    pub(crate) fn verdict(self, head: WideHead, key: u128) -> Option<Verdict> {
        if head < self.exact {
            return Some(Verdict::Lucky);
        }
        if head >= self.cutoff() || self.rules_out(key) {
            return Some(Verdict::Boom);
        }
        (key == from_head(self.exact as Head)).then_some(Verdict::Lucky)
    }

    /// Whether a `key` that is near the limit, and not under it, is over it by more than rounding.
    pub(crate) fn rules_out(self, key: u128) -> bool {
        key.wrapping_sub(from_head(self.exact as Head)) > self.rounding
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_limit_allows_few_strides_but_for_those_split() {
        let limit = KeyLimit::new(Centimetres(300), 0, (10_002, 3), Precision::Quick);
        assert_eq!(limit.cutoff(), (300 << HEAD_BITS) + 2 * (5 + 3) + 1);
    }

    #[test]
    fn only_keys_within_the_rounding_of_the_limit_are_undecided() {
        for precision in [Precision::Quick, Precision::Fine, Precision::Finest] {
            let limit = KeyLimit::new(Centimetres(300), 0, (4, 4), precision);
            let exact = from_head(300 << HEAD_BITS);
            let verdict = |key: u128| limit.verdict(head_of(key).into(), key);
            assert_eq!(verdict(exact - precision.units(1)), Some(Verdict::Lucky));
            assert_eq!(verdict(exact), Some(Verdict::Lucky));
            assert_eq!(verdict(exact + precision.units(1)), None);
            assert_eq!(verdict(exact + precision.units(6)), None);
            assert_eq!(verdict(exact + precision.units(7)), Some(Verdict::Boom));
            let once_around = (300 + 1024) << HEAD_BITS;
            assert_eq!(limit.verdict(once_around, exact), Some(Verdict::Boom));
        }
    }
}
