//! The calls that get a route in Meteor, whose flash the C library's is held to. It is never run.

#![no_std]
#![no_main]

#[path = "../src/handler.rs"]
mod handler;

use core::hint::black_box;
use core::task::Poll;

use sidestep_core::meteor::{Case, Strike, Trip};
use sidestep_core::{Steps, Word};

// SAFETY: this is the linker's default entry point, and nothing else defines it.
#[unsafe(no_mangle)]
fn _start(buffer: &mut [Word], trip: Trip, strikes: &[Strike], budget: Steps) -> Option<()> {
    let mut case = Case::with_trip(buffer, trip).ok()?;
    for &strike in strikes {
        case.add(strike).ok()?;
    }
    let mut routing = case.route_async(budget);
    let routed = loop {
        if let Poll::Ready(outcome) = routing.resume(budget) {
            break outcome.ok()?;
        }
    };
    black_box(routed.answer?);
    for place in routed.route? {
        black_box(place);
    }
    Some(())
}
