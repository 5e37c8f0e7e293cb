//! From a board's input to its answers, the same for the console and the link.

use core::task::Poll;

use crate::any::AnySolver;
use crate::any::AnySummary;
use crate::any_route::{AnyRouteCursor, AnyRouteSolver};
use crate::budget::Budget;
use crate::link::packed::{PackingFault, Unpacker};
use crate::task::Task;
use crate::text::{InputError, Parsed, Parser};
use crate::wording::{Sink, Wording};
use crate::{Answer, Problem, ProblemSet, Solution, SolveError, Steps, Word};

/// Stands for starting a solve and passing on its answer, so that a run of tiny cases pauses too.
const STEPS_PER_CASE: usize = 128;

/// For passing on one place of a route.
const STEPS_PER_WAYPOINT: usize = 32;

/// About what a solver does between pauses, however small its budget.
const LEAST_PIECE: u32 = 64;

/// How far the case in hand has got.
pub(super) enum Stage<P> {
    Reading,
    Solving(Solver<P>),
    /// Pass on what is left of the route and then the answer, and go back to reading.
    Answered(Solution<Answer>, Option<AnyRouteCursor>),
    Failed(Failure),
    /// The text holds no more cases.
    Ended,
    /// Nothing is left to do or to say.
    Idle,
}

pub(super) enum Solver<P> {
    Verdict(AnySolver<P>),
    Route(AnyRouteSolver<P>),
}

/// What reads the input, in one of its two forms.
pub(super) enum Source<P> {
    Text(Parser<P>),
    Packed(Unpacker),
}

/// Why a case got no answer.
pub(super) enum Failure {
    Input(InputError),
    Packing(PackingFault),
    Unsolved(SolveError),
    LeftOut(Problem),
}

impl Wording for Failure {
    fn write_to(&self, sink: &mut impl Sink) {
        match self {
            Self::Input(error) => sink.put(error),
            Self::Packing(fault) => sink.put(fault),
            Self::Unsolved(error) => sink.put(error),
            Self::LeftOut(problem) => sink.put("this firmware was built without ").put(problem),
        };
    }
}

/// Reads and solves one input's cases, a bounded piece at a time.
pub(super) struct Cases<P> {
    pub(super) stage: Stage<P>,
    /// How often a solve has paused, since the caller last cleared this.
    pub(super) pauses: u32,
    source: Source<P>,
    wants_routes: bool,
    /// Only work on cases draws on it, so that a case's pieces, and with them its instruction
    /// count, do not depend on the traffic on the line.
    budget: Budget,
    steps_per_pause: Steps,
}

impl<P: ProblemSet> Cases<P> {
    pub(super) fn new(steps_per_pause: Steps) -> Self {
        let (source, budget) =
            (Source::Packed(Unpacker::new(Problem::Escape)), Budget::new(steps_per_pause));
        Self { stage: Stage::Idle, pauses: 0, source, wants_routes: false, budget, steps_per_pause }
    }

    /// Drops the case in hand, and starts on an input of `problem`.
    pub(super) fn start(&mut self, problem: Problem, source: Source<P>, wants_routes: bool) {
        (self.source, self.wants_routes) = (source, wants_routes);
        (self.budget, self.pauses) = (Budget::new(self.steps_per_pause), 0);
        self.stage = if P::contains(problem) {
            Stage::Reading
        } else {
            Stage::Failed(Failure::LeftOut(problem))
        };
    }

    /// The line on which the last case read ends. The packed form has none.
    pub(super) fn line(&self) -> u32 {
        if let Source::Text(parser) = &self.source { parser.line() } else { 0 }
    }

    /// Whether solving has taken about so many steps, since [`Self::pauses`] was cleared.
    pub(super) fn has_solved_for(&self, steps: u32) -> bool {
        self.pauses.saturating_mul(self.steps_per_pause.0.max(LEAST_PIECE)) >= steps
    }

    /// Whether the budget is spent. If so, the pause counts as taken.
    pub(super) fn take_pause(&mut self) -> bool {
        let is_due = self.budget.check().is_pending();
        if is_due {
            self.budget = Budget::new(self.steps_per_pause);
        }
        is_due
    }

    /// Does a piece of reading or solving, and returns how much of `text` that used up. While
    /// reading, empty `text` is the end of the input.
    pub(super) fn work(&mut self, text: &[u8], buffer: &mut [Word]) -> usize {
        match &mut self.stage {
            Stage::Solving(Solver::Verdict(solver)) => {
                let polled = solver.resume(buffer, &mut self.budget);
                self.end_piece(&polled, |solution| Stage::Answered(*solution, None));
            }
            Stage::Solving(Solver::Route(solver)) => {
                let polled = solver.resume(buffer, &mut self.budget);
                self.end_piece(&polled, |routed| {
                    Stage::Answered(Solution::new(routed.answer, routed.workspace), routed.route)
                });
            }
            _ => return self.read(text, buffer),
        }
        0
    }

    /// The next `x` and `y` on the route of an answered case.
    pub(super) fn next_waypoint(&mut self, buffer: &[Word]) -> Option<[u32; 2]> {
        let Stage::Answered(_, Some(route)) = &mut self.stage else { return None };
        self.budget.spend(STEPS_PER_WAYPOINT);
        route.next(buffer)
    }

    /// Inlined, its locals would stay on the stack during a solve, and raise the pinned peak.
    #[inline(never)]
    fn read(&mut self, text: &[u8], buffer: &mut [Word]) -> usize {
        let (used, read) = match &mut self.source {
            Source::Text(parser) => match parser.feed(text, buffer, &mut self.budget, |_| ()) {
                (used, Parsed::Incomplete) => return used,
                (used, Parsed::Case(summary)) => (used, Ok(Some(summary))),
                (used, Parsed::End) => (used, Ok(None)),
                (used, Parsed::Fault(error)) => (used, Err(Failure::Input(error))),
            },
            Source::Packed(unpacker) => {
                let mut rest = text;
                let polled = unpacker.feed::<P>(&mut rest, buffer, &mut self.budget);
                let used = text.len() - rest.len();
                let Poll::Ready(read) = polled else { return used };
                (used, read.map_err(Failure::Packing))
            }
        };
        match read {
            Ok(Some(summary)) => self.begin_solving(summary),
            Ok(None) => self.stage = Stage::Ended,
            Err(failure) => self.stage = Stage::Failed(failure),
        }
        used
    }

    fn begin_solving(&mut self, summary: AnySummary) {
        self.stage = Stage::Solving(match self.wants_routes {
            true => Solver::Route(AnyRouteSolver::new(summary)),
            false => Solver::Verdict(AnySolver::new(summary)),
        });
    }

    /// Inlined, its locals would stay on the stack during a solve, and raise the pinned peak.
    #[inline(never)]
    fn end_piece<T>(
        &mut self,
        polled: &Poll<Result<T, SolveError>>,
        answered: impl FnOnce(&T) -> Stage<P>,
    ) {
        let Poll::Ready(result) = polled else {
            self.pauses = self.pauses.saturating_add(1);
            return;
        };
        self.budget.spend(STEPS_PER_CASE);
        self.stage = match result {
            Ok(output) => answered(output),
            Err(error) => Stage::Failed(Failure::Unsolved(*error)),
        };
    }
}
