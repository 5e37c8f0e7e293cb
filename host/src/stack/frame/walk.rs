//! Following every path through one function, until what is known at each instruction stops changing.

use std::collections::{BTreeMap, BTreeSet};

use super::state::State;
use super::value::{Table, Value};
use super::{Call, Callee, Frame, Frames, Return, SCB, VTOR, switch};
use crate::stack::code::{Code, Convention, Instruction, Operation, Operator, Register};
use crate::stack::obstacle::Obstacle;
use crate::stack::program::{Architecture, Program};

/// An instruction that is reached at more depths than this is in a loop that takes more stack each time.
const MOST_DEPTHS: usize = 8;

/// The bit of RISC-V's `mstatus` that enables interrupts.
const MIE: u32 = 1 << 3;

/// An instruction's address, and the stack pointer's offset from its value on entry.
type Place = (u32, i32);

struct Walk<'a> {
    program: &'a Program<'a>,
    code: &'a Code,
    frames: &'a mut Frames,
    convention: &'static Convention,
    entry: u32,
    /// It holds the return address on entry.
    link: Register,
    initial: State,
    states: BTreeMap<Place, State>,
    changed: BTreeSet<Place>,
    /// Jumps that may not be real, to be followed once all others have been.
    doubtful_cases: Vec<(u32, State)>,
    doubtful_labels: Vec<(u32, State)>,
    /// The instruction in hand.
    at: u32,
    frame: Frame,
}

pub(super) fn frame_of(
    entry: u32,
    link: Register,
    program: &Program<'_>,
    code: &Code,
    frames: &mut Frames,
) -> Frame {
    let initial = State::on_entry(program);
    let mut walk = Walk {
        program,
        code,
        frames,
        convention: Convention::of(program.architecture),
        entry,
        link,
        initial: initial.clone(),
        states: BTreeMap::new(),
        changed: BTreeSet::new(),
        doubtful_cases: Vec::new(),
        doubtful_labels: Vec::new(),
        at: entry,
        frame: Frame::default(),
    };
    walk.reach(entry, initial);
    loop {
        while let Some(place) = walk.changed.pop_first() {
            walk.step(place);
        }
        if let Some((case, state)) = walk.doubtful_cases.pop() {
            if walk.depths_at(case) == 0 {
                walk.reach(case, state);
            }
        } else if let Some((label, state)) = walk.doubtful_labels.pop() {
            // Compiled code has one depth at each label, so a tail call is no jump to a deeper one.
            if walk.depths_at(label) == 0 || walk.states.contains_key(&(label, walk.offset(&state)))
            {
                walk.reach(label, state);
            }
        } else {
            return walk.frame;
        }
    }
}

impl Walk<'_> {
    fn step(&mut self, place: Place) {
        let Some(instruction) = self.code.at(place.0) else { return };
        let mut state = self.states[&place].clone();
        self.at = place.0;
        for &operation in &instruction.operations {
            match operation {
                Operation::Call(link, target) => {
                    return self.call(link, state.sum(target), instruction, state);
                }
                Operation::Jump(target) => return self.jump(state.sum(target), state),
                Operation::Branch(target) => {
                    state.doubt_slots();
                    self.go_to(target, state.clone());
                }
                Operation::Breakpoint if !self.has_code_from(instruction.end) => return,
                _ => self.perform(operation, &mut state),
            }
        }
        for &next in &instruction.next {
            if !self.code.literals.contains(&next) {
                self.go_on_to(next, state.clone());
            }
        }
    }

    /// For the operations that do not change where the code goes next.
    fn perform(&mut self, operation: Operation, state: &mut State) {
        match operation {
            Operation::Copy(to, from) => self.assign(to, state.read(from), state),
            Operation::Upper(to, upper) if to != self.convention.stack_pointer => {
                state.set(to, Value::Address(upper));
            }
            Operation::Upper(to, _) => self.assign(to, Value::Unknown, state),
            Operation::Compute(to, Operator::Add, left, right) => {
                self.assign(to, state.sum([left, right]), state);
            }
            Operation::Compute(to, operator, left, right) => {
                self.assign(to, state.read(left).apply(operator, state.read(right)), state);
            }
            Operation::Load(to, width, address) => {
                self.assign(to, state.load(state.sum(address), width, self.program), state);
            }
            Operation::LoadLiteral(to, address) => {
                let literal = self.program.number_at(address, 4);
                self.assign(to, literal.map_or(Value::Computed, Value::Address), state);
            }
            Operation::Store(from, bytes, address) => {
                let (address, value) = (state.sum(address), state.read(from));
                if self.program.architecture == Architecture::Thumb
                    && matches!(
                        address,
                        Value::Number(VTOR) | Value::Address(VTOR) | Value::Recalled(VTOR)
                    )
                {
                    self.frame.vector_bases.insert(value.constant());
                }
                if let Value::Stack(offset @ ..0) = address {
                    self.frame.bytes = self.frame.bytes.max(offset.unsigned_abs());
                }
                state.store(address, bytes, value);
            }
            Operation::SetOtherStack => _ = self.frame.sets_stack_at.get_or_insert(self.at),
            Operation::SetTrapVector(base) => {
                self.frame.vector_bases.insert(state.read(base).constant());
            }
            Operation::SetStatus(bits) => {
                self.frame.enables_interrupts |=
                    state.read(bits).constant().is_none_or(|bits| bits & MIE != 0);
            }
            Operation::ReadTrapCause => self.frame.reads_trap_cause = true,
            Operation::Breakpoint => {}
            Operation::ReturnFromTrap => self.frame.returns_from_trap = true,
            _ => self.meet(Obstacle::UnknownInstruction),
        }
    }

    fn assign(&mut self, to: Register, mut value: Value, state: &mut State) {
        if let Value::Address(address) | Value::Recalled(address) = value
            && to.0 < 32
        {
            self.frame.addresses.insert(address);
        }
        if to == self.convention.stack_pointer && !matches!(value, Value::Stack(_)) {
            // The walk goes on at the same depth, to find the addresses that the rest takes.
            match value.is_on_stack() {
                true => self.meet(Obstacle::VariableFrame),
                false => _ = self.frame.sets_stack_at.get_or_insert(self.at),
            }
            value = state.get(to);
        }
        state.set(to, value);
        self.frame.bytes = self.frame.bytes.max(self.depth(state));
    }

    fn call(&mut self, link: Register, target: Value, instruction: &Instruction, mut state: State) {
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
    fn has_code_from(&self, mut address: u32) -> bool {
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
        // It may be handing that register, or its block, to a function that writes it.
        let is_vtor = |number| matches!(state.get(Register(number)).constant(), Some(SCB | VTOR));
        if self.program.architecture == Architecture::Thumb
            && self.frame.vector_bases.is_empty()
            && (0..2).any(is_vtor)
        {
            self.frame.vector_bases.insert(None);
        }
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

    fn jump(&mut self, target: Value, state: State) {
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
    fn go_to(&mut self, address: u32, state: State) {
        let is_tail_call = address != self.entry
            && self.program.starts_function(address)
            && self.offset(&state) == 0;
        match self.code.at(address) {
            Some(_) if !is_tail_call => self.reach(address, state),
            _ => self.tail_call(Value::Address(address), &state),
        }
    }

    /// The same with no jump. Data there may be an instruction that was written as a number.
    fn go_on_to(&mut self, address: u32, state: State) {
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

    fn reach(&mut self, address: u32, state: State) {
        let place = (address, self.offset(&state));
        // A shared prologue takes stack by a call.
        self.frame.bytes = self.frame.bytes.max(self.depth(&state));
        let state = match self.states.get(&place) {
            Some(known) => Some(known.join(&state)).filter(|joined| joined != known),
            None if self.code.at(address).is_none() => {
                return self.meet(Obstacle::UnknownInstruction);
            }
            None if self.depths_at(address) == MOST_DEPTHS => {
                return self.meet(Obstacle::VariableFrame);
            }
            None => Some(state),
        };
        if let Some(state) = state {
            self.states.insert(place, state);
            self.changed.insert(place);
        }
    }

    fn depths_at(&self, address: u32) -> usize {
        self.states.range((address, i32::MIN)..=(address, i32::MAX)).count()
    }

    fn offset(&self, state: &State) -> i32 {
        let Value::Stack(offset) = state.get(self.convention.stack_pointer) else {
            unreachable!(
                "`assign` keeps the stack pointer known, and states join only where it is the same"
            )
        };
        offset
    }

    fn depth(&self, state: &State) -> u32 {
        self.offset(state).min(0).unsigned_abs()
    }

    fn meet(&mut self, obstacle: Obstacle) {
        self.frame.obstacle.get_or_insert((self.at, obstacle));
    }
}
