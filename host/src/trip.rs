//! A start, goal and start time for every case of an input. What they leave out is the statement's.

use std::fmt;

use sidestep_core::minefield::{self, Point};
use sidestep_core::{Case, Cell, Seconds, escape, meteor};

pub(crate) struct Trip {
    pub(crate) start: Option<End>,
    pub(crate) goal: Option<End>,
    /// Within the problem's bound.
    pub(crate) time: Option<Seconds>,
}

/// A start or a goal, which may be off a case's field.
pub(crate) struct End {
    /// The flag and its value, as the user wrote them.
    pub(crate) argument: String,
    /// In centimetres for Minefield, and otherwise in cells.
    pub(crate) coordinates: [u32; 2],
}

/// An end that a case's field does not hold.
pub(crate) struct OffField<'t> {
    end: &'t End,
    /// In whole metres or cells.
    sides: [u32; 2],
    unit: &'static str,
}

impl Trip {
    /// The trip over a field with this far `corner`.
    pub(crate) fn of_minefield(&self, corner: Point) -> Result<minefield::Trip, OffField<'_>> {
        let point = |end, default| {
            let Some(end @ &End { coordinates: [x, y], .. }) = end else { return Ok(default) };
            let sides = [corner.x, corner.y].map(|side| side.0 / 100);
            let is_on_field = x <= corner.x.0 && y <= corner.y.0;
            let point = is_on_field.then_some(Point::from_centimetres(x, y));
            point.ok_or(OffField { end, sides, unit: " m" })
        };
        let start = point(self.start.as_ref(), Point::ORIGIN)?;
        Ok(minefield::Trip { start, goal: point(self.goal.as_ref(), corner)? })
    }

    pub(crate) fn of_meteor(&self) -> Result<meteor::Trip, OffField<'_>> {
        let corner = Cell::new(meteor::MAX_START, meteor::MAX_START);
        let start = cell(self.start.as_ref(), corner)?.unwrap_or(Cell::ORIGIN);
        Ok(meteor::Trip { start, time: self.time.unwrap_or_default() })
    }

    /// The trip over a field with this far `corner`.
    pub(crate) fn of_escape(&self, corner: Cell) -> Result<escape::Trip, OffField<'_>> {
        let start = cell(self.start.as_ref(), corner)?.unwrap_or(Cell::ORIGIN);
        let goal = cell(self.goal.as_ref(), corner)?.unwrap_or(corner);
        Ok(escape::Trip { start, goal, time: self.time.unwrap_or_default() })
    }

    /// Gives the trip to a case that has been read. Meteor's must have it from its reader.
    pub(crate) fn give_to(&self, case: &mut Case<'_>) -> Result<(), OffField<'_>> {
        let given = match case {
            Case::Minefield(case) => case.set_trip(self.of_minefield(case.goal())?),
            Case::Meteor(_) => Ok(()),
            Case::Escape(case) => case.set_trip(self.of_escape(case.goal())?),
        };
        given.expect("the trip is within the bounds");
        Ok(())
    }

    /// Whether it leaves out everything.
    pub(crate) fn is_empty(&self) -> bool {
        self.start.is_none() && self.goal.is_none() && self.time.is_none()
    }
}

fn cell(end: Option<&End>, corner: Cell) -> Result<Option<Cell>, OffField<'_>> {
    let Some(end @ &End { coordinates: [x, y], .. }) = end else { return Ok(None) };
    if x > corner.x || y > corner.y {
        return Err(OffField { end, sides: [corner.x, corner.y], unit: "" });
    }
    Ok(Some(Cell::new(x, y)))
}

impl fmt::Display for OffField<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { end: End { argument, .. }, sides: [x, y], unit } = self;
        write!(f, "{argument} is off the field; ")?;
        write!(f, "expected x from 0 to {x}{unit} and y from 0 to {y}{unit}")
    }
}
