//! Sidestep for C. `include/sidestep.h` is generated from this crate, so the comments on its public
//! items are written for C programmers.
//!
//! # Safety
//!
//! Every function has the same contract, which the top of the header gives in C's terms:
//!
//! - A pointer that is neither null nor misaligned points to an object of its type, which nothing
//!   else uses during the call.
//! - A plan has been zeroed or begun, and only this library has written to it since.
//! - The buffer that a plan was begun with is as large as was said, overlaps no other argument, and
//!   is left to that plan for as long as the plan is used.

#![no_std]
#![expect(non_camel_case_types, reason = "the names are those in the header")]
#![expect(clippy::missing_safety_doc, reason = "the one contract is above")]

pub mod escape;
pub mod grid;
pub mod meteor;
pub mod minefield;
pub mod status;

mod plan;
mod pointer;
mod stage;

/// A static library must have one, but nothing calls it, and a release build leaves it out.
#[panic_handler]
fn halt(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}
