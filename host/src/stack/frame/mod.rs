//! What each function does with the stack, found by following every path through its instructions.
//!
//! Neither debug information nor a symbol's size is trusted for that. A jump into other code is followed,
//! and so outlined epilogues and shared assembly count toward the function that they run in.

mod state;
mod switch;
mod value;
mod walk;

use std::collections::{BTreeMap, BTreeSet};

use super::code::{Code, Convention, Register};
use super::obstacle::Obstacle;
use super::program::Program;

/// A Cortex-M's system control block, and the register in it that holds the vector table's address.
pub(super) const SCB: u32 = 0xE000_ED00;
pub(super) const VTOR: u32 = SCB + VTOR_OFFSET;
const VTOR_OFFSET: u32 = 8;

/// What a call leads to.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Callee {
    Function(u32),
    /// A pointer from the table at this address.
    InTable(u32),
    /// A pointer from so many bytes into a structure.
    InField(u32),
    AnyPointer,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Call {
    pub(super) at: u32,
    /// The bytes that the caller has on the stack then.
    pub(super) depth: u32,
    pub(super) callee: Callee,
    pub(super) is_tail: bool,
}

/// How a function leaves its caller's registers.
#[derive(Clone)]
struct Return {
    /// How far it can have moved the stack pointer. Empty if it never returns.
    shifts: BTreeSet<i32>,
    /// A bit for each register that is unchanged.
    preserved: u64,
    /// The registers that it leaves on the stack, by their offsets, as a shared prologue does.
    saved: BTreeMap<i32, Register>,
}

impl Return {
    fn by_convention(convention: &Convention) -> Self {
        Self { shifts: [0].into(), preserved: convention.preserved, saved: BTreeMap::new() }
    }
}

impl Default for Return {
    fn default() -> Self {
        Self { shifts: BTreeSet::new(), preserved: u64::MAX, saved: BTreeMap::new() }
    }
}

/// One function's use of the stack, and what else the analysis needs from its code.
#[derive(Default)]
pub(super) struct Frame {
    /// The most that it has on the stack itself.
    pub(super) bytes: u32,
    pub(super) calls: BTreeSet<Call>,
    /// The first, with its address.
    pub(super) obstacle: Option<(u32, Obstacle)>,
    /// Where it points the stack pointer elsewhere, which only start-up code may do.
    pub(super) sets_stack_at: Option<u32>,
    /// The addresses that its instructions put together.
    pub(super) addresses: BTreeSet<u32>,
    /// What it gives the chip as the address of its handlers, each if it is known.
    pub(super) vector_bases: BTreeSet<Option<u32>>,
    pub(super) returns_from_trap: bool,
    pub(super) enables_interrupts: bool,
    pub(super) reads_trap_cause: bool,
    /// The arguments to which it adds the offset of `VTOR` in its block.
    offset_like_vtor: BTreeSet<Register>,
    returns: Return,
}

/// The frames that have been worked out, by each function's address.
#[derive(Default)]
pub(super) struct Frames {
    done: BTreeMap<u32, Frame>,
    /// Each waits for the frame of the next.
    begun: Vec<u32>,
    /// Callees that were too deep to be waited for.
    put_off: Vec<u32>,
}

impl Frames {
    /// Works out the frame of a function, and of all that it calls directly.
    pub(super) fn add(&mut self, function: u32, program: &Program<'_>, code: &Code) {
        let convention = Convention::of(program.architecture);
        self.put_off.push(function);
        while let Some(function) = self.put_off.pop() {
            self.returns_of(function, convention.link, program, code);
        }
    }

    /// For one that has been added.
    pub(super) fn of(&self, function: u32) -> &Frame {
        &self.done[&function]
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (u32, &Frame)> {
        self.done.iter().map(|(&function, frame)| (function, frame))
    }

    /// Outlined code and RISC-V's millicode keep to no convention, so a caller waits to learn what its
    /// callee does. Only in recursion, or very deep, does it assume the convention.
    fn returns_of(
        &mut self,
        function: u32,
        link: Register,
        program: &Program<'_>,
        code: &Code,
    ) -> Return {
        const MOST_WAITING: usize = 100;
        let by_convention = Return::by_convention(Convention::of(program.architecture));
        if !self.done.contains_key(&function) {
            if self.begun.contains(&function) || self.begun.len() == MOST_WAITING {
                self.put_off.push(function);
                return by_convention;
            }
            self.begun.push(function);
            let mut frame = walk::frame_of(function, link, program, code, self);
            // Its callers follow the jump that it computes.
            if program
                .symbols_at(function)
                .iter()
                .any(|name| switch::table_of_helper(name, 0).is_some())
            {
                frame.obstacle = None;
            }
            self.begun.pop();
            self.done.insert(function, frame);
        }
        let frame = self.of(function);
        let is_understood = frame.obstacle.is_none() && frame.sets_stack_at.is_none();
        if is_understood { frame.returns.clone() } else { by_convention }
    }
}
