//! The solvers against the references, through the typed API and the text reader.

use sidestep_core::{Answer, Seconds};
use sidestep_tests::model::{Escape, Minefield, Model};
use sidestep_tests::reference::minefield::{shortest_walk, verdict};

use crate::cases::minefield::{blob, field, trail};
use crate::cases::{escape, meteor, minefield};
use crate::harness::{answer, check, sample, survives};

#[expect(clippy::needless_pass_by_value, reason = "a property owns its value")]
pub(crate) fn agrees<M: Model>(case: M) -> bool {
    let expected = case.expected();
    assert_eq!(answer(&case), expected);
    survives(expected)
}

/// Also tries just enough energy, and a second less.
pub(crate) fn agrees_on_energy(case: Escape) -> bool {
    let Answer::Escape(Some(Seconds(time @ 1..))) = case.expected() else { return agrees(case) };
    let arrival = Some(Seconds(time));
    for (energy, expected) in [(case.energy, arrival), (time, arrival), (time - 1, None)] {
        assert_eq!(answer(&Escape { energy, ..case.clone() }), Answer::Escape(expected));
    }
    true
}

/// Tries limits on both sides of the walk, from tight to generous. Returns whether there is one.
#[expect(clippy::needless_pass_by_value, reason = "a property owns its value")]
pub(crate) fn agrees_on_limits(case: Minefield) -> bool {
    let walk = shortest_walk(&case);
    let least = walk.as_ref().map_or((case.width + case.height) * 100, |walk| walk.ceiling());
    let near = [-100, -2, -1, 0, 1, 10, 100].map(|spare| least.saturating_add_signed(spare));
    for limit in near.into_iter().chain([2 * least, u32::MAX]) {
        let expected = Answer::Minefield(verdict(walk.as_ref(), limit));
        assert_eq!(answer(&case.with_limit(limit)), expected, "limit {limit} cm");
    }
    walk.is_some()
}

#[test]
fn minefield_small() {
    check(500, minefield::small(), agrees_on_limits);
}

#[test]
fn minefield_at_the_edges_of_index_blocks() {
    check(80, minefield::block_edges(), agrees_on_limits);
}

#[test]
fn minefield_where_coordinates_carry() {
    check(100, minefield::carries(), agrees_on_limits);
}

#[test]
fn minefield_crowds_on_thin_detours() {
    check(100, minefield::crowded(1), agrees_on_limits);
}

/// Around 32 points, a layer stops being a gate.
#[test]
fn minefield_crowds_on_thick_detours() {
    for thickness in [6, 31, 40] {
        check(24, minefield::crowded(thickness), agrees_on_limits);
    }
}

#[test]
fn minefield_crowd_in_a_dead_end() {
    let detour = trail(&[(0, 0), (0, 1_000), (1_000, 1_000)], 130);
    let lure = [trail(&[(0, 0), (700, 700)], 130), sample(blob((700, 700), 80, 500))].concat();
    assert!(agrees_on_limits(field(10, 10, [lure.as_slice(), &detour].concat())));
    assert!(!agrees_on_limits(field(10, 10, lure)));
}

#[test]
fn minefield_crowds_on_both_corners() {
    let crowds = [(0, 0), (600, 600)].map(|corner| sample(blob(corner, 120, 300))).concat();
    let detour = trail(&[(0, 0), (600, 0), (600, 600)], 140);
    assert!(agrees_on_limits(field(6, 6, [crowds, detour].concat())));
}

#[test]
fn minefield_with_all_points_equal() {
    for (spot, connects) in [((100, 100), true), ((0, 0), false), ((200, 200), false)] {
        assert_eq!(agrees_on_limits(field(2, 2, [spot; 400])), connects, "{spot:?}");
    }
}

#[test]
fn minefield_crowds_just_in_and_out_of_reach() {
    for (gap, connects) in [(150, true), (151, false)] {
        let near = (0..300).map(|index| (125 - index % 3, index / 3));
        let far = near.clone().map(|(x, y)| (250 + gap - x, y));
        assert_eq!(agrees_on_limits(field(4, 1, near.chain(far))), connects, "{gap} cm");
    }
}

#[test]
fn meteor_small() {
    check(1_000, meteor::small(), agrees);
}

#[test]
fn meteor_mazes() {
    check(300, meteor::maze(), agrees);
}

#[test]
fn meteor_at_the_edges_of_words() {
    check(160, meteor::corridor(), agrees);
}

#[test]
fn escape_small() {
    check(1_500, escape::small(), agrees_on_energy);
}

#[test]
fn escape_at_the_edges_of_words() {
    check(400, escape::word_edges(), agrees_on_energy);
}

#[test]
fn escape_large() {
    check(24, escape::large(), agrees_on_energy);
}
