//! The calls that get a route in Minefield, whose flash the C library's is held to. It is never run.

#![no_std]
#![no_main]

#[path = "../src/handler.rs"]
mod handler;

use core::hint::black_box;
use core::task::Poll;

use sidestep_core::minefield::{Case, Centimetres, Metres, Point, Trip};
use sidestep_core::{Steps, Word};

// SAFETY: this is the linker's default entry point, and nothing else defines it.
#[unsafe(no_mangle)]
fn _start(
    buffer: &mut [Word],
    width: Metres,
    height: Metres,
    limit: Centimetres,
    trip: Trip,
    points: &[Point],
    budget: Steps,
) -> Option<()> {
    let mut case = Case::new(buffer, width, height, limit).ok()?;
    case.set_trip(trip).ok()?;
    for &point in points {
        case.add(point).ok()?;
    }
    let mut routing = case.route_async(budget);
    let routed = loop {
        if let Poll::Ready(outcome) = routing.resume(budget) {
            break outcome.ok()?;
        }
    };
    let route = routed.route?;
    black_box(route.length());
    for place in route {
        black_box(place);
    }
    Some(())
}
