//! From a source file to a program.

mod build;
mod compiler;
pub(crate) mod java;
mod language;
mod sources;
mod template;
mod tokens;

pub(crate) use build::{Build, Built, Checks};
pub(crate) use compiler::CompileError;
pub(crate) use language::{Family, Language};
pub(crate) use sources::{SourceFile, Sources};
pub(crate) use tokens::tokens;
