//! Decoding a program's instructions, which Capstone does, into [`Operation`]s.

mod operation;
mod riscv;
mod thumb;

use std::collections::{BTreeMap, BTreeSet};

use capstone::{Capstone, CsResult, Insn};
pub(super) use operation::{
    Convention, Instruction, Operand, Operation, Operator, Register, Width,
};

use super::obstacle::NoBound;
use super::program::{Architecture, Program};

#[derive(Default)]
pub(super) struct Code {
    instructions: BTreeMap<u32, Instruction>,
    /// The addresses of the words that instructions load from among themselves.
    pub(super) literals: BTreeSet<u32>,
    /// Each word of the image that may be a pointer to code, after its own address.
    pub(super) stored_words: Vec<(u32, u32)>,
    pub(super) uses_floating_point: bool,
}

/// One architecture's part in decoding.
trait Decoder {
    fn capstone() -> CsResult<Capstone>;

    /// The bytes in an instruction that starts so.
    fn length(first_halfword: u16) -> u32;

    /// Adds instructions that follow one another.
    fn lower(&self, capstone: &Capstone, run: &[Insn<'_>], code: &mut Code) -> CsResult<()>;
}

impl Code {
    pub(super) fn decode(program: &Program<'_>) -> Result<Self, NoBound> {
        let code = match program.architecture {
            Architecture::Thumb => Self::decode_with(&thumb::Thumb, program),
            Architecture::RiscV => Self::decode_with(&riscv::RiscV::of(program), program),
        };
        code.map_err(|_| NoBound::Architecture)
    }

    fn decode_with<D: Decoder>(decoder: &D, program: &Program<'_>) -> CsResult<Self> {
        let (capstone, mut code) = (D::capstone()?, Self::default());
        for (mut address, mut bytes) in program.code() {
            while let Some(&first) = bytes.first_chunk() {
                let run = capstone.disasm_all(bytes, address.into())?;
                decoder.lower(&capstone, &run, &mut code)?;
                let mut length = run.iter().map(|instruction| instruction.len() as u32).sum();
                if length == 0 {
                    length = D::length(u16::from_le_bytes(first));
                    let unknown =
                        Instruction::new(address.wrapping_add(length), vec![Operation::Unknown]);
                    code.instructions.insert(address, unknown);
                }
                address = address.wrapping_add(length);
                bytes = bytes.get(length as usize..).unwrap_or_default();
            }
        }
        code.stored_words = code.words_of(program).collect();
        Ok(code)
    }

    fn words_of(&self, program: &Program<'_>) -> impl Iterator<Item = (u32, u32)> {
        // A pointer in a packed structure is not aligned.
        let is_in_object = |address| program.object_at(address).is_some();
        // With no mapping symbols, RISC-V's constants can pass for code.
        let is_data =
            move |address| program.architecture == Architecture::RiscV || !self.covers(address);
        // The table for unwinding holds only offsets.
        let sections = program.sections.iter().filter(|section| section.name != ".ARM.exidx");
        let words = sections.flat_map(|section| {
            section
                .addresses
                .clone()
                .zip(section.bytes.array_windows().map(|bytes| u32::from_le_bytes(*bytes)))
        });
        words.filter(
            move |&(address, _)| {
                if address % 4 == 0 { is_data(address) } else { is_in_object(address) }
            },
        )
    }

    pub(super) fn at(&self, address: u32) -> Option<&Instruction> {
        self.instructions.get(&address)
    }

    /// Whether the byte there is part of an instruction.
    pub(super) fn covers(&self, address: u32) -> bool {
        self.instructions.range(..=address).next_back().is_some_and(|(_, last)| last.end > address)
    }
}

/// Where an instruction starts and ends.
fn extent(instruction: &Insn<'_>) -> (u32, u32) {
    let start = instruction.address() as u32;
    (start, start.wrapping_add(instruction.len() as u32))
}
