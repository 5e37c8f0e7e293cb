//! How far the grading has come, on standard error.

use std::cell::Cell;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::output;
use crate::terminal::printable;

/// A log has no bar, and gets a line after this many sources.
const SOURCES_PER_LOG_LINE: usize = 10;

pub(super) struct Progress {
    /// It counts runs, so that it moves during a slow program.
    bar: ProgressBar,
    sources: usize,
    inputs: u64,
    graded: AtomicUsize,
}

/// One source's part of the bar. What is left of it is filled when it is dropped.
pub(super) struct Share<'p> {
    progress: &'p Progress,
    left: Cell<u64>,
}

impl Progress {
    pub(super) fn start(sources: usize, inputs: usize) -> Self {
        let style = ProgressStyle::with_template("{bar:24} {prefix} {elapsed:>3} {wide_msg}");
        let bar = ProgressBar::new((sources * inputs) as u64)
            .with_style(style.expect("the template is well formed"))
            .with_prefix(format!("0 of {sources} graded"))
            .with_finish(ProgressFinish::AndClear);
        Self { bar, sources, inputs: inputs as u64, graded: AtomicUsize::new(0) }
    }

    pub(super) fn begin(&self, file: &str) -> Share<'_> {
        self.bar.set_message(printable(file));
        Share { progress: self, left: Cell::new(self.inputs) }
    }

    /// Takes the bar away while `print` prints the row of one more source.
    pub(super) fn print_row<T>(&self, print: impl FnOnce() -> T) -> T {
        let graded = self.graded.fetch_add(1, Relaxed) + 1;
        let count = format!("{graded} of {} graded", self.sources);
        let printed = self.bar.suspend(print);
        if self.bar.is_hidden()
            && graded.is_multiple_of(SOURCES_PER_LOG_LINE)
            && graded < self.sources
        {
            output::aside(&count);
        }
        self.bar.set_prefix(count);
        printed
    }

    pub(super) fn tell_of_interruption(&self) {
        self.bar.finish_and_clear();
        let graded = self.graded.load(Relaxed);
        output::aside(format_args!("interrupted with {graded} of {} graded", self.sources));
    }
}

impl Share<'_> {
    pub(super) fn advance(&self) {
        self.left.update(|left| left - 1);
        self.progress.bar.inc(1);
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        self.progress.bar.inc(self.left.get());
    }
}
