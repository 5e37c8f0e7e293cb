//! `sidestep info`.

use sidestep_core::{Capacity, Problem};

use crate::board::{self, Measure};
use crate::failure::{Exit, Outcome};
use crate::output;
use crate::terminal::printable;

const EXAMPLES: &str = "\
Examples:
  sidestep info --port /dev/ttyACM0
  sidestep info --port socket://localhost:4000 --wait 30s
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
        let mut board = board.ok_or_else(no_board)?;
        let info = board.info()?;
        output::line(format_args!("board: {}", printable(&info.name)))?;
        output::line(format_args!("version: {}", printable(&info.firmware)))?;
        output::line(format_args!("link: {}", info.link_version))?;
        output::line(format_args!("workspace: {}", info.workspace))?;
        for problem in Problem::ALL {
            let capacity = Capacity::of(problem, info.workspace).to_string();
            let capacity = if info.solves(problem) { &capacity } else { "left out" };
            output::line(format_args!("{problem}: {capacity}"))?;
        }
        if info.max_baud > 0 {
            output::line(format_args!("speed: up to {} baud", info.max_baud))?;
        }
        if let Some(id) = info.build_id {
            output::line(format_args!("build: {id:08x}"))?;
        }
        let reached = board.try_speed(&info)?;
        reached.map_or(Ok(()), |baud| output::line(format_args!("reached: {baud} baud")))
    }
}
