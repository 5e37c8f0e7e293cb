//! All that is found of one program, as its failures come in.

use super::answers::{self, Form};
use super::effort::Effort;
use super::evidence::{Evidence, Observation};
use super::habits::Clues;
use super::inquiry::{Inquiry, Named};
use super::{Diagnose, Prediction, growth, overrun, sequence, variants};
use crate::failure::Outcome;
use crate::judging::{Cause, Difference, Limit, Program, Run, Verdict};
use crate::model;

const THERE_IS_MORE: &str =
    "There is more: it also goes wrong in some way that this does not explain.";
/// The large probes also get the runs that the small ones leave.
const RUNS_KEPT_FOR_BOUNDS: usize = 6;
const MOST_RUNS_FOR_OVERRUN: usize = 3;
/// Of a failing input, which may be huge.
const MOST_CASES_READ: usize = 1_000;
const LEAST_ANSWERS_IN_A_FORM: usize = 3;

pub(crate) struct Findings<'p, C: Diagnose> {
    program: &'p Program,
    /// Its run on the smallest input, from its first failure on.
    smallest: Option<Run>,
    /// What is the same in every problem.
    habits: Vec<&'static str>,
    named: Vec<Named<C::Mistake>>,
    /// A mistake in going from case to case.
    sequence: Option<&'static str>,
    /// For the first TLE and the first MLE.
    growth: Vec<(&'static str, Option<String>)>,
    /// Whether it has failed in a way that nothing here explains.
    has_more: bool,
    /// The program with checks for an overrun, once that is wanted, and how often it has run.
    checked: Option<(Option<Program>, usize)>,
    overrun: Option<String>,
}

impl<'p, C: Diagnose> Findings<'p, C> {
    pub(crate) fn of(program: &'p Program) -> Self {
        Self {
            program,
            smallest: None,
            habits: Vec::new(),
            named: Vec::new(),
            sequence: None,
            growth: Vec::new(),
            has_more: false,
            checked: None,
            overrun: None,
        }
    }

    pub(crate) fn cause(&self) -> Option<Cause> {
        let mut sentences = self.habits.clone();
        sentences.extend(self.named.iter().map(|named| named.sentence).chain(self.sequence));
        sentences.dedup();
        sentences.extend(self.growth.iter().filter_map(|(_, sentence)| sentence.as_deref()));
        let has_more = self.has_more && !self.named.is_empty() && self.sequence.is_none();
        sentences.extend(self.overrun.as_deref().or(has_more.then_some(THERE_IS_MORE)));
        Cause::of(sentences)
    }

    /// Takes in the `verdict` of a run on some `cases`, which are read only if they are needed.
    pub(crate) fn take_in(
        &mut self,
        verdict: &Verdict,
        stderr: &str,
        cases: impl Iterator<Item = C>,
    ) -> Outcome {
        // A program that floods the disk is not run again, and a flood does not prove an endless loop.
        if matches!(verdict, Verdict::Accepted | Verdict::OutputLimit) {
            return Ok(());
        }
        let smallest = match self.smallest.take() {
            Some(smallest) => smallest,
            None => self.examine(stderr)?,
        };
        let (smallest, mut cases) = (&*self.smallest.insert(smallest), cases.take(MOST_CASES_READ));
        match verdict {
            Verdict::WrongAnswer(_) | Verdict::RuntimeError { .. } => {
                self.explain(verdict, &mut cases)
            }
            _ if self.growth.iter().any(|(code, _)| *code == verdict.code()) => Ok(()),
            _ => {
                let cases: Vec<_> = cases.collect();
                let sentence = match verdict {
                    Verdict::MemoryLimit => growth::of_memory(smallest, &cases),
                    _ => growth::of_time(self.program, smallest, &cases)?,
                };
                let sentence = sentence
                    .filter(|it| self.growth.iter().all(|(_, said)| said.as_ref() != Some(it)));
                self.growth.push((verdict.code(), sentence));
                Ok(())
            }
        }
    }

    /// Looks for habits and mistakes, and gives the run on the smallest input.
    fn examine(&mut self, stderr: &str) -> Outcome<Run> {
        let program = self.program;
        let smallest =
            program.run(model::render(&Vec::from_iter(C::growing().take(1))).as_bytes())?;
        let (mut forms, mut is_varied) = (Vec::new(), false);
        if !matches!(smallest.exceeded, Some(Limit::Time | Limit::Memory | Limit::Output)) {
            let seen = self.name_mistakes()?;
            let model = seen.predictions.model(&self.mistakes());
            let is_explained =
                |it: &Observation| seen.predictions.of(model, it.case).allows(it.printed);
            let is_explained: Vec<_> = seen.observations.iter().map(is_explained).collect();
            (self.has_more, is_varied) = (is_explained.contains(&false), seen.is_varied());
            forms.extend(usual_forms(&seen.observations, &is_explained).filter(|_| is_varied));
        }
        self.habits = Clues {
            source: &program.origin.as_ref().map(|origin| origin.text()).unwrap_or_default(),
            messages: &format!("{stderr}\n{}", smallest.stderr),
            code: &program.machine_code(),
            run: (!program.has_file_io()).then_some(&smallest),
            forms: &forms,
            is_varied,
        }
        .habits();
        Ok(smallest)
    }

    /// Gives the answers to the small probes.
    fn name_mistakes(&mut self) -> Outcome<Evidence<C>> {
        let program = self.program;
        let mut seen = Evidence::new(program, C::small_probes(), C::PROBES_PER_RUN, C::MOST_RUNS);
        if C::TAKES_MANY_CASES {
            seen.predictions.probes().take(C::PROBES_PER_RUN).for_each(|probe| seen.queue(probe));
            seen.observe()?;
            self.sequence = sequence::keeps_state(program, &seen)?;
        }
        let small = variants::<C>()
            .chain(C::UNNAMED.iter().copied())
            .filter(|mistake| !C::AT_THE_BOUNDS.contains(mistake));
        let effort = Effort::on_small_probes::<C>(seen.cases_per_run);
        self.inquire(&mut seen, effort, small.collect())?;
        if C::TAKES_MANY_CASES && seen.cases_per_run == 1 && self.sequence.is_none() {
            self.sequence = sequence::stops_early(program, &seen)?;
        }
        if seen.is_varied() && self.sequence.is_none() && !seen.is_model_spent() {
            let runs = seen.runs_left + RUNS_KEPT_FOR_BOUNDS;
            let mut large = Evidence::new(program, C::large_probes(), seen.cases_per_run, runs);
            self.inquire(&mut large, Effort::AT_THE_BOUNDS, C::AT_THE_BOUNDS.into())?;
        }
        Ok(seen)
    }

    fn inquire(
        &mut self,
        evidence: &mut Evidence<C>,
        effort: Effort,
        candidates: Vec<C::Mistake>,
    ) -> Outcome {
        for named in Inquiry::new(evidence, effort, self.mistakes(), candidates).conclude()? {
            // What is left over from other cases can pass for a mistake.
            if self.sequence.is_none()
                || sequence::answers_alike_alone(self.program, evidence, &named.wins)?
            {
                self.named.push(named);
            }
        }
        Ok(())
    }

    fn mistakes(&self) -> Vec<C::Mistake> {
        self.named.iter().map(|named| named.mistake).collect()
    }

    /// Notes a wrong answer or a crash that nothing found so far explains, and looks for an overrun in it.
    fn explain(&mut self, verdict: &Verdict, cases: &mut impl Iterator<Item = C>) -> Outcome {
        let is_done = self.checked.as_ref().is_some_and(|(checked, runs)| {
            checked.is_none() || *runs == MOST_RUNS_FOR_OVERRUN || self.overrun.is_some()
        });
        if (is_done && self.has_more) || !self.habits.is_empty() || self.sequence.is_some() {
            return Ok(());
        }
        let cases: Vec<_> = cases.collect();
        if let Verdict::WrongAnswer(difference) = verdict
            && !self.named.is_empty()
            && self.foretells(difference, &cases)
        {
            return Ok(());
        }
        self.has_more = true;
        if self.checked.is_none() {
            self.checked = Some((self.program.with_overrun_checks()?, 0));
        }
        if let Some((Some(checked), runs)) =
            self.checked.as_mut().filter(|_| !is_done && !cases.is_empty())
        {
            *runs += 1;
            self.overrun = overrun::on_input(checked, &model::render(&cases))?;
        }
        Ok(())
    }

    /// Whether the named mistakes may give this wrong line. They may if the model cannot tell.
    fn foretells(&self, Difference { case, got, .. }: &Difference, cases: &[C]) -> bool {
        let Some(case) = cases.get(case - 1) else { return false };
        if case.item_count() > C::MOST_ITEMS_MODELLED as usize || !case.is_settled() {
            return true;
        }
        let printed = got.as_deref().and_then(answers::on_line::<C>).map(|(answer, _)| answer);
        match case.predict(&self.mistakes()) {
            // After a silence the lines are out of step.
            Prediction::Nothing | Prediction::Open => true,
            foretold => Some(foretold) == printed,
        }
    }
}

/// The forms, other than the exact one, in which most of the answers are right or `is_explained`.
fn usual_forms(seen: &[Observation], is_explained: &[bool]) -> impl Iterator<Item = Form> {
    [Form::Padded, Form::Misspelt, Form::AmongText, Form::BeforeOneTooMany].into_iter().filter(
        move |&form| {
            let in_form = seen.iter().zip(is_explained).filter(|(it, _)| it.form == form);
            let explained = in_form.clone().filter(|(_, is_explained)| **is_explained).count();
            explained >= LEAST_ANSWERS_IN_A_FORM && 3 * explained >= 2 * in_form.count()
        },
    )
}
