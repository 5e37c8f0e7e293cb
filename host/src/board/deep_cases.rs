//! Cases that take the firmware's deepest paths, and fit in 8 KiB.

use std::fmt::Write;

use sidestep_core::Problem;

/// A board reports its peak since reset with each answer, so the faulty case comes first and the
/// later ones report what refusing it took.
pub(crate) fn deep_cases() -> [(Problem, String); 4] {
    [
        (Problem::Escape, "2 2 1 10\nN 1 1 3,5 0\n".into()),
        (Problem::Minefield, crowded_near_tie()),
        (Problem::Escape, siege()),
        (Problem::Meteor, flood()),
    ]
}

/// First a crowd behind a detour with a tight limit, which is sorted twice, flooded, pruned and
/// sampled. Then a walk just over its limit, which is searched again with wide keys.
fn crowded_near_tie() -> String {
    let crowd = (0..500).map(|i| (i * 37 % 97, i * 53 % 101));
    let detour = [(50, 200), (50, 330), (180, 380), (300, 390)];
    let mut text = format!("4 4\n{}\n", crowd.len() + detour.len());
    for (x, y) in crowd.chain(detour) {
        let _ = writeln!(text, "{}.{:02} {}.{:02}", x / 100, x % 100, y / 100, y % 100);
    }
    text + "6.97\n2 2\n2\n0.73 0.13\n1.58 1.13\n3.02\n*\n"
}

/// Two castles fire on the goal in turn, so the search runs to the end and looks at the link on the way.
fn siege() -> String {
    let castles = (2..100).map(|i| {
        format!("{} {} {} {} {i}\n", ["N", "S", "E", "W"][i % 4], 2 + i % 7, 1 + i % 3, i * 37 % 97)
    });
    format!("100 100 100 1000\nS 2 1 97 100\nE 2 1 100 98\n{}", castles.collect::<String>())
}

fn flood() -> String {
    let strikes = (0..900).map(|i| format!("{} {} 1000\n", i / 30 * 2, i % 30 * 2));
    format!("900\n{}", strikes.collect::<String>())
}
