//! Taking each release from git history, and building it.

use std::fs;
use std::io::{self, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, OnceLock};

use sidestep_tests::run;

use super::manifests::share_dependencies;
use crate::boards::Board;

/// The released commits, from the oldest.
const COMMITS: &str = include_str!("../../../releases");

/// The release that brought link version 2, sources as programs, `grade` and `suite`.
pub(super) const SECOND: &str = "70c2bc3";

/// Today's checkout.
pub(super) fn today() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

pub(super) struct Release {
    pub(super) commit: &'static str,
    pub(super) source: Checkout,
    host: OnceLock<PathBuf>,
}

/// The releases that this checkout's history holds. It says which it lacks.
pub(super) fn releases() -> &'static [Release] {
    static ALL: LazyLock<Vec<Release>> =
        LazyLock::new(|| COMMITS.lines().filter_map(find).collect());
    &ALL
}

pub(super) fn releases_since(commit: &str) -> impl Iterator<Item = &'static Release> {
    releases().iter().filter(move |release| release.is_since(commit))
}

fn find(commit: &'static str) -> Option<Release> {
    let exists = git().args(["cat-file", "-e", commit]).output();
    if exists.is_ok_and(|output| output.status.success()) {
        let source = Checkout::new(commit, "released");
        return Some(Release { commit, source, host: OnceLock::new() });
    }
    // `eprintln!` would be captured, and never shown.
    let notice = format!("SKIPPED: release {commit} is not in this checkout's git history\n");
    io::stderr().write_all(notice.as_bytes()).unwrap();
    None
}

fn git() -> Command {
    let mut git = Command::new("git");
    git.current_dir(today());
    git
}

impl Release {
    /// Whether this is the release `commit`, or a later one.
    pub(super) fn is_since(&self, commit: &str) -> bool {
        let [this, that] = [self.commit, commit].map(|commit| COMMITS.find(commit).unwrap());
        this >= that
    }

    /// A command that runs the released `sidestep`, which is built on the first call.
    pub(super) fn sidestep(&self) -> Command {
        let mut command = Command::new(self.host.get_or_init(|| {
            // The flags choose the same dependencies as in `sidestep_tests::sidestep`.
            let build = "build --workspace --bin sidestep --examples";
            // It runs so briefly that only the solvers repay being optimised.
            let cheap =
                for_our_crates("dev", &["", "-core"], &["debug=0", "debug-assertions=false"])
                    + &for_our_crates("dev", &["", "-tests"], &["opt-level=0"]);
            self.source.cargo(".", &format!("{build}{cheap}"));
            self.source.output().join("debug/sidestep")
        }));
        command.env("NO_COLOR", "1").env_remove("SIDESTEP_PORT");
        command
    }

    /// Builds a released image. Leaving out the debug information changes nothing that is flashed.
    pub(super) fn image(&self, Board { name, target, .. }: &Board) -> PathBuf {
        let cheap =
            for_our_crates("release", &["-core", "-app", &format!("-{name}")], &["debug=0"]);
        let build = format!("build --release --locked{cheap}");
        self.source.cargo(&format!("firmware-example/{name}"), &build);
        self.source.output().join(format!("{target}/release/sidestep-{name}"))
    }
}

/// Cargo's flags that change a profile for `sidestep` with each suffix. Other crates keep today's
/// settings, and so are not built again.
fn for_our_crates(profile: &str, suffixes: &[&str], settings: &[&str]) -> String {
    let pairs = suffixes.iter().flat_map(|suffix| settings.iter().map(move |set| (suffix, set)));
    pairs
        .map(|(suffix, set)| format!(" --config=profile.{profile}.package.sidestep{suffix}.{set}"))
        .collect()
}

/// A copy of a commit's files, under `target`.
pub(super) struct Checkout {
    pub(super) root: PathBuf,
}

impl Checkout {
    pub(super) fn new(commit: &str, purpose: &str) -> Self {
        let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{purpose}-{commit}"));
        fs::create_dir_all(&root).unwrap();
        // The files get the commit's time, so unpacking them again rebuilds nothing.
        let mut archive = git().args(["archive", commit]).stdout(Stdio::piped()).spawn().unwrap();
        succeed(Command::new("tar").arg("-xC").arg(&root).stdin(archive.stdout.take().unwrap()));
        assert!(archive.wait().unwrap().success());
        share_dependencies(today(), &root);

        let wrapper = root.join("rustc-wrapper");
        if !wrapper.exists() {
            fs::write(&wrapper, "#!/bin/sh\nexec \"$@\"\n").unwrap();
            fs::set_permissions(&wrapper, PermissionsExt::from_mode(0o755)).unwrap();
        }
        if !root.join("check-only").exists() {
            symlink(today().join("tests/check-only"), root.join("check-only")).unwrap();
        }
        Self { root }
    }

    /// Where Cargo puts the finished programs and docs.
    pub(super) fn output(&self) -> PathBuf {
        self.root.join("target")
    }

    /// Runs Cargo in one of the folders.
    #[track_caller]
    pub(super) fn cargo(&self, folder: &str, words: &str) {
        self.cargo_through("rustc-wrapper", folder, words);
    }

    /// As `cargo check`, but on the dependencies that today's checkout has built.
    #[track_caller]
    pub(super) fn check(&self, folder: &str, flags: &str) {
        self.cargo_through("check-only", folder, &format!("build {flags}"));
    }

    #[track_caller]
    fn cargo_through(&self, wrapper: &str, folder: &str, words: &str) {
        let mut cargo = cargo(&self.root, folder, words, &self.output());
        // Cargo would take our crates here for today's, which have the same names and versions.
        // It keeps them apart if they go through a wrapper, even one that does nothing.
        succeed(cargo.env("RUSTC_WORKSPACE_WRAPPER", self.root.join(wrapper)));
    }
}

/// Cargo in a folder of any checkout, sharing the dependencies that today's has built.
pub(super) fn cargo(root: &Path, folder: &str, words: &str, output: &Path) -> Command {
    let shared = if folder.starts_with("firmware-example") {
        today().join("firmware-example/target")
    } else {
        Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap().to_owned()
    };
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(words.split(' ')).arg("--quiet").current_dir(root.join(folder));
    cargo.env("CARGO_BUILD_BUILD_DIR", shared).env("CARGO_TARGET_DIR", output);
    // A release is never edited.
    cargo.env("CARGO_INCREMENTAL", "0");
    cargo
}

#[track_caller]
pub(super) fn succeed(command: &mut Command) {
    let (code, _, errors) = run(command);
    assert!(code == 0, "{command:?} failed:\n{errors}");
}
