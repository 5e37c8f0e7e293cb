//! The test library itself: a checker that passed everything would hide any fault.

use sidestep_core::minefield::Point;
use sidestep_core::{Cell, Seconds, escape, meteor, minefield};
use sidestep_tests::model::{Escape, Meteor, Minefield, Model, parse, render};
use sidestep_tests::route::{self, Breach};
use sidestep_tests::samples;

fn cells(route: &[(u32, u32)]) -> Vec<Cell> {
    route.iter().map(|&(x, y)| Cell::new(x, y)).collect()
}

#[test]
fn the_samples_render_as_they_parse_and_get_their_answers() {
    fn round_trip<M: Model>() {
        let input = samples::input(M::PROBLEM);
        let cases = parse::<M>(&input);
        assert_eq!(render(&cases), input);
        let output: String = cases.iter().map(|case| format!("{}\n", case.expected())).collect();
        assert_eq!(output, samples::answers(M::PROBLEM));
    }
    round_trip::<Minefield>();
    round_trip::<Meteor>();
    round_trip::<Escape>();
}

#[test]
fn the_minefield_checker_names_each_breach() {
    let case = &parse::<Minefield>("2 1 2 1.00 0.00 1.50 0.01 9.00")[0];
    let replay = |route: &[(u32, u32)]| {
        let route: Vec<_> = route.iter().map(|&(x, y)| Point::from_centimetres(x, y)).collect();
        route::minefield(case, &route).map(|length| length.ceiling())
    };
    assert_eq!(replay(&[(0, 0), (100, 0), (200, 100)]), Ok(242));
    assert_eq!(replay(&[(100, 0), (200, 100)]), Err(Breach::WrongStart));
    assert_eq!(replay(&[(0, 0), (150, 1), (200, 100)]), Err(Breach::IllegalMove(1)));
    assert_eq!(replay(&[(0, 0), (100, 1), (200, 100)]), Err(Breach::Deadly(1)));
    assert_eq!(replay(&[(0, 0), (100, 0)]), Err(Breach::WrongEnd));
}

#[test]
fn the_meteor_checker_names_each_breach() {
    let case = Meteor::new([(0, 0, 2), (0, 2, 1)]);
    let replay = |route: &[(u32, u32)]| route::meteor(&case, &cells(route));
    assert_eq!(replay(&[(0, 0), (1, 0), (2, 0)]), Ok(Seconds(2)));
    assert_eq!(replay(&[]), Err(Breach::WrongStart));
    assert_eq!(replay(&[(0, 0), (1, 1)]), Err(Breach::IllegalMove(1)));
    assert_eq!(replay(&[(0, 0), (0, 0)]), Err(Breach::IllegalMove(1)));
    assert_eq!(replay(&[(0, 0), (0, 1), (1, 1)]), Err(Breach::Deadly(1)));
    assert_eq!(replay(&[(0, 0), (1, 0)]), Err(Breach::WrongEnd));
}

#[test]
fn the_escape_checker_names_each_breach() {
    let case = &parse::<Escape>("1 2 1 4 E 2 1 1 0")[0];
    let replay = |route: &[(u32, u32)]| route::escape(case, &cells(route));
    assert_eq!(replay(&[(0, 0), (0, 1), (1, 1), (1, 2)]), Ok(Seconds(3)));
    assert_eq!(replay(&[(0, 1)]), Err(Breach::WrongStart));
    assert_eq!(replay(&[(0, 0), (0, 2)]), Err(Breach::IllegalMove(1)));
    assert_eq!(replay(&[(0, 0), (1, 0)]), Err(Breach::Deadly(1)));
    assert_eq!(replay(&[(0, 0), (0, 0), (0, 1), (1, 1)]), Err(Breach::Deadly(3)));
    assert_eq!(replay(&[(0, 0), (0, 1), (0, 2), (0, 3)]), Err(Breach::Deadly(3)));
    assert_eq!(replay(&[(0, 0); 6]), Err(Breach::OutOfEnergy));
    assert_eq!(replay(&[(0, 0); 5]), Err(Breach::WrongEnd));
}

#[test]
fn the_checkers_begin_where_and_when_the_trip_does() {
    let (start, goal, time) = (Cell::new(1, 1), Cell::new(0, 1), Seconds(2));
    let field = parse::<Escape>("1 2 1 4 E 2 1 1 0").remove(0);
    let leaving_at = |time, route: &[(u32, u32)]| {
        let trip = Some(escape::Trip { start, goal, time: Seconds(time) });
        route::escape(&Escape { trip, ..field.clone() }, &cells(route))
    };
    assert_eq!(leaving_at(2, &[(1, 1), (0, 1)]), Ok(Seconds(3)));
    assert_eq!(leaving_at(2, &[(0, 0), (0, 1)]), Err(Breach::WrongStart));
    assert_eq!(leaving_at(3, &[(1, 1), (0, 1)]), Err(Breach::Deadly(0)));
    assert_eq!(leaving_at(4, &[(1, 1), (0, 1)]), Err(Breach::OutOfEnergy));

    let case = Meteor { trip: Some(meteor::Trip { start, time }), ..Meteor::new([(1, 1, 3)]) };
    assert_eq!(route::meteor(&case, &[start, goal]), Err(Breach::Deadly(1)));
    assert_eq!(route::meteor(&case, &[Cell::ORIGIN]), Err(Breach::WrongStart));

    let [start, goal] = [(100, 0), (0, 100)].map(|(x, y)| Point::from_centimetres(x, y));
    let trip = Some(minefield::Trip { start, goal });
    let case = Minefield { trip, ..parse("1 1 0 9.00").remove(0) };
    assert_eq!(route::minefield(&case, &[start, goal]).map(|length| length.ceiling()), Ok(142));
    assert_eq!(route::minefield(&case, &[start, Point::ORIGIN, goal]), Err(Breach::Deadly(1)));
}
