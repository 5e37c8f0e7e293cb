//! The functions that a call through a pointer may reach: those whose address the program takes.

use std::collections::{BTreeMap, BTreeSet};

use super::code::Code;
use super::frame::{Callee, Frames};
use super::program::Program;
use super::roots::Roots;

pub(super) struct Pointers {
    pub(super) taken: BTreeSet<u32>,
    /// For each address that a call's pointer is loaded from by index, the functions in that table.
    tables: BTreeMap<u32, BTreeSet<u32>>,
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

        let indexed =
            frames.all().flat_map(|(_, frame)| &frame.calls).filter_map(|call| match call.callee {
                Callee::InTable(address) => Some(address),
                _ => None,
            });
        let mut tables: BTreeMap<_, _> = indexed
            .filter_map(|address| Some((address, table_at(address, program, &stored)?)))
            .collect();
        // `table[i - 1]` may be addressed from the start of the table before. Then nothing seems to use it.
        built.extend(words.values().chain(tables.keys()));
        let unused =
            program.objects.iter().map(|(&start, &size)| start..start.saturating_add(size));
        let unused = unused.filter(|object| built.range(object.clone()).next().is_none());
        let strays: Vec<_> =
            unused.flat_map(|object| stored.range(object)).map(|(_, &function)| function).collect();
        tables.values_mut().for_each(|table| table.extend(&strays));
        Self { taken, tables }
    }

    pub(super) fn targets(&self, callee: Callee) -> &BTreeSet<u32> {
        match callee {
            Callee::InTable(address) => self.tables.get(&address).unwrap_or(&self.taken),
            _ => &self.taken,
        }
    }
}

/// The functions in the constant that holds this `address`, if the address is in its first element.
fn table_at(
    address: u32,
    program: &Program<'_>,
    stored: &BTreeMap<u32, u32>,
) -> Option<BTreeSet<u32>> {
    let (&start, &size) = program.objects.range(..=address).next_back()?;
    let section = program.section_at(start).filter(|section| !section.is_writable)?;
    // The linker can make a list of many constants, whose start it marks.
    let end = if program.markers.contains(&start) {
        section.addresses.end
    } else {
        start.saturating_add(size)
    };
    let entries = stored.range(start..end);
    (address < end && *entries.clone().next()?.0 >= address)
        .then(|| entries.map(|(_, &function)| function).collect())
}
