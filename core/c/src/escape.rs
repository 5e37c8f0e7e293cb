//! Escape's types and calls.

use core::ffi::c_void;
use core::task::Poll;

use sidestep_core::escape::{self, Case, Castle, Direction, Routing, Trip};
use sidestep_core::{Bytes, Cell, GridRoute, Seconds, Steps};

use crate::grid::sidestep_cell;
use crate::plan;
use crate::pointer::{read, read_optional, words};
use crate::stage::{Problem, Stage};
use crate::status::{
    Outcome, SIDESTEP_NO_ROUTE, SIDESTEP_OUT_OF_RANGE, out_of_range, sidestep_status,
};

/// A castle fires toward smaller `x`.
pub const SIDESTEP_NORTH: char = 'N';
/// A castle fires toward greater `x`.
pub const SIDESTEP_SOUTH: char = 'S';
/// A castle fires toward greater `y`.
pub const SIDESTEP_EAST: char = 'E';
/// A castle fires toward smaller `y`.
pub const SIDESTEP_WEST: char = 'W';

/// Escape's field.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sidestep_escape_field {
    /// The field goes from (0, 0) to this cell, whose `x` and `y` are at most 100.
    pub corner: sidestep_cell,
    /// The latest time of arrival, in seconds: at most 1,000.
    pub energy: u32,
}

/// Where and when a walk in Escape begins, and where it must end.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sidestep_escape_trip {
    /// Any cell of the field.
    pub start: sidestep_cell,
    /// Any cell of the field.
    pub goal: sidestep_cell,
    /// The second in which the walker is on the start: at most 1,000.
    pub time: u32,
}

/// A castle in Escape. It closes its cell, and stops other castles' bullets.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sidestep_castle {
    /// Any cell of the field.
    pub cell: sidestep_cell,
    /// `SIDESTEP_NORTH`, `SIDESTEP_SOUTH`, `SIDESTEP_EAST` or `SIDESTEP_WEST`.
    pub direction: u32,
    /// The seconds between shots, from 1 to 1,000,000,000. The first shot is at time 0.
    pub period: u32,
    /// The cells that a bullet flies in a second, from 1 to 1,000,000,000.
    pub speed: u32,
}

fn add(case: &mut Case<'_>, castle: sidestep_castle) -> Outcome {
    let sidestep_castle { cell, direction, period, speed } = castle;
    let direction = match char::from_u32(direction) {
        Some(SIDESTEP_NORTH) => Direction::North,
        Some(SIDESTEP_SOUTH) => Direction::South,
        Some(SIDESTEP_EAST) => Direction::East,
        Some(SIDESTEP_WEST) => Direction::West,
        _ => return Err(SIDESTEP_OUT_OF_RANGE),
    };
    case.add(Castle { cell: cell.into(), direction, period: Seconds(period), speed })
        .map_err(out_of_range)
}

/// A case of Escape, then its search, then its route. Its contents are private.
#[repr(C)]
pub struct sidestep_escape_plan {
    opaque: [u64; 32],
}

impl Problem for sidestep_escape_plan {
    const MARK: u32 = u32::from_le_bytes(*b"Escp");

    type Case = Case<'static>;
    type Routing = Routing<'static>;
    type Answer = Option<Seconds>;
    type Route = GridRoute<'static>;

    fn start(case: Self::Case) -> Self::Routing {
        case.route_async(Steps::default())
    }

    fn resume(routing: &mut Self::Routing, budget: Steps) -> Poll<()> {
        routing.resume(budget).map(drop)
    }
}

/// Begins a case with no castles. A null `trip` goes from (0, 0) at time 0 to the far corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_escape_begin(
    plan: *mut sidestep_escape_plan,
    buffer: *mut c_void,
    bytes: usize,
    field: *const sidestep_escape_field,
    trip: *const sidestep_escape_trip,
) -> sidestep_status {
    let case = || {
        // SAFETY: the caller keeps the crate's contract.
        let (field, trip, buffer) =
            unsafe { (read(field)?, read_optional(trip)?, words(buffer, bytes)?) };
        let mut case =
            Case::new(buffer, field.corner.into(), Seconds(field.energy)).map_err(out_of_range)?;
        if let Some(sidestep_escape_trip { start, goal, time }) = trip {
            let trip = Trip { start: start.into(), goal: goal.into(), time: Seconds(time) };
            case.set_trip(trip).map_err(out_of_range)?;
        }
        Ok(case)
    };
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::begin(plan, case) }
}

/// Adds a castle. A case takes up to 100.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_escape_add(
    plan: *mut sidestep_escape_plan,
    castle: *const sidestep_castle,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::add(plan, castle, add) }
}

/// Searches for about `budget` steps. See "Polling" above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_escape_poll(
    plan: *mut sidestep_escape_plan,
    budget: u32,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::poll(plan, budget) }
}

/// Gives the earliest second in which the walker can be on the goal, by the case's clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_escape_arrival(
    plan: *const sidestep_escape_plan,
    time: *mut u32,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe {
        plan::get(plan, time, |stage| {
            stage.win()?.answer.map(|time| time.0).ok_or(SIDESTEP_NO_ROUTE)
        })
    }
}

/// Gives the route's next cell. There is one for each second, from the start to the goal, both
/// included. A wait repeats a cell.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_escape_next(
    plan: *mut sidestep_escape_plan,
    cell: *mut sidestep_cell,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::next(plan, cell) }
}

/// Gives the size of buffer that the case needs, once the search has ended in any way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_escape_needed(
    plan: *const sidestep_escape_plan,
    bytes: *mut usize,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::get(plan, bytes, Stage::needed) }
}

/// Gives the steps that the search took, once it has ended with `SIDESTEP_OK` or
/// `SIDESTEP_NO_ROUTE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_escape_steps(
    plan: *const sidestep_escape_plan,
    steps: *mut u64,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::get(plan, steps, Stage::steps) }
}

/// The most steps to search a case with just this corner and so many castles, and up to so much
/// energy, in a buffer of just so many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn sidestep_escape_most_route_steps(
    corner_x: u32,
    corner_y: u32,
    castles: u32,
    energy: u32,
    bytes: usize,
) -> u64 {
    escape::most_route_steps(Cell::new(corner_x, corner_y), castles, Seconds(energy), Bytes(bytes))
}
