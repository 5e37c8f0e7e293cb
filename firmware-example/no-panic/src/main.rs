//! A proof by the linker, which is never run.
//!
//! It calls the solvers, the readers and both ends of the link with values that the optimiser
//! cannot see. The panic handler needs a symbol that exists nowhere, so the link succeeds only if
//! no call of it is left. With no global allocator, any use of `alloc` fails to compile.

#![no_std]
#![no_main]

use core::hint::black_box;
use core::ops::ControlFlow;

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};
use sidestep_core::link::{Client, MAX_PAYLOAD};
use sidestep_core::text::{Buffered, Reader};
use sidestep_core::{Bytes, Word, device, escape, meteor, minefield};

/// Any value of its type, for all that the optimiser knows.
fn any<T>() -> T {
    loop {
        if let Some(value) = black_box(None) {
            return value;
        }
    }
}

struct AnyBoard;

impl ErrorType for AnyBoard {
    type Error = ErrorKind;
}

impl Read for AnyBoard {
    fn read(&mut self, into: &mut [u8]) -> Result<usize, ErrorKind> {
        black_box(into);
        any()
    }
}

impl ReadReady for AnyBoard {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        any()
    }
}

impl Write for AnyBoard {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        black_box(bytes);
        any()
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        any()
    }
}

impl core::fmt::Write for AnyBoard {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        black_box(text);
        any()
    }
}

impl device::Board for AnyBoard {
    const NAME: &'static str = "any";
    const RECEIVE_QUEUE: Bytes = Bytes(2048);

    fn backlog(&mut self) -> Bytes {
        any()
    }

    fn stop_stopwatch(&mut self) -> u32 {
        any()
    }

    fn take_log(&mut self) -> heapless::Vec<u8, MAX_PAYLOAD> {
        any()
    }
}

fn keep<T>(value: T) {
    black_box(&value);
}

fn any_hook() -> ControlFlow<()> {
    any()
}

fn typed_cases(buffer: &mut [Word]) -> Option<()> {
    let mut case = minefield::Case::new(buffer, any(), any(), any()).ok()?;
    while case.add(any()).is_ok() {}
    let walks = case.explore(&mut any_hook).ok()?;
    walks.route_back().chain(walks.reached()).for_each(keep);

    let mut case = meteor::Case::new(buffer);
    while case.add(any()).is_ok() {}
    let ground = case.explore(&mut any_hook).ok()?;
    keep(ground.reached(any()));
    ground.route_back().for_each(keep);

    let mut case = escape::Case::new(buffer, any(), any()).ok()?;
    while case.add(any()).is_ok() {}
    let reachability: &mut escape::Reachability = any();
    case.explore(reachability, &mut any_hook).ok()?;
    keep(reachability.answer());
    reachability.route_back(any(), any()).for_each(keep);
    Some(())
}

fn read_cases(buffer: &mut [Word]) {
    let mut reader = Reader::new(any(), Buffered::<_, 64>::new(AnyBoard));
    while let Ok(Some(case)) = reader.next_case(buffer) {
        keep(case.solve());
    }
}

fn drive_link() {
    let mut client = Client::new(any(), any(), any());
    while let Ok(event) = client.poll(&mut AnyBoard, any(), any()) {
        keep(event);
    }
}

// SAFETY: this is the linker's default entry point, and nothing else defines it.
#[unsafe(no_mangle)]
extern "C" fn _start() {
    device::serve(&mut AnyBoard, any());
    typed_cases(any());
    read_cases(any());
    drive_link();
    keep(core::fmt::write(&mut AnyBoard, format_args!("{}", any::<sidestep_core::OutOfRange>())));
    if cfg!(feature = "planted-panic") {
        keep(any::<&[u8]>()[any::<usize>()]);
    }
}

#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        safe fn a_panic_is_reachable() -> !;
    }
    a_panic_is_reachable()
}
