//! Programs that open `meteor.in` and `meteor.out` in place of the standard streams, as on USACO.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bytesize::ByteSize;
use sidestep_core::Problem;

use super::limits::output_limit;
use super::scratch::unwritable;
use super::{Limit, Run};
use crate::failure::{Outcome, unreadable};

/// What a program's runs have shown of whether it wants these files.
#[derive(Default)]
pub(super) struct Signs {
    printed: AtomicBool,
    ended_by_itself: AtomicBool,
    succeeded_in_silence: AtomicBool,
    complained_of_input_file: AtomicBool,
}

impl Signs {
    pub(super) fn note(&self, run: &Run) {
        self.printed.fetch_or(!run.output.is_empty(), Relaxed);
        if run.exceeded.is_none() {
            let names_file = Problem::ALL.iter().any(|it| run.stderr.contains(&format!("{it}.in")));
            self.ended_by_itself.store(true, Relaxed);
            self.succeeded_in_silence
                .fetch_or(run.status.success() && run.stderr.is_empty(), Relaxed);
            self.complained_of_input_file.fetch_or(names_file, Relaxed);
        }
    }

    /// Whether it never printed, and no crash that has nothing to do with files explains that.
    pub(super) fn suggest_files(&self, problem: Problem, code: impl Fn() -> Vec<u8>) -> bool {
        // C crashes without a word when `fopen` fails, so its machine code is asked.
        !self.printed.load(Relaxed)
            && (self.succeeded_in_silence.load(Relaxed)
                || self.complained_of_input_file.load(Relaxed)
                || (self.ended_by_itself.load(Relaxed) && holds(&code(), &format!("{problem}.in"))))
    }
}

fn holds(code: &[u8], text: &str) -> bool {
    code.windows(text.len()).any(|bytes| bytes == text.as_bytes())
}

/// Copies `input` into `folder`, runs the program, and takes the file that it wrote as its output.
/// One that writes no file is judged on what it printed, so a class may mix both kinds.
pub(super) fn serve(
    problem: Problem,
    folder: &Path,
    mut input: File,
    run: impl FnOnce(File) -> Outcome<Run>,
) -> Outcome<Run> {
    let size = File::create(folder.join(format!("{problem}.in")))
        .and_then(|mut copy| io::copy(&mut input, &mut copy))
        .and_then(|size| input.rewind().map(|()| ByteSize(size)))
        .map_err(|error| unwritable(&error))?;
    let mut run = run(input)?;

    let path = folder.join(format!("{problem}.out"));
    // Opening a pipe of that name would wait for ever.
    if path.symlink_metadata().is_ok_and(|file| file.is_file()) {
        let most = output_limit(size).0;
        run.output.clear();
        let length = File::open(&path)
            .and_then(|file| file.take(most + 1).read_to_end(&mut run.output))
            .map_err(|error| unreadable(&path, &error))?;
        if length as u64 > most {
            run.exceeded = Some(Limit::Output);
        }
    }
    Ok(run)
}
