//! `grade --per-student` on each platform's download. The students are made up.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use sidestep_tests::{run, sidestep};
use tempfile::TempDir;

use crate::data::write_zip;
use crate::grading::{command, desk, read_csv};
use crate::harness::{reports, write};

/// The programs find our solver in `$SOLVER`.
pub(crate) const RIGHT: &str = r#"exec "$SOLVER" solve meteor"#;

/// Grades by student, and gives the rows and standard error.
pub(crate) fn grade(folder: &Path, arguments: &[&str]) -> (Vec<Value>, String) {
    let mut command = command(folder, &[&["--per-student", "--json"], arguments].concat());
    let (_, stdout, stderr) = run(command.env("SOLVER", sidestep().get_program()));
    (reports(&stdout), stderr)
}

/// Each row's student, id, verdict and score.
fn roll(folder: &TempDir, downloads: &[&str]) -> Value {
    let (rows, _) = grade(folder.path(), &[downloads, &["--data", "data"]].concat());
    rows.iter()
        .map(|row| json!([row["student"], row["id"], row["verdict"], row["score"]]))
        .collect()
}

fn zipped(members: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let folder = TempDir::new().unwrap();
    write_zip(&folder.path().join("a.zip"), members);
    fs::read(folder.path().join("a.zip")).unwrap()
}

/// Checks a download as a folder and as a zip, with and without one more folder around it.
fn assert_roll(files: &[(String, Vec<u8>)], expected: &Value) {
    let folder = desk([]);
    for (name, wrapper) in [("plain", ""), ("wrapped", "Course 1/")] {
        let paths: Vec<_> = files.iter().map(|(path, _)| format!("{wrapper}{path}")).collect();
        let members: Vec<_> =
            paths.iter().zip(files).map(|(path, (_, bytes))| (&path[..], bytes)).collect();
        members.iter().for_each(|(path, bytes)| write(&folder.path().join(name), path, bytes));
        let zip = format!("{name}.zip");
        write_zip(&folder.path().join(&zip), &members);
        assert_eq!(&roll(&folder, &[name]), expected, "{name}");
        assert_eq!(&roll(&folder, &[&zip]), expected, "{zip}");
    }
}

#[test]
fn each_of_moodles_layouts_gives_each_student_one_row() {
    let nested = zipped(&[("hw\\inner.zip", zipped(&[("../../src/main.sh", RIGHT)]))]);
    let sent = [
        ("Ada Li_11", "main.sh", RIGHT.into()),
        ("Ada Li_11", "notes.pdf", Vec::new()),
        ("Ada Li_12", "main.sh", b"echo -1".to_vec()),
        ("Bo_13", "essay.docx", Vec::new()),
        ("Cy_14", "work.zip", nested),
        ("Di_15", "work.zip", b"PK cut short".to_vec()),
        ("Zoë_de_Wit_16", "main.sh.txt", RIGHT.into()),
    ];
    let expected = json!([
        ["Ada Li", "11", "AC", 100],
        ["Ada Li", "12", "WA", 0],
        ["Bo", "13", "NS", 0],
        ["Cy", "14", "AC", 100],
        ["Di", "15", "NS", 0],
        ["Zoë_de_Wit", "16", "AC", 100],
    ]);
    for joint in ["/", "_/", "_"] {
        let files = sent
            .clone()
            .map(|(who, name, bytes)| (format!("{who}_assignsubmission_file{joint}{name}"), bytes));
        assert_roll(&files, &expected);
    }
}

#[test]
fn canvas_gives_the_latest_of_a_file_sent_again() {
    let files = [
        ("liada_501_9001_main.sh", "echo 7"),
        ("liada_501_10002_main-1.sh", RIGHT),
        ("liada_LATE_502_9003_hw_1_2_a.sh", RIGHT),
        ("obo_503_text.html", "<p>echo 0</p>"),
        ("index.html", ""),
    ];
    let expected =
        json!([["liada", "501", "AC", 100], ["liada", "502", "AC", 100], ["obo", "503", "NS", 0]]);
    assert_roll(&files.map(|(name, text)| (name.into(), text.into())), &expected);
}

#[test]
fn a_folder_or_a_file_for_each_student_gives_one_row() {
    let files = [
        ("ada/src/main.sh", RIGHT),
        ("ada/build/CMakeFiles/test.sh", "echo 7"),
        ("ada/build/stale.sh", "echo 7"),
        ("bo/.venv/lib/site-packages/six.py", ""),
        ("cy.sh", RIGHT),
        ("cy.pdf", ""),
        ("di.pdf", ""),
        ("ed/build/main.sh", RIGHT),
        ("README.md", ""),
    ];
    let rows = [
        ("ada", "AC", 100),
        ("bo", "NS", 0),
        ("cy", "AC", 100),
        ("di", "NS", 0),
        ("ed", "AC", 100),
    ];
    let expected =
        rows.iter().map(|(name, verdict, score)| json!([name, null, verdict, score])).collect();
    assert_roll(&files.map(|(name, text)| (name.into(), text.into())), &expected);
}

#[test]
fn one_student_is_not_taken_for_a_class() {
    let folder = desk([("ada/main.sh", RIGHT), ("ada/notes.pdf", "")]);
    assert_eq!(roll(&folder, &["class"]), json!([["ada", null, "AC", 100]]));
    write(folder.path(), "class/bo/main.sh", RIGHT);
    assert_eq!(roll(&folder, &["class/ada", "class/bo"]), roll(&folder, &["class"]));
    write(folder.path(), "hw1-submissions/hw1-octocat/main.sh", RIGHT);
    assert_eq!(roll(&folder, &["hw1-submissions"]), json!([["hw1-octocat", "octocat", "AC", 100]]));
}

#[test]
fn a_row_says_what_was_graded_or_why_nothing_was() {
    let folder = desk([
        ("ada/main.sh", "echo hello"),
        ("ada/v2.sh", RIGHT),
        ("bo/work.rar", ""),
        ("cy/notes", ""),
    ]);
    write(folder.path(), "teacher.sh", RIGHT);
    std::os::unix::fs::symlink("../../teacher.sh", folder.path().join("class/cy/main.sh")).unwrap();
    let deep = (0..5).fold(Vec::new(), |inner, _| zipped(&[("a.zip", inner)]));
    write(folder.path(), "class/di.zip", deep);
    let (rows, _) = grade(folder.path(), &["class", "--data", "data", "--csv", "grades.csv"]);
    assert_eq!((&rows[0]["file"], &rows[0]["score"]), (&json!("v2.sh"), &json!(100)));
    assert_eq!((&rows[3]["verdict"], &rows[3]["score"]), (&json!("JE"), &Value::Null));
    assert!(rows[3]["first_failure"].as_str().unwrap().contains("limit of 4 zips"));
    let book = read_csv(&folder.path().join("grades.csv"));
    assert!(book[0].iter().take(5).eq(["student", "id", "score", "note", "file"]));
    for (row, note) in book[1..].iter().zip([
        "v2.sh was graded, and not main.sh",
        "only work.rar",
        "only main.sh, notes",
    ]) {
        assert!(row[3].contains(note), "{row:?}");
    }
}

#[test]
fn a_name_stays_text_in_a_path_and_in_the_gradebook() {
    let folder = desk([]);
    let names = [
        "=1+1_7_assignsubmission_file/a.sh",
        "~a_b:c_8_assignsubmission_file/a.sh",
        "Ed/a.sh",
        "ed/a.sh",
        "-\u{1b}*/a.sh",
    ];
    write_zip(&folder.path().join("a.zip"), &names.map(|name| (name, RIGHT)));
    grade(folder.path(), &["a.zip", "--data", "data", "--csv", "grades.csv", "--feedback", "out"]);
    let files = fs::read_dir(folder.path().join("out")).unwrap();
    let mut files: Vec<_> = files.map(|file| file.unwrap().file_name()).collect();
    files.sort();
    let moodle = |start| format!("{start}_assignsubmission_file_feedback.txt");
    assert_eq!(
        files,
        [&moodle("=1+1_7"), "Ed.txt", &moodle("a b c_8"), "ed (2).txt", "student.txt"]
    );
    let book = read_csv(&folder.path().join("grades.csv"));
    assert!(book.iter().any(|row| (&row[0], &row[1]) == ("'=1+1", "7")));
}
