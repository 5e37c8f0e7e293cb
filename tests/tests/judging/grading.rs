//! `sidestep grade`. The class is model-written.

use std::fs;
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};
use sidestep_tests::{Run, run, sidestep};
use tempfile::TempDir;

use crate::harness::{reports, write};

const RIGHT_C: &str = include_str!("../../programs/right/meteor.c");
const RIGHT_JAVA: &str = include_str!("../../programs/right/meteor.java");
const RIGHT_PYTHON: &str = include_str!("../../programs/right/meteor.py");
const RIGHT_RUST: &str = include_str!("../../programs/right/meteor.rs");

/// The answers are 0, -1, -1 and 0.
pub(crate) const INPUTS: [&str; 4] = ["1\n9 9 9\n", "1\n0 0 0\n", "1\n0 0 1\n", "1\n8 8 8\n"];
/// Shell scripts cost little to start.
const SHELL: [&str; 2] = ["--language", "sh=sh {source}"];

/// A teacher's folder, with `data` and `class` in it.
pub(crate) fn desk<'a>(class: impl IntoIterator<Item = (&'a str, &'a str)>) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (index, input) in INPUTS.iter().enumerate() {
        write(folder.path(), &format!("data/{}.in", index + 1), input);
    }
    for (name, source) in class {
        write(&folder.path().join("class"), name, source);
    }
    folder
}

/// The programs find the teacher's folder in `$DESK`.
pub(crate) fn command(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = sidestep();
    command.current_dir(folder).env("DESK", folder);
    command.args(["grade", "meteor"]).args(SHELL).args(arguments);
    command
}

pub(crate) fn grade(folder: &Path, arguments: &[&str]) -> Run {
    run(&mut command(folder, arguments))
}

pub(crate) fn read_csv(path: &Path) -> Vec<csv::StringRecord> {
    let mut reader = csv::ReaderBuilder::new().has_headers(false).from_path(path).unwrap();
    reader.records().map(Result::unwrap).collect()
}

fn in_main(body: &str) -> String {
    let headers = ["stdio", "stdlib", "string"].map(|name| format!("#include <{name}.h>\n"));
    format!("{}int main(void) {{ {body} }}", headers.concat())
}

#[test]
fn twenty_mixed_sources_become_a_gradebook() {
    let late = RIGHT_C.replace("hit[a][b] <= t + 1", "hit[a][b] < t + 1");
    let hoard = in_main("for (;;) { char *volatile p = malloc(1 << 20); memset(p, 1, 1 << 20); }");
    let class = [
        ("1.c", RIGHT_C, "AC", 4),
        ("2.py", RIGHT_PYTHON, "AC", 4),
        ("10.rs", RIGHT_RUST, "AC", 4),
        ("ada/main.cpp", RIGHT_C, "AC", 4),
        ("binary.c", "\0\u{1}\u{2}", "CE", 0),
        ("bo/Homework 3.java", RIGHT_JAVA, "AC", 4),
        ("constant.c", &in_main("puts(\"0\");"), "WA", 2),
        ("empty.c", "", "CE", 0),
        ("flood.c", &in_main("for (;;) puts(\"0000000000000000000000000000\");"), "OLE", 0),
        ("hoard.c", &hoard, "MLE", 0),
        ("indent.py", "if 1:\nprint(0)\n", "CE", 0),
        ("José.PY", RIGHT_PYTHON, "AC", 4),
        ("late.c", &late, "WA", 3),
        ("no-compiler.zz", "", "JE", 0),
        ("null.cpp", &in_main("*(volatile int *)0 = 1;"), "RE", 0),
        ("raises.py", "print([][0])\n", "RE", 0),
        ("silent.c", &in_main(""), "WA", 0),
        ("sleeps.sh", "sleep 600", "TLE", 0),
        ("typo.cpp", "int main() { retrun 0; }", "CE", 0),
        ("vandal.sh", "rm -f ./* \"$0\"; exit 1", "RE", 0),
    ];
    let folder = desk(class.iter().map(|&(name, source, ..)| (name, source)));
    write(folder.path(), "class/essay.pdf", "");
    write(folder.path(), "class/__MACOSX/._1.c", "");
    let flags = "class --data data --csv out.csv --json -j 4 --time-limit 1s --max-timeouts 1";
    let mut arguments: Vec<_> = flags.split(' ').collect();
    arguments.extend(["--language", "zz=no-such-compiler {source}"]);
    let (code, stdout, stderr) = grade(folder.path(), &arguments);
    assert_eq!(code, 2, "{stderr}");
    assert!(stderr.contains("1 file in no known language: class/essay.pdf"), "{stderr}");
    assert!(stderr.contains("10 of 20 graded"), "{stderr}");

    let rows = reports(&stdout);
    let found: Vec<_> =
        rows.iter().map(|it| json!([it["file"], it["verdict"], it["passed"]])).collect();
    let wanted =
        class.map(|(name, _, verdict, passed)| json!([format!("class/{name}"), verdict, passed]));
    assert_eq!(found, wanted, "{stdout}");
    let row = |name: &str| &rows[class.iter().position(|entry| entry.0 == name).unwrap()];
    for (name, text) in [
        ("constant.c", "data/2.in: case 1: expected `-1`, got `0`"),
        ("raises.py", "IndexError"),
        ("indent.py", "IndentationError"),
        ("typo.cpp", "retrun"),
        ("empty.c", "main"),
        ("no-compiler.zz", "no-such-compiler"),
    ] {
        assert!(row(name)["first_failure"].as_str().unwrap().contains(text), "{}", row(name));
    }
    for row in &rows {
        let explained = ["class/hoard.c", "class/late.c", "class/sleeps.sh"];
        assert_eq!(
            row["likely_cause"].is_string(),
            explained.iter().any(|it| row["file"] == *it),
            "{row}"
        );
    }
    assert_same_rows(&read_csv(&folder.path().join("out.csv")), &rows);
}

fn assert_same_rows(records: &[csv::StringRecord], rows: &[Value]) {
    let (names, records) = records.split_first().unwrap();
    assert_eq!(records.len(), rows.len());
    for (record, row) in records.iter().zip(rows) {
        assert_eq!(names.len(), row.as_object().unwrap().len());
        for (name, cell) in names.iter().zip(record) {
            match row.get(name).expect(name) {
                Value::Number(number) => {
                    assert!((cell.parse::<f64>().unwrap() - number.as_f64().unwrap()).abs() < 1e-3);
                }
                other => assert_eq!(cell, other.as_str().unwrap_or("").replace(['‘', '’'], "'")),
            }
        }
    }
}

#[test]
fn a_file_name_stays_text() {
    let names = [
        ("=1+1.sh", "'=1+1.sh"),
        ("+1.sh", "'+1.sh"),
        ("-1.sh", "'-1.sh"),
        ("@A1.sh", "'@A1.sh"),
        (" =1.sh", " '=1.sh"),
        ("\t=1\r\n\u{1b}[2J.sh", r"\t=1\r\n\u{1b}[2J.sh"),
        ("a,\"b\".sh", "a,\"b\".sh"),
        ("a;=1.sh", "a;'=1.sh"),
    ];
    let folder = desk(names.map(|(name, _)| (name, "exit 1")));
    let class = folder.path().join("class");
    let flags = ["--data", "../data/1.in", "--csv", "out.csv", "--"];
    let (_, stdout, _) = grade(&class, &[&flags[..], &names.map(|(name, _)| name)].concat());
    assert!(stdout.lines().count() == names.len() + 1 && !stdout.contains('\u{1b}'), "{stdout}");
    let records = read_csv(&class.join("out.csv"));
    let cells: Vec<_> = records[1..].iter().map(|record| &record[0]).collect();
    assert_eq!(cells, names.map(|(_, cell)| cell));
    let text = fs::read_to_string(class.join("out.csv")).unwrap();
    assert!(text.starts_with("\"file\"") && text.contains("\n\"a;'=1.sh\","), "{text}");
}

#[test]
fn a_program_is_left_after_timeouts_in_a_row_or_with_fail_fast() {
    let script = "read m; read x y t; case $t in 0) echo -1;; *) sleep 600;; esac";
    let folder = desk([("a.sh", script)]);
    for (flags, wanted) in
        [("--max-timeouts=2", [1, 0]), ("--max-timeouts=1", [0, 3]), ("--fail-fast", [0, 3])]
    {
        let arguments = ["class", "--data=data", "--json", "--time-limit=0.2s", flags];
        let (code, stdout, _) = grade(folder.path(), &arguments);
        let row = &reports(&stdout)[0];
        assert_eq!((code, json!([row["passed"], row["not_run"]])), (1, json!(wanted)), "{flags}");
    }
}

#[test]
fn a_seed_changes_the_inputs() {
    let folder = desk([("sum.sh", "cksum >&2; exit 1")]);
    let failure = |seed| {
        let (_, stdout, _) =
            grade(folder.path(), &["class", "--json", "--fail-fast", "--seed", seed]);
        reports(&stdout)[0]["first_failure"].clone()
    };
    assert_ne!(failure("1"), failure("2"));
}

#[test]
fn a_source_that_cannot_be_read_gets_a_row() {
    let folder = desk([("b.sh", "echo 0")]);
    assert_eq!(grade(folder.path(), &["class", "class/b.sh", "--data=data/1.in"]).0, 0);
    symlink("nowhere", folder.path().join("class/a.c")).unwrap();
    let (code, stdout, _) = grade(folder.path(), &["class", "class/b.sh", "--data=data/1.in"]);
    let verdicts: Vec<_> =
        stdout.lines().map(|line| line.split_whitespace().nth(1).unwrap()).collect();
    assert_eq!((code, verdicts), (2, vec!["verdict", "JE", "AC"]), "{stdout}");
}

#[test]
fn bad_usage_is_refused_before_anything_runs() {
    let folder = desk([("a.sh", "echo 0")]);
    for (arguments, message) in [
        ("missing", "missing: No such file"),
        ("data", "no source file"),
        ("class --data data --csv class/a.sh", "name of a source file"),
        ("class --data data --csv missing/out.csv", "cannot write missing/out.csv"),
        ("class --data data --seed 2", "cannot be used with"),
    ] {
        let (code, stdout, stderr) =
            grade(folder.path(), &arguments.split(' ').collect::<Vec<_>>());
        assert_eq!((code, stdout.as_str()), (2, ""));
        assert!(stderr.contains(message), "{stderr}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("class/a.sh")).unwrap(), "echo 0");
}
