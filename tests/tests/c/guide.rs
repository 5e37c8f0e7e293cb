//! Projects made outside the checkout, as `docs/c.md` says.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::CRATE;
use crate::build::{output, sharing_builds};

const PAGE: &str = include_str!("../../../docs/c.md");
const EXAMPLE: &str = include_str!("../../../core/c/examples/route.c");

/// The first listing after `text`.
fn listing_after(text: &str) -> &'static str {
    let (_, rest) = PAGE.split_once(text).unwrap();
    rest.split("```").nth(1).unwrap().split_once('\n').unwrap().1
}

/// With the checkout's own path. Through a symbolic link, Cargo would build everything again.
fn in_this_checkout(listing: &str) -> String {
    listing.replace("../sidestep/core/c", &format!("\"{CRATE}\""))
}

/// The page's files, in a new folder.
fn project() -> TempDir {
    let folder = TempDir::new().unwrap();
    for name in ["main.c", "CMakeLists.txt"] {
        let text = in_this_checkout(listing_after(&format!("### `{name}`")));
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

#[track_caller]
fn prints_the_route(folder: &Path, heading: &str) {
    let mut shell = Command::new("sh");
    shell.args(["-ec", &in_this_checkout(listing_after(heading))]).current_dir(folder);
    let printed = output(sharing_builds(&mut shell));
    assert!(printed.ends_with(listing_after("It prints:")), "{printed}");
}

#[test]
fn the_compiler_alone_builds_the_project() {
    prints_the_route(project().path(), "### With the compiler alone");
}

#[test]
fn cmake_builds_the_project_and_the_example() {
    let project = project();
    let folder = project.path();
    let lists = fs::read_to_string(folder.join("CMakeLists.txt")).unwrap()
        + "add_executable(route route.c)\ntarget_link_libraries(route PRIVATE sidestep::sidestep)\n";
    fs::write(folder.join("route.c"), EXAMPLE).unwrap();
    fs::write(folder.join("CMakeLists.txt"), lists).unwrap();
    prints_the_route(folder, "### With CMake");

    let example = folder.join("build/route");
    assert_eq!(output(&mut Command::new(&example)), include_str!("route.txt"));
    let symbols = output(Command::new("nm").arg(example));
    assert!(symbols.contains("escape") && !symbols.contains("minefield"), "{symbols}");
}

#[test]
fn the_listing_of_the_example_is_part_of_it() {
    assert!(EXAMPLE.contains(listing_after("[route.c]")));
}
