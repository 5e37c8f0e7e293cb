//! `sidestep check`.

use std::io::BufReader;
use std::num::NonZeroUsize;
use std::path::PathBuf;

use serde::Serialize;
use sidestep_core::Problem;

use super::arguments;
use crate::failure::{Exit, Outcome, unreadable};
use crate::judging::{self, DataFile};
use crate::output;
use crate::output::counted;
use crate::problems::with_problem;
use crate::strict::{self, Fault, Finding, Record};
use crate::terminal::{BAD, GOOD, printable};

const EXAMPLES: &str = "\
Examples:
  sidestep check escape cases.in
  sidestep check minefield data/ more.zip --json
  ./my-generator | sidestep check meteor";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem whose statement applies
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// Input files, folders or zips of them, or - for standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// Give up on an input after this many faults
    #[arg(long, value_name = "N", default_value = "50")]
    max_faults: NonZeroUsize,
    /// Print one JSON object for each input
    #[arg(long)]
    json: bool,
}

/// The finding on one input, for `--json`.
#[derive(Serialize)]
struct Row<'a> {
    file: &'a str,
    valid: bool,
    cases: Option<usize>,
    faults: Vec<Record<'a>>,
    has_more_faults: bool,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let (mut all, mut faulty, mut unreadable) = (0, 0, 0);
        let paths = judging::without_validator_tests(&self.paths);
        let files = paths.iter().flat_map(|path| match judging::inputs_at(path) {
            Ok(files) => files.into_iter().map(Ok).collect(),
            Err(failure) => vec![Err(failure)],
        });
        for file in files {
            all += 1;
            match file.and_then(|file| self.check(&file)) {
                Ok((name, finding)) => {
                    faulty += usize::from(matches!(finding, Finding::Faulty { .. }));
                    if self.json {
                        output::json(&Row::new(&name, &finding))?;
                    } else {
                        print(&printable(&name), &finding)?;
                    }
                }
                Err(failure) => {
                    unreadable += 1;
                    output::report(&failure);
                }
            }
        }
        let all = counted(all, "input");
        match (unreadable, faulty) {
            (0, 0) => Ok(()),
            (0, _) => Err(Exit::Failed.because(format_args!("faults in {faulty} of {all}"))),
            _ => Err(Exit::BadInput.because(format_args!("could not read {unreadable} of {all}"))),
        }
    }

    /// Gives the input's name too. It reads the bare bytes, as `Input` would decode away some faults.
    fn check(&self, file: &DataFile) -> Outcome<(String, Finding)> {
        let name = if file.is_standard_input() { "standard input".as_ref() } else { &*file.path };
        let check = with_problem!(self.problem, P => strict::check::<P>);
        let finding = check(Box::new(BufReader::new(file.open()?.bytes)), self.max_faults);
        Ok((name.display().to_string(), finding.map_err(|error| unreadable(name, error))?))
    }
}

impl<'a> Row<'a> {
    fn new(file: &'a str, finding: &'a Finding) -> Self {
        let (cases, faults, has_more_faults) = match finding {
            Finding::Valid { cases } => (Some(*cases), Vec::new(), false),
            Finding::Faulty { faults, has_more } => {
                (None, faults.iter().map(Fault::record).collect(), *has_more)
            }
        };
        Self { file, valid: cases.is_some(), cases, faults, has_more_faults }
    }
}

fn print(name: &str, finding: &Finding) -> Outcome {
    match finding {
        Finding::Valid { cases } => {
            output::line(format_args!("{name}: {GOOD}valid{GOOD:#}, {}", counted(*cases, "case")))
        }
        Finding::Faulty { faults, has_more } => {
            faults.iter().try_for_each(|fault| output::line(fault.render(name) + "\n"))?;
            let count = counted(faults.len(), "fault");
            let more = if *has_more { ", and more past --max-faults" } else { "" };
            output::line(format_args!("{name}: {BAD}{count}{BAD:#}{more}"))
        }
    }
}
