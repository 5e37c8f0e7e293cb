//! Starting the program.

use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::Request;
use crate::child::die_with_parent;

/// What most systems give, and a small memory limit does not take away.
const USUAL_STACK: ByteSize = ByteSize::mib(8);

/// Starts the program in a group of its own, on our standard input. Gives the time of its `exec`.
#[expect(unsafe_code, reason = "the clock must be read between fork and exec")]
pub(super) fn start(request: &Request) -> io::Result<(Child, Instant)> {
    allow_stack(ByteSize(request.memory_limit_bytes));
    let mut command = Command::new(&request.name);
    command.args(&request.arguments).envs(request.environment.iter().cloned());
    die_with_parent(&mut command).process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());

    // The child reads the clock, since a quick program can be over before we next get to run.
    let (mut reader, mut writer) = io::pipe()?;
    let before = Instant::now();
    let tell_delay = move || writer.write_all(&before.elapsed().as_secs_f64().to_ne_bytes());
    // SAFETY: the closure makes two system calls, and neither allocates nor takes a lock.
    let child = unsafe { command.pre_exec(tell_delay) }.spawn()?;

    // This closes our writer, so that a child killed before it writes is not waited for.
    drop(command);
    let mut delay = [0; size_of::<f64>()];
    reader.read_exact(&mut delay)?;
    Ok((child, before + Duration::from_secs_f64(f64::from_ne_bytes(delay))))
}

/// Lets the stack of our children grow to `memory`, as far as the system allows.
///
/// glibc reserves this much for each new thread too, which costs nothing until it is used. An
/// unlimited stack would not do, since threads would then get only 2 MiB.
fn allow_stack(memory: ByteSize) {
    let wanted = memory.min(largest_stack()).max(USUAL_STACK).0;
    let maximum = getrlimit(Resource::Stack).maximum;
    let current = Some(wanted.min(maximum.unwrap_or(u64::MAX)));
    // Where this is refused, the program still runs, with the stack that we have.
    let _ = setrlimit(Resource::Stack, Rlimit { current, maximum });
}

/// Linux refuses to reserve more than the machine has, so no thread could start with such a stack.
#[cfg(target_os = "linux")]
fn largest_stack() -> ByteSize {
    let machine = rustix::system::sysinfo();
    #[allow(clippy::useless_conversion, reason = "it is narrower on 32-bit systems")]
    ByteSize(u64::from(machine.totalram) * u64::from(machine.mem_unit) / 2)
}

#[cfg(not(target_os = "linux"))]
fn largest_stack() -> ByteSize {
    ByteSize::gib(1)
}
