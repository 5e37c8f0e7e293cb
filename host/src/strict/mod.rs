//! Holding an input to the letter of its statement.
//!
//! The solvers' reader forgives all that it can and stops at a fault. This forgives nothing, and
//! carries on line by line.

mod checker;
mod fault;
mod format;
mod line;
mod value;

use std::io::{self, BufRead};
use std::num::NonZeroUsize;

use checker::Stop;
pub(crate) use checker::{Checked, Checker};
pub(crate) use fault::{Fault, Record};
pub(crate) use format::{Count, Format};
pub(crate) use line::Line;
pub(crate) use value::Rule;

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

pub(crate) fn check<F: Format>(
    source: Box<dyn BufRead>,
    max_faults: NonZeroUsize,
) -> io::Result<Finding> {
    let mut checker = Checker::new(source, max_faults);
    let checked = format::check_input::<F>(&mut checker);
    let faults = checker.into_faults();
    match checked {
        Ok(cases) if faults.is_empty() => Ok(Finding::Valid { cases }),
        Ok(_) | Err(Stop::Fatal) => Ok(Finding::Faulty { faults, has_more: false }),
        Err(Stop::TooManyFaults) => Ok(Finding::Faulty { faults, has_more: true }),
        Err(Stop::Unreadable(error)) => Err(error),
    }
}
