//! Solving on a board, over a serial port or a socket, or in an emulator.

mod connection;
mod device;
mod emulator;
mod feed;
#[cfg(unix)]
mod group;
mod image;
mod layout;
mod line;
mod logs;
mod machine;
mod packing;
mod port;
mod socket;
mod statics;
mod wire;

use std::path::PathBuf;

use connection::Transfer;
pub(crate) use connection::{Connection, Measure, Measured};
pub(crate) use emulator::Runner;
pub(crate) use image::Image;
pub(crate) use line::Line;

use crate::failure::{Exit, Outcome};

pub(crate) const HOW_TO_NAME: &str = "give --port PATH or --emulate IMAGE, or set SIDESTEP_PORT";

// The arguments that choose a board. A doc comment here would replace the command's help.
#[derive(clap::Args)]
#[command(next_help_heading = "Board")]
// clap fills no group for a struct that flattens another.
#[group(id = "board", args = [
    "port", "baud", "wait", "max_baud", "text", "emulate", "emulator", "log", "elf",
])]
pub(crate) struct Options {
    #[command(flatten)]
    line: Line,
    /// Raise the speed no further than this [default: the most that the board declares]
    #[arg(long, value_name = "N", value_parser = line::baud())]
    max_baud: Option<u32>,
    /// Send cases as text, even to a board that takes them packed
    #[arg(long)]
    text: bool,
    /// Run this firmware image in QEMU or the --emulator, and use that as the board
    #[arg(long, value_name = "IMAGE", conflicts_with_all = ["port", "elf"])]
    emulate: Option<PathBuf>,
    /// Run the image with this command, which gets its path last and has the serial port on its
    /// standard streams
    #[arg(long, value_name = "COMMAND", requires = "emulate", conflicts_with_all = ["port", "elf"])]
    emulator: Option<Runner>,
    /// Decode the board's logs to standard error
    #[arg(long)]
    log: bool,
    /// The image that the board on the port is running, for --log
    #[arg(long, value_name = "IMAGE")]
    elf: Option<PathBuf>,
}

impl Options {
    /// Whether a flag asks for a board, and not just the environment.
    pub(crate) fn is_asked_for(&self) -> bool {
        self.line.port.is_some() || self.emulate.is_some()
    }

    /// Opens the board, if one is named. The environment's port gives way to any flag.
    pub(crate) fn connect(&self, measure: Measure) -> Outcome<Option<Connection>> {
        let from_environment =
            || std::env::var("SIDESTEP_PORT").ok().filter(|path| !path.is_empty());
        let port = self.line.port.clone().or_else(from_environment);
        let image = self
            .emulate
            .as_ref()
            .or(self.elf.as_ref())
            .map(|path| Image::load(path)?.served())
            .transpose()?;
        let logs = match (&image, self.log) {
            (_, false) => None,
            (Some(image), true) => Some(logs::Logs::new(image)?),
            (None, true) => {
                let failure = Exit::BadInput.because("--log needs the firmware's image");
                return Err(
                    failure.with_hint("give --emulate IMAGE, or --port PATH with --elf IMAGE")
                );
            }
        };
        let mut connection = match (image, port) {
            (Some(image), _) if self.emulate.is_some() => {
                Connection::to_emulator(image, self.emulator.as_ref(), &self.line, measure)?
            }
            (image, Some(port)) => Connection::to_port(&port, &self.line, image, measure)?,
            (Some(_), None) => {
                return Err(Exit::BadInput.because("--elf needs a port").with_hint(HOW_TO_NAME));
            }
            (None, None) => return Ok(None),
        };
        connection.transfer =
            Transfer { as_text: self.text, max_baud: self.max_baud.unwrap_or(u32::MAX) };
        Ok(Some(connection.with_logs(logs)))
    }
}
