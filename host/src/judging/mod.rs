//! Running someone else's program under limits, and judging what it prints. Finding test
//! data works on every system, and the rest needs Unix.

mod data;
#[cfg(unix)]
mod parallel;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod run;

pub(crate) use data::{DataFile, inputs_at, without_validator_tests};
#[cfg(unix)]
pub(crate) use data::{Trial, is_litter, natural_order};
#[cfg(unix)]
pub(crate) use parallel::map_in_order;
#[cfg(unix)]
pub(crate) use report::{Cause, Repeats, Report, Summary, Symptoms, Verdict, rejections};
#[cfg(unix)]
pub(crate) use run::{
    Build, Built, Language, Limit, LimitChoice, Limits, Program, Run, is_interrupted,
    starts_by_itself, supervise_if_asked, with_cleanup_on_interrupt,
};
