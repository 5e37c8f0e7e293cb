//! Small fields that tell Escape's mistakes apart.

use sidestep_core::escape::Castle;
use sidestep_core::escape::Direction::{East, North, South, West};
use sidestep_core::{Cell, Seconds};

use super::Escape;
use crate::diagnosis::{Diagnose, Prediction, Recipe, probes_from};
use crate::problems::escape::shapes::{DIRECTIONS, castle, distance, field, tight};
use crate::shapes::Rng;

const RECIPES: &[Recipe] = &[
    ("tiny", 3, 60),
    ("plain", 6, 60),
    ("plain", 10, 40),
    ("plain", 2, 60),
    ("plain", 20, 20),
    ("arrive-at-exactly-d", 4, 40),
    ("must-wait", 3, 60),
    ("step-back", 6, 20),
    ("boxed-in", 3, 20),
    ("shot-on-goal", 1, 30),
    ("shot-on-goal", 3, 30),
    ("no-bullets-before-time-0", 1, 20),
    ("no-bullets-before-time-0", 4, 30),
    ("fast-bullets", 4, 40),
    ("castle-stops-bullet", 2, 40),
    ("castle-stops-bullet", 4, 40),
    ("castle-on-goal", 2, 20),
];

const AT_RANDOM: u32 = 4_000;
const GAPS: u32 = 400;
/// No small probe delays him so long, and more energy would only slow the program.
pub(super) const AMPLE_DELAY: u32 = 25;
pub(super) const BYTE: u32 = 1 << u8::BITS;

pub(super) fn small() -> Vec<Escape> {
    let mut rng = Rng::new(0, 0);
    let mut probes = probes_from(RECIPES);
    probes.extend(rng.several(GAPS, gap_under_fire));
    rng.shuffle(&mut probes);
    for case in &mut probes {
        case.energy = case.energy.min(Seconds(distance(case).0 + AMPLE_DELAY));
    }
    // The shapes leave him at most a second short, so a late arrival is never far off.
    probes.iter_mut().step_by(6).for_each(|case| case.energy = distance(case));
    for case in probes.iter_mut().skip(1).step_by(16) {
        for Castle { period: Seconds(period), speed, .. } in &mut case.castles {
            *if rng.one_in(2) { period } else { speed } += BYTE;
        }
    }
    // Few of these turn on any one rule, but those few are of every kind.
    let random = rng.several(AT_RANDOM, at_random).into_iter();
    // Even fewer do where he is not delayed, and each takes the model's time.
    let is_delayed = |case: &Escape| case.predict(&[]) != Prediction::Number(distance(case).0);
    probes.extend(random.filter(|case| is_delayed(case) || rng.one_in(8)));
    probes
}

fn at_random(rng: &mut Rng) -> Escape {
    let (goal, count) = (Cell::new(rng.within(2..=4), rng.within(2..=4)), rng.within(2..=4));
    let castles = rng.several(count, |rng| {
        let place = (rng.within(0..=goal.x), rng.within(0..=goal.y));
        castle(rng.pick(&DIRECTIONS), rng.within(1..=4), rng.within(1..=2), place)
    });
    let case = field(goal, count, castles.into_iter().filter(|it| it.cell != goal));
    Escape { energy: Seconds(goal.x + goal.y + 8), ..case }
}

/// A wall of castles with a gap in the middle, and one or two that fire along the line of the gap. In other
/// small fields a bullet matters mostly on an edge, where mistakes about edges would pass for any other.
fn gap_under_fire(rng: &mut Rng) -> Escape {
    let (goal, wall) = (Cell::new(rng.within(2..=4), rng.within(5..=8)), rng.within(2..=4));
    let gap = rng.within(1..=goal.x - 1);
    let facing_out = |x| castle(if x < gap { North } else { South }, 9, 1, (x, wall));
    let count = rng.within(1..=2);
    let shooters = rng.several(count, |rng| {
        let y = rng.within(1..=goal.y - 1);
        let direction = if rng.one_in(5) {
            rng.pick(&DIRECTIONS)
        } else if y < wall {
            East
        } else {
            West
        };
        castle(direction, rng.pick(&[1, 1, 2, 2, 3, 4, 9]), rng.within(1..=3), (gap, y))
    });
    let walls = (0..=goal.x).filter(|&x| x != gap).map(facing_out);
    let case = field(goal, 9, walls.chain(shooters.into_iter().filter(|it| it.cell.y != wall)));
    tight(rng, case)
}

pub(super) fn large() -> Vec<Escape> {
    probes_from(&[
        ("longest-shot", 1, 12),
        ("thin-field", 4, 6),
        ("last-line", 100, 6),
        ("answer-1000", 100, 6),
    ])
}
