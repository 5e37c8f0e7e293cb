//! Reading cases in the judge's format, as a stream.
//!
//! The reader takes values as they arrive and never holds the input. It looks no further than the
//! byte that ends a case's last value, so it serves a terminal as well as a file. Meteor is the
//! exception: its one case waits for the end of the input, because values left over would mean
//! that its count was wrong.

mod buffered;
mod choice;
mod cursor;
mod digits;
mod error;
mod format;
mod parser;
mod reader;
mod scanner;
mod spacing;
mod titles;
mod value;

pub use buffered::Buffered;
pub use choice::ProblemChoice;
pub use error::{Cause, InputError, ReadError};
pub(crate) use parser::{Parsed, Parser};
pub use reader::Reader;
