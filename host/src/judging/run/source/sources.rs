//! The files of one program, and laying copies of them in a folder to be built.

use std::ffi::OsString;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use bytesize::ByteSize;
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Family, Language, java};
use crate::judging::run::scratch::{PROJECT, SCRIPT};

pub(super) const LARGEST_SOURCE: ByteSize = ByteSize::mib(16);

/// No module has a longer name, and the copy's must stay within the system's limit.
const LONGEST_MODULE_NAME: usize = 100;

#[derive(Clone, PartialEq, Eq)]
pub(crate) struct SourceFile {
    /// Within its project.
    pub(crate) path: PathBuf,
    pub(crate) text: Arc<[u8]>,
}

impl SourceFile {
    /// Drops a byte-order mark, and turns UTF-16 into UTF-8. Reads one byte past the largest source.
    pub(crate) fn new(path: PathBuf, bytes: impl Read) -> io::Result<Self> {
        let decoder =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        let mut text = Vec::new();
        decoder.take(LARGEST_SOURCE.0 + 1).read_to_end(&mut text)?;
        Ok(Self { path, text: text.into() })
    }
}

#[derive(Clone)]
pub(crate) struct Sources {
    /// Where the program starts.
    pub(super) entry: SourceFile,
    /// Named to the compiler after it.
    pub(crate) modules: Vec<SourceFile>,
    /// Left for the compiler or the interpreter to find.
    pub(crate) beside: Vec<SourceFile>,
    /// The project's folders in which to look for those.
    pub(crate) search: Vec<PathBuf>,
    /// A Rust library's name and root, which is built first.
    pub(crate) library: Option<(String, PathBuf)>,
    /// The folder of a lone file. A project has none.
    pub(super) origin: Option<PathBuf>,
}

/// Where the copies lie.
pub(super) struct Copies {
    pub(super) entry: PathBuf,
    /// The words that name the modules to the compiler.
    pub(super) modules: Vec<OsString>,
    /// The class with `main`, for Java.
    pub(super) class: String,
    /// Tells the compiler or the interpreter where to search.
    pub(super) variable: Option<(OsString, OsString)>,
    /// The name to run it by, for a script that is a part of a package.
    pub(super) script_module: Option<String>,
    pub(super) library: Option<(String, PathBuf)>,
}

impl Sources {
    pub(crate) fn of(entry: SourceFile) -> Self {
        Self {
            entry,
            modules: Vec::new(),
            beside: Vec::new(),
            search: Vec::new(),
            library: None,
            origin: None,
        }
    }

    /// The text of all the files, for telling what a compiler has quoted.
    pub(crate) fn text(&self) -> String {
        text_of(self.files())
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &SourceFile> {
        [&self.entry].into_iter().chain(&self.modules).chain(&self.beside)
    }

    /// The same for just the files that are surely a part of the program.
    pub(super) fn own_text(&self) -> String {
        text_of([&self.entry].into_iter().chain(&self.modules))
    }

    pub(super) fn copy_into(&self, folder: &Path, language: &Language) -> io::Result<Copies> {
        let root = if self.origin.is_some() { folder.into() } else { folder.join(PROJECT) };
        let write = |path: &Path, text: &[u8]| {
            let copy = root.join(spellable(path));
            fs::create_dir_all(copy.parent().unwrap_or(&root))?;
            fs::write(&copy, text).map(|()| copy)
        };
        let copy = |file: &SourceFile| match language.runs_a_class() {
            // `javac` refuses a comment in another encoding.
            true => write(&self.java_path(file), String::from_utf8_lossy(&file.text).as_bytes()),
            false => write(&file.path, &file.text),
        };
        self.beside.iter().try_for_each(|file| write(&file.path, &file.text).map(drop))?;

        let family = Family::of(&self.entry.path);
        let name = spellable(self.entry.path.file_name().unwrap_or_default().as_ref());
        let name = name.to_string_lossy();
        let entry = match family {
            Family::Python if name.len() <= LONGEST_MODULE_NAME => {
                write(&self.entry.path.with_file_name(format!("{SCRIPT}{name}")), &self.entry.text)?
            }
            _ => copy(&self.entry)?,
        };
        let is_c = |path: &Path| path.extension().is_some_and(|extension| extension == "c");
        let calls_c = !is_c(&self.entry.path) && self.text().contains("extern \"C\"");
        let mut modules = Vec::new();
        for module in &self.modules {
            let path = copy(module)?.into();
            match calls_c && is_c(&module.path) {
                true => modules.extend(["-x".into(), "c".into(), path, "-x".into(), "c++".into()]),
                false => modules.push(path),
            }
        }
        let stem = entry.file_stem().unwrap_or_default().to_string_lossy();
        let main = language.runs_a_class().then(|| java_names(&self.entry).main).flatten();
        let (script_module, above_package) =
            self.has_relative_import().then(|| as_module(&entry, folder)).flatten().unzip();
        // A list of paths cannot hold one with a colon.
        let search = self.search.iter().map(|path| root.join(spellable(path)));
        let search = search.chain(above_package);
        let search =
            std::env::join_paths(search.filter(|path| !path.to_string_lossy().contains(':')));
        let variable = if family == Family::Python { "PYTHONPATH" } else { "CPATH" };
        Ok(Copies {
            class: main.unwrap_or_else(|| stem.into()),
            variable: search
                .ok()
                .filter(|search| !search.is_empty())
                .map(|search| (variable.into(), search)),
            library: self
                .library
                .as_ref()
                .map(|(name, path)| (name.clone(), root.join(spellable(path)))),
            entry,
            modules,
            script_module,
        })
    }

    /// `javac` wants a file named for its public class.
    fn java_path(&self, file: &SourceFile) -> PathBuf {
        let java::Names { public, classes, .. } = java_names(file);
        let first = classes.into_iter().next().filter(|_| !self.modules.is_empty());
        file.path.with_file_name(public.or(first).unwrap_or_else(|| "Main".into()) + ".java")
    }

    fn has_relative_import(&self) -> bool {
        let mut lines = self.entry.text.split(|&byte| byte == b'\n');
        Family::of(&self.entry.path) == Family::Python
            && lines.any(|line| line.starts_with(b"from ."))
    }
}

fn java_names(file: &SourceFile) -> java::Names {
    java::Names::of(&String::from_utf8_lossy(&file.text))
}

/// `rustc` refuses a name that is not UTF-8. This one is no longer than the original.
fn spellable(path: &Path) -> PathBuf {
    path.to_string_lossy().replace(char::REPLACEMENT_CHARACTER, "_").into()
}

/// A script's name as a module of its outermost package in `folder`, and where that package lies.
fn as_module(script: &Path, folder: &Path) -> Option<(String, PathBuf)> {
    let has_dot = |above: &&Path| {
        above.file_name().is_some_and(|name| name.as_encoded_bytes().contains(&b'.'))
    };
    let above = script.ancestors().skip(1).find(|above| *above == folder || has_dot(above))?;
    let path = script.strip_prefix(above).ok()?.with_extension("");
    Some((path.to_str()?.replace('/', "."), above.into()))
}

fn text_of<'f>(files: impl Iterator<Item = &'f SourceFile>) -> String {
    files.map(|file| String::from_utf8_lossy(&file.text)).collect::<Vec<_>>().join("\n")
}
