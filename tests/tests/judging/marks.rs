//! The score and the feedback of `grade --per-student`.

use std::fs;

use serde_json::{Value, json};
use sidestep_tests::{run, sidestep};

use crate::downloads::{RIGHT, grade};
use crate::grading::desk;
use crate::harness::{reports, write};

const RIGHT_C: &str = include_str!("../../programs/right/meteor.c");
const SEED: &str = "48151623";

fn scores(rows: &[Value]) -> Vec<f64> {
    rows.iter().map(|row| row["score"].as_f64().unwrap()).collect()
}

#[test]
fn a_constant_answer_earns_at_most_the_sample() {
    for (problem, scripts) in [
        (
            "meteor",
            [
                "echo -1",
                "head -5 | tr -d '\\n' | grep -q '^40 0 22 1 21 1 20 3 5' && echo 5 || echo 0",
            ],
        ),
        ("escape", ["sed -n '/^[0-9]/s/.*/Bad luck!/p'", "echo 9; echo 'Bad luck!'"]),
        ("minefield", [r"sed -n '/^[0-9]*\.[0-9]*$/s/.*/Boom!/p'", "echo 'I am lucky!'"]),
    ] {
        let folder = desk(["a.sh", "b.sh"].into_iter().zip(scripts));
        let mut command = sidestep();
        command.current_dir(&folder).args(["grade", problem, "class", "--per-student", "--json"]);
        let rows = reports(&run(command.args(["--language", "sh=sh {source}"])).1);
        assert!(matches!(scores(&rows)[..], [0.0, 0.0 | 5.0]), "{rows:?}");
    }
}

#[test]
fn one_mistake_keeps_most_marks_and_its_feedback_keeps_the_seed() {
    let late = RIGHT_C.replace("hit[a][b] <= t + 1", "hit[a][b] < t + 1");
    let folder =
        desk([("ada.c", &late[..]), ("bo.c", "int main(void) { oops }"), ("cy.sh", RIGHT)]);
    let feedback = |seed, name: &str| {
        let (rows, _) = grade(folder.path(), &["class", "--seed", seed, "--feedback", seed]);
        assert!(matches!(scores(&rows)[..], [55.0..100.0, 0.0, 100.0]), "{rows:?}");
        fs::read_to_string(folder.path().join(seed).join(name)).unwrap()
    };
    let (secret, other) = (feedback(SEED, "ada.txt"), feedback("2", "ada.txt"));
    for part in
        ["times of strikes", "It fails on this input", "The right answer", "strictly earlier"]
    {
        assert!(secret.contains(part) && !secret.contains(SEED), "{secret}");
    }
    // Only the marks depend on the seed.
    let after_marks = |text: &str| text.split_once("Graded: ").unwrap().1.to_owned();
    assert_eq!(after_marks(&secret), after_marks(&other));
    let message = fs::read_to_string(folder.path().join(SEED).join("bo.txt")).unwrap();
    assert!(message.contains("bo.c:1:") && message.contains("oops"), "{message}");
}

#[test]
fn the_folders_of_the_data_are_the_groups() {
    let stalls = r#"read m; [ $m = 2 ] && sleep 9; { echo $m; cat; } | "$SOLVER" solve meteor"#;
    let folder = desk([("ada.sh", stalls)]);
    let (one, two) = ("1\n0 0 0\n", "2\n0 0 2\n9 9 9\n");
    for (name, input) in
        [("a/1", one), ("a/2", two), ("b/1", two), ("b/2", one), ("c/1", one), ("sample/1", one)]
    {
        write(folder.path(), &format!("exam/{name}.in"), input);
    }
    let flags = ["class", "--data", "exam", "--time-limit", "300ms", "--max-timeouts", "1"];
    let (rows, _) = grade(folder.path(), &flags);
    let groups = rows[0]["groups"].as_array().unwrap().iter();
    let groups: Value =
        groups.map(|group| json!([group["name"], group["score"], group["out_of"]])).collect();
    // A timeout ends its group, and no other.
    assert_eq!(
        groups,
        json!([["a", 15.8, 31.6], ["b", 0, 31.7], ["c", 31.7, 31.7], ["sample", 5, 5]])
    );
    assert_eq!(scores(&rows), [52.5]);
}

#[test]
fn feedback_that_the_teacher_has_changed_is_kept() {
    let folder = desk([("ada.sh", RIGHT)]);
    let again = || grade(folder.path(), &["class", "--data", "data", "--feedback", "class/out"]).0;
    let count = || fs::read_dir(folder.path().join("class/out")).unwrap().count();
    assert_eq!((again().len(), again().len(), count()), (1, 1, 1));
    write(folder.path(), "class/out/ada.txt", "Well done.");
    again();
    assert_eq!(
        fs::read_to_string(folder.path().join("class/out/ada.txt.1.bak")).unwrap(),
        "Well done."
    );
}
