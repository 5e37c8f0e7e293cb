//! Cases of a chosen size, which a solver cannot finish early.

use sidestep_core::Cell;
use sidestep_core::escape::{Castle, Direction};
use sidestep_core::minefield::Point;
use sidestep_tests::model::{Escape, Meteor, Minefield};

/// A staircase of whole strides, in scrambled order, whose walk is exactly the limit.
pub(crate) fn minefield(points: u32) -> Minefield {
    let steps = (0..points).map(|i| i * 7919 % points + 1);
    let points: Vec<_> =
        steps.map(|i| Point::from_centimetres(i.div_ceil(2) * 100, i / 2 * 100)).collect();
    let strides = points.len() as u32 + 1;
    Minefield {
        width: strides.div_ceil(2),
        height: strides / 2,
        points,
        limit: strides * 100,
        trip: None,
    }
}

/// Late strikes that leave no cell safe up to `coordinate`, repeated to make up the count.
pub(crate) fn meteor(coordinate: u32, strikes: usize) -> Meteor {
    let cells = (0..=coordinate).flat_map(|x| (0..=coordinate).map(move |y| (x, y)));
    let covering =
        cells.filter(|(x, y)| (x + y) % 2 == 0).map(|(x, y)| (x, y, 700 + (x * y) % 300));
    Meteor::new(covering.cycle().take(strikes))
}

pub(crate) fn escape() -> Escape {
    let castle = |i: u32| Castle {
        cell: Cell::new(1 + i * 37 % 99, 1 + i * 61 % 97),
        direction: [Direction::North, Direction::East, Direction::South, Direction::West]
            [i as usize % 4],
        period: sidestep_core::Seconds(1 + i % 3),
        speed: 1 + i % 5 / 4,
    };
    Escape {
        goal: Cell::new(100, 100),
        energy: 1000,
        castles: (0..100).map(castle).collect(),
        trip: None,
    }
}
