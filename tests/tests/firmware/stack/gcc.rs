//! Building the C programs of this folder, and reading GCC's own account of their frames.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::process::Command;

use regex_lite::Regex;
use sidestep_tests::{run, success};
use tempfile::TempDir;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/firmware/stack");

pub(super) const M0: &str = "-mcpu=cortex-m0";
pub(super) const M4F: &str = "-mcpu=cortex-m4 -mfloat-abi=hard -mfpu=fpv4-sp-d16";
pub(super) const RV32: &str = "-march=rv32imc -misa-spec=2.2 -mabi=ilp32";
pub(super) const CHIPS: [&str; 3] = [M0, M4F, RV32];

pub(super) struct Built {
    pub(super) image: PathBuf,
    pub(super) flags: String,
    frames: BTreeMap<String, u64>,
    calls: Vec<(String, String)>,
    _folder: TempDir,
}

pub(super) fn build(source: &str, chip: &str, more_flags: &str) -> Built {
    let (folder, flags) = (TempDir::new().unwrap(), format!("{chip} {more_flags}"));
    let risc_v =
        if cfg!(target_os = "macos") { "riscv64-elf-gcc" } else { "riscv64-unknown-elf-gcc" };
    let mut gcc = Command::new(if chip == RV32 { risc_v } else { "arm-none-eabi-gcc" });
    gcc.args(flags.split_whitespace()).args(["-Wall", "-Werror", "-ffreestanding", "-nostdlib"]);
    gcc.args(["-fcallgraph-info=su", "-Wl,--no-warn-rwx-segments", "-o", "image"]);
    gcc.arg(format!("-T{FOLDER}/link.ld")).arg(format!("{FOLDER}/{source}.c")).arg("-lgcc");
    assert_eq!(run(gcc.current_dir(&folder)), success(""), "{flags}");

    let graph = std::fs::read_to_string(folder.path().join(format!("image-{source}.ci"))).unwrap();
    // A static function's name comes after its file's.
    let pairs = |pattern| -> Vec<(String, String)> {
        let name = |text: &str| text.rsplit(':').next().unwrap().to_owned();
        let found = Regex::new(pattern).unwrap();
        found.captures_iter(&graph).map(|found| (name(&found[1]), name(&found[2]))).collect()
    };
    let frames = pairs(r#"title: "([^"]+)".*\\n(\d+) bytes"#).into_iter();
    Built {
        image: folder.path().join("image"),
        flags,
        frames: frames.map(|(name, bytes)| (name, bytes.parse().unwrap())).collect(),
        calls: pairs(r#"sourcename: "([^"]+)" targetname: "([^"]+)""#),
        _folder: folder,
    }
}

impl Built {
    pub(super) fn frame(&self, function: &str) -> u64 {
        self.frames[function]
    }

    /// The frames along the deepest chain of direct calls, without libgcc's.
    pub(super) fn deepest(&self, function: &str) -> u64 {
        let callees =
            self.calls.iter().filter(|(from, to)| from == function && self.frames.contains_key(to));
        self.frame(function) + callees.map(|(_, callee)| self.deepest(callee)).max().unwrap_or(0)
    }
}
