//! The C library on Cortex-M, linked by `arm-none-eabi-gcc` with neither libc nor libgcc.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use object::elf::SHF_ALLOC;
use object::{Object, ObjectSection, ObjectSymbol, SectionFlags};
use sidestep_core::Problem;
use sidestep_tests::{file, run, success};
use tempfile::NamedTempFile;

use crate::boards::{Board, MICROBIT, STM32F405, firmware};
use crate::footprint::stack_bound;
use crate::pinned;

const CRATE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../core/c");
const BARE_C: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/firmware/bare_c");

/// How far the flash of a problem may differ between C and Rust.
const MAX_DIFFERENCE_BYTES: u64 = 2048;

struct Chip {
    name: &'static str,
    board: &'static Board,
    gcc_flags: &'static [&'static str],
}

static CHIPS: [Chip; 2] = [
    Chip { name: "Cortex-M0", board: &MICROBIT, gcc_flags: &["-mcpu=cortex-m0"] },
    Chip {
        name: "Cortex-M4F",
        board: &STM32F405,
        gcc_flags: &["-mcpu=cortex-m4", "-mfloat-abi=hard", "-mfpu=fpv4-sp-d16"],
    },
];

impl Chip {
    /// Gives the folder of what was built. `tests/prove-no-panic` has done most of the work.
    fn cargo_build(&self, workspace: &Path, flags: &[&str]) -> PathBuf {
        let target_folder = workspace.join("target");
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--release", "--locked", "--quiet", "--target", self.board.target]);
        cargo.args(flags).arg("--target-dir").arg(&target_folder).current_dir(workspace);
        cargo.env("CARGO_BUILD_BUILD_DIR", firmware().join("target"));
        assert!(cargo.status().unwrap().success());
        target_folder.join(self.board.target).join("release")
    }

    fn library(&self) -> PathBuf {
        self.cargo_build(Path::new(CRATE), &[]).join("libsidestep.a")
    }

    /// The folder with a program for each problem, which makes the calls of `flash.c` from Rust.
    fn rust_programs(&self) -> PathBuf {
        let flags = ["--package=sidestep-no-panic", "--examples", "--config=no-panic/profile.toml"];
        self.cargo_build(&firmware(), &flags).join("examples")
    }

    /// Compiles and links in `bare_c`, and allows no warning.
    fn gcc(&self, arguments: &[&str], library: &Path) -> NamedTempFile {
        let image = file("");
        let mut gcc = Command::new("arm-none-eabi-gcc");
        gcc.args(self.gcc_flags).args(["-mthumb", "-Os", "-Wall", "-Wextra", "-Werror"]);
        gcc.args(["-ffreestanding", "-nostdlib", "-ffunction-sections", "-Wl,--gc-sections"]);
        // Rust's objects say that the stack is not executable, and ld warns that gcc's do not.
        gcc.arg("-Wl,-z,noexecstack");
        gcc.args(["-Tlink.ld", "-I.", &format!("-I{CRATE}/include")]).args(arguments).arg(library);
        assert_eq!(run(gcc.arg("-o").arg(image.path()).current_dir(BARE_C)), success(""));
        image
    }
}

/// Every section that is loaded counts, since these programs have no static RAM.
fn flash(elf: &object::File<'_>) -> u64 {
    let is_loaded = |flags| match flags {
        SectionFlags::Elf { sh_flags } => sh_flags & u64::from(SHF_ALLOC) != 0,
        _ => false,
    };
    elf.sections().filter(|section| is_loaded(section.flags())).map(|section| section.size()).sum()
}

#[test]
fn the_example_plans_again_on_each_chip() {
    let example = format!("{CRATE}/examples/route.c");
    for chip in &CHIPS {
        let image = chip.gcc(&["runtime.c", &example], &chip.library());
        let mut qemu = chip.board.qemu_with(image.path());
        qemu.args(["-serial", "none", "-chardev", "stdio,id=out"]);
        qemu.args(["-semihosting-config", "enable=on,chardev=out"]);
        let (code, out, error) = run(&mut qemu);
        assert_eq!((code, &*out), (0, include_str!("../c/route.txt")), "{}: {error}", chip.name);
    }
}

#[test]
fn pinned_bytes_of_the_c_library_are_within_2_kib_of_rust() {
    for chip in &CHIPS {
        let (library, rust_programs) = (chip.library(), chip.rust_programs());
        let figures = Problem::ALL.map(Problem::name).map(|problem| {
            let c = fs::read(chip.gcc(&["flash.c", "-e", problem], &library)).unwrap();
            let rust = fs::read(rust_programs.join(problem)).unwrap();
            let [c, rust] = [&c, &rust].map(|elf| object::File::parse(elf.as_slice()).unwrap());

            let calls = c.symbols().filter_map(|call| call.name().ok()?.strip_prefix("sidestep_"));
            let problems: Vec<_> = calls.filter_map(|call| Some(call.split_once('_')?.0)).collect();
            assert_eq!(problems, [problem; 5], "only the five calls are linked");

            let [c, rust] = [&c, &rust].map(flash);
            println!("{}, {problem}: {c} bytes from C, {rust} from Rust", chip.name);
            assert!(c.abs_diff(rust) <= MAX_DIFFERENCE_BYTES);
            (problem, c)
        });
        pinned::hold(&format!("C library: bytes of flash on {}", chip.name), figures);
    }
}

/// A bound with no assumption also shows that the library calls through no pointer, since these programs
/// take no function's address.
#[test]
fn pinned_bytes_of_stack_for_a_route_are_in_the_docs() {
    let mut outdated = Vec::new();
    for chip in &CHIPS {
        let (library, rust_programs) = (chip.library(), chip.rust_programs());
        let from_c = Problem::ALL.map(Problem::name).map(|problem| {
            let image = chip.gcc(&["flash.c", "-e", problem], &library);
            (problem, stack_bound(image.path(), &["--entry", problem]))
        });
        let from_rust = Problem::ALL.map(Problem::name).map(|problem| {
            (problem, stack_bound(&rust_programs.join(problem), &["--entry", "_start"]))
        });
        for (language, docs, bounds) in [
            ("C", include_str!("../../../docs/c.md"), from_c),
            ("Rust", include_str!("../../../docs/library.md"), from_rust),
        ] {
            pinned::hold(&format!("{language} library: bytes of stack on {}", chip.name), bounds);
            // A user sets a stack's size by these, so they may be a little high but never low.
            let row = docs
                .lines()
                .find_map(|line| line.strip_prefix(&format!("| stack on a {} |", chip.name)));
            let stated = row
                .unwrap()
                .split_terminator('|')
                .map(|cell| cell.trim().replace(',', "").parse::<u64>().unwrap());
            let pairs: Vec<_> = stated.zip(bounds).collect();
            let is_close =
                |&(stated, (_, bound)): &(u64, (&str, u64))| (bound..bound + 200).contains(&stated);
            if pairs.len() != 3 || !pairs.iter().all(is_close) {
                outdated.push(format!("{language}, {}: {pairs:?}", chip.name));
            }
        }
    }
    assert!(outdated.is_empty(), "{outdated:#?}");
}
