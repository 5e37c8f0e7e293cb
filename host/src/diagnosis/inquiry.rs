//! Choosing probes and running them, until one explanation is left or none.

use std::collections::HashSet;
use std::mem;

use super::evidence::{Ending, Observation, observe};
use super::hypothesis::Hypothesis;
use super::{Diagnose, sequence, variants};
use crate::failure::Outcome;
use crate::judging::{Cause, Program};

const MOST_CRASHES: usize = 12;
/// Each costs a whole time limit.
const MOST_TIMEOUTS: usize = 2;
/// A run of more cases that fails is tried again in so many parts.
const PARTS: usize = 4;
const MOST_ROUNDS: usize = 4;

/// How many probes to spend.
struct Effort {
    /// Taken as they come, to show mistakes that no model makes.
    unchosen: usize,
    /// For each known mistake, on which it shows.
    screening: usize,
    /// For each mistake that is about to be named, on which it shows.
    confirming: usize,
}

impl Effort {
    /// Starting a program costs far more than a case does.
    const fn of<C: Diagnose>() -> Self {
        if C::TAKES_MANY_CASES {
            Self { unchosen: C::PROBES_PER_RUN, screening: 5, confirming: 30 }
        } else {
            Self { unchosen: 4, screening: 1, confirming: 12 }
        }
    }
}

/// The known mistakes that `program` surely makes. `failing` is an input that it answers wrongly,
/// which they must explain as well, or is empty.
pub(crate) fn likely_cause<C: Diagnose>(
    program: &Program,
    failing: &[C],
) -> Outcome<Option<Cause>> {
    let mut inquiry = Inquiry {
        program,
        hypotheses: Hypothesis::all(),
        unused: C::small_probes(),
        observations: Vec::new(),
        crashes: 0,
        timeouts: 0,
        cases_per_run: C::PROBES_PER_RUN,
    };
    inquiry.screen(Effort::of::<C>().unchosen, Effort::of::<C>().screening)?;
    let is_modelled = |case: &C| case.item_count() <= C::MOST_ITEMS_MODELLED as usize;
    let failing: Vec<C> =
        failing.iter().filter(|case| is_modelled(case) && case.is_settled()).cloned().collect();
    if !failing.is_empty() {
        inquiry.run(&failing)?;
    }
    if inquiry.likeliest().is_some_and(|likeliest| likeliest.mistakes.is_empty()) {
        let small = mem::replace(&mut inquiry.unused, C::large_probes());
        inquiry.screen(0, 1)?;
        inquiry.unused.extend(small);
    }
    inquiry.conclude()
}

struct Inquiry<'p, C: Diagnose> {
    program: &'p Program,
    /// Those that explain every observation.
    hypotheses: Vec<Hypothesis<C>>,
    unused: Vec<C>,
    observations: Vec<Observation<C>>,
    crashes: usize,
    timeouts: usize,
    cases_per_run: usize,
}

impl<C: Diagnose> Inquiry<'_, C> {
    /// Whether the program is too slow or too fragile to be questioned further.
    fn is_abandoned(&self) -> bool {
        self.crashes > MOST_CRASHES || self.timeouts > MOST_TIMEOUTS
    }

    fn likeliest(&self) -> Option<Hypothesis<C>> {
        Hypothesis::likeliest(&self.hypotheses).filter(|_| !self.is_abandoned()).cloned()
    }

    /// Runs `unchosen` probes, and enough others that each known mistake would show on `each`.
    fn screen(&mut self, unchosen: usize, each: usize) -> Outcome {
        let mut chosen: Vec<C> = self.unused.drain(..unchosen).collect();
        for mistake in variants::<C>() {
            self.choose(&mut chosen, each, &[mistake], &[]);
        }
        self.run_all(&chosen)
    }

    /// Adds to `chosen` until `count` of them tell two models apart, or no probe does.
    fn choose(&mut self, chosen: &mut Vec<C>, count: usize, a: &[C::Mistake], b: &[C::Mistake]) {
        let tells_apart = |case: &C| case.predict(a) != case.predict(b);
        let missing = count - chosen.iter().filter(|case| tells_apart(case)).take(count).count();
        chosen.extend(self.unused.extract_if(.., |case| tells_apart(case)).take(missing));
    }

    /// Tries to refute the likeliest hypothesis, and names it if it stands.
    fn conclude(mut self) -> Outcome<Option<Cause>> {
        for _ in 0..MOST_ROUNDS {
            let Some(suspect) = self.likeliest() else { break };
            if suspect.mistakes.is_empty() {
                return Ok(None);
            }
            self.challenge(&suspect)?;
            if let Some(likeliest) = self.likeliest()
                && !likeliest.is_contradicted_by(&suspect)
            {
                return Ok(likeliest.certain_cause(&self.hypotheses).filter(|_| self.is_varied()));
            }
        }
        match self.observations.last() {
            Some(unexplained) if self.hypotheses.is_empty() => {
                sequence::cause(self.program, unexplained)
            }
            _ => Ok(None),
        }
    }

    /// Runs probes on which each of the suspect's mistakes shows, ones that tell it from each
    /// rival, and more that nothing chose.
    fn challenge(&mut self, suspect: &Hypothesis<C>) -> Outcome {
        let Effort { unchosen, screening, confirming } = Effort::of::<C>();
        let mut chosen: Vec<C> = self.unused.drain(..unchosen.min(self.unused.len())).collect();
        for index in 0..suspect.mistakes.len() {
            let mut others = suspect.mistakes.clone();
            others.remove(index);
            self.choose(&mut chosen, confirming, &suspect.mistakes, &others);
        }
        self.run_all(&mem::take(&mut chosen))?;
        for rival in self.hypotheses.clone() {
            if suspect.is_contradicted_by(&rival) {
                self.choose(&mut chosen, screening, &suspect.mistakes, &rival.mistakes);
            }
        }
        self.run_all(&chosen)
    }

    /// Two grave mistakes can make every answer the same, but so can anything.
    fn is_varied(&self) -> bool {
        let lines = self.observations.iter().flat_map(|observation| &observation.lines);
        lines.collect::<HashSet<_>>().len() > 1
    }

    fn run_all(&mut self, mut probes: &[C]) -> Outcome {
        while !probes.is_empty() {
            let (cases, rest) = probes.split_at(self.cases_per_run.min(probes.len()));
            self.run(cases)?;
            probes = rest;
        }
        Ok(())
    }

    /// Drops the hypotheses that one run refutes. A run that does not end well refutes none.
    fn run(&mut self, cases: &[C]) -> Outcome {
        if self.is_abandoned() || self.hypotheses.is_empty() {
            return Ok(());
        }
        let part = cases.len().div_ceil(PARTS);
        match observe(self.program, cases)? {
            Ending::Answered(observation) => {
                self.hypotheses.retain_mut(|hypothesis| hypothesis.explains(&observation));
                self.observations.push(observation);
                return Ok(());
            }
            Ending::Crashed => self.crashes += 1,
            Ending::TimedOut => {
                self.timeouts += 1;
                self.cases_per_run = self.cases_per_run.min(part);
            }
        }
        if cases.len() > PARTS {
            cases.chunks(part).try_for_each(|part| self.run(part))?;
        }
        Ok(())
    }
}
