//! No module of `core` or `host` imports itself by way of its siblings.
//!
//! A module's imports include those of all the modules inside it. A path is followed through
//! re-exports to the module that defines its item. Comments and test code do not count.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::fs;
use std::path::Path;

use regex_lite::{Captures, Regex};
use walkdir::WalkDir;

/// The segments of a path. The crate's root has none.
type Segments = Vec<String>;

struct Module {
    /// Every path that its code spells out.
    paths: Vec<Segments>,
    /// What each name from a `use` stands for.
    imports: BTreeMap<String, Segments>,
}

impl Module {
    fn parse(source: &str) -> Self {
        let regex = |pattern| Regex::new(pattern).unwrap();
        let comment_or_literal = regex(r##"(?s)//[^\n]*|'\\?"'|r#".*?"#|"(\\.|[^"\\])*""##);
        let mut code = without_tests(&comment_or_literal.replace_all(source, ""));
        // Turns `a::{b, c}` into `a::b,a::c`, from the innermost braces outward.
        let group = regex(r"([\w:]+::)\{([^{}]*)\}");
        while group.is_match(&code) {
            let spread = |found: &Captures| {
                let members = found[2].split(',').map(str::trim).filter(|name| !name.is_empty());
                members.map(|name| format!("{}{name}", &found[1])).collect::<Vec<_>>().join(",")
            };
            code = group.replace_all(&code, spread).into_owned();
        }
        let segments = |path: &str| path.split("::").map(str::to_owned).collect::<Segments>();
        let mut imports = BTreeMap::new();
        for found in regex(r"\buse ([^;]*);").captures_iter(&code) {
            for import in found[1].split(',') {
                let import = import.trim().replace("::self", "");
                let (path, _) = import.split_once(" as ").unwrap_or((&import, ""));
                let name = import.rsplit([':', ' ']).next().unwrap();
                imports.insert(name.to_owned(), segments(path));
            }
        }
        let paths = regex(r"\w+(::\w+)+").find_iter(&code).map(|p| segments(p.as_str())).collect();
        Self { paths, imports }
    }
}

/// Drops each `#[cfg(test)]` item, which rustfmt ends at the indentation that it starts at.
fn without_tests(code: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start().len();
    let (mut lines, mut kept) = (code.lines(), String::new());
    while let Some(line) = lines.next() {
        if line.trim() == "#[cfg(test)]" {
            lines.find(|last| indent(last) == indent(line) && last.ends_with(['}', ';', ',']));
        } else {
            kept.extend([line, "\n"]);
        }
    }
    kept
}

struct Crate(BTreeMap<Segments, Module>);

impl Crate {
    /// Takes each file's path under `src`, and its text.
    fn new<S: AsRef<str>>(files: impl IntoIterator<Item = (S, S)>) -> Self {
        let module = |(path, source): (S, S)| {
            let names = path.as_ref().trim_end_matches(".rs").split(['/', '\\']);
            let names = names.filter(|name| !["lib", "main", "mod"].contains(name));
            (names.map(str::to_owned).collect(), Module::parse(source.as_ref()))
        };
        Self(files.into_iter().map(module).collect())
    }

    /// The module that defines what `path` means in `module`. An item of another crate is taken
    /// to be defined where it is imported.
    fn owner(&self, module: &[String], path: &[String]) -> Segments {
        let Some((name, rest)) = path.split_first() else { return module.to_vec() };
        let child = [module, &path[..1]].concat();
        match (name.as_str(), self.0[module].imports.get(name)) {
            ("crate", _) => self.owner(&[], rest),
            ("super", _) => self.owner(&module[..module.len() - 1], rest),
            ("self", _) => self.owner(module, rest),
            _ if self.0.contains_key(&child) => self.owner(&child, rest),
            (_, Some(import)) if import[0] != *name => self.owner(module, &[import, rest].concat()),
            _ => module.to_vec(),
        }
    }

    /// For each module, the siblings that it imports from, each with one path that does so.
    fn sibling_imports(&self) -> BTreeMap<Segments, BTreeMap<Segments, String>> {
        let mut graph = BTreeMap::<_, BTreeMap<_, _>>::new();
        for (user, module) in &self.0 {
            for path in &module.paths {
                let owner = self.owner(user, path);
                if let Some(fork) = user.iter().zip(&owner).position(|(a, b)| a != b) {
                    let step = format!("{} uses {}", user.join("::"), path.join("::"));
                    let siblings = graph.entry(user[..=fork].to_vec()).or_default();
                    siblings.entry(owner[..=fork].to_vec()).or_insert(step);
                }
            }
        }
        graph
    }

    /// The shortest circle through each module that is on one.
    fn circles(&self) -> BTreeSet<BTreeSet<String>> {
        let graph = self.sibling_imports();
        let circle_through = |start| {
            let (mut queue, mut seen) = (VecDeque::from([(start, vec![])]), BTreeSet::new());
            while let Some((module, steps)) = queue.pop_front() {
                if module == start && !steps.is_empty() {
                    return Some(steps.into_iter().cloned().collect());
                }
                let onward = graph.get(module).into_iter().flatten();
                let unseen = onward.filter(|(next, _)| seen.insert(*next));
                queue.extend(unseen.map(|(next, step)| (next, [&steps[..], &[step]].concat())));
            }
            None
        };
        graph.keys().filter_map(circle_through).collect()
    }
}

fn assert_has_no_circle(package: &str) {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(package).join("src");
    let paths = WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let files = paths.filter(|path| path.extension() == Some("rs".as_ref())).map(|path| {
        (path.strip_prefix(&root).unwrap().display().to_string(), fs::read_to_string(path).unwrap())
    });
    let package = Crate::new(files);
    assert!(package.sibling_imports().len() > 20, "the sources were not understood");
    let circles = package.circles();
    assert!(circles.is_empty(), "{circles:#?}");
}

#[test]
fn the_core_has_no_circle() {
    assert_has_no_circle("core");
}

#[test]
fn the_host_has_no_circle() {
    assert_has_no_circle("host");
}

#[test]
fn a_planted_circle_is_found_unless_it_is_in_a_comment_or_a_test() {
    let circles_with = |last_file| {
        let files = [
            ("lib.rs", "pub use a::{x::{X as Renamed}, y::Y};"),
            ("a/mod.rs", "use z::Z;"),
            ("a/x.rs", "use crate::{\n    Y,\n};"),
            ("a/y.rs", "fn f() -> super::Z {}"),
            ("a/z/mod.rs", "pub struct Z;"),
            ("a/z/inner.rs", last_file),
        ];
        Vec::from_iter(Crate::new(files).circles().into_iter().map(Vec::from_iter))
    };
    assert_eq!(
        circles_with("#[cfg(test)]\nmod tests {\n    fn f() {}\n}\nuse crate::Renamed;"),
        [["a::x uses crate::Y", "a::y uses super::Z", "a::z::inner uses crate::Renamed"]]
    );
    assert!(circles_with("/// [`crate::Renamed`]").is_empty());
    assert!(circles_with("#[cfg(test)]\nmod tests {\n    use crate::Renamed;\n}").is_empty());
}
