//! Thumb, as Armv6-M, Armv7-M and Armv8-M have it.

use capstone::arch::arm::{
    ArchExtraMode, ArchMode, ArmCC, ArmOperand, ArmOperandType, ArmReg, ArmShift,
};
use capstone::arch::{BuildsCapstone, BuildsCapstoneExtraMode, DetailsArchInsn};
use capstone::{Capstone, CsResult, Insn, RegId};

use super::operation::just;
use super::{
    Code, Convention, Decoder, Instruction, Operand, Operation, Operator, Register, Width, extent,
};

const SP: Register = Convention::THUMB.stack_pointer;
const LR: Register = Convention::THUMB.link;
const PC: Register = Register(15);

pub(super) struct Thumb;

impl Decoder for Thumb {
    fn capstone() -> CsResult<Capstone> {
        let modes = [ArchExtraMode::MClass, ArchExtraMode::V8].into_iter();
        Capstone::new().arm().mode(ArchMode::Thumb).extra_mode(modes).detail(true).build()
    }

    fn length(first_halfword: u16) -> u32 {
        if first_halfword >> 11 >= 0b11101 { 4 } else { 2 }
    }

    fn lower(&self, capstone: &Capstone, run: &[Insn<'_>], code: &mut Code) -> CsResult<()> {
        let mut decoded = Vec::new();
        for instruction in run {
            let parts = Parts::of(capstone, instruction)?;
            code.uses_floating_point |= parts.name.starts_with('v');
            code.literals.extend(parts.literals());
            code.instructions.insert(parts.start, parts.lower());
            decoded.push(parts);
        }
        for (index, instruction) in
            run.iter().enumerate().filter(|&(index, _)| decoded[index].name == "it")
        {
            link_it_block(instruction.mnemonic().unwrap_or_default(), &decoded[index..], code);
        }
        Ok(())
    }
}

/// Makes a block such as `itte` two ways, one through its `t` instructions and one through its `e`. Were
/// each instruction optional, half of an epilogue could run.
fn link_it_block(mnemonic: &str, from_it_on: &[Parts], code: &mut Code) {
    let block: Vec<_> = mnemonic.chars().zip(from_it_on).collect();
    let end = block.last().map_or(0, |(_, last)| last.end);
    for (place, &(way, parts)) in block.iter().enumerate() {
        let next_of = |wanted| {
            let mut later = block[place + 1..].iter();
            later.find(|(way, _)| *way == wanted).map_or(end, |(_, next)| next.start)
        };
        let ways = if place == 0 || parts.sets_flags { vec!['t', 'e'] } else { vec![way] };
        if let Some(instruction) = code.instructions.get_mut(&parts.start)
            && !instruction.next.is_empty()
        {
            instruction.next = ways.into_iter().map(next_of).collect();
        }
    }
}

/// An instruction as Capstone takes it apart.
struct Parts {
    start: u32,
    end: u32,
    /// With no condition or width.
    name: String,
    text: String,
    operands: Vec<ArmOperand>,
    written: Vec<RegId>,
    is_conditional: bool,
    writes_back: bool,
    sets_flags: bool,
}

impl Parts {
    fn of(capstone: &Capstone, instruction: &Insn<'_>) -> CsResult<Self> {
        let ((start, end), detail) = (extent(instruction), capstone.insn_detail(instruction)?);
        let arch_detail = detail.arch_detail();
        let arm = arch_detail.arm().ok_or(capstone::Error::UnsupportedArch)?;
        let written = detail.regs_write().to_vec();
        Ok(Self {
            start,
            end,
            name: capstone.insn_name(instruction.id()).unwrap_or_default(),
            text: instruction.op_str().unwrap_or_default().into(),
            operands: arm.operands().collect(),
            is_conditional: arm.cc() != ArmCC::ARM_CC_AL,
            writes_back: arm.writeback(),
            sets_flags: arm.update_flags() || written.contains(&RegId(ArmReg::ARM_REG_CPSR as u16)),
            written,
        })
    }

    fn lower(&self) -> Instruction {
        if matches!(&*self.name, "udf" | "trap") {
            return Instruction::trap(self.end);
        }
        let mut operations = self.operations().unwrap_or_else(|| vec![Operation::Unknown]);
        // What is written to `pc` has been left in a spare register, so that the jump comes last.
        if operations.iter().any(|operation| destination(operation) == Some(Register::TARGET)) {
            operations.push(Operation::Jump(just(Operand::Register(Register::TARGET))));
        }
        Instruction::new(self.end, operations)
    }

    fn operations(&self) -> Option<Vec<Operation>> {
        use Operation::{Branch, Call, Compute, Copy, Jump};
        let last = || self.operand(self.operands.len().wrapping_sub(1));
        let operation = match &*self.name {
            "b" if !self.is_conditional => Jump(just(last()?)),
            "b" | "cbz" | "cbnz" => Branch(self.immediate()?),
            "bx" => Jump(just(last()?)),
            "bl" => Call(LR, just(last()?)),
            // With an immediate it leaves Thumb.
            "blx" if self.immediate().is_none() => Call(LR, just(last()?)),
            "blx" | "bxns" | "blxns" | "bxj" | "sg" | "eret" => return None,
            "tbb" => return self.table_branch(1),
            "tbh" => return self.table_branch(2),
            "msr"
                if ["msp,", "psp,", "sp_ns", "msp_ns", "psp_ns"]
                    .iter()
                    .any(|to| self.text.starts_with(to)) =>
            {
                Operation::SetOtherStack
            }
            "svc" => {
                return Some(
                    [0, 1, 2, 3, 12].map(|number| Copy(Register(number), Operand::Unknown)).into(),
                );
            }
            "bkpt" => {
                return Some(vec![Copy(Register(0), Operand::Unknown), Operation::Breakpoint]);
            }

            "mov" | "movs" | "movw" => Copy(self.to(0)?, last()?),
            "adr" => Copy(
                self.to(0)?,
                Operand::Address(self.aligned_pc().wrapping_add(self.immediate()?)),
            ),
            "mvn" => Compute(self.to(0)?, Operator::AndNot, Operand::Number(!0), last()?),
            "rsb" => Compute(self.to(0)?, Operator::Subtract, last()?, self.operand(1)?),
            "add" | "addw" => self.binary(Operator::Add)?,
            "sub" | "subw" => self.binary(Operator::Subtract)?,
            "and" => self.binary(Operator::And)?,
            "bic" => self.binary(Operator::AndNot)?,
            "bfc" if self.operand(1)? == Operand::Number(0) => {
                let kept = u32::MAX.checked_shl(self.immediate()?).unwrap_or(0);
                Compute(self.to(0)?, Operator::And, self.operand(0)?, Operand::Number(kept))
            }
            "orr" => self.binary(Operator::Or)?,
            "lsl" => self.binary(Operator::ShiftLeft)?,
            "lsr" => self.binary(Operator::ShiftRight)?,
            "movt" => self.binary(Operator::SetTop)?,

            "ldr" | "ldrd" => return self.transfer(Some(Width::WORD), 4),
            "ldrh" => return self.transfer(Some(Width::unsigned(2)), 2),
            "ldrsh" => return self.transfer(Some(Width::signed(2)), 2),
            "ldrb" => return self.transfer(Some(Width::unsigned(1)), 1),
            "ldrsb" => return self.transfer(Some(Width::signed(1)), 1),
            "str" | "strd" => return self.transfer(None, 4),
            "strh" => return self.transfer(None, 2),
            "strb" => return self.transfer(None, 1),
            "push" | "vpush" | "pop" | "vpop" | "ldm" | "ldmdb" | "stm" | "stmdb" | "vldmia"
            | "vldmdb" | "vstmia" | "vstmdb" => return self.transfer_list(),
            _ => return self.any_other(),
        };
        Some(vec![operation])
    }

    /// Forgets all that it may write. Its results are of no use here.
    fn any_other(&self) -> Option<Vec<Operation>> {
        let is_written =
            |operand: &&ArmOperand| operand.access.is_some_and(|access| access.is_writable());
        let written = self.operands.iter().filter(is_written).filter_map(register_in);
        let written: Vec<_> =
            written.chain(self.written.iter().copied().filter_map(register)).collect();
        if self.writes_back || written.contains(&SP) || written.contains(&PC) {
            return None;
        }
        let may_store = self.name.starts_with("st") || self.name.starts_with("vst");
        let store =
            may_store.then_some(Operation::Store(Operand::Unknown, 4, just(Operand::Unknown)));
        Some(
            written
                .into_iter()
                .map(|to| Operation::Copy(to, Operand::Unknown))
                .chain(store)
                .collect(),
        )
    }

    /// With two operands, the first is also the destination.
    fn binary(&self, operator: Operator) -> Option<Operation> {
        let last = self.operands.len().checked_sub(1)?;
        let (mut left, right) = (self.operand(last.checked_sub(1)?)?, self.operand(last)?);
        // This form is `adr`.
        if register_in(&self.operands[last - 1]) == Some(PC) && self.immediate().is_some() {
            left = Operand::Address(self.aligned_pc());
        }
        Some(Operation::Compute(self.to(0)?, operator, left, right))
    }

    fn table_branch(&self, bytes: u8) -> Option<Vec<Operation>> {
        let (entry, (_, address)) = (Register::ADDRESS, self.memory()?);
        Some(vec![
            Operation::Load(entry, Width::unsigned(bytes), address),
            Operation::Jump([Operand::Address(self.end), Operand::ShiftedLeft(entry, 1)]),
        ])
    }

    /// A load of some width, or else a store, of one register or two.
    fn transfer(&self, load: Option<Width>, bytes: u8) -> Option<Vec<Operation>> {
        let (count, [base, offset]) = self.memory()?;
        if let (Some(Width::WORD), Some(first)) = (load, self.literals().next()) {
            let load = |index| {
                Some(Operation::LoadLiteral(self.to(index)?, first.wrapping_add(4 * index as u32)))
            };
            return (0..count).map(load).collect();
        }
        let mut operations =
            vec![Operation::Compute(Register::ADDRESS, Operator::Add, base, offset)];
        for index in 0..count {
            let address = [Operand::Register(Register::ADDRESS), Operand::Number(4 * index as u32)];
            operations.push(match load {
                Some(width) => Operation::Load(self.to(index)?, width, address),
                None => Operation::Store(self.operand(index)?, bytes, address),
            });
        }
        let afterwards = self.operand(count + 1);
        if let (Operand::Register(to), true) = (base, self.writes_back || afterwards.is_some()) {
            operations.push(Operation::Compute(
                to,
                Operator::Add,
                base,
                afterwards.unwrap_or(offset),
            ));
        }
        Some(operations)
    }

    /// A load or store of a list of registers, which may be the floating-point unit's.
    fn transfer_list(&self) -> Option<Vec<Operation>> {
        let name = self.name.trim_start_matches('v');
        let (base, list, writes_back) = match name {
            "push" | "pop" => (SP, 0..self.operands.len(), true),
            _ => (self.to(0)?, 1..self.operands.len(), self.writes_back),
        };
        let bytes = if self.text.contains("{d") { 8 } else { 4 };
        let size = list.len() as u32 * u32::from(bytes);
        let is_downward = name == "push" || name.ends_with("db");
        let step = if is_downward { size.wrapping_neg() } else { size };

        let from_base = |to, by| {
            Operation::Compute(to, Operator::Add, Operand::Register(base), Operand::Number(by))
        };
        let mut operations = vec![from_base(Register::ADDRESS, if is_downward { step } else { 0 })];
        operations.extend(writes_back.then(|| from_base(base, step)));
        for (place, index) in (0..).zip(list) {
            let address =
                [Operand::Register(Register::ADDRESS), Operand::Number(place * u32::from(bytes))];
            if name == "push" || name.starts_with("st") {
                operations.push(Operation::Store(self.operand(index)?, bytes, address));
            } else if let Some(to) = self.to(index) {
                operations.push(Operation::Load(to, Width::WORD, address));
            }
        }
        Some(operations)
    }

    /// The words that it loads from beside the code.
    fn literals(&self) -> impl Iterator<Item = u32> {
        let first = match self.memory() {
            Some((_, [Operand::Address(_), Operand::Number(offset)])) => {
                Some(self.aligned_pc().wrapping_add(offset))
            }
            _ => None,
        };
        let words = if self.name == "ldrd" || self.text.starts_with('d') { 2 } else { 1 };
        first
            .into_iter()
            .flat_map(move |first| (0..words).map(move |word| first.wrapping_add(4 * word)))
    }

    /// The place of the operand in memory, and its address.
    fn memory(&self) -> Option<(usize, [Operand; 2])> {
        self.operands.iter().enumerate().find_map(|(place, operand)| {
            let ArmOperandType::Mem(memory) = operand.op_type else { return None };
            let (base, index) = (register(memory.base())?, register(memory.index()));
            Some(match index {
                Some(index) => {
                    (place, [self.read(base, ArmShift::Invalid), self.read(index, operand.shift)])
                }
                None if base == PC => (
                    place,
                    [Operand::Address(self.aligned_pc()), Operand::Number(memory.disp() as u32)],
                ),
                None => (place, [Operand::Register(base), Operand::Number(memory.disp() as u32)]),
            })
        })
    }

    fn operand(&self, index: usize) -> Option<Operand> {
        let operand = self.operands.get(index)?;
        Some(match (&operand.op_type, register_in(operand)) {
            (&ArmOperandType::Imm(number), _) => Operand::Number(number as u32),
            (_, Some(register)) => self.read(register, operand.shift),
            _ => Operand::Unknown,
        })
    }

    fn read(&self, register: Register, shift: ArmShift) -> Operand {
        match shift {
            ArmShift::Invalid if register == PC => Operand::Address(self.start.wrapping_add(4)),
            ArmShift::Invalid => Operand::Register(register),
            ArmShift::Lsl(bits) => Operand::ShiftedLeft(register, bits as u8),
            _ => Operand::Unknown,
        }
    }

    /// An operand as a destination.
    fn to(&self, index: usize) -> Option<Register> {
        register_in(self.operands.get(index)?)
            .map(|to| if to == PC { Register::TARGET } else { to })
    }

    fn immediate(&self) -> Option<u32> {
        let ArmOperandType::Imm(number) = self.operands.last()?.op_type else { return None };
        Some(number as u32)
    }

    fn aligned_pc(&self) -> u32 {
        self.start.wrapping_add(4) & !3
    }
}

fn destination(operation: &Operation) -> Option<Register> {
    use Operation::{Compute, Copy, Load, LoadLiteral};
    match *operation {
        Copy(to, _) | Compute(to, ..) | Load(to, ..) | LoadLiteral(to, _) => Some(to),
        _ => None,
    }
}

fn register_in(operand: &ArmOperand) -> Option<Register> {
    let ArmOperandType::Reg(id) = operand.op_type else { return None };
    register(id)
}

fn register(RegId(id): RegId) -> Option<Register> {
    match id.into() {
        ArmReg::ARM_REG_SP => Some(SP),
        ArmReg::ARM_REG_LR => Some(LR),
        ArmReg::ARM_REG_PC => Some(PC),
        id @ ArmReg::ARM_REG_R0..=ArmReg::ARM_REG_R12 => {
            Some(Register((id - ArmReg::ARM_REG_R0) as u8))
        }
        _ => None,
    }
}
