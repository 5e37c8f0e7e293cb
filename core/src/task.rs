//! Pausable work in a lent buffer, and the blocking ways to drive it.

use core::ops::ControlFlow;
use core::task::{Context, Poll};

use crate::budget::Budget;
use crate::solution::Counted;
use crate::{SolveError, Steps, Word};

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

/// Resumes a task for about `steps`, and adds those that it took to `taken`.
pub(crate) fn resume_counting<T: Task<Output: Counted>>(
    task: &mut T,
    buffer: &mut [Word],
    steps: Steps,
    taken: &mut u64,
) -> Poll<Result<T::Output, SolveError>> {
    let mut budget = Budget::new(steps);
    let polled = task.resume(buffer, &mut budget);
    *taken = taken.wrapping_add(budget.spent_of(steps).into());
    polled.map_ok(|output| output.with_steps(*taken))
}

/// Runs a task to its end.
pub(crate) fn run<T: Task<Output: Counted>>(
    mut task: T,
    buffer: &mut [Word],
) -> Result<T::Output, SolveError> {
    let mut taken = 0;
    loop {
        if let Poll::Ready(result) = resume_counting(&mut task, buffer, Budget::MOST, &mut taken) {
            return result;
        }
    }
}

/// Runs a task, calling `hook` at each pause.
pub(crate) fn run_with<T: Task<Output: Counted>>(
    mut task: T,
    buffer: &mut [Word],
    hook: Hook<'_>,
) -> Result<T::Output, SolveError> {
    let mut taken = 0;
    until_ready(hook, || resume_counting(&mut task, buffer, Budget::PER_HOOK_CALL, &mut taken))
}

/// Like [`run_with`], for an outcome that has no place for its steps.
pub(crate) fn run_uncounted<T: Task>(
    mut task: T,
    buffer: &mut [Word],
    hook: Hook<'_>,
) -> Result<T::Output, SolveError> {
    until_ready(hook, || task.resume(buffer, &mut Budget::new(Budget::PER_HOOK_CALL)))
}

fn until_ready<T>(
    hook: Hook<'_>,
    mut resume: impl FnMut() -> Poll<Result<T, SolveError>>,
) -> Result<T, SolveError> {
    loop {
        if let Poll::Ready(result) = resume() {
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
