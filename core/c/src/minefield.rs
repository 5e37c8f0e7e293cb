//! Minefield's types and calls.

use core::ffi::c_void;
use core::task::Poll;

use sidestep_core::Steps;
use sidestep_core::minefield::{
    self, Case, Centimetres, Metres, Point, Route, Routing, Trip, Verdict,
};

use crate::plan;
use crate::pointer::{read, read_optional, words};
use crate::stage::{Problem, Stage};
use crate::status::{Outcome, out_of_range, sidestep_status};

/// Minefield's field, and the longest walk allowed over it.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sidestep_minefield_field {
    /// In whole metres: at most 10,000.
    pub width_m: u32,
    /// In whole metres: at most 10,000.
    pub height_m: u32,
    /// The longest walk allowed, in centimetres. `UINT32_MAX` allows any.
    pub limit_cm: u32,
}

/// A point of Minefield's field.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sidestep_point {
    /// Centimetres along the width.
    pub x_cm: u32,
    /// Centimetres along the height.
    pub y_cm: u32,
}

impl From<sidestep_point> for Point {
    fn from(point: sidestep_point) -> Self {
        Self::from_centimetres(point.x_cm, point.y_cm)
    }
}

impl From<Point> for sidestep_point {
    fn from(point: Point) -> Self {
        Self { x_cm: point.x.0, y_cm: point.y.0 }
    }
}

/// Where a walk in Minefield begins and ends. Both points are safe without being added.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct sidestep_minefield_trip {
    /// Any point of the field.
    pub start: sidestep_point,
    /// Any point of the field.
    pub goal: sidestep_point,
}

fn add(case: &mut Case<'_>, point: sidestep_point) -> Outcome {
    case.add(point.into()).map_err(out_of_range)
}

/// A case of Minefield, then its search, then its route. Its contents are private.
#[repr(C)]
pub struct sidestep_minefield_plan {
    opaque: [u64; 96],
}

impl Problem for sidestep_minefield_plan {
    const MARK: u32 = u32::from_le_bytes(*b"Mine");

    type Case = Case<'static>;
    type Routing = Routing<'static>;
    type Answer = Verdict;
    type Route = Route<'static>;

    fn start(case: Self::Case) -> Self::Routing {
        case.route_async(Steps::default())
    }

    fn resume(routing: &mut Self::Routing, budget: Steps) -> Poll<()> {
        routing.resume(budget).map(drop)
    }
}

/// Begins a case in which only the trip's ends are safe. A null `trip` goes from (0, 0) to the far
/// corner.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_minefield_begin(
    plan: *mut sidestep_minefield_plan,
    buffer: *mut c_void,
    bytes: usize,
    field: *const sidestep_minefield_field,
    trip: *const sidestep_minefield_trip,
) -> sidestep_status {
    let case = || {
        // SAFETY: the caller keeps the crate's contract.
        let (field, trip, buffer) =
            unsafe { (read(field)?, read_optional(trip)?, words(buffer, bytes)?) };
        let (width, height) = (Metres(field.width_m), Metres(field.height_m));
        let mut case =
            Case::new(buffer, width, height, Centimetres(field.limit_cm)).map_err(out_of_range)?;
        if let Some(sidestep_minefield_trip { start, goal }) = trip {
            case.set_trip(Trip { start: start.into(), goal: goal.into() }).map_err(out_of_range)?;
        }
        Ok(case)
    };
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::begin(plan, case) }
}

/// Adds a safe point. A case takes up to 10,000.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_minefield_add(
    plan: *mut sidestep_minefield_plan,
    point: *const sidestep_point,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::add(plan, point, add) }
}

/// Searches for about `budget` steps. See "Polling" above.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_minefield_poll(
    plan: *mut sidestep_minefield_plan,
    budget: u32,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::poll(plan, budget) }
}

/// Gives the length of the whole walk, to within 0.1 mm.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_minefield_length(
    plan: *const sidestep_minefield_plan,
    tenths_of_mm: *mut u32,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::get(plan, tenths_of_mm, |stage| Ok(stage.win()?.route.length().0)) }
}

/// Gives the next point of the shortest walk, from the start to the goal, both included. Each is at
/// most 1.5 m from the one before.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_minefield_next(
    plan: *mut sidestep_minefield_plan,
    point: *mut sidestep_point,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::next(plan, point) }
}

/// Gives the size of buffer that the case needs, once the search has ended in any way. After
/// `SIDESTEP_UNDECIDED`, 0 means that no buffer would do: the walk is within 1e-30 m of the limit.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_minefield_needed(
    plan: *const sidestep_minefield_plan,
    bytes: *mut usize,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::get(plan, bytes, Stage::needed) }
}

/// Gives the steps that the search took, once it has ended with `SIDESTEP_OK` or
/// `SIDESTEP_NO_ROUTE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sidestep_minefield_steps(
    plan: *const sidestep_minefield_plan,
    steps: *mut u64,
) -> sidestep_status {
    // SAFETY: the caller keeps the crate's contract.
    unsafe { plan::get(plan, steps, Stage::steps) }
}

/// The most steps to search a case with up to so many added points.
#[unsafe(no_mangle)]
pub extern "C" fn sidestep_minefield_most_route_steps(points: u32) -> u64 {
    minefield::most_route_steps(points)
}
