//! A [`Stage`] in the opaque struct that C holds for it, and the calls that every problem has.
//!
//! Each function here has the crate's contract for its pointers.

use core::ptr::NonNull;

use sidestep_core::Steps;

use crate::pointer::{checked, read};
use crate::stage::{Problem, Stage};
use crate::status::{Outcome, SIDESTEP_OUT_OF_ORDER, sidestep_status, status_of};

/// What an opaque `P` holds.
#[repr(C)]
struct Plan<P: Problem> {
    /// Only if this is `P::MARK` is there a `stage`. It comes first in every problem's plan.
    mark: u32,
    stage: Stage<P>,
}

fn inside<P: Problem>(plan: *const P) -> Outcome<NonNull<Plan<P>>> {
    const {
        assert!(size_of::<Plan<P>>() <= size_of::<P>(), "the plan outgrew its opaque struct");
        assert!(align_of::<Plan<P>>() <= align_of::<P>(), "the plan needs a stricter alignment");
    }
    Ok(checked(plan)?.cast())
}

/// The stage of a plan that has been begun.
unsafe fn stage<P: Problem>(plan: *const P) -> Outcome<NonNull<Stage<P>>> {
    let plan = inside(plan)?.as_ptr();
    // SAFETY: a `Plan` fits in the `P` that this points to. Zeros make no `Stage`, so only the mark is
    // read, and no reference is made.
    unsafe {
        if (*plan).mark != P::MARK {
            return Err(SIDESTEP_OUT_OF_ORDER);
        }
        Ok(NonNull::new_unchecked(&raw mut (*plan).stage))
    }
}

/// Forgets what the plan held, even if `case` fails, lest an old route be taken for the new one.
pub(crate) unsafe fn begin<P: Problem>(
    plan: *mut P,
    case: impl FnOnce() -> Outcome<P::Case>,
) -> sidestep_status {
    status_of(|| {
        let plan = inside(plan)?;
        // SAFETY: a `Plan` fits in the `P` that this points to, and is whole once it is written. What
        // it replaces owns nothing, so it needs no drop.
        let plan = unsafe {
            plan.write(Plan { mark: P::MARK, stage: Stage::Idle });
            &mut *plan.as_ptr()
        };
        plan.stage = Stage::Adding(case()?);
        Ok(())
    })
}

pub(crate) unsafe fn add<P: Problem, T: Copy>(
    plan: *mut P,
    item: *const T,
    add: impl FnOnce(&mut P::Case, T) -> Outcome,
) -> sidestep_status {
    status_of(|| {
        // SAFETY: `item` points to a `T`. A marked plan holds a `Stage`, which is ours for the call.
        let (item, stage) = unsafe { (read(item)?, stage(plan)?.as_mut()) };
        add(stage.case()?, item)
    })
}

pub(crate) unsafe fn poll<P: Problem>(plan: *mut P, budget: u32) -> sidestep_status {
    // SAFETY: a marked plan holds a `Stage`, which is ours for the call.
    status_of(|| unsafe { stage(plan)?.as_mut() }.poll(Steps(budget)))
}

pub(crate) unsafe fn next<P: Problem, T: From<<P::Route as Iterator>::Item>>(
    plan: *mut P,
    place: *mut T,
) -> sidestep_status {
    // SAFETY: `place` has room for a `T`. A marked plan holds a `Stage`, which is ours for the call.
    unsafe { give(place, || stage(plan)?.as_mut().next().map(T::from)) }
}

/// Gives C a value from a plan, which stays as it is.
pub(crate) unsafe fn get<P: Problem, T>(
    plan: *const P,
    place: *mut T,
    value: impl FnOnce(&Stage<P>) -> Outcome<T>,
) -> sidestep_status {
    // SAFETY: `place` has room for a `T`. A marked plan holds a `Stage`, which nothing now changes.
    unsafe { give(place, || value(stage(plan)?.as_ref())) }
}

/// Checks `place` first, so that a bad pointer does not use up a step of the route.
unsafe fn give<T>(place: *mut T, value: impl FnOnce() -> Outcome<T>) -> sidestep_status {
    status_of(|| {
        let place = checked(place)?;
        // SAFETY: it is neither null nor misaligned, so it has room for a `T`.
        value().map(|value| unsafe { place.write(value) })
    })
}
