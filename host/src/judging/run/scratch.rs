//! Temporary folders for other people's programs.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::os::unix::process::CommandExt;
use std::path::{self, Path};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

use crate::failure::{Exit, Failure, Outcome};

/// `read` returns when our end of the pipe closes. A program may have locked its own folder, and
/// may write for a moment longer than we live.
const CLEANER: &str = r#"read _; rm -rf "$1" || { sleep 1; chmod -R u+rwx "$1"; rm -rf "$1"; }"#;

/// The folder for a project's files, where none can take the name of what is built.
pub(super) const PROJECT: &str = "sidestep_project";
/// No `import` can spell a name that starts so. A script named `queue.py` would else import itself.
pub(super) const SCRIPT: &str = "sidestep-script-";

/// A folder that is removed when it is dropped, or when a signal ends us with no destructor run.
pub(super) struct Scratch {
    root: TempDir,
    cleaner: Option<Child>,
}

impl Scratch {
    pub(super) fn new() -> Outcome<Self> {
        let root = path::absolute(std::env::temp_dir())
            .and_then(|parent| tempfile::Builder::new().prefix("sidestep-").tempdir_in(parent))
            .map_err(|error| unwritable(&error))?;
        let mut cleaner = Command::new("/bin/sh");
        cleaner.args(["-c", CLEANER, "sh"]).arg(root.path());
        cleaner.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        // In a group of its own, it is spared the terminal's Ctrl-C.
        Ok(Self { root, cleaner: cleaner.process_group(0).spawn().ok() })
    }

    pub(super) fn path(&self) -> &Path {
        self.root.path()
    }

    /// An empty folder inside this one.
    pub(super) fn for_one_run(&self) -> Outcome<TempDir> {
        TempDir::with_prefix_in("run-", self.path()).map_err(|error| unwritable(&error))
    }
}

impl Drop for Scratch {
    fn drop(&mut self) {
        // Waiting closes the pipe first.
        let _ = self.cleaner.as_mut().map(Child::wait);
    }
}

/// A nameless file that holds `bytes`, open at its start.
pub(crate) fn spool(bytes: &[u8]) -> Outcome<File> {
    let file = tempfile::tempfile()
        .and_then(|mut file| file.write_all(bytes).and_then(|()| file.rewind()).map(|()| file));
    file.map_err(|error| Exit::BadInput.because(format!("cannot write a temporary file: {error}")))
}

pub(super) fn unwritable(error: &io::Error) -> Failure {
    Exit::BadInput
        .because(format_args!("cannot write to a scratch folder: {error}"))
        .with_hint("TMPDIR says where scratch folders go")
}

/// A compiler's or a program's message, naming the user's files and not our copies in `folder`.
pub(super) fn with_original_names(message: &str, folder: &Path) -> String {
    let ours = [format!("{}/", folder.display()), format!("{PROJECT}/"), SCRIPT.into()];
    ours.iter().fold(message.into(), |message, part| message.replace(part, ""))
}
