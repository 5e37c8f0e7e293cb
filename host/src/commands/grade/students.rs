//! `grade --per-student`.

use std::fs;
use std::path::{Path, PathBuf};

use super::progress::Share;
use super::row::{Row, Standing};
use super::table::Table;
use super::{Args, feedback};
use crate::commands::same_file::is_same_file;
use crate::failure::{Exit, Outcome, unwritable};
use crate::judging::{self, Scheme, Student};
use crate::problems::Definition;

impl Args {
    pub(super) fn grade_students<P: Definition>(&self) -> Outcome {
        let ours = [&self.csv, &self.feedback].into_iter().flatten().chain(&self.data);
        let is_ours = |path: &Path| ours.clone().any(|ours| is_same_file(ours, path));
        let students = judging::students_in(&self.paths, &self.options.languages, is_ours)?;
        let scheme = match self.data.is_empty() {
            true => Scheme::of_suite::<P>(P::SAMPLE, self.trials::<P>()?),
            false => Scheme::of_data::<P>(self.trials::<P>()?),
        }?;
        let files = self.feedback_files(&students)?;
        let names: Vec<_> = students.iter().map(|student| student.name.clone()).collect();
        let ids = students.iter().map(|student| student.id.as_deref().map_or(0, str::len));
        let table = Table::new(&names, ids.max(), scheme.trials.len());
        let work = students.into_iter().zip(files).collect();
        self.grade_all(
            work,
            &names,
            table,
            &self.paths,
            &scheme.trials,
            |(student, file), share| {
                let (row, evidence) = self.grade_student::<P>(&student, &scheme, share);
                // The signal may have reached this student's program too.
                if let Some(file) = file.filter(|_| !judging::is_interrupted()) {
                    feedback::write(&file, P::TITLE, &row, &evidence)?;
                }
                Ok(row)
            },
        )
    }

    fn feedback_files(&self, students: &[Student]) -> Outcome<Vec<Option<PathBuf>>> {
        let Some(folder) = &self.feedback else { return Ok(vec![None; students.len()]) };
        if self.paths.iter().any(|path| is_same_file(path, folder)) {
            let message = format!("--feedback {} is the download itself", folder.display());
            return Err(Exit::BadInput.because(message).with_hint("give a name such as feedback"));
        }
        fs::create_dir_all(folder).map_err(|error| unwritable(folder, error))?;
        Ok(feedback::paths(folder, students).into_iter().map(Some).collect())
    }

    /// The row, and for the feedback what shows a fault. Whatever goes wrong goes into the row.
    fn grade_student<P: Definition>(
        &self,
        student: &Student,
        scheme: &Scheme,
        share: &Share<'_>,
    ) -> (Row, String) {
        let mut row =
            Row { standing: Some(Standing::of(student)), ..Row::blank(scheme.trials.len()) };
        row.remark(&student.remarks);
        match self.fill_in::<P>(&mut row, student, scheme, share) {
            Ok(evidence) => (row, evidence),
            Err(failure) => {
                row.unjudged(failure);
                (row, String::new())
            }
        }
    }

    fn fill_in<P: Definition>(
        &self,
        row: &mut Row,
        student: &Student,
        scheme: &Scheme,
        share: &Share<'_>,
    ) -> Outcome<String> {
        let submission = student.submission(&self.options.languages)?;
        row.remark(&submission.remarks);
        let Some(choice) = self.options.choose::<P>(&submission)? else {
            row.sourceless(&submission.without_source());
            row.marked(scheme.marks(&[]));
            return Ok(String::new());
        };
        row.set_source(&choice.file, &self.options);
        row.remark(choice.doubt.as_slice());
        let reports = self.judge::<P>(row, &choice.built, scheme.groups(), share)?;
        let evidence = match &choice.built {
            Err(error) => feedback::compilers_message(&error.message),
            Ok(_) if row.passed == row.inputs || self.feedback.is_none() => String::new(),
            Ok(program) => feedback::failing_input::<P>(program, self.suite.heavy)?,
        };
        row.marked(scheme.marks(&reports));
        Ok(evidence)
    }
}
