//! The little that matters of an instruction, in terms that both architectures share.

use crate::stack::program::Architecture;

/// A general register, by its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::stack) struct Register(pub(in crate::stack) u8);

impl Register {
    /// Two that no chip has, for the middle of an instruction of several operations.
    pub(super) const ADDRESS: Self = Self(32);
    pub(super) const TARGET: Self = Self(33);
    pub(in crate::stack) const COUNT: usize = 34;
}

/// The roles of an architecture's registers.
pub(in crate::stack) struct Convention {
    pub(in crate::stack) stack_pointer: Register,
    pub(in crate::stack) link: Register,
    pub(in crate::stack) global_pointer: Option<Register>,
    /// A bit for each that a function leaves as it was.
    pub(in crate::stack) preserved: u64,
}

impl Convention {
    pub(super) const THUMB: Self = Self {
        stack_pointer: Register(13),
        link: Register(14),
        global_pointer: None,
        preserved: 0xFF << 4,
    };
    pub(super) const RISC_V: Self = Self {
        stack_pointer: Register(2),
        link: Register(1),
        global_pointer: Some(Register(3)),
        preserved: 0x3FF << 18 | 0b11 << 8 | 0b11 << 3,
    };

    pub(in crate::stack) fn of(architecture: Architecture) -> &'static Self {
        match architecture {
            Architecture::Thumb => &Self::THUMB,
            Architecture::RiscV => &Self::RISC_V,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::stack) enum Operand {
    Register(Register),
    ShiftedLeft(Register, u8),
    /// A constant that no linker can have put there.
    Number(u32),
    /// One that may be an address.
    Address(u32),
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::stack) enum Operator {
    Add,
    Subtract,
    And,
    AndNot,
    Or,
    ShiftLeft,
    ShiftRight,
    /// Replaces the upper 16 bits.
    SetTop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::stack) struct Width {
    pub(in crate::stack) bytes: u8,
    pub(in crate::stack) is_signed: bool,
}

impl Width {
    pub(in crate::stack) const WORD: Self = Self::unsigned(4);

    pub(in crate::stack) const fn unsigned(bytes: u8) -> Self {
        Self { bytes, is_signed: false }
    }

    pub(in crate::stack) const fn signed(bytes: u8) -> Self {
        Self { bytes, is_signed: true }
    }

    /// A number of this width, as a register would hold it.
    pub(in crate::stack) fn extend(self, number: u32) -> u32 {
        let unused = 32 - 8 * u32::from(self.bytes);
        if self.is_signed { ((number << unused) as i32 >> unused) as u32 } else { number }
    }
}

/// An address is the sum of a pair.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::stack) enum Operation {
    Copy(Register, Operand),
    /// The upper part of an address, which is not yet one that the program takes.
    Upper(Register, u32),
    Compute(Register, Operator, Operand, Operand),
    Load(Register, Width, [Operand; 2]),
    /// From a constant among the instructions, which nothing writes to.
    LoadLiteral(Register, u32),
    /// Of so many bytes.
    Store(Operand, u8, [Operand; 2]),
    /// May go there.
    Branch(u32),
    Jump([Operand; 2]),
    /// Leaves the return address in the register.
    Call(Register, [Operand; 2]),
    /// Sets a stack pointer that may not be the one in use.
    SetOtherStack,
    SetTrapVector(Operand),
    /// Sets these bits in RISC-V's `mstatus`.
    SetStatus(Operand),
    ReadTrapCause,
    ReturnFromTrap,
    /// A debugger may go on from it.
    Breakpoint,
    Unknown,
}

pub(in crate::stack) struct Instruction {
    pub(in crate::stack) end: u32,
    pub(in crate::stack) operations: Vec<Operation>,
    /// Where it may go on without a jump. That is its `end`, except in Thumb's `it` blocks.
    pub(in crate::stack) next: Vec<u32>,
}

impl Instruction {
    pub(super) fn new(end: u32, operations: Vec<Operation>) -> Self {
        let goes_on =
            !matches!(operations.last(), Some(Operation::Jump(_) | Operation::ReturnFromTrap));
        Self { end, operations, next: Vec::from_iter(goes_on.then_some(end)) }
    }

    /// One that faults on purpose.
    pub(super) fn trap(end: u32) -> Self {
        Self { end, operations: Vec::new(), next: Vec::new() }
    }

    /// Where it goes, if all that it does is jump there.
    pub(in crate::stack) fn jump_target(&self) -> Option<u32> {
        match self.operations[..] {
            [Operation::Jump([Operand::Number(target), Operand::Number(0)])] => Some(target),
            _ => None,
        }
    }
}

/// An address in one operand.
pub(super) fn just(operand: Operand) -> [Operand; 2] {
    [operand, Operand::Number(0)]
}
