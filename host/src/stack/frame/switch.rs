//! Where a jump through a table can go within its function.
//!
//! Rust leaves out the test of an index that it knows is in range. So a table is taken to go on for as
//! long as its entries lead into the function. One entry too many only adds a path.

use std::ops::Range;

use super::value::Table;
use crate::stack::code::{Code, Width};
use crate::stack::program::Program;

/// Whether it is one of Thumb's two ways to do nothing.
pub(super) fn is_padding(halfword: u32) -> bool {
    matches!(halfword, 0x46C0 | 0xBF00)
}

#[derive(Default)]
pub(super) struct Cases {
    pub(super) targets: Vec<u32>,
    /// Those of two last bytes that look like padding. They count only if nothing else leads there.
    pub(super) doubtful: Vec<u32>,
}

pub(super) fn cases(
    table: Table,
    function: &Range<u32>,
    program: &Program<'_>,
    code: &Code,
) -> Cases {
    let (mut cases, Table { width, shift, addend, .. }) = (Cases::default(), table);
    for address in (table.address..u32::MAX).step_by(width.bytes.into()) {
        let Some(entry) = program.number_at(address, width.bytes) else { break };
        let target = (width.extend(entry) << shift).wrapping_add(addend) & !1;
        let has_ended =
            code.literals.contains(&address) || function.contains(&address) && code.covers(address);
        let is_cold_part = || {
            program
                .symbols_at(program.function_at(target).start)
                .iter()
                .any(|name| name.contains(".cold"))
        };
        if has_ended
            || (table.address..=address).contains(&target)
            || !(function.start..=function.end).contains(&target) && !is_cold_part()
        {
            break;
        }
        // A case that cannot occur has no code, so its entry may lead to whatever follows.
        if target == function.start || target == function.end || code.at(target).is_none() {
            continue;
        }
        let is_padding = address % 4 >= 2
            && program.number_at(address & !1, 2).is_some_and(is_padding)
            && width.bytes < 4;
        if is_padding { &mut cases.doubtful } else { &mut cases.targets }.push(target);
    }
    cases
}

/// The addresses in a table that is itself a run of jumps. Its last entry may be the case itself.
pub(super) fn jumps_from(first: u32, code: &Code) -> Vec<u32> {
    let jump_at = |address| code.at(address).filter(|at| at.jump_target().is_some());
    let after = |&address: &u32| {
        jump_at(address).map(|jump| jump.end).filter(|&next| code.at(next).is_some())
    };
    std::iter::successors(jump_at(first).map(|_| first), after).collect()
}

/// For Armv6-M, GCC calls a helper that finds its table at the return address, `after`.
pub(super) fn table_of_helper(symbol: &str, after: u32) -> Option<Table> {
    let short = |width| Table { address: after, width, shift: 1, addend: after };
    Some(match symbol.strip_prefix("__gnu_thumb1_case_")? {
        "uqi" => short(Width::unsigned(1)),
        "sqi" => short(Width::signed(1)),
        "uhi" => short(Width::unsigned(2)),
        "shi" => short(Width::signed(2)),
        _ => {
            let address = after.checked_next_multiple_of(4)?;
            Table { addend: address, ..Table::at(address, Width::WORD) }
        }
    })
}
