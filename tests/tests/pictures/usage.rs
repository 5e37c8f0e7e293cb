//! What is refused.

use std::fs::{self, File};
use std::process::Command;

use sidestep_core::Problem;
use sidestep_tests::{file, run, samples};

use crate::{command, output};

fn assert_refused(command: &mut Command, reason: &str) {
    let (code, output, message) = run(command);
    assert_eq!((code, output.as_str()), (2, ""), "{message}");
    assert!(message.contains(reason), "{message}");
}

fn on_sample(name: &str) -> Command {
    let mut command = command(name, Problem::Escape);
    command.arg(samples::path(Problem::Escape));
    command
}

#[test]
fn a_port_in_the_environment_is_ignored_for_routes() {
    let routes = output(on_sample("solve").arg("--route").env("SIDESTEP_PORT", "no-port"), "");
    assert!(routes.starts_with("9\n  route: (0, 0) -> "), "{routes}");
}

#[test]
fn routes_before_a_fault_are_printed() {
    let input = file("0 0 0 5\n2 2 x").into_file();
    let (code, output, message) =
        run(command("solve", Problem::Escape).arg("--route").stdin(input));
    assert_eq!((code, output.as_str()), (2, "0\n  route: (0, 0)\n"));
    assert!(message.contains("line 2"), "{message}");
}

#[test]
fn the_case_must_exist() {
    assert_refused(on_sample("show").args(["--case", "3"]), "no case 3: the last is case 2");
    assert_refused(on_sample("show").args(["--case", "0"]), "from 1 up");
    assert_refused(command("show", Problem::Escape).stdin(file("").into_file()), "no case to draw");
}

#[test]
fn the_second_must_exist() {
    assert_refused(on_sample("show").args(["--time", "11"]), "the last second of this case is 10");
    let mut show = command("show", Problem::Minefield);
    assert_refused(show.arg(samples::path(Problem::Minefield)).args(["--time", "0"]), "no clock");
}

#[test]
fn a_failure_leaves_an_old_picture_alone() {
    let old = file("old");
    assert_refused(on_sample("show").args(["--case", "3", "-o"]).arg(old.path()), "no case 3");
    assert_eq!(fs::read_to_string(old).unwrap(), "old");
}

#[test]
fn an_unwritable_picture_is_reported() {
    let folder = tempfile::tempdir().unwrap();
    assert_refused(on_sample("show").arg("-o").arg(folder.path()), "cannot write");
}

#[test]
fn the_name_of_another_format_gets_a_hint() {
    let folder = tempfile::tempdir().unwrap();
    let hint = "hint: x.png holds SVG, the only format written: name it x.svg\n";
    for (name, message) in [("x.png", hint), ("x.SVG", ""), ("x", "")] {
        let shown = run(on_sample("show").current_dir(&folder).args(["-o", name]));
        assert_eq!(shown, (0, String::new(), message.into()));
        assert!(fs::read_to_string(folder.path().join(name)).unwrap().contains("<svg"));
    }
}

#[cfg(unix)]
#[test]
fn the_input_is_never_overwritten() {
    let (folder, text) = (tempfile::tempdir().unwrap(), samples::input(Problem::Escape));
    let [input, hard, soft] =
        ["case.in", "hard.svg", "soft.svg"].map(|name| folder.path().join(name));
    fs::write(&input, &text).unwrap();
    fs::hard_link(&input, &hard).unwrap();
    std::os::unix::fs::symlink(&input, &soft).unwrap();
    for target in [&input, &hard, &soft] {
        let show = || command("show", Problem::Escape);
        assert_refused(show().arg(&input).arg("-o").arg(target), "it is the input");
        let redirected = File::open(&input).unwrap();
        assert_refused(show().stdin(redirected).arg("-o").arg(target), "it is the input");
    }
    assert_eq!(fs::read_to_string(input).unwrap(), text);
}
