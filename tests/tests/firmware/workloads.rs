//! The full-size cases that instructions are counted on.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::sync::Mutex;

use sidestep_core::escape::MAX_ENERGY;
use sidestep_core::text::Reader;
use sidestep_core::{Case, Problem};
use sidestep_tests::model::{Escape, Minefield, Model, OwnTrip, parse, read_case, render};
use sidestep_tests::{route, shapes};

/// The text of one case, and its trip.
pub(crate) struct Workload {
    pub(crate) problem: Problem,
    pub(crate) shape: &'static str,
    pub(crate) text: String,
    pub(crate) trip: Option<OwnTrip>,
    answer: OnceCell<String>,
}

impl Workload {
    pub(crate) fn generate(problem: Problem, shape: &'static str) -> Self {
        /// Many gates use each shape, and making a near tie takes as long as several solves.
        static TEXTS: Mutex<BTreeMap<(&str, &str), String>> = Mutex::new(BTreeMap::new());
        let mut texts = TEXTS.lock().unwrap();
        let entry = texts.entry((problem.name(), shape));
        let text = entry.or_insert_with(|| shapes::generate(problem, shape)).clone();
        Self { problem, shape, text, trip: None, answer: OnceCell::new() }
    }

    pub(crate) fn of<M: Model>(shape: &'static str, case: &M) -> Self {
        let (text, trip) = (render(std::slice::from_ref(case)), case.own_trip());
        Self { problem: M::PROBLEM, shape, text, trip, answer: OnceCell::new() }
    }

    /// The judge's line, as this machine solves it.
    pub(crate) fn answer(&self) -> &str {
        self.answer.get_or_init(|| {
            let mut buffer = vec![0; self.problem.workspace().words()];
            let mut reader = Reader::new(self.problem, self.text.as_bytes());
            read_case(&mut reader, self.trip, &mut buffer).solve().unwrap().answer.to_string()
        })
    }

    /// The same Minefield, with another limit.
    pub(crate) fn with_limit(&self, limit: impl FnOnce(&Minefield) -> u32) -> Self {
        let case = &parse::<Minefield>(&self.text)[0];
        Self::of(self.shape, &case.with_limit(limit(case)))
    }

    /// The same field, with a limit that lets it be won if any does. Minefield's is the least such.
    fn winnable(self) -> Self {
        match self.problem {
            Problem::Minefield => self.with_limit(|case| shortest_walk(case).unwrap_or(case.limit)),
            Problem::Meteor => self,
            Problem::Escape => {
                let case = Escape { energy: MAX_ENERGY.0, ..parse(&self.text).remove(0) };
                Self::of(self.shape, &case)
            }
        }
    }
}

/// In centimetres, rounded up. The reference solver would take too long over 10,000 points.
fn shortest_walk(case: &Minefield) -> Option<u32> {
    let mut buffer = vec![0; Problem::Minefield.workspace_with_route().words()];
    let Case::Minefield(unlimited) = case.with_limit(u32::MAX).load(&mut buffer) else {
        unreachable!()
    };
    let walk: Vec<_> = unlimited.route().unwrap().route?.collect();
    Some(route::minefield(case, &walk).unwrap().ceiling())
}

/// Every timed and worst shape of a problem.
pub(crate) fn for_verdicts(problem: Problem) -> Vec<Workload> {
    let all = shapes::TIMED.into_iter().chain(shapes::WORST);
    let owned = all.filter(|(owner, _)| *owner == problem);
    owned.map(|(_, shape)| Workload::generate(problem, shape)).collect()
}

/// The same shapes, made winnable where they can be, and Escape's longest routes.
pub(crate) fn for_routes(problem: Problem) -> Vec<Workload> {
    let longest = ["longest-way", "winding-fire", "long-wait"].into_iter();
    let longest = longest.filter(|_| problem == Problem::Escape);
    let longest = longest.map(|shape| Workload::generate(problem, shape));
    for_verdicts(problem).into_iter().chain(longest).map(Workload::winnable).collect()
}
