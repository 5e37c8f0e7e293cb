//! The Pico's UF2 file, over USB in rp2040js.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::time::Duration;

use serde_json::Value;
use sidestep_core::Problem;
use sidestep_core::minefield::{MAX_POINTS, precise_workspace};
use sidestep_tests::model::Minefield;
use sidestep_tests::{file, run, samples, shapes, sidestep};
use tempfile::NamedTempFile;

use staircase::{PRECISE, repeating};

use crate::footprint::{stack_bound, stack_room};
use crate::pinned;

#[expect(dead_code, reason = "only the near ties are wanted here")]
#[path = "../suite/cases/staircase.rs"]
mod staircase;

const EMULATOR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/rp2040/pico.js");

/// As in the firmware.
const WORKSPACE: &str = "245760";
const BLINK: Duration = Duration::from_millis(250);

/// The ELF file, with the UF2 file beside it, from the command in docs/pico.md.
static IMAGE: LazyLock<PathBuf> = LazyLock::new(|| {
    let firmware = Path::new(env!("CARGO_MANIFEST_DIR")).join("../firmware-example");
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--release", "--locked", "--quiet"]).env_remove("CARGO_TARGET_DIR");
    let (code, _, error) = run(cargo.current_dir(firmware.join("pico")));
    assert_eq!(code, 0, "{error}");
    firmware.join("target/thumbv6m-none-eabi/release/sidestep-pico")
});

/// The flags that run the image, with `flags` for the emulator.
fn on_pico(flags: &[&str]) -> [String; 4] {
    let emulator = shlex::try_join([&["node", EMULATOR], flags].concat()).unwrap();
    ["--emulate", IMAGE.to_str().unwrap(), "--emulator", &emulator].map(String::from)
}

fn solve(problem: Problem, input: &str) -> Command {
    let mut command = sidestep();
    command.args(["solve", problem.name()]).stdin(file(input).into_file());
    command
}

/// The `suite` and `pictures` tests replay local routes against the rules. Escape's choice among
/// equal routes may depend on the memory, so that is matched.
fn assert_routes_as_locally(problem: Problem, shape: &str) {
    let input = shapes::generate(problem, shape);
    let local = run(solve(problem, &input).args(["--route", "--memory", WORKSPACE]));
    assert!(local.1.matches(" -> ").count() >= 100, "{local:?}");
    assert_eq!(run(solve(problem, &input).arg("--route").args(on_pico(&[]))), local);
}

#[test]
fn pinned_bytes_of_stack_fit_under_the_assumptions_in_the_docs() {
    let docs = include_str!("../../../docs/pico.md").lines();
    let assumptions = docs.filter(|line| line.trim_start().starts_with("--assume-"));
    let mut flags: Vec<_> =
        assumptions.flat_map(|line| shlex::split(line.trim_end_matches('\\')).unwrap()).collect();
    flags.extend(["--max-stack".into(), stack_room(&IMAGE)]);
    let bound = stack_bound(&IMAGE, &flags.iter().map(String::as_str).collect::<Vec<_>>());
    pinned::hold("pico: bytes", [("stack bound", bound)]);
}

#[test]
fn a_full_minefield_is_answered_with_its_route() {
    assert_routes_as_locally(Problem::Minefield, "corridor");
}

#[test]
fn a_full_meteor_shower_is_answered_with_its_route() {
    assert_routes_as_locally(Problem::Meteor, "race");
}

#[test]
fn a_full_escape_is_answered_with_its_route() {
    assert_routes_as_locally(Problem::Escape, "maze");
}

#[test]
fn logs_and_measurements_come_over_the_link() {
    let mut command = solve(Problem::Escape, "2 2 0 4\n");
    let (code, out, log) = run(command.args(["--log", "--json", "--stats"]).args(on_pico(&[])));
    assert_eq!(code, 0, "{log}");
    assert!(log.contains("INFO pico is ready"), "{log}");
    assert!(log.contains("INFO answer Escape(Some(Seconds(4)))"), "{log}");
    let case: Value = out.parse().unwrap();
    assert!((500..8192).contains(&case["peak_stack"].as_u64().unwrap()), "{case}");
    assert!(case["seconds"].as_f64() > Some(0.0), "{case}");
}

#[test]
fn the_console_answers_a_paste_longer_than_its_queue() {
    const CASES: usize = 500;
    let mut typed = format!("info\nmeteor\n{}\nescape\n", samples::input(Problem::Meteor));
    typed += &"2 2 0 4\n".repeat(CASES);
    let mut node = Command::new("node");
    let (code, shown, error) = run(node.arg(EMULATOR).arg(&*IMAGE).stdin(file(typed).into_file()));
    assert_eq!(code, 0, "{error}");
    let shown = shown.replace("\r\n", "\n");
    assert!(shown.starts_with("board: pico\n"), "{shown}");
    assert!(shown.contains(&format!("workspace: {WORKSPACE} bytes\n")), "{shown}");
    let answers = samples::answers(Problem::Meteor) + &"4\n".repeat(CASES);
    assert!(shown.ends_with(&format!("100\n{answers}")), "{shown}");
}

/// The emulated times of one kind of event in the emulator's trace.
fn times(trace: &str, event: &str) -> Vec<Duration> {
    let micros = trace.lines().filter_map(|line| line.strip_prefix(event));
    micros.map(|micros| Duration::from_micros(micros.trim().parse().unwrap())).collect()
}

/// A walk through the most points that is about 2 × 10⁻²⁹ m short of its limit.
fn full_size_near_tie() -> Minefield {
    let mut runs = PRECISE[2].1.repeat(5);
    // Strides of whole length leave the gap as it is.
    runs.push(((120, 0), MAX_POINTS as usize - repeating(&runs).points.len()));
    repeating(&runs)
}

#[test]
fn the_led_keeps_time_while_a_full_size_near_tie_is_decided() {
    /// A hundredth of the LED's period.
    const TOLERANCE: Duration = Duration::from_millis(5);
    let input = full_size_near_tie().to_string();
    let too_little = (precise_workspace(MAX_POINTS).0 - 1).to_string();
    let undecided = run(solve(Problem::Minefield, &input).args(["--memory", &too_little]));
    assert_eq!(undecided.0, 3, "{undecided:?}");

    let record = NamedTempFile::new().unwrap();
    let flags = on_pico(&["--trace", record.path().to_str().unwrap()]);
    let (code, out, error) =
        run(solve(Problem::Minefield, &input).args(["--json", "--stats"]).args(flags));
    assert_eq!(code, 0, "{error}");
    let decided: Value = out.parse().unwrap();
    assert_eq!(decided["answer"], "I am lucky!");
    let solving = Duration::from_secs_f64(decided["seconds"].as_f64().unwrap());
    assert!(solving >= Duration::from_secs(1), "choose a harder case: this took {solving:?}");

    let trace = fs::read_to_string(record.path()).unwrap();
    let changes = times(&trace, "led");
    let mut due = changes[0];
    for change in changes {
        assert!(change.abs_diff(due) <= TOLERANCE, "a change at {change:?} was due at {due:?}");
        due += BLINK;
    }
    // An LED that had stopped would have no late change either.
    let answered = *times(&trace, "sent").last().unwrap();
    assert!(answered <= due + TOLERANCE, "no change at {due:?}, and the answer at {answered:?}");
}
