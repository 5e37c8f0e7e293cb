//! A program to be judged.

use std::ffi::OsString;
use std::fs::File;
use std::path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sidestep_core::Problem;

use super::allowance::{Allowance, LimitChoice};
use super::invocation::{Invocation, Run, run};
use super::scratch::{Scratch, spool};
use super::{Limits, executable, file_io, jvm};
use crate::failure::Outcome;
use crate::output;
use crate::terminal::NOTE;

/// A command and its limits. Several threads may run it at once, and a clone is cheap.
#[derive(Clone)]
pub(crate) struct Program {
    invocation: Invocation,
    pub(crate) limits: Limits,
    /// Holds what was compiled, and a folder for each run. Without it, runs are in our own folder.
    scratch: Option<Arc<Scratch>>,
    /// The problem whose `.in` and `.out` files it may open.
    file_io: Option<Problem>,
    seen: Arc<Seen>,
}

/// What any of its runs has done.
#[derive(Default)]
struct Seen {
    ended_by_itself: AtomicBool,
    printed: AtomicBool,
}

impl Program {
    pub(crate) fn new(name: OsString, arguments: Vec<OsString>, limits: Limits) -> Self {
        let invocation = Invocation::new(name, arguments);
        Self { invocation, limits, scratch: None, file_io: None, seen: Arc::default() }
    }

    /// A command, with the allowance of its interpreter if it has one.
    pub(crate) fn of_command(name: OsString, arguments: &[OsString], limits: LimitChoice) -> Self {
        let mut allowances = executable::runners(&name).into_iter().map(|it| Allowance::of(&it));
        let allowance = allowances.find(|it| *it != Allowance::NONE).unwrap_or(Allowance::NONE);
        let limits = limits.with(allowance);
        let sizes_java = Allowance::of(&name) == Allowance::JAVA && !jvm::is_tuned(arguments);
        let flags = if sizes_java { jvm::memory_flags(limits.memory) } else { Vec::new() };
        Self::new(name, flags, limits).with_arguments(arguments)
    }

    pub(super) fn compiled(invocation: Invocation, limits: Limits, scratch: Scratch) -> Self {
        let scratch = Some(Arc::new(scratch));
        Self { invocation, limits, scratch, file_io: None, seen: Arc::default() }
    }

    pub(crate) fn with_arguments(mut self, arguments: &[OsString]) -> Self {
        self.invocation.arguments.extend_from_slice(arguments);
        self
    }

    /// Lets it open the problem's `.in` and `.out` files.
    pub(crate) fn with_file_io(mut self, problem: Problem) -> Outcome<Self> {
        if self.scratch.is_none() {
            self.scratch = Some(Arc::new(Scratch::new()?));
            make_paths_absolute(&mut self.invocation);
        }
        Ok(Self { file_io: Some(problem), ..self })
    }

    /// Hints at `--file-io`, if the program has printed nothing in any run so far.
    pub(crate) fn print_file_io_hint(&self, problem: Problem) {
        if let Some(hint) = self.file_io_hint(problem) {
            output::aside(format_args!("{NOTE}hint:{NOTE:#} {hint}"));
        }
    }

    pub(crate) fn file_io_hint(&self, problem: Problem) -> Option<String> {
        let is_silent = self.seen.ended_by_itself.load(Relaxed) && !self.seen.printed.load(Relaxed);
        (is_silent && self.file_io.is_none()).then(|| {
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
        let run = match &self.scratch {
            Some(scratch) => self.run_in(scratch, input),
            None => run(&self.invocation, input, self.limits),
        }?;
        self.seen.ended_by_itself.fetch_or(run.exceeded.is_none(), Relaxed);
        self.seen.printed.fetch_or(!run.output.is_empty(), Relaxed);
        Ok(run)
    }

    fn run_in(&self, scratch: &Scratch, input: File) -> Outcome<Run> {
        let folder = scratch.for_one_run()?;
        let invocation =
            Invocation { folder: Some(folder.path().into()), ..self.invocation.clone() };
        let start = |input| run(&invocation, input, self.limits);
        let mut run = match self.file_io {
            Some(problem) => file_io::serve(problem, folder.path(), input, start),
            None => start(input),
        }?;
        // A traceback should name the user's file, and not the folder that holds our copy of it.
        run.stderr = run.stderr.replace(&format!("{}/", scratch.path().display()), "");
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
