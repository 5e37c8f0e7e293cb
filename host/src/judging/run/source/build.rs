//! Compiling copies of a program's sources in a scratch folder.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io;
use std::path::{self, Path};
use std::sync::Arc;
use std::time::Duration;

use super::compiler::{self, Complaint};
use super::sources::{Copies, LARGEST_SOURCE};
use super::template::{Values, fill};
use super::{CompileError, Language, SourceFile, Sources};
use crate::failure::{Exit, Outcome, unreadable};
use crate::judging::run::allowance::{Allowance, LimitChoice};
use crate::judging::run::invocation::Invocation;
use crate::judging::run::scratch::{Scratch, unwritable};
use crate::judging::run::{Limits, Origin, Program, executable, jvm};

/// What a C or C++ program is built to check.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Checks {
    None,
    /// So that no other fault stops it first.
    Overruns,
    All,
}

impl Checks {
    fn flags(self) -> Vec<&'static str> {
        let sanitizers = match self {
            Self::None => return Vec::new(),
            Self::Overruns => "-fsanitize=address,bounds",
            Self::All => "-fsanitize=address,undefined",
        };
        vec![sanitizers, "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-g"]
    }

    /// A judge does not mind a leak. The quarantine holds freed memory, 256 MB of it by default. The
    /// library's own checks abort, and only a sanitizer can say where.
    fn variables(self) -> [(&'static str, String); 2] {
        let abort = u8::from(self == Self::Overruns);
        let address = format!("detect_leaks=0:quarantine_size_mb=32:handle_abort={abort}");
        [("ASAN_OPTIONS", address), ("UBSAN_OPTIONS", "print_summary=1".into())]
    }
}

/// Only GCC's library has it. On macOS, `g++` is Clang.
const WHOLE_LIBRARY: &str = "bits/stdc++.h";
/// The metadata keeps it apart from the program, which the same command gives the same name.
const LIBRARY_FLAGS: [&str; 2] = ["--crate-type=lib", "-Cmetadata=library"];

/// What comes of a source file. A fault of the machine's, such as a missing compiler, is neither.
pub(crate) type Built = Result<Program, CompileError>;

/// How to build a source file.
#[derive(Clone)]
pub(crate) struct Build {
    pub(crate) language: Language,
    pub(crate) limits: LimitChoice,
    pub(crate) compile_time: Duration,
    /// Has no effect on a language without sanitizers.
    pub(crate) checks: Checks,
}

impl Build {
    /// One file, and any headers that lie beside it.
    pub(crate) fn of_file(&self, path: &Path) -> Outcome<Built> {
        let sources = lone(path).map_err(|error| unreadable(path, &error))?;
        let file = path.display().to_string();
        Ok(self.of(&[sources])?.map_err(|error| CompileError { file, ..error }))
    }

    /// The first of some `ways` to build one program that succeeds, in any of its language's standards.
    pub(crate) fn of(&self, ways: &[Sources]) -> Outcome<Built> {
        let refuse = |message| {
            let (file, source) = (ways[0].entry.path.display().to_string(), ways[0].own_text());
            Ok(Err(CompileError { file, message, likely_cause: None, source }))
        };
        if ways[0].entry.text.len() as u64 > LARGEST_SOURCE.0 {
            return refuse(format!("the file is larger than {}", LARGEST_SOURCE.display().iec()));
        }
        let complaint = match self.first_to_compile(ways)? {
            Ok(program) => return Ok(Ok(program)),
            Err(Complaint { message, was_stopped: true }) => return refuse(message),
            Err(complaint) => complaint,
        };
        for (language, note) in
            self.language.in_other_standards().filter(|_| !complaint.lacks_header(""))
        {
            if let Ok(mut program) = (Self { language, ..self.clone() }).first_to_compile(ways)? {
                program.note = Some(note);
                return Ok(Ok(program));
            }
        }
        self.check_compiler(&ways[0].entry.path, &complaint)?;
        refuse(complaint.message)
    }

    fn first_to_compile(&self, ways: &[Sources]) -> Outcome<Result<Program, Complaint>> {
        let mut complaints = Vec::new();
        for sources in ways {
            match self.compile(sources)? {
                Ok(program) => return Ok(Ok(program)),
                Err(complaint) => complaints.push(complaint),
            }
            // Only a linker's complaint can come of the wrong choice of files.
            if !complaints[0].is_from_linker() {
                break;
            }
        }
        let telling = complaints.iter().position(|complaint| !complaint.is_from_linker());
        Ok(Err(complaints.swap_remove(telling.unwrap_or(0))))
    }

    /// A compiler that lacks its linker, its sanitizers or a header that every judge has is no fault of
    /// the `source`.
    fn check_compiler(&self, source: &Path, complaint: &Complaint) -> Outcome {
        if complaint.lacks_header(WHOLE_LIBRARY)
            && Language::of(source, &[]).is_some_and(|it| it.name == "C++")
        {
            return Err(Exit::BadInput
                .because(format_args!("no verdict: this machine's C++ compiler lacks {WHOLE_LIBRARY}"))
                .with_hint("install GCC and name it, as in --language 'cpp=g++-15 -O2 -o {program} {source}'"));
        }
        let Language { name, smallest_program: Some(text), .. } = &self.language else {
            return Ok(());
        };
        let entry = SourceFile { path: "empty".into(), text: text.as_bytes().into() };
        match self.compile(&Sources::of(entry))? {
            Err(Complaint { message, was_stopped: false }) => {
                let said = message.lines().next().unwrap_or_default();
                Err(Exit::BadInput
                    .because(format_args!("even an empty {name} program does not compile: {said}"))
                    .with_hint("repair the compiler, or give another command with --language"))
            }
            _ => Ok(()),
        }
    }

    fn compile(&self, sources: &Sources) -> Outcome<Result<Program, Complaint>> {
        let scratch = Scratch::new()?;
        let folder = scratch.path();
        let Copies { entry, mut modules, class, variable, script_module, library } =
            sources.copy_into(folder, &self.language).map_err(|error| unwritable(&error))?;
        let environment: Vec<_> = self.language.environment().into_iter().chain(variable).collect();

        let allowance = Allowance::of(self.language.run[0].as_ref());
        let limits =
            self.limits.with(if self.sanitizes() { Allowance::SANITIZERS } else { allowance });
        let origin = sources.origin.as_deref().or(entry.parent()).unwrap_or(folder);
        let command = |template, source: &Path, program: &Path, more: &[OsString]| {
            let values = [
                ("source", source.as_os_str()),
                ("program", program.as_os_str()),
                ("folder", folder.as_os_str()),
                ("origin", origin.as_os_str()),
                ("class", class.as_ref()),
            ];
            self.command(template, &values, more, limits)
        };

        let (compile, program) = (&self.language.compile[..], folder.join("program"));
        let mut compilations = Vec::new();
        if let Some((name, root)) = library {
            let (flags, built) =
                (LIBRARY_FLAGS.map(OsString::from), folder.join("libproject.rlib"));
            compilations.push((root, built.clone(), flags.into()));
            modules.push(
                [format!("--extern={name}=").as_ref(), built.as_os_str()].into_iter().collect(),
            );
        }
        compilations.push((entry.clone(), program.clone(), modules));
        for (source, built, more) in compilations.iter().filter(|_| !compile.is_empty()) {
            let (command, time) = (command(compile, source, built, more)?, self.compile_time);
            if let Some(complaint) =
                compiler::complaint(command, environment.clone(), folder, &sources.text(), time)?
            {
                return Ok(Err(complaint));
            }
        }
        let mut words = match script_module {
            Some(module) => command(&self.language.run, "-m".as_ref(), &program, &[module.into()])?,
            None => command(&self.language.run, &entry, &program, &[])?,
        };
        let mut invocation = Invocation { environment, ..Invocation::new(words.remove(0), words) };
        if self.sanitizes() {
            let unset = self
                .checks
                .variables()
                .into_iter()
                .filter(|(name, _)| std::env::var_os(name).is_none());
            invocation.environment.extend(unset.map(|(name, value)| (name.into(), value.into())));
        }
        let mut program = Program::compiled(invocation, limits, scratch);
        program.origin = Some(Arc::new(Recipe { build: self.clone(), sources: sources.clone() }));
        Ok(Ok(program))
    }

    fn sanitizes(&self) -> bool {
        self.checks != Checks::None && self.language.has_sanitizers()
    }

    /// The words of a command, the first of them as a full path. The source has `more` after it.
    fn command(
        &self,
        template: &[String],
        values: &Values<'_>,
        more: &[OsString],
        limits: Limits,
    ) -> Outcome<Vec<OsString>> {
        let mut words = vec![self.tool(&fill(&template[0], values))?];
        for word in &template[1..] {
            match word.as_str() {
                "{sanitizers}" => words.extend(self.checks.flags().into_iter().map(OsString::from)),
                "{jvm-memory}" if !jvm::is_tuned(&[]) => {
                    words.extend(jvm::memory_flags(limits.memory));
                }
                "{jvm-memory}" => {}
                "{source}" => {
                    words.extend([fill(word, values)].into_iter().chain(more.iter().cloned()));
                }
                _ => words.push(fill(word, values)),
            }
        }
        Ok(words)
    }

    fn tool(&self, name: &OsStr) -> Outcome<OsString> {
        let path = executable::find(name).and_then(|path| path::absolute(path).ok());
        path.map(OsString::from).ok_or_else(|| {
            let (name, language) = (name.display(), &self.language.name);
            Exit::BadInput
                .because(format_args!("cannot find {name}, which {language} sources need"))
                .with_hint("install it, or give another command with --language")
        })
    }
}

/// How a program was built.
struct Recipe {
    build: Build,
    sources: Sources,
}

impl Origin for Recipe {
    fn text(&self) -> String {
        self.sources.own_text()
    }

    fn files(&self) -> Vec<String> {
        self.sources.files().map(|file| file.path.display().to_string()).collect()
    }

    fn with_overrun_checks(&self) -> Outcome<Option<Program>> {
        // The user's limits were set for the program without them.
        let limits = LimitChoice { time: None, memory: None, ..self.build.limits };
        let build = Build { checks: Checks::Overruns, limits, ..self.build.clone() };
        Ok(if build.sanitizes() { build.compile(&self.sources)?.ok() } else { None })
    }
}

fn lone(path: &Path) -> io::Result<Sources> {
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let entry = SourceFile::new(path.file_name().unwrap_or_default().into(), File::open(path)?)?;
    Ok(Sources { origin: path::absolute(path)?.parent().map(Path::to_owned), ..Sources::of(entry) })
}
