//! What the typed API refuses.

use sidestep_core::escape::Direction::North;
use sidestep_core::minefield::{Centimetres, Metres, Point};
use sidestep_core::text::Reader;
use sidestep_core::{Cell, Field, OutOfRange, Seconds, escape, meteor, minefield};
use sidestep_tests::model::Meteor;

use crate::cases::escape::castle;
use crate::harness::{AMPLE, dirty};

/// The field, the value found and the greatest allowed.
#[track_caller]
fn refusal<T>(result: Result<T, OutOfRange>) -> (Field, u32, u32) {
    let error = result.err().expect("the value is refused");
    (error.allowed.field, error.found, error.allowed.max)
}

#[test]
fn minefield_refuses_and_keeps_its_case() {
    let mut buffer = dirty(AMPLE);
    let new = |w, h| refusal(minefield::Case::new(&mut [], Metres(w), Metres(h), Centimetres(0)));
    assert_eq!(new(10_001, 1), (Field::Width, 10_001, 10_000));
    assert_eq!(new(1, 10_001), (Field::Height, 10_001, 10_000));

    let mut case =
        minefield::Case::new(&mut buffer, Metres(2), Metres(1), Centimetres(900)).unwrap();
    let mut add = |x, y| case.add(Point::from_centimetres(x, y));
    assert_eq!(refusal(add(201, 0)), (Field::PointX, 201, 200));
    assert_eq!(refusal(add(100, 101)), (Field::PointY, 101, 100));
    (0..10_000).for_each(|_| add(200, 0).unwrap());
    assert_eq!(refusal(add(100, 100)), (Field::PointCount, 10_001, 10_000));
    assert_eq!(case.solve().unwrap().answer, minefield::Verdict::Boom);
}

#[test]
fn meteor_refuses_and_keeps_its_case() {
    let mut buffer = dirty(AMPLE);
    let mut case = meteor::Case::new(&mut buffer);
    let mut add = |x, y, time| case.add(Meteor::new([(x, y, time)]).strikes[0]);
    assert_eq!(refusal(add(301, 0, 0)), (Field::StrikeX, 301, 300));
    assert_eq!(refusal(add(0, 301, 0)), (Field::StrikeY, 301, 300));
    assert_eq!(refusal(add(0, 0, 1_001)), (Field::StrikeTime, 1_001, 1_000));
    (0..50_000).for_each(|_| add(300, 300, 1_000).unwrap());
    assert_eq!(refusal(add(0, 0, 0)), (Field::StrikeCount, 50_001, 50_000));
    assert_eq!(case.solve().unwrap().answer, Some(Seconds(0)));
}

#[test]
fn escape_refuses_and_keeps_its_case() {
    let mut buffer = dirty(AMPLE);
    let new = |m, n, d| refusal(escape::Case::new(&mut [], Cell::new(m, n), Seconds(d)));
    assert_eq!(new(101, 2, 9), (Field::GoalX, 101, 100));
    assert_eq!(new(2, 101, 9), (Field::GoalY, 101, 100));
    assert_eq!(new(2, 2, 1_001), (Field::Energy, 1_001, 1_000));

    let mut case = escape::Case::new(&mut buffer, Cell::new(2, 3), Seconds(9)).unwrap();
    let mut add = |x, y, period, speed| case.add(castle(x, y, North, period, speed));
    assert_eq!(refusal(add(3, 3, 1, 1)), (Field::CastleX, 3, 2));
    assert_eq!(refusal(add(2, 4, 1, 1)), (Field::CastleY, 4, 3));
    for rate in [0, 1_000_000_001] {
        assert_eq!(refusal(add(2, 3, rate, 1)), (Field::Period, rate, 1_000_000_000));
        assert_eq!(refusal(add(2, 3, 1, rate)), (Field::Speed, rate, 1_000_000_000));
    }
    (0..100).for_each(|_| add(0, 3, 1, 1).unwrap());
    assert_eq!(refusal(add(2, 3, 1, 1)), (Field::CastleCount, 101, 100));
    assert_eq!(case.solve().unwrap().answer, Some(Seconds(5)));
}

#[test]
fn minefield_refuses_a_trip_and_keeps_the_last() {
    let mut buffer = dirty(AMPLE);
    let mut case =
        minefield::Case::new(&mut buffer, Metres(2), Metres(1), Centimetres(100)).unwrap();
    let trip = |x, y, to_x, to_y| minefield::Trip {
        start: Point::from_centimetres(x, y),
        goal: Point::from_centimetres(to_x, to_y),
    };
    case.set_trip(trip(200, 100, 200, 0)).unwrap();
    assert_eq!(refusal(case.set_trip(trip(201, 0, 0, 0))), (Field::StartPointX, 201, 200));
    assert_eq!(refusal(case.set_trip(trip(0, 101, 0, 0))), (Field::StartPointY, 101, 100));
    assert_eq!(refusal(case.set_trip(trip(0, 0, 201, 0))), (Field::GoalPointX, 201, 200));
    assert_eq!(refusal(case.set_trip(trip(0, 0, 0, 101))), (Field::GoalPointY, 101, 100));
    assert_eq!(case.trip(), trip(200, 100, 200, 0));
    assert_eq!(case.solve().unwrap().answer, minefield::Verdict::Lucky);
}

#[test]
fn meteor_refuses_a_trip_and_its_reader_keeps_the_last() {
    let trip = |x, y, time| meteor::Trip { start: Cell::new(x, y), time: Seconds(time) };
    let (mut reader, mut buffer) = (Reader::meteor("1 0 0 0".as_bytes()), dirty(AMPLE));
    reader.set_meteor_trip(trip(302, 302, 1_000)).unwrap();
    for (trip, expected) in [
        (trip(303, 0, 0), (Field::StartCellX, 303, 302)),
        (trip(0, 65_536, 0), (Field::StartCellY, 65_536, 302)),
        (trip(0, 0, 1_001), (Field::StartTime, 1_001, 1_000)),
    ] {
        assert_eq!(refusal(meteor::Case::with_trip(&mut buffer, trip)), expected);
        assert_eq!(refusal(reader.set_meteor_trip(trip)), expected);
    }
    let case = reader.next_case(&mut buffer).unwrap().unwrap();
    assert_eq!(case.trip(), trip(302, 302, 1_000));
    assert_eq!(case.solve().unwrap().answer, Some(Seconds(1_000)));
}

#[test]
fn escape_refuses_a_trip_and_keeps_the_last() {
    let mut buffer = dirty(AMPLE);
    let mut case = escape::Case::new(&mut buffer, Cell::new(2, 3), Seconds(1_000)).unwrap();
    let trip = |x, y, to_x, to_y, time| escape::Trip {
        start: Cell::new(x, y),
        goal: Cell::new(to_x, to_y),
        time: Seconds(time),
    };
    case.set_trip(trip(2, 3, 1, 0, 996)).unwrap();
    assert_eq!(refusal(case.set_trip(trip(3, 0, 0, 0, 0))), (Field::StartCellX, 3, 2));
    assert_eq!(refusal(case.set_trip(trip(0, 256, 0, 0, 0))), (Field::StartCellY, 256, 3));
    assert_eq!(refusal(case.set_trip(trip(0, 0, 3, 0, 0))), (Field::GoalCellX, 3, 2));
    assert_eq!(refusal(case.set_trip(trip(0, 0, 0, 4, 0))), (Field::GoalCellY, 4, 3));
    assert_eq!(refusal(case.set_trip(trip(0, 0, 0, 0, 1_001))), (Field::StartTime, 1_001, 1_000));
    assert_eq!(case.trip(), trip(2, 3, 1, 0, 996));
    assert_eq!(case.solve().unwrap().answer, Some(Seconds(1_000)));
}
