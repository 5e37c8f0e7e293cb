//! Lets each board's link find the shared linker scripts.

fn main() {
    println!("cargo::rustc-link-search={}", env!("CARGO_MANIFEST_DIR"));
    // A library, unlike a `-T`, reaches the link of every dependent, and a linker reads one that is
    // text as a script. So no board has to name this one.
    println!("cargo::rustc-link-lib=static:+verbatim,-bundle=sidestep-sections.x");
    println!("cargo::rerun-if-changed=sidestep-sections.x");
    println!("cargo::rerun-if-changed=build-id.x");
    println!("cargo::rerun-if-changed=stack.x");
}
