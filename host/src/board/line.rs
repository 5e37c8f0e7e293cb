//! The flags that say how to reach a board.

use std::time::Duration;

const DEFAULT_BAUD: u32 = 115_200;

/// How long a board gets for its first answer, with no `--wait`.
const DEFAULT_WAIT: Duration = Duration::from_secs(6);

// Every command that uses a board has these. A doc comment here would replace the command's help.
#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Line {
    /// Use the board at this serial port, or at socket://HOST:PORT [env: SIDESTEP_PORT]
    #[arg(long, value_name = "PATH")]
    #[expect(clippy::doc_markdown, reason = "this is help text")]
    pub(crate) port: Option<String>,
    /// The port's starting speed, which the firmware sets
    #[arg(long, value_name = "N", default_value_t = DEFAULT_BAUD, value_parser = baud())]
    pub(super) baud: u32,
    /// How long the board or emulator may take to answer at first, such as 30s. A port or server
    /// that is not there yet is then waited for too [default: 6s]
    #[arg(long, value_name = "TIME", value_parser = wait)]
    wait: Option<Duration>,
}

impl Line {
    /// The time for opening the line and for the board's first answer, together.
    pub(super) fn wait(&self) -> Duration {
        self.wait.unwrap_or(DEFAULT_WAIT)
    }

    /// Unasked, waiting would only delay the news of a mistyped port.
    pub(super) fn waits_for_port(&self) -> bool {
        self.wait.is_some()
    }
}

/// Parses a port's speed. Below this range, one window of frames would outlast the link's patience.
pub(super) fn baud() -> impl clap::builder::TypedValueParser<Value = u32> {
    clap::value_parser!(u32).range(4800..)
}

fn wait(text: &str) -> Result<Duration, &'static str> {
    let time = humantime::parse_duration(text).ok().filter(|time| !time.is_zero());
    time.ok_or("expected a time above zero with its unit, such as 30s, 2m or 500ms")
}
