//! Telling the machine's trouble from a program's own failure, so that it never becomes a verdict.
//!
//! The kernel tells only the program that a call was refused. So the evidence is how the program
//! ended and what it last said, beside the limits that we know the machine to have.

use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use bytesize::ByteSize;
use libc::{SIGKILL, SIGSEGV, SIGXCPU, SIGXFSZ};
use rustix::process::{Resource, getrlimit};

use super::invocation::Run;
use super::{Limit, Limits, machine};
use crate::failure::{Exit, Failure, Outcome};

// How the C library, the shells and the languages' runtimes word each refusal.
const NO_SPACE: &[&str] = &["No space left on device", "Disk quota exceeded"];
const FILE_TOO_LARGE: &[&str] = &["File too large", "File size limit exceeded"];
const NO_DESCRIPTOR: &[&str] = &["Too many open files", "Error 24"];
const NO_DESCRIPTOR_ANYWHERE: &[&str] = &["Too many open files in system"];
const NO_PROCESS: &[&str] = &[
    "Resource temporarily unavailable",
    "Cannot fork",
    "can't start new thread",
    "unable to create native thread",
    "pthread_create failed",
];
const NO_ADDRESS_SPACE: &[&str] = &[
    "Cannot allocate memory",
    "failed to allocate",
    "failed to map segment",
    "out of memory",
    "memory exhausted",
    "memory allocation of",
    "bad_alloc",
    "MemoryError",
    "StackOverflowError",
    "insufficient memory",
    "during initialization of VM",
];

/// No system gives fewer by default, so a program that runs out of this many is leaking them.
const USUAL_DESCRIPTORS: u64 = 256;
/// The address space that a small program reserves for its libraries and its allocator.
const USUAL_RESERVE: ByteSize = ByteSize::mib(64);
/// The kernel enforces `ulimit -t` by a coarser clock than the one that it reports.
const CPU_CLOCK_SLACK: Duration = Duration::from_millis(500);

/// Gives back a run that deserves a verdict, and fails for one that the machine spoiled.
///
/// Words that are in `source` are no evidence, since a compiler quotes it.
pub(super) fn assign(run: Run, limits: Limits, source: &str) -> Outcome<Run> {
    // A thread that dies can leave the exit code at 0, and the answers unprinted.
    let has_failed = run.exceeded.is_none() && (!run.status.success() || run.output.is_empty());
    if run.was_disk_full && (has_failed || run.wrote_files) && run.exceeded != Some(Limit::Files) {
        return Err(disk_full());
    }
    if !has_failed {
        return Ok(run);
    }
    // The JVM complains on standard output.
    let said = format!("{}\n{}", run.stderr, String::from_utf8_lossy(&run.output));
    let says = |words: &[&str]| words.iter().any(|it| said.contains(it) && !source.contains(it));
    if run.status.signal() == Some(SIGXFSZ) || says(FILE_TOO_LARGE) {
        if machine::ceiling(Resource::Fsize) <= limits.files {
            return Err(short_of("room in a file", "-f"));
        }
        return Ok(Run { exceeded: Some(Limit::Files), ..run });
    }
    shortage(&run, limits, says).map_or(Ok(run), Err)
}

fn shortage(run: &Run, limits: Limits, says: impl Fn(&[&str]) -> bool) -> Option<Failure> {
    let signal = run.status.signal();
    let has_few_descriptors =
        getrlimit(Resource::Nofile).current.is_some_and(|most| most < USUAL_DESCRIPTORS);
    let lacked_address_space = machine::address_space().is_some_and(|most| {
        let is_below_limit = most.0.saturating_sub(USUAL_RESERVE.0) < limits.memory.0;
        // C says nothing when `malloc` fails: it follows the null pointer.
        says(NO_ADDRESS_SPACE) || (is_below_limit && signal.is_some())
    });
    let stack = machine::stack(limits.memory);
    let used_all_cpu_time = getrlimit(Resource::Cpu)
        .current
        .is_some_and(|most| run.cpu_time + CPU_CLOCK_SLACK >= Duration::from_secs(most));

    if says(NO_SPACE) {
        Some(disk_full())
    } else if says(NO_DESCRIPTOR_ANYWHERE) || (has_few_descriptors && says(NO_DESCRIPTOR)) {
        Some(short_of("file descriptors", "-n"))
    } else if lacked_address_space {
        Some(short_of("address space", "-v"))
    } else if says(NO_PROCESS) {
        Some(short_of("processes or threads", "-u and -v"))
    } else if signal == Some(SIGSEGV) && stack < limits.memory && run.peak_memory >= stack {
        Some(short_of("stack", "-Hs and -v"))
    } else if matches!(signal, Some(SIGXCPU | SIGKILL)) && used_all_cpu_time {
        Some(short_of("CPU time", "-t"))
    } else {
        None
    }
}

fn disk_full() -> Failure {
    Exit::BadInput
        .because("no verdict: the disk is full")
        .with_hint("make room, or set TMPDIR to a folder on another disk")
}

fn short_of(what: &str, flags: &str) -> Failure {
    Exit::BadInput
        .because(format_args!("no verdict: the machine ran short of {what}"))
        .with_hint(format_args!("see ulimit {flags}"))
}
