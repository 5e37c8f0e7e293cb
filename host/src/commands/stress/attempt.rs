//! One run of the program on generated cases.

use std::cmp::Ordering;
use std::fmt;

use serde::Serialize;
use sidestep_core::Problem;

use crate::failure::Outcome;
use crate::judging::{Program, Run, Verdict};
use crate::local::Workspace;
use crate::model::{self, Model};
use crate::output::counted;
use crate::shrink;

pub(super) struct Attempt {
    pub(super) cases: Vec<Model>,
    pub(super) input: String,
    pub(super) expected: String,
    pub(super) run: Run,
    pub(super) verdict: Verdict,
}

impl Attempt {
    pub(super) fn run(program: &Program, problem: Problem, cases: Vec<Model>) -> Outcome<Self> {
        let mut workspace = Workspace::full();
        let lines = cases.iter().map(|case| Ok(format!("{}\n", case.answer(&mut workspace)?)));
        let expected = lines.collect::<Outcome<String>>()?;
        let input = model::render(problem, &cases);
        let run = program.run(input.as_bytes())?;
        Ok(Self { verdict: Verdict::of(&run, &expected), cases, input, expected, run })
    }

    /// What a shrunk input must keep, lest it slip to another fault: the verdict and, for a wrong
    /// answer, whether there are too few lines or too many.
    pub(super) fn symptom(&self) -> (&'static str, Option<Ordering>) {
        let lines = self.wrong_case().map(|_| {
            let output = String::from_utf8_lossy(self.run.output.trim_ascii_end());
            output.lines().count().cmp(&self.cases.len())
        });
        (self.verdict.code(), lines)
    }

    /// The most items in any of its cases.
    pub(super) fn largest(&self) -> usize {
        self.cases.iter().map(shrink::item_count).max().unwrap_or(0)
    }

    /// The first case with a wrong answer, from 1. Extra lines count against the last case.
    pub(super) fn wrong_case(&self) -> Option<usize> {
        match &self.verdict {
            Verdict::WrongAnswer(difference) => Some(difference.case.min(self.cases.len())),
            _ => None,
        }
    }
}

/// How large an input is.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Extent {
    cases: usize,
    items: usize,
    #[serde(skip)]
    problem: Problem,
}

impl Extent {
    pub(super) fn of(problem: Problem, cases: &[Model]) -> Self {
        Self { cases: cases.len(), items: cases.iter().map(shrink::item_count).sum(), problem }
    }
}

impl fmt::Display for Extent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} with {}", counted(self.cases, "case"), items(self.problem, self.items))
    }
}

/// Such as "2 castles".
pub(super) fn items(problem: Problem, count: usize) -> String {
    let noun = match problem {
        Problem::Minefield => "point",
        Problem::Meteor => "strike",
        Problem::Escape => "castle",
    };
    counted(count, noun)
}
