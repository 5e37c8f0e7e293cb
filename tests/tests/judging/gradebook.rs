//! `sidestep grade` loses no row and no file, and one program cannot spoil another's marks.

use std::fs;
use std::io::Write;
use std::os::fd::OwnedFd;
use std::os::unix::fs::symlink;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::{Duration, Instant};

use sidestep_tests::run;

use crate::data::write_zip;
use crate::grading::{INPUTS, command, desk, grade, read_csv};
use crate::harness::{reports, write};

/// Right on the first two inputs, and only if it reads them.
const RIGHT: &str = "read m; read x y t; case $t in 9) echo 0;; 0) echo -1;; esac";
const ON_ONE_INPUT: [&str; 4] = ["class", "--data=data/1.in", "--csv=out.csv", "--json"];
const ENDLESS: &str = ": >\"$DESK/began\"; sleep 600";

fn read(folder: &Path, name: &str) -> String {
    fs::read_to_string(folder.join(name)).unwrap_or_default()
}

/// A run that is killed if its test fails.
struct Running(Child);

impl Running {
    fn until(command: &mut Command, is_reached: impl Fn() -> bool) -> Self {
        let child =
            command.arg("--time-limit=10min").process_group(0).stderr(Stdio::null()).spawn();
        let (running, start) = (Self(child.unwrap()), Instant::now());
        while !is_reached() {
            assert!(start.elapsed() < Duration::from_secs(60), "the run never got that far");
            sleep(Duration::from_millis(5));
        }
        running
    }

    /// Signals its group, as a terminal does.
    fn interrupt(mut self, signal: &str) {
        let kill = format!("kill -s {signal} -- -{}", self.0.id());
        assert_eq!(run(Command::new("sh").args(["-c", &kill])).0, 0);
        assert_eq!(self.0.wait().unwrap().code(), Some(130));
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

#[test]
fn every_program_reads_the_bytes_that_were_solved() {
    let folder = desk([
        ("a.sh", "echo junk >/dev/stdin; exit 1"),
        ("b.sh", "cd \"$DESK/data\"; echo junk >2.in; echo junk >2.ans; echo junk >3.zip; exit 1"),
        ("c.sh", RIGHT),
    ]);
    write(folder.path(), "data/2.ans", "-1\n");
    write_zip(&folder.path().join("data/3.zip"), &[("3.in", INPUTS[0])]);
    let data = ["--data=data/1.in", "--data=data/2.in", "--data=data/3.zip"];
    let (_, stdout, stderr) = grade(folder.path(), &[&["class", "--json"], &data[..]].concat());
    assert_eq!(reports(&stdout)[2]["passed"], 3, "{stdout}{stderr}");
    assert_eq!(["data/1.in", "data/2.in"].map(|it| read(folder.path(), it)), [INPUTS[0], "junk\n"]);
}

#[test]
fn the_gradebook_may_not_be_a_file_that_the_run_reads() {
    let folder = desk([("a.sh", RIGHT)]);
    let path = |name| folder.path().join(name);
    write(folder.path(), "data/1.ans", "0\n");
    write_zip(&path("more.zip"), &[("1.in", INPUTS[0])]);
    write(folder.path(), "piped", INPUTS[0]);
    symlink("class/a.sh", path("soft.csv")).unwrap();
    fs::hard_link(path("data/2.in"), path("hard.csv")).unwrap();
    for name in ["./data/1.in", "data/1.ans", "more.zip", "piped", "soft.csv", "hard.csv"] {
        let before = fs::read(path(name)).unwrap();
        let arguments = ["class", "--data=data", "--data=more.zip", "--data=-", "--csv", name];
        let piped = fs::File::open(path("piped")).unwrap();
        let (code, _, stderr) = run(command(folder.path(), &arguments).stdin(piped));
        assert!(code == 2 && stderr.contains(&format!("--csv {name} is the name of")), "{stderr}");
        assert_eq!(fs::read(path(name)).unwrap(), before);
    }
}

#[test]
fn an_interruption_keeps_the_rows_that_were_waiting() {
    for signal in ["INT", "TERM"] {
        // One job is held by `b.sh`, so the other has finished `c.sh` when it starts `d.sh`.
        let folder =
            desk([("a.sh", RIGHT), ("b.sh", "sleep 600"), ("c.sh", RIGHT), ("d.sh", ENDLESS)]);
        let mut command = command(folder.path(), &ON_ONE_INPUT);
        command.arg("-j2").stdout(fs::File::create(folder.path().join("out.json")).unwrap());
        Running::until(&mut command, || folder.path().join("began").exists()).interrupt(signal);

        let finished = ["class/a.sh", "class/c.sh"];
        let records = read_csv(&folder.path().join("out.csv"));
        assert_eq!(Vec::from_iter(records[1..].iter().map(|record| &record[0])), finished);
        let rows = reports(&read(folder.path(), "out.json"));
        assert_eq!(Vec::from_iter(rows.iter().map(|row| &row["file"])), finished);
    }
}

#[test]
fn a_reader_that_stalls_holds_up_neither_the_gradebook_nor_an_interruption() {
    let folder = desk([("a.sh", RIGHT)]);
    let (mut full, _unread) = UnixStream::pair().unwrap();
    full.set_nonblocking(true).unwrap();
    while full.write(&[0; 4096]).is_ok() {}
    full.set_nonblocking(false).unwrap();
    let mut command = command(folder.path(), &ON_ONE_INPUT);
    let has_row = || read(folder.path(), "out.csv").contains("a.sh");
    Running::until(command.stdout(OwnedFd::from(full)), has_row).interrupt("TERM");
}

#[test]
fn each_earlier_gradebook_is_kept() {
    let folder = desk([("a.sh", RIGHT)]);
    let versions = [(1, "long ".repeat(200)), (2, "short".into())];
    for (number, earlier) in &versions {
        write(folder.path(), "out.csv", earlier);
        let (code, _, stderr) = grade(folder.path(), &ON_ONE_INPUT);
        assert!(code == 0 && stderr.contains(&format!("kept as out.csv.{number}.bak")), "{stderr}");
        assert_eq!(read_csv(&folder.path().join("out.csv")).len(), 2);
    }
    for (number, earlier) in versions {
        assert_eq!(read(folder.path(), &format!("out.csv.{number}.bak")), earlier);
    }
}

#[test]
fn a_gradebook_that_cannot_be_copied_is_still_written() {
    let folder = desk([("a.sh", RIGHT)]);
    // The copy's name would be too long.
    let name = "g".repeat(255);
    write(folder.path(), &name, "earlier");
    let (code, _, stderr) = grade(folder.path(), &["class", "--data=data/1.in", "--csv", &name]);
    assert!(code == 0 && stderr.contains("no copy could be made"), "{stderr}");
    assert_eq!(read_csv(&folder.path().join(name)).len(), 2);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 3);
}

#[test]
fn the_gradebook_may_be_a_pipe() {
    let folder = desk([("a.sh", RIGHT)]);
    let (code, _, stderr) =
        grade(folder.path(), &["class", "--data=data/1.in", "--csv=/dev/stderr"]);
    assert!(code == 0 && stderr.contains("\n\"class/a.sh\","), "{stderr}");
}

#[test]
fn a_second_run_on_one_gradebook_is_refused() {
    let folder = desk([("a.sh", RIGHT), ("b.sh", ENDLESS)]);
    let mut first = command(folder.path(), &ON_ONE_INPUT);
    let first =
        Running::until(first.stdout(Stdio::null()), || folder.path().join("began").exists());
    let written = read(folder.path(), "out.csv");
    let second = || grade(folder.path(), &["class/a.sh", "--data=data/1.in", "--csv=./out.csv"]);
    let (code, _, stderr) = second();
    assert!(code == 2 && stderr.contains("another run is writing it"), "{stderr}");
    assert_eq!(read(folder.path(), "out.csv"), written);
    first.interrupt("INT");
    assert_eq!(second().0, 0);
}

#[test]
fn no_separator_lays_a_formula_bare() {
    let said = "1;=1+1,+2|@A1:-3 =4; =5;\"=6\t=7;＝8; - 9";
    let folder =
        desk([("a;=1 - b.sh", "cat \"$DESK/said\" >&2; exit 1"), ("b.sh", "echo '1;=1+1'")]);
    write(folder.path(), "said", said);
    grade(folder.path(), &ON_ONE_INPUT);
    let records = read_csv(&folder.path().join("out.csv"));
    assert_eq!(&records[1][0], "class/a;'=1 - b.sh");
    assert!(
        records[1][9].ends_with("; 1;'=1+1,'+2|'@A1:'-3 '=4; '=5;'\"=6\\t=7;'＝8; '- 9"),
        "{records:?}"
    );
    assert!(records[2][9].ends_with("got `1;'=1+1`"), "{records:?}");
}
