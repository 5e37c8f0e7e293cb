//! Turning the reports on a program into a score, by groups of inputs.

use std::collections::{BTreeSet, HashMap};
use std::fmt;
use std::ops::Range;
use std::path::{Path, PathBuf};

use serde::{Serialize, Serializer};

use super::report::{gist, lines_of};
use super::{Report, Trial};
use crate::failure::Outcome;
use crate::shapes::{Generate, Group};

/// In tenths.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) struct Points(usize);

impl Points {
    const FULL: Self = Self(1_000);
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(format!("{}.{}", self.0 / 10, self.0 % 10).trim_end_matches(".0"))
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 % 10 {
            0 => serializer.serialize_u64(self.0 as u64 / 10),
            _ => serializer.serialize_f64(self.0 as f64 / 10.0),
        }
    }
}

/// The inputs, group by group, and what each group is worth.
pub(crate) struct Scheme {
    pub(crate) trials: Vec<Trial>,
    parts: Vec<Part>,
    /// For each trial, the gist of its right answers.
    answers: Vec<Vec<String>>,
}

struct Part {
    name: String,
    worth: Points,
    trials: Range<usize>,
    cases: usize,
    /// For a problem with two answers, how many of them have the commoner one, unless all have.
    guessable: usize,
}

/// What a program has earned in one group.
#[derive(Clone, Serialize)]
pub(crate) struct Mark {
    pub(crate) name: String,
    pub(crate) score: Points,
    pub(crate) out_of: Points,
    /// That of the first input that is not accepted, or `None` if the program did not run.
    pub(crate) verdict: Option<&'static str>,
}

impl Scheme {
    /// The `sample` and the built-in suite, by the problem's groups.
    pub(crate) fn of_suite<C: Generate>(sample: &str, mut trials: Vec<Trial>) -> Outcome<Self> {
        trials.push(Trial::of_sample(C::PROBLEM, sample)?);
        let groups = Group::all::<C>().map(|Group { name, weight, .. }| {
            let members = trials.extract_if(.., |trial| trial.group == Some(name));
            (name.to_owned(), weight as usize, members.collect::<Vec<_>>())
        });
        Self::new::<C>(groups.filter(|(.., members)| !members.is_empty()).collect())
    }

    /// The teacher's own inputs, by their folders. They weigh alike, but for a sample.
    pub(crate) fn of_data<C: Generate>(trials: Vec<Trial>) -> Outcome<Self> {
        let mut folders = Vec::<(PathBuf, Vec<Trial>)>::new();
        for trial in trials {
            let folder = trial.name.parent().unwrap_or(Path::new(""));
            match folders.iter_mut().rfind(|(known, _)| known == folder) {
                Some((_, members)) => members.push(trial),
                None => folders.push((folder.into(), vec![trial])),
            }
        }
        // The path above the groups is the teacher's own business, and may name the seed.
        let is_above_all =
            |above: &&Path| folders.iter().all(|(folder, _)| folder.starts_with(above));
        let depth =
            folders[0].0.ancestors().find(is_above_all).map_or(0, |above| above.iter().count());
        let is_sample = |folder: &Path| folder.ends_with("sample") || folder.ends_with("samples");
        let others = folders.iter().filter(|(folder, _)| !is_sample(folder)).count().max(1);
        let (share, only) = (Group::SAMPLE.weight as usize, folders.len() == 1);
        let groups = folders.into_iter().map(|(folder, members)| {
            let name = match folder.iter().skip(depth).collect::<PathBuf>().display().to_string() {
                _ if only => "all inputs".into(),
                name if name.is_empty() => "other inputs".into(),
                name => name,
            };
            (name, if is_sample(&folder) { share * others } else { 100 - share }, members)
        });
        Self::new::<C>(groups.collect())
    }

    fn new<C: Generate>(groups: Vec<(String, usize, Vec<Trial>)>) -> Outcome<Self> {
        let whole: usize = groups.iter().map(|(_, weight, _)| weight).sum();
        let mut scheme = Self { trials: Vec::new(), parts: Vec::new(), answers: Vec::new() };
        let mut weighed = 0;
        for (name, weight, members) in groups {
            let mut counts = HashMap::<String, usize>::new();
            for trial in &members {
                let expected = trial.expected()?;
                lines_of(&expected).for_each(|line| *counts.entry(line.into()).or_default() += 1);
                scheme.answers.push(gist(&expected));
            }
            // Rounding each running total makes the parts add up to the whole.
            let [before, after] =
                [weighed, weighed + weight].map(|sum| sum * Points::FULL.0 / whole);
            weighed += weight;
            scheme.parts.push(Part {
                name,
                worth: Points(after - before),
                trials: scheme.trials.len()..scheme.trials.len() + members.len(),
                cases: counts.values().sum(),
                guessable: counts
                    .values()
                    .copied()
                    .max()
                    .filter(|_| C::IS_YES_OR_NO && counts.len() > 1)
                    .unwrap_or(0),
            });
            scheme.trials.extend(members);
        }
        Ok(scheme)
    }

    /// The trials of each group.
    pub(crate) fn groups(&self) -> impl Iterator<Item = &[Trial]> {
        self.parts.iter().map(|part| &self.trials[part.trials.clone()])
    }

    /// From the reports on the first so many trials of each group.
    pub(crate) fn marks(&self, reports: &[Vec<Report>]) -> Vec<Mark> {
        let is_constant = self.is_constant(reports);
        let mark = |(index, part): (usize, &Part)| {
            let reports = reports.get(index).map_or(&[][..], Vec::as_slice);
            let right: usize = reports.iter().map(|report| report.right_cases).sum();
            let earned = right.saturating_sub(part.guessable) * part.worth.0;
            let worst = reports.iter().find(|report| !report.is_accepted()).or(reports.first());
            let score = match earned.checked_div(part.cases - part.guessable) {
                _ if is_constant => 0,
                Some(score) => score,
                // Its inputs hold no case.
                None => {
                    if worst.is_some_and(Report::is_accepted) {
                        part.worth.0
                    } else {
                        0
                    }
                }
            };
            let verdict = worst.map(|report| report.verdict.code());
            Mark { name: part.name.clone(), score: Points(score), out_of: part.worth, verdict }
        };
        self.parts.iter().enumerate().map(mark).collect()
    }

    /// Whether the program always printed the same, though the right answers differ. The sample does not
    /// count, since its answers are known.
    fn is_constant(&self, reports: &[Vec<Report>]) -> bool {
        let groups =
            self.parts.iter().zip(reports).filter(|(part, _)| part.name != Group::SAMPLE.name);
        let runs = groups
            .flat_map(|(part, reports)| self.answers[part.trials.clone()].iter().zip(reports));
        let runs = runs
            .map(|(right, report)| (right, &report.printed))
            .filter(|(_, printed)| !printed.is_empty());
        let (right, printed): (BTreeSet<_>, BTreeSet<_>) = runs.unzip();
        match Vec::from_iter(printed)[..] {
            [only] => {
                right.len() > 1 || (only.len() == 1 && right.iter().any(|lines| lines.len() > 1))
            }
            _ => false,
        }
    }
}

pub(crate) fn total(marks: &[Mark]) -> Points {
    Points(marks.iter().map(|mark| mark.score.0).sum())
}
