//! What `/proc` says of running processes. Where there is none, every size is zero.

use std::fs;
use std::sync::LazyLock;

use bytesize::ByteSize;
use rustix::process::{Pid, getpid};

pub(super) struct Process {
    pub(super) pid: Pid,
    parent: Option<Pid>,
    group: Option<Pid>,
}

impl Process {
    fn read(name: &str) -> Option<Self> {
        let pid = parse_pid(name)?;
        let stat = fs::read(format!("/proc/{name}/stat")).ok()?;
        // The fields follow the program's name, which is in brackets and may hold any byte.
        let fields = str::from_utf8(stat.rsplit(|&byte| byte == b')').next()?).ok()?;
        let mut after_state = fields.split_whitespace().skip(1).map(parse_pid);
        Some(Self { pid, parent: after_state.next()?, group: after_state.next()? })
    }
}

fn parse_pid(text: &str) -> Option<Pid> {
    Pid::from_raw(text.parse().ok().filter(|&number| number > 0)?)
}

/// The members of a leader's group, and their descendants. It reads every process's entry.
pub(super) fn family(leader: Pid) -> Vec<Process> {
    let entries = fs::read_dir("/proc").into_iter().flatten().flatten();
    let (mut family, mut others): (Vec<_>, Vec<_>) = entries
        .filter_map(|entry| Process::read(entry.file_name().to_str()?))
        .partition(|process| process.pid == leader || process.group == Some(leader));
    let mut next = 0;
    while let Some(parent) = family.get(next).map(|member| member.pid) {
        family.extend(others.extract_if(.., |process| process.parent == Some(parent)));
        next += 1;
    }
    family
}

/// What a leader's family holds now, in all.
pub(super) fn family_resident(leader: Pid) -> ByteSize {
    ByteSize(family(leader).iter().map(|member| size(member.pid, "VmRSS:").0).sum())
}

/// The most that a process has held since its last `exec`.
pub(super) fn peak_resident(pid: Pid) -> ByteSize {
    size(pid, "VmHWM:")
}

/// The size of our code and our libraries', resident or not.
pub(super) fn own_code() -> ByteSize {
    static CODE: LazyLock<ByteSize> =
        LazyLock::new(|| size(getpid(), "VmExe:") + size(getpid(), "VmLib:"));
    *CODE
}

fn size(pid: Pid, label: &str) -> ByteSize {
    let status = fs::read(format!("/proc/{}/status", pid.as_raw_pid())).unwrap_or_default();
    let kibibytes = String::from_utf8_lossy(&status)
        .lines()
        .find_map(|line| line.strip_prefix(label)?.split_whitespace().next()?.parse().ok());
    ByteSize::kib(kibibytes.unwrap_or(0))
}
