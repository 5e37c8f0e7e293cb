//! Finding, pairing and holding test files.

mod archive;
mod files;
mod held;
mod names;
mod pairing;
mod search;
mod trial;

pub(crate) use names::is_litter;
pub(crate) use search::natural_order;
pub(crate) use trial::Trial;
