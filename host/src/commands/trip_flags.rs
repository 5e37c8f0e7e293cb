//! `--from`, `--to` and `--at`, which `solve` and `show` share.

use sidestep_core::text::{Cause, ReadError, Reader};
use sidestep_core::{Problem, Seconds, escape, meteor};

use crate::failure::{Exit, Failure, Outcome};
use crate::trip::{End, Trip};

// The values stay text here, since their form depends on the problem. One may start with a hyphen,
// so that a negative number is not taken for a flag. A doc comment would replace the command's help.
#[derive(clap::Args)]
#[command(next_help_heading = "Trip")]
pub(super) struct TripFlags {
    /// Start here: a cell, or for Minefield a place in metres [default: 0,0]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    from: Option<String>,
    /// End here, in Minefield or Escape [default: the far corner]
    #[arg(long, value_name = "X,Y", allow_hyphen_values = true)]
    to: Option<String>,
    /// Start at this second of Meteor or Escape. The answer is still the time of arrival
    /// [default: 0]
    #[arg(long, value_name = "T", allow_hyphen_values = true)]
    at: Option<String>,
}

impl TripFlags {
    pub(super) fn read(&self, problem: Problem) -> Outcome<Trip> {
        if let (Problem::Meteor, Some(text)) = (problem, &self.to) {
            let reason = "meteor takes no goal: any cell that is never destroyed is one";
            return Err(refuse("--to", text, reason));
        }
        let end = |flag, text: Option<&str>| text.map(|text| end(problem, flag, text)).transpose();
        Ok(Trip {
            time: self.at.as_deref().map(|text| start_time(problem, text)).transpose()?,
            start: end("--from", self.from.as_deref())?,
            goal: end("--to", self.to.as_deref())?,
        })
    }
}

fn end(problem: Problem, flag: &str, text: &str) -> Outcome<End> {
    let (read, form): (fn(&str) -> _, _) = match problem {
        Problem::Minefield => (hundredths, "in metres with at most two decimals, such as 1.5,2"),
        Problem::Meteor | Problem::Escape => (whole, "in whole cells, such as 3,4"),
    };
    let refuse = |fault: &str| refuse(flag, text, &format!("{fault}expected X,Y {form}"));
    let [x, y] = *text.split(',').collect::<Vec<_>>() else { return Err(refuse("")) };
    let read = |name, text| read(text).map_err(|fault| refuse(&format!("{name} {fault}; ")));
    Ok(End { argument: format!("{flag} {text}"), coordinates: [read("x", x)?, read("y", y)?] })
}

fn start_time(problem: Problem, text: &str) -> Outcome<Seconds> {
    let Seconds(latest) = match problem {
        Problem::Minefield => return Err(refuse("--at", text, "minefield has no clock")),
        Problem::Meteor => meteor::MAX_TIME,
        Problem::Escape => escape::MAX_ENERGY,
    };
    let time = whole(text).and_then(|time| if time <= latest { Ok(time) } else { Err(TOO_LATE) });
    time.map(Seconds).map_err(|fault| {
        let reason = format!("the time {fault}; expected a whole number from 0 to {latest}");
        refuse("--at", text, &reason)
    })
}

fn refuse(flag: &str, text: &str, reason: &str) -> Failure {
    Exit::BadInput.because(format_args!("{flag} {text}: {reason}"))
}

/// Completes a sentence that starts with a value's name.
type Fault = &'static str;

const TOO_LATE: Fault = "is too late";
const NO_NUMBER: Fault = "is not a number";

/// Reads `text` as the `d` of an empty minefield, so that just the input's spellings are accepted.
/// A number too large for the type reads as the greatest.
fn hundredths(text: &str) -> Result<u32, Fault> {
    if text.split_whitespace().count() != 1 {
        return Err(NO_NUMBER);
    }
    match Reader::minefield(format!("0 0 0 {text}").as_bytes()).next_case(&mut []) {
        Ok(case) => case.map(|case| case.limit().0).ok_or(NO_NUMBER),
        Err(ReadError::Input(error)) => Err(match error.cause {
            Cause::Negative => "is negative",
            Cause::TooManyDecimals => "has too many decimals",
            Cause::TooLong => "is too long",
            _ => NO_NUMBER,
        }),
    }
}

fn whole(text: &str) -> Result<u32, Fault> {
    if text.contains('.') { Err("is not a whole number") } else { Ok(hundredths(text)? / 100) }
}
