//! What to measure, as the tests load it into flash.

use sidestep_core::{Bytes, Problem};

use crate::trip::Trip;

/// The job's length is here in four bytes, and its text follows.
const ADDRESS: usize = 0x0804_0000;

/// A line each with the call, the workspace's bytes and the problem's name, and then one case.
/// A call that solves or routes may have a trip after it, on its line.
pub struct Job {
    pub call: &'static str,
    pub trip: Option<Trip>,
    pub workspace: Bytes,
    pub problem: Problem,
    pub case: &'static [u8],
    /// The problem's name and the case, as typed at the console.
    pub typed: &'static [u8],
}

impl Job {
    pub fn load() -> Option<Self> {
        let length = core::ptr::with_exposed_provenance::<usize>(ADDRESS);
        // SAFETY: this flash lies outside the image and never changes, and the job's bytes follow
        // their length in it.
        let text = unsafe { core::slice::from_raw_parts(length.add(1).cast(), length.read()) };
        let (call, text) = split_line(text)?;
        let (call, trip) = match call.split_once(' ') {
            Some((call, trip)) => (call, Some(Trip::parse(trip)?)),
            None => (call, None),
        };
        let (workspace, typed) = split_line(text)?;
        let (problem, case) = split_line(typed)?;
        let (workspace, problem) = (Bytes(workspace.parse().ok()?), problem.parse().ok()?);
        Some(Self { call, trip, workspace, problem, case, typed })
    }
}

fn split_line(text: &[u8]) -> Option<(&str, &[u8])> {
    let (line, rest) = text.split_at(text.iter().position(|&byte| byte == b'\n')?);
    Some((str::from_utf8(line).ok()?, &rest[1..]))
}
