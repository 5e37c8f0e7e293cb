//! A program for a chip, with `dyn` calls and formatting. It is not a module of these tests.

#![no_std]
#![no_main]
#![expect(dead_code, reason = "the other methods only fill slots")]

use core::fmt::{self, Write};
use core::hint::black_box;

#[panic_handler]
fn halt(_: &core::panic::PanicInfo) -> ! {
    loop {}
}

/// Its last method has a slot that `Write` lacks.
trait Work {
    fn idle(&self) {}
    fn rest(&self) {}
    fn light(&self);
    fn heavy(&self);
}

impl Work for u8 {
    fn light(&self) {
        black_box(&[*self; 100]);
    }

    fn heavy(&self) {
        black_box(&[*self; 3000]);
    }
}

struct Port;

impl Write for Port {
    #[inline(never)]
    fn write_str(&mut self, text: &str) -> fmt::Result {
        black_box((text, &[black_box(0u8); 1000]));
        Ok(())
    }
}

#[unsafe(no_mangle)]
#[inline(never)]
fn last_method(work: &dyn Work) {
    black_box(work).heavy();
}

#[unsafe(no_mangle)]
#[inline(never)]
fn formats(number: u32) {
    let _ = write!(Port, "{number:4}");
}

#[unsafe(no_mangle)]
fn _start() {
    last_method(black_box(&1u8));
    formats(black_box(2));
}
