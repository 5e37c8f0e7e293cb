//! Narrowing the targets of Rust's calls through pointers, by the offset that the pointer is loaded from.
//!
//! A method of a `dyn` value is loaded from its slot in a vtable, which nothing copies. A function that
//! `format_args!` names is loaded from the first two words of an argument. Any other pointer may be anywhere.

use std::collections::{BTreeMap, BTreeSet};

use super::program::Program;

/// A vtable starts with the function that drops the value, the value's size, and its alignment.
const FIRST_METHOD: u32 = 12;

/// The size of an argument of `format_args!`.
const ARGUMENT_BYTES: u32 = 8;

#[derive(Default)]
pub(super) struct Vtables {
    /// Each function in a vtable, after its slot's offset.
    slots: BTreeSet<(u32, u32)>,
    formatters: BTreeSet<u32>,
    others: BTreeSet<u32>,
}

impl Vtables {
    /// From the functions that are `stored`, by where, and those whose address is `built`. Each vtable starts
    /// at an address that is `referred_to`, and ends by the next.
    pub(super) fn find(
        program: &Program<'_>,
        stored: &BTreeMap<u32, u32>,
        built: impl Iterator<Item = u32>,
        referred_to: &BTreeSet<u32>,
    ) -> Self {
        let (mut vtables, mut rest) = (Self::default(), stored.clone());
        let is_rust = |function: &&u32| {
            program
                .symbols_at(**function)
                .iter()
                .any(|name| rustc_demangle::try_demangle(name).is_ok())
        };
        for &start in referred_to.iter().filter(|&&start| has_header(start, program, stored)) {
            let method = |offset| {
                let at = start
                    .checked_add(offset)
                    .filter(|at| !referred_to.contains(at) && program.object_at(*at).is_none())?;
                Some((offset, *stored.get(&at).filter(is_rust)?))
            };
            for (offset, function) in (FIRST_METHOD..).step_by(4).map_while(method) {
                vtables.slots.insert((offset, function));
                rest.remove(&(start + offset));
            }
        }
        for function in rest.into_values().chain(built) {
            let name = program.name(function);
            let is_formatter = name.contains("core::fmt::") && name.ends_with("::fmt");
            if is_formatter { &mut vtables.formatters } else { &mut vtables.others }
                .insert(function);
        }
        vtables
    }

    /// Those of an argument, and `write_str`, which is the first method of `Write`.
    pub(super) fn of_formatting(&self) -> BTreeSet<u32> {
        &self.in_field(0) | &self.in_field(FIRST_METHOD)
    }

    /// The functions whose address can be so many bytes into a structure.
    pub(super) fn in_field(&self, offset: u32) -> BTreeSet<u32> {
        let methods =
            self.slots.range((offset, 0)..=(offset, u32::MAX)).map(|(_, function)| function);
        let formatters = self.formatters.iter().filter(|_| (offset as i32) < ARGUMENT_BYTES as i32);
        methods.chain(formatters).chain(&self.others).copied().collect()
    }
}

/// Whether a constant with no name starts as a vtable does.
fn has_header(start: u32, program: &Program<'_>, stored: &BTreeMap<u32, u32>) -> bool {
    let word = |index: u32| program.number_at(start.checked_add(4 * index)?, 4);
    let (Some(drop), Some(size), Some(alignment)) = (word(0), word(1), word(2)) else {
        return false;
    };
    let is_layout = alignment.is_power_of_two() && size.is_multiple_of(alignment);
    program.is_constant(start)
        && start.is_multiple_of(4)
        && is_layout
        && (drop == 0 || stored.contains_key(&start))
}
