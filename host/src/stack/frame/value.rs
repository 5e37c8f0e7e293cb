//! What is known of a register's value, on every path to one instruction.

use crate::stack::code::{Operator, Register, Width};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Value {
    /// As a pointer to code, it is one that the program has taken somewhere.
    Unknown,
    /// The result of arithmetic, which as a pointer could lead anywhere.
    Computed,
    /// The link register after a call. Code that jumps to it cannot be reached.
    Spent,
    Number(u32),
    Address(u32),
    /// An address that was put on the stack, where other code may have replaced it since.
    Recalled(u32),
    /// What a register held when the function was entered.
    Initial(Register),
    /// So many bytes over the stack pointer on entry. After aligning, it is the lowest that it can be.
    Stack(i32),
    /// Such a place, shifted right by so many bits on the way to aligning it.
    StackQuotient(i32, u32),
    /// Some place on the stack.
    OnStack,
    /// An unknown pointer plus so many bytes.
    Offset(u32),
    /// The word that is loaded from there.
    Field(u32),
    /// An address plus an unknown index.
    Indexed(u32),
    /// What is loaded from there.
    Element(Table),
}

/// Each entry stands for `(entry << shift) + addend`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Table {
    pub(super) address: u32,
    pub(super) width: Width,
    pub(super) shift: u32,
    pub(super) addend: u32,
}

impl Table {
    pub(super) fn at(address: u32, width: Width) -> Self {
        Self { address, width, shift: 0, addend: 0 }
    }

    /// Whether its entries are whole pointers.
    pub(super) fn is_absolute(self) -> bool {
        self == Self::at(self.address, Width::WORD)
    }
}

use Value::{
    Address, Computed, Element, Field, Indexed, Number, Offset, OnStack, Recalled, Spent, Stack,
    StackQuotient, Unknown,
};

impl Value {
    /// What is true of both.
    pub(super) fn join(self, other: Self) -> Self {
        match (self, other) {
            _ if self == other => self,
            (Spent, value) | (value, Spent) => value,
            (Address(a) | Recalled(a), Address(b) | Recalled(b)) if a == b => Recalled(a),
            _ if self.is_computed() || other.is_computed() => Computed,
            _ if self.is_on_stack() && other.is_on_stack() => OnStack,
            _ => Unknown,
        }
    }

    fn is_computed(self) -> bool {
        matches!(self, Computed | Offset(_) | Indexed(_))
            || matches!(self, Element(table) if !table.is_absolute())
    }

    pub(super) fn is_on_stack(self) -> bool {
        matches!(self, Stack(_) | StackQuotient(..) | OnStack)
    }

    pub(super) fn constant(self) -> Option<u32> {
        let (Number(constant) | Address(constant)) = self else { return None };
        Some(constant)
    }

    pub(super) fn apply(self, operator: Operator, other: Self) -> Self {
        use Operator::{Add, And, AndNot, Or, SetTop, ShiftLeft, ShiftRight, Subtract};
        match (operator, self, other.constant()) {
            (Add, ..) => self.plus(other),
            (Subtract, _, Some(by)) => self.plus(Number(by.wrapping_neg())),
            (AndNot, _, Some(bits)) => self.apply(And, Number(!bits)),

            (SetTop, Number(low) | Address(low), Some(top)) => Address(top << 16 | low & 0xFFFF),
            // Execute-only code for Armv6-M builds an address a byte at a time.
            (ShiftLeft, Number(number), Some(8)) => Address(number << 8),
            (_, Number(left), Some(right)) => fold(operator, left, right).map_or(Unknown, Number),
            (_, Address(left), Some(right)) => fold(operator, left, right).map_or(Unknown, Address),

            (And, Stack(offset), Some(mask)) if mask.wrapping_neg().is_power_of_two() => {
                aligned(offset, mask.trailing_zeros())
            }
            (ShiftRight, Stack(offset), Some(bits)) => StackQuotient(offset, bits),
            (ShiftLeft, StackQuotient(offset, bits), Some(back)) if bits == back => {
                aligned(offset, bits)
            }
            _ if self.is_on_stack() => OnStack,

            (ShiftLeft, Element(table), Some(bits @ ..32))
                if table.shift == 0 && table.addend == 0 =>
            {
                Element(Table { shift: bits, ..table })
            }
            // The lowest bit of a pointer to code says only that it is Thumb.
            (Or, _, Some(1)) | (And, _, Some(0xFFFF_FFFE)) if !matches!(self, Self::Initial(_)) => {
                self
            }
            (Subtract | ShiftLeft | ShiftRight | SetTop, ..) => Computed,
            // Masks choose between pointers with no branch.
            _ => Unknown,
        }
    }

    pub(super) fn plus(self, other: Self) -> Self {
        let ordered = |a: Self, b: Self| match (a, b) {
            (_, Number(0)) => Some(a),
            (Number(a), Number(b)) => Some(Number(a.wrapping_add(b))),
            (Address(a), Number(b) | Address(b)) => Some(Address(a.wrapping_add(b))),
            (Recalled(a), Number(b) | Address(b)) => Some(Recalled(a.wrapping_add(b))),
            (Stack(offset), Number(by) | Address(by)) => {
                Some(Stack(offset.wrapping_add(by as i32)))
            }
            (Unknown | Self::Initial(_) | Field(_), Number(by)) => Some(Offset(by)),
            (Offset(offset), Number(by)) => Some(Offset(offset.wrapping_add(by))),
            (Indexed(address), Number(by)) => Some(Indexed(address.wrapping_add(by))),
            // An entry that has been adjusted is an index into this table.
            (Element(table), Address(address) | Recalled(address)) if table.addend != 0 => {
                Some(Indexed(address))
            }
            (Element(table), Number(by) | Address(by) | Recalled(by)) => {
                Some(Element(Table { addend: table.addend.wrapping_add(by), ..table }))
            }
            _ => None,
        };
        ordered(self, other).or_else(|| ordered(other, self)).unwrap_or(match (self, other) {
            _ if self.is_on_stack() || other.is_on_stack() => OnStack,
            (Address(address) | Recalled(address), _)
            | (_, Address(address) | Recalled(address)) => Indexed(address),
            _ => Computed,
        })
    }
}

fn fold(operator: Operator, left: u32, right: u32) -> Option<u32> {
    match operator {
        Operator::And => Some(left & right),
        Operator::Or => Some(left | right),
        Operator::ShiftLeft => left.checked_shl(right),
        Operator::ShiftRight => left.checked_shr(right),
        _ => None,
    }
}

/// Clearing so many `bits` takes all but a word off, at worst, since the stack is aligned to words.
fn aligned(offset: i32, bits: u32) -> Value {
    if bits > 24 { OnStack } else { Stack(offset.wrapping_sub(((1 << bits) - 4).max(0)) & !3) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_aligned_place_is_the_lowest_that_any_entry_gives() {
        for (offset, bits) in (-40..0).flat_map(|offset| (2..7).map(move |bits| (offset, bits))) {
            let mask = !0 << bits;
            let lowest = (0..64).map(|word| ((4 * word + offset) & mask) - 4 * word).min().unwrap();
            assert_eq!(Stack(offset).apply(Operator::And, Number(mask as u32)), Stack(lowest));
            let quotient = Stack(offset).apply(Operator::ShiftRight, Number(bits));
            assert_eq!(quotient.apply(Operator::ShiftLeft, Number(bits)), Stack(lowest));
        }
    }

    #[test]
    fn joining_never_makes_a_computed_pointer_look_taken() {
        let relative = Element(Table::at(0x100, Width::WORD)).plus(Address(0x100));
        for computed in [Computed, Indexed(0x100), relative] {
            for other in [Unknown, Address(0x200), Stack(-4)] {
                assert_eq!((computed.join(other), other.join(computed)), (Computed, Computed));
            }
        }
    }
}
