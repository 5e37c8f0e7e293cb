//! Running a program on cases, and keeping its answer to each.

use std::collections::HashMap;

use super::answers::{self, Answer, Form, Reading};
use super::predictions::{CaseId, Predictions};
use super::{Diagnose, Prediction, variants};
use crate::failure::Outcome;
use crate::judging::{Limit, Program};
use crate::model;

const MOST_CRASHES: usize = 12;
/// Each may take the time limit divided by this.
const MOST_TIMEOUTS: u32 = 3;
/// To compile a program, or to interpret it, takes `judge` at least as long again as a quick executable does.
const SHARES_FOR_SOURCE: usize = 2;
/// A run of several cases that fails is tried again in so many parts.
const PARTS: usize = 4;

pub(super) struct Observation {
    pub(super) case: CaseId,
    pub(super) printed: Prediction,
    pub(super) form: Form,
}

pub(super) struct Evidence<C: Diagnose> {
    program: Program,
    pub(super) predictions: Predictions<C>,
    pub(super) observations: Vec<Observation>,
    /// Each case that has been run, and its answer if it got one.
    asked: HashMap<CaseId, Option<Prediction>>,
    /// The cases of the next run.
    queued: Vec<CaseId>,
    pub(super) cases_per_run: usize,
    pub(super) runs_left: usize,
    crashes: usize,
    timeouts: u32,
    /// A case with more items would most likely time out, as one has.
    most_items: usize,
}

impl<C: Diagnose> Evidence<C> {
    pub(super) fn new(
        program: &Program,
        probes: Vec<C>,
        cases_per_run: usize,
        most_runs: usize,
    ) -> Self {
        let mut program = program.clone();
        program.limits.time /= MOST_TIMEOUTS;
        Self {
            program,
            predictions: Predictions::new(probes),
            observations: Vec::new(),
            asked: HashMap::new(),
            queued: Vec::new(),
            cases_per_run,
            runs_left: most_runs,
            crashes: 0,
            timeouts: 0,
            most_items: usize::MAX,
        }
    }

    /// Whether the program is too slow or too fragile to be run again, or enough time has gone on it.
    pub(super) fn is_closed(&self) -> bool {
        self.runs_left == 0
            || self.is_model_spent()
            || self.crashes > MOST_CRASHES
            || self.timeouts == MOST_TIMEOUTS
    }

    /// Whether the model solution has had its share of the time.
    pub(super) fn is_model_spent(&self) -> bool {
        let shares = if self.program.origin.is_some() { SHARES_FOR_SOURCE } else { 1 };
        self.predictions.worked_out() > shares * C::MOST_PREDICTIONS
    }

    /// Whether it has given more than one answer.
    pub(super) fn is_varied(&self) -> bool {
        self.observations.array_windows().any(|[one, next]| one.printed != next.printed)
    }

    /// Whether it has been run, or never will be.
    pub(super) fn has_asked(&self, case: CaseId) -> bool {
        self.asked.contains_key(&case) || self.predictions[case].item_count() > self.most_items
    }

    pub(super) fn answer_to(&self, case: CaseId) -> Option<Prediction> {
        self.asked.get(&case).copied().flatten()
    }

    /// Twins are left out, since each is too like its probe to count as further evidence.
    pub(super) fn answered_probes(&self) -> impl Iterator<Item = (CaseId, Prediction)> {
        let probes = self.observations.iter().filter(|seen| self.predictions.is_probe(seen.case));
        probes.map(|seen| (seen.case, seen.printed))
    }

    /// How many more cases the next run can take.
    pub(super) fn room(&self) -> usize {
        self.cases_per_run - self.queued.len()
    }

    /// Adds a case to the next run, if it is new and there is room.
    pub(super) fn queue(&mut self, case: CaseId) {
        if self.room() > 0 && !self.has_asked(case) && !self.queued.contains(&case) {
            self.queued.push(case);
        }
    }

    /// Gets the answers to the queued cases, or to as many as can be had.
    pub(super) fn observe(&mut self) -> Outcome {
        let cases = std::mem::take(&mut self.queued);
        self.run_in_parts(&cases, self.cases_per_run)
    }

    fn run_in_parts(&mut self, mut cases: &[CaseId], most: usize) -> Outcome {
        // A program that turns out to take one case at a time has too few runs for the rest.
        while !cases.is_empty() && !self.is_closed() && (self.cases_per_run > 1 || most == 1) {
            let (part, rest) = cases.split_at(self.cases_per_run.min(most).min(cases.len()));
            self.run(part)?;
            cases = rest;
        }
        Ok(())
    }

    fn run(&mut self, ids: &[CaseId]) -> Outcome {
        self.runs_left -= 1;
        let cases: Vec<_> = ids.iter().map(|&id| self.predictions[id].clone()).collect();
        let (run, part) =
            (self.program.run(model::render(&cases).as_bytes())?, cases.len().div_ceil(PARTS));
        let right = |place: usize| self.predictions.right(ids[place]);
        let reading =
            || answers::read::<C>(&String::from_utf8_lossy(&run.output), cases.len(), right);
        let answers = match run.exceeded {
            Some(Limit::Time) => {
                (self.timeouts, self.cases_per_run) =
                    (self.timeouts + 1, self.cases_per_run.min(part));
                if let [case] = &cases[..] {
                    self.most_items = (case.item_count() / 2).max(C::SMALL);
                }
                None
            }
            None if run.status.success() => match reading() {
                Reading::Aligned(answers) => Some(answers),
                Reading::TooFew(answers) if answers.len() > 1 || cases.len() <= PARTS => {
                    self.with_silences(ids, &answers)
                }
                Reading::TooFew(_) | Reading::TooMany => {
                    self.cases_per_run = 1;
                    if cases.len() > 1 {
                        return Ok(());
                    }
                    None
                }
            },
            // What it printed first may be cut short, so none of it counts.
            _ => {
                self.crashes += 1;
                None
            }
        };
        match answers {
            Some(answers) => {
                for (&case, (printed, form)) in ids.iter().zip(answers) {
                    self.asked.insert(case, Some(printed));
                    self.observations.push(Observation { case, printed, form });
                }
            }
            None if cases.len() > 1 => return self.run_in_parts(ids, part),
            None => self.asked.extend(ids.iter().map(|&case| (case, None))),
        }
        Ok(())
    }

    /// Puts too few `answers` in their places, if a known mistake is silent on just so many `cases` and most
    /// of the rest then fit.
    fn with_silences(&self, cases: &[CaseId], answers: &[Answer]) -> Option<Vec<Answer>> {
        variants::<C>().find_map(|mistake| {
            let model = self.predictions.model(&[mistake]);
            let foretold: Vec<_> =
                cases.iter().map(|&case| self.predictions.of(model, case)).collect();
            let spoken: Vec<_> = foretold.iter().filter(|it| **it != Prediction::Nothing).collect();
            let fitting =
                spoken.iter().zip(answers).filter(|(foretold, (answer, _))| **foretold == answer);
            if spoken.len() != answers.len() || 3 * fitting.count() < 2 * answers.len() {
                return None;
            }
            let mut answers = answers.iter().copied();
            let answer = |&it: &Prediction| {
                if it == Prediction::Nothing { Some((it, Form::Exact)) } else { answers.next() }
            };
            foretold.iter().map(answer).collect()
        })
    }
}
