//! Small random cases, of which many are won and many lost, and the cases that are largest to draw.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use sidestep_core::escape::{Castle, Direction};
use sidestep_core::minefield::Point;
use sidestep_core::{Cell, Seconds};
use sidestep_tests::model::{Escape, Meteor, Minefield};

const DIRECTIONS: [Direction; 4] =
    [Direction::North, Direction::South, Direction::East, Direction::West];

/// The same cases on every run.
fn seeded<T>(count: usize, cases: impl Strategy<Value = T>) -> Vec<T> {
    vec(cases, count).new_tree(&mut TestRunner::deterministic()).unwrap().current()
}

pub(crate) fn minefields(count: usize) -> Vec<Minefield> {
    let field = |(width, height, spare): (u32, u32, u32)| {
        let point = (0..=width * 100, 0..=height * 100);
        let points = vec(point.prop_map(|(x, y)| Point::from_centimetres(x, y)), 0..40);
        let limit = (10_000 * (width * width + height * height)).isqrt() + spare;
        points.prop_map(move |points| Minefield { width, height, points, limit, trip: None })
    };
    seeded(count, (0..=6u32, 0..=6u32, 0..80u32).prop_flat_map(field))
}

pub(crate) fn meteors(count: usize) -> Vec<Meteor> {
    seeded(count, vec((0..=5u32, 0..=5u32, 0..=14u32), 0..40).prop_map(Meteor::new))
}

pub(crate) fn escapes(count: usize) -> Vec<Escape> {
    let field = |(m, n, spare): (u32, u32, u32)| {
        let rate = || prop_oneof![9 => 1..=4u32, 1 => Just(1_000_000_000)];
        let castle = (0..=m, 0..=n, select(&DIRECTIONS), rate(), rate()).prop_map(
            |(x, y, direction, period, speed)| Castle {
                cell: Cell::new(x, y),
                direction,
                period: Seconds(period),
                speed,
            },
        );
        let (goal, energy) = (Cell::new(m, n), m + n + spare);
        vec(castle, 0..12).prop_map(move |castles| Escape { goal, energy, castles, trip: None })
    };
    seeded(count, (0..=8u32, 0..=8u32, 0..12u32).prop_flat_map(field))
}

/// A field 1 m wide, whose walk takes in every point.
pub(crate) fn long_minefield() -> Minefield {
    let points = (1..10_000).map(|y| Point::from_centimetres(y * 37 % 101, y * 100)).collect();
    Minefield { width: 1, height: 10_000, points, limit: 2_000_000, trip: None }
}

/// Every cell is doomed, late and at another time than its neighbours, so few are drawn as one.
pub(crate) fn wide_meteor() -> Meteor {
    let cells = (0..=300).flat_map(|x| (0..=300).map(move |y| (x, y)));
    let struck = cells.filter(|(x, y)| (x + y) % 2 == 0);
    Meteor::new(struck.map(|(x, y)| (x, y, 700 + (x * 131 + y * 71) % 301)))
}

/// Rows of castles close all but alternate ends, so the route winds through most of the energy.
pub(crate) fn winding_escape() -> Escape {
    let castle = |x, y, direction, period| Castle {
        cell: Cell::new(x, y),
        direction,
        period: Seconds(period),
        speed: 1,
    };
    let walls = (1..=8).map(|wall| match wall % 2 {
        0 => castle(wall * 11, 1, Direction::East, 1),
        _ => castle(wall * 11, 99, Direction::West, 1),
    });
    let snipers = (4..96).map(|y| castle(100, y, Direction::North, 7 + y));
    Escape {
        goal: Cell::new(100, 100),
        energy: 1_000,
        castles: walls.chain(snipers).collect(),
        trip: None,
    }
}
