//! Cases as plain data, for the commands that make, change or draw them.

use std::fmt;

use sidestep_core::escape::{self, Castle, Direction};
use sidestep_core::meteor::{self, Strike};
use sidestep_core::minefield::{self, Centimetres, Metres, Point};
use sidestep_core::{Answer, Case, Cell, Item, OutOfRange, Problem, Seconds, Word};

use crate::failure::{Exit, Outcome};
use crate::input::{CaseReader, Input, Name};
use crate::local::Workspace;

/// One case. It displays as its lines of the judge's input.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Model {
    Minefield(Minefield),
    Meteor(Meteor),
    Escape(Escape),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Minefield {
    pub(crate) width: Metres,
    pub(crate) height: Metres,
    pub(crate) points: Vec<Point>,
    pub(crate) limit: Centimetres,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Meteor {
    pub(crate) strikes: Vec<Strike>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Escape {
    pub(crate) goal: Cell,
    pub(crate) energy: Seconds,
    pub(crate) castles: Vec<Castle>,
}

impl Minefield {
    pub(crate) fn load<'w>(
        &self,
        buffer: &'w mut [Word],
    ) -> Result<minefield::Case<'w>, OutOfRange> {
        let mut case = minefield::Case::new(buffer, self.width, self.height, self.limit)?;
        self.points.iter().try_for_each(|&point| case.add(point)).map(|()| case)
    }
}

impl Meteor {
    pub(crate) fn load<'w>(&self, buffer: &'w mut [Word]) -> Result<meteor::Case<'w>, OutOfRange> {
        let mut case = meteor::Case::new(buffer);
        self.strikes.iter().try_for_each(|&strike| case.add(strike)).map(|()| case)
    }
}

impl Escape {
    pub(crate) fn load<'w>(&self, buffer: &'w mut [Word]) -> Result<escape::Case<'w>, OutOfRange> {
        let mut case = escape::Case::new(buffer, self.goal, self.energy)?;
        self.castles.iter().try_for_each(|&castle| case.add(castle)).map(|()| case)
    }
}

impl Model {
    /// The right answer. It fails if the case is out of bounds or undecided.
    pub(crate) fn answer(&self, workspace: &mut Workspace) -> Outcome<Answer> {
        let buffer = workspace.buffer();
        let case = match self {
            Self::Minefield(case) => case.load(buffer).map(Case::Minefield),
            Self::Meteor(case) => case.load(buffer).map(Case::Meteor),
            Self::Escape(case) => case.load(buffer).map(Case::Escape),
        };
        let solved = case.map_err(|error| Exit::BadInput.because(error))?.solve();
        Ok(solved.map_err(|error| Exit::DoesNotFit.because(error))?.answer)
    }
}

/// What follows the last case in the judge's format.
pub(crate) fn end_mark(problem: Problem) -> &'static str {
    if problem == Problem::Minefield { "*\n" } else { "" }
}

/// A whole input in the judge's format. Meteor takes just one case.
pub(crate) fn render(problem: Problem, cases: &[Model]) -> String {
    cases.iter().map(Model::to_string).collect::<String>() + end_mark(problem)
}

/// The cases of an input, read one at a time.
pub(crate) struct Models {
    name: Name,
    reader: CaseReader,
}

impl Models {
    pub(crate) fn new(problem: Problem, input: Input) -> Self {
        let (name, reader) = input.into_cases(problem);
        Self { name, reader }
    }
}

impl Iterator for Models {
    type Item = Outcome<Model>;

    fn next(&mut self) -> Option<Self::Item> {
        let (mut points, mut strikes, mut castles) = (Vec::new(), Vec::new(), Vec::new());
        // The case is not solved from here, so it needs no buffer.
        let case = self.reader.next_case_with(&mut [], |item| match item {
            Item::Point(point) => points.push(point),
            Item::Strike(strike) => strikes.push(strike),
            Item::Castle(castle) => castles.push(castle),
        });
        let model = case.transpose()?.map(|case| match case {
            Case::Minefield(case) => {
                let [width, height] =
                    [case.goal().x, case.goal().y].map(|side| Metres(side.0 / 100));
                Model::Minefield(Minefield { width, height, points, limit: case.limit() })
            }
            Case::Meteor(_) => Model::Meteor(Meteor { strikes }),
            Case::Escape(case) => {
                Model::Escape(Escape { goal: case.goal(), energy: case.energy(), castles })
            }
        });
        Some(model.map_err(|error| self.name.bad_input(error)))
    }
}

/// Displays centimetres as metres with two decimals.
pub(crate) struct InMetres(pub(crate) Centimetres);

impl fmt::Display for InMetres {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{:02}", self.0.0 / 100, self.0.0 % 100)
    }
}

pub(crate) fn letter(direction: Direction) -> char {
    match direction {
        Direction::North => 'N',
        Direction::South => 'S',
        Direction::East => 'E',
        Direction::West => 'W',
    }
}

impl fmt::Display for Model {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Minefield(Minefield { width, height, points, limit }) => {
                writeln!(f, "{} {}\n{}", width.0, height.0, points.len())?;
                points
                    .iter()
                    .try_for_each(|p| writeln!(f, "{} {}", InMetres(p.x), InMetres(p.y)))?;
                // The reader saturates, so the greatest limit can stand for one past any integer.
                match limit.0 {
                    u32::MAX => writeln!(f, "100000000000000000000.00"),
                    _ => writeln!(f, "{}", InMetres(*limit)),
                }
            }
            Self::Meteor(Meteor { strikes }) => {
                writeln!(f, "{}", strikes.len())?;
                strikes.iter().try_for_each(|Strike { cell, time }| {
                    writeln!(f, "{} {} {}", cell.x, cell.y, time.0)
                })
            }
            Self::Escape(Escape { goal, energy, castles }) => {
                writeln!(f, "{} {} {} {}", goal.x, goal.y, castles.len(), energy.0)?;
                castles.iter().try_for_each(|&Castle { cell, direction, period, speed }| {
                    writeln!(f, "{} {} {speed} {} {}", letter(direction), period.0, cell.x, cell.y)
                })
            }
        }
    }
}
