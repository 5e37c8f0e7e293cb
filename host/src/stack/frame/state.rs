//! What is known of the registers and of the words on the stack.

use std::collections::BTreeMap;

use super::value::{Table, Value};
use crate::stack::code::{Convention, Operand, Operator, Register, Width};
use crate::stack::program::Program;

#[derive(Clone, PartialEq, Eq)]
pub(super) struct State {
    registers: [Value; Register::COUNT],
    /// The words of which something is known, by their offset from the stack pointer on entry.
    slots: BTreeMap<i32, Value>,
}

impl State {
    pub(super) fn on_entry(program: &Program<'_>) -> Self {
        let registers = std::array::from_fn(|number| Value::Initial(Register(number as u8)));
        let (mut state, convention) =
            (Self { registers, slots: BTreeMap::new() }, Convention::of(program.architecture));
        state.set(convention.stack_pointer, Value::Stack(0));
        if let Some((register, address)) = convention.global_pointer.zip(program.global_pointer) {
            state.set(register, Value::Address(address));
        }
        state
    }

    pub(super) fn get(&self, register: Register) -> Value {
        self.registers[usize::from(register.0)]
    }

    pub(super) fn set(&mut self, register: Register, value: Value) {
        self.registers[usize::from(register.0)] = value;
    }

    pub(super) fn read(&self, operand: Operand) -> Value {
        match operand {
            Operand::Register(register) => self.get(register),
            Operand::ShiftedLeft(register, bits) => {
                self.get(register).apply(Operator::ShiftLeft, Value::Number(bits.into()))
            }
            Operand::Number(number) => Value::Number(number),
            Operand::Address(address) => Value::Address(address),
            Operand::Unknown => Value::Unknown,
        }
    }

    /// A number in a register may be an index that is constant on only some paths, or on one that cannot
    /// be taken. So it counts as unknown, except in the size of a frame.
    pub(super) fn sum(&self, pair: [Operand; 2]) -> Value {
        let is_arithmetic = pair.iter().all(|&part| matches!(self.read(part), Value::Number(_)));
        let is_exact = is_arithmetic || pair.iter().any(|&part| self.read(part).is_on_stack());
        let [base, offset] = pair.map(|part| match (part, self.read(part)) {
            (Operand::Register(_) | Operand::ShiftedLeft(..), Value::Number(_)) if !is_exact => {
                Value::Computed
            }
            (_, value) => value,
        });
        base.plus(offset)
    }

    pub(super) fn load(&self, address: Value, width: Width, program: &Program<'_>) -> Value {
        let unknown = if width == Width::WORD { Value::Unknown } else { Value::Computed };
        match address {
            Value::Stack(offset) if width == Width::WORD => {
                self.slots.get(&offset).copied().unwrap_or(unknown)
            }
            // A list that the linker makes may be empty, or absent.
            Value::Number(address) | Value::Address(address)
                if address == 0 || program.markers.contains(&address) =>
            {
                unknown
            }
            Value::Number(address) | Value::Address(address) => match program.section_at(address) {
                // Such as a table in a chip's ROM.
                None => Value::Computed,
                Some(section) if section.is_writable || width != Width::WORD => unknown,
                Some(_) => program.number_at(address, 4).map_or(unknown, Value::Address),
            },
            Value::Offset(offset) if width == Width::WORD => Value::Field(offset),
            Value::Indexed(address) => Value::Element(Table::at(address, width)),
            // One table gives the index into another.
            Value::Element(Table { addend, .. })
                if program.section_at(addend).is_some() && addend > 0xFF =>
            {
                Value::Element(Table::at(addend, width))
            }
            _ => unknown,
        }
    }

    pub(super) fn store(&mut self, address: Value, bytes: u8, value: Value) {
        let Value::Stack(offset) = address else { return self.doubt_slots() };
        let overlapping = offset.saturating_sub(3)..offset.saturating_add(bytes.into());
        self.slots.extract_if(overlapping, |_, _| true).for_each(drop);
        if bytes == 4 && !matches!(value, Value::Unknown | Value::Number(_)) {
            self.slots.insert(offset, value);
        }
    }

    /// Allows for other code writing to a variable on the stack. It does not write to saved registers.
    pub(super) fn doubt_slots(&mut self) {
        for value in self.slots.values_mut() {
            match *value {
                Value::Address(address) => *value = Value::Recalled(address),
                Value::Element(table) if table.is_absolute() => *value = Value::Unknown,
                _ => {}
            }
        }
    }

    /// Keeps only the registers with a bit in `preserved`.
    pub(super) fn after_call(&mut self, preserved: u64) {
        for (number, value) in self.registers.iter_mut().enumerate() {
            if preserved >> number & 1 == 0 {
                *value = Value::Unknown;
            }
        }
        self.doubt_slots();
    }

    /// The registers' first values that are on the stack, from this offset up.
    pub(super) fn saved_from(&self, lowest: i32) -> BTreeMap<i32, Register> {
        let saved = self.slots.range(lowest..).filter_map(|(&offset, value)| match *value {
            Value::Initial(register) if offset < 0 => Some((offset, register)),
            _ => None,
        });
        saved.collect()
    }

    /// A bit for each register that is as it was in the `initial` state.
    pub(super) fn unchanged_since(&self, initial: &Self) -> u64 {
        let pairs = self.registers.iter().zip(&initial.registers).rev();
        pairs.fold(0, |bits, (now, before)| bits << 1 | u64::from(now == before))
    }

    /// What is true of both.
    pub(super) fn join(&self, other: &Self) -> Self {
        let slot =
            |state: &Self, offset| state.slots.get(offset).copied().unwrap_or(Value::Unknown);
        let offsets = self.slots.keys().chain(other.slots.keys());
        let slots = offsets.map(|offset| (*offset, slot(self, offset).join(slot(other, offset))));
        Self {
            registers: std::array::from_fn(|number| {
                self.registers[number].join(other.registers[number])
            }),
            slots: slots.filter(|(_, value)| *value != Value::Unknown).collect(),
        }
    }
}
