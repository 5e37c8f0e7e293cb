//! Programs of several files. Each prints 5, the answer to Meteor's sample.

use crate::desk::Desk;
use crate::harness::write;

/// Judges a folder of these files, and gives the report and standard error.
#[track_caller]
fn expect(verdict: &str, files: &[(&str, &str)]) -> (serde_json::Value, String) {
    let desk = Desk::with("work/README.md", "");
    files.iter().for_each(|(name, text)| write(&desk.folder.path().join("work"), name, text));
    desk.expect(verdict, &["--", "work"])
}

const MAIN: &str = "#include <stdio.h>\nint main(void) { printf(\"%d\\n\", five()); }";
const FIVE: &str = "int five(void) { return 5; }";

fn main_after(line: &str) -> String {
    format!("{line}\n{MAIN}")
}

#[test]
fn c_sources_are_linked_by_their_headers_or_else_all_together() {
    let (_, stderr) = expect(
        "AC",
        &[
            ("src/main.c", &main_after("#include <lib/five.h>")),
            ("include/lib/five.h", "int five(void);"),
            ("src/five.c", FIVE),
            ("src/five_draft.c", "int five(void) { oops }"),
            ("cmake-build-debug/a.c", "int main(void) {}"),
        ],
    );
    assert!(!stderr.contains("warning"), "{stderr}");
    expect("AC", &[("main.c", &main_after("int five(void);")), ("program/maths.c", FIVE)]);
    expect("AC", &[("main.c", &main_after("#include \"Five.c\"")), ("five.c", FIVE)]);
    expect(
        "AC",
        &[
            ("main.cpp", &main_after("extern \"C\" int five(); long n = 1'000;")),
            ("five.c", "int five(void) { int new = 5; return new; }"),
        ],
    );
}

#[test]
fn the_error_names_the_students_own_file() {
    let (report, _) = expect(
        "CE",
        &[("main.c", &main_after("int five(void);")), ("lib/a.c", "int five(void) { oops }")],
    );
    assert!(report["message"].as_str().unwrap().starts_with("lib/a.c: "), "{report}");
    let (report, _) = expect("RE", &[("app/main.py", "1 / 0")]);
    assert!(
        report["stderr"].as_str().unwrap().contains("File \"app/main.py\", line 1"),
        "{report}"
    );
}

#[test]
fn python_finds_its_modules_and_packages() {
    let five = "FIVE = 5\nif __name__ == '__main__': print('trying it out')";
    let (_, stderr) = expect(
        "AC",
        &[
            ("hw/run.py", "from five import FIVE\nfrom tools.out import show\nshow(FIVE)"),
            ("hw/five.py", five),
            ("tools/out.py", "show = print"),
            ("venv/lib/x.py", "print(7)"),
        ],
    );
    assert!(!stderr.contains("warning"), "{stderr}");
    expect(
        "AC",
        &[("a.b/hw/__main__.py", "from .five import FIVE\nprint(FIVE)"), ("a.b/hw/five.py", five)],
    );
}

#[test]
fn java_finds_its_classes_under_any_names() {
    let main = "package hw; import hw.sums.*;\n\
        public class App { public static void main(String[] a) { System.out.println(Five.get()); } }";
    let (_, stderr) = expect(
        "AC",
        &[
            ("src/App (1).java", main),
            (
                "src/Five.java",
                "package hw.sums; public class Five { public static int get() { return 5; } }",
            ),
            ("test/AppTest.java", "import org.junit.Test; class AppTest { App app; }"),
        ],
    );
    assert!(!stderr.contains("warning"), "{stderr}");
}

#[test]
fn rust_finds_its_modules_and_its_library() {
    expect(
        "AC",
        &[
            ("Cargo.toml", "[package]\nname = \"my-sums\""),
            (
                "src/main.rs",
                "mod out;\nfn id<'a>(n: &'a u8) -> u8 { *n }\nfn main() { out::show(id(&my_sums::FIVE)) }",
            ),
            ("src/out/mod.rs", "pub fn show(n: u8) { println!(\"{n}\") }"),
            ("src/lib.rs", "pub const FIVE: u8 = 5;"),
        ],
    );
}

#[test]
fn of_several_programs_the_one_that_is_judged_is_named() {
    let (_, stderr) = expect(
        "WA",
        &[("gen.py", "print(1)"), ("meteor.py", "print(2)"), ("test_it.py", "import meteor")],
    );
    assert!(stderr.contains("meteor.py was graded, and not test_it.py, gen.py"), "{stderr}");
    let guarded = "if __name__ == '__main__': print(5)";
    let (_, stderr) = expect("AC", &[("hw3.py", guarded), ("plot.py", "import hw3")]);
    assert!(stderr.contains("hw3.py was graded, and not plot.py"), "{stderr}");
}
