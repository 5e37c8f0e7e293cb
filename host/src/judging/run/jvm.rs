//! Sizing Java's memory by the limit. Left alone, the JVM sizes it by the machine, and fills
//! hundreds of megabytes with garbage that would count against a right program.

use std::env;
use std::ffi::OsString;

use bytesize::{ByteSize, MIB};

use super::machine;

const OPTION_VARIABLES: [&str; 3] = ["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"];

/// The heap starts small and is collected often. It may outgrow the limit, so that holding too much
/// is MLE, as in any other language.
pub(super) fn memory_flags(limit: ByteSize) -> Vec<OsString> {
    // Within what the JVM accepts.
    let mebibytes = (limit.0 / MIB).clamp(16, 1 << 16);
    let young = (mebibytes / 8).min(32);
    let address_space = machine::address_space().map(|most| most.0 / MIB);
    let within = |wanted: u64, share: u64| {
        address_space.map_or(wanted, |most| wanted.min(most / share).max(1))
    };
    let stack = mebibytes.min(1024);
    let mut flags = vec![
        "-XX:+UseSerialGC".into(),
        "-XX:MinHeapFreeRatio=20".into(),
        format!("-Xmn{young}m"),
        format!("-Xms{}m", 2 * young),
        format!("-Xmx{}m", within(2 * mebibytes, 2)),
        format!("-Xss{}m", within(stack, 8)),
    ];
    if address_space.is_some() {
        // The launcher gives `-Xss` to the main thread. The JVM would reserve as much for each of
        // its own ten or so, and 1.2 GiB for classes and their code.
        flags.extend([
            format!("-XX:ThreadStackSize={}", within(stack, 128) << 10),
            "-XX:CompressedClassSpaceSize=64m".into(),
            "-XX:ReservedCodeCacheSize=64m".into(),
        ]);
    }
    flags.into_iter().map(OsString::from).collect()
}

/// Whether the user has set up the heap or the collector, which our flags might then contradict.
pub(super) fn is_tuned(arguments: &[OsString]) -> bool {
    let variables = OPTION_VARIABLES.into_iter().filter_map(env::var_os);
    arguments.iter().cloned().chain(variables).any(|text| {
        let tunes = |word: &str| ["-Xm", "-XX:", "@"].iter().any(|start| word.starts_with(start));
        text.to_string_lossy().split_whitespace().any(tunes)
    })
}
