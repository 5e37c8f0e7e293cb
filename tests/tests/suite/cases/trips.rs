//! Giving generated cases trips of their own, in every direction.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use sidestep_core::escape::{self, Castle, Direction};
use sidestep_core::meteor::{self, Strike};
use sidestep_core::minefield::{self, Point};
use sidestep_core::{Cell, Seconds};
use sidestep_tests::model::{Escape, Meteor, Minefield};

use super::escape::{castle, coordinate, long_delays, rate};

/// Mostly so early that the first bullets are still on their way.
fn start_time() -> impl Strategy<Value = u32> {
    prop_oneof![12 => 0..=6u32, 6 => 7..=110u32, 1 => 111..=1_000u32, 1 => 990..=1_000u32]
}

/// A castle on `target`, or one that fires at it from anywhere in line. A long period is often
/// near the start `time`, so that its second shot matters.
fn aimed_at(target: Cell, corner: Cell, time: u32) -> impl Strategy<Value = Castle> {
    let period = prop_oneof![1 => Just(1), 3 => rate(), 1 => time.max(9) - 8..=time + 9];
    let speed = prop_oneof![Just(1), rate()];
    let in_line = prop_oneof![
        coordinate(corner.x).prop_map(move |x| Cell { x, ..target }),
        coordinate(corner.y).prop_map(move |y| Cell { y, ..target }),
    ];
    (in_line, period, speed).prop_map(move |(Cell { x, y }, period, speed)| {
        let direction = match () {
            () if x < target.x => Direction::South,
            () if x > target.x => Direction::North,
            () if y < target.y => Direction::East,
            () => Direction::West,
        };
        castle(x, y, direction, period, speed)
    })
}

/// Any two cells, with fire on them. The energy is near what a straight walk takes.
pub(crate) fn escape(fields: impl Strategy<Value = Escape>) -> impl Strategy<Value = Escape> {
    let with_trips = fields.prop_flat_map(|case| {
        let cell = || (coordinate(case.goal.x), coordinate(case.goal.y));
        let goal = proptest::option::weighted(0.95, cell());
        (cell(), goal, start_time()).prop_map(move |((x, y), goal, time)| {
            let (start, goal) = (Cell::new(x, y), goal.unwrap_or((x, y)));
            let trip = escape::Trip { start, goal: Cell::new(goal.0, goal.1), time: Seconds(time) };
            Escape { trip: Some(trip), ..case.clone() }
        })
    });
    with_trips.prop_flat_map(|case| {
        let escape::Trip { start, goal, time: Seconds(time) } = case.trip();
        let straight = time + start.x.abs_diff(goal.x) + start.y.abs_diff(goal.y);
        let at = |end| aimed_at(end, case.goal, time);
        let aimed = vec(prop_oneof![at(start), at(goal)], 0..=3);
        (aimed, prop_oneof![0..=6u32, 0..=40u32]).prop_map(move |(aimed, spare)| {
            let castles = aimed.into_iter().chain(case.castles.clone()).take(100).collect();
            Escape { castles, energy: (straight + spare).saturating_sub(2).min(1_000), ..case }
        })
    })
}

/// A long wait for the goal from any start, while walls form ahead of it and behind it.
pub(crate) fn escape_long_delays() -> impl Strategy<Value = Escape> {
    (long_delays(), any::<[Index; 2]>(), any::<[bool; 2]>()).prop_flat_map(
        |(case, [x, y], axes)| {
            let Cell { x: m, y: n } = case.goal;
            let start = Cell::new(x.index(m as usize) as u32, y.index(n as usize) as u32);
            let from_behind = prop_oneof![
                (0..n, 1..=2u32).prop_map(|(y, speed)| castle(0, y, Direction::South, 1, speed)),
                (0..m, 1..=2u32).prop_map(|(x, speed)| castle(x, 0, Direction::East, 1, speed)),
            ];
            (vec(from_behind, 0..=2), 0..=3u32).prop_map(move |(walls, late)| {
                // No sooner on the goal than from the origin, since it is barred only from then on.
                let time = Seconds((start.x + start.y + late) * u32::from(late > 0));
                let trip = Some(escape::Trip { start, time, ..case.trip() });
                Escape { castles: [case.castles.clone(), walls].concat(), trip, ..case }
                    .mirrored(axes)
            })
        },
    )
}

/// The strikes are moved across the grid and put off. The start is among them, beside them or far
/// away, and leaves at about the time that a walk from their corner would pass.
pub(crate) fn meteor(fields: impl Strategy<Value = Meteor>) -> impl Strategy<Value = Meteor> {
    let shift = || prop_oneof![4 => Just(0), 2 => 0..=70u32, 1 => 0..=300u32, 1 => Just(300)];
    let far = proptest::option::weighted(0.1, (select(&[0, 63, 301, 302]), 0..=302u32));
    let places = (any::<[Index; 2]>(), shift(), shift(), far, any::<bool>());
    (fields, places, start_time(), 0..=8u32).prop_map(|(case, places, delay, head_start)| {
        let ([x, y], dx, dy, far, is_transposed) = places;
        let greatest = |of: fn(&Strike) -> u32| case.strikes.iter().map(of).max().unwrap_or(0);
        let (width, height) = (greatest(|strike| strike.cell.x), greatest(|strike| strike.cell.y));
        let (dx, dy) = (dx.min(300 - width), dy.min(300 - height));
        let (x, y) = (x.index(width as usize + 3) as u32, y.index(height as usize + 3) as u32);
        let cell = |(x, y)| if is_transposed { Cell::new(y, x) } else { Cell::new(x, y) };
        let later = |time: u32| Seconds((time + delay).min(1_000));
        let moved = |&Strike { cell: Cell { x, y }, time }: &Strike| Strike {
            cell: cell((x + dx, y + dy)),
            time: later(time.0),
        };
        let start = cell(far.unwrap_or((x + dx, y + dy)));
        let trip = meteor::Trip { start, time: later((x + y).saturating_sub(head_start)) };
        Meteor { strikes: case.strikes.iter().map(moved).collect(), trip: Some(trip) }
    })
}

/// An end on a corner, on a listed point, or near one. So a crowd draws ends into itself.
fn end(case: &Minefield) -> impl Strategy<Value = Point> + use<> {
    let far = case.goal();
    let corners = vec![
        Point::ORIGIN,
        far,
        Point { x: far.x, ..Point::ORIGIN },
        Point { x: Point::ORIGIN.x, ..far },
    ];
    let listed = select([case.points.as_slice(), &[far]].concat());
    let near = (listed.clone(), -120..=120, -120..=120).prop_map(move |(point, dx, dy)| {
        let (x, y) = (point.x.0.saturating_add_signed(dx), point.y.0.saturating_add_signed(dy));
        Point::from_centimetres(x.min(far.x.0), y.min(far.y.0))
    });
    prop_oneof![1 => select(corners), 3 => listed, 2 => near]
}

/// Any two ends, which may be the same, and may be listed once more or many times.
pub(crate) fn minefield(
    fields: impl Strategy<Value = Minefield>,
) -> impl Strategy<Value = Minefield> {
    fields.prop_flat_map(|case| {
        let goal = proptest::option::weighted(0.95, end(&case));
        let repeats = select(&[0, 0, 0, 0, 0, 1, 2, 70]);
        (end(&case), goal, repeats, any::<[bool; 2]>()).prop_map(
            move |(start, goal, repeats, axes)| {
                let goal = goal.unwrap_or(start);
                let points = [case.points.clone(), [start, goal].repeat(repeats)].concat();
                Minefield { points, trip: Some(minefield::Trip { start, goal }), ..case }
                    .mirrored(axes)
            },
        )
    })
}

/// The same walk at the same length, inside a larger field and in any direction. Up to `most`
/// more points lie behind its start and past its goal, where they shorten nothing.
pub(crate) fn inland(case: Minefield, most: usize) -> impl Strategy<Value = Minefield> {
    let beyond = vec((0..=100u32, 0..=100u32), 0..=most / 2);
    let parts = (100..=400u32, 100..=400u32, beyond, any::<[bool; 2]>(), any::<bool>());
    parts.prop_map(move |(dx, dy, beyond, axes, is_reversed)| {
        let larger = Minefield {
            width: case.width + 5,
            height: case.height + 5,
            trip: Some(case.trip()),
            ..case.clone()
        };
        let mut moved = larger.mapped(|Point { x, y }| Point::from_centimetres(x.0 + dx, y.0 + dy));
        let minefield::Trip { start, goal } = moved.trip();
        for (x, y) in beyond {
            moved.points.push(Point::from_centimetres(start.x.0 - x, start.y.0 - y));
            moved.points.push(Point::from_centimetres(goal.x.0 + x, goal.y.0 + y));
        }
        if is_reversed {
            moved.trip = Some(minefield::Trip { start: goal, goal: start });
        }
        moved.mirrored(axes)
    })
}
