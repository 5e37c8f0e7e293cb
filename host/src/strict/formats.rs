//! The lines and bounds that each statement lays down.
//!
//! A list runs for as far as its lines look like items, and is then held to its count. So a wrong
//! count is one fault, and does not throw every later line out of step.

use sidestep_core::{Field, Problem, escape, meteor, minefield};

use super::checker::{Checked, Checker};
use super::fault::Fault;
use super::line::Line;
use super::value::Rule;
use crate::output::counted;

const CENTIMETRES_PER_METRE: u32 = 100;
const MIN_ESCAPE_SIDE: u32 = 2;

/// Checks a whole input, and counts its cases.
pub(super) fn input(problem: Problem, checker: &mut Checker) -> Checked<usize> {
    let ends_input = |line: &Line| problem == Problem::Minefield && is_end_mark(line);
    let mut cases = 0;
    while let Some(first) = checker.take_if(|line| !ends_input(line))? {
        if !first.text.iter().any(u8::is_ascii_digit) {
            checker.report(Fault::new(&first, first.whole(), "stray text", "expected a case"))?;
            continue;
        }
        cases += 1;
        match problem {
            Problem::Minefield => minefield_case(checker, &first),
            Problem::Meteor => meteor_case(checker, &first),
            Problem::Escape => escape_case(checker, &first),
        }?;
    }
    if cases == 0 {
        checker.report_missing("the input holds no case", "expected at least one")?;
    }
    if problem == Problem::Minefield {
        end_mark(checker)?;
    }
    Ok(cases)
}

fn minefield_case(checker: &mut Checker, first: &Line) -> Checked {
    let max_side = minefield::MAX_SIDE.0;
    let sides = [Field::Width, Field::Height].map(|field| Rule::whole(field, 1..=max_side));
    let [width, height] =
        checker.values(first, &sides)?.map(|side| side.unwrap_or(max_side) * CENTIMETRES_PER_METRE);

    let Some(second) = checker.take_if(|line| !is_end_mark(line))? else {
        return checker.report_missing("point count n is missing", "expected on the next line");
    };
    let rule = Rule::whole(Field::PointCount, 0..=minefield::MAX_POINTS);
    let [number] = checker.values(&second, &[rule])?;
    let count = Count { field: Field::PointCount, line: &second, place: 0, number };
    let point = [Rule::metres(Field::PointX, 0..=width), Rule::metres(Field::PointY, 0..=height)];
    count.check_list(checker, &point, is_point)?;

    let Some(last) =
        checker.take_if(|line| is_single(line) && !is_end_mark(line) || has_decimals(line))?
    else {
        return checker.report_missing("walk limit d is missing", "expected on the next line");
    };
    let limit = Rule::metres(Field::WalkLimit, minefield::STRIDE.0..=u32::MAX);
    checker.values(&last, &[limit]).map(drop)
}

/// Tells a point, even one that lacks a value, from the walk limit or the next case's sides.
fn is_point(line: &Line, next: Option<&Line>, is_due: bool) -> bool {
    if is_single(line) {
        is_due && !is_end_mark(line) && next.is_some_and(has_decimals)
    } else {
        is_due || has_decimals(line) && next.is_some_and(has_decimals)
    }
}

fn end_mark(checker: &mut Checker) -> Checked {
    if checker.take_if(is_end_mark)?.is_none() {
        return checker.report_missing("the final `*` is missing", "expected on the next line");
    }
    checker.take_if(|_| true)?.map_or(Ok(()), |line| {
        let label = "expected the end of the input";
        checker.report(Fault::new(&line, line.whole(), "text after the final `*`", label))
    })
}

fn meteor_case(checker: &mut Checker, first: &Line) -> Checked {
    let rule = Rule::whole(Field::StrikeCount, 1..=meteor::MAX_STRIKES);
    let [number] = checker.values(first, &[rule])?;
    let strike = [
        Rule::whole(Field::StrikeX, 0..=meteor::MAX_COORDINATE),
        Rule::whole(Field::StrikeY, 0..=meteor::MAX_COORDINATE),
        Rule::whole(Field::StrikeTime, 0..=meteor::MAX_TIME.0),
    ];
    // There is just one case, so its list takes every line.
    let count = Count { field: Field::StrikeCount, line: first, place: 0, number };
    count.check_list(checker, &strike, |_, _, _| true)
}

fn escape_case(checker: &mut Checker, first: &Line) -> Checked {
    let sides = [Field::GoalX, Field::GoalY]
        .map(|field| Rule::whole(field, MIN_ESCAPE_SIDE..=escape::MAX_SIDE));
    // The energy's lower bound comes from the sides on its own line.
    let shortest_walk = (sides.iter().zip(first.values()))
        .map(|(rule, span)| rule.read(&first.text[span]).number.unwrap_or(MIN_ESCAPE_SIDE))
        .sum();
    let [m, n] = sides;
    let k = Rule::whole(Field::CastleCount, 0..=escape::MAX_CASTLES);
    let d = Rule::whole(Field::Energy, shortest_walk..=escape::MAX_ENERGY.0);
    let [m, n, number, _] = checker.values(first, &[m, n, k, d])?;

    let castle = [
        Rule::direction(),
        Rule::whole(Field::Period, 1..=escape::MAX_RATE),
        Rule::whole(Field::Speed, 1..=escape::MAX_RATE),
        Rule::whole(Field::CastleX, 0..=m.unwrap_or(escape::MAX_SIDE)),
        Rule::whole(Field::CastleY, 0..=n.unwrap_or(escape::MAX_SIDE)),
    ];
    let count = Count { field: Field::CastleCount, line: first, place: 2, number };
    count.check_list(checker, &castle, |line, _, is_due| {
        let has_direction = line.text.trim_ascii().first().is_some_and(u8::is_ascii_alphabetic);
        let values = line.values().count();
        if is_due { has_direction || values != 4 } else { has_direction && values == castle.len() }
    })
}

/// The value that announces a list.
struct Count<'l> {
    field: Field,
    line: &'l Line,
    /// Its index among the line's values.
    place: usize,
    /// `None` if it is faulty.
    number: Option<u32>,
}

impl Count<'_> {
    /// `is_item` is given a line, the one after it, and whether the count calls for more.
    fn check_list<const N: usize>(
        &self,
        checker: &mut Checker,
        item: &[Rule; N],
        is_item: impl Fn(&Line, Option<&Line>, bool) -> bool,
    ) -> Checked {
        let announced = self.number.map(|number| number as usize);
        let mut found = 0;
        while let [Some(line), next] = checker.peek()?
            && is_item(line, next, announced.is_none_or(|announced| found < announced))
            && let Some(line) = checker.take_if(|_| true)?
        {
            checker.values(&line, item)?;
            found += 1;
        }
        if announced.is_some_and(|announced| announced != found)
            && let Some(span) = self.line.values().nth(self.place)
        {
            let title = format!("{} does not match its list", self.field);
            let label = format!("the list has {}", counted(found, "line"));
            checker.report(Fault::new(self.line, span, title, label))?;
        }
        Ok(())
    }
}

fn is_end_mark(line: &Line) -> bool {
    line.text.trim_ascii() == b"*"
}

fn is_single(line: &Line) -> bool {
    line.values().count() == 1
}

fn has_decimals(line: &Line) -> bool {
    line.text.contains(&b'.')
}
