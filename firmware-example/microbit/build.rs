//! Passes the linker scripts. The HAL supplies memory.x.

fn main() {
    for script in ["link.x", "defmt.x", "stack.x"] {
        println!("cargo::rustc-link-arg=-T{script}");
    }
}
