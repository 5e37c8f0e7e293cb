//! Compiling a copy of a source file in a scratch folder.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{self, Path};
use std::time::Duration;

use bytesize::ByteSize;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::compiler::{self, Complaint};
use super::template::{Values, fill};
use super::{CompileError, Language, java};
use crate::failure::{Exit, Outcome, unreadable};
use crate::judging::run::allowance::{Allowance, LimitChoice};
use crate::judging::run::invocation::Invocation;
use crate::judging::run::scratch::{Scratch, unwritable};
use crate::judging::run::{Limits, Program, executable, jvm};

const LARGEST_SOURCE: ByteSize = ByteSize::mib(16);
const SANITIZER_FLAGS: [&str; 4] =
    ["-fsanitize=address,undefined", "-fno-sanitize-recover=all", "-D_GLIBCXX_ASSERTIONS", "-g"];
/// A judge does not mind a leak. The quarantine holds freed memory, 256 MB of it by default.
const SANITIZER_OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:quarantine_size_mb=32"),
    ("UBSAN_OPTIONS", "print_summary=1"),
];

/// What comes of a source file. A fault of the machine's, such as a missing compiler, is neither.
pub(crate) type Built = Result<Program, CompileError>;

/// How to build a source file.
pub(crate) struct Build<'a> {
    pub(crate) language: &'a Language,
    pub(crate) limits: LimitChoice,
    pub(crate) compile_time: Duration,
    /// Has no effect on a language without sanitizers.
    pub(crate) sanitize: bool,
}

impl Build<'_> {
    pub(crate) fn of(&self, source: &Path) -> Outcome<Built> {
        let refuse =
            |message| Ok(Err(CompileError { file: source.display().to_string(), message }));
        let text = read(source).map_err(|error| unreadable(source, &error))?;
        if text.len() as u64 > LARGEST_SOURCE.0 {
            return refuse(format!("the file is larger than {}", LARGEST_SOURCE.display().iec()));
        }
        match self.compile(source, &text)? {
            Ok(program) => Ok(Ok(program)),
            Err(Complaint { message, was_stopped: true }) => refuse(message),
            Err(Complaint { message, .. }) => self.check_compiler().and_then(|()| refuse(message)),
        }
    }

    /// A compiler that lacks its linker or its sanitizers refuses everything, which is no fault of
    /// the source.
    fn check_compiler(&self) -> Outcome {
        let Language { name, smallest_program: Some(text), .. } = self.language else {
            return Ok(());
        };
        match self.compile("empty".as_ref(), text.as_bytes())? {
            Err(Complaint { message, was_stopped: false }) => {
                let said = message.lines().next().unwrap_or_default();
                Err(Exit::BadInput
                    .because(format_args!("even an empty {name} program does not compile: {said}"))
                    .with_hint("repair the compiler, or give another command with --language"))
            }
            _ => Ok(()),
        }
    }

    fn compile(&self, source: &Path, text: &[u8]) -> Outcome<Result<Program, Complaint>> {
        let scratch = Scratch::new()?;
        let folder = scratch.path();
        let (name, class) = self.copy(source, text, folder).map_err(|error| unwritable(&error))?;

        let allowance = Allowance::of(self.language.run[0].as_ref());
        let limits =
            self.limits.with(if self.sanitizes() { Allowance::SANITIZERS } else { allowance });
        let (copy, program) = (folder.join(name), folder.join("program"));
        let original = path::absolute(source).map_err(|error| unreadable(source, &error))?;
        let values = [
            ("source", copy.as_os_str()),
            ("program", program.as_os_str()),
            ("folder", folder.as_os_str()),
            ("origin", original.parent().unwrap_or(folder).as_os_str()),
            ("class", class.as_ref()),
        ];

        if !self.language.compile.is_empty() {
            let command = self.command(&self.language.compile, &values, limits)?;
            let (text, time) = (String::from_utf8_lossy(text), self.compile_time);
            if let Some(complaint) =
                compiler::complaint(command, self.language.environment(), folder, &text, time)?
            {
                return Ok(Err(complaint));
            }
        }
        let mut words = self.command(&self.language.run, &values, limits)?;
        let mut invocation = Invocation::new(words.remove(0), words);
        invocation.environment = self.language.environment();
        if self.sanitizes() {
            let unset =
                SANITIZER_OPTIONS.iter().filter(|(name, _)| std::env::var_os(name).is_none());
            invocation.environment.extend(unset.map(|(name, value)| (name.into(), value.into())));
        }
        Ok(Ok(Program::compiled(invocation, limits, scratch)))
    }

    fn sanitizes(&self) -> bool {
        self.sanitize && self.language.has_sanitizers()
    }

    /// Writes `text` into `folder`, and gives the name of the copy and of its main class.
    fn copy(&self, source: &Path, text: &[u8], folder: &Path) -> io::Result<(String, String)> {
        if !self.language.runs_a_class() {
            // `rustc` refuses a name that is not UTF-8. This one is no longer than the original.
            let name = source.file_name().unwrap_or_default().to_string_lossy();
            let name = name.replace(char::REPLACEMENT_CHARACTER, "_");
            return fs::write(folder.join(&name), text).map(|()| (name, String::new()));
        }
        // `javac` refuses a comment in another encoding.
        let text = String::from_utf8_lossy(text);
        let names = java::Names::of(&text);
        let stem = names.public.unwrap_or_else(|| "Main".into());
        let name = format!("{stem}.java");
        fs::write(folder.join(&name), &*text).map(|()| (name, names.main.unwrap_or(stem)))
    }

    /// The words of a command, the first of them as a full path.
    fn command(
        &self,
        template: &[String],
        values: &Values<'_>,
        limits: Limits,
    ) -> Outcome<Vec<OsString>> {
        let mut words = vec![self.tool(&fill(&template[0], values))?];
        for word in &template[1..] {
            match word.as_str() {
                "{sanitizers}" if self.sanitize => {
                    words.extend(SANITIZER_FLAGS.map(OsString::from));
                }
                "{jvm-memory}" if !jvm::is_tuned(&[]) => {
                    words.extend(jvm::memory_flags(limits.memory));
                }
                "{sanitizers}" | "{jvm-memory}" => {}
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

/// The text without a byte-order mark, as UTF-8 if that mark says UTF-16.
fn read(source: &Path) -> io::Result<Vec<u8>> {
    if !source.metadata()?.is_file() {
        return Err(io::Error::other("not a regular file"));
    }
    let mut decoder = DecodeReaderBytesBuilder::new();
    let decoder = decoder.utf8_passthru(true).strip_bom(true).build(File::open(source)?);
    let mut text = Vec::new();
    decoder.take(LARGEST_SOURCE.0 + 1).read_to_end(&mut text).map(|_| text)
}
