//! Where a chip starts to run code of its own accord: at reset, and in each handler.

use std::collections::BTreeSet;
use std::ops::Range;

use super::code::Code;
use super::frame::{Callee, Frame, Frames, SCB, VTOR};
use super::program::{Architecture, Program};

/// A Cortex-M stacks eight registers at an interrupt, and may skip a word to align the stack.
const BASIC_ENTRY_BYTES: u64 = 8 * 4 + 4;

/// Once floating point is in use, it makes room for 18 words more.
const EXTENDED_ENTRY_BYTES: u64 = BASIC_ENTRY_BYTES + 18 * 4;

/// A Cortex-M has at most so many vectors.
const MOST_VECTORS: u32 = 512;

#[derive(Default)]
pub(super) struct Roots {
    pub(super) reset: Option<u32>,
    /// The words that only the chip reads.
    pub(super) vector_table: Range<u32>,
    /// What the hardware stacks before a handler runs.
    pub(super) entry_bytes: u64,
    pub(super) vectored: BTreeSet<u32>,
    /// RISC-V's entries for all traps alike.
    pub(super) direct: BTreeSet<u32>,
    /// Whether the program gives the chip a table that it may fill as it runs.
    pub(super) has_moved_vectors: bool,
}

impl Roots {
    /// Adds the frames of all functions, since any may install a handler.
    pub(super) fn find(program: &Program<'_>, code: &Code, frames: &mut Frames) -> Self {
        let mut roots =
            Self { reset: code.at(program.entry).map(|_| program.entry), ..Self::default() };
        if program.architecture == Architecture::Thumb {
            roots.entry_bytes =
                if code.uses_floating_point { EXTENDED_ENTRY_BYTES } else { BASIC_ENTRY_BYTES };
            roots.read_vector_table(program, code);
        }
        // Millicode is first met where it is called, which shows the register that it returns by.
        let is_millicode = |address| {
            program
                .symbols_at(address)
                .iter()
                .any(|name| name.starts_with("__riscv_save") || name.starts_with("OUTLINED"))
        };
        let (late, early): (Vec<_>, Vec<_>) =
            program.labels().partition(|&address| is_millicode(address));
        let functions =
            early.into_iter().chain(late).chain(roots.reset).chain(roots.vectored.clone());
        functions.for_each(|function| frames.add(function, program, code));

        let bases: BTreeSet<_> =
            frames.all().flat_map(|(_, frame)| frame.vector_bases.clone()).collect();
        match program.architecture {
            Architecture::Thumb => {
                // Through a variable that points there, any code may write the register.
                let is_pointed_to = |&(at, word): &(u32, u32)| {
                    matches!(word, SCB | VTOR)
                        && program.object_at(at).is_some()
                        && program.section_at(at).is_some_and(|section| section.is_writable)
                };
                roots.has_moved_vectors =
                    bases.iter().any(|&base| base != Some(roots.vector_table.start))
                        || code.stored_words.iter().any(is_pointed_to);
            }
            Architecture::RiscV => roots.find_trap_entries(&bases, program, code, frames),
        }
        roots
    }

    fn read_vector_table(&mut self, program: &Program<'_>, code: &Code) {
        let vector = |address: u32| {
            program.pointee(program.number_at(address, 4)?).filter(|&to| code.at(to).is_some())
        };
        let Some(table) = find_vector_table(program, code, vector) else { return };

        // Its end is sure only if it has a section or a symbol of its own. Otherwise all that lies before the
        // next code may be vectors, or may be constants that the program reads.
        let section =
            program.section_at(table).filter(|section| section.name.to_lowercase().contains("vec"));
        let symbol = program
            .object_at(table)
            .map(|table| &table.addresses)
            .filter(|addresses| addresses.len() > 8);
        let sure_end =
            section.map(|section| section.addresses.end).max(symbol.map(|addresses| addresses.end));
        let section_end = program.section_at(table).map_or(table, |section| section.addresses.end);
        let words = (table..table.saturating_add(4 * MOST_VECTORS)).step_by(4);
        let words =
            words.take_while(|&word| !code.covers(word) && program.number_at(word, 4).is_some());
        let is_like_vector = |&word: &u32| {
            word - table < 8 || vector(word).is_some() || program.number_at(word, 4) == Some(0)
        };
        let run_end = words
            .clone()
            .find(|word| !is_like_vector(word))
            .or(words.clone().last().map(|last| last + 4))
            .unwrap_or(table);
        // A device's vectors may follow the core's in a section of their own.
        let vectors = words.filter(|&word| word < sure_end.unwrap_or(section_end).max(run_end));

        self.reset = vector(table + 4);
        self.vectored =
            vectors.skip(2).filter_map(vector).filter(|&to| Some(to) != self.reset).collect();
        self.vector_table = table..sure_end.unwrap_or(run_end);
    }

    /// They are where `mtvec` points, and wherever else code returns from a trap.
    fn find_trap_entries(
        &mut self,
        bases: &BTreeSet<Option<u32>>,
        program: &Program<'_>,
        code: &Code,
        frames: &mut Frames,
    ) {
        for &base in bases.iter().flatten() {
            let (table, is_vectored) = (base & !3, base & 3 == 1);
            if !is_vectored {
                self.direct.extend(code.at(table).map(|_| table));
                continue;
            }
            // A table of jumps, in which unused places may be empty.
            let end = program.function_at(table).end.min(table.saturating_add(4 * MOST_VECTORS));
            self.vectored
                .extend((table..end).step_by(4).filter_map(|place| code.at(place)?.jump_target()));
            self.vectored.extend(
                code.at(table).filter(|first| first.jump_target().is_none()).map(|_| table),
            );
        }
        self.vectored.retain(|&handler| Some(handler) != self.reset && code.at(handler).is_some());
        self.direct
            .iter()
            .chain(&self.vectored)
            .for_each(|&entry| frames.add(entry, program, code));

        // A label inside a handler, or a table that jumps to one, is not another.
        let is_handler = |&(address, frame): &(u32, &Frame)| {
            let is_unlisted = !self.direct.contains(&address) && !self.vectored.contains(&address);
            let is_whole =
                program.starts_function(address) || bases.contains(&None) || bases.is_empty();
            frame.returns_from_trap
                && is_unlisted
                && is_whole
                && Some(address) != self.reset
                && program.function_at(address).start == address
        };
        let others: Vec<_> = frames.all().filter(is_handler).map(|(address, _)| address).collect();
        let tail_called = |address: &u32| {
            let mut calls =
                self.direct.iter().chain(&self.vectored).flat_map(|&entry| &frames.of(entry).calls);
            calls.any(|call| call.is_tail && call.callee == Callee::Function(*address))
        };
        let others: Vec<_> = others.into_iter().filter(|address| !tail_called(address)).collect();
        // If `mtvec` is unknown, a lone handler must take every trap.
        match others[..] {
            [only] if self.direct.is_empty() && self.vectored.is_empty() => {
                self.direct.insert(only);
            }
            _ => self.vectored.extend(others),
        }
    }
}

/// The table starts with a stack pointer and the `vector` for reset. It is surest if that is the ELF file's
/// entry, then if it starts a section, and then if the two vectors for faults follow.
fn find_vector_table(
    program: &Program<'_>,
    code: &Code,
    vector: impl Fn(u32) -> Option<u32>,
) -> Option<u32> {
    let reset_of = |table: u32| {
        let is_stack_top = |top: &u32| top.is_multiple_of(4) && (*top == 0 || !code.covers(*top));
        program.number_at(table, 4).filter(is_stack_top).filter(|_| !code.covers(table))?;
        vector(table.checked_add(4)?)
    };
    let starts = || program.sections.iter().map(|section| section.addresses.start);
    let aligned = || {
        program.sections.iter().flat_map(|section| {
            let start = section.addresses.start;
            (start.saturating_add(127) & !127..start.saturating_add(section.bytes.len() as u32))
                .step_by(128)
        })
    };
    let has_stack =
        |&table: &u32| reset_of(table).is_some() && program.number_at(table, 4) != Some(0);
    let has_faults =
        |&table: &u32| [8, 12].iter().all(|&offset| vector(table.saturating_add(offset)).is_some());
    let by_entry = starts().chain(aligned()).find(|&table| reset_of(table) == Some(program.entry));
    by_entry
        .or_else(|| starts().find(has_stack))
        .or_else(|| aligned().filter(has_stack).find(has_faults))
}
