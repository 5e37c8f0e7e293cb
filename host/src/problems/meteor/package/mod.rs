//! The problem's package, but for its test data.

use crate::package::{Contents, Flaw};

pub(super) const CONTENTS: Contents = Contents {
    source: "POJ 3669, from USACO February 2008",
    statement: include_str!("statement.tex"),
    picture: include_bytes!("sample.png"),
    validator: include_str!("validator.ctd"),
    solution: include_str!("solution.cpp"),
    flaws: &[
        Flaw {
            path: "wrong_answer/last_strike_wins",
            fault: "Wrong: a strike overwrites an earlier one on the same cell.",
            right: "known = std::min(known, time);",
            wrong: "known = time;",
        },
        Flaw {
            path: "wrong_answer/arrives_as_it_lands",
            fault: "Wrong: she survives on a cell in the second when it is destroyed.",
            right: "time >= deadline(x, y)",
            wrong: "time > deadline(x, y)",
        },
        Flaw {
            path: "run_time_error/grid_of_301",
            fault: "Crashes: a strike at 300 destroys a cell past the end of the grid.",
            right: "SIDE = 303",
            wrong: "SIDE = 301",
        },
        Flaw {
            path: "time_limit_exceeded/scans_all_strikes",
            fault: "Too slow: it goes through all the strikes for each step.",
            right: "    return deadlines[x][y];",
            wrong: "    int first = NEVER;\n    for (Event strike : strikes)\n        if (std::abs(strike.x - x) + std::abs(strike.y - y) <= 1) first = std::min(first, strike.time);\n    return first;",
        },
    ],
};
