//! The linear congruence that says which of a castle's bullets are in flight.

use core::num::NonZero;

/// The equation `factor · j ≡ c (mod modulus)`, prepared for every `c` at once.
///
/// Let `g` be the greatest common divisor of the factor and the modulus. There are solutions just
/// if `g` divides `c`. They are then `j ≡ (c / g) · inverse (mod modulus / g)`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Congruence {
    pub(super) gcd: NonZero<u32>,
    /// The distance between solutions, `modulus / g`.
    pub(super) spacing: NonZero<u32>,
    /// Bézout's coefficient: `factor · inverse ≡ g`. It is smaller in size than the modulus.
    pub(super) inverse: i32,
}

impl Congruence {
    /// By the extended Euclidean algorithm. Each remainder is its coefficient times the factor.
    pub(super) fn new(factor: i32, modulus: NonZero<u32>) -> Self {
        let (mut gcd, mut inverse) = (modulus, 0);
        let (mut remainder, mut coefficient) = (modulo(factor, modulus), 1);
        while let Some(divisor) = NonZero::new(remainder) {
            let quotient = (gcd.get() / divisor) as i32;
            (gcd, remainder) = (divisor, gcd.get() % divisor);
            (inverse, coefficient) = (coefficient, inverse - quotient * coefficient);
        }
        Self { gcd, spacing: at_least_one(modulus.get() / gcd), inverse }
    }

    /// How much must be added to `c` before there are solutions.
    pub(super) fn shortfall(self, c: u32) -> u32 {
        modulo(-(c as i32), self.gcd)
    }

    /// One solution, for a `c` with no shortfall.
    pub(super) fn solution(self, c: u32) -> i32 {
        (c / self.gcd) as i32 * self.inverse
    }
}

/// The remainder from 0 up. Unlike `rem_euclid`, it has no path that panics.
pub(super) fn modulo(value: i32, modulus: NonZero<u32>) -> u32 {
    let rest = value.unsigned_abs() % modulus;
    if value < 0 && rest != 0 { modulus.get() - rest } else { rest }
}

/// For divisors that are positive by construction.
pub(super) const fn at_least_one(value: u32) -> NonZero<u32> {
    match NonZero::new(value) {
        Some(value) => value,
        None => NonZero::<u32>::MIN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_gives_just_the_solutions_that_trial_finds() {
        for (factor, modulus) in (-20..20).flat_map(|f| (1..25).map(move |m| (f, m))) {
            let congruence = Congruence::new(factor, at_least_one(modulus as u32));
            for c in 0..50 {
                let tried = (0..modulus).filter(|j| (factor * j - c as i32) % modulus == 0);
                let first = modulo(congruence.solution(c), congruence.spacing) as i32;
                let solved = (first..modulus).step_by(congruence.spacing.get() as usize);
                assert!(tried.eq(solved.filter(|_| congruence.shortfall(c) == 0)));
                assert_eq!(congruence.shortfall(c + congruence.shortfall(c)), 0);
            }
        }
    }
}
