//! Programs that might hang the judge, or outlive it.

use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use sidestep_tests::{run, sidestep};
use tempfile::{TempDir, tempdir};

use crate::harness::{RIGHT, judge_sample, report, reports, write};

/// Ways to start a child. The second leaves it in its own session, with no parent.
const LAUNCHERS: &[&str] = if cfg!(target_os = "linux") { &["", "setsid -f"] } else { &[""] };

/// Far longer than killing takes, and far shorter than the children would live if left alone.
const PATIENCE: Duration = Duration::from_secs(60);

/// A judge whose program holds a named pipe open, as its children do until they die.
struct Watched {
    judge: Child,
    lifeline: BufReader<File>,
    /// The first line that came through the pipe.
    greeting: String,
    folder: TempDir,
}

impl Watched {
    /// The program starts a child through `launcher`, and goes on to `rest` once that is running.
    fn start(flags: &[&str], launcher: &str, rest: &str) -> Self {
        let child = format!("{launcher} sh -c 'echo >ready; exec sleep 600'");
        let script =
            format!("exec 3>pipe; mkfifo ready; {child} & read _ <ready; echo >&3; {rest}");
        Self::spawn(judge_sample(flags, &script))
    }

    /// Returns when the program has written a line to `pipe`.
    fn spawn(mut command: Command) -> Self {
        let folder = tempdir().unwrap();
        let pipe = folder.path().join("pipe");
        assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
        command.current_dir(&folder).process_group(0).stdout(Stdio::null()).stderr(Stdio::null());
        let judge = with_default_signals(&mut command).spawn().unwrap();
        let (mut lifeline, mut greeting) =
            (BufReader::new(File::open(pipe).unwrap()), String::new());
        lifeline.read_line(&mut greeting).unwrap();
        Self { judge, lifeline, greeting, folder }
    }

    /// The judge's process group, which is what a terminal signals.
    fn group(&self) -> String {
        format!("-{}", self.judge.id())
    }

    /// The judge's exit code. It fails unless the children are dead too.
    fn end(mut self) -> Option<i32> {
        let (sender, closed) = mpsc::channel();
        thread::spawn(move || sender.send(self.lifeline.read_to_end(&mut Vec::new())));
        closed.recv_timeout(PATIENCE).expect("a child lives on").unwrap();
        self.judge.wait().unwrap().code()
    }
}

/// `nohup` and a shell's `&` have signals ignored, which the judge would inherit from the tests.
#[expect(unsafe_code, reason = "it must be done between fork and exec")]
fn with_default_signals(command: &mut Command) -> &mut Command {
    // SAFETY: the closure only makes system calls, and the default action is valid for any signal.
    unsafe {
        command.pre_exec(|| {
            for signal in [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTSTP] {
                libc::signal(signal, libc::SIG_DFL);
            }
            Ok(())
        })
    }
}

fn send(signal: &str, targets: &str) {
    let status =
        Command::new("sh").args(["-c", &format!("kill -s {signal} -- {targets}")]).status();
    assert!(status.unwrap().success());
}

#[test]
fn children_die_when_the_program_exits() {
    for launcher in LAUNCHERS {
        assert_eq!(Watched::start(&[], launcher, RIGHT).end(), Some(0));
    }
}

#[test]
fn children_die_at_a_limit() {
    for launcher in LAUNCHERS {
        assert_eq!(Watched::start(&["--time-limit", "1s"], launcher, "sleep 600").end(), Some(1));
    }
}

#[test]
fn children_die_however_the_judge_does() {
    let handled = ["INT", "TERM", "HUP"].map(|signal| (signal, Some(130)));
    for (signal, code) in handled.into_iter().chain([("QUIT", None), ("KILL", None)]) {
        for launcher in LAUNCHERS {
            let watched = Watched::start(&["--time-limit", "10min"], launcher, "sleep 600");
            send(signal, &watched.group());
            assert_eq!(watched.end(), code, "{signal}");
        }
    }
}

#[test]
fn a_hangup_under_nohup_ends_nothing() {
    let script = format!("echo $PPID $$ >pipe; until [ -e go ]; do sleep 0.01; done; {RIGHT}");
    let judge = judge_sample(&[], &script);
    let mut nohup = Command::new("nohup");
    nohup.arg(judge.get_program()).args(judge.get_args());
    let watched = Watched::spawn(nohup);
    send("HUP", &format!("{} {}", watched.group(), watched.greeting));
    write(watched.folder.path(), "go", "");
    assert_eq!(watched.end(), Some(0));
}

#[test]
#[cfg(target_os = "linux")]
fn time_spent_suspended_is_not_charged() {
    let script = format!("echo $PPID $$ >pipe; until [ -e go ]; do sleep 0.01; done; {RIGHT}");
    let suspend = |signal: &str, whom: &str| {
        let watched = Watched::spawn(judge_sample(&["--time-limit", "2s"], &script));
        let (supervisor, program) = watched.greeting.trim().split_once(' ').unwrap();
        let targets = whom.replace("judge", &watched.group());
        let targets = targets.replace("supervisor", supervisor).replace("program", program);
        send(signal, &targets);
        write(watched.folder.path(), "go", "");
        thread::sleep(Duration::from_millis(2500));
        send("CONT", &targets);
        assert_eq!(watched.end(), Some(0), "{signal} to {whom}");
    };
    thread::scope(|scope| {
        // This is what Ctrl-Z sends.
        scope.spawn(|| suspend("TSTP", "judge"));
        for whom in ["program", "judge program", "judge supervisor program"] {
            scope.spawn(move || suspend("STOP", whom));
        }
    });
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
    // What a child holds before `exec` varies with where its parent was loaded, so there are many.
    for number in 1..20 {
        write(folder.path(), &format!("b{number}.in"), "2 2 0 4");
    }
    let mut command = sidestep();
    command.args(["judge", "escape", "--json"]).arg(folder.path()).args(["--", "echo", "4"]);
    let reports = reports(&run(&mut command).1);
    assert_eq!(reports.len(), 20);
    for report in reports {
        assert_eq!(report["verdict"], "AC", "{report}");
        assert!(report["peak_memory"].as_u64().unwrap() < 8 << 20, "{report}");
    }
}
