//! Cases as plain data, for the commands that make, change or draw them.

use std::fmt::Display;
use std::hash::Hash;

use sidestep_core::{Answer, Case, Item, OutOfRange, Problem, Solution, Word};

use crate::failure::Outcome;
use crate::input::Input;
use crate::route::Explored;

/// One case of a problem. It displays as its lines of the judge's input.
pub(crate) trait Model: Clone + Hash + Display + Send + 'static {
    const PROBLEM: Problem;
    /// The noun for a line of a case's list.
    const ITEM: &str;
    /// How many items the statement allows in a case.
    const MIN_ITEMS: u32 = 0;
    const MAX_ITEMS: u32;
    const TAKES_MANY_CASES: bool = true;
    /// Whether it has just two answers, so that a guess is right half of the time.
    const IS_YES_OR_NO: bool = false;
    /// The line after the last case.
    const END_MARK: Option<&str> = None;

    /// From what the core's reader gave, unless that is of another problem.
    fn from_parts(case: &Case<'_>, items: Vec<Item>) -> Option<Self>;

    fn to_case<'w>(&self, buffer: &'w mut [Word]) -> Result<Case<'w>, OutOfRange>;

    fn item_count(&self) -> usize;

    fn solve(&self, buffer: &mut [Word]) -> Explored<Solution<Answer>> {
        Ok(self.to_case(buffer)?.solve()?)
    }
}

/// What follows the last case in the judge's format.
pub(crate) fn ending<M: Model>() -> String {
    M::END_MARK.map(|mark| format!("{mark}\n")).unwrap_or_default()
}

/// A whole input in the judge's format.
pub(crate) fn render<M: Model>(cases: &[M]) -> String {
    cases.iter().map(M::to_string).collect::<String>() + &ending::<M>()
}

/// The cases of an input, read one at a time.
pub(crate) fn read<M: Model>(input: Input) -> impl Iterator<Item = Outcome<M>> {
    let (name, mut reader) = input.into_cases(M::PROBLEM);
    std::iter::from_fn(move || {
        let mut items = Vec::new();
        // The case is not solved from here, so it needs no buffer.
        let case = reader.next_case_with(&mut [], |item| items.push(item)).transpose()?;
        let model = case.map(|case| M::from_parts(&case, items).expect("the reader is for M"));
        Some(model.map_err(|error| name.bad_input(error)))
    })
}
