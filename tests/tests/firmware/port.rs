//! `--port`, on a pty.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

use serialport::{ClearBuffer, SerialPort, TTYPort};
use sidestep_core::Problem;
use sidestep_tests::model::{Model, render};
use sidestep_tests::{file, run, samples, sidestep, success};
use tempfile::NamedTempFile;

use crate::boards::{Board, MICROBIT, Qemu, STM32F405};
use crate::cases;
use crate::foreign::on_a_microbit;

fn solve_at(pty: &TTYPort) -> Command {
    let mut command = sidestep();
    command.args(["solve", "escape"]).env("SIDESTEP_PORT", pty.name().unwrap());
    command
}

/// Copies bytes on a thread, and flips, drops or repeats about one in `one_in`.
pub(crate) fn relay(
    mut from: impl Read + Send + 'static,
    mut to: impl Write + Send + 'static,
    one_in: u64,
    faults: Arc<AtomicUsize>,
) {
    std::thread::spawn(move || {
        let (mut state, mut buffer) = (one_in, [0; 256]);
        loop {
            let len = match from.read(&mut buffer) {
                Err(error) if error.kind() == ErrorKind::TimedOut => continue,
                Ok(0) | Err(_) => return,
                Ok(len) => len,
            };
            let damaged = buffer[..len].iter().flat_map(|&byte| {
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                let bytes = match (state >> 33) % (3 * one_in) {
                    0 => vec![byte ^ 1 << (state >> 61)],
                    1 => vec![],
                    2 => vec![byte, byte],
                    _ => return vec![byte],
                };
                faults.fetch_add(1, Ordering::Relaxed);
                bytes
            });
            if to.write_all(&damaged.collect::<Vec<_>>()).is_err() {
                return;
            }
        }
    });
}

impl Board {
    /// Starts QEMU, on a clean line to a pty's `master`.
    fn start_on(&self, master: TTYPort) -> Qemu {
        let (qemu, to_board, from_board) = self.start();
        relay(master.try_clone_native().unwrap(), to_board, 1 << 30, Arc::default());
        relay(from_board, master, 1 << 30, Arc::default());
        qemu
    }
}

#[test]
fn a_noisy_pty_gives_every_answer_and_its_logs() {
    let (master, pty) = TTYPort::pair().unwrap();
    let (_qemu, to_board, from_board) = MICROBIT.start();
    let faults = Arc::default();
    relay(master.try_clone_native().unwrap(), to_board, 700, Arc::clone(&faults));
    relay(from_board, master, 500, Arc::clone(&faults));

    let mut cases = vec![cases::escape(); 20];
    cases.iter_mut().zip(0..).for_each(|(case, i)| case.castles.truncate(100 - 3 * i));
    let answers: String = cases.iter().map(|case| format!("{}\n", case.expected())).collect();
    let input = file(render(&cases));
    assert_eq!(run(solve_at(&pty).arg(input.path()).arg("--text")), success(&answers));

    let (code, out, log) =
        run(solve_at(&pty).arg(input.path()).args(["--log", "--elf"]).arg(MICROBIT.image()));
    assert_eq!((code, out), (0, answers));
    assert!(log.contains("INFO answer Escape("), "{log}");
    assert!(faults.load(Ordering::Relaxed) > 40);
}

/// The micro:bit's image for Escape, with one more log call.
fn image_that_logs(text: &str, folder: &Path) -> NamedTempFile {
    let firmware = Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("firmware-example");
    for name in ["Cargo.toml", "../Cargo.lock", "build.rs", ".cargo/config.toml", "src/main.rs"] {
        let edited = fs::read_to_string(firmware.join("microbit").join(name))
            .unwrap()
            .replace("sidestep-microbit", "logging")
            .replace("../app", firmware.join("app").to_str().unwrap())
            .replace("[dependencies]", "[dependencies]\ndefmt = '1'")
            .replace("fn main() -> ! {", &format!("fn main() -> ! {{ defmt::info!({text:?});"));
        let copy = folder.join(name.trim_start_matches("../"));
        fs::create_dir_all(copy.parent().unwrap()).and_then(|()| fs::write(copy, edited)).unwrap();
    }
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--no-default-features", "--features", "escape"]);
    cargo.env("CARGO_BUILD_BUILD_DIR", firmware.join("target")).env_remove("CARGO_TARGET_DIR");
    let (code, _, errors) = run(cargo.current_dir(folder));
    assert_eq!(code, 0, "{errors}");
    file(fs::read(folder.join(format!("target/{}/release/logging", MICROBIT.target))).unwrap())
}

#[test]
fn an_image_that_differs_only_in_the_words_of_a_log_is_another_build() {
    let folder = tempfile::tempdir().unwrap();
    let [flashed, edited] = ["cold", "warm"].map(|text| image_that_logs(text, folder.path()));
    for (code, _, error) in on_a_microbit(sidestep, flashed.path(), edited.path()) {
        assert!(code == 2 && error.contains("is not running this image"), "{error}");
    }
}

#[test]
fn the_speed_of_a_pty_rises_to_what_the_board_declares_and_is_shown_and_put_back() {
    for (board, flags, raised) in [
        (&STM32F405, &[][..], 921_600),
        (&STM32F405, &["--max-baud", "230400"], 230_400),
        (&MICROBIT, &[], 115_200),
    ] {
        let (master, pty) = TTYPort::pair().unwrap();
        let _qemu = board.start_on(master);

        let mut command = solve_at(&pty);
        let mut host =
            command.args(flags).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        host.stdin.as_ref().unwrap().write_all(b"2 2 0 4\n").unwrap();
        host.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();
        assert_eq!(pty.baud_rate().unwrap(), raised, "{} {flags:?}", board.name);
        assert!(host.wait().unwrap().success());
        assert_eq!(pty.baud_rate().unwrap(), 115_200);

        let solve = |more: &[&str]| {
            run(solve_at(&pty).args(flags).args(more).stdin(file("2 2 0 4\n").into_file()))
        };
        let (text, json) = (solve(&["--stats"]).2, solve(&["--stats", "--json"]).1);
        assert!(text.ends_with(&format!(" ms, {raised} baud\n")), "{text}");
        assert!(json.ends_with(&format!(",\"baud\":{raised}}}\n")), "{json}");
        let (_, info, error) =
            run(sidestep().args(["info", "--port", &pty.name().unwrap()]).args(flags));
        assert!(info.ends_with(&format!("\nreached: {raised} baud\n")), "{info}{error}");
        assert_eq!(pty.baud_rate().unwrap(), 115_200);
    }
}

#[test]
fn a_silent_or_absent_device_is_a_device_failure_with_a_hint() {
    let (_master, pty) = TTYPort::pair().unwrap();
    let sample = samples::path(Problem::Escape);
    let silent = run(solve_at(&pty).arg(&sample).args(["--wait", "200ms"]));
    let absent = run(solve_at(&pty).arg(&sample).args(["--port", "/nonexistent"]));
    for ((code, out, error), cause) in
        [(silent, "no Sidestep board answers"), (absent, "cannot open")]
    {
        assert_eq!((code, out.as_str()), (4, ""));
        assert!(error.contains(cause) && error.contains("hint: "), "{error}");
    }
}

#[test]
fn a_port_that_appears_late_is_waited_for() {
    let (master, pty) = TTYPort::pair().unwrap();
    let _qemu = MICROBIT.start_on(master);
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("port");
    let mut solve = solve_at(&pty);
    solve.args(["--wait", "1m", "--port"]).arg(&link).stdin(file("2 2 0 4\n").into_file());
    let host = std::thread::spawn(move || run(&mut solve));
    std::thread::sleep(Duration::from_millis(200));
    std::os::unix::fs::symlink(pty.name().unwrap(), link).unwrap();
    assert_eq!(host.join().unwrap(), success("4\n"));
}

#[test]
fn a_path_that_is_no_serial_port_is_called_that() {
    let (folder, image) = (tempfile::tempdir().unwrap(), file("an image"));
    for path in [folder.path(), image.path(), "/dev/null".as_ref()] {
        let (code, _, error) = run(sidestep().args(["info", "--port"]).arg(path));
        assert!(code == 4 && error.contains(": not a serial port\n"), "{error}");
    }
}

#[test]
fn a_port_that_another_program_holds_is_refused_until_it_lets_go() {
    let (mut master, pty) = TTYPort::pair().unwrap();
    let assert_refused = || {
        let (code, _, error) = run(solve_at(&pty).stdin(Stdio::null()));
        assert!(code == 4 && error.contains("another program is using it"), "{error}");
        assert!(!error.contains("plugged in"), "{error}");
    };
    master.set_timeout(Duration::from_secs(60)).unwrap();
    // A greeting shows that a host has opened the port. The second finds the first's lock gone.
    for _ in 0..2 {
        master.clear(ClearBuffer::Input).unwrap();
        let mut host = solve_at(&pty).stdin(Stdio::piped()).spawn().unwrap();
        master.read_exact(&mut [0]).unwrap();
        assert_refused();
        host.kill().and_then(|()| host.wait()).unwrap();
    }
    let _terminal = serialport::new(pty.name().unwrap(), 115_200).open().unwrap();
    assert_refused();
}

/// GNU screen holds a port with this flag alone, and no lock. The kernel enforces the flag on
/// everyone but root, so only a run as root tests the host's own check.
#[cfg(target_os = "linux")]
#[test]
fn another_programs_exclusive_flag_is_neither_ignored_nor_cleared() {
    let (master, pty) = TTYPort::pair().unwrap();
    let _qemu = MICROBIT.start_on(master);
    let mut first = solve_at(&pty).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    first.stdin.as_ref().unwrap().write_all(b"2 2 0 4\n").unwrap();
    first.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();

    // serialport sets the flag, and then fails to take the lock from `first`.
    let mut other = pty.try_clone_native().unwrap();
    assert!(other.set_exclusive(true).is_err());
    assert!(first.wait().unwrap().success());
    for _ in 0..2 {
        let (code, _, error) = run(solve_at(&pty).stdin(file("2 2 0 4\n").into_file()));
        assert!(code == 4 && error.contains("another program is using it"), "{error}");
    }
    drop(other);
    assert_eq!(run(solve_at(&pty).stdin(file("2 2 0 4\n").into_file())), success("4\n"));
}

/// A pty never holds output back, so a preloaded library plays the driver. The STM32F405 has the
/// host change speed, and so flush.
#[cfg(target_os = "linux")]
#[test]
fn a_port_whose_output_never_drains_does_not_hold_up_the_host() {
    let driver = concat!(env!("CARGO_TARGET_TMPDIR"), "/stalled_port.so");
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/firmware/stalled_port.c");
    assert_eq!(
        run(Command::new("cc").args(["-shared", "-fPIC", "-o", driver, source])),
        success("")
    );
    for board in [&MICROBIT, &STM32F405] {
        let (master, pty) = TTYPort::pair().unwrap();
        let _qemu = board.start_on(master);
        let mut host = solve_at(&pty);
        host.env("LD_PRELOAD", driver).stdin(file("2 2 0 4\n").into_file());
        assert_eq!(run(&mut host), success("4\n"), "{}", board.name);
    }
}

#[test]
fn a_board_that_goes_away_fails_after_the_answers_that_it_gave() {
    let (master, pty) = TTYPort::pair().unwrap();
    let qemu = MICROBIT.start_on(master);

    let mut host = solve_at(&pty)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut input = host.stdin.take().unwrap();
    input.write_all(b"2 2 0 4\n").unwrap();
    let mut answer = [0; 2];
    host.stdout.as_mut().unwrap().read_exact(&mut answer).unwrap();
    drop(qemu);
    input.write_all(b"3 3 0 6\n").unwrap();
    let rest = host.wait_with_output().unwrap();
    assert_eq!((&answer, rest.stdout.len(), rest.status.code()), (b"4\n", 0, Some(4)));
}
