//! Where an ELF file puts things in a chip's memory.

use std::ops::Range;

use object::elf::{EM_ARM, PT_LOAD};
use object::read::elf::{ElfFile, FileHeader, ProgramHeader};
use object::{Endian, Object, ObjectSection, ObjectSymbol};
use sidestep_core::Bytes;

use super::statics::{addresses, in_ram};

/// RAM ends on a multiple of this, as a stack's top must.
const LEAST_ALIGNMENT: u64 = 8;

/// An image's use of flash and RAM.
pub(super) struct Layout {
    pub(super) architecture: u16,
    pub(super) flash_origin: u64,
    /// The bytes of each segment that is flashed.
    loaded: Vec<Vec<u8>>,
    /// The addresses of each section in RAM but the stack.
    statics: Vec<Range<u64>>,
    /// The strictest among the statics.
    alignment: u64,
    stack_top: Option<u64>,
    stack_bottom: Option<u64>,
}

impl Layout {
    /// `None` if the file loads nothing, as before it is linked, or is cut short.
    pub(super) fn of<H: FileHeader>(file: &ElfFile<H>) -> Option<Self> {
        let endian = file.endian();
        let segments = file.elf_program_headers().iter();
        let segments =
            segments.filter(|s| s.p_type(endian) == PT_LOAD && s.p_filesz(endian).into() > 0);
        let loaded = segments.clone().map(|s| s.data(endian, file.data()).ok().map(Vec::from));

        let statics = in_ram(file);
        let architecture = file.elf_header().e_machine(endian);
        let symbol = |name| file.symbol_by_name(name).map(|symbol| symbol.address());
        let stack = file.section_by_name(".stack").map(|section| addresses(&section));
        // A Cortex-M takes its stack pointer from the first word of the vector table.
        let first_vector = || {
            let table = file.section_by_name(".vector_table").filter(|_| architecture == EM_ARM)?;
            Some(endian.read_u32_bytes(*table.data().ok()?.first_chunk()?).into())
        };
        Some(Self {
            architecture,
            flash_origin: segments.map(|segment| segment.p_paddr(endian).into()).min()?,
            loaded: loaded.collect::<Option<_>>()?,
            alignment: statics.iter().map(ObjectSection::align).fold(LEAST_ALIGNMENT, u64::max),
            statics: statics.iter().map(addresses).collect(),
            stack_top: symbol("_stack_start")
                .or(stack.as_ref().map(|stack| stack.end))
                .or_else(first_vector),
            stack_bottom: symbol("_stack_end").or(stack.map(|stack| stack.start)),
        })
    }

    pub(super) fn flash(&self) -> Bytes {
        Bytes(self.loaded.iter().map(Vec::len).sum())
    }

    pub(super) fn static_ram(&self) -> Bytes {
        total(self.statics.iter().cloned())
    }

    pub(super) fn holds(&self, text: &str) -> bool {
        let mut windows = self.loaded.iter().flat_map(|segment| segment.windows(text.len()));
        windows.any(|window| window == text.as_bytes())
    }

    /// Whether the stack and the statics all lie in `ram`.
    pub(super) fn fits(&self, ram: &Range<u64>) -> bool {
        let statics = self.statics.iter().flat_map(|section| [section.start, section.end]);
        let mut ends = statics.chain(self.stack_top).chain(self.stack_bottom);
        ends.all(|address| (ram.start..=ram.end).contains(&address))
    }

    /// Whether the stack lies below all the statics, so that an overflow leaves RAM.
    pub(super) fn has_stack_first(&self) -> bool {
        self.stack_top.is_some_and(|top| self.statics.iter().all(|section| top <= section.start))
    }

    /// The RAM that the stack and the statics take up, with their padding. A stripped image does
    /// not say where a stack that lies first ends: that is at the RAM's `origin`, if it is known.
    pub(super) fn ram(&self, origin: Option<u64>) -> Option<Bytes> {
        let top = self.stack_top?;
        let bottom = match self.stack_bottom {
            Some(bottom) => bottom,
            None if self.has_stack_first() => origin?,
            None => self.end_of_statics_below(top)?,
        };
        let padded = self.statics.iter().map(|section| {
            Some(section.start..section.end.checked_next_multiple_of(self.alignment)?)
        });
        let stack = (bottom < top).then_some(bottom..top);
        let mut regions = padded.chain([stack]).collect::<Option<Vec<_>>>()?;
        regions.sort_by_key(|region| region.start);
        // Padding may reach into the next region, and must count once.
        let mut counted = 0;
        Some(total(regions.into_iter().map(|region| {
            let start = region.start.max(counted);
            counted = region.end.max(counted);
            start..counted
        })))
    }

    /// Where a stack meets the statics, unless they are too far off to share its bank of RAM.
    fn end_of_statics_below(&self, top: u64) -> Option<u64> {
        /// More than the largest bank on a Cortex-M chip, and less than the usual step to the next.
        const FARTHEST: u64 = 8 << 20;
        let ends = self.statics.iter().map(|section| section.end);
        ends.filter(|&end| end <= top && top - end <= FARTHEST).max()
    }
}

fn total(regions: impl Iterator<Item = Range<u64>>) -> Bytes {
    let bytes = regions.map(|region| region.end - region.start).fold(0, u64::saturating_add);
    Bytes(usize::try_from(bytes).unwrap_or(usize::MAX))
}
