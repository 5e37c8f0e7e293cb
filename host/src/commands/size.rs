//! `sidestep size`.

use std::path::PathBuf;

use bytesize::ByteSize;
use serde_json::{Value, json};
use sidestep_core::escape::{MAX_ENERGY, MAX_SIDE};
use sidestep_core::{Bytes, Capacity, Cell, Problem, escape, meteor, minefield};

use super::arguments;
use crate::failure::{Exit, Outcome};
use crate::input::Input;
use crate::local::Workspace;
use crate::output;
use crate::terminal::printable;

const EXAMPLES: &str = "\
Examples:
  sidestep size meteor                        the memory and steps that the full bounds need
  sidestep size meteor --memory 12KiB         the bounds that fit
  sidestep size meteor --route                what the full bounds need, with routes
  sidestep size meteor a.in b.in              what these cases need
  sidestep size meteor a.in --memory 12KiB    the same, and exit 3 if they do not fit";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The problem to size
    #[arg(value_parser = arguments::problem())]
    problem: Problem,
    /// Cases in the judge's format, or - for standard input
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// The workspace on offer, such as 12000 or 8KiB
    #[arg(long, value_name = "SIZE", value_parser = arguments::size)]
    memory: Option<ByteSize>,
    /// Leave room for each case's route, as `solve --route` needs
    #[arg(long)]
    route: bool,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

/// The bounds on the steps of any one case.
#[derive(Clone, Copy, Default)]
struct MostSteps {
    verdict: u64,
    /// Only with `--route`.
    route: Option<u64>,
}

/// For the cases within a [`Capacity::limit`], which leaves Escape's `n` and `d` free.
fn most_steps(problem: Problem, limit: u32) -> u64 {
    match problem {
        Problem::Minefield => minefield::most_steps(limit),
        Problem::Meteor => meteor::most_steps(limit),
        Problem::Escape => escape::most_steps(Cell::new(limit, MAX_SIDE), limit, MAX_ENERGY),
    }
}

/// Like [`most_steps`], for routes in `workspace`.
fn most_route_steps(problem: Problem, limit: u32, workspace: Bytes) -> u64 {
    match problem {
        Problem::Minefield => minefield::most_route_steps(limit),
        Problem::Meteor => meteor::most_route_steps(limit),
        Problem::Escape => {
            escape::most_route_steps(Cell::new(limit, MAX_SIDE), limit, MAX_ENERGY, workspace)
        }
    }
}

impl Args {
    pub(crate) fn run(self) -> Outcome {
        let memory = self.memory.map(|size| Bytes(size.0.try_into().unwrap_or(usize::MAX)));
        if !self.files.is_empty() {
            return self.size_cases(memory);
        }
        let (workspace, capacity) = if self.route {
            let workspace = memory.unwrap_or(self.problem.workspace_with_route());
            (workspace, Capacity::with_route(self.problem, workspace))
        } else {
            let workspace = memory.unwrap_or(self.problem.workspace());
            (workspace, Capacity::of(self.problem, workspace))
        };
        let most = capacity.limit.map(|limit| MostSteps {
            verdict: most_steps(self.problem, limit),
            route: self.route.then(|| most_route_steps(self.problem, limit, workspace)),
        });
        let fields = json!({ "workspace": workspace.0, "limit": capacity.limit });
        self.print(fields, &format!("{}: {capacity}", output::size(workspace)), most)
    }

    /// Prints the workspace, as `fields` or as a `line`, and then the bounds on steps.
    fn print(&self, mut fields: Value, line: &str, most: Option<MostSteps>) -> Outcome {
        if self.json {
            fields["most_steps"] = json!(most.map(|most| most.verdict));
            if self.route {
                fields["most_route_steps"] = json!(most.and_then(|most| most.route));
            }
            return output::json(&fields);
        }
        output::line(format_args!("{line}"))?;
        let Some(MostSteps { verdict, route }) = most else { return Ok(()) };
        let route = route.map(|steps| format!(", and {steps} with its route")).unwrap_or_default();
        output::line(format_args!("at most {verdict} steps for an answer{route}"))
    }

    fn size_cases(&self, memory: Option<Bytes>) -> Outcome {
        let mut workspace = Workspace::full();
        let (mut largest, mut most) = (None, MostSteps::default());
        for path in &self.files {
            let input = Input::open(Some(path))?;
            let name = input.name.clone();
            let mut note = |case, needed: Bytes| {
                if largest.as_ref().is_none_or(|&(most, _, _)| needed > most) {
                    largest = Some((needed, name.to_string(), case));
                }
                Ok(())
            };
            // Only solving shows whether a near tie needs more bits.
            workspace.each_case(self.problem, input, |number, case| {
                // With no `--memory`, this is the bound in the least workspace that holds the route.
                let buffer = memory.unwrap_or(Bytes(0));
                most.verdict = most.verdict.max(case.most_steps());
                most.route = most.route.max(self.route.then(|| case.most_route_steps(buffer)));
                let needed =
                    if self.route { case.route()?.workspace } else { case.solve()?.workspace };
                Ok(note(number, needed))
            })?;
        }
        let (needed, file, case) =
            largest.ok_or_else(|| Exit::BadInput.because("the input holds no case"))?;
        let fields = json!({ "workspace": needed.0, "file": file, "case": case });
        let line = format!("{}, set by case {case} of {}", output::size(needed), printable(&file));
        self.print(fields, &line, Some(most))?;
        match memory {
            Some(memory) if needed > memory => Err(Exit::DoesNotFit
                .because(format_args!("{file}: case {case}: does not fit in {memory}"))),
            _ => Ok(()),
        }
    }
}
