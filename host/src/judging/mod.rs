//! Running someone else's program under limits, and judging what it prints. Finding test
//! data works on every system, and the rest needs Unix.

mod data;
#[cfg(unix)]
mod marks;
#[cfg(unix)]
mod parallel;
#[cfg(unix)]
mod report;
#[cfg(unix)]
mod run;
#[cfg(unix)]
mod submission;
mod zip;

#[cfg(unix)]
pub(crate) use self::zip::is_zip;
pub(crate) use data::{DataFile, inputs_at, without_validator_tests};
#[cfg(unix)]
pub(crate) use data::{Trial, is_litter, natural_order};
#[cfg(unix)]
pub(crate) use marks::{Mark, Points, Scheme, total};
#[cfg(unix)]
pub(crate) use parallel::map_in_order;
#[cfg(unix)]
pub(crate) use report::{
    Cause, Difference, Repeats, Report, Summary, Symptoms, Verdict, lines_of, rejections,
};
#[cfg(unix)]
pub(crate) use run::{
    Build, Built, Checks, Language, Limit, LimitChoice, Limits, Program, Run, Sources,
    is_interrupted, starts_by_itself, supervise_if_asked, tokens, with_cleanup_on_interrupt,
};
#[cfg(unix)]
pub(crate) use submission::{Platform, Project, Student, Submission, students_in};
