//! Reading cases in the judge's format, as a stream.
//!
//! The reader takes values as they arrive and never holds the input. It looks no further than the
//! byte that ends a case's last value, so it serves a terminal as well as a file. Meteor is the
//! exception: its one case waits for the end of the input, because values left over would mean
//! that its count was wrong.

mod buffered;
pub(crate) mod digits;
mod error;
mod number;
mod reader;
pub(crate) mod scanner;

pub use buffered::Buffered;
pub(crate) use buffered::read_buffered;
pub use error::{Cause, InputError, ReadError};
pub use reader::Reader;
