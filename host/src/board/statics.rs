//! Which of an image's sections take up RAM. An ELF file does not say which addresses are RAM.

use std::ops::Range;

use object::elf::{EM_ARM, EM_RISCV, PT_LOAD, SHF_ALLOC, SHF_WRITE};
use object::read::elf::{ElfFile, ElfSection, FileHeader, ProgramHeader, SectionHeader};
use object::{Object, ObjectSection};

/// The part of a Cortex-M's addresses that the architecture sets aside for RAM.
const CORTEX_M_RAM: Range<u64> = 0x2000_0000..0x4000_0000;

/// Sections that are no further apart, beyond their alignment, share a memory.
const WIDEST_GAP: u64 = 64;

/// All but the stack. Code and constants count if they are copied from flash, or lie where RAM must be.
pub(super) fn in_ram<'data, 'file, H: FileHeader>(
    file: &'file ElfFile<'data, H>,
) -> Vec<ElfSection<'data, 'file, H>> {
    let (endian, architecture) = (file.endian(), file.elf_header().e_machine(file.endian()));
    let has_flag = |section: &ElfSection<H>, flag| {
        section.elf_section_header().sh_flags(endian).into() & u64::from(flag) != 0
    };
    // How far from where it runs an address is stored. Flash may be seen at two addresses.
    let displacement = |address: u64| {
        let mut segments =
            file.elf_program_headers().iter().filter(|segment| segment.p_type(endian) == PT_LOAD);
        let segment = segments
            .find(|s| address.wrapping_sub(s.p_vaddr(endian).into()) < s.p_memsz(endian).into());
        segment.map_or(0, |s| s.p_vaddr(endian).into().wrapping_sub(s.p_paddr(endian).into()))
    };
    let is_surely_ram = |section: &ElfSection<H>| {
        let is_copied = ![0, displacement(file.entry())].contains(&displacement(section.address()));
        let is_variables = section.name().is_ok_and(|name| name.contains("bss"));
        is_copied
            || is_variables
            || architecture == EM_ARM && CORTEX_M_RAM.contains(&section.address())
    };

    let sections =
        file.sections().filter(|section| has_flag(section, SHF_ALLOC) && section.size() > 0);
    let mut sections: Vec<_> = sections.collect();
    sections.sort_by_key(ObjectSection::address);
    let is_on_chip = [EM_ARM, EM_RISCV].contains(&architecture);
    let memories = sections.chunk_by(|low, high| {
        high.address().saturating_sub(addresses(low).end) <= WIDEST_GAP.max(high.align())
    });
    let ram = memories.filter(|memory| is_on_chip && memory.iter().any(is_surely_ram));
    let ram: Vec<_> = ram.flatten().map(ObjectSection::index).collect();
    sections.retain(|section| {
        (has_flag(section, SHF_WRITE) || ram.contains(&section.index()))
            && section.name() != Ok(".stack")
    });
    sections
}

pub(super) fn addresses<'data>(section: &impl ObjectSection<'data>) -> Range<u64> {
    section.address()..section.address().saturating_add(section.size())
}
