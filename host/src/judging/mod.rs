//! Running someone else's program under limits, and judging what it prints.

mod data;
mod parallel;
mod report;
mod run;

pub(crate) use data::{Trial, is_litter, natural_order};
pub(crate) use parallel::map_in_order;
pub(crate) use report::{Cause, Repeats, Report, Summary, Symptoms, Verdict, rejections};
pub(crate) use run::{
    Build, Built, Language, Limit, LimitChoice, Limits, Program, Run, starts_by_itself,
    supervise_if_asked,
};
