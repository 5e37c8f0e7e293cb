//! Programs that open `meteor.in` and `meteor.out` in place of the standard streams, as on USACO.

use std::fs::File;
use std::io::{self, Read, Seek};
use std::path::Path;

use bytesize::ByteSize;
use sidestep_core::Problem;

use super::limits::output_limit;
use super::scratch::unwritable;
use super::{Limit, Run};
use crate::failure::{Outcome, unreadable};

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
