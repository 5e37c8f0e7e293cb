//! Answers and routes from C, held to the references. `core/c/tests/solve.c` makes the calls.

use std::fmt::Write;
use std::path::PathBuf;
use std::process::Command;
use std::sync::LazyLock;

use fastrand::Rng;
use sidestep_core::escape::{self, Castle, Direction};
use sidestep_core::minefield::{self, Point};
use sidestep_core::{Answer, Bytes, Cell, Seconds, meteor};
use sidestep_tests::model::{Escape, Meteor, Minefield, Model, parse};
use sidestep_tests::reference::minefield::shortest_walk;
use sidestep_tests::{file, route, samples};

use crate::build::{output, sanitized};
use crate::staircase::{PRECISE, UNDECIDABLE, repeating};

// These numbers are in programs that are already compiled, so they must not move.
const OK: i32 = 0;
const NO_ROUTE: i32 = 2;
const TOO_SMALL: i32 = -5;
const UNDECIDED: i32 = -6;

const DIRECTIONS: [(Direction, u8); 4] = [
    (Direction::North, b'N'),
    (Direction::South, b'S'),
    (Direction::East, b'E'),
    (Direction::West, b'W'),
];

/// How a search ended.
#[derive(Debug, PartialEq)]
struct Outcome {
    status: i32,
    needed: Bytes,
    steps: u32,
    /// The arrival, or Minefield's length.
    answer: Option<u32>,
    route: Vec<Cell>,
}

/// The values of a case's C structs, in the order of their members.
struct Structs {
    field: Vec<u32>,
    trip: Option<Vec<u32>>,
    items: Vec<Vec<u32>>,
}

trait FromC: Model {
    fn random(rng: &mut Rng) -> Self;
    fn structs(&self) -> Structs;
    /// Panics unless the route is legal and the best, and the answer is the route's.
    fn check_win(&self, answer: u32, route: &[Cell]);
}

impl FromC for Minefield {
    fn random(rng: &mut Rng) -> Self {
        let (width, height, count) = (rng.u32(1..=7), rng.u32(1..=4), rng.usize(0..60));
        let (limit, has_trip) = (if rng.bool() { rng.u32(0..900) } else { u32::MAX }, rng.bool());
        let mut point =
            || Point::from_centimetres(rng.u32(0..=width * 100), rng.u32(0..=height * 100));
        let trip = has_trip.then(|| minefield::Trip { start: point(), goal: point() });
        Self { width, height, points: (0..count).map(|_| point()).collect(), limit, trip }
    }

    fn structs(&self) -> Structs {
        let point = |point: &Point| vec![point.x.0, point.y.0];
        Structs {
            field: vec![self.width, self.height, self.limit],
            trip: self.trip.map(|trip| [point(&trip.start), point(&trip.goal)].concat()),
            items: self.points.iter().map(point).collect(),
        }
    }

    fn check_win(&self, tenths_of_mm: u32, route: &[Cell]) {
        let walk: Vec<_> = route.iter().map(|at| Point::from_centimetres(at.x, at.y)).collect();
        let length = route::minefield(self, &walk).unwrap();
        let (metres, shortest) = (length.metres_over(0), shortest_walk(self).unwrap());
        assert!(length.is_within(self.limit) && metres - shortest.metres_over(0) < 1e-6, "{self}");
        assert!((f64::from(tenths_of_mm) - metres * 1e4).abs() <= 1.0, "{tenths_of_mm}: {self}");
    }
}

impl FromC for Meteor {
    fn random(rng: &mut Rng) -> Self {
        let start = Cell::new(rng.u32(0..14), rng.u32(0..9));
        let trip = rng.bool().then(|| meteor::Trip { start, time: Seconds(rng.u32(0..9)) });
        let strikes = 0..rng.u32(0..70);
        let strikes = strikes.map(|_| (rng.u32(0..12), rng.u32(0..7), rng.u32(0..30)));
        Self { trip, ..Self::new(strikes) }
    }

    fn structs(&self) -> Structs {
        let at = |cell: Cell, time: Seconds| vec![cell.x, cell.y, time.0];
        Structs {
            field: Vec::new(),
            trip: self.trip.map(|trip| at(trip.start, trip.time)),
            items: self.strikes.iter().map(|strike| at(strike.cell, strike.time)).collect(),
        }
    }

    fn check_win(&self, arrival: u32, route: &[Cell]) {
        assert_eq!(route::meteor(self, route), Ok(Seconds(arrival)), "{self:?}");
        assert_eq!(self.expected(), Answer::Meteor(Some(Seconds(arrival))), "{self:?}");
    }
}

impl FromC for Escape {
    fn random(rng: &mut Rng) -> Self {
        let goal = Cell::new(rng.u32(0..10), rng.u32(0..10));
        let cell = |rng: &mut Rng| Cell::new(rng.u32(0..=goal.x), rng.u32(0..=goal.y));
        let castles = (0..rng.u32(0..12)).map(|_| Castle {
            cell: cell(rng),
            direction: rng.choice(DIRECTIONS).unwrap().0,
            period: Seconds(rng.u32(1..6)),
            speed: rng.u32(1..4),
        });
        let (castles, time) = (castles.collect(), Seconds(rng.u32(0..9)));
        let trip = rng.bool().then(|| escape::Trip { start: cell(rng), goal: cell(rng), time });
        Self { goal, energy: rng.u32(5..40), castles, trip }
    }

    fn structs(&self) -> Structs {
        let castle = |&Castle { cell, direction, period, speed }: &Castle| {
            let (_, letter) = DIRECTIONS.into_iter().find(|pair| pair.0 == direction).unwrap();
            vec![cell.x, cell.y, letter.into(), period.0, speed]
        };
        let trip = |escape::Trip { start, goal, time }| [start.x, start.y, goal.x, goal.y, time.0];
        Structs {
            field: vec![self.goal.x, self.goal.y, self.energy],
            trip: self.trip.map(trip).map(Vec::from),
            items: self.castles.iter().map(castle).collect(),
        }
    }

    fn check_win(&self, arrival: u32, route: &[Cell]) {
        assert_eq!(route::escape(self, route), Ok(Seconds(arrival)), "{self:?}");
        assert_eq!(self.expected(), Answer::Escape(Some(Seconds(arrival))), "{self:?}");
    }
}

/// Solves each case in a buffer of its size, all in one plan.
fn solve<'c, M: FromC + 'c>(
    cases: impl IntoIterator<Item = (&'c M, Bytes)>,
    budget: u32,
) -> Vec<Outcome> {
    static PROGRAM: LazyLock<PathBuf> = LazyLock::new(|| sanitized("solve"));
    let mut input = String::new();
    for (case, Bytes(bytes)) in cases {
        let Structs { field, trip, items } = case.structs();
        let head = [vec![bytes as u32, budget], field, vec![trip.is_some().into()]].concat();
        let values = [head, trip.unwrap_or_default(), vec![items.len() as u32], items.concat()];
        values.concat().iter().for_each(|value| writeln!(input, "{value}").unwrap());
    }
    let outcome = |line: &str| {
        let (status, rest) = line.split_once(' ').unwrap();
        let values: Vec<u32> = rest.split(' ').map(|value| value.parse().unwrap()).collect();
        let places = values.get(3..).unwrap_or_default().chunks(2);
        Outcome {
            status: status.parse().unwrap(),
            needed: Bytes(values[0] as usize),
            steps: values[1],
            answer: values.get(2).copied(),
            route: places.map(|place| Cell::new(place[0], place[1])).collect(),
        }
    };
    let mut program = Command::new(&*PROGRAM);
    program.arg(M::PROBLEM.name()).stdin(file(input).into_file());
    output(&mut program).lines().map(outcome).collect()
}

#[track_caller]
fn check<M: FromC>(case: &M, outcome: &Outcome) {
    assert_eq!(outcome.status, if case.expected().is_win() { OK } else { NO_ROUTE }, "{case:?}");
    if outcome.status == OK {
        case.check_win(outcome.answer.unwrap(), &outcome.route);
    }
}

/// Solves and checks the cases, all in one buffer.
fn checked<M: FromC>(cases: &[M], budget: u32) -> Vec<Outcome> {
    let size = M::PROBLEM.workspace_with_route();
    let outcomes = solve(cases.iter().map(|case| (case, size)), budget);
    assert_eq!(outcomes.len(), cases.len());
    cases.iter().zip(&outcomes).for_each(|(case, outcome)| check(case, outcome));
    outcomes
}

fn seeded<M: FromC>(count: usize) -> Vec<M> {
    let mut rng = Rng::with_seed(17);
    (0..count).map(|_| M::random(&mut rng)).collect()
}

fn agrees_with_the_reference<M: FromC>() {
    let cases = [parse(&samples::input(M::PROBLEM)), seeded::<M>(300)].concat();
    let outcomes = checked(&cases, 0);
    let unpaused = checked(&cases, u32::MAX);
    let mut buffer = vec![0; M::PROBLEM.workspace_with_route().words()];
    for ((case, paused), unpaused) in cases.iter().zip(&outcomes).zip(unpaused) {
        assert_eq!(u64::from(unpaused.steps), case.load(&mut buffer).route().unwrap().steps);
        assert_eq!(Outcome { steps: paused.steps, ..unpaused }, *paused);
    }
    for kind in [(false, OK), (false, NO_ROUTE), (true, OK), (true, NO_ROUTE)] {
        let kinds = cases.iter().zip(&outcomes);
        let kinds = kinds.map(|(case, outcome)| (case.own_trip().is_some(), outcome.status));
        assert!(kinds.filter(|other| *other == kind).count() >= 10, "too few are {kind:?}");
    }

    let short_by = |bytes| {
        let sizes = outcomes.iter().map(|outcome| Bytes(outcome.needed.0 - bytes));
        solve(cases.iter().zip(sizes), 50)
    };
    for ((case, exact), short) in cases.iter().zip(short_by(0)).zip(short_by(1)) {
        check(case, &exact);
        assert_eq!((short.status, short.needed), (TOO_SMALL, exact.needed), "{case:?}");
    }
}

#[test]
fn minefield_agrees_with_the_reference() {
    agrees_with_the_reference::<Minefield>();
}

#[test]
fn meteor_agrees_with_the_reference() {
    agrees_with_the_reference::<Meteor>();
}

#[test]
fn escape_agrees_with_the_reference() {
    agrees_with_the_reference::<Escape>();
}

/// `moved` gives a case that starts from a cell, so many seconds later.
fn plans_again_to_the_same_arrival<M: FromC>(moved: impl Fn(&M, Cell, u32) -> M) {
    let (cases, mut later, mut arrivals) = (seeded::<M>(60), Vec::new(), Vec::new());
    for (case, outcome) in cases.iter().zip(checked(&cases, 100)) {
        for (seconds, cell) in (0..).zip(outcome.route) {
            later.push(moved(case, cell, seconds));
            arrivals.push(outcome.answer);
        }
    }
    assert!(later.len() > cases.len());
    let again: Vec<_> = checked(&later, 100).iter().map(|outcome| outcome.answer).collect();
    assert_eq!(again, arrivals);
}

#[test]
fn planning_again_from_each_second_of_a_route_keeps_its_arrival() {
    plans_again_to_the_same_arrival(|case: &Meteor, start, seconds| {
        let time = Seconds(case.trip().time.0 + seconds);
        Meteor { trip: Some(meteor::Trip { start, time }), ..case.clone() }
    });
    plans_again_to_the_same_arrival(|case: &Escape, start, seconds| {
        let time = Seconds(case.trip().time.0 + seconds);
        Escape { trip: Some(escape::Trip { start, time, ..case.trip() }), ..case.clone() }
    });
}

#[test]
fn a_near_tie_is_undecided_until_it_has_the_buffer_that_it_needs() {
    for (_, runs) in &PRECISE[..2] {
        let case = repeating(runs);
        let points = case.points.len() as u32;
        let sizes = [minefield::workspace(points), minefield::precise_workspace(points)];
        let outcomes = solve(sizes.map(|size| (&case, size)), 100);
        assert_eq!((outcomes[0].status, outcomes[0].needed), (UNDECIDED, sizes[1]));
        check(&case, &outcomes[1]);
    }
}

#[test]
fn a_tie_too_near_for_any_buffer_needs_no_bytes() {
    let outcomes = solve([(&repeating(UNDECIDABLE[0].1), minefield::WORKSPACE)], 100);
    assert_eq!((outcomes[0].status, outcomes[0].needed), (UNDECIDED, Bytes(0)));
}
