//! Solving a stream of cases on several threads, with the answers in order.
//!
//! Threads take turns at the one reader, each reading a case into its own workspace. A thread gives
//! up its turn only once its solve has shown itself to be long, so a run of quick cases stays on one
//! thread.

use std::io::{self, Read};
use std::num::NonZeroUsize;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll, Waker};
use std::thread::{self, Scope};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use sidestep_core::{Case, Problem, SolveError, Steps};

use crate::failure::Outcome;
use crate::in_order::InOrder;
use crate::input::{self, CaseReader, Input, Name, Text};
use crate::local::Workspace;
use crate::output;
use crate::trip::Trip;

/// A solve that pauses after so much work, some 30 µs, is worth waking another thread for.
const WORTH_A_HANDOVER: Steps = Steps(16 * 1024);

/// About what a thread costs to start, warm up and end.
const WORTH_A_THREAD: Duration = Duration::from_micros(600);

/// About the least that a KiB of text takes to read.
const TIME_PER_KIB: Duration = Duration::from_nanos(800);

/// The most answers that wait for an earlier one, which keeps memory from growing with the input.
const MOST_WAITING: usize = 256;

/// Where answers go.
pub(crate) trait Sink: Send {
    type Answer: Send;

    fn put(&mut self, answer: Self::Answer) -> Outcome;

    fn flush(&mut self) -> Outcome;
}

/// Gives the answer to the case with this number, by way of [`Pauses::finish`].
pub(crate) trait Solve<A>:
    Fn(u64, Case<'_>, Pauses<'_>) -> Result<A, SolveError> + Sync
{
}

impl<A, F: Fn(u64, Case<'_>, Pauses<'_>) -> Result<A, SolveError> + Sync> Solve<A> for F {}

/// What a thread does when a solve pauses, and so shows itself to be long.
pub(crate) struct Pauses<'a>(&'a mut dyn FnMut());

impl Pauses<'_> {
    /// Runs the solve that `start` makes for a budget, to its end.
    pub(crate) fn finish<F: Future>(self, start: impl FnOnce(Steps) -> F) -> F::Output {
        let mut solving = std::pin::pin!(start(WORTH_A_HANDOVER));
        loop {
            match solving.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
                Poll::Ready(output) => return output,
                Poll::Pending => self.0(),
            }
        }
    }
}

/// Passes each case, with its number and the `trip`, to `solve`, on up to `jobs` threads or else one
/// for each core.
///
/// The first failure, in the order of the input, ends the process. Another thread may then be
/// waiting for input, and nothing else would stop it.
pub(crate) fn solve_all<S: Sink>(
    problem: Problem,
    input: Input,
    trip: &Trip,
    workspace: Workspace,
    jobs: Option<NonZeroUsize>,
    solve: impl Solve<S::Answer>,
    sink: S,
) -> Outcome {
    let answers = Answers {
        waiting: Mutex::new(Waiting { in_order: InOrder::new(), wants_room: false, sink }),
        has_room: Condvar::new(),
        is_awaited: input.len.is_none(),
    };
    let mut reader = input::cases(problem, FlushingFirst { text: input.text, answers: &answers });
    if problem == Problem::Meteor {
        let trip = trip.of_meteor().map_err(|error| input.name.bad_case(1, error))?;
        reader.set_meteor_trip(trip).expect("the trip is within the bounds");
    }
    let trip = Some(trip).filter(|trip| !trip.is_empty());
    let kib = (input.likely_len.unwrap_or(0) / 1024).try_into().unwrap_or(u32::MAX);
    let cases = Mutex::new(Cases { reader, count: 0, known_work: TIME_PER_KIB * kib });
    let pipeline = Pipeline { name: input.name, trip, cases, answers: &answers, jobs, solve };
    thread::scope(|scope| pipeline.work(scope, workspace, 1));
    lock(&answers.waiting).sink.flush()
}

struct Pipeline<'a, S: Sink, F> {
    name: Name,
    trip: Option<&'a Trip>,
    cases: Mutex<Cases<'a, S>>,
    answers: &'a Answers<S>,
    jobs: Option<NonZeroUsize>,
    solve: F,
}

impl<S: Sink, F: Solve<S::Answer>> Pipeline<'_, S, F> {
    /// Solves cases until there are none, as the thread with this `number`. It starts the next
    /// thread when it first gives up its turn.
    fn work<'s>(&'s self, scope: &'s Scope<'s, '_>, mut workspace: Workspace, number: usize) {
        let (size, mut turn, mut may_start_thread) = (workspace.size(), None, true);
        // While no other thread runs and no read flushes, a lock for each answer would be wasted.
        let mut kept =
            (number == 1 && !self.answers.is_awaited).then(|| lock(&self.answers.waiting));
        loop {
            let cases = turn.get_or_insert_with(|| lock(&self.cases));
            let index = cases.count;
            let mut case = match cases.reader.next_case(workspace.buffer()) {
                Ok(Some(case)) => case,
                Ok(None) => return,
                Err(error) => {
                    cases.count += 1;
                    return self.put(&mut kept, index, Err(self.name.bad_input(error)));
                }
            };
            cases.count += 1;
            if let Some(Err(error)) = self.trip.map(|trip| trip.give_to(&mut case)) {
                return self.put(&mut kept, index, Err(self.name.bad_case(index + 1, error)));
            }

            let mut last_pause = None;
            let mut hand_over = || {
                let Some(cases) = &mut turn else { return };
                let now = Instant::now();
                cases.known_work += now - last_pause.replace(now).unwrap_or(now);
                if turn.take_if(|cases| cases.are_worth_sharing()).is_some()
                    && std::mem::take(&mut may_start_thread)
                {
                    kept = None;
                    self.start_thread(scope, size, number + 1);
                }
            };
            let answer = (self.solve)(index + 1, case, Pauses(&mut hand_over));
            let answer = answer.map_err(|error| self.name.unsolved(index + 1, error));
            self.put(&mut kept, index, answer);
            if turn.is_none() {
                // The thread that has the reader may have been waiting since before this answer.
                self.answers.flush_if_awaited();
            }
        }
    }

    /// Passes an answer on, under the lock that is `kept`, if one is.
    #[inline(always)]
    fn put(
        &self,
        kept: &mut Option<MutexGuard<'_, Waiting<S>>>,
        index: u64,
        answer: Outcome<S::Answer>,
    ) {
        match kept {
            Some(waiting) => waiting.put(index, answer),
            None => self.answers.put(index, answer),
        }
    }

    fn start_thread<'s>(&'s self, scope: &'s Scope<'s, '_>, size: ByteSize, number: usize) {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
        if number <= self.jobs.map_or_else(|| *CORES, NonZeroUsize::get) {
            let work = move || Workspace::of(size).map(|own| self.work(scope, own, number));
            // A thread that cannot start leaves its share to the others.
            let _ = thread::Builder::new().spawn_scoped(scope, work);
        }
    }
}

struct Cases<'a, S: Sink> {
    reader: CaseReader<FlushingFirst<'a, S>>,
    /// How many have been read.
    count: u64,
    /// The least time that they take: to read all the text, and for the long solves so far.
    known_work: Duration,
}

impl<S: Sink> Cases<'_, S> {
    fn are_worth_sharing(&mut self) -> bool {
        // A digit in view is the start of another case.
        self.known_work >= WORTH_A_THREAD
            && self.reader.source_mut().inner().buffer().iter().any(u8::is_ascii_digit)
    }
}

/// Text that sends out the answers so far before each read, in case that has to wait.
struct FlushingFirst<'a, S: Sink> {
    text: Text,
    answers: &'a Answers<S>,
}

impl<S: Sink> Read for FlushingFirst<'_, S> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.answers.flush_if_awaited();
        self.text.read(buffer)
    }
}

struct Answers<S: Sink> {
    waiting: Mutex<Waiting<S>>,
    has_room: Condvar,
    /// The input is a stream, whose writer may want an answer before it sends more.
    is_awaited: bool,
}

struct Waiting<S: Sink> {
    in_order: InOrder<Outcome<S::Answer>>,
    /// Some thread sleeps on `has_room`. A notice costs a system call even if none does.
    wants_room: bool,
    sink: S,
}

impl<S: Sink> Waiting<S> {
    /// Takes an answer, and passes on all that are due.
    #[inline(always)]
    fn put(&mut self, index: u64, answer: Outcome<S::Answer>) {
        if self.in_order.let_through(index) {
            self.pass_on(answer);
        } else {
            self.in_order.insert(index, answer);
            while let Some(answer) = self.in_order.pop() {
                self.pass_on(answer);
            }
        }
    }

    #[inline(always)]
    fn pass_on(&mut self, answer: Outcome<S::Answer>) {
        if let Err(failure) = answer.and_then(|answer| self.sink.put(answer)) {
            // The failure matters more than a fault in writing the answers before it.
            let _ = self.sink.flush();
            output::exit_with(&failure);
        }
    }
}

impl<S: Sink> Answers<S> {
    fn put(&self, index: u64, answer: Outcome<S::Answer>) {
        let waiting = self.has_room.wait_while(lock(&self.waiting), |waiting| {
            let is_full = waiting.in_order.ahead_of(index) >= MOST_WAITING;
            waiting.wants_room |= is_full;
            is_full
        });
        let mut waiting = waiting.unwrap_or_else(PoisonError::into_inner);
        waiting.put(index, answer);
        if std::mem::take(&mut waiting.wants_room) {
            self.has_room.notify_all();
        }
    }

    fn flush_if_awaited(&self) {
        if self.is_awaited
            && let Err(failure) = lock(&self.waiting).sink.flush()
        {
            output::exit_with(&failure);
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
