//! Futures with names, so that a struct or a `static` can hold one.

use core::mem;
use core::task::{Context, Poll, ready};

use crate::solution::Counted;
use crate::task::{Task, resume_counting, yield_now};
use crate::{SolveError, Steps, Word};

/// A task with the buffer that it works in.
pub(crate) struct Paused<'w, T: Task> {
    state: State<T>,
    pub(crate) buffer: &'w mut [Word],
    /// For each poll.
    budget: Steps,
}

enum State<T: Task> {
    /// With the steps taken so far.
    Working(T, u64),
    Ended(Result<T::Output, SolveError>),
    /// A poll has handed over the outcome, and the buffer with it.
    Spent,
}

impl<'w, T: Task<Output: Copy + Counted>> Paused<'w, T> {
    pub(crate) fn new(task: T, buffer: &'w mut [Word], budget: Steps) -> Self {
        Self { state: State::Working(task, 0), buffer, budget }
    }

    pub(crate) fn resume(&mut self, budget: Steps) -> Poll<Result<T::Output, SolveError>> {
        let outcome = match &mut self.state {
            State::Working(task, taken) => {
                ready!(resume_counting(task, self.buffer, budget, taken))
            }
            State::Ended(outcome) => *outcome,
            State::Spent => return Poll::Pending,
        };
        self.state = State::Ended(outcome);
        Poll::Ready(outcome)
    }

    /// Gives the task's output and the buffer to `finish`, once. After that it stays pending.
    pub(crate) fn poll<U>(
        &mut self,
        context: &Context<'_>,
        finish: impl FnOnce(T::Output, &'w [Word]) -> U,
    ) -> Poll<Result<U, SolveError>> {
        match self.resume(self.budget) {
            Poll::Ready(outcome) => {
                self.state = State::Spent;
                Poll::Ready(outcome.map(|output| {
                    let buffer: &'w mut [Word] = mem::take(&mut self.buffer);
                    finish(output, buffer)
                }))
            }
            Poll::Pending if matches!(self.state, State::Spent) => Poll::Pending,
            Poll::Pending => yield_now(context),
        }
    }
}

/// Defines a public future around a [`Paused`] task, whose own type stays private.
macro_rules! named_future {
    ($(#[$doc:meta])* $name:ident($task:ty) -> $output:ty, by $finish:expr) => {
        $(#[$doc])*
        ///
        /// It needs no particular executor, and no pinning. Dropping it ends its use of the buffer.
        #[must_use = "it does nothing unless it is polled or resumed"]
        pub struct $name<'w>($crate::future::Paused<'w, $task>);

        impl<'w> $name<'w> {
            /// Does about `budget` of work. This is a poll for a main loop, which has no waker.
            ///
            /// Once it is ready, each call gives the same outcome at once. A route is only lent, so
            /// that [`Self::into_buffer`] can follow.
            pub fn resume(
                &mut self,
                budget: $crate::Steps,
            ) -> core::task::Poll<<$name<'_> as Future>::Output> {
                self.0.resume(budget).map_ok(|output| $finish(output, &*self.0.buffer))
            }

            /// Gives the case up, and the buffer back for the next one. If it was polled to an answer
            /// as a future, that has the buffer, and this one is empty.
            #[must_use]
            pub fn into_buffer(self) -> &'w mut [$crate::Word] {
                self.0.buffer
            }
        }

        impl<'w> Future for $name<'w> {
            type Output = Result<$output, $crate::SolveError>;

            fn poll(
                self: core::pin::Pin<&mut Self>,
                context: &mut core::task::Context<'_>,
            ) -> core::task::Poll<Self::Output> {
                self.get_mut().0.poll(context, $finish)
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
