//! A program to be judged.

use std::ffi::OsString;
use std::fs::File;
use std::path;
use std::sync::Arc;

use bytesize::ByteSize;
use sidestep_core::Problem;

use super::allowance::{Allowance, LimitChoice};
use super::file_io::{self, Signs};
use super::invocation::{Invocation, Run, run};
use super::scratch::{Scratch, spool, with_original_names};
use super::{Limits, blame, executable, jvm};
use crate::failure::Outcome;
use crate::output;
use crate::terminal::NOTE;

/// As much of an executable as is searched for texts.
const MOST_CODE: ByteSize = ByteSize::mib(16);

/// The sources that a program was built from.
pub(crate) trait Origin: Send + Sync {
    fn text(&self) -> String;

    /// Their names, as messages give them.
    fn files(&self) -> Vec<String>;

    /// Builds them again so that an overrun stops the program, if their compiler can.
    fn with_overrun_checks(&self) -> Outcome<Option<Program>>;
}

/// A command and its limits. Several threads may run it at once, and a clone is cheap.
#[derive(Clone)]
pub(crate) struct Program {
    invocation: Invocation,
    pub(crate) limits: Limits,
    /// Holds what was compiled, and a folder for each run.
    scratch: Arc<Scratch>,
    /// Whether a run works in its own folder. If not, it works in ours and has that as `TMPDIR`.
    works_in_scratch: bool,
    /// The problem whose `.in` and `.out` files it may open.
    file_io: Option<Problem>,
    signs: Arc<Signs>,
    /// `None` for a command.
    pub(crate) origin: Option<Arc<dyn Origin>>,
    /// A sentence on how it was built, if not as usual.
    pub(crate) note: Option<String>,
}

impl Program {
    pub(crate) fn new(name: OsString, arguments: Vec<OsString>, limits: Limits) -> Outcome<Self> {
        let program = Self::compiled(Invocation::new(name, arguments), limits, Scratch::new()?);
        Ok(Self { works_in_scratch: false, ..program })
    }

    /// A command, with the allowance of its interpreter if it has one.
    pub(crate) fn of_command(
        name: OsString,
        arguments: &[OsString],
        limits: LimitChoice,
    ) -> Outcome<Self> {
        let mut allowances = executable::runners(&name).into_iter().map(|it| Allowance::of(&it));
        let allowance = allowances.find(|it| *it != Allowance::NONE).unwrap_or(Allowance::NONE);
        let limits = limits.with(allowance);
        let sizes_java = Allowance::of(&name) == Allowance::JAVA && !jvm::is_tuned(arguments);
        let flags = if sizes_java { jvm::memory_flags(limits.memory) } else { Vec::new() };
        Ok(Self::new(name, flags, limits)?.with_arguments(arguments))
    }

    pub(super) fn compiled(invocation: Invocation, limits: Limits, scratch: Scratch) -> Self {
        let (scratch, signs) = (Arc::new(scratch), Arc::default());
        Self {
            invocation,
            limits,
            scratch,
            works_in_scratch: true,
            file_io: None,
            signs,
            origin: None,
            note: None,
        }
    }

    pub(crate) fn with_arguments(mut self, arguments: &[OsString]) -> Self {
        self.invocation.arguments.extend_from_slice(arguments);
        self
    }

    /// Lets it open the problem's `.in` and `.out` files.
    pub(crate) fn with_file_io(mut self, problem: Problem) -> Self {
        if !self.works_in_scratch {
            make_paths_absolute(&mut self.invocation);
        }
        Self { works_in_scratch: true, file_io: Some(problem), ..self }
    }

    pub(crate) fn has_file_io(&self) -> bool {
        self.file_io.is_some()
    }

    /// The same program, built so that an overrun stops it, if it is in C or C++.
    pub(crate) fn with_overrun_checks(&self) -> Outcome<Option<Self>> {
        let checked =
            self.origin.as_ref().map_or(Ok(None), |origin| origin.with_overrun_checks())?;
        Ok(checked.map(|checked| Self {
            file_io: self.file_io,
            ..checked.with_arguments(&self.invocation.arguments)
        }))
    }

    /// The start of its executable. Empty for a script, or if it has arguments, as an interpreter does.
    pub(crate) fn machine_code(&self) -> Vec<u8> {
        let code = executable::first_bytes(
            &self.invocation.name,
            MOST_CODE.0 * u64::from(self.invocation.arguments.is_empty()),
        );
        if code.starts_with(b"#!") { Vec::new() } else { code }
    }

    /// Hints at `--file-io`, if the runs so far suggest that the program needs it.
    pub(crate) fn print_file_io_hint(&self, problem: Problem) {
        if let Some(hint) = self.file_io_hint(problem) {
            output::aside(format_args!("{NOTE}hint:{NOTE:#} {hint}"));
        }
    }

    pub(crate) fn file_io_hint(&self, problem: Problem) -> Option<String> {
        (self.file_io.is_none()
            && self.signs.suggest_files(problem, || {
                executable::first_bytes(&self.invocation.name, MOST_CODE.0)
            }))
        .then(|| {
            format!(
                "nothing was printed; if it opens {problem}.in and {problem}.out, add --file-io"
            )
        })
    }

    /// Passes `input` as a file, as online judges do: the program may map it, or never read it.
    pub(crate) fn run(&self, input: &[u8]) -> Outcome<Run> {
        self.run_on(spool(input)?)
    }

    pub(crate) fn run_on(&self, input: File) -> Outcome<Run> {
        let folder = self.scratch.for_one_run()?;
        let invocation = Invocation {
            folder: self.works_in_scratch.then(|| folder.path().into()),
            ..self.invocation.clone()
        };
        let start = |input| run(&invocation, input, self.limits, folder.path());
        let run = match self.file_io {
            Some(problem) => file_io::serve(problem, folder.path(), input, start),
            None => start(input),
        }?;
        let mut run = blame::assign(run, self.limits, "")?;
        run.stderr = with_original_names(&run.stderr, self.scratch.path());
        self.signs.note(&run);
        Ok(run)
    }
}

/// Lets a command that was written for our folder run in another.
fn make_paths_absolute(Invocation { name, arguments, environment, .. }: &mut Invocation) {
    let is_path = name.as_encoded_bytes().contains(&b'/');
    for word in arguments.iter_mut().chain(is_path.then_some(name)) {
        if let Some(path) = path::absolute(&word).ok().filter(|path| path.exists()) {
            *word = path.into();
        }
    }
    // `java Main` names no path, and looks for its class in the current folder.
    if let (None, Ok(here)) = (std::env::var_os("CLASSPATH"), std::env::current_dir()) {
        environment.push(("CLASSPATH".into(), here.into()));
    }
}
