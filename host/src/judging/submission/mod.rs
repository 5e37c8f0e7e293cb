//! From a class's download to each student's program.
//!
//! ```text
//!   download → roster → a student's items → gather → files → project → a program's sources
//! ```

mod gather;
mod item;
mod left_out;
mod outline;
mod project;
mod roster;

pub(crate) use gather::Submission;
pub(crate) use project::Project;
pub(crate) use roster::{Platform, Student, students_in};
