//! From a source file to a program.

mod build;
mod compiler;
mod java;
mod language;
mod template;

pub(crate) use build::{Build, Built};
pub(crate) use compiler::CompileError;
pub(crate) use language::Language;
