//! The table of languages.

use std::path::Path;
use std::str::FromStr;
use std::sync::LazyLock;

/// A name, extensions, commands as `--language` takes them, and the smallest program.
const TABLE: [(&str, &str, &str, &str); 5] = [
    ("C", "c", C, "int main(void) {}"),
    ("C++", "cpp,cc,cxx,c++,C", CPP, "int main() {}"),
    ("Rust", "rs", RUST, "fn main() {}"),
    ("Python", "py", PYTHON, "pass"),
    ("Java", "java", JAVA, "class Main {}"),
];

const C: &str = "gcc -x c -std=gnu17 -O2 -DONLINE_JUDGE -iquote {origin} {sanitizers} \
    -o {program} {source} -lm";

const CPP: &str = "g++ -x c++ -std=gnu++20 -O2 -DONLINE_JUDGE -iquote {origin} {sanitizers} \
    -o {program} {source}";

const RUST: &str = "rustc --edition 2021 -O --crate-name main -o {program} {source}";

/// The first command makes a syntax error one CE, and not an RE for each input.
const PYTHON: &str = "\
    python3 -I -c 'import sys; sys.tracebacklimit = 0; \
        compile(open(sys.argv[1], \"rb\").read(), sys.argv[1], \"exec\")' {source} \
    && python3 {source}";

/// The locale is fixed, since `Scanner` would read `1.50` by the machine's.
const JAVA: &str = "\
    javac -J-XX:TieredStopAtLevel=1 -encoding UTF-8 -proc:none -cp . -d . {source} \
    && java {jvm-memory} -XX:-UsePerfData -DONLINE_JUDGE=true -Duser.language=en -Duser.country=US \
        -cp {folder} {class}";

static BUILT_IN: LazyLock<[Language; 5]> = LazyLock::new(|| {
    TABLE.map(|(name, extensions, commands, smallest)| Language {
        smallest_program: Some(smallest),
        ..Language::new(name, extensions, commands).expect("the table is well formed")
    })
});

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

    pub(crate) fn has_sanitizers(&self) -> bool {
        mentions(&self.compile, "{sanitizers}")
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
        Ok(Self { name: name.into(), extensions, compile, run, smallest_program: None })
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
