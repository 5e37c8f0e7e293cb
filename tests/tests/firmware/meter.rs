//! Running `firmware-example/meter`, which counts the instructions of the library's calls. A case
//! reaches it through flash, which is far quicker than through an emulated UART.

use sidestep_core::{Bytes, Cell, Seconds};
use sidestep_tests::model::OwnTrip;
use sidestep_tests::{file, run};

use crate::boards::METER;
use crate::workloads::Workload;

const JOB_ADDRESS: &str = "0x08040000";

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
    let [total, longest] = ["total: ", "longest: "].map(|name| reading(name).parse().unwrap());
    Instructions { total, longest }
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
