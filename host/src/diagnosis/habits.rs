//! What people carry over from another system or an earlier course. A habit is the same in every problem.

use std::sync::LazyLock;

use regex::{Regex, bytes};

use super::answers::Form;
use crate::judging::{Cause, Run, tokens};

static UNKNOWN_FILE: LazyLock<Regex> = pattern!(r"FileNotFound|NoSuchFileException|kind: NotFound");
static QUOTED_FILE: LazyLock<Regex> =
    pattern!(r#"(open|File\w*|get|of)\(\s*r?["'][^"'\n]*\.(txt|in|inp|dat)["']"#);
static PYTHON_2: LazyLock<Regex> = pattern!(
    r"Missing parentheses in call to 'print'|name '(raw_input|xrange)' is not defined|for (-|>>): 'builtin_function_or_method'"
);
/// A compiler's own lines. Those that quote the source start with a space.
static PRECOMPILED_HEADER: LazyLock<Regex> =
    pattern!(r"(?im)^\S.*error: .*\b(stdafx|pch|targetver|tchar|sdkddkver)\.h");
static CONIO: LazyLock<Regex> = pattern!(r"(?m)^\S.*error: .*\bconio\.h");
static CHECKED_CALL: LazyLock<Regex> =
    pattern!(r"(?m)^\S.*(error|implicit|undefined).*\b(\w*scanf|printf|freopen|fopen)_s\b");
static VOID_MAIN: LazyLock<Regex> = pattern!(r"(?m)^\S.*error: .*main. must return .int");
static FILE_IN_CODE: LazyLock<bytes::Regex> = LazyLock::new(|| {
    bytes::Regex::new(r"(?-u)\w\.(txt|in|inp|dat)\x00").expect("the pattern is well formed")
});

/// All that is known of a program, but for its answers' values.
#[derive(Default)]
pub(super) struct Clues<'a> {
    pub(super) source: &'a str,
    /// What its compiler or its runs have said.
    pub(super) messages: &'a str,
    /// Its machine code, which holds only the texts that are in use.
    pub(super) code: &'a [u8],
    /// On the smallest input, if it has not been given files.
    pub(super) run: Option<&'a Run>,
    /// Those in which it prints answers that are right, or that its mistakes explain.
    pub(super) forms: &'a [Form],
    /// Whether it has given more than one answer.
    pub(super) is_varied: bool,
}

struct Habit {
    is_shown: fn(&Clues<'_>) -> bool,
    sentence: &'static str,
}

#[rustfmt::skip]
const HABITS: &[Habit] = &[
    Habit { is_shown: |it| it.forms.contains(&Form::AmongText),
        sentence: "It prints other text with its answers, such as a prompt, a label or a blank line: print only the answers, one to a line." },
    Habit { is_shown: |it| it.forms.contains(&Form::Misspelt),
        sentence: "It spells an answer differently: print it with the statement's capitals and its `!`." },
    Habit { is_shown: |it| it.forms.contains(&Form::BeforeOneTooMany),
        sentence: "It prints one answer too many after the last case: stop as soon as reading a case fails." },
    Habit { is_shown: |it| it.forms.contains(&Form::Padded) || it.code.windows(4).any(|text| text == b"%I64"),
        sentence: "It uses `%I64d`, which only Windows knows, and which pads a number with blanks here: use `%lld`." },
    Habit { is_shown: |it| it.run.is_some_and(|run| !run.has_read_input) && !it.is_varied && it.names_a_file(),
        sentence: "It reads a file of its own, and not its input: read from standard input." },
    Habit { is_shown: |it| it.run.is_some_and(|run| run.wrote_files && run.output.is_empty() && run.has_read_input && run.status.success()),
        sentence: "It writes a file of its own, and prints nothing: print the answers to standard output." },
    Habit { is_shown: |it| PYTHON_2.is_match(it.messages),
        sentence: "It is written for Python 2, but runs under Python 3: use `print(...)`, `input` and `range`." },
    Habit { is_shown: |it| PRECOMPILED_HEADER.is_match(it.messages),
        sentence: "It includes `stdafx.h` or another header that only Visual Studio has: include the standard headers in its place." },
    Habit { is_shown: |it| CONIO.is_match(it.messages) || it.has_words(&["include", "<", "conio", ".", "h"]),
        sentence: "It includes `conio.h`, which only Windows has: remove it, and any call of `getch`." },
    Habit { is_shown: |it| CHECKED_CALL.is_match(it.messages) || it.has_words(&["scanf_s", "("]),
        sentence: "It calls `scanf_s` or another of Visual Studio's `_s` functions: use `scanf` and the other standard ones." },
    Habit { is_shown: |it| VOID_MAIN.is_match(it.messages) || (it.has_words(&["void", "main", "("]) && it.has_words(&["#", "include"])),
        sentence: "It declares `void main`, which leaves its exit code to chance where it compiles at all: declare `int main`." },
];

impl Clues<'_> {
    pub(super) fn habits(&self) -> Vec<&'static str> {
        HABITS.iter().filter(|habit| (habit.is_shown)(self)).map(|habit| habit.sentence).collect()
    }

    /// Whether they are surely compiled. With any condition or macro in the source, they may not be.
    fn has_words(&self, words: &[&str]) -> bool {
        let tokens = tokens(self.source);
        let has = |words: &[&str]| tokens.windows(words.len()).any(|found| found == words);
        has(words)
            && !has(&["define", words[0]])
            && !["if", "ifdef", "ifndef"].iter().any(|word| has(&["#", word]))
    }

    fn names_a_file(&self) -> bool {
        UNKNOWN_FILE.is_match(self.messages)
            || if self.code.is_empty() {
                QUOTED_FILE.is_match(self.source)
            } else {
                FILE_IN_CODE.is_match(self.code)
            }
    }
}

pub(crate) fn cause_of_compile_error(source: &str, message: &str) -> Option<Cause> {
    Cause::of(Clues { source, messages: message, ..Clues::default() }.habits())
}
