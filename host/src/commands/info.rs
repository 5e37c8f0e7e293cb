//! `sidestep info`.

use sidestep_core::{Capacity, Problem};

use crate::board::{self, Measure};
use crate::failure::{Exit, Outcome};
use crate::output;
use crate::terminal::printable;

const EXAMPLES: &str = "\
Examples:
  sidestep info --port /dev/ttyACM0
  sidestep info --emulate firmware.elf";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    board: board::Options,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let board = self.board.connect(Measure::Nothing)?;
        let no_board = || Exit::BadInput.because("no board is named").with_hint(board::HOW_TO_NAME);
        let info = board.ok_or_else(no_board)?.info()?;
        output::line(format_args!("board: {}", printable(&info.name)))?;
        output::line(format_args!("version: {}", printable(&info.firmware)))?;
        output::line(format_args!("link: {}", info.link_version))?;
        output::line(format_args!("workspace: {}", info.workspace))?;
        Problem::ALL.into_iter().try_for_each(|problem| {
            output::line(format_args!("{problem}: {}", Capacity::of(problem, info.workspace)))
        })
    }
}
