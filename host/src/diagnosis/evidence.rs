//! Running a program on probes, and keeping its answer to each.

use std::borrow::Cow;
use std::cell::RefCell;

use super::answers::{self, Answer, Form, Reading};
use super::{Diagnose, Prediction};
use crate::failure::Outcome;
use crate::judging::{Limit, Program};
use crate::model;

const MOST_CRASHES: usize = 12;
/// Each may take the time limit divided by this.
const MOST_TIMEOUTS: u32 = 3;
/// A run of several cases that fails is tried again in so many parts.
const PARTS: usize = 4;

pub(super) struct Observation<C: Diagnose> {
    pub(super) case: C,
    pub(super) printed: Prediction,
    pub(super) form: Form,
    /// What the model prints with just the mistakes that are taken for granted.
    pub(super) expected: Prediction,
    /// Each other mistake that changes that, and to what.
    shown: Vec<(C::Mistake, Prediction)>,
    /// What it prints with several, as far as that has been asked.
    together: RefCell<Vec<(Vec<C::Mistake>, Prediction)>>,
}

impl<C: Diagnose> Observation<C> {
    /// What the model prints with `mistakes` too. To save time, they are taken not to show together if none
    /// shows alone.
    pub(super) fn foretold(
        &self,
        granted: &[C::Mistake],
        mistakes: &[C::Mistake],
    ) -> Cow<'_, Prediction> {
        match self.shown.iter().find(|(mistake, _)| mistakes.contains(mistake)) {
            None => return Cow::Borrowed(&self.expected),
            Some((_, prediction)) if mistakes.len() == 1 => return Cow::Borrowed(prediction),
            Some(_) => {}
        }
        let mut together = self.together.borrow_mut();
        let known = together.iter().position(|(known, _)| known == mistakes).unwrap_or_else(|| {
            together.push((mistakes.into(), self.case.predict(&[granted, mistakes].concat())));
            together.len() - 1
        });
        Cow::Owned(together[known].1.clone())
    }

    /// What the model prints with just this one, if it shows.
    pub(super) fn alone(&self, mistake: C::Mistake) -> Option<&Prediction> {
        self.shown.iter().find(|(shown, _)| *shown == mistake).map(|(_, prediction)| prediction)
    }

    /// Whether a mistake that shows only by chance could show here.
    pub(super) fn is_up_to_chance(&self) -> bool {
        self.shown.iter().any(|(mistake, _)| C::BY_CHANCE.contains(mistake))
    }

    pub(super) fn fits(&self, prediction: &Prediction) -> bool {
        *prediction == Prediction::Open || *prediction == self.printed
    }
}

pub(super) struct Evidence<C: Diagnose> {
    program: Program,
    /// The mistakes that are already named.
    pub(super) granted: Vec<C::Mistake>,
    /// Those that are looked for.
    pub(super) candidates: Vec<C::Mistake>,
    pub(super) observations: Vec<Observation<C>>,
    cases_per_run: usize,
    runs_left: usize,
    crashes: usize,
    timeouts: u32,
}

impl<C: Diagnose> Evidence<C> {
    pub(super) fn new(
        program: &Program,
        granted: &[C::Mistake],
        candidates: Vec<C::Mistake>,
        most_runs: usize,
    ) -> Self {
        let mut program = program.clone();
        program.limits.time /= MOST_TIMEOUTS;
        Self {
            program,
            granted: granted.into(),
            candidates,
            observations: Vec::new(),
            cases_per_run: C::PROBES_PER_RUN,
            runs_left: most_runs,
            crashes: 0,
            timeouts: 0,
        }
    }

    /// Whether the program is too slow or too fragile to be questioned further, or has been enough.
    pub(super) fn is_closed(&self) -> bool {
        self.runs_left == 0 || self.crashes > MOST_CRASHES || self.timeouts == MOST_TIMEOUTS
    }

    pub(super) fn predict(&self, case: &C, mistakes: &[C::Mistake]) -> Prediction {
        case.predict(&[&self.granted, mistakes].concat())
    }

    pub(super) fn cases_per_run(&self) -> usize {
        self.cases_per_run
    }

    /// Whether it has given more than one answer. Grave mistakes can make all the same, but so can anything.
    pub(super) fn is_varied(&self) -> bool {
        self.observations.array_windows().any(|[one, next]| one.printed != next.printed)
    }

    /// Adds the answers to `probes`, or to as many as can be had.
    pub(super) fn observe(&mut self, mut probes: &[C]) -> Outcome {
        while !probes.is_empty() && !self.is_closed() {
            let (cases, rest) = probes.split_at(self.cases_per_run.min(probes.len()));
            self.run(cases)?;
            probes = rest;
        }
        Ok(())
    }

    fn run(&mut self, cases: &[C]) -> Outcome {
        self.runs_left -= 1;
        let (run, part) =
            (self.program.run(model::render(cases).as_bytes())?, cases.len().div_ceil(PARTS));
        let reading = || answers::read::<C>(&String::from_utf8_lossy(&run.output), cases.len());
        let answers = match run.exceeded {
            Some(Limit::Time) => {
                (self.timeouts, self.cases_per_run) =
                    (self.timeouts + 1, self.cases_per_run.min(part));
                None
            }
            None if run.status.success() => match reading() {
                Reading::Aligned(answers) => Some(answers),
                Reading::TooFew(answers) if answers.len() > 1 || cases.len() <= PARTS => {
                    self.with_silences(cases, &answers)
                }
                Reading::TooFew(_) | Reading::TooMany => {
                    self.cases_per_run = 1;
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
                cases.iter().zip(answers).for_each(|(case, answer)| self.add(case, answer));
            }
            None if cases.len() > 1 => {
                return cases.chunks(part).try_for_each(|part| self.observe(part));
            }
            None => {}
        }
        Ok(())
    }

    /// Puts too few `answers` in their places, if a known mistake is silent on just so many `cases` and
    /// most of the rest then fit.
    fn with_silences(&self, cases: &[C], answers: &[Answer]) -> Option<Vec<Answer>> {
        self.granted.iter().chain(&self.candidates).find_map(|&mistake| {
            let foretold: Vec<_> = cases.iter().map(|case| case.predict(&[mistake])).collect();
            let spoken: Vec<_> = foretold.iter().filter(|it| **it != Prediction::Nothing).collect();
            let fitting =
                spoken.iter().zip(answers).filter(|(foretold, (answer, _))| **foretold == answer);
            if spoken.len() != answers.len() || 3 * fitting.count() < 2 * answers.len() {
                return None;
            }
            let mut answers = answers.iter().cloned();
            let answer = |it: &Prediction| {
                if *it == Prediction::Nothing {
                    Some((it.clone(), Form::Exact))
                } else {
                    answers.next()
                }
            };
            foretold.iter().map(answer).collect()
        })
    }

    fn add(&mut self, case: &C, (printed, form): Answer) {
        let expected = case.predict(&self.granted);
        let with = |&mistake: &C::Mistake| {
            (mistake, case.predict(&[&self.granted[..], &[mistake]].concat()))
        };
        let shown = self.candidates.iter().map(with).filter(|(_, it)| *it != expected).collect();
        self.observations.push(Observation {
            case: case.clone(),
            printed,
            form,
            expected,
            shown,
            together: RefCell::default(),
        });
    }
}
