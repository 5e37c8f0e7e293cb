//! What a firmware's ELF file says about it.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use object::elf::ELFMAG;
use object::{Object, ObjectSection};
use sidestep_core::Bytes;
use sidestep_core::device::SIGNATURE;
use sidestep_core::link::{BoardInfo, build_id};

use super::layout::Layout;
use super::machine::Machine;
use crate::failure::{Exit, Failure, Outcome};
use crate::terminal::printable;

/// Whether a board is known to run an image.
#[derive(PartialEq, Eq)]
pub(super) enum Build {
    Confirmed,
    Unconfirmed,
}

/// A linked program.
pub(crate) struct Image {
    pub(super) path: PathBuf,
    pub(crate) elf: Vec<u8>,
    pub(crate) flash: Bytes,
    /// Data and bss, the workspace among them, and the code and constants that live in RAM.
    pub(crate) static_ram: Bytes,
    /// All the RAM that it was linked for, if it shows that.
    pub(crate) ram: Option<Bytes>,
    pub(super) machine: Option<&'static Machine>,
    is_sidestep: bool,
    build_id: u32,
    /// Whether it is seen to tell a host its `build_id`. A stripped image may do so unseen.
    names_build: bool,
}

impl Image {
    /// Reads any linked ELF file.
    pub(crate) fn load(path: &Path) -> Outcome<Self> {
        let refuse = |cause: &dyn std::fmt::Display| refusal(path, cause);
        let elf = read_elf(path)
            .map_err(|error| refuse(&error))?
            .ok_or_else(|| refuse(&"not an ELF file"))?;
        let file =
            object::File::parse(elf.as_slice()).map_err(|_| refuse(&"not a whole ELF file"))?;
        let layout = match &file {
            object::File::Elf32(file) => Layout::of(file),
            object::File::Elf64(file) => Layout::of(file),
            _ => None,
        };
        let layout = layout.ok_or_else(|| refuse(&"not a linked program"))?;

        let is_sidestep = layout.holds(SIGNATURE);
        let machine = Machine::of(&layout).filter(|_| is_sidestep);
        let bytes_of = |name| file.section_by_name(name)?.data().ok();
        let [text, rodata] = [".text", ".rodata"].map(|name| bytes_of(name).unwrap_or_default());
        Ok(Self {
            path: path.into(),
            flash: layout.flash(),
            static_ram: layout.static_ram(),
            ram: machine.map_or_else(|| layout.ram(None), |machine| machine.ram_of(&layout)),
            machine,
            is_sidestep,
            build_id: build_id(text, rodata),
            names_build: file.symbol_by_name("_sidestep_text_start").is_some(),
            elf,
        })
    }

    /// Refuses a program that does not serve the link.
    pub(crate) fn served(self) -> Outcome<Self> {
        if self.is_sidestep { Ok(self) } else { Err(self.refusal("not a Sidestep firmware image")) }
    }

    /// Whether it is an example board's, which runs in QEMU with no more said.
    pub(crate) fn has_emulator(&self) -> bool {
        self.machine.is_some()
    }

    /// Refuses a board that runs another image, whose logs and stack would pass for this one's.
    pub(super) fn confirm(&self, info: &BoardInfo) -> Outcome<Build> {
        let difference = match (info.build_id, self.machine) {
            (Some(id), _) if id == self.build_id => return Ok(Build::Confirmed),
            (Some(id), _) => {
                format!("its build is {id:08x}, and the image's is {:08x}", self.build_id)
            }
            (None, Some(machine)) if info.name != machine.board => {
                format!("the image is for `{}`", machine.board)
            }
            (None, _) if self.names_build => {
                "the image names its build, and the board does not".into()
            }
            (None, _) => return Ok(Build::Unconfirmed),
        };
        let failure = Exit::BadInput.because(format_args!(
            "{}: the board `{}` is not running this image: {difference}",
            self.path.display(),
            printable(&info.name),
        ));
        Err(failure.with_hint("flash this image, or give the ELF file that was flashed"))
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
