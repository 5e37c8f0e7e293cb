//! Where a walk goes on at a call, a jump or a return.

use std::collections::BTreeSet;

use super::Walk;
use crate::stack::code::{Instruction, Register};
use crate::stack::frame::state::State;
use crate::stack::frame::value::{Table, Value};
use crate::stack::frame::{Call, Callee, Return, SCB, VTOR, switch};
use crate::stack::obstacle::Obstacle;
use crate::stack::program::Architecture;

impl Walk<'_> {
    pub(super) fn call(
        &mut self,
        link: Register,
        target: Value,
        instruction: &Instruction,
        mut state: State,
    ) {
        let (after, function) = (instruction.end, self.program.function_at(self.at));
        let address = target.constant().map(|address| address & !1);
        // Thumb's `bl` is also a branch that reaches further.
        if let Some(label) = address.filter(|&to| function.contains(&to) && !self.is_entry(to)) {
            state.set(link, Value::Number(after));
            return self.reach(label, state);
        }
        let symbols = address.map_or(&[][..], |address| self.program.symbols_at(address));
        let table = symbols.iter().find_map(|symbol| switch::table_of_helper(symbol, after));
        for mut state in self.enter(target, link, false, &state) {
            state.set(link, Value::Spent);
            match table {
                Some(table) if !self.switch(table, &state) => self.meet(Obstacle::ComputedTarget),
                None if self.has_code_from(after) => self.go_on_to(after, state),
                _ => {}
            }
        }
    }

    fn is_entry(&self, address: u32) -> bool {
        address == self.entry || self.program.function_at(address).start == address
    }

    /// A breakpoint, or a call that the compiler knows not to return, may be the last thing in a function.
    pub(super) fn has_code_from(&self, mut address: u32) -> bool {
        let end = self.program.sized_function_at(self.at).map_or(u32::MAX, |function| function.end);
        while !address.is_multiple_of(4)
            && self.program.number_at(address, 2).is_some_and(switch::is_padding)
        {
            address += 2;
        }
        address < end && !self.code.literals.contains(&address)
    }

    /// Notes a call, and gives each state in which it can return.
    fn enter(&mut self, target: Value, link: Register, is_tail: bool, state: &State) -> Vec<State> {
        let callee = match target {
            Value::Number(address) | Value::Address(address)
                if self.code.at(address & !1).is_some() =>
            {
                Ok(Callee::Function(address & !1))
            }
            // A weak function that is not linked, which the code tests for first.
            Value::Number(0) | Value::Address(0) | Value::Spent => return Vec::new(),
            Value::Number(_) | Value::Address(_) => Err(Obstacle::TargetOutsideImage),
            Value::Element(table) if table.is_absolute() => Ok(Callee::InTable(table.address)),
            Value::Field(offset) => Ok(Callee::InField(offset)),
            Value::Unknown | Value::Initial(_) => Ok(Callee::AnyPointer),
            Value::Recalled(address) if address == 0 || self.code.at(address & !1).is_some() => {
                Ok(Callee::AnyPointer)
            }
            Value::Recalled(_) => Err(Obstacle::TargetOutsideImage),
            _ if self.program.runs_constructors(self.entry) => Ok(Callee::AnyPointer),
            _ => Err(Obstacle::ComputedTarget),
        };
        match callee {
            Ok(callee) => {
                let depth = self.depth(state);
                self.frame.calls.insert(Call { at: self.at, depth, callee, is_tail });
            }
            Err(obstacle) => self.meet(obstacle),
        }
        let Return { shifts, preserved, saved } = match callee {
            Ok(Callee::Function(function)) => {
                self.frames.returns_of(function, link, self.program, self.code)
            }
            _ => Return::by_convention(self.convention),
        };
        if self.frame.vector_bases.is_empty() && self.hands_on_vtor(callee.ok(), state) {
            self.frame.vector_bases.insert(None);
        }
        let returned = |shift: i32| {
            let mut returned = state.clone();
            for (&offset, &register) in &saved {
                returned.store(
                    Value::Stack(self.offset(state).wrapping_add(offset)),
                    4,
                    state.get(register),
                );
            }
            returned.after_call(preserved);
            returned.set(
                self.convention.stack_pointer,
                Value::Stack(self.offset(state).wrapping_add(shift)),
            );
            returned
        };
        shifts.into_iter().map(returned).collect()
    }

    /// Whether a callee gets the address of `VTOR`, or that of its block and goes on to it.
    fn hands_on_vtor(&self, callee: Option<Callee>, state: &State) -> bool {
        let holds = |register, address| state.get(register).constant() == Some(address);
        let frame = match callee {
            Some(Callee::Function(function)) => self.frames.done.get(&function),
            _ => None,
        };
        let gets_block = frame.is_some_and(|frame| {
            frame.offset_like_vtor.iter().any(|&argument| holds(argument, SCB))
        });
        self.program.architecture == Architecture::Thumb
            && (gets_block || (0..2).any(|number| holds(Register(number), VTOR)))
    }

    pub(super) fn jump(&mut self, target: Value, state: State) {
        match target {
            Value::Initial(register) if register == self.link => self.leave(&state),
            Value::Number(address) | Value::Address(address)
                if address != 0 || self.code.at(0).is_some() =>
            {
                self.go_to(address & !1, state);
            }
            Value::Element(table) if self.switch(table, &state) => {}
            Value::Indexed(first) if !switch::jumps_from(first & !1, self.code).is_empty() => {
                switch::jumps_from(first & !1, self.code)
                    .into_iter()
                    .for_each(|jump| self.reach(jump, state.clone()));
            }
            Value::Unknown
            | Value::Initial(_)
            | Value::Field(_)
            | Value::Recalled(_)
            | Value::Element(_) => {
                // The pointer may be a label's, as in a computed `goto`. With a frame left, it must be.
                let labels = self.taken_labels();
                self.doubtful_labels.extend(labels.iter().map(|&label| (label, state.clone())));
                if labels.is_empty()
                    || self.offset(&state) >= 0
                    || matches!(target, Value::Element(table) if !table.is_absolute())
                {
                    self.tail_call(target, &state);
                }
            }
            _ => self.tail_call(target, &state),
        }
    }

    /// Follows a table's cases, and says whether it has any.
    fn switch(&mut self, table: Table, state: &State) -> bool {
        let cases =
            switch::cases(table, &self.program.function_at(self.at), self.program, self.code);
        cases.targets.iter().for_each(|&case| self.reach(case, state.clone()));
        self.doubtful_cases.extend(cases.doubtful.iter().map(|&case| (case, state.clone())));
        // A table for a computed `goto` may have holes, or hold more than labels.
        if table.is_absolute() && !cases.targets.is_empty() {
            self.doubtful_cases
                .extend(self.taken_labels().into_iter().map(|label| (label, state.clone())));
        }
        !cases.targets.is_empty()
    }

    /// The places inside this function whose address is taken.
    fn taken_labels(&self) -> BTreeSet<u32> {
        let function = self.program.function_at(self.at);
        let taken =
            self.code.stored_words.iter().map(|(_, word)| word).chain(&self.frame.addresses);
        let inside = taken
            .map(|word| word & !1)
            .filter(|label| (function.start + 1..function.end).contains(label));
        inside.filter(|&label| self.code.at(label).is_some()).collect()
    }

    fn tail_call(&mut self, target: Value, state: &State) {
        let return_address = state.get(self.link);
        for state in self.enter(target, self.link, true, state) {
            match return_address {
                // A call within the function has set it.
                Value::Number(after) if self.code.at(after).is_some() => self.reach(after, state),
                _ => self.leave(&state),
            }
        }
    }

    fn leave(&mut self, state: &State) {
        let (offset, returns) = (self.offset(state), &mut self.frame.returns);
        let saved = state.saved_from(offset);
        match returns.shifts.is_empty() {
            true => returns.saved = saved,
            false => returns.saved.retain(|offset, register| saved.get(offset) == Some(register)),
        }
        returns.shifts.insert(offset);
        returns.preserved &= state.unchanged_since(&self.initial);
    }

    /// With no frame, going to another function is a tail call. Otherwise its code is taken as this one's.
    pub(super) fn go_to(&mut self, address: u32, state: State) {
        let is_tail_call = address != self.entry
            && self.program.starts_function(address)
            && self.offset(&state) == 0;
        match self.code.at(address) {
            Some(_) if !is_tail_call => self.reach(address, state),
            _ => self.tail_call(Value::Address(address), &state),
        }
    }

    /// The same with no jump. Data there may be an instruction that was written as a number.
    pub(super) fn go_on_to(&mut self, address: u32, state: State) {
        if self.code.at(address).is_some() {
            self.go_to(address, state);
        } else if self
            .program
            .sized_function_at(self.at)
            .is_none_or(|function| address < function.end)
        {
            self.at = address;
            self.meet(Obstacle::UnknownInstruction);
        }
    }
}
