//! Building each board's image, and starting it by hand.

use std::fs::{self, File};
use std::net::SocketAddr;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};
use std::sync::OnceLock;

pub(crate) struct Board {
    pub(crate) name: &'static str,
    /// The chip's bytes of flash that an image may take.
    pub(crate) flash: usize,
    pub(crate) ram: usize,
    pub(crate) target: &'static str,
    qemu: [&'static str; 2],
    image: OnceLock<PathBuf>,
}

const fn board(
    name: &'static str,
    flash_kib: usize,
    ram_kib: usize,
    target: &'static str,
    qemu: [&'static str; 2],
) -> Board {
    Board {
        name,
        flash: flash_kib * 1024,
        ram: ram_kib * 1024,
        target,
        qemu,
        image: OnceLock::new(),
    }
}

pub(crate) static STM32F405: Board =
    board("stm32f405", 1024, 128, "thumbv7em-none-eabihf", ["qemu-system-arm", "netduinoplus2"]);
pub(crate) static MICROBIT: Board =
    board("microbit", 256, 16, "thumbv6m-none-eabi", ["qemu-system-arm", "microbit"]);
pub(crate) static HIFIVE1: Board = board(
    "hifive1",
    12 * 1024,
    16,
    "riscv32imac-unknown-none-elf",
    ["qemu-system-riscv32", "sifive_e"],
);
/// No board, but an image that counts instructions: see [`crate::meter`].
pub(crate) static METER: Board =
    board("meter", 1024, 128, "thumbv7em-none-eabihf", ["qemu-system-arm", "netduinoplus2"]);
pub(crate) static ALL: [&Board; 3] = [&STM32F405, &MICROBIT, &HIFIVE1];

pub(crate) fn firmware() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name("firmware-example")
}

impl Board {
    pub(crate) fn folder(&self) -> PathBuf {
        firmware().join(self.name)
    }

    /// The image, built as its user would on the first call.
    pub(crate) fn image(&self) -> &Path {
        self.image.get_or_init(|| self.build("", &[]))
    }

    /// The image with one feature in place of the default ones.
    pub(crate) fn image_with_only(&self, feature: &str) -> PathBuf {
        self.build(&format!("-{feature}"), &["--no-default-features", "--features", feature])
    }

    /// Cargo writes every choice of features to one path, so each is copied away under a lock.
    fn build(&self, suffix: &str, flags: &[&str]) -> PathBuf {
        let folder = self.folder();
        let lock = File::open(folder.join("Cargo.toml")).unwrap();
        lock.lock().unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--locked", "--quiet"]).args(flags);
        assert!(
            cargo.env_remove("CARGO_TARGET_DIR").current_dir(folder).status().unwrap().success()
        );

        let built =
            firmware().join(format!("target/{}/release/sidestep-{}", self.target, self.name));
        let copy =
            Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}{suffix}.elf", self.name));
        // By way of a rename, since another test program may be reading the last copy.
        let partial = copy.with_extension("partial");
        fs::copy(built, &partial).and_then(|_| fs::rename(partial, &copy)).unwrap();
        copy
    }

    /// The command that runs the image.
    pub(crate) fn qemu(&self) -> Command {
        self.qemu_with(self.image())
    }

    pub(crate) fn qemu_with(&self, image: &Path) -> Command {
        let mut qemu = Command::new(self.qemu[0]);
        qemu.args(["-M", self.qemu[1], "-display", "none", "-monitor", "none", "-kernel"]);
        qemu.arg(image);
        qemu
    }

    /// Starts QEMU, and gives the two directions of the board's UART.
    pub(crate) fn start(&self) -> (Qemu, ChildStdin, ChildStdout) {
        self.start_with(self.image())
    }

    pub(crate) fn start_with(&self, image: &Path) -> (Qemu, ChildStdin, ChildStdout) {
        let mut qemu = self.qemu_with(image);
        qemu.args(["-serial", "stdio"]).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = qemu.spawn().unwrap();
        let (input, output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        (Qemu(child), input, output)
    }

    /// Starts QEMU, with the board's UART behind a TCP server.
    pub(crate) fn start_at(&self, address: SocketAddr) -> Qemu {
        let server = format!("tcp:{address},server=on,wait=off");
        Qemu(self.qemu().args(["-serial", &server]).spawn().unwrap())
    }
}

pub(crate) struct Qemu(Child);

impl Drop for Qemu {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}
