//! A rectangle of cells.

use sidestep_core::Cell;

/// The cells from `low` to `high`, which are both in it.
#[derive(Clone, Copy)]
pub(crate) struct Area {
    pub(crate) low: Cell,
    pub(crate) high: Cell,
}

impl Area {
    pub(crate) fn from_origin(high: Cell) -> Self {
        Self { low: Cell::ORIGIN, high }
    }

    /// The least that holds `first` and `others` with `margin` to spare, short of negative cells.
    pub(crate) fn around(first: Cell, others: impl Iterator<Item = Cell>, margin: u32) -> Self {
        let (low, high) = others.fold((first, first), |(low, high), Cell { x, y }| {
            (Cell::new(low.x.min(x), low.y.min(y)), Cell::new(high.x.max(x), high.y.max(y)))
        });
        Self {
            low: Cell::new(low.x.saturating_sub(margin), low.y.saturating_sub(margin)),
            high: Cell::new(high.x + margin, high.y + margin),
        }
    }

    pub(crate) fn holds(self, Cell { x, y }: Cell) -> bool {
        (self.low.x..=self.high.x).contains(&x) && (self.low.y..=self.high.y).contains(&y)
    }

    /// In order.
    pub(crate) fn cells(self) -> impl Iterator<Item = Cell> {
        let Self { low, high } = self;
        (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| Cell::new(x, y)))
    }
}
