//! What this machine lets a program have, whatever the problem's limits are.

use bytesize::ByteSize;
use rustix::process::{Resource, getrlimit};

/// What most systems give, and a small memory limit does not take away.
const USUAL_STACK: ByteSize = ByteSize::mib(8);
/// This many default stacks fit in a limited address space.
const STACKS_IN_ADDRESS_SPACE: u64 = 32;

/// The limit that `ulimit -v` or `ulimit -d` puts on memory that is reserved, even if never touched.
pub(super) fn address_space() -> Option<ByteSize> {
    let limits = [Resource::As, Resource::Data].map(|resource| getrlimit(resource).current);
    limits.into_iter().flatten().min().map(ByteSize)
}

/// The stack for a program that may use `memory`: as much, as far as the system allows.
///
/// glibc reserves this much for each new thread too, which costs only address space until it is
/// used. An unlimited stack would not do, since threads would then get only 2 MiB.
pub(super) fn stack(memory: ByteSize) -> ByteSize {
    let share = address_space().map_or(u64::MAX, |all| all.0 / STACKS_IN_ADDRESS_SPACE);
    let wanted = memory.min(largest_stack()).min(ByteSize(share)).max(USUAL_STACK);
    wanted.min(ceiling(Resource::Stack))
}

/// The hard limit on a resource that is counted in bytes.
pub(super) fn ceiling(resource: Resource) -> ByteSize {
    ByteSize(getrlimit(resource).maximum.unwrap_or(u64::MAX))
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
