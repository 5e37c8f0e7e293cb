//! Images of other chips and other builds, made by patching ours, and `--emulator`.

use std::path::Path;
use std::process::Command;
use std::sync::Arc;

use object::{Object, ObjectSection, ObjectSymbol};
use serde_json::Value;
use serialport::{SerialPort, TTYPort};
use sidestep_core::Problem;
use sidestep_core::device::SIGNATURE;
use sidestep_tests::{Run, file, run, samples, sidestep};
use tempfile::NamedTempFile;

use crate::boards::{ALL, Board, HIFIVE1, METER, MICROBIT, Qemu};
use crate::port::relay;

const QEMU: &str = "qemu-system-arm -M microbit -display none -serial stdio -kernel";

/// The bytes of a 32-bit image.
struct Elf(Vec<u8>);

impl Elf {
    fn of(board: &Board) -> Self {
        Self(std::fs::read(board.image()).unwrap())
    }

    fn parsed(&self) -> object::File<'_> {
        object::File::parse(self.0.as_slice()).unwrap()
    }

    fn section(&mut self, name: &str) -> &mut [u8] {
        let (start, len) = self.parsed().section_by_name(name).unwrap().file_range().unwrap();
        &mut self.0[start as usize..][..len as usize]
    }

    fn with_symbol(mut self, name: &str, value: u32) -> Self {
        let index = self.parsed().symbol_by_name(name).unwrap().index().0;
        // An entry has 16 bytes, and its value follows the 4 of its name.
        self.section(".symtab")[16 * index + 4..][..4].copy_from_slice(&value.to_le_bytes());
        self
    }

    /// Changes the first letter of a constant.
    fn without(mut self, text: &str) -> Self {
        let constants = self.section(".rodata");
        let start = constants.windows(text.len()).position(|bytes| bytes == text.as_bytes());
        constants[start.unwrap()] = b'x';
        self
    }

    fn stripped(mut self) -> Self {
        self.section(".symtab").fill(0);
        self
    }

    fn save(self) -> NamedTempFile {
        file(self.0)
    }
}

fn footprint(image: &Path, flags: &[&str]) -> Run {
    run(sidestep().arg("footprint").arg(image).args(flags).arg("--json"))
}

fn sizes(image: &Path, flags: &[&str]) -> Value {
    let (code, out, error) = footprint(image, flags);
    assert_eq!((code, error.as_str()), (0, ""));
    serde_json::from_str(&out).unwrap()
}

/// The RAM that `footprint` takes the chip to have.
fn ram(image: &Path, flags: &[&str]) -> Option<u64> {
    let sample = samples::path(Problem::Escape);
    let sizes = sizes(image, &[&["escape", sample.to_str().unwrap()], flags].concat());
    assert!(sizes["peak_stack"].as_u64() > Some(500), "{sizes}");
    ["static_ram", "peak_stack", "headroom"].into_iter().map(|key| sizes[key].as_u64()).sum()
}

fn solve(image: &Path) -> Command {
    let mut command = sidestep();
    command.args(["solve", "escape"]).arg(samples::path(Problem::Escape));
    command.arg("--emulate").arg(image);
    command
}

/// A micro:bit's image, as if linked for 256 KiB with the stack above the statics.
fn larger_chip() -> Elf {
    Elf::of(&MICROBIT)
        .with_symbol("_stack_end", 0x2000_4000)
        .with_symbol("_stack_start", 0x2004_0000)
}

#[test]
fn another_name_or_more_ram_is_not_our_board_and_runs_only_with_an_emulator() {
    for image in [Elf::of(&MICROBIT).without("microbit").save(), larger_chip().save()] {
        let (code, _, error) = run(&mut solve(image.path()));
        assert!(code == 2 && error.contains("hint: --emulator 'COMMAND'"), "{error}");
        assert_eq!(sizes(image.path(), &[])["peak_stack"], Value::Null);

        let flags = ["--emulator", QEMU, "--json", "--stats"];
        let (code, out, error) = run(solve(image.path()).args(flags));
        assert_eq!(code, 0, "{error}");
        let first: Value = serde_json::from_str(out.lines().next().unwrap()).unwrap();
        assert_eq!(first["answer"], "9");
        assert!(first["seconds"].as_f64() > Some(0.0), "{first}");
        assert_eq!(first.get("instructions"), None);
    }
}

#[test]
fn the_ram_is_what_the_image_was_linked_for() {
    let emulator = ["--emulator", QEMU];
    let port = || Elf::of(&MICROBIT).without("microbit");
    assert_eq!(ram(port().save().path(), &emulator), Some(16 * 1024));
    // Nothing is left to say where this stack ends.
    assert_eq!(ram(port().stripped().save().path(), &emulator), None);

    let less = Elf::of(&MICROBIT).with_symbol("_stack_end", 0x2000_0100);
    assert_eq!(ram(less.save().path(), &[]), Some(16 * 1024 - 0x100));

    let more = larger_chip();
    let first_static = more.parsed().section_by_name(".bss").unwrap().address();
    assert_eq!(ram(more.save().path(), &emulator), Some(0x2004_0000 - first_static));
}

#[test]
fn our_boards_stripped_images_run_and_measure() {
    for board in ALL {
        let image = Elf::of(board).stripped().save();
        assert_eq!(ram(image.path(), &[]), Some(board.ram as u64), "{}", board.name);
    }
}

#[test]
fn any_elf_has_its_flash_and_static_ram_measured_with_no_board() {
    let no_link = Elf::of(&MICROBIT).without(SIGNATURE).save();
    let (measured, served) = (sizes(no_link.path(), &[]), sizes(MICROBIT.image(), &[]));
    assert!(["flash", "static_ram"].iter().all(|key| measured[key] == served[key]), "{measured}");

    let sample = samples::path(Problem::Escape);
    let mut images = vec![no_link.path().to_owned(), METER.image().to_owned()];
    // The host's own programs are ELF files too, and as a rule have 64 bits.
    images.extend(cfg!(target_os = "linux").then(|| "/bin/sh".into()));
    for image in &images {
        let sizes = sizes(image, &[]);
        let unknown = Some(&Value::Null);
        assert_eq!([sizes.get("peak_stack"), sizes.get("headroom")], [unknown; 2]);
        let flash = sizes["flash"].as_u64().unwrap();
        for (limit, code) in [(flash, 0), (flash - 1, 1)] {
            assert_eq!(footprint(image, &["--max-flash", &limit.to_string()]).0, code);
        }
        let (code, out, error) = footprint(image, &["escape", sample.to_str().unwrap()]);
        assert!(code == 2 && out.is_empty() && error.contains("needs a board"), "{error}");
        let expected = if sizes["stack_bound"].is_null() { 2 } else { 0 };
        assert_eq!(footprint(image, &["--max-ram", "1MiB"]).0, expected, "{sizes}");
    }
}

#[test]
fn a_faulty_emulator_is_reported_with_the_cause() {
    for (emulator, code, cause) in [
        ("", 2, "the command is empty"),
        ("qemu 'open", 2, "left open"),
        ("/nonexistent -x", 4, "cannot start /nonexistent"),
        ("sh -c 'echo no such chip >&2; exit 7'", 4, "7); its last words: no such chip"),
    ] {
        let (exit, _, error) = run(solve(MICROBIT.image()).args(["--emulator", emulator]));
        assert!(exit == code && error.contains(cause), "{error}");
    }
    let (code, _, error) = run(sidestep().args(["info", "--emulator", QEMU]));
    assert!(code == 2 && error.contains("--emulate <IMAGE>"), "{error}");
}

#[cfg(target_os = "linux")]
#[test]
fn all_that_an_emulator_starts_ends_with_the_host_even_a_killed_one() {
    use std::io::{Read, Write};
    use std::process::Stdio;

    for is_killed in [false, true] {
        let pid = file("");
        let wrapper = format!(r#"sh -c 'sleep 100 & echo $! > "$PID"; {QEMU} "$0"; true'"#);
        let mut host = sidestep();
        host.args(["solve", "escape", "--emulator", &wrapper, "--emulate"]).arg(MICROBIT.image());
        host.env("PID", pid.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut host = host.spawn().unwrap();
        host.stdin.as_ref().unwrap().write_all(b"2 2 0 4\n").unwrap();
        host.stdout.as_mut().unwrap().read_exact(&mut [0; 2]).unwrap();

        let path = format!("/proc/{}/cmdline", std::fs::read_to_string(&pid).unwrap().trim());
        let is_running = || std::fs::read(&path).is_ok_and(|line| !line.is_empty());
        assert!(is_running());
        if is_killed {
            host.kill().unwrap();
        }
        assert_eq!(host.wait().unwrap().success(), !is_killed);
        assert!((0..600).any(|_| {
            std::thread::sleep(std::time::Duration::from_millis(50));
            !is_running()
        }));
    }
}

/// A board that runs `flashed`, and its port.
pub(crate) fn plug_in(board: &Board, flashed: &Path) -> (Qemu, TTYPort) {
    let (master, pty) = TTYPort::pair().unwrap();
    let (qemu, to_board, from_board) = board.start_with(flashed);
    relay(master.try_clone_native().unwrap(), to_board, 1 << 30, Arc::default());
    relay(from_board, master, 1 << 30, Arc::default());
    (qemu, pty)
}

/// What a host's `--log --elf` and `footprint --port` make of `image`, with a micro:bit on the port
/// that runs `flashed`.
pub(crate) fn on_a_microbit(host: impl Fn() -> Command, flashed: &Path, image: &Path) -> [Run; 2] {
    let (_qemu, pty) = plug_in(&MICROBIT, flashed);
    let port = ["--port", &pty.name().unwrap()];
    let (mut solve, mut footprint) = (host(), host());
    solve.args(["solve", "escape"]).arg(samples::path(Problem::Escape)).args(["--log", "--elf"]);
    footprint.args(["footprint", "--json"]);
    [solve, footprint].map(|mut command| run(command.arg(image).args(port)))
}

#[test]
fn a_board_that_runs_another_image_is_refused_before_any_log_or_size() {
    let another_build = Elf::of(&MICROBIT).without("does not fit").save();
    for image in [HIFIVE1.image(), another_build.path()] {
        for (code, out, error) in on_a_microbit(sidestep, MICROBIT.image(), image) {
            assert_eq!((code, out.as_str()), (2, ""), "{error}");
            assert!(error.contains("the board `microbit` is not running this image"), "{error}");
            assert!(!error.contains("board: "), "{error}");
        }
    }
}

#[test]
fn a_board_that_runs_the_image_is_confirmed() {
    for (code, _, error) in on_a_microbit(sidestep, MICROBIT.image(), MICROBIT.image()) {
        assert!(code == 0 && !error.contains("warning"), "{error}");
    }
}
