//! `sidestep stress`.

use crate::failure::Outcome;

#[derive(clap::Args)]
pub(crate) struct Args {}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        todo!()
    }
}
