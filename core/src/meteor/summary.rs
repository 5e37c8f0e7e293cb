//! What a case holds beside its buffer.

use core::task::Poll;

use super::deadlines::Deadlines;
use super::torus::Torus;
use super::{CheckedStrike, Departure, MAX_COORDINATE, Strike, workspace};
use super::{MAX_TIME, STRIKE_COUNT, STRIKE_TIME, STRIKE_X, STRIKE_Y};
use crate::budget::Budget;
use crate::{Bytes, OutOfRange, Word};

/// The buffer starts with the [`Deadlines`].
#[derive(Clone, Copy, Debug)]
pub(crate) struct Summary {
    /// The largest grid that the buffer holds, until a strike falls outside it.
    pub(super) torus: Option<Torus>,
    pub(super) departure: Departure,
    pub(super) strikes: u32,
    pub(crate) greatest_coordinate: u32,
}

impl Summary {
    /// Clears the grid in `buffer` at one go.
    pub(crate) fn new(buffer: &mut [Word], departure: Departure) -> Self {
        let summary = Self::uncleared(buffer, departure);
        if let Some(torus) = summary.torus {
            Deadlines::at_front_of(buffer, torus).clear();
        }
        summary
    }

    /// Takes no strike until [`Self::resume_clearing`] is ready.
    pub(crate) fn uncleared(buffer: &[Word], departure: Departure) -> Self {
        let reach = Bytes(size_of_val(buffer)).greatest_fitting(MAX_COORDINATE, workspace);
        let torus = reach.map(|reach| Torus::holding(reach).facing(departure.trip().start));
        Self { torus, departure, strikes: 0, greatest_coordinate: 0 }
    }

    /// Clears the grid in pieces. `next` starts at 0, and keeps the place over a pause.
    pub(crate) fn resume_clearing(
        &self,
        next: &mut usize,
        buffer: &mut [Word],
        budget: &mut Budget,
    ) -> Poll<()> {
        let Some(torus) = self.torus else { return Poll::Ready(()) };
        Deadlines::at_front_of(buffer, torus).resume_clearing(next, budget)
    }

    pub(crate) fn add(&mut self, buffer: &mut [Word], strike: Strike) -> Result<(), OutOfRange> {
        STRIKE_COUNT.check(self.strikes + 1)?;
        let strike = self.admit(strike)?;
        self.add_all(buffer, &[strike]);
        Ok(())
    }

    /// Checks a strike and notes its coordinates. It must then go to [`Self::add_all`].
    #[inline(always)]
    pub(crate) fn admit(&mut self, strike: Strike) -> Result<CheckedStrike, OutOfRange> {
        let (Strike { cell, time }, greatest) = (strike, self.greatest_coordinate);
        if cell.x > greatest || cell.y > greatest || time > MAX_TIME {
            core::hint::cold_path();
            STRIKE_X.check(cell.x)?;
            STRIKE_Y.check(cell.y)?;
            STRIKE_TIME.check(time.0)?;
            self.greatest_coordinate = cell.x.max(cell.y);
        }
        Ok(CheckedStrike::new(strike))
    }

    /// The caller keeps the number of strikes within its bound.
    #[inline(never)]
    pub(crate) fn add_all(&mut self, buffer: &mut [Word], strikes: &[CheckedStrike]) {
        self.strikes += strikes.len() as u32;
        match self.torus {
            Some(torus) if self.greatest_coordinate <= torus.reach() => {
                Deadlines::at_front_of(buffer, torus).strike(strikes, self.departure.phase.into());
            }
            _ => self.torus = None,
        }
    }
}
