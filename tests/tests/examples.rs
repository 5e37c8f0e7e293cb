//! The guides' code, and the example that is a package of its own. `cargo test` runs the
//! other examples itself.

use std::fs;
use std::path::Path;
use std::process::Command;

use sidestep_tests::run;

const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn unindented(code: &str) -> String {
    code.lines().flat_map(|line| [line.trim_start(), "\n"]).collect()
}

#[test]
fn each_listing_in_the_guide_is_part_of_the_example_linked_before_it() {
    assert_listings_are_from_examples(include_str!("../../docs/library.md"));
}

/// `tests/run` compiles this example with the images, and the page's other listings as a port.
#[test]
fn the_async_port_is_part_of_the_example_linked_before_it() {
    let (_, section) =
        include_str!("../../docs/porting.md").split_once("## An async UART").unwrap();
    assert_listings_are_from_examples(section);
}

fn assert_listings_are_from_examples(guide: &str) {
    let docs = Path::new(ROOT).join("docs");
    let parts: Vec<_> = guide.split("```rust\n").collect();
    assert!(parts.len() > 1);
    for pair in parts.windows(2) {
        let (to_link, _) = pair[0].rsplit_once(".rs)").unwrap();
        let path = docs.join(to_link.rsplit_once("](").unwrap().1).with_extension("rs");
        let (listing, _) = pair[1].split_once("```").unwrap();
        let example = unindented(&fs::read_to_string(&path).unwrap());
        assert!(example.contains(&unindented(listing)), "{path:?} lacks:\n{listing}");
    }
}

#[test]
fn an_embassy_task_finds_a_route_while_another_runs() {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--locked", "--target-dir"]);
    // This is our own target folder, where most of what it needs is built.
    cargo.arg(Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
    let (code, out, error) = run(cargo.current_dir(Path::new(ROOT).join("core/examples/embassy")));
    assert!(code == 0 && out.starts_with("201 points"), "{out}{error}");
}
