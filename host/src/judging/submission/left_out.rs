//! The folders and files that tools make beside a student's own.

use std::ffi::OsStr;
use std::path::Path;

/// These hold other people's sources, or copies of the student's.
const MADE_BY_TOOLS: [&str; 9] = [
    "__MACOSX",
    "__pycache__",
    "_deps",
    "activate_this.py",
    "CMakeFiles",
    "desktop.ini",
    "node_modules",
    "site-packages",
    "Thumbs.db",
];
/// Hidden files, an IDE's builds, and an editor's copies of a selection.
const PREFIXES: [&str; 3] = [".", "cmake-build-", "tempCodeRunnerFile."];
const BUILD_FOLDERS: [&str; 9] =
    ["build", "debug", "dist", "env", "out", "release", "target", "venv", "x64"];

pub(super) fn is_made_by_tools(name: &OsStr) -> bool {
    let name = name.to_string_lossy();
    MADE_BY_TOOLS.contains(&&*name) || PREFIXES.iter().any(|prefix| name.starts_with(prefix))
}

/// A student may have chosen such a name too, so it is left out only if there are sources elsewhere.
pub(super) fn may_be_build_folder(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default();
    BUILD_FOLDERS.iter().any(|folder| name.eq_ignore_ascii_case(folder))
        && !path.iter().any(|above| above == "src")
}
