//! All that is particular to a problem, in one folder each. The folders hold the same files:
//!
//! | file | holds | for |
//! |---|---|---|
//! | `model` | a case as data, and its text | [`Model`](crate::model::Model) |
//! | `format` | the statement's lines and bounds | [`Format`] |
//! | `shapes` | generators, each named for a mistake | [`Generate`] |
//! | `shrink` | simpler cases | [`Shrinkable`] |
//! | `oracle` | what those two ask of the solver | |
//! | `mistakes` | known mistakes, and a solution that makes them | [`Diagnose`] |
//! | `picture` | the scene, in a terminal and as SVG | [`Draw`] |
//! | `sample.in` | the statement's sample | [`Definition::SAMPLE`] |
//! | `package` | a statement, a validator and submissions | [`Definition::PACKAGE`] |
//! | `deep_case` | input that takes the most stack | [`deep_cases`] |

mod escape;
mod meteor;
mod minefield;

use sidestep_core::Problem;

use crate::diagnosis::Diagnose;
use crate::package::Contents;
use crate::picture::Draw;
use crate::shapes::Generate;
use crate::shrink::Shrinkable;
use crate::strict::Format;
pub(crate) use minefield::walk_length;
pub(crate) use {escape::Escape, meteor::Meteor, minefield::Minefield};

/// A problem, as the commands see it. The type is one of its cases. Each engine states what it
/// needs as a trait of its own, so that none imports this module.
pub(crate) trait Definition: Format + Generate + Shrinkable + Diagnose + Draw {
    const TITLE: &str;
    /// The online judge's limits for one run.
    const SECONDS_ALLOWED: u64;
    const MEBIBYTES_ALLOWED: u64;
    /// The statement's sample input.
    const SAMPLE: &str;
    const PACKAGE: Contents;
}

/// `with_problem!(problem, P => body)` evaluates `body` with `P` as the problem's [`Definition`].
macro_rules! with_problem {
    ($problem:expr, $name:ident => $body:expr) => {
        with_problem!($problem, $name => $body; Minefield, Meteor, Escape)
    };
    ($problem:expr, $name:ident => $body:expr; $($each:ident),*) => {
        match $problem {
            $(sidestep_core::Problem::$each => {
                type $name = $crate::problems::$each;
                $body
            })*
        }
    };
}
pub(crate) use with_problem;

/// A board reports its peak since reset with each answer, so the faulty case comes first and the
/// later ones report what refusing it took.
pub(crate) fn deep_cases() -> [(Problem, String); 4] {
    [
        (Problem::Escape, escape::deep_case::FAULTY.into()),
        (Problem::Minefield, minefield::deep_case::input()),
        (Problem::Escape, escape::deep_case::input()),
        (Problem::Meteor, meteor::deep_case::input()),
    ]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::shapes::{Group, Suite};

    fn check_groups<P: Definition>() {
        let guide = include_str!("../../../docs/grading.md");
        assert_eq!(P::CORNER_GROUPS.iter().map(|group| group.weight).sum::<u32>(), 45);
        for Group { name, weight, shapes } in P::CORNER_GROUPS {
            let row = format!("| {name} | {weight} | `{}` |", shapes.join("`, `"));
            assert!(guide.contains(&row), "{row}");
        }
        for entry in (Suite { seed: 1, heavy: false }).entries::<P>() {
            let is_of = |name| entry.name().rsplit_once('-').unwrap().0 == name;
            let shape = P::SHAPES.iter().find(|shape| is_of(shape.name)).unwrap();
            let is_full_size = shape.default_size == P::MAX_ITEMS;
            assert_eq!(entry.group.name == "full size", is_full_size, "{}", shape.name);
        }
    }

    #[test]
    fn each_small_shape_has_a_group_that_the_docs_list() {
        Problem::ALL
            .into_iter()
            .for_each(|problem| with_problem!(problem, P => check_groups::<P>()));
    }
}
