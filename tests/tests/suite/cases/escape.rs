use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use sidestep_core::escape::{Castle, Direction};
use sidestep_core::{Cell, Seconds};
use sidestep_tests::model::Escape;

pub(crate) fn castle(x: u32, y: u32, direction: Direction, period: u32, speed: u32) -> Castle {
    Castle { cell: Cell::new(x, y), direction, period: Seconds(period), speed }
}

/// Mostly small, with those that fill a word or outrun the field or the clock.
pub(super) fn rate() -> impl Strategy<Value = u32> {
    let edges = &[31, 32, 33, 63, 64, 65, 100, 101, 128, 256, 1_000, 1_001, 65_537, 1_000_000_000];
    prop_oneof![8 => 1..=4u32, 2 => 5..=20u32, 1 => select(edges)]
}

/// Anywhere up to `end`, but often where it matters: at either end, or at the edge of a word.
pub(super) fn coordinate(end: u32) -> impl Strategy<Value = u32> {
    prop_oneof![6 => 0..=end, 1 => 0..=2u32, 1 => end.saturating_sub(2)..=end, 1 => 62..=65u32]
        .prop_map(move |value| value % (end + 1))
}

pub(crate) fn castles(goal: Cell, count: usize) -> impl Strategy<Value = Vec<Castle>> {
    let direction = select(&[Direction::North, Direction::South, Direction::East, Direction::West]);
    let parts = (coordinate(goal.x), coordinate(goal.y), direction, rate(), rate());
    vec(parts.prop_map(|(x, y, way, period, speed)| castle(x, y, way, period, speed)), count)
}

fn field(
    sides: impl Strategy<Value = (u32, u32)>,
    most_castles: usize,
) -> impl Strategy<Value = Escape> {
    (sides, 0..=most_castles, 0..=40u32).prop_flat_map(|((m, n), count, spare)| {
        let (goal, energy) = (Cell::new(m, n), (m + n + spare).saturating_sub(1));
        castles(goal, count).prop_map(move |castles| Escape { goal, energy, castles, trip: None })
    })
}

pub(crate) fn small() -> impl Strategy<Value = Escape> {
    field((0..=9u32, 0..=9u32), 12)
}

/// Narrow fields, where he has to wait and turn back, with a long side that ends near a word's edge.
pub(crate) fn word_edges() -> impl Strategy<Value = Escape> {
    let long = || select(&[62, 63, 64, 65, 66, 99, 100]);
    field(prop_oneof![2 => (1..=5u32, long()), 1 => (long(), 1..=5u32)], 30)
}

pub(crate) fn large() -> impl Strategy<Value = Escape> {
    field((60..=100u32, 60..=100u32), 100)
}

/// A full field where every second must be searched, since two castles fire on the goal in turn.
pub(crate) fn siege() -> Escape {
    let mut castles: Vec<_> =
        (2..100).map(|y| castle(y % 7, y, Direction::South, 2 + y % 5, 1 + y % 3)).collect();
    castles
        .extend([castle(100, 99, Direction::East, 2, 1), castle(98, 100, Direction::South, 2, 1)]);
    Escape { goal: Cell::new(100, 100), energy: 1_000, castles, trip: None }
}

/// A field where two kinds of bullet, from two cells before the goal, land on it in every second
/// until `arrival`. Each new castle has the shortest period that covers the next second left.
pub(crate) fn barred_until(goal: Cell, arrival: u32) -> Escape {
    let lands = |(period, age): (u32, u32), time: u32| (time - age).is_multiple_of(period);
    let mut guards = Vec::new();
    for time in goal.x + goal.y..arrival {
        if !guards.iter().any(|&guard| lands(guard, time)) {
            let mut all = (2..=arrival).flat_map(|period| [(period, 1), (period, 2)]);
            guards.extend(all.find(|&guard| lands(guard, time) && !lands(guard, arrival)));
        }
    }
    let guard = |(period, age)| castle(goal.x, goal.y - 2, Direction::East, period, 2 / age);
    Escape { goal, energy: 1_000, castles: guards.into_iter().map(guard).collect(), trip: None }
}

/// A long wait for the goal, among other castles. Half of those fire every second from the far
/// sides toward the near ones, so he can cross their lines only early on.
pub(crate) fn long_delays() -> impl Strategy<Value = Escape> {
    (4..=30u32, 4..=30u32, 3..=120u32, 0..=5usize).prop_flat_map(|(m, n, delay, count)| {
        let barred = barred_until(Cell::new(m, n), m + n + delay);
        let late_wall = prop_oneof![
            (0..n - 2, 1..=2u32).prop_map(move |(y, v)| castle(m, y, Direction::North, 1, v)),
            (0..m - 1, 1..=2u32).prop_map(move |(x, v)| castle(x, n, Direction::West, 1, v)),
        ];
        (vec(late_wall, count), castles(barred.goal, count)).prop_map(move |(walls, others)| {
            let castles = [barred.castles.clone(), walls, others].concat();
            Escape { castles, energy: m + n + delay + 20, ..barred }
        })
    })
}
