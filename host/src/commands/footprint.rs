//! `sidestep footprint`.

use std::io::Cursor;
use std::path::PathBuf;

use bytesize::ByteSize;
use serde::Serialize;
use sidestep_core::{Bytes, Problem};

use super::arguments;
use crate::board::{self, Connection, Image, Measure, Runner};
use crate::failure::{Exit, Outcome};
use crate::input::Input;
use crate::output;
use crate::problems::deep_cases;

const EXAMPLES: &str = "\
Examples:
  sidestep footprint firmware.elf
  sidestep footprint firmware.elf --max-ram 16KiB --max-flash 64KiB --json
  sidestep footprint firmware.elf meteor a.in b.in --port /dev/ttyACM0
  sidestep footprint firmware.elf --emulator 'qemu-system-arm -M mps2-an386 -display none -serial stdio -kernel'";

/// Unlike `solve`, this command takes no port from the environment.
const PORT_HELP: &str = "Measure on the board at this serial port or socket://HOST:PORT, which must be running the image";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES, mut_arg("port", |port| port.help(PORT_HELP)))]
pub(crate) struct Args {
    /// Any ELF file. An example board's runs in QEMU; another's stack needs --port or --emulator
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
    /// Exit 1 if static RAM and peak stack together are over this size
    #[arg(long, value_name = "SIZE", value_parser = arguments::size)]
    max_ram: Option<ByteSize>,
    /// Exit 1 if flash is over this size
    #[arg(long, value_name = "SIZE", value_parser = arguments::size)]
    max_flash: Option<ByteSize>,
    /// Print one JSON object, with sizes in bytes
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Footprint {
    flash: usize,
    static_ram: usize,
    /// Unknown for an image that nothing runs.
    peak_stack: Option<usize>,
    /// The RAM that is left, if the image shows how much it has.
    headroom: Option<usize>,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let image = Image::load(&self.image)?;
        let (flash, static_ram, chip_ram) = (image.flash.0, image.static_ram.0, image.ram);
        let peak_stack = self.connect(image)?.map(|board| self.peak_stack(board)).transpose()?;
        let ram = peak_stack.map(|stack| static_ram.saturating_add(stack));
        let headroom = chip_ram.zip(ram).map(|(Bytes(all), used)| all.saturating_sub(used));

        if self.json {
            output::json(&Footprint { flash, static_ram, peak_stack, headroom })?;
        } else {
            let rows = [
                ("flash", Some(flash)),
                ("static RAM", Some(static_ram)),
                ("peak stack", peak_stack),
                ("RAM in all", ram),
                ("headroom", headroom),
            ];
            for (label, bytes) in
                rows.into_iter().filter_map(|(label, bytes)| Some((label, bytes?)))
            {
                output::line(format_args!(
                    "{label:<10} {bytes:>8} bytes {:>7.1} KiB",
                    bytes as f64 / 1024.0
                ))?;
            }
        }
        let over = [("RAM", ram, self.max_ram), ("flash", Some(flash), self.max_flash)].map(
            |(label, bytes, limit)| {
                let (bytes, ByteSize(limit)) = (bytes?, limit?);
                (bytes as u64 > limit)
                    .then(|| format!("{label} is {bytes} bytes, over the limit of {limit}"))
            },
        );
        let over: Vec<_> = over.into_iter().flatten().collect();
        if over.is_empty() { Ok(()) } else { Err(Exit::Failed.because(over.join("; "))) }
    }

    /// `None` if nothing can run the image, and nothing asked for needs that.
    fn connect(&self, image: Image) -> Outcome<Option<Connection>> {
        if let Some(port) = &self.line.port {
            return Connection::to_port(port, &self.line, Some(image.served()?), Measure::Stack)
                .map(Some);
        }
        if self.emulator.is_some() || image.has_emulator() {
            return Connection::to_emulator(
                image.served()?,
                self.emulator.as_ref(),
                &self.line,
                Measure::Stack,
            )
            .map(Some);
        }
        let request = match (self.max_ram, self.problem) {
            (Some(_), _) => "--max-ram counts the stack, so it",
            (None, Some(_)) => "measuring with your own cases",
            (None, None) => return Ok(None),
        };
        let failure = Exit::BadInput.because(format_args!(
            "{}: {request} needs a board that runs this image",
            self.image.display()
        ));
        Err(failure.with_hint(
            "give --port PATH or --emulator 'COMMAND', for firmware that serves the link",
        ))
    }

    fn peak_stack(&self, mut board: Connection) -> Outcome<usize> {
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
        if let Some(problem) = self.problem {
            self.files
                .iter()
                .try_for_each(|path| run(problem, (false, false), Input::open(Some(path))?))?;
        } else {
            // Text with verdicts and then packed cases with routes take in every path.
            let ways = [(true, false), (false, true)];
            for (way, (problem, text)) in
                ways.into_iter().flat_map(|way| deep_cases().map(|case| (way, case)))
            {
                // One is faulty on purpose, and a small board may refuse others.
                let result =
                    run(problem, way, Input::new("a built-in case", Cursor::new(text), None));
                result.or_else(|failure| {
                    if failure.exit() == Exit::Device { Err(failure) } else { Ok(()) }
                })?;
            }
        }
        if peak == Bytes(0) {
            return Err(Exit::Device.because("the board reported no peak stack").with_hint(
                "it must answer at least one case, and its firmware must implement `Board::peak_stack`",
            ));
        }
        Ok(peak.0)
    }
}
