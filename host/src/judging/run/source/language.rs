//! The table of languages.

use std::ffi::OsString;
use std::path::Path;
use std::str::FromStr;
use std::sync::LazyLock;

type Variables = &'static [(&'static str, &'static str)];

/// A name, extensions, commands as `--language` takes them, the smallest program, and the
/// variables that both commands get.
const TABLE: [(&str, &str, &str, &str, Variables); 5] = [
    ("C", "c", C, "int main(void) {}", &[]),
    ("C++", "cpp,cc,cxx,c++,C", CPP, "int main() {}", &[]),
    ("Rust", "rs", RUST, "fn main() {}", &[]),
    ("Python", "py", PYTHON, "pass", &[]),
    // A class is kept in a file of its name, which an ASCII locale may be unable to spell.
    ("Java", "java", JAVA, "class Main {}", &[("LC_ALL", "C.UTF-8")]),
];

const C: &str = "gcc -x c -std=gnu17 -O2 -DONLINE_JUDGE -iquote {origin} {sanitizers} \
    -o {program} {source} -lm";

const CPP: &str = "g++ -x c++ -std=gnu++20 -O2 -DONLINE_JUDGE -iquote {origin} {sanitizers} \
    -o {program} {source}";

const RUST: &str = "rustc --edition=2021 -O --crate-name main -o {program} {source}";

/// The first command makes a syntax error one CE, and not an RE for each input. `compile` passes a
/// comment that is not UTF-8, which Python refuses in a file that declares no encoding.
const PYTHON: &str = r#"python3 -I -c '
import re, sys
sys.tracebacklimit = 0
name = sys.argv[1]
text = open(name, "rb").read()
compile(text, name, "exec")
if not re.match(rb"([ \t\f]*(#.*)?\r?\n)?[ \t\f]*#.*coding[:=][ \t]*[-\w.]", text):
    for number, line in enumerate(text.splitlines(), 1):
        if line.decode(errors="ignore").encode() != line:
            sys.exit("%s:%d: error: this line is not UTF-8; save the file as UTF-8" % (name, number))
' {source} && python3 {source}"#;

/// The locale is fixed, since `Scanner` would read `1.50` by the machine's. Left alone, `javac`
/// reserves 1 GiB for classes, and temporary files go to `/tmp` whatever `TMPDIR` says.
const JAVA: &str = "\
    javac -J-XX:TieredStopAtLevel=1 -J-XX:CompressedClassSpaceSize=128m \
        -encoding UTF-8 -proc:none -cp . -d . {source} \
    && java {jvm-memory} -XX:-UsePerfData -DONLINE_JUDGE=true -Duser.language=en -Duser.country=US \
        -Djava.io.tmpdir=. -cp {folder} {class}";

/// The word of a command that names a standard, and the others to try if a source does not compile.
const STANDARDS: [(&str, &[&str]); 3] = [
    ("-std=gnu17", &["-std=gnu89"]),
    // Each of these left a name free that the next took, such as `concept`, `data` and `next`.
    ("-std=gnu++20", &["-std=gnu++17", "-std=gnu++14", "-std=gnu++98"]),
    ("--edition=2021", &["--edition=2024"]),
];

static BUILT_IN: LazyLock<[Language; 5]> = LazyLock::new(|| {
    TABLE.map(|(name, extensions, commands, smallest, variables)| Language {
        variables,
        smallest_program: Some(smallest),
        ..Language::new(name, extensions, commands).expect("the table is well formed")
    })
});

/// Languages whose files refer to one another in one way.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Family {
    /// With C++.
    C,
    Java,
    Python,
    Rust,
    Other,
}

impl Family {
    /// By the extension, whichever command `--language` has given it.
    pub(crate) fn of(path: &Path) -> Self {
        match Language::of(path, &[]).map(|language| language.name.as_str()) {
            Some("C" | "C++") => Self::C,
            Some("Java") => Self::Java,
            Some("Python") => Self::Python,
            Some("Rust") => Self::Rust,
            _ => Self::Other,
        }
    }
}

/// How to compile and run a source file.
#[derive(Clone, Debug)]
pub(crate) struct Language {
    pub(crate) name: String,
    extensions: Vec<String>,
    /// Empty if there is nothing to compile.
    pub(super) compile: Vec<String>,
    pub(super) run: Vec<String>,
    /// A source that any compiler in working order accepts.
    pub(super) smallest_program: Option<&'static str>,
    variables: Variables,
}

impl Language {
    /// The language that a file's extension stands for. The last of `added` comes first.
    pub(crate) fn of<'a>(path: &Path, added: &'a [Self]) -> Option<&'a Self> {
        let extension = path.extension()?.to_str()?;
        let find = |extension: &str| {
            let mut languages = added.iter().rev().chain(&*BUILT_IN);
            languages.find(|language| language.extensions.iter().any(|own| own == extension))
        };
        find(extension).or_else(|| find(&extension.to_ascii_lowercase()))
    }

    /// A built-in language under each of its other standards, with a sentence that says so.
    pub(super) fn in_other_standards(&self) -> impl Iterator<Item = (Self, String)> {
        let standards = STANDARDS.iter().filter(|_| self.smallest_program.is_some());
        standards.flat_map(move |(usual, others)| {
            let place = self.compile.iter().position(|word| word == usual);
            others.iter().filter_map(move |other| {
                let mut language = self.clone();
                language.compile[place?] = (*other).into();
                Some((
                    language,
                    format!("It does not compile with {usual}, so it was built with {other}."),
                ))
            })
        })
    }

    pub(crate) fn has_sanitizers(&self) -> bool {
        mentions(&self.compile, "{sanitizers}")
    }

    pub(super) fn environment(&self) -> Vec<(OsString, OsString)> {
        self.variables.iter().map(|(name, value)| (name.into(), value.into())).collect()
    }

    /// Whether it is started by the name of a Java class.
    pub(super) fn runs_a_class(&self) -> bool {
        mentions(&self.run, "{class}")
    }

    fn new(name: &str, extensions: &str, commands: &str) -> Result<Self, &'static str> {
        let extensions: Vec<String> =
            extensions.split(',').map(|each| each.trim().trim_start_matches('.').into()).collect();
        if extensions.iter().any(|each| each.is_empty() || each.contains(['.', '/', ' '])) {
            return Err("expected an extension before the =, such as go");
        }
        let words = shlex::split(commands).ok_or("a quote is left open")?;
        if !mentions(&words, "{source}") {
            return Err("the command must have {source} where the file's name goes");
        }
        let (compile, run) = match words.split(|word| word == "&&").collect::<Vec<_>>()[..] {
            [only] if mentions(only, "{program}") => (only.into(), vec!["{program}".into()]),
            [only] => (Vec::new(), only.into()),
            [compile @ [_, ..], run @ [_, ..]] => (compile.into(), run.into()),
            _ => return Err("expected one command, or two with && between them"),
        };
        Ok(Self {
            name: name.into(),
            extensions,
            compile,
            run,
            smallest_program: None,
            variables: &[],
        })
    }
}

fn mentions(words: &[String], placeholder: &str) -> bool {
    words.iter().any(|word| word.contains(placeholder))
}

/// `EXTENSIONS=COMMANDS`.
impl FromStr for Language {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (extensions, commands) =
            text.split_once('=').ok_or("expected EXT=COMMAND, such as 'js=node {source}'")?;
        Self::new(extensions, extensions, commands)
    }
}
