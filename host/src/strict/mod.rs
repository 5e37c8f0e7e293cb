//! Holding an input to the letter of its statement.
//!
//! The solvers' reader forgives all that it can and stops at a fault. This forgives nothing, and
//! carries on line by line.

mod checker;
mod fault;
mod formats;
mod line;
mod value;

use std::io::{self, BufRead};
use std::num::NonZeroUsize;

use sidestep_core::Problem;

use checker::{Checker, Stop};
use fault::Fault;

pub(crate) enum Finding {
    Valid {
        cases: usize,
    },
    Faulty {
        /// In the order of the text.
        faults: Vec<Fault>,
        /// There were too many to go on.
        has_more: bool,
    },
}

pub(crate) fn check(
    problem: Problem,
    source: Box<dyn BufRead>,
    max_faults: NonZeroUsize,
) -> io::Result<Finding> {
    let mut checker = Checker::new(source, max_faults);
    let checked = formats::input(problem, &mut checker);
    let faults = checker.into_faults();
    match checked {
        Ok(cases) if faults.is_empty() => Ok(Finding::Valid { cases }),
        Ok(_) | Err(Stop::Hopeless) => Ok(Finding::Faulty { faults, has_more: false }),
        Err(Stop::TooManyFaults) => Ok(Finding::Faulty { faults, has_more: true }),
        Err(Stop::Unreadable(error)) => Err(error),
    }
}
