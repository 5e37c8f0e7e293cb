//! Verdicts, and how they are told.

mod crash;
mod repeats;
mod result;
mod symptoms;
mod verdict;

pub(crate) use repeats::Repeats;
pub(crate) use result::{Cause, Report, Summary, rejections};
pub(crate) use symptoms::Symptoms;
pub(super) use verdict::gist;
pub(crate) use verdict::{Difference, Verdict, lines_of};
