//! The gates on each image's size, and `sidestep footprint` itself.

use std::path::Path;
use std::process::Command;

use object::{Object, ObjectSymbol};
use serde_json::Value;
use sidestep_core::Problem;
use sidestep_core::device::SIGNATURE;
use sidestep_tests::{file, run, samples, sidestep};

use crate::boards::{ALL, Board, MICROBIT};
use crate::pinned;

fn footprint(image: &Path) -> Command {
    let mut command = sidestep();
    command.arg("footprint").arg(image);
    command
}

/// One of the figures that need nothing to run.
fn figure(name: &str, image: &Path, flags: &[&str]) -> u64 {
    let (code, out, error) = run(footprint(image).args(["--json", "--no-run"]).args(flags));
    assert_eq!(code, 0, "{error}");
    serde_json::from_str::<Value>(&out).unwrap()[name].as_u64().expect(&out)
}

pub(crate) fn flash(image: &Path) -> u64 {
    figure("flash", image, &[])
}

pub(crate) fn stack_bound(image: &Path, flags: &[&str]) -> u64 {
    figure("stack_bound", image, flags)
}

/// The bytes that the linker has set aside for the stack.
pub(crate) fn stack_room(image: &Path) -> String {
    let elf = std::fs::read(image).unwrap();
    let elf = object::File::parse(elf.as_slice()).unwrap();
    let [top, bottom] =
        ["_stack_start", "_stack_end"].map(|name| elf.symbol_by_name(name).unwrap().address());
    (top - bottom).to_string()
}

fn workspace(image: &Path) -> u64 {
    let (_, info, _) = run(sidestep().args(["info", "--emulate"]).arg(image));
    let bytes =
        info.lines().find_map(|line| line.strip_prefix("workspace: ")?.strip_suffix(" bytes"));
    bytes.expect(&info).parse().unwrap()
}

#[test]
fn pinned_bytes_of_each_image_fit_its_chip() {
    for board in ALL {
        let [flash, ram] = [board.flash, board.ram].map(|bytes| bytes.to_string());
        let room = stack_room(board.image());
        let limits = ["--max-flash", &flash, "--max-ram", &ram, "--max-stack", &room, "--json"];
        let (code, out, error) = run(footprint(board.image()).args(limits));
        assert_eq!(code, 0, "{}: {error}", board.name);
        let sizes: Value = serde_json::from_str(&out).unwrap();
        let [flash, ram, stack, bound, headroom] =
            ["flash", "static_ram", "peak_stack", "stack_bound", "headroom"]
                .map(|key| sizes[key].as_u64().unwrap());
        assert!((1000..=4096).contains(&stack), "{}: {out}", board.name);
        assert!((stack..=stack * 13 / 10).contains(&bound), "{}: {out}", board.name);
        assert_eq!(ram + stack + headroom, board.ram as u64);

        // Pinned apart, since a tenth of the workspace would hide any growth in the rest.
        let workspace = workspace(board.image());
        let figures = [
            ("flash", flash),
            ("static RAM, workspace", workspace),
            ("static RAM, other", ram - workspace),
            ("peak stack", stack),
            ("stack bound", bound),
        ];
        pinned::hold(&format!("{}: bytes", board.name), figures);
    }
}

#[test]
fn each_image_has_the_whole_solver() {
    for board in ALL {
        let mut tree = Command::new(env!("CARGO"));
        tree.args(["tree", "--locked", "--invert=sidestep-core", "--depth=0", "--format={f}"]);
        let (code, features, error) = run(tree.current_dir(board.folder()));
        assert!(code == 0 && features.contains("defmt"), "{features}{error}");
        assert!(!features.contains("optimize-for-size"), "{}", board.name);
    }
}

/// The image refuses the other problems, and says why.
fn flash_with_only(board: &Board, only: Problem) -> u64 {
    let image = board.image_with_only(only.name());
    for problem in Problem::ALL {
        let mut solve = sidestep();
        solve.args(["solve", problem.name()]).arg(samples::path(problem));
        let (code, out, error) = run(solve.arg("--emulate").arg(&image));
        if problem == only {
            assert_eq!((code, out), (0, samples::answers(problem)), "{error}");
        } else {
            assert!(code == 3 && error.contains(&format!("built without {problem}")), "{error}");
        }
    }
    stack_bound(&image, &["--max-stack", &stack_room(&image)]);
    flash(&image)
}

#[test]
fn pinned_bytes_with_one_problem_and_escape_fits_32_kib_on_the_microbit() {
    for board in ALL {
        let is_microbit = board.name == MICROBIT.name;
        let problems = if is_microbit { &Problem::ALL[..] } else { &[Problem::Escape] };
        let flash = problems.iter().map(|&problem| {
            let flash = flash_with_only(board, problem);
            assert!(!is_microbit || problem != Problem::Escape || flash <= 32 * 1024, "{flash}");
            (problem.name(), flash)
        });
        pinned::hold(&format!("{}: bytes of flash for one problem", board.name), flash);
    }
}

#[test]
fn each_stack_ends_at_the_bottom_of_ram_so_that_an_overflow_faults() {
    for board in ALL {
        let elf = std::fs::read(board.image()).unwrap();
        let end = object::File::parse(elf.as_slice())
            .unwrap()
            .symbol_by_name("_stack_end")
            .unwrap()
            .address();
        assert!([0x2000_0000, 0x8000_0000].contains(&end), "{}: {end:#x}", board.name);
    }
}

#[test]
fn a_limit_that_is_exceeded_exits_1_after_the_table() {
    for (flag, cause) in [("--max-ram", "RAM is"), ("--max-flash", "flash is")] {
        let mut command = footprint(MICROBIT.image());
        let (code, out, error) =
            run(command.arg("meteor").arg(samples::path(Problem::Meteor)).args([flag, "12KiB"]));
        assert!(code == 1 && out.contains("peak stack") && error.contains(cause), "{out}{error}");
    }
}

#[test]
fn other_files_are_refused_with_the_cause() {
    let mut elf = std::fs::read(MICROBIT.image()).unwrap();
    let cut_short = file(&elf[..40]);
    let signature = elf.windows(SIGNATURE.len()).position(|text| text == SIGNATURE.as_bytes());
    elf[signature.unwrap()] = b'x';
    let (foreign, text) = (file(elf), file("hello"));
    for (path, cause) in [
        (text.path(), "not an ELF file"),
        (cut_short.path(), "not a whole ELF file"),
        (foreign.path(), "not a Sidestep firmware image"),
    ] {
        let (code, _, error) = run(footprint(path).args(["--emulator", "true"]));
        assert!(code == 2 && error.contains(cause), "{error}");
    }
}
