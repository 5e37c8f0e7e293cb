//! Following every path through one function, until what is known at each instruction stops changing.

mod transfer;

use std::collections::{BTreeMap, BTreeSet};

use super::state::State;
use super::value::Value;
use super::{Frame, Frames, VTOR, VTOR_OFFSET};
use crate::stack::code::{Code, Convention, Operation, Operator, Register};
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
                if let (Value::Initial(argument), Value::Number(VTOR_OFFSET)) =
                    (state.read(left), state.read(right))
                {
                    self.frame.offset_like_vtor.insert(argument);
                }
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
