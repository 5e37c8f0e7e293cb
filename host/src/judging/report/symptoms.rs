//! What to tell a person about a failed run, beyond its verdict.

use super::Verdict;
use super::crash::Crash;
use crate::judging::run::{Limit, Limits, Run};
use crate::terminal::printable_with_tabs;

#[derive(Clone, Debug)]
pub(crate) struct Symptoms {
    /// The wrong line, the exit status, or the figure beside its limit. `None` for AC.
    pub(super) detail: Option<String>,
    pub(super) crash: Option<Crash>,
}

impl Symptoms {
    pub(crate) fn of(verdict: &Verdict, run: &Run, limits: Limits) -> Self {
        let detail = match verdict {
            Verdict::TimeLimit => Some(overtime(run, limits)),
            Verdict::MemoryLimit => {
                let [used, limit] = [run.peak_memory, limits.memory].map(|it| it.display().iec());
                Some(format!("held {used}, and the limit is {limit}"))
            }
            Verdict::OutputLimit if run.exceeded == Some(Limit::Files) => {
                Some(format!("its files passed the limit of {}", limits.files.display().iec()))
            }
            Verdict::OutputLimit => Some("printed far more than any answer needs".into()),
            _ => verdict.detail(),
        };
        let crash = match verdict {
            Verdict::Accepted => None,
            Verdict::RuntimeError { .. } => {
                Crash::recognise(&run.stderr).or_else(|| Crash::last_words(&run.stderr))
            }
            // Java and Python exit with 0 when a thread dies, as one made for a deep stack may.
            _ => Crash::recognise(&run.stderr),
        };
        Self { detail, crash }
    }

    /// Such as ": exit code 1", to follow a verdict.
    pub(crate) fn suffix(&self) -> String {
        self.detail.as_ref().map(|detail| format!(": {detail}")).unwrap_or_default()
    }

    /// The lines of the crash that matter, fit for a terminal.
    pub(crate) fn excerpt(&self) -> impl Iterator<Item = String> {
        self.crash.iter().flat_map(|crash| &crash.lines).map(|line| printable_with_tabs(line))
    }
}

fn overtime(run: &Run, limits: Limits) -> String {
    let (cpu, limit) = (run.cpu_time.as_secs_f64(), humantime::format_duration(limits.time));
    if run.cpu_time >= limits.time {
        return format!("used {cpu:.3} s of CPU time, and the limit is {limit}");
    }
    let wall = run.time.as_secs_f64();
    format!("took {wall:.3} s, asleep or blocked for part of it, and the limit is {limit}")
}
