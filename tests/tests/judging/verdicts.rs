//! Each verdict, and how it is reported.

use serde_json::json;
use sidestep_tests::{run, sidestep};

use crate::harness::{RIGHT, judge_sample, report};

/// Keeps 64 MB in a shell variable.
const HOARD: &str = "hoard=$(head -c 64000000 /dev/zero | tr '\\0' x)";

#[test]
fn trailing_white_space_does_not_count() {
    for output in [r"9\nBad luck!\n", r"9\nBad luck!", r"9 \t\r\nBad luck!\r\n\r\n \n"] {
        assert_eq!(report(&[], &format!("printf '{output}'"))["verdict"], "AC", "{output}");
    }
}

#[test]
fn a_wrong_answer_names_the_first_wrong_case() {
    for (output, difference) in [
        (r"8\n7\n", json!([1, "9", "8"])),
        (r" 9\nBad luck!\n", json!([1, "9", " 9"])),
        (r"9\nBad Luck!\n", json!([2, "Bad luck!", "Bad Luck!"])),
        (r"9\n\nBad luck!\n", json!([2, "Bad luck!", ""])),
        (r"9\n\377\n", json!([2, "Bad luck!", "\u{fffd}"])),
        (r"9\n", json!([2, "Bad luck!", null])),
        ("", json!([1, "9", null])),
        (r"9\nBad luck!\n0\n", json!([3, null, "0"])),
    ] {
        let report = report(&[], &format!("printf '{output}'"));
        assert_eq!(report["verdict"], "WA");
        assert_eq!(json!([report["case"], report["expected"], report["got"]]), difference);
    }
}

#[test]
fn a_report_shows_control_characters_and_cuts_long_lines() {
    let (_, stdout, stderr) = run(&mut judge_sample(&[], r"printf '\033[2J%01000d' 0"));
    assert!(stdout.starts_with("WA "), "{stdout}");
    assert!(stdout.contains(r"escape.in: case 1: expected `9`, got `\u{1b}[2J000"), "{stdout}");
    assert!(stdout.ends_with("0...`\n"), "{stdout}");
    assert!(stderr.starts_with("0 of 1 input accepted") && stderr.ends_with("1 WA\n"), "{stderr}");
}

#[test]
fn a_bad_exit_is_a_runtime_error_even_after_right_output() {
    let failed = report(&[], &format!("{RIGHT}; echo oops >&2; exit 3"));
    let fields = json!([failed["verdict"], failed["exit_code"], failed["stderr"]]);
    assert_eq!(fields, json!(["RE", 3, "oops\n"]));

    let (_, stdout, stderr) = run(&mut judge_sample(&[], "echo oops >&2; kill -KILL $$"));
    assert!(stdout.starts_with("RE ") && stdout.contains("SIGKILL"), "{stdout}");
    assert!(stderr.contains("| oops\n"), "{stderr}");
}

#[test]
fn a_program_that_never_ends_exceeds_the_time_limit() {
    for script in ["sleep 600", "while :; do :; done", "kill -STOP $$", "exec sleep 600 >&- 2>&-"] {
        let report = report(&["--time-limit", "0.1s"], script);
        assert_eq!(report["verdict"], "TLE", "{script}");
        assert!(report["seconds"].as_f64().unwrap() >= 0.1);
    }
}

#[test]
fn memory_is_held_to_the_limit() {
    let script = format!("{HOARD}; {RIGHT}");
    assert_eq!(report(&[], &script)["verdict"], "MLE");

    let allowed = report(&["--memory-limit", "1GiB"], &script);
    assert_eq!(allowed["verdict"], "AC");
    assert!(allowed["peak_memory"].as_u64().unwrap() > 64_000_000);
}

#[test]
#[cfg(target_os = "linux")]
fn a_running_child_counts_towards_memory() {
    assert_eq!(report(&[], &format!("({HOARD}; sleep 600; :) & sleep 600"))["verdict"], "MLE");
}

#[test]
fn a_flood_exceeds_the_output_limit() {
    assert_eq!(report(&[], "yes")["verdict"], "OLE");
}

#[test]
fn each_problem_has_its_own_default_limits() {
    for (problem, limits) in [
        ("minefield", "3s and 128.0 MiB"),
        ("meteor", "1s and 64.0 MiB"),
        ("escape", "10s and 32.0 MiB"),
    ] {
        let sample = format!("samples/{problem}.in");
        let (_, _, stderr) = run(sidestep().args(["judge", problem, &sample, "--", "true"]));
        assert!(stderr.contains(&format!("the limits are {limits}")), "{stderr}");
    }
}

#[test]
fn a_senseless_limit_is_a_usage_error() {
    for flags in
        [["--time-limit", "2"], ["--time-limit", "0s"], ["--memory-limit", "64"], ["-j", "0"]]
    {
        let (code, stdout, stderr) = run(&mut judge_sample(&flags, RIGHT));
        assert_eq!((code, stdout.as_str()), (2, ""));
        assert!(stderr.contains("invalid value"), "{stderr}");
    }
}

#[test]
fn a_command_that_cannot_start_gets_a_hint_and_no_verdict() {
    for (command, hint) in [
        ("no-such-program", "on PATH"),
        ("echo 9", "no shell"),
        ("Cargo.toml", "./Cargo.toml"),
        ("./Cargo.toml", "interpreter first"),
    ] {
        let (code, stdout, stderr) =
            run(sidestep().args(["judge", "escape", "samples/escape.in", "--", command]));
        assert_eq!((code, stdout.as_str()), (2, ""));
        assert!(stderr.contains("cannot start") && stderr.contains(hint), "{stderr}");
    }
}
