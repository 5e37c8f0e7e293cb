//! Buffers that are tight, too small or dirty.

use proptest::prelude::*;
use sidestep_core::{Bytes, SolveError, Word};
use sidestep_tests::model::Model;

use crate::cases::{escape, meteor, minefield};
use crate::harness::{AMPLE, bounded, check, dirty, sample, solve, survives};

const WORD: usize = size_of::<Word>();

fn reports_the_least_workspace<M: Model>(cases: u32, strategy: impl Strategy<Value = M>) {
    check(cases, strategy, |case| {
        let solution = solve(&case, AMPLE).unwrap();
        let needed = solution.workspace;
        assert_eq!(solution.answer, case.expected());
        assert_eq!(solve(&case, needed), Ok(solution));
        assert_eq!(solve(&case, Bytes(needed.0 - WORD)), Err(SolveError::TooSmall { needed }));
        for fill in [0, Word::MAX, 0x5555_5555_5555_5555] {
            assert_eq!(case.load(&mut vec![fill; needed.words()]).solve(), Ok(solution));
        }
        survives(solution.answer)
    });
}

/// Spare room changes how a solver lays out its buffer, so sizes go on past the one needed.
fn is_right_or_refused_at_every_size<M: Model>(cases: u32, strategy: impl Strategy<Value = M>) {
    check(cases, strategy, |case| {
        let solution = solve(&case, AMPLE).unwrap();
        let needed = solution.workspace;
        assert_eq!(solution.answer, case.expected());
        for words in 0..3 * needed.words() {
            let expected = if words < needed.words() {
                Err(SolveError::TooSmall { needed })
            } else {
                Ok(solution)
            };
            assert_eq!(
                bounded(&case, &mut dirty(Bytes(words * WORD))).solve(),
                expected,
                "{words} words"
            );
        }
        survives(solution.answer)
    });
}

#[test]
fn minefield_reports_the_least_workspace() {
    reports_the_least_workspace(150, minefield::tight(minefield::small()));
    reports_the_least_workspace(40, minefield::tight(minefield::block_edges()));
    reports_the_least_workspace(24, minefield::tight(minefield::crowded(2)));
}

#[test]
fn meteor_reports_the_least_workspace() {
    reports_the_least_workspace(150, meteor::small());
    reports_the_least_workspace(100, meteor::maze());
    reports_the_least_workspace(64, meteor::corridor());
}

#[test]
fn escape_reports_the_least_workspace() {
    reports_the_least_workspace(150, escape::small());
    reports_the_least_workspace(50, escape::word_edges());
}

#[test]
fn no_size_gives_a_wrong_answer() {
    is_right_or_refused_at_every_size(32, minefield::tight(minefield::small()));
    is_right_or_refused_at_every_size(2, minefield::tight(minefield::crowded(1)));
    is_right_or_refused_at_every_size(32, meteor::small());
    is_right_or_refused_at_every_size(32, escape::small());
}

#[test]
fn one_buffer_serves_each_problem_in_turn() {
    let rounds = (minefield::tight(minefield::small()), meteor::small(), escape::small());
    let mut buffer = dirty(AMPLE);
    for (minefield, meteor, escape) in sample(proptest::collection::vec(rounds, 50)) {
        assert_eq!(minefield.load(&mut buffer).solve().unwrap().answer, minefield.expected());
        assert_eq!(meteor.load(&mut buffer).solve().unwrap().answer, meteor.expected());
        assert_eq!(escape.load(&mut buffer).solve().unwrap().answer, escape.expected());
    }
}
