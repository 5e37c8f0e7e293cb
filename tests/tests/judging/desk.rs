//! Judging as a user does, from a folder of their own.

use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use serde_json::Value;
use sidestep_core::Problem;
use sidestep_tests::{Run, run, samples, sidestep};
use tempfile::TempDir;

use crate::harness::{reports, write};

/// Prints the answer to Meteor's sample.
pub(crate) const RIGHT_C: &str = "#include <stdio.h>\nint main(void) { puts(\"5\"); }";

/// A user's folder, with its own place for temporary files.
pub(crate) struct Desk {
    pub(crate) folder: TempDir,
    temporary: TempDir,
}

impl Desk {
    pub(crate) fn with(name: &str, text: impl AsRef<[u8]>) -> Self {
        let desk = Self { folder: TempDir::new().unwrap(), temporary: TempDir::new().unwrap() };
        write(desk.folder.path(), name, text);
        desk
    }

    pub(crate) fn with_executable(name: &str, text: impl AsRef<[u8]>) -> Self {
        let desk = Self::with(name, text);
        fs::set_permissions(desk.folder.path().join(name), Permissions::from_mode(0o755)).unwrap();
        desk
    }

    pub(crate) fn sidestep(&self) -> Command {
        let mut command = sidestep();
        command.current_dir(&self.folder).env("TMPDIR", self.temporary.path());
        command
    }

    /// Judges on Meteor's sample.
    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.sidestep();
        command.args(["judge", "meteor", "--json"]).arg(samples::path(Problem::Meteor));
        command.args(arguments);
        command
    }

    pub(crate) fn judge(&self, arguments: &[&str]) -> Run {
        self.finish(&mut self.command(arguments))
    }

    /// Judges after a shell has done `setup`, such as a `ulimit`.
    pub(crate) fn judge_after(&self, setup: &str, arguments: &[&str]) -> Run {
        self.finish(&mut self.after(Command::new("sh"), setup, &self.command(arguments)))
    }

    /// Has `shell` do `setup`, and then become `command`.
    pub(crate) fn after(&self, mut shell: Command, setup: &str, command: &Command) -> Command {
        shell.args(["-c", &format!(r#"{setup} && exec "$@""#), "sh"]);
        shell.arg(command.get_program()).args(command.get_args());
        shell.current_dir(&self.folder).env("TMPDIR", self.temporary.path()).env("NO_COLOR", "1");
        shell
    }

    fn finish(&self, command: &mut Command) -> Run {
        let result = run(command);
        assert_eq!(fs::read_dir(&self.temporary).unwrap().count(), 0, "a scratch folder is left");
        result
    }

    /// The only report, and standard error.
    #[track_caller]
    pub(crate) fn expect(&self, verdict: &str, arguments: &[&str]) -> (Value, String) {
        assert_verdict(self.judge(arguments), verdict)
    }

    pub(crate) fn compile_error(&self, arguments: &[&str]) -> String {
        self.expect("CE", arguments).0["message"].as_str().unwrap().into()
    }
}

/// Gives the only report, and standard error.
#[track_caller]
pub(crate) fn assert_verdict((code, stdout, stderr): Run, verdict: &str) -> (Value, String) {
    let [report] = reports(&stdout).try_into().expect(&stderr);
    assert_eq!(report["verdict"], verdict, "{report} {stderr}");
    assert_eq!(code, i32::from(verdict != "AC"));
    (report, stderr)
}

#[track_caller]
pub(crate) fn assert_refused((code, stdout, stderr): Run, reason: &str) {
    assert_eq!((code, stdout.as_str()), (2, ""), "{stderr}");
    assert!(stderr.contains(reason), "{stderr}");
}
