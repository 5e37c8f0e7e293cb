//! C's pointers, checked as far as they can be.

use core::ffi::c_void;
use core::ptr::NonNull;
use core::slice;

use sidestep_core::Word;

use crate::status::{Outcome, SIDESTEP_MISALIGNED, SIDESTEP_NULL_POINTER, SIDESTEP_OUT_OF_RANGE};

/// Refuses a null or misaligned pointer.
pub(crate) fn checked<T>(pointer: *const T) -> Outcome<NonNull<T>> {
    let pointer = NonNull::new(pointer.cast_mut()).ok_or(SIDESTEP_NULL_POINTER)?;
    if pointer.is_aligned() { Ok(pointer) } else { Err(SIDESTEP_MISALIGNED) }
}

/// Copies an argument.
///
/// # Safety
///
/// `pointer` is null, misaligned, or points to a `T`.
pub(crate) unsafe fn read<T: Copy>(pointer: *const T) -> Outcome<T> {
    // SAFETY: it is neither null nor misaligned, so it points to a `T`.
    Ok(unsafe { checked(pointer)?.read() })
}

/// Like [`read`], for an argument that may be null.
pub(crate) unsafe fn read_optional<T: Copy>(pointer: *const T) -> Outcome<Option<T>> {
    // SAFETY: the contract is the same.
    (!pointer.is_null()).then(|| unsafe { read(pointer) }).transpose()
}

/// The whole words in a buffer of so many `bytes`.
///
/// # Safety
///
/// `buffer` is null, misaligned, or points to that many bytes. Nothing else touches them for as long
/// as the result is used, which is all that `'static` stands for.
pub(crate) unsafe fn words(buffer: *mut c_void, bytes: usize) -> Outcome<&'static mut [Word]> {
    let start = checked(buffer.cast::<Word>())?;
    // No object is this large, so the size was a negative number.
    isize::try_from(bytes).map_err(|_| SIDESTEP_OUT_OF_RANGE)?;
    // SAFETY: the words are aligned, within the buffer, and ours alone. C need not have set them:
    // Rust's compiler cannot see that across the call, any bits make a `Word`, and no answer depends
    // on what a buffer held.
    Ok(unsafe { slice::from_raw_parts_mut(start.as_ptr(), bytes / size_of::<Word>()) })
}
