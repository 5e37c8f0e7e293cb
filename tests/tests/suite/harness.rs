//! Running properties and solves the same way in every test.

use std::cell::RefCell;
use std::convert::Infallible;
use std::ops::ControlFlow;

use embedded_io::BufRead;
use proptest::strategy::{Strategy, ValueTree};
use proptest::test_runner::{Config, RngSeed, TestRunner};
use sidestep_core::minefield::{self, Verdict};
use sidestep_core::text::{InputError, ReadError, Reader};
use sidestep_core::{Answer, Bytes, Case, Problem, Route, Routed, Solution, SolveError, Word};
use sidestep_tests::model::{Model, read_case, render};

/// Enough for any case of any problem.
pub(crate) const AMPLE: Bytes = minefield::exploration_workspace(minefield::MAX_POINTS);

fn runner(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(11_338);
    let (failure_persistence, max_shrink_iters) = (None, 2_000);
    TestRunner::new(Config {
        cases,
        rng_seed,
        failure_persistence,
        max_shrink_iters,
        ..Config::default()
    })
}

/// Runs `property` on the same `cases` values each time. It says which of two outcomes a value
/// had, and a run that is nearly all one or the other fails, since it would prove little.
#[track_caller]
pub(crate) fn check<S: Strategy>(cases: u32, strategy: S, property: impl Fn(S::Value) -> bool) {
    let outcomes = RefCell::new([0; 2]);
    let result = runner(cases).run(&strategy, |value| {
        let outcome = property(value);
        outcomes.borrow_mut()[usize::from(outcome)] += 1;
        Ok(())
    });
    if let Err(failure) = result {
        panic!("{failure}");
    }
    let [no, yes] = outcomes.into_inner();
    assert!(no.min(yes) >= cases / 8, "a poor mix of outcomes: {yes} against {no}");
}

/// The same value of `strategy` each time.
pub(crate) fn sample<S: Strategy>(strategy: S) -> S::Value {
    strategy.new_tree(&mut runner(1)).unwrap().current()
}

pub(crate) fn survives(answer: Answer) -> bool {
    !matches!(
        answer,
        Answer::Minefield(Verdict::Boom) | Answer::Meteor(None) | Answer::Escape(None)
    )
}

pub(crate) fn carry_on() -> ControlFlow<()> {
    ControlFlow::Continue(())
}

/// A buffer full of noise, so that no test can pass by counting on zeros.
pub(crate) fn dirty(size: Bytes) -> Vec<Word> {
    (1..=size.words() as Word).map(|index| index.wrapping_mul(0x9E37_79B9_7F4A_7C15)).collect()
}

type Solved = Result<Solution<Answer>, SolveError>;
type Searched<'w> = Result<Routed<Answer, Route<'w>>, SolveError>;

/// A case whose solve or route must keep within the bound on steps for its size.
pub(crate) struct Bounded<'w> {
    case: Case<'w>,
    buffer: Bytes,
}

pub(crate) fn bounded<'w>(case: &impl Model, buffer: &'w mut [Word]) -> Bounded<'w> {
    Bounded { buffer: Bytes(size_of_val(buffer)), case: case.load(buffer) }
}

impl<'w> Bounded<'w> {
    #[track_caller]
    pub(crate) fn solve(self) -> Solved {
        self.solve_by(Case::solve)
    }

    #[track_caller]
    pub(crate) fn solve_by(self, call: impl FnOnce(Case<'w>) -> Solved) -> Solved {
        let most = self.case.most_steps();
        let solution = call(self.case)?;
        assert!(solution.steps <= most, "{} steps pass the bound of {most}", solution.steps);
        Ok(solution)
    }

    #[track_caller]
    pub(crate) fn route(self) -> Searched<'w> {
        self.route_by(Case::route)
    }

    #[track_caller]
    pub(crate) fn route_by(self, call: impl FnOnce(Case<'w>) -> Searched<'w>) -> Searched<'w> {
        let (most, buffer) = (self.case.most_route_steps(self.buffer), self.buffer);
        let routed = call(self.case)?;
        assert!(
            routed.steps <= most,
            "{} steps in {buffer} pass the bound of {most}",
            routed.steps
        );
        Ok(routed)
    }
}

/// Solves `case` through both the typed API and the text reader, which must agree.
#[track_caller]
pub(crate) fn solve<M: Model>(case: &M, size: Bytes) -> Solved {
    let typed = bounded(case, &mut dirty(size)).solve();
    let (text, mut buffer) = (render(std::slice::from_ref(case)), dirty(size));
    let mut reader = Reader::new(M::PROBLEM, text.as_bytes());
    assert_eq!(read_case(&mut reader, case.own_trip(), &mut buffer).solve(), typed);
    assert!(reader.next_case(&mut buffer).unwrap().is_none());
    typed
}

/// The answer in exactly the buffer that the statement's bounds call for.
#[track_caller]
pub(crate) fn answer<M: Model>(case: &M) -> Answer {
    solve(case, M::PROBLEM.workspace()).unwrap().answer
}

/// All that reading an input gives.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct Transcript {
    /// The judge's lines.
    pub(crate) output: String,
    pub(crate) items: Vec<sidestep_core::Item>,
    pub(crate) error: Option<InputError>,
}

/// Reads and solves an input of small cases.
pub(crate) fn read(problem: Problem, source: impl BufRead<Error = Infallible>) -> Transcript {
    let (mut reader, mut buffer) = (Reader::new(problem, source), dirty(problem.workspace()));
    let mut transcript = Transcript::default();
    loop {
        match reader.next_case_with(&mut buffer, |item| transcript.items.push(item)) {
            Ok(Some(case)) => transcript.output += &format!("{}\n", case.solve().unwrap().answer),
            Ok(None) => return transcript,
            Err(ReadError::Input(error)) => {
                assert!(matches!(reader.next_case(&mut buffer), Ok(None)), "read past {error}");
                return Transcript { error: Some(error), ..transcript };
            }
        }
    }
}
