//! What the judge and a supervisor tell each other: one line of JSON each way.

use std::ffi::OsString;
use std::io::{self, BufRead, Write};
use std::time::Duration;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::judging::run::Limit;

#[derive(Serialize, Deserialize)]
pub(crate) struct Request {
    pub(crate) name: OsString,
    pub(crate) arguments: Vec<OsString>,
    pub(crate) environment: Vec<(OsString, OsString)>,
    pub(crate) time_limit: Duration,
    pub(crate) memory_limit_bytes: u64,
    pub(crate) output_limit_bytes: u64,
    pub(crate) files_limit_bytes: u64,
    /// A folder for this run's files.
    pub(crate) scratch: OsString,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum Reply {
    Ran(Measured),
    Unstartable {
        errno: i32,
    },
    /// The supervisor failed, for this reason.
    Lost(String),
}

#[derive(Serialize, Deserialize)]
pub(crate) struct Measured {
    pub(crate) stderr: String,
    pub(crate) wait_status: i32,
    pub(crate) time: Duration,
    pub(crate) cpu_time: Duration,
    pub(crate) peak_bytes: u64,
    pub(crate) exceeded: Option<Limit>,
    pub(crate) wrote_files: bool,
    pub(crate) was_disk_full: bool,
}

pub(super) fn send(mut stream: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    stream.write_all(&line)
}

pub(super) fn receive<T: DeserializeOwned>(stream: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    stream.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
