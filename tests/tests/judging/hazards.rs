//! Programs that might hang the judge, or outlive it.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read};
use std::process::{Child, Command, Stdio};

use sidestep_tests::{run, sidestep};
use tempfile::{TempDir, tempdir};

use crate::harness::{RIGHT, judge_sample, report, reports, write};

/// A judge whose program has started a child, which holds a named pipe open until it dies.
struct Watched {
    judge: Child,
    lifeline: BufReader<File>,
    _folder: TempDir,
}

impl Watched {
    /// The child is run through `launcher`, and then the program goes on to `rest`.
    fn start(flags: &[&str], launcher: &str, rest: &str) -> Self {
        let folder = tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        let script = format!("exec 3>pipe; {launcher} sleep 600 & echo started >&3; {rest}");
        let mut command = judge_sample(flags, &script);
        command.current_dir(&folder).stdout(Stdio::null()).stderr(Stdio::null());
        let judge = command.spawn().unwrap();
        let mut lifeline = BufReader::new(File::open(pipe).unwrap());
        lifeline.skip_until(b'\n').unwrap();
        Self { judge, lifeline, _folder: folder }
    }

    /// The judge's exit code. It returns only when the child is dead too.
    fn end(mut self) -> Option<i32> {
        self.lifeline.read_to_end(&mut Vec::new()).unwrap();
        self.judge.wait().unwrap().code()
    }
}

fn send(signal: &str, pid: &str) {
    let status = Command::new("sh").args(["-c", &format!("kill -{signal} {pid}")]).status();
    assert!(status.unwrap().success());
}

#[test]
fn children_die_when_the_program_exits() {
    assert_eq!(Watched::start(&[], "", RIGHT).end(), Some(0));
}

#[test]
fn children_die_at_a_limit() {
    assert_eq!(Watched::start(&["--time-limit", "1s"], "", "wait").end(), Some(1));
}

#[test]
#[cfg(target_os = "linux")]
fn a_child_in_its_own_session_dies_at_a_limit() {
    assert_eq!(Watched::start(&["--time-limit", "1s"], "setsid", "wait").end(), Some(1));
}

#[test]
fn children_die_when_the_judge_is_interrupted() {
    for signal in ["INT", "TERM", "HUP"] {
        let watched = Watched::start(&["--time-limit", "10min"], "", "wait");
        send(signal, &watched.judge.id().to_string());
        assert_eq!(watched.end(), Some(130));
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_escaped_child_that_holds_the_pipes_is_not_waited_for() {
    let folder = tempdir().unwrap();
    let script = format!(
        "setsid sh -c 'echo $$ >pid; exec sleep 600' & until [ -s pid ]; do :; done; {RIGHT}"
    );
    let (code, ..) = run(judge_sample(&[], &script).current_dir(&folder));
    send("KILL", fs::read_to_string(folder.path().join("pid")).unwrap().trim());
    assert_eq!(code, 0);
}

#[test]
fn a_flood_of_standard_error_is_cut_to_its_end() {
    let noisy = report(&[], &format!("yes | head -c 5000000 >&2; echo last >&2; {RIGHT}"));
    assert_eq!(noisy["verdict"], "AC");
    let stderr = noisy["stderr"].as_str().unwrap();
    assert!(stderr.len() <= 2048 && stderr.ends_with("y\nlast\n"));

    assert_eq!(report(&["--time-limit", "100ms"], "yes >&2")["verdict"], "TLE");
}

#[test]
fn large_files_are_neither_forced_on_a_program_nor_charged_to_it() {
    let folder = tempdir().unwrap();
    write(folder.path(), "a.in", format!("2 2 0 4{}", " ".repeat(1_000_000)));
    // The judge holds the answers in memory, and these take more than the program may.
    write(folder.path(), "a.ans", format!("4{}", " ".repeat(40_000_000)));
    let mut command = sidestep();
    command.args(["judge", "escape", "--json"]).arg(folder.path()).args(["--", "echo", "4"]);
    // What a child holds before `exec` varies with where the judge was loaded.
    for _ in 0..20 {
        let report = &reports(&run(&mut command).1)[0];
        assert_eq!(report["verdict"], "AC", "{report}");
        assert!(report["peak_memory"].as_u64().unwrap() < 8 << 20, "{report}");
    }
}
