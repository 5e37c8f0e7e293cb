//! `sidestep show`.

use std::fs;
use std::path::{Path, PathBuf};

use sidestep_core::{Problem, Seconds};

use super::arguments;
use super::same_file::is_same_file;
use super::trip_flags::TripFlags;
use crate::failure::{Exit, Outcome};
use crate::input::Input;
use crate::local::Workspace;
use crate::picture::text;
use crate::problems::{Definition, with_problem};
use crate::terminal::{NOTE, printable};
use crate::{model, output};

const EXAMPLES: &str = "\
Examples:
  sidestep show meteor case.in
  sidestep show minefield cases.in --case 2
  sidestep show escape failure.in --time 3
  sidestep show escape cases.in --from 4,0 --to 0,3 --at 2
  sidestep show escape failure.in -o failure.svg
  sidestep gen escape --seed 7 | sidestep show escape";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem that the case is of
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// Cases in the judge's format [default: standard input]
    file: Option<PathBuf>,
    /// The case to draw, counting from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = case_number)]
    case: u64,
    /// Freeze this second of Meteor or Escape, on the case's clock, which counts from 0
    #[arg(long, value_name = "N")]
    time: Option<u32>,
    /// Write an SVG picture to this file, or to standard output for -
    #[arg(short, long, value_name = "FILE.svg")]
    output: Option<PathBuf>,
    #[command(flatten)]
    trip: TripFlags,
}

fn case_number(text: &str) -> Result<u64, &'static str> {
    text.parse().ok().filter(|&number| number > 0).ok_or("expected a whole number from 1 up")
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        with_problem!(self.problem, P => self.show::<P>())
    }

    fn show<P: Definition>(&self) -> Outcome {
        let trip = self.trip.read(self.problem)?;
        let input = Input::open(self.file.as_deref())?;
        let name = input.name.clone();
        let model: P = self.choose_case(input)?;
        let source = printable(&format!("{name}, case {}", self.case));
        let trip = model.trip(&trip).map_err(|error| name.bad_case(self.case, error))?;
        let picture = model.picture(trip, self.frozen(&model)?, Workspace::full().buffer());
        let picture = picture.map_err(|error| name.unsolved(self.case, error))?;
        match &self.output {
            None => output::line(text::draw(picture, &source)),
            Some(path) if is_standard_stream(path) => output::line(picture.into_svg(&source)),
            Some(path) => self.save(&picture.into_svg(&source), path),
        }
    }

    fn frozen(&self, model: &impl Definition) -> Outcome<Option<Seconds>> {
        let Some(time) = self.time else { return Ok(None) };
        let reason = match model.last_second() {
            Some(Seconds(last)) if time <= last => return Ok(Some(Seconds(time))),
            Some(Seconds(last)) => format!("the last second of this case is {last}"),
            None => format!("{} has no clock", self.problem),
        };
        Err(Exit::BadInput.because(format_args!("--time {time}: {reason}")))
    }

    /// Reads no further than the case, so a fault after it does not matter.
    fn choose_case<P: Definition>(&self, input: Input) -> Outcome<P> {
        let name = input.name.clone();
        let mut count = 0;
        for model in model::read(input) {
            let model = model?;
            count += 1;
            if count == self.case {
                return Ok(model);
            }
        }
        Err(match count {
            0 => name.bad_input("there is no case to draw"),
            _ => name.bad_input(format_args!("no case {}: the last is case {count}", self.case)),
        })
    }

    fn save(&self, picture: &svg::Document, path: &Path) -> Outcome {
        let refuse = |reason| {
            Exit::BadInput.because(format_args!("cannot write {}: {reason}", path.display()))
        };
        let file = self.file.as_deref().filter(|file| !is_standard_stream(file));
        if is_same_file(file.unwrap_or(Path::new("/dev/stdin")), path) {
            return Err(refuse("it is the input".to_owned()).with_hint("give -o another name"));
        }
        fs::write(path, format!("{picture}\n")).map_err(|error| refuse(error.to_string()))?;
        if path.extension().is_some_and(|extension| !extension.eq_ignore_ascii_case("svg")) {
            let [name, better] =
                [path, &path.with_extension("svg")].map(|it| printable(&it.to_string_lossy()));
            output::aside(format_args!(
                "{NOTE}hint:{NOTE:#} {name} holds SVG, the only format written: name it {better}"
            ));
        }
        Ok(())
    }
}

fn is_standard_stream(path: &Path) -> bool {
    path == Path::new("-")
}
