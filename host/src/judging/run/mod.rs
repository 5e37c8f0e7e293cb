//! Building a program from its source, and running it under limits.

mod allowance;
mod blame;
mod executable;
mod file_io;
mod interrupt;
mod invocation;
mod jvm;
mod limits;
mod machine;
mod program;
mod scratch;
mod source;
mod supervisor;

pub(crate) use allowance::LimitChoice;
pub(crate) use executable::starts_by_itself;
pub(crate) use interrupt::{is_interrupted, with_cleanup_on_interrupt};
pub(crate) use invocation::Run;
pub(crate) use limits::{Limit, Limits};
use program::Origin;
pub(crate) use program::Program;
pub(super) use scratch::spool;
pub(crate) use source::{
    Build, Built, Checks, Family, Language, SourceFile, Sources, java, tokens,
};
pub(crate) use supervisor::supervise_if_asked;
