//! The calls that get a route in Escape, whose flash the C library's is held to. It is never run.

#![no_std]
#![no_main]

#[path = "../src/handler.rs"]
mod handler;

use core::hint::black_box;
use core::task::Poll;

use sidestep_core::escape::{Case, Castle, Trip};
use sidestep_core::{Cell, Seconds, Steps, Word};

// SAFETY: this is the linker's default entry point, and nothing else defines it.
#[unsafe(no_mangle)]
fn _start(
    buffer: &mut [Word],
    corner: Cell,
    energy: Seconds,
    trip: Trip,
    castles: &[Castle],
    budget: Steps,
) -> Option<()> {
    let mut case = Case::new(buffer, corner, energy).ok()?;
    case.set_trip(trip).ok()?;
    for &castle in castles {
        case.add(castle).ok()?;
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
