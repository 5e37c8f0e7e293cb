//! The problem's package, but for its test data.

use crate::package::{Contents, Flaw};

pub(super) const CONTENTS: Contents = Contents {
    source: "UVa 11338",
    statement: include_str!("statement.tex"),
    picture: include_bytes!("sample.png"),
    validator: include_str!("validator.ctd"),
    solution: include_str!("solution.cpp"),
    flaws: &[
        Flaw {
            path: "wrong_answer/refuses_longest_stride",
            fault: "Wrong: it refuses a stride of exactly 1.5 m.",
            right: "square <= 150 * 150",
            wrong: "square < 150 * 150",
        },
        Flaw {
            path: "wrong_answer/truncates_decimals",
            fault: "Wrong: it truncates 0.29 m to 28 cm.",
            right: "std::llround(metres * 100)",
            wrong: "(long long)(metres * 100)",
        },
        Flaw {
            path: "run_time_error/room_for_10000_points",
            fault: "Crashes: it has no room for the corners beside 10,000 points.",
            right: "points(count + 2)",
            wrong: "points(std::min(count + 2, 10000))",
        },
        Flaw {
            path: "time_limit_exceeded/relaxes_all_pairs",
            fault: "Too slow: for each point that it settles, it tries every pair again.",
            right: "        nearest = 0;\n",
            wrong: "        nearest = 0;\n        for (Point &one : open)\n            for (Point &other : open) relax(one, other);\n",
        },
    ],
};
