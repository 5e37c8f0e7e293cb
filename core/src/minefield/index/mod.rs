//! Finding neighbours: dropping points, sorting the rest into strips, and looking them up.

mod band;
mod filter;
mod hilbert;
mod sort;
mod strips;

pub(super) use band::Band;
pub(super) use filter::Filter;
pub(super) use sort::RadixSort;
pub(super) use strips::{Index, Indexing, ScanPosition, Strips};
