//! Choosing trips that are within their bounds.

use sidestep_core::minefield::{self, Point};
use sidestep_core::{Case, Cell, Seconds, escape, meteor};

/// Gives the same values for the same seed.
#[derive(Clone, Copy)]
pub(crate) struct Dice(pub(crate) u32);

impl Dice {
    /// Often far under `most`, as the values in a short text are.
    fn up_to(&mut self, most: u32) -> u32 {
        self.0 = crate::framing::crc32(&self.0.to_le_bytes()).wrapping_add(1);
        self.0 % ((most >> (self.0 >> 30 << 1)) + 1)
    }

    fn cell(&mut self, corner: Cell) -> Cell {
        Cell::new(self.up_to(corner.x), self.up_to(corner.y))
    }

    pub(crate) fn meteor_trip(&mut self) -> meteor::Trip {
        let start = self.cell(Cell::new(meteor::MAX_START, meteor::MAX_START));
        meteor::Trip { start, time: Seconds(self.up_to(meteor::MAX_TIME.0)) }
    }

    /// Meteor's comes from its reader.
    pub(crate) fn set_trip(&mut self, case: &mut Case<'_>) {
        match case {
            Case::Minefield(case) => {
                let Point { x, y } = case.goal();
                let mut end = || Point::from_centimetres(self.up_to(x.0), self.up_to(y.0));
                case.set_trip(minefield::Trip { start: end(), goal: end() }).unwrap();
            }
            Case::Meteor(_) => {}
            Case::Escape(case) => {
                let (start, goal) = (self.cell(case.goal()), self.cell(case.goal()));
                let time = Seconds(self.up_to(case.energy().0));
                case.set_trip(escape::Trip { start, goal, time }).unwrap();
            }
        }
    }
}
