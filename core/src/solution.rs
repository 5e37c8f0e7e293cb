//! What a solve gives back.

use core::fmt;

use crate::Bytes;
use crate::wording::{Sink, Wording, display};

/// An outcome that says how many steps it took.
pub(crate) trait Counted {
    fn with_steps(self, steps: u64) -> Self;
}

/// An answer, and the memory and work that it took.
#[derive(Clone, Copy, Debug, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Solution<T> {
    /// The answer, which is certain.
    pub answer: T,
    /// The smallest buffer that gives it.
    pub workspace: Bytes,
    /// The [`Steps`](crate::Steps) that the solve took. They can differ with the word size and the
    /// pauses, so `==` ignores them.
    pub steps: u64,
}

impl<T: PartialEq> PartialEq for Solution<T> {
    fn eq(&self, other: &Self) -> bool {
        self.answer == other.answer && self.workspace == other.workspace
    }
}

impl<T> Counted for Solution<T> {
    fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }
}

impl<T> Solution<T> {
    /// The steps are left for the task's driver to fill in.
    pub(crate) fn new(answer: T, workspace: Bytes) -> Self {
        Self { answer, workspace, steps: 0 }
    }

    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> Solution<U> {
        Solution { answer: convert(self.answer), workspace: self.workspace, steps: self.steps }
    }
}

/// An answer, with a way to win if there is one.
#[derive(Clone, Copy, Debug, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Routed<T, R> {
    /// The answer, which is certain.
    pub answer: T,
    /// The smallest buffer that gives it and its route.
    pub workspace: Bytes,
    /// From start to end, or `None` for a lost case.
    pub route: Option<R>,
    /// The [`Steps`](crate::Steps) that finding both took. They can differ with the word size, the
    /// buffer and the pauses, so `==` ignores them.
    pub steps: u64,
}

impl<T: PartialEq, R: PartialEq> PartialEq for Routed<T, R> {
    fn eq(&self, other: &Self) -> bool {
        self.answer == other.answer
            && self.workspace == other.workspace
            && self.route == other.route
    }
}

impl<T, R> Counted for Routed<T, R> {
    fn with_steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }
}

impl<T, R> Routed<T, R> {
    /// The steps are left for the task's driver to fill in.
    pub(crate) fn new(answer: T, workspace: Bytes, route: Option<R>) -> Self {
        Self { answer, workspace, route, steps: 0 }
    }

    pub(crate) fn map<U, S>(
        self,
        answer: impl FnOnce(T) -> U,
        route: impl FnOnce(R) -> S,
    ) -> Routed<U, S> {
        let Self { workspace, steps, .. } = self;
        Routed { answer: answer(self.answer), workspace, route: self.route.map(route), steps }
    }
}

/// Why a valid case got no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum SolveError {
    /// The case does not fit in the lent buffer.
    TooSmall {
        /// The size of a buffer in which it does.
        needed: Bytes,
    },
    /// Minefield's shortest walk is too near the limit, without being equal to it, to be compared
    /// in the lent buffer.
    Undecided {
        /// The size of a buffer that allows more precision, if any does.
        needed: Option<Bytes>,
    },
    /// The [`Hook`](crate::Hook) asked to stop.
    Cancelled,
}

impl Wording for SolveError {
    fn write_to(&self, sink: &mut impl Sink) {
        match self {
Self::TooSmall { needed } => sink.put("does not fit: needs a workspace of ").put(needed),
Self::Undecided { needed: Some(needed) } => sink.put("undecided: the walk is within 1e-9 m of d; more precision needs a workspace of ").put(needed),
Self::Undecided { needed: None } => sink.put("undecided: the walk is within 1e-30 m of d"),
Self::Cancelled => sink.put("cancelled"),
};
    }
}

impl fmt::Display for SolveError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        display(self, f)
    }
}

impl core::error::Error for SolveError {}
