//! The kinds of argument that commands share.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use sidestep_core::Problem;

use crate::shapes::{Suite, suite};

/// Parses a problem's name.
pub(super) fn problem() -> impl TypedValueParser<Value = Problem> {
    PossibleValuesParser::new(Problem::ALL.map(Problem::name)).try_map(|name| name.parse())
}

/// Parses an amount of memory.
pub(super) fn size(text: &str) -> Result<bytesize::ByteSize, &'static str> {
    text.parse().map_err(|_| "expected a size such as 12000, 8KiB or 64MiB")
}

// Which built-in suite. A doc comment here would replace the command's help.
#[derive(clap::Args)]
#[group(skip)]
pub(super) struct SuiteFlags {
    /// The seed of the built-in suite
    #[arg(long, value_name = "N", default_value_t = suite::DEFAULT_SEED)]
    seed: u64,
    /// Add to it the worst cases that the statement allows, which a plain right search may be too
    /// slow or too large for
    #[arg(long)]
    pub(super) heavy: bool,
}

impl SuiteFlags {
    pub(super) fn suite(&self) -> Suite {
        Suite { seed: self.seed, heavy: self.heavy }
    }
}
