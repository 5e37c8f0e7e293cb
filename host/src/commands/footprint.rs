//! `sidestep footprint`.

mod peak;
mod report;

use std::path::PathBuf;

use bytesize::ByteSize;
use report::{Report, Sizes, signed};
use sidestep_core::Problem;

use super::arguments;
use crate::board::{self, Connection, Image, Measure, Runner};
use crate::failure::{Exit, Failure, Outcome};
use crate::output;
use crate::stack::{Analysis, Assumptions, Bound, NoBound, Pattern};

const EXAMPLES: &str = "\
Examples:
  sidestep footprint firmware.elf
  sidestep footprint firmware.elf --max-ram 16KiB --max-stack 4KiB --max-flash 64KiB --json
  sidestep footprint firmware.elf --baseline old.elf --no-run
  sidestep footprint firmware.elf --entry planner_task --assume-depth parse=8
  sidestep footprint firmware.elf meteor a.in b.in --port /dev/ttyACM0
  sidestep footprint firmware.elf --emulator 'qemu-system-arm -M mps2-an386 -display none -serial stdio -kernel'";

/// Unlike `solve`, this command takes no port from the environment.
const PORT_HELP: &str = "Measure on the board at this serial port or socket://HOST:PORT, which must be running the image";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("port", |port| port.help(PORT_HELP)))]
pub(crate) struct Args {
    /// Any ELF file. An example board's also runs in QEMU, and another with --port or --emulator
    image: PathBuf,
    /// Measure with your own cases of this problem, instead of the built-in ones
    #[arg(value_parser = arguments::problem(), requires = "files")]
    problem: Option<Problem>,
    /// Your cases, in the judge's format
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    line: board::Line,
    /// Run the image with this command, which gets its path last and has the serial port on its
    /// standard streams
    #[arg(long, value_name = "COMMAND", conflicts_with = "port")]
    emulator: Option<Runner>,
    /// Give only the figures that need nothing to run
    #[arg(long, conflicts_with_all = ["port", "emulator", "problem"])]
    no_run: bool,
    /// Bound the stack of one call of this function, with no interrupt, and not the whole image's
    #[arg(long, value_name = "SYMBOL")]
    entry: Option<Pattern>,
    /// Show the change from this earlier image
    #[arg(long, value_name = "OLD.elf")]
    baseline: Option<PathBuf>,
    /// Exit 1 if the stack's bound is over this size, or if there is none
    #[arg(long, value_name = "SIZE", value_parser = arguments::size)]
    max_stack: Option<ByteSize>,
    /// Exit 1 if static RAM and the stack are over this size: its peak if the image runs, or else its bound
    #[arg(long, value_name = "SIZE", value_parser = arguments::size)]
    max_ram: Option<ByteSize>,
    /// Exit 1 if flash is over this size
    #[arg(long, value_name = "SIZE", value_parser = arguments::size)]
    max_flash: Option<ByteSize>,
    /// Print one JSON object, with sizes in bytes
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    assumptions: Assumptions,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let image = Image::load(&self.image)?;
        let baseline = self.baseline.as_deref().map(Image::load).transpose()?.map(|old| {
            let bound = self.bound(&Analysis::of(&old.elf), self.entry.as_ref());
            Sizes::of(&old, bound.as_ref().ok())
        });
        let analysis = Analysis::of(&image.elf);
        self.check_names(&analysis)?;
        let whole_bound = self.bound(&analysis, None);
        let entry_bound = self.entry.as_ref().map(|entry| self.bound(&analysis, Some(entry)));
        let bound = entry_bound.as_ref().unwrap_or(&whole_bound);
        let (sizes, chip_ram) = (Sizes::of(&image, bound.as_ref().ok()), image.ram);

        let mut assumptions = self.assumptions.statements();
        if self.entry.is_none() && analysis.is_ok_and(|analysis| analysis.lacks_vector_table()) {
            assumptions.push("there are no interrupts, since no vector table was found".into());
        }

        let board = self.connect(image)?;
        if let (None, Err(reason), Some(_), None) =
            (&board, &whole_bound, self.max_ram, self.max_stack)
        {
            return Err(self.needs_board(&format!(
                "--max-ram counts the stack, which has no bound ({reason}), so it"
            )));
        }
        let peak_stack = board
            .map(|board| peak::measure(board, self.problem, &self.files))
            .transpose()?
            .map(signed);
        let stack = peak_stack.or(whole_bound.as_ref().ok().map(|bound| signed(bound.bytes)));
        let ram = stack.map(|stack| sizes.static_ram.saturating_add(stack));
        let report = Report {
            sizes,
            peak_stack,
            headroom: peak_stack
                .and(chip_ram)
                .zip(ram)
                .map(|(all, used)| (signed(all.0) - used).max(0)),
            ram,
            stack_chain: bound.as_ref().ok().map(|bound| &*bound.chain),
            stack_reason: bound.as_ref().err(),
            assumptions,
            baseline,
            change: baseline.map(|old| sizes.less(old)),
        };
        if self.json { output::json(&report) } else { report.print() }?;
        self.gate(&report, bound.as_ref().err().or(whole_bound.as_ref().err()))
    }

    fn bound(
        &self,
        analysis: &Result<Analysis<'_>, NoBound>,
        entry: Option<&Pattern>,
    ) -> Result<Bound, NoBound> {
        let analysis = analysis.as_ref().map_err(NoBound::clone)?;
        match entry {
            Some(entry) => analysis.function_bound(entry, &self.assumptions),
            None => analysis.image_bound(&self.assumptions),
        }
    }

    /// A name that matches nothing is a slip, or is out of date.
    fn check_names(&self, analysis: &Result<Analysis<'_>, NoBound>) -> Outcome {
        let mut names = self.entry.iter().chain(self.assumptions.patterns());
        let Some(name) =
            analysis.as_ref().ok().and_then(|found| names.find(|name| !found.has_function(name)))
        else {
            return Ok(());
        };
        let failure = Exit::BadInput
            .because(format_args!("{}: no function is named {name}", self.image.display()));
        Err(failure.with_hint(
            "a Rust function goes by its whole path, or by `*::name`, and one that is inlined has no symbol",
        ))
    }

    fn gate(&self, report: &Report<'_>, no_bound: Option<&NoBound>) -> Outcome {
        let gates = [
            ("RAM", report.ram, self.max_ram),
            ("the stack's bound", report.sizes.stack_bound, self.max_stack),
            ("flash", Some(report.sizes.flash), self.max_flash),
        ];
        let failures =
            gates.into_iter().filter_map(|(label, bytes, limit)| match (bytes, limit?.0) {
                (Some(bytes), limit) => (bytes > signed(limit))
                    .then(|| format!("{label} is {bytes} bytes, over the limit of {limit}")),
                (None, _) => no_bound.map(|reason| format!("{label} is unknown: {reason}")),
            });
        let failures: Vec<_> = failures.collect();
        if failures.is_empty() { Ok(()) } else { Err(Exit::Failed.because(failures.join("; "))) }
    }

    /// `None` if nothing can run the image, and no cases were given to run.
    fn connect(&self, image: Image) -> Outcome<Option<Connection>> {
        if let Some(port) = &self.line.port {
            return Connection::to_port(port, &self.line, Some(image.served()?), Measure::Stack)
                .map(Some);
        }
        if self.emulator.is_some() || image.has_emulator() && !self.no_run {
            return Connection::to_emulator(
                image.served()?,
                self.emulator.as_ref(),
                &self.line,
                Measure::Stack,
            )
            .map(Some);
        }
        if self.problem.is_some() {
            Err(self.needs_board("measuring with your own cases"))
        } else {
            Ok(None)
        }
    }

    fn needs_board(&self, request: &str) -> Failure {
        let failure = Exit::BadInput.because(format_args!(
            "{}: {request} needs a board that runs this image",
            self.image.display()
        ));
        failure.with_hint(
            "give --port PATH or --emulator 'COMMAND', for firmware that serves the link",
        )
    }
}
