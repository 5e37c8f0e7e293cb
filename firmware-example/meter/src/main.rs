//! Counts the instructions of one of the library's calls, apart from the others and from the link.
//!
//! It runs only in QEMU, with `-icount shift=0` and semihosting. The tests load a [`Job`], and it
//! prints a line of `name: value` for each result. A lap ends wherever the call hands control back:
//! at a hook call, a tick, the end of a poll, or a place on a route.

#![no_std]
#![no_main]

mod board;
mod job;
mod stopwatch;
mod trip;

use core::convert::Infallible;

use cortex_m_semihosting::{debug, hprintln};
use sidestep_core::text::{ReadError, Reader};
use sidestep_core::{
    Answer, Bytes, Case, Problem, Route, Routed, Solution, SolveError, Steps, Word, device,
};
use static_cell::ConstStaticCell;

use board::{Bare, ReadyBoard};
use job::Job;
use stopwatch::Stopwatch;

const LARGEST_WORKSPACE: Bytes = Bytes(116 * 1024);
static BUFFER: ConstStaticCell<[Word; LARGEST_WORKSPACE.words()]> = ConstStaticCell::new([0; _]);

const LEAST_BUDGET: Steps = Steps(1);

#[cortex_m_rt::entry]
fn main() -> ! {
    let job = Job::load().expect("the job is well formed");
    let buffer = &mut BUFFER.take()[..job.workspace.words()];
    let (mut reader, mut typed) = (Reader::new(job.problem, job.case), job.typed);
    match job.call {
        "read" => print_answer(the_case(Stopwatch::report(|_| reader.next_case(buffer))).solve()),
        "read_async" => {
            let reading = reader.next_case_async(buffer, LEAST_BUDGET);
            print_answer(the_case(Stopwatch::report(|laps| laps.poll(reading))).solve());
        }
        "serve" => serve(|shown, stopwatch| {
            device::serve(&mut ReadyBoard { typed, shown, stopwatch }, buffer);
        }),
        "serve_async" => serve(|mut shown, laps| {
            laps.poll(device::serve_async(&mut typed, &mut shown, &mut Bare, buffer, LEAST_BUDGET));
        }),
        call => {
            if let (Problem::Meteor, Some(trip)) = (job.problem, job.trip) {
                reader.set_meteor_trip(trip.of_meteor()).unwrap();
            }
            let mut case = the_case(reader.next_case(buffer));
            if let Some(trip) = job.trip {
                trip.give_to(&mut case);
            }
            solve(call, case);
        }
    }
    exit(debug::EXIT_SUCCESS)
}

fn the_case(read: Result<Option<Case<'_>>, ReadError<Infallible>>) -> Case<'_> {
    read.unwrap().expect("the job has a case")
}

fn solve(call: &str, case: Case<'_>) {
    match call {
        "solve" => print_answer(Stopwatch::report(|_| case.solve())),
        "solve_with" => print_answer(Stopwatch::report(|laps| case.solve_with(&mut laps.hook()))),
        "solve_async" => {
            print_answer(Stopwatch::report(|laps| laps.poll(case.solve_async(LEAST_BUDGET))));
        }
        "route" => follow(|_| case.route()),
        "route_with" => follow(|laps| case.route_with(&mut laps.hook())),
        "route_async" => follow(|laps| laps.poll(case.route_async(LEAST_BUDGET))),
        _ => panic!("no such call"),
    }
}

fn print_answer(solution: Result<Solution<Answer>, SolveError>) {
    let Solution { answer, steps, .. } = solution.unwrap();
    hprintln!("answer: {}\nsteps: {}", answer, steps);
}

/// A route's cost includes going through it.
fn follow<'w>(find: impl FnOnce(&mut Stopwatch) -> Result<Routed<Answer, Route<'w>>, SolveError>) {
    fn visit<T>(route: impl Iterator<Item = T>, laps: &mut Stopwatch) {
        route.map(core::hint::black_box).for_each(|_| laps.lap());
    }
    let (answer, steps) = Stopwatch::report(|laps| {
        let routed = find(laps).unwrap();
        laps.answered();
        match routed.route {
            Some(Route::Minefield(route)) => visit(route, laps),
            Some(Route::Meteor(route)) => visit(route, laps),
            Some(Route::Escape(route)) => visit(route, laps),
            None => assert!(!routed.answer.is_win()),
        }
        (routed.answer, routed.steps)
    });
    hprintln!("answer: {}\nsteps: {}", answer, steps);
}

/// Runs a request loop, with room for its reply.
fn serve(request_loop: impl FnOnce(&mut [u8], &mut Stopwatch)) {
    let mut shown = [b' '; 128];
    Stopwatch::report(|laps| request_loop(&mut shown, laps));
    hprintln!("answer: {}", str::from_utf8(&shown).unwrap().trim_ascii_end());
}

fn exit(status: debug::ExitStatus) -> ! {
    loop {
        debug::exit(status);
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    hprintln!("{}", info);
    exit(debug::EXIT_FAILURE)
}
