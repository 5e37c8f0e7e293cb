//! Starting the program.

use std::io::{self, Read, Write};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::Request;
use crate::child::die_with_parent;
use crate::judging::run::machine;

/// Starts the program in a group of its own, on our standard input. Gives the time of its `exec`.
#[expect(unsafe_code, reason = "the clock must be read between fork and exec")]
pub(super) fn start(request: &Request) -> io::Result<(Child, Instant)> {
    set_limit(Resource::Stack, machine::stack(ByteSize(request.memory_limit_bytes)));
    // The kernel stops a single file between samples too, just where it has passed the limit.
    set_limit(Resource::Fsize, ByteSize(request.files_limit_bytes + 1));
    // A core dump would count as the program's file, and turn RE into OLE.
    set_limit(Resource::Core, ByteSize(0));
    let mut command = Command::new(&request.name);
    command.env("TMPDIR", &request.scratch);
    // .NET would size a file in memory at 2 TiB for its compiled code, which that limit forbids.
    command.env("DOTNET_EnableWriteXorExecute", "0");
    if machine::address_space().is_some() {
        // glibc reserves 64 MiB for each thread that allocates, unless they share.
        command.env("MALLOC_ARENA_MAX", "1");
    }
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

/// Sets a limit that our children inherit, as far as the system allows.
fn set_limit(resource: Resource, wanted: ByteSize) {
    let current = Some(wanted.min(machine::ceiling(resource)).0);
    // Where this is refused, the program still runs, with the limit that we have.
    let _ = setrlimit(resource, Rlimit { current, ..getrlimit(resource) });
}
