//! The problem's package, but for its test data.

use crate::package::{Contents, Flaw};

pub(super) const CONTENTS: Contents = Contents {
    source: "HDU 3533",
    statement: include_str!("statement.tex"),
    picture: include_bytes!("sample.png"),
    validator: include_str!("validator.ctd"),
    solution: include_str!("solution.cpp"),
    flaws: &[
        Flaw {
            path: "wrong_answer/never_waits",
            fault: "Wrong: he never stands still.",
            right: "way < 5",
            wrong: "way < 4",
        },
        Flaw {
            path: "wrong_answer/bullets_before_time_0",
            fault: "Wrong: bullets are in flight before the first shot.",
            right: "time >= first && ",
            wrong: "",
        },
        Flaw {
            path: "run_time_error/room_for_100_rows",
            fault: "Crashes: the field has 101 rows, and its table only 100.",
            right: "fire.assign(SIDE * SIDE, {});",
            wrong: "fire.assign(100 * SIDE, {});",
        },
        Flaw {
            path: "time_limit_exceeded/aims_for_each_step",
            fault: "Too slow: it works out every line of fire again for each step.",
            right: "bool is_hit(int x, int y, int time) {\n",
            wrong: "bool is_hit(int x, int y, int time) {\n    aim();\n",
        },
    ],
};
