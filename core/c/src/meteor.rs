//! Meteor's types and calls.

use core::ffi::c_void;
use core::task::Poll;

use sidestep_core::meteor::{self, Case, Routing, Strike, Trip};
use sidestep_core::{GridRoute, Seconds, Steps};

use crate::grid::sidestep_cell;
use crate::plan;
use crate::pointer::{read_optional, words};
use crate::stage::{Problem, Stage};
use crate::status::{Outcome, SIDESTEP_NO_ROUTE, out_of_range, sidestep_status};

/// Where and when a walk in Meteor begins. It ends on any cell that is never destroyed.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sidestep_meteor_trip {
    /// A cell whose `x` and `y` are at most 302.
    pub start: sidestep_cell,
    /// The second in which the walker is on the start: at most 1,000.
    pub time: u32,
}

/// A strike in Meteor. It destroys its cell and the four next to it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sidestep_strike {
    /// A cell whose `x` and `y` are at most 300.
    pub cell: sidestep_cell,
    /// The first second in which the cells are gone: at most 1,000.
    pub time: u32,
}

fn add(case: &mut Case<'_>, sidestep_strike { cell, time }: sidestep_strike) -> Outcome {
    case.add(Strike { cell: cell.into(), time: Seconds(time) }).map_err(out_of_range)
}

/// A case of Meteor, then its search, then its route. Its contents are private.
#[repr(C)]
pub struct sidestep_meteor_plan {
    opaque: [u64; 32],
}

impl Problem for sidestep_meteor_plan {
    const MARK: u32 = u32::from_le_bytes(*b"Metr");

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

/// Begins a case with no strikes. A null `trip` starts from (0, 0) at time 0. This call clears the
/// buffer, up to `SIDESTEP_METEOR_WORKSPACE` bytes of it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_meteor_begin(
    plan: *mut sidestep_meteor_plan,
    buffer: *mut c_void,
    bytes: usize,
    trip: *const sidestep_meteor_trip,
) -> sidestep_status {
    let case = || {
        // SAFETY: the caller keeps the crate's contract.
        let (trip, buffer) = unsafe { (read_optional(trip)?, words(buffer, bytes)?) };
        let trip = trip.map(|trip| Trip { start: trip.start.into(), time: Seconds(trip.time) });
        Case::with_trip(buffer, trip.unwrap_or_default()).map_err(out_of_range)
    };
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::begin(plan, case) }
}

/// Adds a strike. A case takes up to 50,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_meteor_add(
    plan: *mut sidestep_meteor_plan,
    strike: *const sidestep_strike,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::add(plan, strike, add) }
}

/// Searches for about `budget` steps. See "Polling" above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_meteor_poll(
    plan: *mut sidestep_meteor_plan,
    budget: u32,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::poll(plan, budget) }
}

/// Gives the earliest second in which the walker can be on a safe cell, by the case's clock.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_meteor_arrival(
    plan: *const sidestep_meteor_plan,
    time: *mut u32,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe {
        plan::get(plan, time, |stage| {
            stage.win()?.answer.map(|time| time.0).ok_or(SIDESTEP_NO_ROUTE)
        })
    }
}

/// Gives the route's next cell. There is one for each second, from the start to a safe cell, both
/// included.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_meteor_next(
    plan: *mut sidestep_meteor_plan,
    cell: *mut sidestep_cell,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::next(plan, cell) }
}

/// Gives the size of buffer that the case needs, once the search has ended in any way.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_meteor_needed(
    plan: *const sidestep_meteor_plan,
    bytes: *mut usize,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::get(plan, bytes, Stage::needed) }
}

/// Gives the steps that the search took, once it has ended with `SIDESTEP_OK` or
/// `SIDESTEP_NO_ROUTE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_meteor_steps(
    plan: *const sidestep_meteor_plan,
    steps: *mut u64,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::get(plan, steps, Stage::steps) }
}

/// The most steps to search a case whose strikes have an `x` and `y` of at most `coordinate`.
#[unsafe(no_mangle)]
pub extern "C" fn sidestep_meteor_most_route_steps(coordinate: u32) -> u64 {
    meteor::most_route_steps(coordinate)
}
