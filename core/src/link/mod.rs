//! A reliable link to a board, over a UART that may damage or lose bytes.
//!
//! [`Client`] is the host's end, and [`device::serve`](crate::device::serve) is the board's. The
//! link carries cases, as the judge's text or [packed](pack_next_case), and brings back each answer
//! once, in order.
//! `docs/link.md` in the repository specifies it.

mod build;
mod client;
pub(crate) mod command;
pub(crate) mod encode;
mod event;
pub(crate) mod frame;
pub(crate) mod message;
mod output;
pub(crate) mod packed;
mod sender;
mod session;
mod speed;

pub use build::build_id;
pub use client::{Client, Options};
pub use event::{BoardInfo, Event, LinkError, Stats, Waypoint};
pub use message::{MAX_PAYLOAD, Refusal, Request};
pub use packed::{PACKING_WORDS, pack_next_case};
pub use sender::Text;
