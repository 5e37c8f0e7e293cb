//! Measuring the stack of a board that runs.

use std::io::Cursor;
use std::path::PathBuf;

use sidestep_core::{Bytes, Problem};

use crate::board::Connection;
use crate::failure::{Exit, Outcome};
use crate::input::Input;
use crate::problems::deep_cases;

/// With the `files` of a problem, or else with the built-in cases.
pub(super) fn measure(
    mut board: Connection,
    problem: Option<Problem>,
    files: &[PathBuf],
) -> Outcome<usize> {
    // Apart from the cases, so that a wrong image cannot pass for a refused case.
    board.info()?;
    let mut peak = Bytes(0);
    let mut run = |problem, (as_text, routes), input| {
        board.transfer.as_text = as_text;
        board.solve(problem, routes, input, |reply| {
            peak = reply.measured.map_or(peak, |measured| measured.peak_stack.max(peak));
            Ok(())
        })
    };
    if let Some(problem) = problem {
        files.iter().try_for_each(|path| run(problem, (false, false), Input::open(Some(path))?))?;
    } else {
        // Text with verdicts and then packed cases with routes take in every path.
        let ways = [(true, false), (false, true)];
        for (way, (problem, text)) in
            ways.into_iter().flat_map(|way| deep_cases().map(|case| (way, case)))
        {
            // One is faulty on purpose, and a small board may refuse others.
            let result = run(problem, way, Input::new("a built-in case", Cursor::new(text), None));
            result.or_else(
                |failure| {
                    if failure.exit() == Exit::Device { Err(failure) } else { Ok(()) }
                },
            )?;
        }
    }
    if peak == Bytes(0) {
        return Err(Exit::Device.because("the board reported no peak stack").with_hint(
            "it must answer at least one case, and its firmware must implement `Board::peak_stack`",
        ));
    }
    Ok(peak.0)
}
