//! `sidestep gen`.

use std::io::{self, BufWriter, Write};

use sidestep_core::Problem;

use crate::failure::{Exit, Failure, Outcome};
use crate::shapes::{self, Shape};
use crate::{cli, model, output, terminal};

const EXAMPLES: &str = "\
Examples:
  sidestep gen escape --list
  sidestep gen escape --seed 7 --cases 100 > cases.in
  sidestep gen minefield --shape walk-equals-limit --size 3
  sidestep gen meteor --shape flood | sidestep solve meteor";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem to make input for
    #[arg(value_parser = cli::problem())]
    problem: Problem,
    /// The seed of every random choice
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The kind of case
    #[arg(long, value_name = "NAME", default_value = "plain")]
    shape: String,
    /// The most points, strikes or castles in a case [default: the shape's own]
    #[arg(long, value_name = "N")]
    size: Option<u32>,
    /// How many cases to print; Meteor's format holds just one
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    cases: u64,
    /// List the shapes, each with its default size and the mistake that it exposes
    #[arg(long, conflicts_with_all = ["seed", "shape", "size", "cases"])]
    list: bool,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        if self.list {
            return list(shapes::all(self.problem));
        }
        let shape = self.shape()?;
        let size = self.size(shape)?;
        if self.cases > 1 && !shapes::takes_many_cases(self.problem) {
            let failure = Exit::BadInput.because(format_args!("{} takes one case", self.problem));
            return Err(failure.with_hint("make one file for each --seed"));
        }
        self.print(shape, size).map_err(Failure::output)
    }

    fn shape(&self) -> Outcome<&'static Shape> {
        let Self { problem, shape: name, .. } = self;
        let all = shapes::all(*problem);
        all.iter().find(|shape| shape.name == name).ok_or_else(|| {
            let names: Vec<_> = all.iter().map(|shape| shape.name).collect();
            Exit::BadInput
                .because(format_args!("{problem} has no shape `{name}`"))
                .with_hint(format_args!("its shapes are {}", names.join(", ")))
        })
    }

    fn size(&self, shape: &Shape) -> Outcome<u32> {
        let size = self.size.unwrap_or(shape.default_size);
        let (least, most) = shapes::sizes(self.problem).into_inner();
        (least..=most).contains(&size).then_some(size).ok_or_else(|| {
            let problem = self.problem;
            Exit::BadInput
                .because(format_args!("--size is {size}, but {problem} allows {least} to {most}"))
        })
    }

    fn print(&self, shape: &Shape, size: u32) -> io::Result<()> {
        let mut out = BufWriter::new(io::stdout().lock());
        for (_, case) in (0..self.cases).zip(shape.cases(self.seed, size)) {
            write!(out, "{case}")?;
        }
        out.write_all(model::end_mark(self.problem).as_bytes())?;
        out.flush()
    }
}

fn list(shapes: &[Shape]) -> Outcome {
    let width = shapes.iter().map(|shape| shape.name.len()).max().unwrap_or(0);
    let style = terminal::NOTE;
    shapes.iter().try_for_each(|Shape { name, default_size, exposes, is_settled, .. }| {
        let caveat = if *is_settled { "" } else { " (unsettled by the statement)" };
        output::line(format_args!(
            "{style}{name:width$}{style:#} {default_size:>6}  {exposes}{caveat}"
        ))
    })
}
