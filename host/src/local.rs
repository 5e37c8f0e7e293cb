//! Solving on the host.

use std::cell::RefCell;

use bytesize::ByteSize;
use sidestep_core::{Answer, Bytes, Case, Problem, Solution, SolveError, Word, minefield};

use crate::failure::{Exit, Outcome};
use crate::input::Input;

/// The most that any case of any problem needs.
pub(crate) const MOST_NEEDED: Bytes = minefield::precise_workspace(minefield::MAX_POINTS);

/// The buffer that the host lends its solvers.
pub(crate) struct Workspace(Box<[Word]>);

impl Workspace {
    /// Enough for every case, at the highest precision and with its route. Pages that a case does
    /// not need are never touched.
    pub(crate) fn full() -> Self {
        Self(vec![0; minefield::exploration_workspace(minefield::MAX_POINTS).words()].into())
    }

    /// As a board with just `size` would have.
    pub(crate) fn of(size: ByteSize) -> Outcome<Self> {
        let words = usize::try_from(size.0).map(|bytes| bytes / size_of::<Word>());
        let buffer = words.ok().and_then(|words| bytemuck::try_zeroed_slice_box(words).ok());
        buffer.map(Self).ok_or_else(|| {
            let failure =
                Exit::BadInput.because(format_args!("cannot allocate a workspace of {size}"));
            failure.with_hint(format_args!("no case can use more than {MOST_NEEDED}"))
        })
    }

    pub(crate) fn size(&self) -> ByteSize {
        ByteSize(size_of_val(&*self.0) as u64)
    }

    pub(crate) fn buffer(&mut self) -> &mut [Word] {
        &mut self.0
    }

    /// Solves each case in turn, and passes its number and solution to `answer`.
    pub(crate) fn solve(
        &mut self,
        problem: Problem,
        input: Input,
        mut answer: impl FnMut(u64, Solution<Answer>) -> Outcome,
    ) -> Outcome {
        self.each_case(problem, input, |number, case| Ok(answer(number, case.solve()?)))
    }

    /// Passes each case in turn, with its number, to `solve`.
    pub(crate) fn each_case(
        &mut self,
        problem: Problem,
        input: Input,
        mut solve: impl FnMut(u64, Case<'_>) -> Result<Outcome, SolveError>,
    ) -> Outcome {
        let (name, mut reader) = input.into_cases(problem);
        let mut number = 0;
        while let Some(case) =
            reader.next_case(&mut self.0).map_err(|error| name.bad_input(error))?
        {
            number += 1;
            solve(number, case).map_err(|error| name.unsolved(number, error))??;
        }
        Ok(())
    }
}

/// Lends this thread's own full workspace, which spares each of many small solves an allocation.
pub(crate) fn with_buffer<T>(solve: impl FnOnce(&mut [Word]) -> T) -> T {
    thread_local! {
        static WORKSPACE: RefCell<Workspace> = RefCell::new(Workspace::full());
    }
    WORKSPACE.with_borrow_mut(|workspace| solve(workspace.buffer()))
}
