//! What trips cost on the STM32F405. Run with `--nocapture`, the gates print each ratio.

use std::collections::BTreeMap;

use sidestep_core::escape::{self, Castle, Direction};
use sidestep_core::meteor::{self, Strike};
use sidestep_core::minefield::{self, Point};
use sidestep_core::{Cell, Seconds};
use sidestep_tests::model::{Escape, Meteor, Minefield, Model, mirrored_cell, parse};
use sidestep_tests::shapes;

use crate::meter::{self, kib};
use crate::workloads::{self, Workload};

const MIRRORINGS: [(&str, [bool; 2]); 3] =
    [("x", [true, false]), ("y", [false, true]), ("both", [true, true])];

/// Where the origin lands in a mirrored Meteor case. Strikes two cells further make its edge.
const METEOR_EDGE: u32 = 298;

/// Meteor's grid has no far edge to mirror about, so one is made of strikes at time 0. The
/// outermost strikes move in to leave safe cells before it, and repeats go to make room for it.
fn mirrored_meteor(case: &Meteor, axes @ [in_x, in_y]: [bool; 2]) -> Meteor {
    let mirror = |cell| mirrored_cell(cell, Cell::new(METEOR_EDGE, METEOR_EDGE), axes);
    let (wall, line) = (METEOR_EDGE + 2, 0..=METEOR_EDGE + 2);
    let across = line.clone().filter(|_| in_x).map(|y| (wall, y, 0));
    let mut strikes =
        Meteor::new(across.chain(line.filter(|_| in_y).map(|x| (x, wall, 0)))).strikes;
    let mut earliest = BTreeMap::new();
    for Strike { cell: Cell { x, y }, time } in &case.strikes {
        let first =
            earliest.entry([x, y].map(|value| (METEOR_EDGE - 2).min(*value))).or_insert(*time);
        *first = *time.min(first);
    }
    strikes.extend(
        earliest.into_iter().map(|([x, y], time)| Strike { cell: mirror(Cell::new(x, y)), time }),
    );
    Meteor { strikes, trip: Some(meteor::Trip { start: mirror(Cell::ORIGIN), time: Seconds(0) }) }
}

/// Each shape must have the same answer when mirrored, for at most a quarter more instructions.
/// Minefield's near ties are left out, for the time of the suite.
fn mirrors_cheaply<M: Model>(mirrored: fn(&M, [bool; 2]) -> M) {
    let mut too_dear = Vec::new();
    for Workload { problem, shape, text, .. } in workloads::for_verdicts(M::PROBLEM) {
        if shape.ends_with("-tie") || ["approach", "converging"].contains(&shape) {
            continue;
        }
        let case = parse(&text).remove(0);
        let plain = Workload::of(shape, &mirrored(&case, [false; 2]));
        let yardstick = meter::count("solve", kib(116), &plain).total;
        for (name, axes) in MIRRORINGS {
            let workload = Workload::of(shape, &mirrored(&case, axes));
            assert_eq!(workload.answer(), plain.answer(), "{problem} {shape} in {name}");
            let total = meter::count("solve", kib(116), &workload).total;
            let ratio = total as f64 / yardstick as f64;
            let line = format!("{problem} {shape} in {name}: {ratio:.3} times {yardstick}");
            println!("{line}");
            too_dear.extend((ratio > 1.25).then_some(line));
        }
    }
    assert!(too_dear.is_empty(), "{too_dear:#?}");
}

#[test]
fn a_mirrored_escape_costs_at_most_a_quarter_more() {
    mirrors_cheaply(Escape::mirrored);
}

#[test]
fn a_mirrored_meteor_costs_at_most_a_quarter_more() {
    mirrors_cheaply(mirrored_meteor);
}

#[test]
fn a_mirrored_minefield_costs_at_most_a_quarter_more() {
    mirrors_cheaply(Minefield::mirrored);
}

fn shape<M: Model>(name: &str) -> M {
    parse(&shapes::generate(M::PROBLEM, name)).remove(0)
}

/// Every castle is behind the start, and has a field's length of shots that are not yet fired.
pub(crate) fn hard_escapes() -> Vec<Workload> {
    let corner = Cell::new(100, 100);
    let behind = |(name, period, start, goal)| {
        let castle = |y| Castle {
            cell: Cell::new(0, y),
            direction: Direction::South,
            period: Seconds(period),
            speed: 1,
        };
        let trip = Some(escape::Trip { start, goal, time: Seconds(0) });
        let case =
            Escape { goal: corner, energy: 1_000, castles: (0..100).map(castle).collect(), trip };
        Workload::of(name, &case.mirrored([true; 2]))
    };
    let trips = [
        ("walls from behind", 1, Cell::new(100, 0), corner),
        ("fire from behind", 2, Cell::new(99, 0), corner),
        ("fire from far behind", 2, Cell::new(100, 99), corner),
    ];
    trips.map(behind).into()
}

/// From the middle, the frontier grows on four sides.
pub(crate) fn hard_meteors() -> Vec<Workload> {
    let trip = Some(meteor::Trip { start: Cell::new(150, 151), time: Seconds(0) });
    let from_middle = |name| Workload::of(name, &Meteor { trip, ..shape(name) });
    ["flood", "ragged-frontier"].map(from_middle).into()
}

/// Both ends lie deep in the index, among 10,000 points.
pub(crate) fn hard_minefields() -> Vec<Workload> {
    let between_points = |name| {
        let case: Minefield = shape(name);
        let mut points = case.points.clone();
        points.sort();
        let [start, goal]: [Point; 2] = [6, 4].map(|tenths| points[points.len() * tenths / 10]);
        let trip = Some(minefield::Trip { start, goal });
        Workload::of(name, &Minefield { trip, limit: u32::MAX, ..case })
    };
    ["all-equal", "dense", "uniform", "out-of-reach"].map(between_points).into()
}
