//! What a firmware's ELF file says about it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use object::elf::{ELFMAG, EM_ARM, EM_RISCV, PT_LOAD, SHF_ALLOC, SHF_WRITE};
use object::read::elf::{ElfFile32, FileHeader, ProgramHeader, SectionHeader};
use object::{LittleEndian as LE, Object, ObjectSection};
use sidestep_core::Bytes;
use sidestep_core::device::SIGNATURE;

use crate::failure::{Exit, Failure, Outcome};

/// One of the example boards, as QEMU models it.
pub(crate) struct Machine {
    architecture: u16,
    flash_address: u32,
    pub(crate) ram: Bytes,
    pub(super) program: &'static str,
    pub(super) name: &'static str,
    /// The rate of the firmware's stopwatch, where QEMU runs an instruction a nanosecond.
    pub(super) emulated_stopwatch_hz: u32,
}

static MACHINES: [Machine; 3] = [
    Machine {
        architecture: EM_ARM,
        flash_address: 0x0800_0000,
        ram: Bytes(128 * 1024),
        program: "qemu-system-arm",
        name: "netduinoplus2",
        emulated_stopwatch_hz: 1_000_000_000,
    },
    Machine {
        architecture: EM_ARM,
        flash_address: 0,
        ram: Bytes(16 * 1024),
        program: "qemu-system-arm",
        name: "microbit",
        emulated_stopwatch_hz: 16_000_000,
    },
    Machine {
        architecture: EM_RISCV,
        flash_address: 0x2040_0000,
        ram: Bytes(16 * 1024),
        program: "qemu-system-riscv32",
        name: "sifive_e",
        emulated_stopwatch_hz: 1_000_000_000,
    },
];

/// A Sidestep firmware image.
pub(crate) struct Image {
    pub(super) path: PathBuf,
    pub(super) elf: Vec<u8>,
    pub(crate) flash: Bytes,
    /// Data and bss, the workspace among them.
    pub(crate) static_ram: Bytes,
    pub(crate) machine: Option<&'static Machine>,
}

impl Image {
    pub(crate) fn load(path: &Path) -> Outcome<Self> {
        let refuse = |cause: &dyn std::fmt::Display| refusal(path, cause);
        let elf = read_elf(path)
            .map_err(|error| refuse(&error))?
            .ok_or_else(|| refuse(&"not an ELF file"))?;
        let file = ElfFile32::<LE>::parse(elf.as_slice())
            .map_err(|_| refuse(&"not a whole ELF file for a 32-bit microcontroller"))?;

        let segments = file.elf_program_headers().iter();
        let loaded: Vec<_> =
            segments.filter(|s| s.p_type(LE) == PT_LOAD && s.p_filesz(LE) > 0).collect();
        let is_signed =
            |data: &[u8]| data.windows(SIGNATURE.len()).any(|text| text == SIGNATURE.as_bytes());
        if !loaded.iter().any(|segment| segment.data(LE, elf.as_slice()).is_ok_and(is_signed)) {
            return Err(refuse(&"not a Sidestep firmware image"));
        }

        let statics = file.sections().filter(|section| {
            let flags = section.elf_section_header().sh_flags(LE);
            flags & (SHF_ALLOC | SHF_WRITE) == SHF_ALLOC | SHF_WRITE
                && section.name() != Ok(".stack")
        });
        let static_ram = Bytes(statics.map(|section| section.size() as usize).sum());
        let flash = Bytes(loaded.iter().map(|segment| segment.p_filesz(LE) as usize).sum());
        let key = (
            file.elf_header().e_machine(LE),
            loaded.iter().map(|segment| segment.p_paddr(LE)).min(),
        );
        let machine = MACHINES
            .iter()
            .find(|machine| (machine.architecture, Some(machine.flash_address)) == key);
        Ok(Self { path: path.into(), elf, flash, static_ram, machine })
    }

    pub(super) fn refusal(&self, cause: &str) -> Failure {
        refusal(&self.path, &cause)
    }
}

/// Looks at the magic number first, so that a device or a huge file is refused at once.
fn read_elf(path: &Path) -> std::io::Result<Option<Vec<u8>>> {
    let (mut file, mut elf) = (File::open(path)?, Vec::new());
    file.by_ref().take(ELFMAG.len() as u64).read_to_end(&mut elf)?;
    if elf != ELFMAG {
        return Ok(None);
    }
    file.read_to_end(&mut elf)?;
    Ok(Some(elf))
}

fn refusal(path: &Path, cause: &dyn std::fmt::Display) -> Failure {
    let failure = Exit::BadInput.because(format_args!("{}: {cause}", path.display()));
    failure.with_hint(
        "`cargo build --release` in a board's folder of firmware-example builds an image",
    )
}
