//! Running an image in QEMU, or in an emulator of the user's choice.

use std::io::{self, BufRead, BufReader, Read};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::str::FromStr;
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

#[cfg(unix)]
use super::group::Group;
use super::image::Image;
use super::machine::Machine;
use super::wire::{Pieces, read_in_background};
use crate::child::die_with_parent;
use crate::failure::{Exit, Outcome};

const HOW_TO_GET_QEMU: &str = "install QEMU: `apt install qemu-system-arm qemu-system-misc` on Debian or Ubuntu, \
     `brew install qemu` on macOS, or see https://www.qemu.org/download/";

const HOW_TO_RUN: &str = "--emulator 'COMMAND' must run the image that is appended to it, with the serial port on \
     standard input and output, as in `qemu-system-arm -M mps2-an386 -display none -serial stdio -kernel`";

/// How long a dying emulator gets to finish, so that the status reported is its own.
const GRACE: Duration = Duration::from_millis(500);

/// The user's own emulator, to which an image's path is appended.
#[derive(Clone)]
pub(crate) struct Runner {
    program: String,
    arguments: Vec<String>,
}

impl FromStr for Runner {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut words = shlex::split(text).ok_or("a quote or an escape is left open")?.into_iter();
        let program = words.next().ok_or("the command is empty")?;
        Ok(Self { program, arguments: words.collect() })
    }
}

/// A running emulator, which is killed when this is dropped.
pub(super) struct Emulator {
    program: String,
    child: Child,
    /// Holds whatever a [`Runner`] starts.
    #[cfg(unix)]
    group: Option<Group>,
    /// Gives one message, when its standard error closes.
    last_words: Receiver<Option<String>>,
    /// What is written here arrives at the board's UART.
    pub(super) uart: ChildStdin,
    /// `None` under a [`Runner`], of whose clock we know nothing.
    pub(super) machine: Option<&'static Machine>,
}

impl Emulator {
    /// Gives the emulator, and what its UART sends. With no `runner` it is QEMU.
    ///
    /// With `count_instructions`, QEMU's clock moves one nanosecond for each instruction.
    pub(super) fn start(
        image: &Image,
        runner: Option<&Runner>,
        count_instructions: bool,
    ) -> Outcome<(Self, Pieces)> {
        let (mut command, machine, hint) = match (runner, image.machine) {
            (Some(Runner { program, arguments }), _) => {
                let mut command = Command::new(program);
                command.args(arguments);
                (command, None, HOW_TO_RUN)
            }
            (None, Some(machine)) => {
                (qemu(machine, count_instructions), Some(machine), HOW_TO_GET_QEMU)
            }
            (None, None) => {
                let failure = image.refusal("built for none of the boards that QEMU is set up for");
                return Err(failure.with_hint(HOW_TO_RUN));
            }
        };
        let program = command.get_program().to_string_lossy().into_owned();
        command.arg(&image.path);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        die_with_parent(&mut command);

        let cannot_start = |error: io::Error| {
            Exit::Device.because(format_args!("cannot start {program}: {error}")).with_hint(hint)
        };
        #[cfg(unix)]
        let group =
            runner.map(|_| Group::around(&mut command)).transpose().map_err(cannot_start)?;
        let mut child = command.spawn().map_err(cannot_start)?;
        let (Some(uart), Some(from_uart), Some(stderr)) =
            (child.stdin.take(), child.stdout.take(), child.stderr.take())
        else {
            unreachable!("all three streams are piped")
        };
        // Over a long --wait, greetings fill the pipe of an emulator that reads none.
        #[cfg(unix)]
        let _ = rustix::io::ioctl_fionbio(&uart, true);
        // Read from the start, or it would stop once it had filled the pipe.
        let (sender, last_words) = channel();
        std::thread::spawn(move || sender.send(read_last_words(stderr)));
        let emulator = Self {
            program,
            child,
            #[cfg(unix)]
            group,
            last_words,
            uart,
            machine,
        };
        Ok((emulator, read_in_background(from_uart)))
    }

    /// Stops the emulator if it still runs, and says how it ended.
    pub(super) fn stop(&mut self) -> Ending {
        let deadline = Instant::now() + GRACE;
        let status = loop {
            match self.child.try_wait() {
                Ok(None) if Instant::now() < deadline => std::thread::sleep(GRACE / 100),
                status => break status.ok().flatten(),
            }
        };
        self.kill();
        let last_words = self.last_words.recv_timeout(GRACE).ok().flatten();
        Ending {
            program: self.program.clone(),
            is_qemu: self.machine.is_some(),
            status,
            last_words,
        }
    }

    fn kill(&mut self) {
        #[cfg(unix)]
        drop(self.group.take());
        // Either fails only if the emulator has gone already.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Drop for Emulator {
    fn drop(&mut self) {
        self.kill();
    }
}

/// All of the command but the image.
fn qemu(machine: &Machine, count_instructions: bool) -> Command {
    let mut command = Command::new(machine.program);
    command.args(["-M", machine.name, "-display", "none", "-monitor", "none"]);
    command.args(["-chardev", "stdio,id=uart,signal=off", "-serial", "chardev:uart"]);
    if count_instructions {
        command.args(["-icount", "shift=0"]);
    }
    command.arg("-kernel");
    command
}

/// What became of an emulator whose board stopped answering.
pub(super) struct Ending {
    program: String,
    /// Whether the command was ours.
    is_qemu: bool,
    /// `None` if it was still running.
    status: Option<ExitStatus>,
    last_words: Option<String>,
}

impl Ending {
    /// The cause to report. `symptom` is what the link saw, which a death makes beside the point.
    pub(super) fn explain(&self, symptom: &str) -> String {
        let cause = match self.status {
            Some(status) => format!("{} died ({status})", self.program),
            None => symptom.into(),
        };
        match &self.last_words {
            Some(words) => format!("{cause}; its last words: {words}"),
            None => cause,
        }
    }

    pub(super) fn was_running(&self) -> bool {
        self.status.is_none()
    }

    pub(super) fn hint(&self) -> &'static str {
        match self.status {
            _ if !self.is_qemu => HOW_TO_RUN,
            Some(_) => {
                "the image may not suit this version of QEMU: rebuild it from the current sources, or try another QEMU"
            }
            None => "the firmware may have faulted, or been built for another board",
        }
    }
}

/// The last line that QEMU put its name to, or failing that the last of any kind. The very last
/// will not do, since a register dump follows a fatal error.
fn read_last_words(stderr: impl Read) -> Option<String> {
    let lines = BufReader::new(stderr).split(b'\n').map_while(Result::ok);
    let lines = lines.map(|line| String::from_utf8_lossy(&line).trim().to_owned());
    // Of equal keys, `max_by_key` takes the last.
    lines.filter(|line| !line.is_empty()).max_by_key(|line| line.starts_with("qemu"))
}
