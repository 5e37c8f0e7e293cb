//! A route on a grid.

use std::collections::BTreeMap;

use sidestep_core::{Cell, Seconds};

use crate::route::Place;

pub(crate) struct Trail {
    pub(crate) start: Cell,
    pub(crate) departure: Seconds,
    /// The cell in each second from the departure. There is none if the walker cannot even start.
    pub(crate) cells: Vec<Cell>,
    /// The trip is not the statement's, so a picture must point out its ends.
    pub(crate) is_own_trip: bool,
}

impl Trail {
    pub(crate) fn end(&self) -> Cell {
        self.cells.last().copied().unwrap_or(self.start)
    }

    pub(crate) fn at(&self, Seconds(time): Seconds) -> Option<Cell> {
        self.cells.get(time.checked_sub(self.departure.0)? as usize).copied()
    }

    /// The cell to keep in view.
    pub(crate) fn focus(&self, frozen: Option<Seconds>) -> Cell {
        frozen.and_then(|time| self.at(time.max(self.departure))).unwrap_or(self.end())
    }

    /// Where `walker` is at `time`, in a sentence.
    pub(crate) fn whereabouts(&self, walker: &str, time: Seconds) -> String {
        let (now, last, end) = (time.0, self.end_time().0, Place(self.end()));
        match self.at(time) {
            Some(cell) => format!("At time {now}, {walker} is on {}.", Place(cell)),
            None if time < self.departure => format!("At time {now}, {walker} has yet to start."),
            None if self.cells.is_empty() => {
                format!("At time {now}. The start was deadly at time {last}.")
            }
            None => format!("At time {now}. The route ended on {end} at time {last}."),
        }
    }

    pub(crate) fn end_time(&self) -> Seconds {
        Seconds(self.departure.0 + self.cells.len().saturating_sub(1) as u32)
    }

    /// When the trail is on each of its cells: `3`, `3-5` for a wait, or `3+` if it comes back.
    pub(crate) fn times(&self) -> BTreeMap<Cell, String> {
        let mut visits = BTreeMap::<_, Vec<_>>::new();
        for (second, &cell) in (self.departure.0 as usize..).zip(&self.cells) {
            visits.entry(cell).or_default().push(second);
        }
        let label = |seconds: &[usize]| match *seconds {
            [first, .., last] if last - first < seconds.len() => format!("{first}-{last}"),
            [first, _, ..] => format!("{first}+"),
            _ => seconds.iter().map(usize::to_string).collect(),
        };
        visits.into_iter().map(|(cell, seconds)| (cell, label(&seconds))).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn times_tell_a_wait_from_a_return() {
        let cells = [0, 0, 1, 2, 1].map(|x| Cell::new(x, 0)).into();
        let trail = Trail { start: Cell::ORIGIN, departure: Seconds(7), cells, is_own_trip: true };
        assert_eq!(trail.times().into_values().collect::<Vec<_>>(), ["7-8", "9+", "10"]);
    }
}
