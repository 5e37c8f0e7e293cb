//! Hints for slips in naming the program, and none where there is no slip.

use sidestep_tests::{Run, run};

use crate::desk::{Desk, assert_refused};
use crate::harness::write;

fn desk() -> Desk {
    let desk = Desk::with_executable("a.out", "#!/bin/sh\necho 0");
    for (name, text) in [("a.in", "1\n9 9 9\n"), ("class/main.py", ""), ("class.zip", "PK\x05\x06")]
    {
        write(desk.folder.path(), name, text);
    }
    desk
}

fn enter(desk: &Desk, words: &str) -> Run {
    run(desk.sidestep().args(words.split(' ')))
}

#[test]
fn our_flag_after_the_program_is_pointed_out_and_still_passed_on() {
    let desk = desk();
    for (words, flag) in [
        ("judge meteor a.in -- ./a.out --time-limit 2s", "--time-limit"),
        ("judge meteor a.in -- ./a.out -j4", "-j4"),
        ("stress meteor --runs 1 --shrink-time 0s -- ./a.out --seed=7", "--seed=7"),
        ("bench meteor a.in --runs 1 -- ./a.out --json", "--json"),
    ] {
        let (_, _, stderr) = enter(&desk, words);
        assert!(stderr.contains(&format!("hint: {flag} goes to the program")), "{words}: {stderr}");
    }
    write(desk.folder.path(), "main.sh", "[ $1 = --json ] && echo 5");
    let (_, stderr) =
        desk.expect("AC", &["--language", "sh=sh {source}", "--", "main.sh", "--json"]);
    assert!(stderr.contains("put it before the --"), "{stderr}");

    let (_, _, stderr) = enter(&desk, "judge meteor a.in -- ./a.out --unsettled -x 5");
    assert!(!stderr.contains("hint"), "{stderr}");
}

#[test]
fn forgotten_dashes_are_pointed_out() {
    let desk = desk();
    for (words, program) in [
        ("judge meteor class/main.py", "class/main.py"),
        ("judge meteor a.in ./a.out", "./a.out"),
        ("stress meteor python3 class/main.py", "class/main.py"),
        ("bench meteor a.in ./a.out --runs 1", "./a.out"),
    ] {
        let (code, _, stderr) = enter(&desk, words);
        assert!(code == 2 && stderr.ends_with(&format!("dashes: -- {program}\n")), "{stderr}");
    }
    for words in ["judge meteor --nonsense -- ./a.out", "solve"] {
        let (code, _, stderr) = enter(&desk, words);
        assert!(code == 2 && !stderr.contains("dashes"), "{stderr}");
    }
}

#[test]
fn a_folder_or_a_zip_without_a_source_is_no_program() {
    let desk = desk();
    write(desk.folder.path(), "tests/1.in", "");
    for command in ["judge meteor a.in", "stress meteor"] {
        assert_refused(enter(&desk, &format!("{command} -- tests")), "only 1.in");
        assert_refused(enter(&desk, &format!("{command} -- class.zip")), "class.zip is damaged");
    }
    assert_refused(enter(&desk, "bench meteor a.in -- class"), "class is a folder");
    assert_refused(enter(&desk, "bench meteor a.in -- class.zip"), "hint: unpack it");
    // A command on PATH is not hidden by a folder of its name.
    write(desk.folder.path(), "echo/notes", "");
    desk.expect("AC", &["--", "echo", "5"]);
}

#[test]
fn file_io_is_hinted_at_only_for_a_crash_over_files() {
    let c = |body| format!("#include <stdio.h>\nint main(void) {{ {body}; }}");
    for (name, source, is_hinted) in [
        ("a.py", "open('meteor.in')".into(), true),
        ("a.py", "# open('meteor.in')\n1 / 0".into(), false),
        ("a.c", c(r#"return fgetc(fopen("meteor.in", "r"))"#), true),
        ("a.c", c("return *(volatile int *)0"), false),
    ] {
        let (_, stderr) = Desk::with(name, &source).expect("RE", &["--", name]);
        assert_eq!(stderr.contains("add --file-io"), is_hinted, "{source}: {stderr}");
    }
}
