//! `footprint`'s bound on the stack, on C programs whose frames GCC reports.

mod gcc;

use std::fs;

use gcc::{Built, CHIPS, M0, M4F, RV32, build};
use serde_json::{Value, json};
use sidestep_tests::{Run, file, run, sidestep};

const LEVELS: [&str; 5] = ["-O0", "-O1", "-O2", "-O3", "-Os"];

/// GCC leaves out the registers that hold variable arguments, its helpers, and padding for alignment.
const SLACK_BYTES: u64 = 64;

fn footprint(built: &Built, flags: &str) -> Run {
    run(sidestep().arg("footprint").arg(&built.image).args(flags.split_whitespace()))
}

fn report(built: &Built, flags: &str) -> Value {
    let (code, out, error) = footprint(built, &format!("--json {flags}"));
    assert_eq!(code, 0, "{error}");
    serde_json::from_str(&out).unwrap()
}

#[track_caller]
fn bound(built: &Built, flags: &str) -> u64 {
    let report = report(built, flags);
    let Some(bound) = report["stack_bound"].as_u64() else {
        panic!("{} {flags}: {report}", built.flags)
    };
    let links = report["stack_chain"].as_array().unwrap().iter();
    assert_eq!(links.map(|link| link["bytes"].as_u64().unwrap()).sum::<u64>(), bound);
    bound
}

#[track_caller]
fn assert_just_over(expected: u64, built: &Built, flags: &str) {
    let bound = bound(built, flags);
    assert!(
        (expected..=expected + SLACK_BYTES).contains(&bound),
        "{} {flags}: {bound} for {expected}",
        built.flags
    );
}

/// Each chip at each level, and with the flags that change how code is made.
fn builds(source: &str) -> impl Iterator<Item = Built> {
    let others = [
        (M0, "-O2 -mpure-code"),
        (M4F, "-O2 -mpure-code -fno-omit-frame-pointer"),
        ("-mcpu=cortex-m33", "-O2 -mlong-calls"),
        (RV32, "-Os -msave-restore"),
        (RV32, "-O2 -mcmodel=medany -mno-relax"),
    ];
    let levels = CHIPS.into_iter().flat_map(|chip| LEVELS.map(|level| (chip, level)));
    levels.chain(others).map(move |(chip, flags)| build(source, chip, flags))
}

#[test]
fn the_bound_is_just_over_the_compilers_frames_along_the_deepest_chain() {
    let entries = "large_frames aligned_frame tail_call early_exit last_case case_after_gaps traps computed_goto never_returns many_arguments";
    for built in builds("calls") {
        for entry in entries.split(' ') {
            assert_just_over(built.deepest(entry), &built, &format!("--entry {entry}"));
        }
    }
}

#[test]
fn a_pointer_reaches_its_constant_table_or_else_each_function_whose_address_is_taken() {
    for built in builds("pointers") {
        for (entry, target) in [
            ("by_table", "in_table"),
            ("by_list", "in_variable"),
            ("by_variable", "installed"),
            ("by_local", "installed"),
        ] {
            assert_just_over(
                built.frame(entry) + built.frame(target),
                &built,
                &format!("--entry {entry}"),
            );
        }
    }
}

#[test]
fn rusts_dyn_calls_and_plain_formatting_need_no_assumption() {
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/firmware/stack/dynamic.rs");
    for board in crate::boards::ALL {
        let (folder, mut rustc) =
            (tempfile::tempdir().unwrap(), std::process::Command::new("rustc"));
        rustc.args([
            source,
            "--edition=2024",
            "-Copt-level=s",
            "--target",
            board.target,
            "--out-dir",
        ]);
        let (code, _, error) = run(rustc.arg(folder.path()));
        assert_eq!(code, 0, "{error}");
        for (entry, range) in [("last_method", 3000..3300), ("formats", 1000..1600)] {
            let bound =
                crate::footprint::stack_bound(&folder.path().join("dynamic"), &["--entry", entry]);
            assert!(range.contains(&bound), "{} {entry}: {bound}", board.name);
        }
    }
}

#[test]
fn assumptions_narrow_a_pointers_targets() {
    let built = build("pointers", M4F, "-O1");
    for (assumption, target) in [
        ("--assume-targets by_variable=*in_table", "in_table"),
        ("--assume-callers installed=by_local", "in_variable"),
    ] {
        let expected = built.frame("by_variable") + built.frame(target);
        assert_just_over(expected, &built, &format!("--entry by_variable {assumption}"));
    }
}

#[test]
fn what_cannot_be_known_is_named_and_fails_the_gate_until_it_is_assumed() {
    for built in CHIPS.map(|chip| build("obstacles", chip, "-O2")) {
        for (entry, cause) in [
            ("recursive", "recursion: `recursive` calls `recursive`"),
            ("varying", "`varying` has a frame of varying size"),
            ("switching", "`switching` switches to another stack"),
            ("strange", "`strange` has an instruction that is not understood"),
            ("into_rom", "`into_rom` goes to code that is not in the image"),
            ("by_arithmetic", "`by_arithmetic` goes to an address that it computes"),
        ] {
            let report = report(&built, &format!("--entry {entry}"));
            assert!(
                report["stack_bound"].is_null()
                    && report["stack_reason"].as_str().unwrap().contains(cause),
                "{report}"
            );
            let (code, _, error) = footprint(&built, &format!("--entry {entry} --max-stack 1MiB"));
            assert!(code == 1 && error.contains(cause), "{error}");
        }
        let (code, out, error) = footprint(&built, "--max-ram 1MiB");
        assert!(code == 2 && out.is_empty() && error.contains("`varying`"), "{error}");

        assert_eq!(bound(&built, "--entry assembly"), 64);
        assert_eq!(
            bound(&built, "--entry recursive --assume-depth recursive=7"),
            7 * built.frame("recursive")
        );
        assert_eq!(bound(&built, "--assume-stack vary*=1KiB"), built.frame("reset") + 1024);
        let (_, out, _) = footprint(&built, "--assume-stack vary*=1KiB");
        assert!(out.contains("`vary*` takes at most 1024 bytes"), "{out}");
    }
}

#[test]
fn a_cycle_of_tail_calls_takes_no_stack_but_one_of_calls_does() {
    assert_eq!(bound(&build("obstacles", RV32, "-O2"), "--entry ping"), 0);
    let built = build("obstacles", RV32, "-O0");
    assert!(report(&built, "--entry ping")["stack_bound"].is_null());
    // The last `pong` may be on the stack too, without calling again.
    let round = built.frame("ping") + built.frame("pong");
    assert_eq!(bound(&built, "--entry ping --assume-depth ping=5"), 5 * round);
    assert_eq!(
        bound(&built, "--entry pong --assume-depth ping=5"),
        5 * round + built.frame("pong")
    );
}

#[test]
fn each_distinct_handler_nests_with_what_the_hardware_stacks() {
    for (chip, hardware) in [(M0, 36), (M4F, 108), (RV32, 0)] {
        let built = build("handlers", chip, "-O2");
        let [main, timer, serial] = ["main_loop", "timer", "serial"].map(|name| built.frame(name));
        assert_eq!(bound(&built, ""), main + timer + serial + 2 * hardware, "{chip}");
        assert_eq!(bound(&built, "--assume-no-nesting"), main + serial + hardware);
    }
}

#[test]
fn with_vectors_in_ram_each_function_whose_address_is_taken_is_a_handler() {
    let built = build("handlers", M0, "-O2 -DMOVED");
    let frames = ["main_loop", "timer", "serial", "installed"].map(|name| built.frame(name));
    assert_just_over(frames.iter().sum::<u64>() + 3 * 36, &built, "");
}

#[test]
fn a_deep_call_that_nothing_takes_fails_the_gates_and_shows_against_the_baseline() {
    for chip in CHIPS {
        let [old, new] = ["-O2", "-O2 -DPLANTED"].map(|flags| build("handlers", chip, flags));
        let (stack, before) = (bound(&old, ""), report(&old, ""));
        let ram = before["static_ram"].as_u64().unwrap() + stack;
        for (gate, limit) in [("--max-stack", stack), ("--max-ram", ram)] {
            let codes = [(&old, limit), (&old, limit - 1), (&new, limit)];
            assert_eq!(
                codes.map(|(built, limit)| footprint(built, &format!("{gate} {limit}")).0),
                [0, 1, 1]
            );
        }
        let after = report(&new, &format!("--baseline {}", old.image.display()));
        assert_eq!(after["stack_chain"][2]["function"], "planted");
        assert_eq!(after["baseline"]["stack_bound"], stack);
        let change = |figure: &str| after["change"][figure].as_u64().unwrap();
        assert_eq!(change("stack_bound"), bound(&new, "") - stack);
        // 500 short instructions and their return, and the constants.
        assert!((21_002..21_012).contains(&change("static_ram")), "{after}");
        assert!(change("flash") > 21_002);
    }
}

#[test]
fn a_name_that_matches_nothing_is_refused() {
    let built = build("handlers", M0, "-O2");
    for flags in ["--entry absent", "--assume-targets timer=absent", "--assume-stack absent=1"] {
        let (code, _, error) = footprint(&built, flags);
        assert!(code == 2 && error.contains("no function is named `absent`"), "{error}");
    }
}

#[test]
fn a_stripped_or_foreign_image_keeps_its_sizes_and_a_damaged_one_is_no_crash() {
    let (whole, stripped) = (build("calls", M0, "-Os"), build("calls", M0, "-Os -s"));
    let (with, without) = (report(&whole, ""), report(&stripped, ""));
    assert_eq!([&with["flash"], &with["static_ram"]], [&without["flash"], &without["static_ram"]]);
    assert_eq!(without["stack_reason"], "the image is stripped of its symbols");

    let (elf, mut rng) = (fs::read(&whole.image).unwrap(), fastrand::Rng::with_seed(1));
    let of = |elf: &[u8]| run(sidestep().args(["footprint", "--json"]).arg(file(elf).path()));
    let mut foreign = elf.clone();
    // The header's `e_machine` is now MIPS.
    foreign[18] = 8;
    let report: Value = serde_json::from_str(&of(&foreign).1).unwrap();
    assert_eq!(report["stack_reason"], json!("the code is not little-endian Thumb or RV32"));
    assert!(of(&elf[..elf.len() / 2]).2.contains("not a whole ELF file"));

    let used: Vec<_> = (0..elf.len()).filter(|&place| elf[place] != 0).collect();
    for _ in 0..100 {
        let mut damaged = elf.clone();
        (0..8).for_each(|_| damaged[rng.choice(&used).copied().unwrap()] = rng.u8(..));
        let (code, _, error) = of(&damaged);
        assert!(code == 0 || code == 2, "{error}");
    }
}
