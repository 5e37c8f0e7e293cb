//! Judging small shell scripts.

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use sidestep_core::Problem;
use sidestep_tests::{run, samples, sidestep};

/// Prints the answers to Escape's sample.
pub(crate) const RIGHT: &str = "echo 9; echo 'Bad luck!'";

/// Judges a script on Escape's sample.
pub(crate) fn judge_sample(flags: &[&str], script: &str) -> Command {
    let mut command = sidestep();
    command.args(["judge", "escape"]).arg(samples::path(Problem::Escape));
    command.args(flags).args(["--", "sh", "-c", script]);
    command
}

/// The report on a script, once the exit code is seen to match its verdict.
pub(crate) fn report(flags: &[&str], script: &str) -> Value {
    let (code, stdout, stderr) = run(&mut judge_sample(&[flags, &["--json"]].concat(), script));
    let [report] = reports(&stdout).try_into().expect(&stderr);
    assert_eq!(code, i32::from(report["verdict"] != "AC"), "{report}");
    report
}

pub(crate) fn reports(stdout: &str) -> Vec<Value> {
    stdout.lines().map(|line| serde_json::from_str(line).expect("each line is JSON")).collect()
}

/// Writes a file, and any folders above it.
pub(crate) fn write(folder: &Path, name: &str, bytes: impl AsRef<[u8]>) {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
}

/// As PowerShell saves text.
pub(crate) fn utf16(text: &str) -> Vec<u8> {
    "\u{feff}".encode_utf16().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect()
}
