//! Running an image in QEMU.

use std::io::{self, Read};
use std::process::{Child, Command, Stdio};

use super::image::{Image, Machine};
use super::wire::Wire;
use crate::child::die_with_parent;
use crate::failure::{Exit, Outcome};

const HOW_TO_GET_QEMU: &str = "install QEMU: `apt install qemu-system-arm qemu-system-misc` on Debian or Ubuntu, \
     `brew install qemu` on macOS, or see https://www.qemu.org/download/";

/// A running QEMU, which is stopped when this is dropped.
pub(super) struct Emulator {
    child: Child,
    pub(super) machine: &'static Machine,
}

impl Emulator {
    /// With `count_instructions`, the emulated clock moves one nanosecond for each instruction.
    pub(super) fn start(image: &Image, count_instructions: bool) -> Outcome<(Self, Wire)> {
        let machine = image
            .machine
            .ok_or_else(|| image.refusal("built for none of the boards that can be emulated"))?;
        let mut command = Command::new(machine.program);
        command.args(["-M", machine.name, "-display", "none", "-monitor", "none"]);
        command.args(["-chardev", "stdio,id=uart,signal=off", "-serial", "chardev:uart"]);
        if count_instructions {
            command.args(["-icount", "shift=0"]);
        }
        command.arg("-kernel").arg(&image.path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        die_with_parent(&mut command);

        let cannot_start = |error: io::Error| {
            Exit::Device
                .because(format_args!("cannot start {}: {error}", machine.program))
                .with_hint(HOW_TO_GET_QEMU)
        };
        let mut emulator = Self { child: command.spawn().map_err(cannot_start)?, machine };
        let pipes = emulator.child.stdout.take().zip(emulator.child.stdin.take());
        let (from_board, to_board) =
            pipes.ok_or_else(|| cannot_start(io::ErrorKind::BrokenPipe.into()))?;
        Ok((emulator, Wire::new(from_board, to_board)))
    }

    /// Stops QEMU, and gives the first thing that it complained of.
    pub(super) fn last_words(&mut self) -> Option<String> {
        self.stop();
        let mut words = String::new();
        self.child.stderr.take()?.read_to_string(&mut words).ok()?;
        words.lines().next().map(str::to_owned)
    }

    fn stop(&mut self) {
        // Either fails only if QEMU has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        self.stop();
    }
}
