//! The arguments of every command that runs a program.

mod choice;

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bytesize::ByteSize;

use super::{arguments, slips};
use crate::diagnosis::cause_of_compile_error;
use crate::failure::{Exit, Outcome};
use crate::judging::{
    self, Build, Built, Checks, Language, LimitChoice, Limits, Program, Sources, Submission,
};
use crate::output;
use crate::problems::Definition;
use crate::terminal::{NOTE, WARNING, printable};
use choice::Choice;

// How programs are built and run. A doc comment here would replace the command's help.
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct RunOptions {
    /// CPU time for each run, such as 2s or 500ms [default: minefield 3s, meteor 1s, escape 10s;
    /// for Java 2 times that plus 2s, for Python 10 times plus 2s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Resident memory for each run [default: minefield 128MiB, meteor 64MiB, escape 32MiB; for
    /// Java and Python 512MiB more]
    #[arg(long, value_name = "SIZE", value_parser = memory)]
    memory_limit: Option<ByteSize>,
    /// How many runs at once
    #[arg(short, long, value_name = "N", default_value = "1")]
    pub(super) jobs: NonZeroUsize,
    /// Build C and C++ with the address and undefined-behaviour sanitizers, and raise the default
    /// limits to allow for them
    #[arg(long)]
    sanitize: bool,
    /// Let the program open PROBLEM.in and PROBLEM.out, such as meteor.in, as on USACO
    #[arg(long)]
    file_io: bool,
    /// Add or replace a language, as in 'js=node {source}' or 'go=go build -o {program} {source}'.
    /// May be repeated
    #[arg(long = "language", value_name = "EXT=COMMAND")]
    pub(super) languages: Vec<Language>,
    /// How long a compiler may take
    #[arg(long, value_name = "TIME", value_parser = duration, default_value = "30s")]
    compile_time: Duration,
}

impl RunOptions {
    /// The language of a source file, by its extension. `None` if it is no source.
    pub(super) fn language_of(&self, path: &Path) -> Option<&Language> {
        Language::of(path, &self.languages)
    }

    /// Compiles a source file. It fails, with no verdict, if the file or its compiler is missing.
    pub(super) fn build<P: Definition>(&self, source: &Path) -> Outcome<Built> {
        Ok(self.finish::<P>(self.builder::<P>(source)?.of_file(source)?))
    }

    /// The same for a program of several files, which starts in `entry`.
    pub(super) fn build_project<P: Definition>(
        &self,
        entry: &Path,
        ways: &[Sources],
    ) -> Outcome<Built> {
        Ok(self.finish::<P>(self.builder::<P>(entry)?.of(ways)?))
    }

    fn builder<P: Definition>(&self, source: &Path) -> Outcome<Build> {
        let language = self.language_of(source).ok_or_else(|| {
            Exit::BadInput
                .because(format_args!("{}: not a source of a known language", source.display()))
                .with_hint("add its language with --language")
        })?;
        let checks = if self.sanitize { Checks::All } else { Checks::None };
        let (language, compile_time) = (language.clone(), self.compile_time);
        Ok(Build { language, limits: self.limits::<P>(), compile_time, checks })
    }

    fn finish<P: Definition>(&self, built: Built) -> Built {
        built.map(|program| self.serve_files::<P>(program)).map_err(|mut error| {
            error.likely_cause =
                cause_of_compile_error(&error.source, &error.message).map(|cause| cause.0);
            error
        })
    }

    fn serve_files<P: Definition>(&self, program: Program) -> Program {
        if self.file_io { program.with_file_io(P::PROBLEM) } else { program }
    }

    fn limits<P: Definition>(&self) -> LimitChoice {
        let default = Limits::new(
            Duration::from_secs(P::SECONDS_ALLOWED),
            ByteSize::mib(P::MEBIBYTES_ALLOWED),
        );
        LimitChoice { default, time: self.time_limit, memory: self.memory_limit }
    }
}

// Flatten this after a command's own positional arguments.
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct Options {
    #[command(flatten)]
    run: RunOptions,
    /// A .c, .cpp, .rs, .py or .java file, a folder or zip of them, or a program and its arguments, run with no shell
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,
}

impl Options {
    /// The program after `--`. If it does not compile, this prints the verdict CE and fails.
    pub(super) fn program<P: Definition>(&self, as_json: bool) -> Outcome<Program> {
        let (name, arguments) = self.command.split_first().expect("clap requires a command");
        let path = Path::new(name);
        let language = self.language_of(path).filter(|_| !judging::starts_by_itself(name));
        // `--language` may have made a zip a kind of source.
        let is_zip = language.is_none() && judging::is_zip(path) && path.is_file();
        slips::hint_at_our_flags(arguments);
        let (source, built) = if (is_zip || path.is_dir()) && !judging::starts_by_itself(name) {
            self.project::<P>(path)?
        } else if language.is_some() {
            (path.into(), self.build::<P>(path)?)
        } else {
            self.warn_unless_sanitized(None);
            let program = Program::of_command(name.clone(), arguments, self.limits::<P>())?;
            return Ok(self.serve_files::<P>(program));
        };
        self.warn_unless_sanitized(self.language_of(&source));
        let program = built.map_err(|error| error.report(as_json))?;
        program
            .note
            .iter()
            .for_each(|note| output::aside(format_args!("{NOTE}note:{NOTE:#} {note}")));
        Ok(program.with_arguments(arguments))
    }

    fn warn_unless_sanitized(&self, language: Option<&Language>) {
        if self.sanitize && !language.is_some_and(Language::has_sanitizers) {
            output::aside(format_args!(
                "{WARNING}warning:{WARNING:#} --sanitize does nothing here: it needs C or C++ source"
            ));
        }
    }

    /// The program in a folder or a zip, and the file in which it starts.
    fn project<P: Definition>(&self, path: &Path) -> Outcome<(PathBuf, Built)> {
        let submission = Submission::at(path, &self.languages)?;
        let choice = self.choose::<P>(&submission)?;
        let doubt = choice.iter().flat_map(|choice| &choice.doubt);
        for remark in submission.remarks.iter().chain(doubt) {
            output::aside(format_args!("{WARNING}warning:{WARNING:#} {}", printable(remark)));
        }
        choice.map(|Choice { file, built, .. }| (file, built)).ok_or_else(|| {
            Exit::BadInput
                .because(format_args!("{}: {}", path.display(), submission.without_source()))
                .with_hint("test data goes before the --, and --language adds a language")
        })
    }
}

impl Deref for Options {
    type Target = RunOptions;

    fn deref(&self) -> &RunOptions {
        &self.run
    }
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
    time.ok_or("expected a time above zero with its unit, such as 2s, 1.5s or 500ms")
}

/// Other judges take a bare number as megabytes. As bytes it would fail every program.
fn memory(text: &str) -> Result<ByteSize, &'static str> {
    let size = arguments::size(text).ok().filter(|size| *size >= ByteSize::kib(64));
    size.ok_or("expected a size of at least 64KiB with its unit, such as 64MiB")
}
