//! A device crosses an Escape field from its main loop. On the way it meets a castle that it did not
//! know of, and plans again from where it stands, at the time that it has reached.

use core::task::Poll;
use std::error::Error;

use sidestep_core::escape::{self, Case, Castle, Direction, Routing, Trip};
use sidestep_core::{Bytes, Cell, OutOfRange, Seconds, Steps, Word};

const CORNER: Cell = Cell::new(6, 6);
const ENERGY: Seconds = Seconds(60);
const MAX_CASTLES: u32 = 4;
const STEPS_PER_TURN: Steps = Steps(100);

// The longest that a plan with every castle can work, on a Cortex-M4 at 168 MHz and two cycles an
// instruction.
const BUFFER: Bytes = escape::workspace_with_route(CORNER.x, MAX_CASTLES);
const STEPS: u64 = escape::most_route_steps(CORNER, MAX_CASTLES, ENERGY, BUFFER);
const POLLS: u64 = STEPS / STEPS_PER_TURN.0 as u64 + 1;
const INSTRUCTIONS: u64 = 40 * STEPS + 2_000 * POLLS;
const MILLISECONDS: u64 = (2 * INSTRUCTIONS).div_ceil(168_000);
const _: () = assert!(MILLISECONDS <= 500, "a plan could take too long");

fn castle(x: u32, y: u32, direction: Direction, period: u32) -> Castle {
    Castle { cell: Cell::new(x, y), direction, period: Seconds(period), speed: 1 }
}

/// Stands in for a sensor, which reports one more castle in the fifth second.
fn sense(time: Seconds) -> Option<Castle> {
    (time == Seconds(5)).then(|| castle(5, 6, Direction::West, 2))
}

/// Stands in for feeding the watchdog, and all else that must not wait for a plan.
fn do_other_work() {}

fn plan<'w>(
    buffer: &'w mut [Word],
    castles: &[Castle],
    trip: Trip,
) -> Result<Routing<'w>, OutOfRange> {
    let mut case = Case::new(buffer, CORNER, ENERGY)?;
    case.set_trip(trip)?;
    for &castle in castles {
        case.add(castle)?;
    }
    Ok(case.route_async(STEPS_PER_TURN))
}

fn main() -> Result<(), Box<dyn Error>> {
    let mut buffer = [0; BUFFER.words()];
    // A search uses its case up, so the device keeps the castles that it knows.
    let mut castles = vec![castle(2, 0, Direction::East, 2), castle(0, 4, Direction::South, 3)];
    // What is left of the journey: its start and time are where the device is now.
    let mut trip = Trip { start: Cell::ORIGIN, goal: CORNER, time: Seconds(0) };

    while trip.start != trip.goal {
        let mut routing = plan(&mut buffer, &castles, trip)?;
        let routed = loop {
            match routing.resume(STEPS_PER_TURN) {
                Poll::Ready(outcome) => break outcome?,
                Poll::Pending => do_other_work(),
            }
        };
        let (arrival, route) = routed.answer.zip(routed.route).ok_or("there is no way through")?;
        println!("planned to arrive at {} s", arrival.0);

        // A route's first cell is the one that the device is already on.
        for cell in route.skip(1) {
            trip = Trip { start: cell, time: Seconds(trip.time.0 + 1), ..trip };
            println!("{:2} s: at ({}, {})", trip.time.0, cell.x, cell.y);
            do_other_work();
            if let Some(castle) = sense(trip.time) {
                println!("found a castle at ({}, {})", castle.cell.x, castle.cell.y);
                castles.push(castle);
                break;
            }
        }
    }
    println!("arrived at {} s", trip.time.0);
    assert_eq!(trip.time, Seconds(14), "the new castle costs a second");
    Ok(())
}
