//! Running `firmware-example/meter`, which counts the instructions of the library's calls. A case
//! reaches it through flash, which is far quicker than through an emulated UART.

use sidestep_core::text::Reader;
use sidestep_core::{Bytes, Cell, Seconds};
use sidestep_tests::model::OwnTrip;
use sidestep_tests::{file, run};

use crate::boards::METER;
use crate::workloads::Workload;

const JOB_ADDRESS: &str = "0x08040000";

/// What `docs/library.md` tells a user to allow for each step, and for each call or poll.
const INSTRUCTIONS_PER_STEP: u64 = 40;
const INSTRUCTIONS_PER_POLL: u64 = 2_000;

pub(crate) const fn kib(count: usize) -> Bytes {
    Bytes(count * 1024)
}

/// The instructions of one call.
pub(crate) struct Instructions {
    pub(crate) total: u64,
    /// The most in a row without handing control back to the caller.
    pub(crate) longest: u64,
}

/// Meters one of the calls that the image knows, which must give the answer that this machine does.
/// A solve or a route must also keep within its bound on steps, and its steps must foretell its
/// instructions.
pub(crate) fn count(call: &str, workspace: Bytes, workload: &Workload) -> Instructions {
    let Workload { problem, shape, text, trip, .. } = workload;
    let trip = trip.map(trip_values).unwrap_or_default();
    let job = format!("{call}{trip}\n{}\n{problem}\n{text}", workspace.0);
    let job = file([&(job.len() as u32).to_le_bytes(), job.as_bytes()].concat());
    let loader = format!("loader,file={},addr={JOB_ADDRESS},force-raw=on", job.path().display());
    let (code, out, error) =
        run(METER.qemu().args(["-semihosting", "-icount", "shift=0", "-device", &loader]));
    assert_eq!(code, 0, "{call} of {problem} {shape}: {out}{error}");

    let reading = |name: &str| out.lines().find_map(|line| line.strip_prefix(name)).expect(name);
    assert_eq!(reading("answer: "), workload.answer(), "{call} of {problem} {shape}");
    let number = |name| reading(name).parse::<u64>().unwrap();
    if let Some(most) = most_steps(call, workspace, workload) {
        let [steps, instructions, polls] = ["steps: ", "to answer: ", "laps: "].map(number);
        let context = format!("{call} of {problem} {shape} in {workspace} took {steps} steps");
        assert!(steps <= most, "{context}, and its bound is {most}");
        let foretold = INSTRUCTIONS_PER_STEP * steps + INSTRUCTIONS_PER_POLL * polls;
        assert!(
            instructions <= foretold,
            "{context} in {polls} polls, but {instructions} instructions"
        );
    }
    Instructions { total: number("total: "), longest: number("longest: ") }
}

/// The bound for a call that counts its steps. It does not depend on the trip.
fn most_steps(call: &str, workspace: Bytes, workload: &Workload) -> Option<u64> {
    let is_route = call.starts_with("route");
    (is_route || call.starts_with("solve")).then(|| {
        let mut reader = Reader::new(workload.problem, workload.text.as_bytes());
        // A case that does not fit its buffer still knows its size.
        let case = reader.next_case(&mut []).unwrap().unwrap();
        if is_route { case.most_route_steps(workspace) } else { case.most_steps() }
    })
}

/// As they follow the call in a job.
fn trip_values(trip: OwnTrip) -> String {
    let (start, goal, Seconds(time)) = match trip {
        OwnTrip::Minefield(trip) => {
            let [start, goal] = [trip.start, trip.goal].map(|end| Cell::new(end.x.0, end.y.0));
            (start, goal, Seconds(0))
        }
        OwnTrip::Meteor(trip) => (trip.start, Cell::ORIGIN, trip.time),
        OwnTrip::Escape(trip) => (trip.start, trip.goal, trip.time),
    };
    format!(" {} {} {} {} {time}", start.x, start.y, goal.x, goal.y)
}
