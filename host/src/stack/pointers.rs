//! The functions that a call through a pointer may reach: those whose address the program takes.

use std::collections::{BTreeMap, BTreeSet};

use super::code::Code;
use super::frame::{Callee, Frames};
use super::program::Program;
use super::roots::Roots;
use super::vtables::Vtables;

pub(super) struct Pointers {
    pub(super) taken: BTreeSet<u32>,
    /// For the calls whose pointer is known to come from a table or a field, those that can be there.
    narrowed: BTreeMap<Callee, BTreeSet<u32>>,
    /// What `core::fmt::write` can call. It indexes its arguments, which hides their offsets.
    of_formatting: BTreeSet<u32>,
}

impl Pointers {
    /// Adds the frames of the functions that it finds.
    pub(super) fn find(
        program: &Program<'_>,
        code: &Code,
        roots: &Roots,
        frames: &mut Frames,
    ) -> Self {
        // An address inside a function is a label's. Zero is the null pointer.
        let function = |pointer| {
            let is_start = |&address: &u32| {
                program.is_labelled(address) || program.sized_function_at(address).is_none()
            };
            program
                .pointee(pointer)
                .filter(|&address| pointer != 0 && code.at(address).is_some())
                .filter(is_start)
        };
        let words: BTreeMap<_, _> = code
            .stored_words
            .iter()
            .copied()
            .filter(|(at, _)| !roots.vector_table.contains(at))
            .collect();
        let stored: BTreeMap<_, _> =
            words.iter().filter_map(|(&at, &word)| Some((at, function(word)?))).collect();

        let (mut taken, mut built) = (BTreeSet::new(), BTreeSet::new());
        let mut found: Vec<_> = stored.values().copied().collect();
        loop {
            found.iter().for_each(|&function| frames.add(function, program, code));
            taken.extend(found);
            built.extend(frames.all().flat_map(|(_, frame)| &frame.addresses));
            found = built
                .iter()
                .filter_map(|&address| function(address))
                .filter(|found| !taken.contains(found))
                .collect();
            if found.is_empty() {
                break;
            }
        }
        // Nothing can return from a call of these. Their addresses are taken to be given to the chip.
        taken.retain(|&function| {
            let is_restart =
                Some(function) == roots.reset && frames.of(function).sets_stack_at.is_some();
            !is_restart && !frames.of(function).returns_from_trap
        });

        let referred_to = words.values().chain(&built).copied().collect();
        let vtables = Vtables::find(
            program,
            &stored,
            built.iter().filter_map(|&address| function(address)),
            &referred_to,
        );
        let callees: BTreeSet<_> =
            frames.all().flat_map(|(_, frame)| &frame.calls).map(|call| call.callee).collect();
        let narrowed = callees.into_iter().filter_map(|callee| {
            let targets = match callee {
                Callee::InTable(address) => in_table(address, program, &stored)?,
                Callee::InField(offset) => vtables.in_field(offset),
                _ => return None,
            };
            Some((callee, &targets & &taken))
        });
        Self { narrowed: narrowed.collect(), of_formatting: vtables.of_formatting(), taken }
    }

    pub(super) fn targets(
        &self,
        caller: u32,
        callee: Callee,
        program: &Program<'_>,
    ) -> &BTreeSet<u32> {
        if callee == Callee::AnyPointer && program.name(caller) == "core::fmt::write" {
            return &self.of_formatting;
        }
        self.narrowed.get(&callee).unwrap_or(&self.taken)
    }
}

/// The functions that an index from this `address` can lead to, if it is among the constants.
///
/// A compiler addresses `table[i - 9]` from before the table, and a linker joins many constants into one
/// list. So all the later constants count too. Only riscv-rt's tables are known to be indexed from 0.
fn in_table(
    address: u32,
    program: &Program<'_>,
    stored: &BTreeMap<u32, u32>,
) -> Option<BTreeSet<u32>> {
    const RISCV_RT: [&str; 3] = ["__CORE_INTERRUPTS", "__EXCEPTIONS", "__EXTERNAL_INTERRUPTS"];
    let object = program.object_at(address).filter(|_| program.is_constant(address))?;
    let end = if RISCV_RT.contains(&object.name) { object.addresses.end } else { u32::MAX };
    let entries =
        stored.range(object.addresses.start..end).filter(|&(&at, _)| program.is_constant(at));
    Some(entries.map(|(_, &function)| function).collect::<BTreeSet<_>>())
        .filter(|targets| !targets.is_empty())
}
