//! A release's own host and tests compile against today's libraries, and its boards link with them.

use std::fs;
use std::path::PathBuf;

use regex_lite::{Captures, Regex};

use super::checkout::{Checkout, releases, today};

/// The libraries' folders, by the last part of any path to them.
const LIBRARIES: [(&str, &str); 2] = [("core", "core"), ("app", "firmware-example/app")];

/// The release's files, with today's `sidestep-core` and `sidestep-app` in place of its own.
fn with_todays_libraries(commit: &str) -> Checkout {
    let clients = Checkout::new(commit, "clients");
    // With these gone, no client can reach the released libraries by mistake.
    for (_, folder) in LIBRARIES {
        fs::remove_dir_all(clients.root.join(folder)).unwrap();
    }

    let workspaces = [clients.root.clone(), clients.root.join("firmware-example")];
    for folder in workspaces.into_iter().chain(boards(&clients)) {
        let manifest = folder.join("Cargo.toml");
        let mut text = fs::read_to_string(&manifest).unwrap();
        for (name, folder) in LIBRARIES {
            let path = Regex::new(&format!(r#"path = "(\.\./)*{name}""#)).unwrap();
            let todays = |_: &Captures| format!("path = {:?}", today().join(folder));
            text = path.replace_all(&text, todays).replace(&format!("\"{name}\", "), "");
        }
        fs::write(manifest, text).unwrap();
    }
    // Today's versions of other crates suit today's libraries, and are built already.
    let lock = "firmware-example/Cargo.lock";
    fs::copy(today().join(lock), clients.root.join(lock)).unwrap();
    clients
}

/// A board is a folder that chooses its own target.
fn boards(checkout: &Checkout) -> impl Iterator<Item = PathBuf> {
    let entries = fs::read_dir(checkout.root.join("firmware-example")).unwrap();
    let folders = entries.map(|entry| entry.unwrap().path());
    folders.filter(|folder| folder.join(".cargo/config.toml").exists())
}

#[test]
fn released_code_compiles_against_todays_libraries() {
    for release in releases() {
        let clients = with_todays_libraries(release.commit);
        clients.check(".", "--workspace --all-targets --all-features");
        // These choose the same dependencies as `tests/prove-no-panic`.
        let (proof, profile) = ("firmware-example/no-panic", "profile.toml");
        fs::copy(today().join(proof).join(profile), clients.root.join(proof).join(profile))
            .unwrap();
        let flags = format!("--release --config={profile} --all-features");
        clients.check(proof, &format!("{flags} --target thumbv6m-none-eabi"));

        for board in boards(&clients) {
            let folder = board.strip_prefix(&clients.root).unwrap();
            clients.cargo(folder.to_str().unwrap(), "build --release");
        }
    }
}
