//! Lengths with a known error: roots, keys, and what a key proves against the limit.

mod direction;
mod key;
mod limit;
pub(super) mod root;
mod strides;

pub(super) use direction::Direction;
pub(super) use key::{HEAD_BITS, Head, Keys, Precision};
pub(super) use limit::{KeyLimit, WideHead};
pub(super) use root::BOUND_BITS;
pub(super) use strides::{MAX_GROWTH, Strides, lead_over, stride_fits};
