//! Finding, pairing and holding test files. Only the holding needs Unix.

mod archive;
mod files;
mod folder;
#[cfg(unix)]
mod held;
mod limit;
mod names;
mod pairing;
mod search;
#[cfg(unix)]
mod store;
#[cfg(unix)]
mod trial;
mod warning;

pub(crate) use files::DataFile;
pub(crate) use folder::without_validator_tests;
#[cfg(unix)]
pub(crate) use names::is_litter;
pub(crate) use search::inputs_at;
#[cfg(unix)]
pub(crate) use search::natural_order;
#[cfg(unix)]
pub(crate) use trial::Trial;
