//! Each corner of the rules, with a literal answer that solver and reference must both give.

use sidestep_tests::model::{Escape, Meteor, Minefield, Model, parse};

use crate::harness::answer;

const LUCKY: &str = "I am lucky!";
const BOOM: &str = "Boom!";
const BAD_LUCK: &str = "Bad luck!";

fn hold<M: Model>(rows: &[(&str, &str, &str)]) {
    for (rule, text, expected) in rows {
        let [case] = &parse::<M>(text)[..] else { panic!("{rule}: not one case") };
        assert_eq!(case.expected().to_string(), *expected, "reference: {rule}");
        assert_eq!(answer(case).to_string(), *expected, "solver: {rule}");
    }
}

#[test]
fn minefield() {
    hold::<Minefield>(&[
        ("corners are safe unlisted", "1 1 0 1.50", LUCKY),
        ("corners may be listed", "1 1 2 0.00 0.00 1.00 1.00 1.50", LUCKY),
        ("no points and too far", "2 1 0 99.00", BOOM),
        ("points may repeat", "2 2 3 1.00 1.00 1.00 1.00 1.00 1.00 2.83", LUCKY),
        ("2√2 is over 2.82", "2 2 1 1.00 1.00 2.82", BOOM),
        ("a stride of 1.5 m", "2 1 1 1.50 0.00 9.00", LUCKY),
        ("a stride of 1.51 m", "2 1 1 1.51 0.00 9.00", BOOM),
        ("a slanted stride of 1.5 m", "2 2 1 0.90 1.20 9.00", LUCKY),
        ("the least stride over 1.5 m", "2 1 1 1.50 0.01 9.00", BOOM),
        ("a walk of exactly d", "3 4 3 0.90 1.20 1.80 2.40 2.70 3.60 5.00", LUCKY),
        ("a centimetre short", "3 4 3 0.90 1.20 1.80 2.40 2.70 3.60 4.99", BOOM),
        ("a tie that bends", "3 1 2 1.50 0.00 3.00 0.00 4.00", LUCKY),
        ("a bent tie less a centimetre", "3 1 2 1.50 0.00 3.00 0.00 3.99", BOOM),
        ("no epsilon: 5 µm over", "3 4 3 0.88 1.17 1.78 2.37 2.68 3.57 5.00", BOOM),
        ("d has no upper bound", "1 1 0 42949672.95", LUCKY),
        ("d under 1.5, and enough", "1 1 0 1.42", LUCKY),
        ("d under 1.5, and too little", "1 1 0 1.41", BOOM),
        ("a side of 0", "0 3 1 0.00 1.50 3.00", LUCKY),
        ("start and goal coincide", "0 0 0 0.00", LUCKY),
    ]);
}

#[test]
fn meteor() {
    hold::<Meteor>(&[
        ("a safe origin", "1 1 1 0", "0"),
        ("no strikes", "0", "0"),
        ("the origin is hit at time 0", "1 0 0 0", "-1"),
        ("the origin is blasted along x at time 0", "1 1 0 0", "-1"),
        ("the origin is blasted along y at time 0", "1 0 1 0", "-1"),
        ("she leaves just in time", "1 1 0 1", "1"),
        ("arriving as it lands is fatal", "1 0 0 1", "-1"),
        ("arriving a second before is not", "1 0 0 2", "2"),
        ("the earliest strike counts when first", "2 0 0 1 0 0 9", "-1"),
        ("the earliest strike counts when last", "2 0 0 9 0 0 1", "-1"),
        ("a late strike still dooms its cells", "1 0 0 1000", "2"),
        ("x and y are never negative", "3 0 0 9 2 0 0 0 2 0", "-1"),
        ("the farthest strike", "1 300 300 1000", "0"),
    ]);
}

#[test]
fn meteor_may_need_302() {
    let lane = (0..=300).flat_map(|at| [(at, 0, 1_000), (at, 2, 0)]);
    // Blasts from y = 2 close y = 1, which leaves y = 0 as far as x = 301.
    let along_x = Meteor::new(lane.clone()).to_string();
    let along_y = Meteor::new(lane.map(|(x, y, time)| (y, x, time))).to_string();
    hold::<Meteor>(&[("along x", &along_x, "302"), ("along y", &along_y, "302")]);
}

#[test]
fn escape() {
    hold::<Escape>(&[
        ("arrival at exactly d", "2 2 0 4", "4"),
        ("d under m + n", "2 2 0 3", BAD_LUCK),
        ("N is x - 1", "2 3 1 9 N 1 1 2 2", BAD_LUCK),
        ("S is not x - 1", "2 3 1 9 S 1 1 2 2", "5"),
        ("W is y - 1", "3 2 1 9 W 1 1 2 2", BAD_LUCK),
        ("E is not y - 1", "3 2 1 9 E 1 1 2 2", "5"),
        ("S is x + 1", "2 2 1 9 S 1 1 0 2", BAD_LUCK),
        ("N is not x + 1", "2 2 1 9 N 1 1 0 2", "4"),
        ("E is y + 1", "2 2 1 9 E 1 1 2 0", BAD_LUCK),
        ("W is not y + 1", "2 2 1 9 W 1 1 2 0", "4"),
        ("a bullet kills on the goal, so he waits", "2 2 1 9 E 2 1 2 0", "5"),
        ("waiting takes energy", "2 2 1 4 E 2 1 2 0", BAD_LUCK),
        (
            "shots at time 0 make him wait on the origin",
            "2 2 2 9 W 1000000000 1 0 2 N 1000000000 1 2 0",
            "5",
        ),
        ("a bullet kills only at whole seconds", "2 3 1 9 E 1 2 2 0", "5"),
        ("a fast bullet lands on the goal", "2 4 1 9 E 1 2 2 0", BAD_LUCK),
        ("the fastest bullet leaves at once", "2 2 1 9 E 1 1000000000 2 0", "4"),
        ("a castle stops a bullet that reaches it", "2 2 2 9 E 1 1 2 0 W 9 9 2 1", "4"),
        ("a castle stops a bullet that would jump it", "2 2 2 9 E 1 2 2 0 W 9 9 2 1", "4"),
        ("castle cells are closed", "2 2 2 9 N 9 9 0 1 W 9 9 1 0", BAD_LUCK),
        ("he starts on a castle", "2 2 1 9 N 1 1 0 0", "4"),
        ("he cannot wait on a castle", "2 2 3 9 W 9 1 0 2 N 9 1 2 0 N 9 9 0 0", BAD_LUCK),
        (
            "a step back where no wait is safe",
            "3 3 5 20 W 2 1 2 3 W 3 1 1 0 E 3 1 1 0 W 3 2 3 1 W 2 1 0 2",
            "10",
        ),
        ("a castle on the goal", "2 2 1 9 S 9 9 2 2", BAD_LUCK),
        ("the first of two on a cell fires", "2 2 2 9 E 1 1 2 0 W 1 1 2 0", BAD_LUCK),
        ("the second of two on a cell fires", "2 2 2 9 W 1 1 2 0 E 1 1 2 0", BAD_LUCK),
        ("a side of 0", "0 3 0 3", "3"),
        ("sides of 1", "1 1 0 2", "2"),
        ("start and goal coincide", "0 0 0 0", "0"),
        ("start and goal coincide on a castle", "0 0 1 5 N 1 1 0 0", "0"),
    ]);
}

/// Castles close (1, 0) and (0, 2), and at time 2 bullets land on (0, 1) and (1, 1), so he has to
/// be back on the origin then.
#[test]
fn escape_cannot_return_to_a_castle_on_the_origin() {
    let castles = "W 9 9 1 0  N 9 9 0 2  N 99 2 4 1  W 99 1 1 3";
    hold::<Escape>(&[
        ("a free origin", &format!("4 3 4 20 {castles}"), "9"),
        ("a castle", &format!("4 3 5 20 {castles} N 9 9 0 0"), BAD_LUCK),
    ]);
}
