//! A grid of marks with numbered rows and columns, cropped to fit a terminal. A long low one
//! is wrapped into bands, as text is.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use sidestep_core::Cell;

use super::{Chart, FAINT, Mark, TERMINAL_COLUMNS};
use crate::picture::area::Area;
use crate::route::Place;

/// The characters left for marks beside the numbers of the rows.
const WIDTH: usize = TERMINAL_COLUMNS - 5;
const HEIGHT: usize = 32;
/// A case with so few hazards is most likely a shrunk failure, to which each of them matters.
pub(crate) const FEW_HAZARDS: usize = 5;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Layout {
    /// `x` runs across and `y` up.
    Graph,
    /// `x` runs down and `y` across.
    Matrix,
}

pub(crate) struct Table {
    pub(crate) layout: Layout,
    pub(crate) area: Area,
    /// The cell to keep in view.
    pub(crate) focus: Cell,
    /// A few hazards that must be in view too. What lies between may be left out.
    pub(crate) hazards: Vec<Cell>,
}

impl Table {
    pub(crate) fn draw(
        &self,
        mark: impl Fn(Cell) -> Mark,
        mut legend: Vec<(Mark, &'static str)>,
    ) -> Chart {
        let is_graph = self.layout == Layout::Graph;
        let turn = |(one, other)| if is_graph { (one, other) } else { (other, one) };
        let mark_at = |column, row| {
            let (x, y) = turn((column, row));
            mark(Cell::new(x, y))
        };
        let Area { low, high } = self.area;
        let ((first_column, first_row), (last_column, last_row)) =
            (turn((low.x, low.y)), turn((high.x, high.y)));
        let (focus_column, focus_row) = turn((self.focus.x, self.focus.y));

        let (hazard_columns, hazard_rows): (Vec<_>, Vec<_>) =
            self.hazards.iter().map(|cell| turn((cell.x, cell.y))).unzip();

        let rows = shown(first_row..=last_row, focus_row, &hazard_rows, HEIGHT);
        let widest =
            |column| rows.iter().flatten().map(|&row| mark_at(column, row).text.len()).max();
        let widest = (first_column..=last_column).filter_map(widest).max().unwrap_or(0);
        let width = 1 + widest.max(last_column.to_string().len()).max(2);
        // Each band also takes a line of numbers and an empty one.
        let bands = ((HEIGHT + 2) / (rows.len() + 2)).max(1);
        let columns = shown(
            first_column..=last_column,
            focus_column,
            &hazard_columns,
            bands * (WIDTH / width),
        );

        let band = |columns: &[Option<u32>]| {
            let gap = || Mark::new('~', FAINT);
            let line = |label: Mark, mark: &dyn Fn(u32) -> Mark| {
                let marks = columns
                    .iter()
                    .map(|column| format!("{:>width$}", column.map_or_else(gap, mark)));
                format!("{label:>4}{}", marks.collect::<String>())
            };
            let number = |number| Mark::new(number, FAINT);
            let numbers = line(Mark::new(if is_graph { "y/x" } else { "x\\y" }, FAINT), &number);
            let mut lines = vec![numbers];
            lines.extend(rows.iter().map(|row| match *row {
                Some(row) => line(number(row), &|column| mark_at(column, row)),
                None => line(gap(), &|_| gap()),
            }));
            if is_graph {
                lines.reverse();
            }
            lines
        };
        let is_whole = columns.iter().flatten().copied().eq(first_column..=last_column)
            && rows.iter().flatten().copied().eq(first_row..=last_row);
        if columns.contains(&None) || rows.contains(&None) {
            legend.push((Mark::new('~', FAINT), "rows or columns left out"));
        }
        let shortfall = (!is_whole).then(|| format!("cropped around {}", Place(self.focus)));
        let bands: Vec<_> = columns.chunks(WIDTH / width).map(band).collect();
        Chart { rows: bands.join(&String::new()), legend, details: Vec::new(), shortfall }
    }
}

/// At most `count` of `all` the numbers: the `wanted`, and as many as fit around `focus`. `None` is a gap.
fn shown(all: RangeInclusive<u32>, focus: u32, wanted: &[u32], count: usize) -> Vec<Option<u32>> {
    let with_window_of = |length| {
        let numbers: BTreeSet<_> =
            window(focus, *all.start(), *all.end(), length).chain(wanted.iter().copied()).collect();
        let numbers = Vec::from_iter(numbers);
        let runs = numbers.chunk_by(|one, next| one + 1 == *next);
        runs.map(|run| run.iter().copied().map(Some).collect::<Vec<_>>())
            .collect::<Vec<_>>()
            .join(&None)
    };
    (1..=count)
        .rev()
        .map(with_window_of)
        .find(|shown| shown.len() <= count)
        .unwrap_or_else(|| vec![Some(focus)])
}

/// At most `count` of the numbers from `first` to `last`, around `focus`.
fn window(focus: u32, first: u32, last: u32, count: usize) -> RangeInclusive<u32> {
    let span = count as u32 - 1;
    let end = (focus.saturating_sub(span / 2).max(first) + span).min(last);
    end.saturating_sub(span).max(first)..=end
}
