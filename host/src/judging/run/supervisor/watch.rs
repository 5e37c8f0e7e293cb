//! Watching a running program: collecting what it prints, and stopping it at a limit.

use std::io::{self, Read};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use rustix::event::{PollFd, PollFlags, Timespec, poll};
use rustix::io::Errno;
use rustix::process::Pid;
use signal_hook::consts::{SIGCHLD, SIGKILL};

use super::capture::Capture;
use super::clock::Clock;
use super::family::{Family, adopt_orphans};
use super::files::Files;
use super::procfs::Survey;
use super::start::start;
use super::{Measured, Reply, Request};
use crate::judging::run::{Limit, Limits};

const SAMPLE_GAP: Duration = Duration::from_millis(10);
/// Java names an exception above its trace, which can have 1,024 lines.
const STDERR_BYTES_KEPT: usize = 256 << 10;

/// Runs the program until it exits, passes a limit, or `judge` closes. Gives its output too.
pub(super) fn run(request: &Request, judge: &UnixStream) -> io::Result<(Reply, Vec<u8>)> {
    let (exits, on_exit) = UnixStream::pair()?;
    signal_hook::low_level::pipe::register(SIGCHLD, on_exit)?;
    adopt_orphans();
    let files = Files::new(request.scratch.as_ref(), ByteSize(request.files_limit_bytes))?;
    let (child, started) = match start(request) {
        Ok(running) => running,
        Err(error) => {
            let errno = error.raw_os_error().ok_or(error)?;
            return Ok((Reply::Unstartable { errno }, Vec::new()));
        }
    };
    let watch = Watch {
        judge,
        exits,
        family: Family::new(Pid::from_child(&child)),
        files,
        stdout: Capture::new(child.stdout),
        stderr: Capture::new(child.stderr),
        limits: Limits::new(request.time_limit, ByteSize(request.memory_limit_bytes)),
        output_limit: ByteSize(request.output_limit_bytes),
        started,
        clock: Clock::default(),
        next_sample: started + SAMPLE_GAP,
    };
    watch.finish()
}

struct Watch<'a> {
    judge: &'a UnixStream,
    /// Gets a byte when a child of ours ends.
    exits: UnixStream,
    family: Family,
    files: Files,
    stdout: Capture,
    stderr: Capture,
    limits: Limits,
    output_limit: ByteSize,
    started: Instant,
    clock: Clock,
    next_sample: Instant,
}

impl Watch<'_> {
    fn finish(mut self) -> io::Result<(Reply, Vec<u8>)> {
        let (time, stopped_at) = self.until_exit_or_limit()?;
        self.family.kill();
        let wrote_too_much =
            stopped_at == Some(Limit::Files) || self.files.exceed_limit(&Survey::take());
        if wrote_too_much {
            self.files.remove_strays();
        }
        let stopped_at = stopped_at.or(wrote_too_much.then_some(Limit::Files));
        let (cpu_time, peak_memory) = (self.family.cpu_time(), self.family.peak_memory);
        let measured = Measured {
            stderr: String::from_utf8_lossy(&self.stderr.bytes).into_owned(),
            wait_status: self.family.wait_status.unwrap_or(SIGKILL),
            time,
            cpu_time,
            peak_bytes: peak_memory.0,
            exceeded: stopped_at.or(self.limits.exceeded(cpu_time, peak_memory)),
            wrote_files: self.files.wrote_any,
            was_disk_full: self.files.was_disk_full,
        };
        Ok((Reply::Ran(measured), self.stdout.bytes))
    }

    /// Gives the wall time. It never waits for the pipes to close, since a child may hold them.
    fn until_exit_or_limit(&mut self) -> io::Result<(Duration, Option<Limit>)> {
        loop {
            self.wait_for_event()?;
            self.family.reap();
            let elapsed = self.started.elapsed();
            // This comes before the sample, so a program that waited for us is not seen asleep.
            self.stdout.collect()?;
            self.stderr.collect()?;
            self.stderr.bytes.drain(..self.stderr.bytes.len().saturating_sub(STDERR_BYTES_KEPT));
            if self.stdout.bytes.len() as u64 > self.output_limit.0 {
                return Ok((elapsed, Some(Limit::Output)));
            }
            if self.family.wait_status.is_some() {
                return Ok((elapsed, None));
            }
            if Instant::now() >= self.next_sample
                && let Some(limit) = self.sample()
            {
                return Ok((self.started.elapsed(), Some(limit)));
            }
        }
    }

    fn sample(&mut self) -> Option<Limit> {
        let survey = Survey::take();
        let activity = self.family.sample(&survey);
        self.clock.advance(self.started.elapsed(), self.family.cpu_time(), activity);
        let wrote_too_much = self.files.exceed_limit(&survey);
        self.next_sample = Instant::now() + SAMPLE_GAP;
        let exceeded = self.limits.exceeded(self.clock.charged(), self.family.peak_memory);
        exceeded.or(wrote_too_much.then_some(Limit::Files))
    }

    /// Sleeps until there is output, a child ends, or a sample is due. Fails if the judge has gone.
    fn wait_for_event(&self) -> io::Result<()> {
        let sockets = [self.judge, &self.exits];
        let mut sources = Vec::from(sockets.map(|socket| PollFd::new(socket, PollFlags::IN)));
        let pipes = self.stdout.pipe.iter().chain(&self.stderr.pipe);
        sources.extend(pipes.map(|pipe| PollFd::new(pipe, PollFlags::IN)));
        let timeout = self.next_sample.saturating_duration_since(Instant::now());
        match poll(&mut sources, Some(&Timespec::try_from(timeout).map_err(io::Error::other)?)) {
            Ok(_) | Err(Errno::INTR) => {}
            Err(error) => return Err(error.into()),
        }
        let [has_judge_gone, has_child_ended] = [0, 1].map(|at| !sources[at].revents().is_empty());
        if has_judge_gone {
            return Err(io::ErrorKind::BrokenPipe.into());
        }
        if has_child_ended {
            (&self.exits).read_exact(&mut [0])?;
        }
        Ok(())
    }
}
