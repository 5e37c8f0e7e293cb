//! Finding neighbours: dropping points, sorting the rest into strips, and looking them up.

mod band;
mod directory;
mod filter;
mod hilbert;
mod sort;
mod strips;

pub(super) use band::Band;
pub(super) use directory::{
    Index, Indexing, MOST_STRIPS, SCAN_LIMIT, STEPS_PER_LOOKUP, ScanPosition, most_steps_per_scan,
};
pub(super) use filter::Filter;
pub(super) use hilbert::place_in_tile;
pub(super) use strips::{Sorting, Strips};
