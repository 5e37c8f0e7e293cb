//! Running someone else's program under limits, and judging what it prints.

mod group;
mod limits;
mod options;
mod procfs;
mod program;
mod verdict;
mod watch;

pub(crate) use limits::{Limit, Limits};
pub(crate) use options::Options;
pub(crate) use program::{Program, Run};
pub(crate) use verdict::{Difference, Verdict};
