//! An input with its right answers.

use std::io::{Cursor, Read};
use std::path::PathBuf;

use sidestep_core::Problem;

use super::files::{DataFile, warn};
use super::held::{self, Tee};
use super::pairing::Pair;
use super::search;
use crate::failure::{Outcome, unreadable};
use crate::input::Input;
use crate::judging::report::{Difference, Report};
use crate::judging::run::{Program, spool};
use crate::local::Workspace;
use crate::model;
use crate::shapes::{Generate, suite};

/// Several threads may judge programs on it at once.
pub(crate) struct Trial {
    name: String,
    /// The command that prints a built-in input.
    origin: Option<String>,
    /// The mistake that a built-in input's shape exposes.
    exposes: Option<&'static str>,
    input: DataFile,
    /// One line for each case.
    expected: String,
}

impl Trial {
    /// The inputs that `paths` name or hold, or with no paths the built-in suite for `seed`.
    pub(crate) fn at_or_suite<C: Generate>(paths: &[PathBuf], seed: u64) -> Outcome<Vec<Self>> {
        if paths.is_empty() {
            Self::suite::<C>(seed)
        } else {
            Self::each_at(C::PROBLEM, paths)?.collect()
        }
    }

    /// The inputs that `paths` name or hold. Each is solved only when it is asked for.
    pub(crate) fn each_at(
        problem: Problem,
        paths: &[PathBuf],
    ) -> Outcome<impl Iterator<Item = Outcome<Self>>> {
        Ok(search::find(paths)?.into_iter().map(move |pair| Self::load(problem, pair)))
    }

    /// The answers come from the answer file, else from our solver.
    fn load(problem: Problem, Pair { input, answers }: Pair<DataFile>) -> Outcome<Self> {
        let name = input.path.display().to_string();
        if let Some(stream) = input.stream()? {
            let trial = Self::of_stream(problem, name, stream)?;
            let expected = prefer(answers, Ok(trial.expected))?;
            return Ok(Self { expected, ..trial });
        }
        let expected = prefer(answers, solve(problem, input.text()?))?;
        Ok(Self { name, origin: None, exposes: None, input, expected })
    }

    fn suite<C: Generate>(seed: u64) -> Outcome<Vec<Self>> {
        let trials = suite::entries::<C>(seed).into_iter().map(|entry| {
            let text = Cursor::new(model::render(&entry.cases()));
            let origin = Some(format!("sidestep {}", entry.arguments()));
            let exposes = Some(entry.exposes());
            Ok(Self { origin, exposes, ..Self::of_stream(C::PROBLEM, entry.name(), text)? })
        });
        trials.collect()
    }

    /// A stream can be read only once, and both the solver and the program need it.
    fn of_stream(
        problem: Problem,
        name: String,
        stream: impl Read + Send + 'static,
    ) -> Outcome<Self> {
        let copy = spool(&[])?;
        let writer = copy.try_clone().map_err(|error| unreadable(name.as_ref(), &error))?;
        let expected = solve(problem, Input::new(&name, Tee::new(stream, writer), None))?;
        let input = DataFile::spooled(copy, name.clone());
        Ok(Self { name, origin: None, exposes: None, input, expected })
    }

    pub(crate) fn judge(&self, program: &Program) -> Outcome<Report> {
        let run = program.run_on(self.input.plain()?)?;
        let report = Report::of(self.name.clone(), &run, &self.expected, program.limits);
        Ok(Report { reproduce: self.origin.clone(), exposes: self.exposes, ..report })
    }
}

fn solve(problem: Problem, input: Input) -> Outcome<String> {
    let (name, mut answers) = (input.name.clone(), String::new());
    Workspace::full().solve(problem, input, |_, solution| {
        answers += &format!("{}\n", solution.answer);
        held::check_size("answers", answers.len()).map_err(|error| name.bad_input(error))
    })?;
    Ok(answers)
}

/// An answer file has the last word, but a warning tells where our solver does not bear it out.
fn prefer(answers: Option<DataFile>, ours: Outcome<String>) -> Outcome<String> {
    let Some(answers) = answers else { return ours };
    let path = &answers.path;
    let theirs =
        held::read_answers(answers.text()?.text).map_err(|error| unreadable(path, &error))?;
    match ours.map(|ours| Difference::between(&ours, &theirs)) {
        Ok(None) => {}
        Ok(Some(difference)) => {
            warn(path, format_args!("disagrees with our solver on {difference}"));
        }
        Err(_) => warn(path, "is unconfirmed: our solver refuses its input; see `sidestep check`"),
    }
    Ok(theirs)
}
