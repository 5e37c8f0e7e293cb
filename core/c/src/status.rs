//! What every call returns.

/// What every call returns. Errors are negative.
pub type sidestep_status = i32;

/// The call did its work. From a poll: there is a route.
pub const SIDESTEP_OK: sidestep_status = 0;
/// The search is not over, so poll again.
pub const SIDESTEP_PENDING: sidestep_status = 1;
/// The search is over, and it is certain that the case cannot be won.
pub const SIDESTEP_NO_ROUTE: sidestep_status = 2;
/// The whole route has been read.
pub const SIDESTEP_END: sidestep_status = 3;
/// A pointer is null. Only a trip may be.
pub const SIDESTEP_NULL_POINTER: sidestep_status = -1;
/// A pointer is not aligned for its type, or the buffer is not aligned for `uint64_t`.
pub const SIDESTEP_MISALIGNED: sidestep_status = -2;
/// A value is outside its range, or the case already has as many items as it may.
pub const SIDESTEP_OUT_OF_RANGE: sidestep_status = -3;
/// The plan is not ready for this call, or is past it.
pub const SIDESTEP_OUT_OF_ORDER: sidestep_status = -4;
/// The case does not fit in the buffer. `sidestep_..._needed` gives a size that it fits in.
pub const SIDESTEP_TOO_SMALL: sidestep_status = -5;
/// Minefield's shortest walk is within 1e-9 m of the limit, without being equal to it, and the
/// buffer is too small to tell on which side. `sidestep_minefield_needed` gives a size to try.
pub const SIDESTEP_UNDECIDED: sidestep_status = -6;

/// A value, or a status other than [`SIDESTEP_OK`].
pub(crate) type Outcome<T = ()> = Result<T, sidestep_status>;

/// Runs the body of a call, in which `?` returns a status.
pub(crate) fn status_of(call: impl FnOnce() -> Outcome) -> sidestep_status {
    call().err().unwrap_or(SIDESTEP_OK)
}

pub(crate) fn out_of_range(_: sidestep_core::OutOfRange) -> sidestep_status {
    SIDESTEP_OUT_OF_RANGE
}
