//! Passes the linker scripts. The HAL supplies memory.x.

fn main() {
    println!("cargo::rustc-link-arg=--build-id=sha1");
    for script in ["link.x", "defmt.x", "stack.x", "build-id.x"] {
        println!("cargo::rustc-link-arg=-T{script}");
    }
}
