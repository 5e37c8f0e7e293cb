//! A proof by the linker, which is never run.
//!
//! It calls the solvers, the readers and both ends of the link with values that the optimiser
//! cannot see. With this [`handler`], it links only if no panic is left. With no global allocator,
//! any use of `alloc` fails to compile.

#![no_std]
#![no_main]

#[cfg(feature = "async")]
mod async_io;
mod handler;

use core::hint::black_box;
use core::ops::ControlFlow;
use core::pin::pin;
use core::task::Poll;

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};
use sidestep_core::link::{self, Client, MAX_PAYLOAD};
use sidestep_core::text::{Buffered, Reader};
use sidestep_core::{Answer, Bytes, Case, Route, Routed, Routing, SolveError, Solving, Word};
use sidestep_core::{device, escape, meteor, minefield};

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
    const MAX_BAUD: u32 = 921_600;

    fn milliseconds(&mut self) -> Option<u32> {
        any()
    }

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

/// Polls a future any number of times, past its end too, and hands on each output.
fn poll_freely<F: Future>(future: F, mut on_ready: impl FnMut(F::Output)) {
    let mut future = pin!(future);
    while any() {
        if let Poll::Ready(output) = future.as_mut().poll(any()) {
            on_ready(output);
        }
    }
}

/// Makes every call that gives a verdict or a route, on any value of a type of case.
macro_rules! solve_and_route {
    ($case:ty, $follow:expr) => {
        keep(any::<$case>().solve());
        keep(any::<$case>().solve_with(&mut any_hook));
        poll_freely(any::<$case>().solve_async(any()), keep);
        $follow(any::<$case>().route());
        $follow(any::<$case>().route_with(&mut any_hook));
        poll_freely(any::<$case>().route_async(any()), $follow);
    };
}

/// Resumes any value of a type of named future, past its end too, and then takes its buffer back.
macro_rules! resume_freely {
    ($future:ty, $on_ready:expr) => {
        let mut future = any::<$future>();
        while any() {
            if let Poll::Ready(output) = future.resume(any()) {
                $on_ready(output);
            }
        }
        keep(future.into_buffer());
    };
}

fn follow<T>(result: Result<Routed<T, impl Iterator>, SolveError>) {
    if let Ok(Routed { route: Some(route), .. }) = result {
        visit(route);
    }
}

fn follow_any(result: Result<Routed<Answer, Route<'_>>, SolveError>) {
    match result.ok().and_then(|routed| routed.route) {
        Some(Route::Minefield(route)) => visit(route),
        Some(Route::Meteor(route)) => visit(route),
        Some(Route::Escape(route)) => visit(route),
        None => {}
    }
}

/// Goes any way along a route, past its end too.
fn visit(mut route: impl Iterator) {
    while any() {
        keep((route.size_hint(), route.next()));
    }
}

fn solves_and_routes() {
    solve_and_route!(minefield::Case<'_>, follow);
    solve_and_route!(meteor::Case<'_>, follow);
    solve_and_route!(escape::Case<'_>, follow);
    solve_and_route!(Case<'_>, follow_any);
}

fn named_futures() {
    resume_freely!(minefield::Solving<'_>, keep);
    resume_freely!(minefield::Routing<'_>, follow);
    resume_freely!(meteor::Solving<'_>, keep);
    resume_freely!(meteor::Routing<'_>, follow);
    resume_freely!(escape::Solving<'_>, keep);
    resume_freely!(escape::Routing<'_>, follow);
    resume_freely!(Solving<'_>, keep);
    resume_freely!(Routing<'_>, follow_any);
}

fn trips() {
    keep(any::<&mut minefield::Case<'_>>().set_trip(any()));
    keep(any::<&minefield::Route<'_>>().length());
    keep(meteor::Case::with_trip(any(), any()));
    keep(any::<&mut escape::Case<'_>>().set_trip(any()));
}

fn bounds_on_steps() {
    keep((minefield::most_steps(any()), minefield::most_route_steps(any())));
    keep((meteor::most_steps(any()), meteor::most_route_steps(any())));
    keep(escape::most_steps(any(), any(), any()));
    keep(escape::most_route_steps(any(), any(), any(), any()));
    keep((any::<&Case<'_>>().most_steps(), any::<&Case<'_>>().most_route_steps(any())));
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

    let lent = any::<escape::Case<'_>>().explore_in_place(&mut any_hook).ok()?;
    keep((lent.answer(), lent.can_be_at(any(), any())));
    lent.route_back(any(), any()).for_each(keep);
    Some(())
}

fn read_cases(buffer: &mut [Word]) {
    let mut reader = Reader::new(any(), Buffered::<_, 64>::new(AnyBoard));
    keep(reader.set_meteor_trip(any()));
    while let Ok(Some(case)) = reader.next_case(buffer) {
        keep(case.solve());
    }
    keep(reader.next_case_with_hook(buffer, &mut any_hook));
}

fn drive_link() {
    let mut reader = Reader::new(any(), Buffered::<_, 64>::new(AnyBoard));
    keep((link::pack_next_case(&mut reader, any(), keep), link::build_id(any(), any())));
    let mut client = Client::with_options(any(), any(), any(), any()).with_first_wait(any());
    while let Ok(event) = client.poll(&mut AnyBoard, any(), any()) {
        keep((event, client.baud_reached()));
    }
}

// SAFETY: this is the linker's default entry point, and nothing else defines it.
#[unsafe(no_mangle)]
extern "C" fn _start() {
    device::serve(&mut AnyBoard, any());
    typed_cases(any());
    trips();
    bounds_on_steps();
    solves_and_routes();
    named_futures();
    read_cases(any());
    #[cfg(feature = "async")]
    async_io::read_and_serve();
    drive_link();
    keep(core::fmt::write(&mut AnyBoard, format_args!("{}", any::<sidestep_core::OutOfRange>())));
    if cfg!(feature = "planted-panic") {
        keep(any::<&[u8]>()[any::<usize>()]);
    }
}
