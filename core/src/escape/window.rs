//! The cells around one cell, in each of a few seconds.

use core::num::NonZero;

use super::congruence::at_least_one;
use super::row::Row;
use crate::Cell;
use crate::memory::{Arena, Bytes};

/// The cells of one row that a window keeps.
type Strip = u32;

/// Within `s` seconds the walker is within `s` cells. So a window of that radius, in each of `s`
/// layers, shows all of his last `s` moves to its centre.
pub(super) struct Window<'a> {
    strips: &'a mut [Strip],
    seconds: NonZero<u32>,
    /// The strips for each second.
    height: usize,
}

impl<'a> Window<'a> {
    /// The memory for a field of so many rows: that of a layer, less a word.
    pub(super) const fn size(rows: usize) -> Bytes {
        Bytes::of::<Strip>(Self::strips(rows))
    }

    const fn strips(rows: usize) -> usize {
        (Bytes::of::<Row>(rows).0 - size_of::<crate::Word>()) / size_of::<Strip>()
    }

    const fn height(rows: usize, seconds: u32) -> usize {
        let across = 2 * seconds as usize + 1;
        if across < rows { across } else { rows }
    }

    /// The most that fit, and that a strip is wide enough for. It is 13 for the largest field.
    pub(super) const fn seconds(rows: usize) -> NonZero<u32> {
        let mut seconds = (Strip::BITS - 1) / 2;
        while seconds as usize * Self::height(rows, seconds) > Self::strips(rows) {
            seconds -= 1;
        }
        at_least_one(seconds)
    }

    /// The steps to record one second.
    pub(super) const fn record_steps(rows: usize, seconds: NonZero<u32>) -> usize {
        2 * Self::height(rows, seconds.get())
    }

    /// The window as the arena's next words hold it.
    pub(super) fn attach<'w: 'a>(arena: &mut Arena<'w>, rows: usize) -> Option<Self> {
        let seconds = Self::seconds(rows);
        let height = Self::height(rows, seconds.get());
        Some(Self { strips: arena.take(Self::strips(rows))?, seconds, height })
    }

    pub(super) fn span(&self) -> NonZero<u32> {
        self.seconds
    }

    /// Keeps the cells of `layer` around `centre`, in place of those from a span before.
    pub(super) fn record(&mut self, second: u32, centre: Cell, layer: &[Row]) {
        let (Cell { x, y }, start) = (self.corner(centre), self.start(second));
        let strips = self.strips.iter_mut().skip(start).take(self.height);
        for (strip, row) in strips.zip(layer.iter().skip(x as usize)) {
            *strip = (row.bits() >> (y % u128::BITS)) as Strip;
        }
    }

    /// Whether the layer recorded around `centre` had `cell`, which must be on the field and no
    /// further from `centre` than the span.
    pub(super) fn contains(&self, second: u32, centre: Cell, cell: Cell) -> bool {
        let corner = self.corner(centre);
        let strip = self.strips.get(self.start(second) + (cell.x - corner.x) as usize);
        strip.is_some_and(|strip| strip.wrapping_shr(cell.y - corner.y) & 1 != 0)
    }

    fn corner(&self, Cell { x, y }: Cell) -> Cell {
        Cell::new(x.saturating_sub(self.seconds.get()), y.saturating_sub(self.seconds.get()))
    }

    fn start(&self, second: u32) -> usize {
        (second % self.seconds) as usize * self.height
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_keeps_every_cell_within_its_span_in_every_second() {
        for rows in [1, 2, 9, 28, 101] {
            let layer = |second: u32| -> Vec<Row> {
                let bits = |x| (0x9e37_79b9_7f4a_7c15_u128.pow(2) >> second).rotate_left(x);
                (0..rows).map(|x| Row::new(bits(x))).collect()
            };
            let mut buffer = vec![0; Window::size(rows as usize).words()];
            let mut window = Window::attach(&mut Arena::new(&mut buffer), rows as usize).unwrap();
            let span = window.span().get();
            for centre in [Cell::ORIGIN, Cell::new(rows / 2, 60), Cell::new(rows - 1, 100)] {
                (5..5 + span).for_each(|second| window.record(second, centre, &layer(second)));
                let near =
                    |middle: u32, last| middle.saturating_sub(span)..=(middle + span).min(last);
                for second in 5..5 + span {
                    let layer = layer(second);
                    for (x, y) in near(centre.x, rows - 1)
                        .flat_map(|x| near(centre.y, 100).map(move |y| (x, y)))
                    {
                        let kept = window.contains(second, centre, Cell { x, y });
                        assert_eq!(kept, layer[x as usize].contains(y), "{rows} {centre:?}");
                    }
                }
            }
        }
        assert_eq!([1, 101].map(|rows| Window::seconds(rows).get()), [2, 13]);
    }
}
