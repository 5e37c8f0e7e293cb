//! Sums of square roots, to far more bits than the solver has.

use std::cell::RefCell;
use std::collections::HashMap;

use num_bigint::{BigInt, Sign};

const FRACTION_BITS: u32 = 256;

/// A walk has under 2¹⁴ strides, and each is rounded up by less than one unit.
const ERROR_BITS: u64 = 14;

thread_local! {
    static ROOTS: RefCell<HashMap<u64, BigInt>> = RefCell::default();
}

/// The length of a walk, rounded up by less than 10⁻⁷² cm. Whole strides are exact, and only they
/// can add up to a whole number, so ties are exact too.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Length(BigInt);

impl Length {
    /// This length and one more stride, whose square is `square` cm².
    #[must_use]
    pub fn plus_root(&self, square: u64) -> Self {
        let root_rounded_up = || {
            let scaled = BigInt::from(square) << (2 * FRACTION_BITS);
            let root = scaled.sqrt();
            if &root * &root == scaled { root } else { root + 1 }
        };
        ROOTS.with_borrow_mut(|roots| {
            Self(&self.0 + &*roots.entry(square).or_insert_with(root_rounded_up))
        })
    }

    /// Whether this is at most `limit` cm. Panics if rounding leaves that in doubt.
    #[must_use]
    pub fn is_within(&self, limit: u32) -> bool {
        let excess = self.excess(limit);
        let is_over = excess.sign() == Sign::Plus;
        assert!(!is_over || excess.bits() > ERROR_BITS, "too near a tie for the reference");
        !is_over
    }

    /// The least limit, in centimetres, that this is within.
    #[must_use]
    pub fn ceiling(&self) -> u32 {
        let floor = u32::try_from(&self.0 >> FRACTION_BITS).expect("walks are under 2³² cm");
        floor + u32::from(!self.is_within(floor))
    }

    /// How many metres this is over `limit` cm, to a float's precision. Negative if it is under.
    #[must_use]
    pub fn metres_over(&self, limit: u32) -> f64 {
        let units: f64 = self.excess(limit).to_string().parse().expect("an integer");
        units / 2f64.powi(FRACTION_BITS as i32) / 100.0
    }

    fn excess(&self, limit: u32) -> BigInt {
        &self.0 - (BigInt::from(limit) << FRACTION_BITS)
    }
}
