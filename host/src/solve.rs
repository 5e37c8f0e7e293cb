//! `sidestep solve`.

use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use sidestep_core::{Problem, minefield};

use crate::cli;
use crate::failure::{Failure, Outcome};
use crate::input::Input;

/// Print the judge's answer to each case
#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(value_parser = cli::problem())]
    problem: Problem,
    /// Cases in the judge's format [default: standard input]
    file: Option<PathBuf>,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let input = Input::open(self.file.as_deref())?;
        let may_wait = input.len.is_none();
        let (name, mut reader) = input.into_cases(self.problem);
        let mut buffer = vec![0; minefield::precise_workspace(minefield::MAX_POINTS).words()];
        let mut out = BufWriter::new(io::stdout().lock());
        for number in 1.. {
            let Some(case) =
                reader.next_case(&mut buffer).map_err(|error| name.bad_input(error))?
            else {
                break;
            };
            let solution = case.solve().map_err(|error| name.unsolved(number, error))?;
            writeln!(out, "{}", solution.answer).map_err(Failure::output)?;
            if may_wait {
                out.flush().map_err(Failure::output)?;
            }
        }
        out.flush().map_err(Failure::output)
    }
}
