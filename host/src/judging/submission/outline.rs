//! What a source file offers to the others beside it, and what it asks of them.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;

use crate::judging::run::{Family, SourceFile, java, tokens};

const HEADERS: [&str; 11] =
    ["h", "hh", "hpp", "hxx", "h++", "inc", "inl", "ipp", "tpp", "tcc", "def"];

static INCLUDE: LazyLock<Regex> = pattern!(r#"(?m)^\s*#\s*include\s*["<]([^">\r\n]+)"#);
static IMPORT: LazyLock<Regex> = pattern!(r"(?m)^\s*(?:import|from)\s[^#\r\n]*");

pub(super) fn is_header(path: &Path) -> bool {
    path.extension()
        .is_some_and(|extension| HEADERS.iter().any(|it| extension.eq_ignore_ascii_case(it)))
}

pub(super) struct Outline {
    pub(super) family: Family,
    /// Whether a program could start in it.
    pub(super) is_entry: bool,
    /// Whether it is written to be run, even if another uses it.
    pub(super) has_main: bool,
    /// Its classes, or its own name as a header or a module.
    pub(super) offers: Vec<String>,
    /// Names that some other file may offer. A header's is as it is spelled, with any folders.
    pub(super) uses: BTreeSet<String>,
}

impl Outline {
    pub(super) fn of(SourceFile { path, text }: &SourceFile) -> Self {
        let text = String::from_utf8_lossy(text);
        let name = |name: Option<&std::ffi::OsStr>| {
            name.unwrap_or_default().to_string_lossy().into_owned()
        };
        let has = |words: &[&str]| tokens(&text).windows(words.len()).any(|found| found == words);
        let family = if is_header(path) { Family::C } else { Family::of(path) };
        let (is_entry, offers, uses) = match family {
            Family::C => (
                !is_header(path) && has(&["main", "("]),
                vec![name(path.file_name())],
                INCLUDE.captures_iter(&text).map(|parts| parts[1].into()).collect(),
            ),
            Family::Java => {
                let java::Names { classes, .. } = java::Names::of(&text);
                (
                    has(&["void", "main", "("]),
                    classes,
                    tokens(&text).into_iter().map(String::from).collect(),
                )
            }
            Family::Python => {
                let is_package = path.ends_with("__init__.py");
                let module = if is_package {
                    path.parent().and_then(Path::file_name)
                } else {
                    path.file_stem()
                };
                let lines = IMPORT.find_iter(&text).flat_map(|line| tokens(line.as_str()));
                (
                    !is_package && !text.trim().is_empty(),
                    vec![name(module)],
                    lines.map(String::from).collect(),
                )
            }
            // `rustc` finds the modules itself.
            Family::Rust => (has(&["fn", "main", "("]), Vec::new(), BTreeSet::new()),
            Family::Other => (true, Vec::new(), BTreeSet::new()),
        };
        let has_main = is_entry && (family != Family::Python || text.contains("__main__"));
        Self { family, is_entry, has_main, offers, uses }
    }
}
