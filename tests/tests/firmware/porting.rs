//! Ports made outside the checkout, as `docs/porting.md` says.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;

use object::{Object, ObjectSymbol};
use serde_json::Value;
use sidestep_core::Problem;
use sidestep_tests::{file, run, samples, sidestep, success};
use tempfile::TempDir;

use crate::boards::{ALL, firmware};
use crate::cases;
use crate::footprint::flash;

const PAGE: &str = include_str!("../../../docs/porting.md");

/// A crate's files, and the empty folder in which they are built.
struct Port {
    files: BTreeMap<String, String>,
    folder: TempDir,
    /// Where the image goes, within the target folder.
    image: String,
}

impl Port {
    /// Each listing that has a file's name for its heading.
    fn from_the_page() -> Self {
        let listings = PAGE.split("\n### `").skip(1).map(|section| {
            let (name, rest) = section.split_once('`').unwrap();
            let (_language, text) = rest.split("```").nth(1).unwrap().split_once('\n').unwrap();
            (name.into(), text.into())
        });
        let image = "thumbv7em-none-eabihf/release/my-port".into();
        Self::new(listings.collect(), "../sidestep/firmware-example/app", image)
    }

    fn new(files: BTreeMap<String, String>, path_to_app: &str, image: String) -> Self {
        let mut port = Self { files, folder: TempDir::new().unwrap(), image };
        port.replace("Cargo.toml", path_to_app, firmware().join("app").to_str().unwrap());
        port
    }

    #[track_caller]
    fn replace(&mut self, name: &str, old: &str, new: &str) {
        let text = self.files.get_mut(name).unwrap();
        assert!(text.contains(old), "{name} has no {old}");
        *text = text.replace(old, new);
    }

    /// Gives the image, or Cargo's errors. The flags are rustc's, for the port's own crate.
    fn build(&self, flags: &[&str]) -> Result<PathBuf, String> {
        // To Cargo, ports of one name are one crate, so each must be newer than the last build.
        static TURN: Mutex<()> = Mutex::new(());
        let _turn = TURN.lock().unwrap();
        let root = self.folder.path();
        for (name, text) in &self.files {
            let path = root.join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        // The example's versions of other crates are mostly built already.
        fs::copy(firmware().join("Cargo.lock"), root.join("Cargo.lock")).unwrap();
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["rustc", "--release", "--quiet", "--"]).args(flags).current_dir(root);
        cargo.env("CARGO_BUILD_BUILD_DIR", firmware().join("target"));
        let (code, _, errors) = run(cargo.env_remove("CARGO_TARGET_DIR"));
        if code == 0 { Ok(root.join("target").join(&self.image)) } else { Err(errors) }
    }

    #[track_caller]
    fn image(&self) -> PathBuf {
        self.build(&[]).unwrap_or_else(|errors| panic!("{errors}"))
    }
}

/// The page's command for QEMU.
fn emulator() -> &'static str {
    PAGE.lines().find_map(|line| line.strip_prefix("QEMU='")?.strip_suffix('\'')).unwrap()
}

#[track_caller]
fn assert_solves_the_samples(image: &Path) {
    for problem in Problem::ALL {
        let mut solve = sidestep();
        solve.args(["solve", problem.name()]).arg(samples::path(problem));
        solve.arg("--emulate").arg(image).args(["--emulator", emulator()]);
        assert_eq!(run(&mut solve), success(samples::answers(problem)));
    }
}

#[test]
fn the_pages_port_solves_and_logs_and_is_measured_against_its_own_ram() {
    let port = Port::from_the_page();
    let image = port.image();
    assert_solves_the_samples(&image);

    let mut solve = sidestep();
    solve.args(["solve", "escape", "--log"]).arg(samples::path(Problem::Escape));
    let (_, _, log) = run(solve.arg("--emulate").arg(&image).args(["--emulator", emulator()]));
    assert!(log.contains("mps2-an386"), "{log}");

    let (code, out, error) =
        run(sidestep().arg("footprint").arg(&image).args(["--json", "--emulator", emulator()]));
    assert_eq!(code, 0, "{error}");
    let sizes: Value = serde_json::from_str(&out).unwrap();
    let [statics, stack, headroom] =
        ["static_ram", "peak_stack", "headroom"].map(|key| sizes[key].as_u64().expect(&out));
    assert!(statics > 116 * 1024 && (1000..=4096).contains(&stack), "{out}");
    assert_eq!(statics + stack + headroom, 256 * 1024);
}

#[test]
fn a_port_with_cargos_default_release_profile_and_no_stack_guard_is_recognised() {
    let mut port = Port::from_the_page();
    port.replace("build.rs", r#"println!("cargo::rustc-link-arg=-Tstack.x");"#, "");
    let config = port.files.get_mut(".cargo/config.toml").unwrap();
    config.truncate(config.find("[profile.release]").unwrap());
    assert_solves_the_samples(&port.image());
}

#[test]
fn a_copied_board_builds_with_only_its_path_to_the_app_changed() {
    for board in ALL {
        let folder = board.folder();
        let mut files = BTreeMap::new();
        for inner in ["", ".cargo", "src"] {
            let paths =
                fs::read_dir(folder.join(inner)).unwrap().map(|entry| entry.unwrap().path());
            for path in paths.filter(|path| path.is_file()) {
                let name = path.strip_prefix(&folder).unwrap().to_str().unwrap().to_owned();
                files.insert(name, fs::read_to_string(path).unwrap());
            }
        }
        let image = format!("{}/release/sidestep-{}", board.target, board.name);
        let port = Port::new(files, "../app", image);
        let image = port.image();

        let mut solve = sidestep();
        solve.args(["solve", "escape", "--log"]).arg(samples::path(Problem::Escape));
        let (code, out, log) = run(solve.arg("--emulate").arg(&image));
        assert_eq!((code, out), (0, samples::answers(Problem::Escape)), "{log}");
        assert!(log.contains(board.name), "DEFMT_LOG was left behind: {log}");
        // The copy names its source files by other paths, so it is not the same to the byte.
        let [copy, ours] = [&image, board.image()].map(flash);
        assert!(copy.abs_diff(ours) <= ours / 50, "the profile was left behind: {copy}, {ours}");
    }
}

#[test]
fn under_4_kib_of_stack_fails_to_link_wherever_ram_starts() {
    for origin in ["0x20000000", "0x20008000"] {
        for linker in ["flip-link", "rust-lld"] {
            let link = |spare: u64| {
                let mut port = Port::from_the_page();
                port.replace("memory.x", "0x20000000", origin);
                let main = include_str!("ports/one_static.rs").replace("SPARE", &spare.to_string());
                port.files.insert("src/main.rs".into(), main);
                port.build(&["-C", &format!("linker={linker}")]).map(|image| stack_of(&image))
            };
            let other_statics = 8192 - link(8192).unwrap();
            assert_eq!(link(other_statics + 4096), Ok(4096), "at {origin} with {linker}");
            for stack in [784, 4088] {
                let errors = link(other_statics + stack).expect_err(origin);
                assert!(errors.contains("less than 4 KiB of RAM is left"), "{errors}");
            }
        }
    }
}

fn stack_of(image: &Path) -> u64 {
    let elf = fs::read(image).unwrap();
    let elf = object::File::parse(elf.as_slice()).unwrap();
    let address = |name| elf.symbol_by_name(name).unwrap().address();
    address("_stack_start") - address("_stack_end")
}

#[test]
fn a_port_keeps_its_own_panic_handler_logger_and_watchdog() {
    let mut port = Port::from_the_page();
    let features = "app\", features = [\"own-panic-handler\", \"own-logger\"] }\ndefmt = \"1\"";
    port.replace("Cargo.toml", "app\" }", features);
    port.files.insert("src/traced.rs".into(), include_str!("ports/traced.rs").into());
    port.replace("src/main.rs", "struct Mps2;", "mod traced;\nstruct Mps2;");
    port.replace("src/main.rs", "run(Mps2,", "run(traced::Traced::new(),");

    let (case, trace) = (file(cases::minefield(1000).to_string()), file(""));
    let second_uart = format!("-serial 'file:{}' -kernel", trace.path().display());
    let mut solve = sidestep();
    solve.args(["solve", "minefield"]).arg(case.path());
    let (_, answer, _) = run(&mut solve);
    solve.args(["--stats", "--emulate"]).arg(port.image());
    let (code, out, error) =
        run(solve.arg("--emulator").arg(emulator().replace("-kernel", &second_uart)));
    assert_eq!((code, out), (0, answer), "{error}");

    let trace = fs::read_to_string(trace).unwrap();
    let only = |marks: &str| trace.replace(|mark| !marks.contains(mark), "");
    assert!(trace.contains('L'), "nothing reached the port's logger");
    assert!(trace.contains('S') && !only("SW").contains("SS"), "a wake fed no watchdog");
    // The stopwatch restarts after each pause, and twice more at most in between.
    assert!(trace.contains('R') && !only("RW").contains("RRRR"), "a pause fed no watchdog");
}
