//! Futures with names, so that a struct or a `static` can hold one.

use core::task::Poll;

use crate::budget::Budget;
use crate::task::Task;
use crate::{SolveError, Steps, Word};

/// A task with the buffer that it works in.
pub(crate) struct Paused<'w, T> {
    task: T,
    /// Until the task ends.
    buffer: Option<&'w mut [Word]>,
    /// For each poll.
    pub(crate) budget: Steps,
}

impl<'w, T: Task> Paused<'w, T> {
    pub(crate) fn new(task: T, buffer: &'w mut [Word], budget: Steps) -> Self {
        Self { task, buffer: Some(buffer), budget }
    }

    /// Gives the task's output and the buffer to `finish`, once. After that it stays pending.
    pub(crate) fn resume<U>(
        &mut self,
        budget: Steps,
        finish: impl FnOnce(T::Output, &'w [Word]) -> U,
    ) -> Poll<Result<U, SolveError>> {
        let Some(buffer) = self.buffer.take() else { return Poll::Pending };
        let Poll::Ready(result) = self.task.resume(buffer, &mut Budget::new(budget)) else {
            self.buffer = Some(buffer);
            return Poll::Pending;
        };
        Poll::Ready(result.map(|output| finish(output, buffer)))
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.buffer.is_none()
    }
}

/// Defines a public future around a [`Paused`] task, whose own type stays private.
macro_rules! named_future {
    ($(#[$doc:meta])* $name:ident($task:ty) -> $output:ty, by $finish:expr) => {
        $(#[$doc])*
        ///
        /// It needs no particular executor, and no pinning. Dropping it gives the buffer back.
        #[must_use = "it does nothing unless it is polled or resumed"]
        pub struct $name<'w>($crate::future::Paused<'w, $task>);

        impl<'w> $name<'w> {
            /// Does about `budget` of work. This is a poll for a main loop, which has no waker.
            /// Once it has been ready, it stays pending.
            pub fn resume(
                &mut self,
                budget: $crate::Steps,
            ) -> core::task::Poll<Result<$output, $crate::SolveError>> {
                self.0.resume(budget, $finish)
            }
        }

        impl<'w> Future for $name<'w> {
            type Output = Result<$output, $crate::SolveError>;

            fn poll(
                self: core::pin::Pin<&mut Self>,
                context: &mut core::task::Context<'_>,
            ) -> core::task::Poll<Self::Output> {
                let this = self.get_mut();
                let outcome = this.resume(this.0.budget);
                if this.0.has_ended() { outcome } else { $crate::task::yield_now(context) }
            }
        }

        impl core::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use named_future;
