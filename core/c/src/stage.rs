//! The order of a plan's calls, which is the same for every problem. Nothing here is unsafe.

use core::mem;
use core::pin::Pin;
use core::task::{Context, Poll, Waker};

use sidestep_core::{Bytes, Routed, SolveError, Steps};

use crate::status::{Outcome, SIDESTEP_END, SIDESTEP_NO_ROUTE, SIDESTEP_OUT_OF_ORDER};
use crate::status::{SIDESTEP_PENDING, SIDESTEP_TOO_SMALL, SIDESTEP_UNDECIDED};

/// What differs between the problems. Each one's opaque plan implements it.
pub(crate) trait Problem {
    /// Marks a plan that was begun for this problem. It is not 0, and is unlikely as stray data.
    const MARK: u32;

    type Case;
    type Routing: Future<Output = Searched<Self>> + Unpin;
    type Answer;
    type Route: Iterator;

    fn start(case: Self::Case) -> Self::Routing;
    fn resume(routing: &mut Self::Routing, budget: Steps) -> Poll<()>;
}

type Searched<P> = Result<Routed<<P as Problem>::Answer, <P as Problem>::Route>, SolveError>;

pub(crate) enum Stage<P: Problem> {
    /// No case has been begun, or its beginning was refused.
    Idle,
    Adding(P::Case),
    Searching(P::Routing),
    Ended {
        needed: Bytes,
        /// Known only if the search came to an answer.
        steps: u64,
        won: Outcome<Win<P>>,
    },
}

pub(crate) struct Win<P: Problem> {
    pub(crate) answer: P::Answer,
    pub(crate) route: P::Route,
}

impl<P: Problem> Stage<P> {
    pub(crate) fn case(&mut self) -> Outcome<&mut P::Case> {
        match self {
            Self::Adding(case) => Ok(case),
            _ => Err(SIDESTEP_OUT_OF_ORDER),
        }
    }

    pub(crate) fn poll(&mut self, budget: Steps) -> Outcome {
        if let Self::Adding(_) = self {
            self.start();
        }
        if let Self::Searching(routing) = self {
            if P::resume(routing, budget).is_pending() {
                return Err(SIDESTEP_PENDING);
            }
            self.end();
        }
        self.win().map(drop)
    }

    /// Kept apart, so that its copies of the plan are not on the stack during the search.
    #[inline(never)]
    fn start(&mut self) {
        if let Self::Adding(case) = mem::replace(self, Self::Idle) {
            *self = Self::Searching(P::start(case));
        }
    }

    /// `resume` only lends the route. A poll of the ended search hands it over.
    #[inline(never)]
    fn end(&mut self) {
        if let Self::Searching(routing) = self
            && let Poll::Ready(searched) =
                Pin::new(routing).poll(&mut Context::from_waker(Waker::noop()))
        {
            *self = Self::ended(searched);
        }
    }

    fn ended(searched: Searched<P>) -> Self {
        let steps = searched.as_ref().map_or(0, |routed| routed.steps);
        let (needed, won) = match searched {
            Ok(Routed { answer, workspace, route, .. }) => {
                (workspace, route.map(|route| Win { answer, route }).ok_or(SIDESTEP_NO_ROUTE))
            }
            Err(SolveError::TooSmall { needed }) => (needed, Err(SIDESTEP_TOO_SMALL)),
            Err(SolveError::Undecided { needed: Some(needed) }) => {
                (needed, Err(SIDESTEP_UNDECIDED))
            }
            // No buffer would decide it. Only a hook cancels, and there is none.
            Err(_) => (Bytes(0), Err(SIDESTEP_UNDECIDED)),
        };
        Self::Ended { needed, steps, won }
    }

    /// The answer and the route, or else the status that the search ended with.
    pub(crate) fn win(&self) -> Outcome<&Win<P>> {
        match self {
            Self::Ended { won, .. } => won.as_ref().map_err(|status| *status),
            _ => Err(SIDESTEP_OUT_OF_ORDER),
        }
    }

    pub(crate) fn next(&mut self) -> Outcome<<P::Route as Iterator>::Item> {
        match self {
            Self::Ended { won: Ok(win), .. } => win.route.next().ok_or(SIDESTEP_END),
            Self::Ended { won: Err(status), .. } => Err(*status),
            _ => Err(SIDESTEP_OUT_OF_ORDER),
        }
    }

    pub(crate) fn steps(&self) -> Outcome<u64> {
        match self {
            Self::Ended { steps, won: Ok(_) | Err(SIDESTEP_NO_ROUTE), .. } => Ok(*steps),
            Self::Ended { won: Err(status), .. } => Err(*status),
            _ => Err(SIDESTEP_OUT_OF_ORDER),
        }
    }

    pub(crate) fn needed(&self) -> Outcome<usize> {
        match self {
            Self::Ended { needed, .. } => Ok(needed.0),
            _ => Err(SIDESTEP_OUT_OF_ORDER),
        }
    }
}
