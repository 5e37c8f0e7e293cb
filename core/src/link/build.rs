//! Telling one build of a firmware from another.

/// Identifies a build: the 32-bit FNV-1a hash of its sections `.text` and `.rodata`, in that order.
/// A board takes them from its flash, and a host from the ELF file. It takes linear time.
///
/// defmt's strings are in neither section. To cover them, link with `--build-id` and put the note
/// that this makes in `.rodata`, as the example firmware's `build-id.x` does.
///
/// ```
/// assert_eq!(sidestep_core::link::build_id(b"foo", b"bar"), 0xBF9C_F968);
/// ```
#[must_use]
pub fn build_id(text: &[u8], rodata: &[u8]) -> u32 {
    const OFFSET_BASIS: u32 = 0x811C_9DC5;
    const PRIME: u32 = 0x0100_0193;
    let mix = |hash: u32, &byte: &u8| (hash ^ u32::from(byte)).wrapping_mul(PRIME);
    text.iter().chain(rodata).fold(OFFSET_BASIS, mix)
}
