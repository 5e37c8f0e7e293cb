//! `sidestep suite`.

use std::collections::BTreeSet;
use std::fs;
use std::io::{Cursor, ErrorKind};
use std::path::{Path, PathBuf};

use sidestep_core::Problem;

use super::arguments;
use crate::failure::{Exit, Outcome, unwritable};
use crate::input::Input;
use crate::local::Workspace;
use crate::model;
use crate::output::{self, counted};
use crate::package::{self, Package};
use crate::problems::{Definition, with_problem};
use crate::terminal::{WARNING, printable};

const EXAMPLES: &str = "\
Examples:
  sidestep suite meteor meteor/
  sidestep suite escape exam/ --seed 2027
  sidestep suite minefield minefield/ --package --heavy
  sidestep judge escape exam/ -- ./my-solution";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem to write test data for
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// The folder to write data/sample and data/secret in. Its data must be absent or empty
    #[arg(value_name = "DIR")]
    folder: PathBuf,
    #[command(flatten)]
    suite: arguments::SuiteFlags,
    /// Also write the rest of a problem package: problem.yaml, a statement, an input validator, and
    /// right and wrong submissions
    #[arg(long)]
    package: bool,
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        with_problem!(self.problem, P => self.export::<P>())
    }

    fn export<P: Definition>(&self) -> Outcome {
        let (seconds, mebibytes) = (P::SECONDS_ALLOWED, P::MEBIBYTES_ALLOWED);
        let package = Package {
            title: P::TITLE,
            seconds,
            mebibytes,
            suite: self.suite.suite(),
            contents: P::PACKAGE,
        };
        let files = if self.package { package.files() } else { Vec::new() };
        let tops = files.iter().filter_map(|(path, _)| path.split('/').next());
        let tops: BTreeSet<_> = tops.chain(["data"]).collect();
        fs::create_dir_all(&self.folder).map_err(|error| unwritable(&self.folder, &error))?;
        tops.iter().try_for_each(|top| make_way(&self.folder.join(top)))?;

        // Nothing takes its name until all is whole, so a failure leaves no partial suite.
        let data = self.folder.join("data");
        let draft =
            tempfile::tempdir_in(&self.folder).map_err(|error| unwritable(&data, &error))?;
        let count = self.write::<P>(&draft.path().join("data"))?;
        files.iter().try_for_each(|(path, bytes)| write(&draft.path().join(path), bytes))?;
        for top in tops {
            let path = self.folder.join(top);
            fs::rename(draft.path().join(top), &path).map_err(|error| unwritable(&path, &error))?;
        }
        let inputs = counted(count, "secret input");
        let name = |path: &Path| printable(&path.to_string_lossy());
        if !self.package {
            return output::line(format_args!("wrote the sample and {inputs} to {}", name(&data)));
        }
        if !package::is_short_name(&self.folder) {
            output::aside(format_args!(
                "{WARNING}warning:{WARNING:#} judges want only a to z and digits in a package's name: rename the folder"
            ));
        }
        output::line(format_args!("wrote a package with {inputs} to {}", name(&self.folder)))
    }

    /// Gives the number of secret inputs.
    fn write<P: Definition>(&self, data: &Path) -> Outcome<usize> {
        self.write_test(&data.join("sample"), "1", P::SAMPLE, "The statement's sample.")?;
        let entries = self.suite.suite().entries::<P>();
        // Judges run inputs in the order of their names, so numbers keep the small ones first.
        let digits = entries.len().to_string().len();
        for (number, entry) in (1..).zip(&entries) {
            let name = format!("{number:0digits$}-{}", entry.name());
            let (exposes, arguments) = (entry.exposes(), entry.arguments());
            let description = format!("Exposes: {exposes}. Input: sidestep {arguments}");
            let input = model::render(&entry.cases());
            self.write_test(&data.join("secret"), &name, &input, &description)?;
        }
        Ok(entries.len())
    }

    fn write_test(&self, folder: &Path, name: &str, input: &str, description: &str) -> Outcome {
        let mut answers = String::new();
        let text = Input::new(name, Cursor::new(input.to_owned()), None);
        Workspace::full().solve(self.problem, text, |_, solution| {
            answers += &format!("{}\n", solution.answer);
            Ok(())
        })?;
        let files = [("in", input), ("ans", &answers), ("desc", &format!("{description}\n"))];
        files.into_iter().try_for_each(|(extension, text)| {
            write(&folder.join(name).with_added_extension(extension), text.as_bytes())
        })
    }
}

/// Writes a file, and any folders above it.
fn write(path: &Path, bytes: &[u8]) -> Outcome {
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    folder.and_then(|()| fs::write(path, bytes)).map_err(|error| unwritable(path, error))
}

/// Removes `path` if it is an empty folder, and refuses anything else that is there.
fn make_way(path: &Path) -> Outcome {
    match fs::remove_dir(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(()),
        Err(error)
            if matches!(error.kind(), ErrorKind::DirectoryNotEmpty | ErrorKind::NotADirectory) =>
        {
            Err(Exit::BadInput
                .because(format_args!("{} exists, and is not an empty folder", path.display()))
                .with_hint("name another folder, or move that away first"))
        }
        removed => removed.map_err(|error| unwritable(path, &error)),
    }
}
