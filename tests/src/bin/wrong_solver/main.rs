//! Solvers such as a contestant would write, each right but for the one mistake that is named.
//!
//! Usage: `wrong_solver PROBLEM [MISTAKE] < INPUT`

mod escape;
mod meteor;
mod minefield;
mod mistake;

use std::{env, io};

use mistake::{MISTAKES, Mistake};
use sidestep_tests::model::parse;

/// The mistake to make, if any.
#[derive(Clone, Copy)]
struct Author(Option<Mistake>);

impl Author {
    fn makes(self, mistake: Mistake) -> bool {
        self.0 == Some(mistake)
    }
}

fn main() -> io::Result<()> {
    let author = Author(env::args().nth(2).map(|name| {
        let mut known = MISTAKES.iter().map(|&(_, mistake)| mistake);
        known.find(|mistake| format!("{mistake:?}") == name).expect("a known mistake")
    }));
    let input = io::read_to_string(io::stdin())?;
    match env::args().nth(1).as_deref() {
        Some("minefield") => minefield::solve(author, parse(&input)),
        Some("meteor") => meteor::solve(author, &parse(&input)[0]),
        Some("escape") => escape::solve(author, parse(&input)),
        _ => panic!("usage: wrong_solver PROBLEM [MISTAKE]"),
    }
    Ok(())
}
