//! The causes that need no model, and right programs that are only old or oddly named.

use serde_json::Value;

use crate::desk::{Desk, assert_refused};
use crate::harness::{reports, write};

const RIGHT: &str = include_str!("../../programs/right/meteor.c");
const READS_COUNT: &str = r#"scanf("%d", &m);"#;

/// The right program with one change.
fn changed(from: &str, to: &str) -> String {
    assert!(RIGHT.contains(from), "{from}");
    RIGHT.replace(from, to)
}

#[track_caller]
fn assert_cause(report: &Value, words: &str) {
    let cause = report["likely_cause"].as_str().unwrap_or_default();
    assert!(cause.contains(words) && !cause.contains(". "), "just `{words}`: {report}");
}

/// The report on `count` strikes, which must be the only failure beside Meteor's sample.
fn report_on_strikes(count: usize, source: &str, limit: &[&str]) -> Value {
    let desk = Desk::with("main.c", source);
    write(desk.folder.path(), "many.in", format!("{count}\n{}", "0 0 5\n".repeat(count)));
    let (_, stdout, stderr) = desk.judge(&[limit, &["many.in", "--", "main.c"]].concat());
    let [sample, many] = reports(&stdout).try_into().expect(&stderr);
    assert_eq!(sample["verdict"], "AC");
    many
}

#[test]
fn a_habit_gets_its_sentence_and_keeps_its_verdict() {
    let before_reading = |code| changed(READS_COUNT, &format!("{code} {READS_COUNT}"));
    for (name, source, verdict, words) in [
        ("a.c", before_reading(r#"printf("Enter M: ");"#), "WA", "such as a prompt"),
        ("a.c", changed(r#""%d\n", t"#, r#""Case 1: %d\n", t"#), "WA", "a label"),
        ("a.c", changed(r#""%d\n", t"#, r#""%I64d\n", t"#), "WA", "use `%lld`"),
        (
            "a.c",
            before_reading(r#"m = 0; freopen("in.txt", "r", stdin);"#),
            "WA",
            "file of its own",
        ),
        ("a.py", "print(open('input.txt').read())".into(), "RE", "file of its own"),
        ("a.py", "print 5".into(), "CE", "Python 2"),
        ("a.cpp", format!("#include \"stdafx.h\"\n{RIGHT}"), "CE", "`stdafx.h`"),
        ("a.c", format!("#include <conio.h>\n{RIGHT}"), "CE", "`conio.h`"),
        ("a.cpp", changed("scanf(", "scanf_s("), "CE", "`scanf_s`"),
        ("a.cpp", changed("int main", "void main"), "CE", "`void main`"),
    ] {
        assert_cause(&Desk::with(name, source).expect(verdict, &["--", name]).0, words);
    }
}

#[test]
fn a_habit_that_is_only_mentioned_is_not_named() {
    let source = format!("// Was void main(), with scanf_s() and #include <conio.h>\n{RIGHT} }}");
    let (report, _) = Desk::with("a.c", source).expect("CE", &["--", "a.c"]);
    assert!(report["likely_cause"].is_null(), "{report}");
}

#[test]
fn a_tle_tells_an_endless_program_from_a_slow_one() {
    let limit = ["--time-limit", "300ms"];
    let endless = Desk::with("a.c", changed(READS_COUNT, "for (;;);"));
    assert_cause(&endless.expect("TLE", &[limit[0], limit[1], "--", "a.c"]).0, "never ends");

    let cubic = format!("{READS_COUNT} for (volatile long i = 0; i < 1L * m * m * m; i++);");
    let report = report_on_strikes(50_000, &changed(READS_COUNT, &cubic), &limit);
    assert_eq!(report["verdict"], "TLE");
    assert_cause(&report, "is right on a case of");
    assert_cause(&report, "too slow on one of 50000 strikes");
}

#[test]
fn an_mle_tells_fixed_tables_from_growing_ones() {
    let fills = |pages| {
        let fill = format!(
            "static volatile char heap[1 << 28]; for (int i = 0; i < {pages}; i++) heap[i << 12] = 1;"
        );
        changed(READS_COUNT, &format!("{READS_COUNT} {fill}"))
    };
    let (fixed, _) = Desk::with("a.c", fills("50000")).expect("MLE", &["--", "a.c"]);
    assert_cause(&fixed, "whatever the input");
    assert_cause(&report_on_strikes(50_000, &fills("m"), &[]), "grows with the input");
}

#[test]
fn an_overrun_is_named_by_its_line() {
    let reads = r#"scanf("%d %d %d", &x, &y, &t);"#;
    let source = changed(reads, &format!("{reads} static volatile long kept[4000]; kept[m] = t;"));
    let line = 1 + source.lines().position(|line| line.contains("kept")).unwrap();
    let report = report_on_strikes(
        4_001,
        &source.replace("int head", "if (hit[0][0] == 5 && hit[2][1] == NEVER) return 3; int head"),
        &[],
    );
    assert_eq!(report["verdict"], "RE");
    assert_cause(&report, &format!("past the end of an array at line {line} of main.c"));
}

#[test]
fn a_program_that_only_an_older_standard_compiles_is_judged() {
    for (global, standard) in [("data", "gnu++14"), ("size", "gnu++14"), ("next", "gnu++98")] {
        let source = format!(
            "#include <vector>\nusing namespace std;\nint {global} = 5;\n#include <cstdio>\nint main() {{ printf(\"%d\\n\", {global}); }}"
        );
        let (report, _) = Desk::with("a.cpp", source).expect("AC", &["--", "a.cpp"]);
        assert!(report["note"].as_str().unwrap().ends_with(&format!("{standard}.")), "{report}");
    }
}

#[test]
fn a_python_file_may_be_named_as_any_module_that_it_imports() {
    for module in ["queue", "heapq", "collections", "random"] {
        let (name, source) = (
            format!("{module}.py"),
            format!("import queue, random\nimport {module}\nprint(queue.Queue(5).maxsize)"),
        );
        Desk::with(&name, source).expect("AC", &["--", &name]);
    }
}

#[test]
fn a_compiler_without_gccs_whole_library_header_gives_no_verdict() {
    let desk = Desk::with("a.cpp", format!("#include <bits/stdc++.h>\n{RIGHT}"));
    let language = "cpp=g++ -nostdinc++ -o {program} {source}";
    assert_refused(desk.judge(&["--language", language, "--", "a.cpp"]), "lacks bits/stdc++.h");
}
