//! Choosing and building the program in a folder of sources.

use std::path::PathBuf;

use super::RunOptions;
use crate::failure::Outcome;
use crate::judging::{Built, Project, Submission, Trial};
use crate::output::abridged;
use crate::problems::Definition;

pub(in crate::commands) struct Choice {
    /// Where the program starts.
    pub(in crate::commands) file: PathBuf,
    pub(in crate::commands) built: Built,
    /// A sentence that names the other programs, if there are any.
    pub(in crate::commands) doubt: Option<String>,
}

impl RunOptions {
    /// Of several programs, the likeliest that passes the sample, or else the likeliest of all. `None`
    /// if there is no source.
    pub(in crate::commands) fn choose<P: Definition>(
        &self,
        submission: &Submission,
    ) -> Outcome<Option<Choice>> {
        let project = Project::of(submission);
        let candidates = project.candidates(P::PROBLEM, &self.languages);
        let Some(likeliest) = candidates.first() else { return Ok(None) };
        let rivals_of = |chosen, has_failed| {
            candidates
                .iter()
                .filter(|other| project.is_rival(chosen, other, has_failed))
                .collect::<Vec<_>>()
        };
        let build = |candidate| {
            self.build_project::<P>(project.path_of(candidate), &project.ways_to_build(candidate))
        };
        let sample = Trial::of_sample(P::PROBLEM, P::SAMPLE)?;
        let passes = |built: &Outcome<Built>| match built {
            Ok(Ok(program)) => sample.judge(program).map(|report| report.is_accepted()),
            _ => Ok(false),
        };

        let (mut chosen, mut built, rivals) =
            (likeliest, build(likeliest), rivals_of(likeliest, true));
        let has_failed = !rivals.is_empty() && !passes(&built)?;
        for rival in rivals.into_iter().filter(|_| has_failed) {
            let other = build(rival);
            if passes(&other)? {
                (chosen, built) = (rival, other);
                break;
            }
        }
        let file = project.path_of(chosen).to_owned();
        let others = abridged(
            rivals_of(chosen, has_failed)
                .into_iter()
                .map(|other| project.path_of(other).display().to_string()),
        );
        let doubt = (!others.is_empty()).then(|| {
            format!(
                "It is unclear which program is meant: {} was graded, and not {others}.",
                file.display()
            )
        });
        Ok(Some(Choice { file, built: built?, doubt }))
    }
}
