//! Telling each kind of failure once, and only naming the other inputs that have it.

use super::{Report, Verdict};
use crate::failure::Outcome;
use crate::output::{self, abridged};
use crate::terminal::{BAD, NOTE, printable};

const MOST_SHAPES_TOLD: usize = 4;

/// The failures so far, grouped by kind, in the order that they were met.
#[derive(Default)]
pub(crate) struct Repeats {
    groups: Vec<Group>,
    any_accepted: bool,
}

struct Group {
    kind: String,
    first: Report,
    others: Vec<Report>,
}

impl Repeats {
    /// Prints a report, unless it repeats a failure.
    pub(crate) fn print_if_new(&mut self, report: Report) -> Outcome {
        if report.is_accepted() {
            self.any_accepted = true;
            return report.print();
        }
        let kind = kind_of(&report);
        match self.groups.iter_mut().find(|group| group.kind == kind) {
            Some(group) => group.others.push(report),
            None => {
                report.print()?;
                self.groups.push(Group { kind, first: report, others: Vec::new() });
            }
        }
        Ok(())
    }

    /// Names the inputs whose reports were held back.
    pub(crate) fn print_rest(&self) -> Outcome {
        for Group { first, others, .. } in self.groups.iter().filter(|g| !g.others.is_empty()) {
            output::line(format_args!(
                "{BAD}{:<3}{BAD:#} on {} more, like {}: {}",
                first.verdict.code(),
                others.len(),
                printable(&first.file),
                names(others),
            ))?;
            // When every input fails, the fault is not one that some shape was made for.
            if self.any_accepted {
                print_other_shapes(first, others);
            }
        }
        Ok(())
    }
}

fn print_other_shapes(first: &Report, others: &[Report]) {
    let shapes = others.chunk_by(|a, b| a.exposes == b.exposes).map(|shape| &shape[0]);
    for report in shapes.filter(|report| report.exposes != first.exposes).take(MOST_SHAPES_TOLD) {
        if let Some(mistake) = report.exposes {
            output::aside(format_args!(
                "    {NOTE}{} is made to expose:{NOTE:#} {mistake}",
                report.file
            ));
        }
    }
}

fn names(reports: &[Report]) -> String {
    abridged(reports.iter().map(|report| printable(&report.file)))
}

/// Failures are of one kind if they differ only in numbers, such as an index or an answer, and
/// any crash is in the same place.
fn kind_of(report: &Report) -> String {
    let what = match &report.verdict {
        Verdict::WrongAnswer(difference) => without_numbers(&difference.to_string()),
        verdict => verdict.detail().unwrap_or_default(),
    };
    let crash = report.symptoms.crash.as_ref();
    let message = crash.map(|crash| without_numbers(&crash.message));
    let place = crash.and_then(|crash| crash.place.as_ref());
    format!("{} {what} {message:?} {place:?}", report.verdict.code())
}

fn without_numbers(text: &str) -> String {
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '-');
    words.filter(|word| !word.starts_with(|c: char| c.is_ascii_digit())).collect()
}
