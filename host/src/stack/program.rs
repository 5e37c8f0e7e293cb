//! A linked program's memory and symbols, by address.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use object::elf::{
    EM_ARM, EM_RISCV, SHF_ALLOC, SHF_EXECINSTR, SHF_WRITE, STT_FUNC, STT_NOTYPE, STT_OBJECT,
};
use object::read::elf::{ElfFile32, FileHeader, SectionHeader};
use object::{LittleEndian, Object, ObjectSection, ObjectSymbol};

use super::assumptions::Pattern;
use super::obstacle::NoBound;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Architecture {
    Thumb,
    RiscV,
}

pub(super) struct Section<'elf> {
    pub(super) name: &'elf str,
    pub(super) addresses: Range<u32>,
    /// Empty if it starts as zeros.
    pub(super) bytes: &'elf [u8],
    pub(super) is_writable: bool,
    is_executable: bool,
}

/// A variable or constant that has a symbol.
pub(super) struct NamedData<'elf> {
    pub(super) name: &'elf str,
    pub(super) addresses: Range<u32>,
}

/// The names of a place in the code.
#[derive(Default)]
struct Label<'elf> {
    /// Those of functions first.
    names: Vec<&'elf str>,
    is_function: bool,
    /// 0 if it is not given, as is common in assembly.
    size: u32,
}

pub(super) struct Program<'elf> {
    pub(super) architecture: Architecture,
    pub(super) entry: u32,
    /// RISC-V's `gp`, which start-up code sets once.
    pub(super) global_pointer: Option<u32>,
    pub(super) sections: Vec<Section<'elf>>,
    objects: BTreeMap<u32, NamedData<'elf>>,
    /// Places among the data that the linker or assembly has named, such as the start of a list.
    pub(super) markers: BTreeSet<u32>,
    labels: BTreeMap<u32, Label<'elf>>,
    /// Where code or data begins, and whether it is code.
    borders: BTreeMap<u32, bool>,
}

impl<'elf> Program<'elf> {
    pub(super) fn read(elf: &'elf [u8]) -> Result<Self, NoBound> {
        let file = ElfFile32::<LittleEndian>::parse(elf).map_err(|_| NoBound::Architecture)?;
        let architecture = match file.elf_header().e_machine(LittleEndian) {
            EM_ARM => Architecture::Thumb,
            EM_RISCV => Architecture::RiscV,
            _ => return Err(NoBound::Architecture),
        };
        let sections = file.sections().filter_map(|section| {
            let flags = section.elf_section_header().sh_flags(LittleEndian);
            let start = section.address() as u32;
            (flags & SHF_ALLOC != 0 && section.size() > 0).then_some(Section {
                name: section.name().unwrap_or_default(),
                addresses: start..start.saturating_add(section.size() as u32),
                bytes: section.data().unwrap_or_default(),
                is_writable: flags & SHF_WRITE != 0,
                is_executable: flags & SHF_EXECINSTR != 0,
            })
        });
        let mut program = Self {
            architecture,
            entry: file.entry() as u32 & !1,
            global_pointer: file.symbol_by_name("__global_pointer$").map(|gp| gp.address() as u32),
            sections: sections.collect(),
            objects: BTreeMap::new(),
            markers: BTreeSet::new(),
            labels: BTreeMap::new(),
            borders: BTreeMap::new(),
        };
        program.sections.sort_by_key(|section| section.addresses.start);
        let code: Vec<_> =
            program.sections.iter().filter(|section| section.is_executable).collect();
        if code.windows(2).any(|pair| pair[0].addresses.end > pair[1].addresses.start) {
            return Err(NoBound::Overlays);
        }
        program.read_symbols(&file)?;
        Ok(program)
    }

    fn read_symbols(&mut self, file: &ElfFile32<'elf, LittleEndian>) -> Result<(), NoBound> {
        let mut has_arm_code = false;
        for symbol in file.symbols() {
            let (name, size) = (symbol.name().unwrap_or_default(), symbol.size() as u32);
            let (kind, address) = (symbol.elf_symbol().st_type(), symbol.address() as u32);
            let section =
                symbol.section_index().and_then(|index| file.section_by_index(index).ok());
            let flags =
                section.map_or(0, |section| section.elf_section_header().sh_flags(LittleEndian));
            // Mapping symbols mark where code and data begin.
            match (kind, name.as_bytes()) {
                _ if flags & SHF_ALLOC == 0 => {}
                (STT_NOTYPE, [b'$', mark, ..]) => {
                    has_arm_code |= *mark == b'a';
                    *self.borders.entry(address).or_default() |= matches!(mark, b't' | b'x');
                }
                (STT_OBJECT, [first, ..]) if size > 0 && *first != b'.' => {
                    let addresses = address..address.saturating_add(size);
                    self.objects.insert(address, NamedData { name, addresses });
                }
                (STT_FUNC, _) => {
                    let label = self.labels.entry(address & !1).or_default();
                    label.names.insert(0, name);
                    (label.is_function, label.size) = (true, label.size.max(size));
                }
                (STT_NOTYPE, [first, ..]) if *first != b'.' => {
                    self.markers.insert(address);
                    if flags & SHF_EXECINSTR != 0 {
                        self.labels.entry(address & !1).or_default().names.push(name);
                    }
                }
                _ => {}
            }
        }
        if self.architecture == Architecture::RiscV {
            self.mark_borders_by_labels();
        }
        match self.borders.values().any(|&is_code| is_code) && !self.labels.is_empty() {
            true => Ok(()),
            false => Err(if has_arm_code { NoBound::Architecture } else { NoBound::Stripped }),
        }
    }

    /// RISC-V's older tools write no mapping symbols, and none marks constants that follow the code.
    fn mark_borders_by_labels(&mut self) {
        let mut end = 0;
        for (&start, label) in &self.labels {
            if start >= end && self.borders.get(&start) != Some(&false)
                || label.is_function
                || start == end
            {
                self.borders.insert(start, true);
            }
            if start.saturating_add(label.size) > end.max(start) {
                end = start.saturating_add(label.size);
                self.borders.entry(end).or_insert(false);
            }
        }
        self.borders.extend(self.objects.keys().map(|&start| (start, false)));
    }

    /// Each stretch of instructions, with its address.
    pub(super) fn code(&self) -> impl Iterator<Item = (u32, &'elf [u8])> {
        let ends = self.borders.keys().skip(1).copied().chain([u32::MAX]);
        self.borders.iter().zip(ends).filter_map(|((&start, &is_code), end)| {
            let bytes = self.bytes_from(start).filter(|_| is_code)?;
            Some((start, &bytes[..bytes.len().min((end - start) as usize)]))
        })
    }

    pub(super) fn section_at(&self, address: u32) -> Option<&Section<'elf>> {
        let holding = self.sections.iter().filter(|section| section.addresses.contains(&address));
        holding.max_by_key(|section| section.bytes.len())
    }

    pub(super) fn is_constant(&self, address: u32) -> bool {
        self.section_at(address).is_some_and(|section| !section.is_writable)
    }

    pub(super) fn object_at(&self, address: u32) -> Option<&NamedData<'elf>> {
        let (_, object) = self.objects.range(..=address).next_back()?;
        object.addresses.contains(&address).then_some(object)
    }

    fn bytes_from(&self, address: u32) -> Option<&'elf [u8]> {
        let section = self.section_at(address)?;
        section.bytes.get((address - section.addresses.start) as usize..)
    }

    /// The number that so many `bytes` hold at first.
    pub(super) fn number_at(&self, address: u32, bytes: u8) -> Option<u32> {
        let bytes = self.bytes_from(address)?.get(..bytes.into())?;
        Some(bytes.iter().rev().fold(0, |number, &byte| number << 8 | u32::from(byte)))
    }

    /// Where a pointer to code leads. On Thumb its lowest bit is set.
    pub(super) fn pointee(&self, pointer: u32) -> Option<u32> {
        (pointer & 1 == u32::from(self.architecture == Architecture::Thumb)).then_some(pointer & !1)
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = u32> {
        self.labels.keys().copied()
    }

    pub(super) fn is_labelled(&self, address: u32) -> bool {
        self.labels.contains_key(&address)
    }

    /// Whether a symbol says that a function starts here. A label in assembly may not say so.
    pub(super) fn starts_function(&self, address: u32) -> bool {
        self.labels.get(&address).is_some_and(|label| label.is_function)
    }

    /// The function of a given size that holds this address, if any does.
    pub(super) fn sized_function_at(&self, address: u32) -> Option<Range<u32>> {
        let mut before = self.labels.range(..=address).rev();
        let (&start, label) = before.find(|(_, label)| label.is_function)?;
        Some(start..start.saturating_add(label.size)).filter(|extent| extent.contains(&address))
    }

    /// The same, or else the stretch between the labels around it.
    pub(super) fn function_at(&self, address: u32) -> Range<u32> {
        self.sized_function_at(address).unwrap_or_else(|| {
            let start = self.labels.range(..=address).next_back().map_or(0, |(&start, _)| start);
            let end = self.labels.range(address.saturating_add(1)..).next();
            start..end.map_or(u32::MAX, |(&end, _)| end)
        })
    }

    /// Its symbols, as the linker has them.
    pub(super) fn symbols_at(&self, address: u32) -> &[&'elf str] {
        self.labels.get(&address).map_or(&[], |label| &label.names)
    }

    /// Whether it is the C library's loop over a list of functions, which may be empty or absent.
    pub(super) fn runs_constructors(&self, function: u32) -> bool {
        self.symbols_at(function)
            .iter()
            .any(|name| matches!(*name, "__libc_init_array" | "__libc_fini_array"))
    }

    pub(super) fn functions_named(&self, pattern: &Pattern) -> impl Iterator<Item = u32> {
        let matches = |name: &&str| pattern.matches(name) || pattern.matches(&demangled(name));
        self.labels().filter(move |&address| self.symbols_at(address).iter().any(matches))
    }

    pub(super) fn name(&self, address: u32) -> String {
        let Some((start, Label { names, .. })) = self.labels.range(..=address).next_back() else {
            return format!("{address:#x}");
        };
        // A default handler also has the name of each interrupt that it stands in for.
        let name =
            demangled(names.iter().find(|name| name.starts_with("Default")).unwrap_or(&names[0]));
        if *start == address { name } else { format!("{name}+{:#x}", address - start) }
    }
}

fn demangled(symbol: &str) -> String {
    format!("{:#}", rustc_demangle::demangle(symbol))
}
