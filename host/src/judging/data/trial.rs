//! An input with its right answers.

use std::io::{self, Cursor, Write};
use std::path::{Path, PathBuf};

use sidestep_core::Problem;

use super::files::{DataFile, Opened};
use super::held::{self, Tee};
use super::limit::check_size;
use super::pairing::Pair;
use super::search;
use super::store::{Store, Stored};
use super::warning::warn;
use crate::failure::{Outcome, unreadable};
use crate::input::Input;
use crate::judging::report::{Difference, Report};
use crate::judging::run::{Program, spool};
use crate::local::Workspace;
use crate::model::{self, Model};
use crate::shapes::{Generate, Group, Suite};

/// Several threads may judge programs on it at once.
pub(crate) struct Trial {
    pub(in crate::judging) name: PathBuf,
    /// The name of a built-in input's group.
    pub(in crate::judging) group: Option<&'static str>,
    /// The command that prints a built-in input.
    origin: Option<String>,
    /// The mistake that a built-in input's shape exposes.
    exposes: Option<&'static str>,
    /// The files that it was read from.
    pub(crate) files: Vec<PathBuf>,
    /// The very bytes that were solved.
    input: Stored,
    /// One line for each case.
    expected: Stored,
}

impl Trial {
    /// The inputs that `paths` name or hold, or with no paths the built-in `suite`.
    pub(crate) fn at_or_suite<C: Generate>(paths: &[PathBuf], suite: Suite) -> Outcome<Vec<Self>> {
        if paths.is_empty() {
            Self::suite::<C>(suite)
        } else {
            Self::each_at(C::PROBLEM, paths)?.collect()
        }
    }

    /// The inputs that `paths` name or hold. Each is solved only when it is asked for.
    pub(crate) fn each_at(
        problem: Problem,
        paths: &[PathBuf],
    ) -> Outcome<impl Iterator<Item = Outcome<Self>>> {
        let (pairs, mut store) = (search::find(paths)?, Store::new()?);
        Ok(pairs.into_iter().map(move |Pair { input, answers }| {
            let files = answers.iter().chain([&input]).map(|file| file.on_disk().into()).collect();
            let trial = Self::load(problem, &input.path, input.open()?, answers, &mut store)?;
            Ok(Self { files, ..trial })
        }))
    }

    fn suite<C: Generate>(suite: Suite) -> Outcome<Vec<Self>> {
        let mut store = Store::new()?;
        let trials = suite.entries::<C>().into_iter().map(|entry| {
            let input = model::render(&entry.cases());
            let trial = Self::of_text(C::PROBLEM, &entry.name(), input, &mut store)?;
            let origin = Some(format!("sidestep {}", entry.arguments()));
            Ok(Self {
                origin,
                exposes: Some(entry.exposes()),
                group: Some(entry.group.name),
                ..trial
            })
        });
        trials.collect()
    }

    pub(crate) fn of_sample(problem: Problem, sample: &str) -> Outcome<Self> {
        let Group { name, .. } = Group::SAMPLE;
        let trial = Self::of_text(problem, name, sample.into(), &mut Store::new()?)?;
        Ok(Self { group: Some(name), ..trial })
    }

    fn of_text(problem: Problem, name: &str, text: String, store: &mut Store) -> Outcome<Self> {
        let input = Opened { bytes: Box::new(Cursor::new(text)), len: None };
        Self::load(problem, name.as_ref(), input, None, store)
    }

    /// The answers come from the answer file, else from our solver.
    fn load(
        problem: Problem,
        name: &Path,
        Opened { mut bytes, len }: Opened,
        answers: Option<DataFile>,
        store: &mut Store,
    ) -> Outcome<Self> {
        let lost = |error| unreadable(name, error);
        let (input, ours) = if answers.is_some() && len.is_some() {
            // With an answer file it is run even if our solver stops short of its end.
            let (input, len) =
                store.add(|mut copy| io::copy(&mut bytes, &mut copy)).map_err(lost)?;
            (input.clone(), solve(problem, Input::new(name.display(), input, Some(len))))
        } else {
            let tee = |copy| Input::new(name.display(), Tee::new(bytes, copy, len.is_none()), len);
            let (input, ours) = store.add(|copy| Ok(solve(problem, tee(copy)))).map_err(lost)?;
            (input, Ok(ours?))
        };
        let expected = if let Some(answers) = answers {
            prefer(&answers, ours, store)?
        } else {
            let ours = ours?;
            store.add(|mut copy| copy.write_all(ours.as_bytes())).map_err(lost)?.0
        };
        let (name, files) = (name.into(), Vec::new());
        Ok(Self { name, group: None, origin: None, exposes: None, files, input, expected })
    }

    /// Its cases, up to any that our reader refuses. Nothing is read until one is asked for.
    pub(crate) fn cases<C: Model>(&self) -> impl Iterator<Item = C> {
        let input = || Input::new(self.name.display(), self.input.clone(), Some(self.input.len()));
        std::iter::once_with(move || model::read(input())).flatten().map_while(Result::ok)
    }

    /// One line for each case.
    pub(in crate::judging) fn expected(&self) -> Outcome<String> {
        held::read_answers(&self.expected).map_err(|error| unreadable(&self.name, error))
    }

    /// Each run gets a copy of the input, so that none can change what another reads.
    pub(crate) fn judge(&self, program: &Program) -> Outcome<Report> {
        let lost =
            |error| unreadable(&self.name, format_args!("cannot copy it for a run: {error}"));
        let mut input = spool(&[])?;
        held::copy_for_program(&self.input, &mut input).map_err(lost)?;
        let run = program.run_on(input)?;
        let expected = self.expected()?;
        let report = Report::of(self.name.display().to_string(), &run, &expected, program.limits);
        let (reproduce, note) = (self.origin.clone(), program.note.clone());
        Ok(Report { reproduce, exposes: self.exposes, note, ..report })
    }
}

fn solve(problem: Problem, input: Input) -> Outcome<String> {
    let (name, mut answers) = (input.name.clone(), String::new());
    Workspace::full().solve(problem, input, |_, solution| {
        answers += &format!("{}\n", solution.answer);
        check_size("answers", answers.len() as u64).map_err(|error| name.bad_input(error))
    })?;
    Ok(answers)
}

/// An answer file has the last word, but a warning tells where our solver does not bear it out.
fn prefer(answers: &DataFile, ours: Outcome<String>, store: &mut Store) -> Outcome<Stored> {
    let (path, Opened { bytes, len }) = (&answers.path, answers.open()?);
    let lost = |error| unreadable(path, error);
    let text = Input::new(path.display(), bytes, len).text;
    let (theirs, ()) = store.add(|copy| held::copy_answers(text, copy)).map_err(lost)?;
    let Ok(ours) = ours else {
        warn(path, "is unconfirmed: our solver refuses its input; see `sidestep check`");
        return Ok(theirs);
    };
    let text = held::read_answers(&theirs).map_err(lost)?;
    if let Some(difference) = Difference::between(&ours, &text) {
        warn(path, format_args!("disagrees with our solver on {difference}"));
    }
    Ok(theirs)
}
