//! Hints for common slips in naming the program to run.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use clap::CommandFactory;
use clap::error::ErrorKind;

use super::Cli;
use crate::failure::{Exit, Outcome};
use crate::judging::{Language, starts_by_itself};
use crate::output;
use crate::terminal::{NOTE, printable};

/// Follows a usage error with a hint, if the `--` that the command needs is missing.
pub(super) fn hint_at_missing_dashes(error: &clap::Error) {
    let words: Vec<_> = env::args_os().skip(2).collect();
    let needs_dashes = subcommand().is_some_and(|command| {
        command.get_arguments().any(|argument| argument.is_last_set() && argument.is_required_set())
    });
    if matches!(error.kind(), ErrorKind::MissingRequiredArgument | ErrorKind::UnknownArgument)
        && needs_dashes
        && !words.iter().any(|word| word == "--")
    {
        let program = words.iter().map(Path::new).rfind(|word| looks_like_program(word));
        hint(&dashes_before(program.unwrap_or("main.cpp".as_ref())));
    }
}

pub(super) fn looks_like_program(path: &Path) -> bool {
    Language::of(path, &[]).is_some() || (path.is_file() && starts_by_itself(path.as_os_str()))
}

pub(super) fn dashes_before(program: &Path) -> String {
    format!("the program goes last, after two dashes: -- {}", program.display())
}

/// Points out our own flags among a program's arguments. It still gets them, as it may want them.
pub(super) fn hint_at_our_flags(arguments: &[OsString]) {
    let Some(command) = subcommand() else { return };
    for word in arguments.iter().filter_map(|word| word.to_str()) {
        let name = word.split('=').next().unwrap_or(word).trim_end_matches(char::is_numeric);
        let is_ours = command.get_arguments().any(|flag| {
            flag.get_long().is_some_and(|long| name == format!("--{long}"))
                || flag.get_short().is_some_and(|short| name == format!("-{short}"))
        });
        if is_ours {
            hint(&format!(
                "{word} goes to the program; if it is for sidestep, put it before the --"
            ));
        }
    }
}

/// Refuses a folder or a zip in place of a program.
pub(super) fn refuse_many_files(name: &OsStr) -> Outcome {
    let path = Path::new(name);
    let is_zip = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"));
    let (what, remedy) = match path.metadata() {
        _ if starts_by_itself(name) => return Ok(()),
        Ok(file) if file.is_dir() => ("a folder", "name one source file in it"),
        Ok(_) if is_zip => ("a zip", "unpack it and name one source file"),
        _ => return Ok(()),
    };
    Err(Exit::BadInput
        .because(format_args!("{} is {what}, not a program", path.display()))
        .with_hint(format_args!(
            "{remedy}; `sidestep grade` takes many, and test data goes before the --"
        )))
}

/// The definition of the command that is running.
fn subcommand() -> Option<clap::Command> {
    let mut cli = Cli::command();
    cli.build();
    cli.find_subcommand(env::args_os().nth(1)?).cloned()
}

fn hint(text: &str) {
    output::aside(format_args!("{NOTE}hint:{NOTE:#} {}", printable(text)));
}
