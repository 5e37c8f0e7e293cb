//! Cases as plain data, and their clean text.

mod escape;
mod meteor;
mod minefield;
mod trip;
mod values;

use std::fmt::{Debug, Display};

use sidestep_core::{Answer, Case, Cell, Problem, Word};

pub use escape::Escape;
pub use meteor::Meteor;
pub use minefield::Minefield;
pub use trip::{OwnTrip, read_case};
pub use values::Values;

/// One case of a problem. It displays as its lines of the judge's input, which hold no trip.
pub trait Model: Clone + Debug + Display + PartialEq {
    /// The problem that this is a case of.
    const PROBLEM: Problem;

    /// Takes one case from clean text.
    fn take(values: &mut Values<'_>) -> Self;

    /// Its trip, unless that is left to the statement.
    fn own_trip(&self) -> Option<OwnTrip>;

    /// The answer of the reference solver.
    fn expected(&self) -> Answer;

    /// The same case, built in `buffer` through the typed API. Panics if that refuses a value.
    fn load<'w>(&self, buffer: &'w mut [Word]) -> Case<'w>;
}

/// A whole input in the judge's format. Meteor takes just one case.
#[must_use]
pub fn render<M: Model>(cases: &[M]) -> String {
    let end = if M::PROBLEM == Problem::Minefield { "*\n" } else { "" };
    cases.iter().map(M::to_string).collect::<String>() + end
}

/// The cases of a whole input. Panics unless it is clean, as [`render`] writes it.
#[must_use]
pub fn parse<M: Model>(text: &str) -> Vec<M> {
    let mut values = Values::new(text);
    std::iter::from_fn(|| values.has_case().then(|| M::take(&mut values))).collect()
}

/// `cell`, measured from `corner` along each of the `axes` that is set.
#[must_use]
pub fn mirrored_cell(Cell { x, y }: Cell, corner: Cell, [in_x, in_y]: [bool; 2]) -> Cell {
    Cell::new(if in_x { corner.x - x } else { x }, if in_y { corner.y - y } else { y })
}
