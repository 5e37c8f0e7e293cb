//! Shrinking a failure against the program, in bounded time.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use super::Args;
use super::attempt::{Attempt, Extent};
use crate::failure::{Failure, Outcome};
use crate::judging::{Program, Verdict};
use crate::model::Model;
use crate::shapes::oracle;
use crate::shapes::schedule::{self, Schedule};
use crate::shrink;

pub(super) struct Reduced {
    pub(super) attempt: Attempt,
    pub(super) original: Extent,
    /// No change helps any more, as opposed to time running out.
    pub(super) is_minimal: bool,
}

enum Stop {
    OutOfTime,
    Broken(Failure),
}

/// `quickest` is the shortest run that passed, which shows how long the program takes to start.
pub(super) fn reduce(
    args: &Args,
    found: Attempt,
    quickest: Option<Duration>,
    progress: &ProgressBar,
) -> Outcome<Reduced> {
    let mut reduction = Reduction { args, found, progress, started: Instant::now() };
    let (shrunk, is_minimal) = if reduction.found.verdict == Verdict::TimeLimit {
        reduction.shrink_slow(quickest.unwrap_or_default())?
    } else {
        let program = args.options.program(args.problem);
        reduction.look_for_tiny_failure(&program)?;
        reduction.shrink(&program)?
    };
    let original = Extent::of(args.problem, &reduction.found.cases);
    Ok(Reduced { attempt: shrunk.unwrap_or(reduction.found), original, is_minimal })
}

/// The last input that failed alike, if any did, and whether it is minimal.
type Shrunk = (Option<Attempt>, bool);

struct Reduction<'a> {
    args: &'a Args,
    found: Attempt,
    progress: &'a ProgressBar,
    started: Instant,
}

impl Reduction<'_> {
    /// The search may have missed a tiny failure by chance, and no shrinking can turn one elaborate
    /// case into quite another. So a little of the time goes on looking for a better start.
    fn look_for_tiny_failure(&mut self, program: &Program) -> Outcome {
        const MOST_RUNS: usize = 200;
        let Args { problem, seed, unsettled, shrink_time, .. } = *self.args;
        if self.found.largest() <= schedule::TINY as usize {
            return Ok(());
        }
        self.progress.set_message(format!("{}, looking for a tiny one", self.found.verdict.code()));
        let batches = Schedule::new(problem, seed, unsettled).into_tiny_batches().take(MOST_RUNS);
        for batch in batches.take_while(|_| self.started.elapsed() < shrink_time / 8) {
            let attempt = Attempt::run(program, problem, batch.into_cases())?;
            if attempt.symptom() == self.found.symptom() {
                self.found = attempt;
                break;
            }
        }
        Ok(())
    }

    fn shrink(&self, program: &Program) -> Outcome<Shrunk> {
        let Args { problem, unsettled, shrink_time, .. } = *self.args;
        let symptom = self.found.symptom();
        let mut best = None;
        let ending = shrink::shrink(self.found.cases.clone(), |cases: &[Model]| {
            if self.started.elapsed() >= shrink_time {
                return Err(Stop::OutOfTime);
            }
            if !unsettled && !cases.iter().all(oracle::is_settled) {
                return Ok(false);
            }
            let attempt = Attempt::run(program, problem, cases.to_vec()).map_err(Stop::Broken)?;
            let fails_alike = attempt.symptom() == symptom;
            if fails_alike {
                let extent = Extent::of(problem, cases);
                self.progress.set_message(format!("{}, shrunk to {extent}", symptom.0));
                best = Some(attempt);
            }
            Ok(fails_alike)
        });
        match ending {
            Ok(()) => Ok((best, true)),
            Err(Stop::OutOfTime) => Ok((best, false)),
            Err(Stop::Broken(failure)) => Err(failure),
        }
    }

    /// Every step that keeps a TLE costs a whole time limit. On small cases the cause is likely an
    /// endless loop, which a far shorter limit shows as well, so that is tried first.
    fn shrink_slow(&self, quickest: Duration) -> Outcome<Shrunk> {
        let problem = self.args.problem;
        let mut program = self.args.options.program(problem);
        let limit = program.limits.time;
        let hasty = (limit / 30).max(Duration::from_millis(50)) + 3 * quickest;
        if hasty < limit && self.found.largest() <= schedule::SMALL as usize {
            program.limits.time = hasty;
            if let (Some(guess), is_minimal) = self.shrink(&program)? {
                program.limits.time = limit;
                let confirmed = Attempt::run(&program, problem, guess.cases)?;
                if confirmed.verdict == Verdict::TimeLimit {
                    return Ok((Some(confirmed), is_minimal));
                }
            }
        }
        // Without a margin it would shrink to an input that fails only every other time.
        program.limits.time = limit.saturating_add(limit / 4);
        self.shrink(&program)
    }
}
