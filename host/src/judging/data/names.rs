//! What judges and their tools call inputs and answer files. Letter case never matters.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

const INPUT_WORDS: [&str; 4] = ["in", "input", "inputs", "inp"];
/// In order of preference.
const ANSWER_WORDS: [&str; 7] =
    ["ans", "out", "output", "outputs", "answer", "answers", "expected"];
/// These mark answers only as extensions: a folder `a` or `sol` holds a problem or its solutions.
const ANSWER_EXTENSIONS: [&str; 3] = ["a", "sol", "ok"];
/// Extensions that do not tell an input from its answers.
const PLAIN_EXTENSIONS: [&str; 2] = ["txt", "dat"];
/// Extensions of what is kept with an input, and is no test data.
const NOTE_EXTENSIONS: [&str; 15] = [
    "desc", "hint", "md", "yaml", "svg", "png", "pdf", "c", "cc", "cpp", "rs", "py", "java",
    "class", "exe",
];
/// Folders that other software leaves behind, which can hold copies of test data's names.
const LITTER: [&str; 5] = ["__MACOSX", ".git", ".hg", ".svn", ".ipynb_checkpoints"];
/// A problem package's folders of bad inputs and sample outputs. Older packages add an `s`.
const VALIDATOR_TESTS: [&str; 4] =
    ["invalid_input", "invalid_answer", "invalid_output", "valid_output"];
const ARCHIVE_EXTENSIONS: [&str; 9] = ["zip", "tar", "tgz", "gz", "bz2", "xz", "zst", "7z", "rar"];

/// What a file is, going by its path alone.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Input,
    Answers,
    /// Such as `test1.txt`: an input only if it has an answer file.
    PossibleInput,
    Other,
}

impl Role {
    pub(super) fn of(path: &Path) -> Self {
        let name = file_name(path);
        let extension = path.extension().unwrap_or_default();
        if is_any(extension, &ANSWER_EXTENSIONS) {
            return Self::Answers;
        }
        if let Some(role) = Self::of_word(extension) {
            return role;
        }
        if !is_any(extension, &PLAIN_EXTENSIONS) && !is_number(extension) && !extension.is_empty() {
            return Self::Other;
        }
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let last_word = words(&stem).next_back();
        let folder = path.parent().and_then(Self::of_folder);
        let has_digit = name.contains(|c: char| c.is_ascii_digit());
        let has_input_word = around_input_word(&name).is_some();
        match (last_word.and_then(Self::of_word), usaco_number(&name), folder) {
            (Some(role), ..) | (_, Some((role, _)), _) => role,
            (.., Some(Self::Answers)) => Self::Answers,
            (.., Some(Self::Input)) if has_digit => Self::Input,
            _ if has_digit || has_input_word || folder.is_some() => Self::PossibleInput,
            _ => Self::Other,
        }
    }

    /// What the files in a folder such as `input` or `output` are.
    pub(super) fn of_folder(folder: &Path) -> Option<Self> {
        folder.file_name().and_then(Self::of_word)
    }

    fn of_word(word: &(impl AsRef<OsStr> + ?Sized)) -> Option<Self> {
        if is_any(word, &INPUT_WORDS) {
            Some(Self::Input)
        } else {
            is_any(word, &ANSWER_WORDS).then_some(Self::Answers)
        }
    }
}

/// Where the answers to `input` may be, in order of preference.
pub(super) fn answer_paths(input: &Path) -> Vec<PathBuf> {
    let name = file_name(input);
    let extensions = || ANSWER_WORDS.iter().chain(&ANSWER_EXTENSIONS);
    let mut paths: Vec<_> = extensions().map(|word| input.with_extension(word)).collect();
    paths.extend(extensions().map(|word| input.with_added_extension(word)));
    if let Some((before, after)) = around_input_word(&name) {
        paths.extend(ANSWER_WORDS.map(|word| input.with_file_name([before, word, after].concat())));
    }
    if let Some((Role::Input, number)) = usaco_number(&name) {
        paths.push(input.with_file_name(format!("O.{number}")));
    }
    if let Some(folder) =
        input.parent().filter(|folder| Role::of_folder(folder) == Some(Role::Input))
    {
        let names = paths.iter().map(PathBuf::as_path).chain([input]).filter_map(Path::file_name);
        let moved = |name| ANSWER_WORDS.map(|word| folder.with_file_name(word).join(name));
        let mut elsewhere = names.flat_map(moved).collect();
        paths.append(&mut elsewhere);
    }
    paths.retain(|path| !path.as_os_str().eq_ignore_ascii_case(input));
    paths
}

/// As Polygon names an input: `01`.
pub(super) fn is_bare_number(path: &Path) -> bool {
    path.file_name().is_some_and(is_number)
}

pub(super) fn is_note(path: &Path) -> bool {
    path.extension().is_some_and(|extension| is_any(extension, &NOTE_EXTENSIONS))
}

pub(super) fn is_archive(path: &Path) -> bool {
    path.extension().is_some_and(|extension| is_any(extension, &ARCHIVE_EXTENSIONS))
}

pub(super) fn holds_validator_tests(folder: &Path) -> bool {
    is_any(file_name(folder).trim_end_matches(['s', 'S']), &VALIDATOR_TESTS)
}

/// macOS keeps the metadata of `1.in` in `._1.in`.
pub(crate) fn is_litter(name: &OsStr) -> bool {
    is_any(name, &LITTER) || name.as_encoded_bytes().starts_with(b"._")
}

/// What stands before and after the last word of `name` that marks an input.
fn around_input_word(name: &str) -> Option<(&str, &str)> {
    let word = words(name).rfind(|word| is_any(word, &INPUT_WORDS))?;
    let start = word.as_ptr().addr() - name.as_ptr().addr();
    Some((&name[..start], &name[start + word.len()..]))
}

/// USACO's older data is `I.1` with `O.1`.
fn usaco_number(name: &str) -> Option<(Role, &str)> {
    match name.split_once('.').filter(|(_, number)| is_number(OsStr::new(number)))? {
        ("I" | "i", number) => Some((Role::Input, number)),
        ("O" | "o", number) => Some((Role::Answers, number)),
        _ => None,
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().into_owned()
}

fn words(name: &str) -> impl DoubleEndedIterator<Item = &str> {
    name.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

fn is_any(word: &(impl AsRef<OsStr> + ?Sized), list: &[&str]) -> bool {
    list.iter().any(|each| word.as_ref().eq_ignore_ascii_case(each))
}

fn is_number(word: &OsStr) -> bool {
    !word.is_empty() && word.as_encoded_bytes().iter().all(u8::is_ascii_digit)
}
