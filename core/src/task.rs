//! Pausable work in a lent buffer, and the blocking ways to drive it.

use core::ops::ControlFlow;
use core::task::{Context, Poll};

use crate::budget::Budget;
use crate::{SolveError, Word};

/// Called during a long solve, to feed a watchdog or keep a link alive. `Break` cancels the solve.
///
/// Calls come after about every 2,048 [`Steps`], and at most 170,000 instructions of a Cortex-M4
/// apart. A short solve makes none.
pub type Hook<'h> = &'h mut dyn FnMut() -> ControlFlow<()>;

/// The [`Hook`] that does nothing: pass `&mut never_cancel`.
///
/// ```
/// use sidestep_core::{meteor, never_cancel};
///
/// let mut buffer = [0; meteor::workspace(0).words()];
/// let exploration = meteor::Case::new(&mut buffer).explore(&mut never_cancel)?;
/// assert_eq!(exploration.route_back().count(), 1);
/// # Ok::<(), sidestep_core::SolveError>(())
/// ```
pub fn never_cancel() -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A state machine that works in a lent buffer.
///
/// Its state is plain data, and it finds its arrays in the buffer anew on each call. So one owner
/// can hold both it and the buffer, and dropping it needs no clean-up. It is written by hand because
/// an `async fn` brings a panic into the link, for being polled after its end.
pub(crate) trait Task {
    type Output;

    /// Works until it is done or `budget` is spent. Every call must get the same buffer, untouched.
    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>>;
}

impl<T: Task> Task for &mut T {
    type Output = T::Output;

    fn resume(
        &mut self,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<Result<Self::Output, SolveError>> {
        T::resume(self, buffer, budget)
    }
}

/// Runs a task to its end.
pub(crate) fn run<T: Task>(mut task: T, buffer: &mut [Word]) -> Result<T::Output, SolveError> {
    loop {
        if let Poll::Ready(result) = task.resume(buffer, &mut Budget::new(Budget::MOST)) {
            return result;
        }
    }
}

/// Runs a task, calling `hook` at each pause.
pub(crate) fn run_with<T: Task>(
    mut task: T,
    buffer: &mut [Word],
    hook: Hook<'_>,
) -> Result<T::Output, SolveError> {
    loop {
        if let Poll::Ready(result) = task.resume(buffer, &mut Budget::new(Budget::PER_HOOK_CALL)) {
            return result;
        }
        if hook().is_break() {
            return Err(SolveError::Cancelled);
        }
    }
}

/// Lets other tasks run, and asks to be polled again after them.
pub(crate) fn yield_now<T>(context: &Context<'_>) -> Poll<T> {
    context.waker().wake_by_ref();
    Poll::Pending
}

/// Lets other tasks run once.
#[cfg(feature = "async")]
pub(crate) fn yield_once() -> impl Future<Output = ()> {
    let mut has_yielded = false;
    core::future::poll_fn(move |context| match core::mem::replace(&mut has_yielded, true) {
        true => Poll::Ready(()),
        false => yield_now(context),
    })
}
