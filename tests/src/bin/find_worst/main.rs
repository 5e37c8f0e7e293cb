//! Searches for the input that gives a solver the most work, by mutating the worst found so far.
//!
//! Usage: `find_worst PROBLEM SEED TRIES [--route BYTES] > worst.in`
//!
//! Work is the solver's own count of steps, for the verdict or else for the route in a buffer of so
//! many bytes. It follows a chip's instructions closely, and takes a hundredth of the time to get.
//! Count a find's instructions with `solve --emulate --stats`.
//!
//! Every case that is tried is held to the proven bound for its size. One that passes it is printed
//! at once, and the exit code is 1.

mod escape;
mod meteor;
mod minefield;

use std::fmt::Debug;
use std::process::ExitCode;

use fastrand::Rng;
use sidestep_core::{Bytes, Problem, Word};
use sidestep_tests::model::{Model, render};

/// A short description of a full-size case. A small change to it can change the whole case.
trait Genome: Clone + Debug {
    type Case: Model;

    fn random(rng: &mut Rng) -> Self;

    fn mutate(&mut self, rng: &mut Rng);

    fn case(&self) -> Self::Case;
}

/// The share of the tries that go to random genomes, before any is mutated.
const RANDOM_SHARE: u32 = 10;

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let Some((problem, seed, tries, call)) = parse(&arguments) else {
        eprintln!("usage: find_worst PROBLEM SEED TRIES [--route BYTES]");
        return ExitCode::from(2);
    };
    let search = match problem {
        Problem::Minefield => search::<minefield::Way>,
        Problem::Meteor => search::<meteor::Patches>,
        Problem::Escape => search::<escape::Batteries>,
    };
    let (text, work @ Work { steps, bound }) = search(&mut Rng::with_seed(seed), tries, call);
    if steps == 0 {
        eprintln!("no case that was tried fits in the buffer");
        return ExitCode::from(2);
    }
    print!("{text}");
    if work.passes_its_bound() {
        eprintln!("THE BOUND IS WRONG: this case takes {steps} steps, and its bound is {bound}");
        return ExitCode::FAILURE;
    }
    let ratio = bound as f64 / steps as f64;
    eprintln!("{steps} steps; the bound for its size is {bound}, or {ratio:.2} times that");
    ExitCode::SUCCESS
}

fn parse(arguments: &[String]) -> Option<(Problem, u64, u32, Call)> {
    let ([problem, seed, tries], rest) = arguments.split_first_chunk()?;
    let problem: Problem = problem.parse().ok()?;
    let call = match rest {
        [] => Call::Solve,
        [flag, bytes] if flag == "--route" => Call::RouteIn(Bytes(bytes.parse().ok()?)),
        _ => return None,
    };
    Some((problem, seed.parse().ok()?, tries.parse().ok()?, call))
}

/// Hill climbing. An equal mutant is kept too, so that the search can drift across a plateau. It
/// stops at once on a case that passes its bound.
fn search<G: Genome>(rng: &mut Rng, tries: u32, call: Call) -> (String, Work) {
    let mut worst = G::random(rng);
    let mut most = call.work(&worst.case());
    for attempt in 0..tries {
        if most.passes_its_bound() {
            break;
        }
        let mut genome = worst.clone();
        if attempt < tries / RANDOM_SHARE {
            genome = G::random(rng);
        } else {
            (0..rng.u32(1..=3)).for_each(|_| genome.mutate(rng));
        }
        let work = call.work(&genome.case());
        if work.steps > most.steps {
            eprintln!("try {attempt}: {} steps", work.steps);
        }
        if work.steps >= most.steps || work.passes_its_bound() {
            (worst, most) = (genome, work);
        }
    }
    eprintln!("{worst:?}");
    (render(&[worst.case()]), most)
}

/// The call that is to be made slow.
#[derive(Clone, Copy)]
enum Call {
    Solve,
    RouteIn(Bytes),
}

impl Call {
    /// A case that does not fit, or is undecided, counts as no work.
    fn work<M: Model>(self, case: &M) -> Work {
        let size = if let Self::RouteIn(size) = self { size } else { M::PROBLEM.workspace() };
        let mut buffer = vec![0; size.0 / size_of::<Word>()];
        let case = case.load(&mut buffer);
        let (bound, steps) = match self {
            Self::Solve => (case.most_steps(), case.solve().map(|solution| solution.steps)),
            Self::RouteIn(_) => (case.most_route_steps(size), case.route().map(|it| it.steps)),
        };
        Work { steps: steps.unwrap_or(0), bound }
    }
}

/// The steps that a case took, and the bound for its size.
#[derive(Clone, Copy)]
struct Work {
    steps: u64,
    bound: u64,
}

impl Work {
    fn passes_its_bound(self) -> bool {
        self.steps > self.bound
    }
}

/// Moves `value` by a step of any scale, within `range`.
fn nudge(value: &mut i32, range: std::ops::RangeInclusive<i32>, rng: &mut Rng) {
    let reach = ((range.end() - range.start()) >> rng.u32(1..8)).max(1);
    *value = (*value + rng.i32(-reach..=reach)).clamp(*range.start(), *range.end());
}

/// Removes, repeats or adds one of the `parts`, or else gives one to change.
fn pick_or_rearrange<'p, T: Clone>(
    parts: &'p mut Vec<T>,
    random: fn(&mut Rng) -> T,
    rng: &mut Rng,
) -> Option<&'p mut T> {
    const MOST_PARTS: usize = 16;
    let place = rng.usize(..parts.len());
    match rng.u32(..12) {
        0 if parts.len() > 1 => drop(parts.remove(place)),
        1 if parts.len() < MOST_PARTS => parts.insert(place, parts[place].clone()),
        2 if parts.len() < MOST_PARTS => parts.insert(place + rng.usize(..2), random(rng)),
        _ => return Some(&mut parts[place]),
    }
    None
}
