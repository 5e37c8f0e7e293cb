//! Where a jump through a table can go within its function.
//!
//! Rust leaves out the test of an index that it knows is in range. So a table is taken to go on for as
//! long as its entries lead to the function's instructions. One entry too many only adds a path.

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
        let is_case =
            function.contains(&target) && target != function.start && code.at(target).is_some();
        let is_table =
            !code.covers(address) || address == table.address || !function.contains(&address);
        if !is_case || !is_table || code.literals.contains(&address) {
            break;
        }
        let is_padding = address % 4 >= 2
            && program.number_at(address & !1, 2).is_some_and(is_padding)
            && width.bytes < 4;
        if is_padding { &mut cases.doubtful } else { &mut cases.targets }.push(target);
    }
    cases
}

/// The addresses in a table that is itself a run of jumps.
pub(super) fn jumps_from(first: u32, code: &Code) -> Vec<u32> {
    let is_jump = |address: &u32| code.at(*address).is_some_and(|at| at.jump_target().is_some());
    let after = |&address: &u32| code.at(address).map(|at| at.end).filter(is_jump);
    std::iter::successors(Some(first).filter(is_jump), after).collect()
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
