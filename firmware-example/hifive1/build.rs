//! Passes the linker scripts.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rerun-if-changed=memory.x");
    println!("cargo::rustc-link-arg=--build-id=sha1");
    for script in ["memory.x", "link.x", "defmt.x", "stack.x", "build-id.x"] {
        println!("cargo::rustc-link-arg=-T{script}");
    }
}
