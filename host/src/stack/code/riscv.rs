//! RV32 with the extensions M, A, F and C.

use capstone::arch::riscv::{ArchExtraMode, ArchMode, RiscVOperand, RiscVReg};
use capstone::arch::{BuildsCapstone, BuildsCapstoneExtraMode, DetailsArchInsn};
use capstone::{Capstone, CsResult, Insn, RegId};

use super::operation::just;
use super::{
    Code, Convention, Decoder, Instruction, Operand, Operation, Operator, Register, Width, extent,
};
use crate::stack::program::Program;

const A0: Register = Register(10);
const RA: Register = Convention::RISC_V.link;

pub(super) struct RiscV {
    /// Whether code lies so low that the linker can give its address in one `li`.
    has_low_code: bool,
}

impl RiscV {
    pub(super) fn of(program: &Program<'_>) -> Self {
        Self { has_low_code: program.labels().next().is_some_and(|first| first < 2048) }
    }

    /// It goes by the mnemonic, since Capstone leaves out the operands that an alias implies.
    fn operations(
        &self,
        name: &str,
        text: &str,
        operands: &[Operand],
        at: u32,
    ) -> Option<Vec<Operation>> {
        use Operand::{Address, Number};
        use Operation::{Branch, Call, Compute, Copy, Jump, Load, Store};
        let to = || match *operands.first()? {
            Operand::Register(to) => Some(to),
            // What is written to `zero` is lost.
            Number(0) => Some(Register::TARGET),
            _ => None,
        };
        let number = match operands.last() {
            Some(&Number(number)) => Some(number),
            _ => None,
        };
        let relative = || Some(at.wrapping_add(number?));
        // With two operands, the first is also the destination.
        let pair = || operands.last_chunk::<2>().copied();
        let binary =
            |operator| pair().and_then(|[left, right]| Some(Compute(to()?, operator, left, right)));
        let constant = |number| if self.has_low_code { Address(number) } else { Number(number) };

        let operation = match (name, operands) {
            ("j", _) => Jump(just(Number(relative()?))),
            ("jal", [_]) => Call(RA, just(Number(relative()?))),
            ("jal", _) => Call(to()?, just(Number(relative()?))),
            ("ret", _) => Jump(just(Operand::Register(RA))),
            ("jr", &[target]) => Jump(just(target)),
            ("jalr", &[target]) => Call(RA, just(target)),
            ("jalr", [Number(0), ..]) => Jump(pair()?),
            ("jalr", _) => Call(to()?, pair()?),
            _ if name.starts_with('b') => Branch(relative()?),
            ("mret" | "sret" | "uret", _) => Operation::ReturnFromTrap,
            ("ebreak", _) => return Some(vec![Copy(A0, Operand::Unknown), Operation::Breakpoint]),
            // Zcmp's `cm.push` has its encoding.
            ("fsdsp", _) => return None,

            ("li", _) | ("addi", [_, Number(0), _]) => Copy(to()?, constant(number?)),
            ("lui", _) => Operation::Upper(to()?, number? << 12),
            ("auipc", _) => Operation::Upper(to()?, at.wrapping_add(number? << 12)),
            ("mv", &[_, from]) => Copy(to()?, from),
            ("neg", &[_, from]) => Compute(to()?, Operator::Subtract, Number(0), from),
            ("add" | "addi" | "addi16sp" | "addi4spn", _) => binary(Operator::Add)?,
            ("sub", _) => binary(Operator::Subtract)?,
            ("and" | "andi", _) => binary(Operator::And)?,
            ("slli", _) => binary(Operator::ShiftLeft)?,
            ("srli", _) => binary(Operator::ShiftRight)?,

            ("lw" | "lwsp", _) => Load(to()?, Width::WORD, pair()?),
            ("lh", _) => Load(to()?, Width::signed(2), pair()?),
            ("lhu", _) => Load(to()?, Width::unsigned(2), pair()?),
            ("lb", _) => Load(to()?, Width::signed(1), pair()?),
            ("lbu", _) => Load(to()?, Width::unsigned(1), pair()?),
            ("sw" | "swsp" | "fsw" | "fswsp", &[from, ..]) => Store(from, 4, pair()?),
            ("fsd", &[from, ..]) => Store(from, 8, pair()?),
            ("sh", &[from, ..]) => Store(from, 2, pair()?),
            ("sb", &[from, ..]) => Store(from, 1, pair()?),
            _ if name.starts_with("csr") => return Some(control(name, text, operands)),
            _ => {
                // Any other writes at most its first operand, and memory.
                let is_atomic = name.starts_with("amo") || name.starts_with("sc.");
                let store = is_atomic.then_some(Store(Operand::Unknown, 4, just(Operand::Unknown)));
                let to = if name == "ecall" { Some(A0) } else { to() };
                return Some(
                    to.map(|to| Copy(to, Operand::Unknown)).into_iter().chain(store).collect(),
                );
            }
        };
        Some(vec![operation])
    }
}

/// An access to a control and status register, which only the `text` names.
fn control(name: &str, text: &str, operands: &[Operand]) -> Vec<Operation> {
    let kind = name.trim_start_matches("csr").trim_start_matches('r').trim_end_matches('i');
    let write = operands.last().and_then(|&value| match (kind, value) {
        ("w" | "s", _) if text.contains("tvec") => Some(Operation::SetTrapVector(value)),
        ("s", _) | ("w", Operand::Number(_)) if text.contains("mstatus") => {
            Some(Operation::SetStatus(value))
        }
        _ => None,
    });
    let read = match operands.first() {
        Some(&Operand::Register(to)) if name.starts_with("csrr") => {
            Some(Operation::Copy(to, Operand::Unknown))
        }
        _ => None,
    };
    let cause = text.contains("cause").then_some(Operation::ReadTrapCause);
    write.into_iter().chain(read).chain(cause).collect()
}

impl Decoder for RiscV {
    fn capstone() -> CsResult<Capstone> {
        let modes = [ArchExtraMode::RiscVC].into_iter();
        Capstone::new().riscv().mode(ArchMode::RiscV32).extra_mode(modes).detail(true).build()
    }

    fn length(first_halfword: u16) -> u32 {
        if first_halfword & 0b11 == 0b11 { 4 } else { 2 }
    }

    fn lower(&self, capstone: &Capstone, run: &[Insn<'_>], code: &mut Code) -> CsResult<()> {
        for instruction in run {
            let ((start, end), detail) = (extent(instruction), capstone.insn_detail(instruction)?);
            let arch_detail = detail.arch_detail();
            let operands = arch_detail.riscv().ok_or(capstone::Error::UnsupportedArch)?.operands();
            let operands: Vec<_> = operands.flat_map(|operand| flattened(&operand)).collect();
            let name = instruction.mnemonic().unwrap_or_default().trim_start_matches("c.");
            let operations =
                self.operations(name, instruction.op_str().unwrap_or_default(), &operands, start);
            let lowered = match operations {
                _ if name == "unimp" => Instruction::trap(end),
                Some(operations) => Instruction::new(end, operations),
                None => Instruction::new(end, vec![Operation::Unknown]),
            };
            code.instructions.insert(start, lowered);
        }
        Ok(())
    }
}

fn flattened(operand: &RiscVOperand) -> Vec<Operand> {
    let register = |RegId(id)| match id.into() {
        RiscVReg::RISCV_REG_X0 => Operand::Number(0),
        id @ RiscVReg::RISCV_REG_X1..=RiscVReg::RISCV_REG_X31 => {
            Operand::Register(Register((id - RiscVReg::RISCV_REG_X0) as u8))
        }
        _ => Operand::Unknown,
    };
    match *operand {
        RiscVOperand::Reg(id) => vec![register(id)],
        RiscVOperand::Imm(number) => vec![Operand::Number(number as u32)],
        RiscVOperand::Mem(memory) => {
            vec![register(memory.base()), Operand::Number(memory.disp() as u32)]
        }
        RiscVOperand::Invalid => vec![Operand::Unknown],
    }
}
